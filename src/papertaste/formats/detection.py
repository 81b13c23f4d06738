"""Telling a file's format from its content. Each reader is imported only when it is needed."""

import re
from collections.abc import Iterator
from importlib import import_module
from pathlib import Path
from typing import NamedTuple

from papertaste.errors import PapertasteError
from papertaste.files.disk import read_bytes, text_of
from papertaste.formats import identifiers, messages
from papertaste.formats.records import MAX_BYTES, Entry
from papertaste.papers.text import clean, shortened

_HEAD = 100_000

# For each format, its reader's module and the line that opens a record.
_OPENINGS = {
    "json": ("json_records", r'[ \t]*(?:\[\s*)?\{\s*["}]|\A\s*\[\s*\]\s*\Z'),
    "ris": ("tagged.ris", r"[ \t]*TY[ \t\xa0]{1,3}[-–—]"),
    "bibtex": ("bibtex", r"[ \t]*@\w[\w -]{0,30}[{(]"),
    "medline": ("tagged.medline", r"PMID[-–—][ \xa0]*\d"),
    "web_of_science": ("tagged.web_of_science", r"PT [A-Z][ \r]*$"),
    "endnote": ("tagged.endnote", r"[ \t]*%0 "),
    "refworks": ("tagged.refworks", r"RT [A-Z][a-z]"),
    "noteexpress": ("tagged.noteexpress", r"[ \t]*\{Reference Type\}"),
}
_OPENING = re.compile(
    "|".join(f"^(?P<{name}>{pattern})" for name, (_, pattern) in _OPENINGS.items()), re.MULTILINE
)
_BINARY = {
    b"%PDF": messages.IS_PDF,
    b"SQLite format 3": messages.IS_DATABASE,
    b"{\\rtf": messages.IS_DOCUMENT,
    b"\x1f\x8b": messages.IS_ARCHIVE,
    b"Rar!": messages.IS_ARCHIVE,
    b"7z\xbc\xaf": messages.IS_ARCHIVE,
}
_MARKUP = {
    r"<records>\s*<record>": messages.IS_ENDNOTE_XML,
    r"zotero\.org/namespaces": messages.IS_ZOTERO_RDF,
    r"<(?:rss|feed)\b|purl\.org/rss/": messages.IS_FEED,
    r"(?i)<html\b|<!doctype html": messages.IS_WEB_PAGE,
}


class Reading(NamedTuple):
    format: str  # a key of `names.bibliography.FORMATS`
    entries: Iterator[Entry]


def open_file(path: Path) -> Reading:
    """Raises `PapertasteError` for a format that is not read, and says what the file is."""
    data = read_bytes(path, MAX_BYTES)
    if data.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0")):
        return _packed(path, data)
    if kind := next((kind for magic, kind in _BINARY.items() if data.startswith(magic)), None):
        raise PapertasteError(kind(path=path))
    text = text_of(data, path).replace("\n\ufeff", "\n")  # files that were joined keep their marks
    if not text.strip():
        return Reading("empty", iter(()))
    return (
        _markup(path, text) if re.match(r"\s*<[?!a-zA-Z](?!ttps?:)", text) else _plain(path, text)
    )


def _packed(path: Path, data: bytes) -> Reading:
    from papertaste.formats.tables import workbook_entries

    if b"word/document.xml" in data or "WordDocument".encode("utf-16-le") in data:
        raise PapertasteError(messages.IS_DOCUMENT(path=path))
    if data.startswith(b"PK") and not re.search(rb"xl/workbook\.|opendocument\.spreadsheet", data):
        raise PapertasteError(messages.IS_ARCHIVE(path=path))
    return Reading("workbook", workbook_entries(path))


def _markup(path: Path, text: str) -> Reading:
    head = text[:_HEAD]
    if re.search(r"<Pubmed(?:Book)?Article", head):
        from papertaste.formats import pubmed_set

        return Reading("pubmed_xml", pubmed_set.entries(text))
    if re.search(r"(?i)<t[dh]\b[^<>]*>\s*(?:title|题名|标题)", head):
        from papertaste.formats.tables import page_entries

        return Reading("workbook", page_entries(path, text))
    kinds = (kind for pattern, kind in _MARKUP.items() if re.search(pattern, head))
    raise PapertasteError(next(kinds, messages.IS_OTHER_XML)(path=path))


def _plain(path: Path, text: str) -> Reading:
    head = text[:_HEAD]
    opening = _OPENING.search(head)
    # A table's cells may quote other formats, so a header that comes first decides.
    if before := head[: opening.start() if opening else None].strip():
        from papertaste.formats import delimited

        layout = delimited.layout_of(head[: opening.start() if opening else None])
        if layout and (not opening or len(layout.table.columns) > 1):
            return Reading("csv", delimited.entries(text, layout))
    if opening:
        name = str(opening.lastgroup)
        reader = import_module(f"{__package__}.{_OPENINGS[name][0]}")
        return Reading(name, reader.entries(text))
    if re.match(r"1[.:] ", before) and re.search(r"PMID: \d+", head) and "\n\n" in before:
        raise PapertasteError(messages.IS_PUBMED_TEXT(path=path))
    if identifiers.is_list(head):
        return Reading("identifiers", identifiers.entries(text))
    raise _unknown(path, before.split("\n"))


def _unknown(path: Path, lines: list[str]) -> PapertasteError:
    from papertaste.formats.tables import no_title_column

    headers = re.split(r"[,;\t]", lines[0])
    if len(lines) > 1 and len(headers) > 1 and max(map(len, headers)) < 30:
        return no_title_column(path, [clean(header).strip('"') for header in headers])
    return PapertasteError(messages.UNKNOWN_FORMAT(path=path, start=shortened(clean(lines[0]), 60)))
