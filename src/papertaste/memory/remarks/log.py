"""Reads and appends to feedback.local.jsonl. Reading continues where it last stopped."""

import hashlib
import os
import re
from dataclasses import dataclass
from pathlib import Path
from typing import Any, get_args

from papertaste.errors import PapertasteError
from papertaste.files.decoding import is_utf16
from papertaste.files.disk import write_bytes
from papertaste.i18n import Text
from papertaste.memory import messages
from papertaste.memory.json_lines import (
    line_of,
    log_bytes,
    object_in,
    text_of,
    whole_number,
)
from papertaste.memory.remarks.model import Aspect, Feedback, Kind
from papertaste.papers.identity import ids_in
from papertaste.papers.text import folded, shortened

SCHEMA_VERSION = 1
_SUBJECT_FIELDS = {
    "paper": ("arxiv_id", "doi", "pmid", "pmcid", "paper_id", "url", "title"),
    "idea": ("idea_id",),
    "preference": ("theme",),
    "undo": ("withdraws",),
}
# Agents that write their own lines mark implicit feedback by starting the reason this way.
_OBSERVATION = re.compile(
    r"(?:the )?user (?:\w+ly |kept )?(?:ask|request)|用户.{0,4}(?:追问|询问|提问)", re.IGNORECASE
)


@dataclass(frozen=True)
class ReadPosition:
    """How far the log has been read, and the errors found in it (`faults`, by line number)."""

    size: int = 0
    checksum: str = ""
    lines: int = 0
    faults: tuple[tuple[int, Text], ...] = ()


@dataclass(frozen=True)
class NewLines:
    """The records read since the last position, and the new position."""

    after_line: int  # the lines up to this one are unchanged
    records: list[tuple[int, Feedback]]
    position: ReadPosition


def read_feedback(path: Path, last: ReadPosition) -> NewLines:
    """Read the new lines, or the whole file if the part read earlier has changed."""
    data = log_bytes(path)
    checksum = hashlib.sha256(memoryview(data)[: last.size])
    if checksum.hexdigest() != last.checksum:
        last, checksum = ReadPosition(), hashlib.sha256()
    records, errors = [], [entry for entry in last.faults if entry[0] <= last.lines]
    for number, line in enumerate(data[last.size :].splitlines(), last.lines + 1):
        try:
            # An arXiv id typed as a number keeps the zeros at its end.
            if (given := object_in(line, parse_float=str)) is not None:
                records.append((number, parse_feedback(given)))
        except PapertasteError as error:
            errors.append((number, error.message))
    whole = data[last.size : data.rfind(b"\n") + 1]  # a last line with no newline may be incomplete
    checksum.update(whole)
    size, lines = last.size + len(whole), last.lines + len(whole.splitlines())
    return NewLines(
        last.lines, records, ReadPosition(size, checksum.hexdigest(), lines, tuple(errors))
    )


def parse_feedback(record: dict[str, Any]) -> Feedback:
    """Parse and check one JSON record of the log."""
    given = {key.strip().lower(): text_of(value) for key, value in record.items()}
    if (whole_number(given.get("schema_version")) or SCHEMA_VERSION) > SCHEMA_VERSION:
        raise PapertasteError(messages.NEWER_SCHEMA)
    named = re.sub(r"[ -]", "_", folded(given.get("kind", "")).rstrip("."))
    aspect = named if named in get_args(Aspect) else given.get("aspect", "")
    if not named or named == aspect:
        named = "idea" if given.get("idea_id") else "paper"
    kinds: tuple[Kind, ...] = get_args(Kind)
    if not (kind := next((kind for kind in kinds if kind == named), None)):
        raise PapertasteError(messages.UNKNOWN_KIND(kind=shortened(named, 40)))
    score = 0 if kind == "undo" else whole_number(given.get("score"))
    if score is None or abs(score) > 2:
        raise PapertasteError(messages.BAD_SCORE)
    reason = given.get("reason", "")
    observed = score == 1 and bool(_OBSERVATION.match(reason))
    return Feedback(
        kind,
        _subject_name(kind, given),
        given.get("created_at") or given.get("context_date", ""),
        score,
        reason,
        given.get("title", ""),
        aspect,
        given.get("theme", ""),
        implicit=given.get("implicit", str(observed)).lower() == "true",
        remember=given.get("remember", "").lower() == "true",
        sequence=whole_number(given.get("sequence")) or 0,
        wish=given.get("wish", ""),
    )


def _subject_name(kind: Kind, given: dict[str, str]) -> str:
    for field in _SUBJECT_FIELDS[kind]:
        value = given.get(field, "")
        if value and (kind != "paper" or field in ("paper_id", "title")):
            return value
        if ids := ids_in(value):
            return ids.popitem()[1]
    raise PapertasteError(messages.NO_SUBJECT(fields=", ".join(_SUBJECT_FIELDS[kind])))


def to_record(feedback: Feedback) -> dict[str, Any]:
    """Return the JSON record for feedback: the required fields, and optional ones that are set."""
    field = _SUBJECT_FIELDS[feedback.kind][0]
    if feedback.kind == "paper":
        field = (
            "title"
            if feedback.name == feedback.title
            else next(iter(ids_in(feedback.name)), "paper_id")
        )
    record = {
        "schema_version": SCHEMA_VERSION,
        "created_at": feedback.created_at,
        "kind": feedback.kind,
        field: feedback.name,
    }
    if feedback.kind != "undo":
        record |= {"score": feedback.score, "reason": feedback.reason}
    extras = ("title", "aspect", "theme", "implicit", "remember", "sequence", "wish")
    return record | {name: value for name in extras if (value := getattr(feedback, name))}


def append_feedback(path: Path, *records: Feedback) -> None:
    """Append records to the log. A UTF-16 file is first converted to UTF-8."""
    path.parent.mkdir(exist_ok=True)
    with path.open("a+b") as file:
        file.seek(0)
        convert = is_utf16(file.read(2))
    if convert:
        write_bytes(path, log_bytes(path))
    with path.open("a+b", buffering=0) as file:
        size = file.seek(0, os.SEEK_END)
        file.seek(max(0, size - 1))
        gap = b"" if file.read(1) in (b"", b"\n") else b"\n"
        rest = gap + b"".join(line_of(to_record(feedback)) + b"\n" for feedback in records)
        try:
            while rest:
                rest = rest[file.write(rest) :]
            os.fsync(file.fileno())
        except OSError:
            file.truncate(size)  # a full disk may have left half a line
            raise
