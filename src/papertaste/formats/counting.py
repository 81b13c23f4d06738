"""Counting a file's records without reading them, so that one past the limit is refused at once.

The count may fall short, as for JSON on a single line. The readers count again, exactly.
"""

import re
import zipfile
from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import accumulate, chain
from pathlib import Path
from typing import IO

from papertaste.formats.records import MAX_BYTES, MAX_RECORDS

_CHUNK = 2**20
_BYTE_ORDER_MARKS = "\xef\xbb\xbf\xff\xfe"
_PUBMED_RECORD = re.compile(r"<Pubmed(?:Book)?Article[\s>]")
_FILLED_ROW = re.compile(r"c></(?:\w+:)?row>")
_FILLED_LINE = re.compile(r"\n[^\w\n#]*\w")


def surely_too_many(path: Path, openings: Iterable[str]) -> bool:
    """`openings` are the patterns of the lines with which the formats open a record."""
    # What cannot be read is left to the reader, which names the cause.
    with suppress(OSError):
        # A small file is soon read, and one that is too large is refused for that.
        if not MAX_RECORDS < path.stat().st_size <= MAX_BYTES:
            return False
        if zipfile.is_zipfile(path):
            return _has_long_sheet(path)
        with path.open("rb") as file:
            return _passes(MAX_RECORDS, _counts(_chunks(file), openings))
    return False


def _chunks(file: IO[bytes]) -> Iterator[str]:
    """Whole lines. The marks are ASCII, which is the same in every encoding but for zeros."""
    while data := file.read(_CHUNK) + file.readline(_CHUNK):
        yield "\n" + data.replace(b"\0", b"").decode("latin-1").lstrip(_BYTE_ORDER_MARKS)


def _passes(limit: int, counts: Iterable[int]) -> bool:
    return any(total > limit for total in accumulate(counts))


def _has_long_sheet(path: Path) -> bool:
    from papertaste.files.workbook_reader import MAX_UNPACKED_BYTES

    # A damaged archive fails in many ways.
    with suppress(Exception), zipfile.ZipFile(path) as archive:
        parts = archive.infolist()
        if sum(part.file_size for part in parts) > MAX_UNPACKED_BYTES:
            return False
        for part in (part for part in parts if part.filename.startswith("xl/worksheets/")):
            with archive.open(part) as sheet:
                if _passes(MAX_RECORDS + 1, _matches(_FILLED_ROW, _chunks(sheet))):
                    return True
    return False


def _matches(mark: re.Pattern[str], chunks: Iterable[str]) -> Iterator[int]:
    return (len(mark.findall(chunk)) for chunk in chunks)


def _counts(chunks: Iterator[str], openings: Iterable[str]) -> Iterator[int]:
    first = next(chunks, "")
    chunks, head = chain([first], chunks), first[:100_000]
    if re.match(r"\s*<", head):
        return _matches(_PUBMED_RECORD, chunks)
    if found := re.match(r"[\s\[]*?(\n[ \t]*\{)\s*\"", head):
        # Objects that are indented further are the parts of a record.
        return _matches(re.compile(re.escape(found[1])), chunks)
    if re.match(r"\s*\[\s*\{", head):
        return iter(())
    marks = (re.compile(f"\n(?:{opening})", re.MULTILINE) for opening in openings)
    starts = [(found.start(), mark) for mark in marks if (found := mark.search(head))]
    if starts:
        return _matches(min(starts, key=lambda start: start[0])[1], chunks)
    header = (
        [] if re.search(r"\d{4}", head.lstrip().partition("\n")[0]) else [-1]
    )  # a list of ids has none
    return chain(header, _matches(_FILLED_LINE, _unquoted(chunks)))


def _unquoted(chunks: Iterable[str]) -> Iterator[str]:
    """A table with a letter in place of each quoted cell, whose line breaks end no row."""
    inside = 0
    for chunk in chunks:
        parts = chunk.replace('""', "").split('"')
        yield "x".join(parts[inside::2])
        inside = (inside + len(parts) - 1) % 2
