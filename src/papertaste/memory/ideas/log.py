"""Reads and writes ideas.local.jsonl. A change rewrites one line and keeps unknown fields."""

import re
from dataclasses import asdict, fields
from functools import lru_cache
from pathlib import Path
from typing import Any, get_args

from papertaste.errors import PapertasteError
from papertaste.files.disk import write_bytes
from papertaste.i18n import Text
from papertaste.memory import messages
from papertaste.memory.ideas.model import Idea, Status
from papertaste.memory.json_lines import line_of, log_bytes, object_in, text_of, whole_number

_OPTIONAL_FIELDS = ("source_papers", "explicitly_rejected")


class IdeaLog:
    """The ideas in the file. `errors` holds the number and cause of each unreadable line."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self.ideas: dict[str, Idea] = {}
        self.errors: list[tuple[int, Text]] = []
        self._lines = log_bytes(path).splitlines()
        self._line_indexes: dict[str, int] = {}
        self.changed = False
        for index, line in enumerate(self._lines):
            try:
                # Some agents update an idea by appending it again.
                if idea := _parse_idea(line):
                    self.ideas[idea.idea_id], self._line_indexes[idea.idea_id] = idea, index
            except PapertasteError as error:
                self.errors.append((index + 1, error.message))

    def put(self, idea: Idea) -> None:
        """Add or update an idea in memory. `save` writes it to the file."""
        old = self.ideas.get(idea.idea_id)
        if idea == old:
            return
        if old:
            changes = {
                name: value for name, value in asdict(idea).items() if value != getattr(old, name)
            }
            index = self._line_indexes[idea.idea_id]
            self._lines[index] = line_of((object_in(self._lines[index]) or {}) | changes)
        else:
            record = {k: v for k, v in asdict(idea).items() if v or k not in _OPTIONAL_FIELDS}
            self._line_indexes[idea.idea_id] = len(self._lines)
            self._lines.append(line_of(record))
        self.ideas[idea.idea_id] = idea
        self.changed = True

    @property
    def content(self) -> bytes:
        return b"\n".join([*self._lines, b""])

    def save(self) -> None:
        if self.changed:
            write_bytes(self.path, self.content)
            self.changed = False


@lru_cache(maxsize=1 << 12)  # a server reads the same lines for every remark
def _parse_idea(line: bytes) -> Idea | None:
    if (record := object_in(line)) is None:
        return None
    values: dict[str, Any] = {field.name: text_of(record.get(field.name)) for field in fields(Idea)}
    if not values["idea_id"]:
        raise PapertasteError(messages.NO_SUBJECT(fields="idea_id"))
    status = re.sub(r"[ -]", "_", values["status"].lower()) or "proposed"
    if status not in get_args(Status):
        raise PapertasteError(messages.BAD_STATUS(status=status, known=", ".join(get_args(Status))))
    for name in ("source_arxiv_ids", "source_papers"):
        values[name] = tuple(filter(None, values[name].split("; ")))
    notes = record.get("notes")
    values |= {
        "status": status,
        "explicitly_rejected": values["explicitly_rejected"].lower() == "true",
        "feedback_score": whole_number(values["feedback_score"]) or 0,
        "notes": "\n".join(map(text_of, notes.split("\n")))
        if isinstance(notes, str)
        else values["notes"],
    }
    return Idea(**values)
