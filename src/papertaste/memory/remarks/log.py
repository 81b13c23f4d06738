"""feedback.local.jsonl: only ever appended to, and read on from where the last reading ended."""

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
_NAMED_BY = {
    "paper": ("arxiv_id", "doi", "pmid", "pmcid", "paper_id", "url", "title"),
    "idea": ("idea_id",),
    "preference": ("theme",),
    "undo": ("withdraws",),
}
# An agent that writes its own lines has no flag for this, and is told to word them so.
_OBSERVATION = re.compile(
    r"(?:the )?user (?:\w+ly |kept )?(?:ask|request)|用户.{0,4}(?:追问|询问|提问)", re.IGNORECASE
)


@dataclass(frozen=True)
class Bookmark:
    """The whole lines that have been read, and the faults that the file had."""

    size: int = 0
    checksum: str = ""
    lines: int = 0
    faults: tuple[tuple[int, Text], ...] = ()


@dataclass(frozen=True)
class Reading:
    after_line: int  # the lines up to here are as they were
    records: list[tuple[int, Feedback]]
    bookmark: Bookmark


def read_feedback(path: Path, last: Bookmark) -> Reading:
    data = log_bytes(path)
    checksum = hashlib.sha256(memoryview(data)[: last.size])
    if checksum.hexdigest() != last.checksum:
        last, checksum = Bookmark(), hashlib.sha256()
    records, faults = [], [fault for fault in last.faults if fault[0] <= last.lines]
    for number, line in enumerate(data[last.size :].splitlines(), last.lines + 1):
        try:
            # An arXiv id typed as a number keeps the zeros at its end.
            if (given := object_in(line, parse_float=str)) is not None:
                records.append((number, feedback_from(given)))
        except PapertasteError as error:
            faults.append((number, error.message))
    whole = data[last.size : data.rfind(b"\n") + 1]  # an open last line may yet grow
    checksum.update(whole)
    size, lines = last.size + len(whole), last.lines + len(whole.splitlines())
    return Reading(last.lines, records, Bookmark(size, checksum.hexdigest(), lines, tuple(faults)))


def feedback_from(record: dict[str, Any]) -> Feedback:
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
        _name(kind, given),
        given.get("created_at") or given.get("context_date", ""),
        score,
        reason,
        given.get("title", ""),
        aspect,
        given.get("theme", ""),
        implicit=given.get("implicit", str(observed)).lower() == "true",
        remember=given.get("remember", "").lower() == "true",
        sequence=whole_number(given.get("sequence")) or 0,
    )


def _name(kind: Kind, given: dict[str, str]) -> str:
    for field in _NAMED_BY[kind]:
        value = given.get(field, "")
        if value and (kind != "paper" or field in ("paper_id", "title")):
            return value
        if ids := ids_in(value):
            return ids.popitem()[1]
    raise PapertasteError(messages.NO_SUBJECT(fields=", ".join(_NAMED_BY[kind])))


def record_of(one: Feedback) -> dict[str, Any]:
    """The line for a record: the schema's own fields, then only those that tell something."""
    field = _NAMED_BY[one.kind][0]
    if one.kind == "paper":
        field = "title" if one.name == one.title else next(iter(ids_in(one.name)), "paper_id")
    record = {
        "schema_version": SCHEMA_VERSION,
        "created_at": one.created_at,
        "kind": one.kind,
        field: one.name,
    }
    if one.kind != "undo":
        record |= {"score": one.score, "reason": one.reason}
    extras = ("title", "aspect", "theme", "implicit", "remember", "sequence")
    return record | {name: value for name in extras if (value := getattr(one, name))}


def append_feedback(path: Path, *records: Feedback) -> None:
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
        rest = gap + b"".join(line_of(record_of(one)) + b"\n" for one in records)
        try:
            while rest:
                rest = rest[file.write(rest) :]
            os.fsync(file.fileno())
        except OSError:
            file.truncate(size)  # a full disk may have taken half a line
            raise
