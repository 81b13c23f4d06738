"""What has been taken in from the feedback log, and what is remembered about it."""

from functools import lru_cache
from typing import TypeVar

import msgspec

from papertaste.memory.ideas.model import Tally
from papertaste.memory.profile.model import Shelved
from papertaste.memory.remarks.discussion import Discussion
from papertaste.memory.remarks.log import Bookmark
from papertaste.memory.remarks.model import Feedback
from papertaste.store.database import Store
from papertaste.store.evidence import PARTS
from papertaste.store.notes import Notes

_Value = TypeVar("_Value")

_STANDS = """line IS NOT NULL AND kind != 'undo' AND NOT EXISTS (SELECT 1 FROM remarks AS undo
    WHERE undo.subject = remarks.id AND undo.kind = 'undo' AND undo.line IS NOT NULL)"""


@lru_cache(maxsize=1 << 10)  # the recent records are read for every remark
def _decoded(record: str, subject: str) -> Feedback:
    return Feedback(**msgspec.json.decode(record) | {"subject": subject})


class RemarkStore:
    def __init__(self, store: Store) -> None:
        self._sql, self._notes = store.connection.execute, Notes(store.connection)

    def get(self, feedback_id: str) -> Feedback | None:
        return next(iter(self._records("id = ?", feedback_id)), None)

    def stands(self, feedback_id: str) -> bool:
        return bool(self._records(f"id = ? AND {_STANDS}", feedback_id))

    def standing(self, subject: str) -> list[Feedback]:
        """A subject's records that are neither deleted nor undone, in the order of the file."""
        return self._records(f"subject IN ({PARTS}) AND {_STANDS} ORDER BY line", subject)

    def recent(self, most: int) -> list[Feedback]:
        """The latest standing records, the oldest first."""
        return self._records(f"{_STANDS} ORDER BY line DESC LIMIT ?", most)[::-1]

    def line_of(self, feedback_id: str) -> int:
        """Not above 0 for a record that the file does not hold."""
        row = self._sql("SELECT line FROM remarks WHERE id = ?", (feedback_id,)).fetchone()
        return int(row[0] or 0) if row else 0

    def lines_after(self, line: int) -> dict[str, int]:
        return dict(self._sql("SELECT id, line FROM remarks WHERE line > ? ORDER BY line", (line,)))

    def add(self, record: Feedback, line: int) -> None:
        values = record.id, line, record.kind, record.subject, msgspec.json.encode(record).decode()
        self._sql("INSERT OR REPLACE INTO remarks VALUES (?, ?, ?, ?, 1, ?)", values)

    def move(self, feedback_id: str, line: int | None) -> None:
        self._sql("UPDATE remarks SET line = ? WHERE id = ?", (line, feedback_id))

    def detach(self) -> None:
        """Keep every record, in order, though the file no longer holds it."""
        self._sql("UPDATE remarks SET line = line - 1 - (SELECT max(line) FROM remarks)")

    def flag(self, feedback_id: str) -> None:
        self._sql("UPDATE remarks SET pending = 1 WHERE id = ?", (feedback_id,))

    def take_pending(self) -> list[Feedback]:
        """The records that have come, gone or come back since this was last asked."""
        found = self._records("pending ORDER BY line")
        self._sql("UPDATE remarks SET pending = 0 WHERE pending")
        return [record for record in found if record.kind != "undo"]

    def _records(self, condition: str, *values: object) -> list[Feedback]:
        """Each under the paper that its subject is now part of."""
        whole = "coalesce((SELECT part_of FROM papers WHERE papers.id = subject), subject)"
        rows = self._sql(f"SELECT record, {whole} FROM remarks WHERE {condition}", values)
        return [_decoded(record, name) for record, name in rows]

    def bookmark(self) -> Bookmark:
        return self._noted("feedback log", "bookmark", Bookmark) or Bookmark()

    def save_bookmark(self, bookmark: Bookmark) -> None:
        self._notes.set("feedback log", "bookmark", msgspec.to_builtins(bookmark))

    def note_deletion(self, feedback_ids: list[str]) -> None:
        earlier = self._notes.get("feedback log", "deletions") or []
        self._notes.set("feedback log", "deletions", [*earlier, feedback_ids])

    def last_deleted(self) -> list[Feedback]:
        """What is still gone of the latest lines that were deleted together, in their old order."""
        for names in reversed(self._notes.get("feedback log", "deletions") or []):
            gone = (self._records("id = ? AND line IS NULL", name) for name in names)
            if found := [one for records in gone for one in records]:
                return found
        return []

    def discussion(self, subject: str) -> Discussion | None:
        return self._noted("discussions", subject, Discussion)

    def save_discussion(self, subject: str, discussion: Discussion) -> None:
        self._notes.set("discussions", subject, msgspec.to_builtins(discussion))

    def tally(self, idea_id: str) -> Tally:
        return self._noted("idea tallies", idea_id, Tally) or Tally()

    def save_tally(self, idea_id: str, tally: Tally) -> None:
        self._notes.set("idea tallies", idea_id, msgspec.to_builtins(tally))

    def was_noted(self, name: str) -> bool:
        """Whether a note was put in the profile, so that one which the reader deleted stays away."""
        return bool(self._notes.get("profile notes", name))

    def save_noted(self, name: str, noted: bool) -> None:
        self._notes.set("profile notes", name, noted)

    def shelf(self) -> list[Shelved]:
        """The notes that left the profile with their evidence, and return if it does."""
        return self._noted("feedback log", "shelf", list[Shelved]) or []

    def save_shelf(self, shelf: list[Shelved]) -> None:
        self._notes.set("feedback log", "shelf", msgspec.to_builtins(shelf))

    def _noted(self, topic: str, key: str, kind: type[_Value]) -> _Value | None:
        stored = self._notes.get(topic, key)
        return msgspec.convert(stored, kind) if stored else None
