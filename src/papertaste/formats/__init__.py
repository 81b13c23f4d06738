"""Bibliography files: one module for each format, which is told by the content."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path

from papertaste.errors import PapertasteError
from papertaste.formats import messages
from papertaste.formats.detection import open_file
from papertaste.formats.records import MAX_RECORDS, Entry, paper_from
from papertaste.i18n import Text, problems
from papertaste.papers.identity import id_keys
from papertaste.papers.model import Paper

_NAMED_FAULTS = 10
_MAX_UNREADABLE = 1000


@dataclass
class Batch:
    """The papers of a file, each with its line, and what was wrong with the rest."""

    papers: list[tuple[int, Paper]] = field(default_factory=list)
    warnings: list[Text] = field(default_factory=list)
    format: str = ""
    skipped: int = 0


def read_papers(path: Path, *, keep_untitled: bool = False) -> Batch:
    """A bad record is reported and the rest are kept; a file with only bad ones is an error.

    `keep_untitled` is for a caller that can look up a record which has only an identifier.
    """
    kind, entries = _entries(path)
    batch = Batch(format=kind)
    faults: list[tuple[int, Text]] = []
    for line, content in entries:
        remarks: list[Text] = []
        read = paper_from(content, remarks) if isinstance(content, dict) else content
        if isinstance(read, Paper) and not read.title and not (keep_untitled and id_keys(read)):
            read = messages.ONLY_AN_ID if id_keys(read) else messages.NO_TITLE
        if isinstance(read, Paper):
            batch.papers.append((line, read))
            faults += [(line, remark) for remark in remarks]
        else:
            batch.skipped += 1
            faults.append((line, messages.RECORD_SKIPPED(cause=read)))
    batch.warnings = placed(path, kind, faults)
    if faults and not batch.papers:
        raise nothing_read(kind, batch.warnings[0])
    return batch


def _entries(path: Path) -> tuple[str, list[Entry]]:
    """The limits are checked first, before the slower work of making papers."""
    kind, stream = open_file(path)
    entries: list[Entry] = []
    broken: list[tuple[int, Text]] = []
    for entry in stream:
        entries.append(entry)
        if isinstance(entry.content, Text):
            broken.append((entry.line, messages.RECORD_SKIPPED(cause=entry.content)))
        if len(entries) > MAX_RECORDS:
            raise PapertasteError(messages.TOO_MANY_RECORDS(path=path, limit=MAX_RECORDS))
        if len(broken) > max(_MAX_UNREADABLE, len(entries) // 2):
            first = placed(path, kind, broken)[0]
            raise PapertasteError(messages.TOO_MANY_FAULTS(first=first, limit=_MAX_UNREADABLE))
    return kind, entries


def placed(path: Path, kind: str, faults: Sequence[tuple[int, Text]]) -> list[Text]:
    """The first few faults with their places, and a count of the rest."""
    place = messages.AT_ROW if kind == "workbook" else problems.AT_LINE
    named = [place(path=path, line=line, fault=fault) for line, fault in faults[:_NAMED_FAULTS]]
    more = len(faults) - len(named)
    return [*named, problems.MORE_FAULTS(path=path, count=more)] if more else named


def nothing_read(kind: str, first_fault: Text) -> PapertasteError:
    message = messages.NO_PAPERS_IN_JSON if kind == "json" else messages.NO_PAPERS
    return PapertasteError(message(first=first_fault, format=messages.FORMATS[kind]))
