"""What the reader did in screening_standards.docx: ours, or one from zotero-med-pipeline."""

import io
import re
from collections.abc import Iterator, Mapping, Set
from dataclasses import dataclass, field
from difflib import get_close_matches
from pathlib import Path

import docx
from docx.document import Document

from papertaste.boolean.keywords import Keywords
from papertaste.errors import PapertasteError
from papertaste.files import filenames
from papertaste.files.disk import read_bytes
from papertaste.files.workbook_reader import MAX_BYTES, header_key
from papertaste.files.zips import MAX_PARTS, check_unpacked, open_zip
from papertaste.i18n import Text
from papertaste.papers.text import clean
from papertaste.rules import messages
from papertaste.rules.markdown import (
    BULLET,
    Entry,
    Section,
    is_exception,
    outline,
    section_named,
    unbulleted,
    wording,
)
from papertaste.standards import word_messages, word_text
from papertaste.standards.word_text import PARAGRAPH, TABLE, Element

NOTE_STYLE = "Papertaste Note"
_MAX_UNPACKED_BYTES, _MAX_XML_BYTES = 200 * 2**20, 20 * 2**20
_PARTS = (
    word_messages.FORMAT_NOTES,
    word_messages.RULES,
    word_messages.NOT_ENFORCED,
    word_messages.KEYWORDS,
    word_messages.LEARNED,
    word_messages.EVALUATION,
)
_HEADINGS = {
    header_key(name): part
    for part in (*_PARTS, word_messages.SUGGESTIONS, word_messages.PRESERVED)
    for name in (*part.both, part.zh.partition(" /")[0])
}


@dataclass
class WordEdits:
    document: Document
    rules: list[Entry] | None = None  # None when the file has no such section
    keywords: Keywords | None = None
    evaluation: str = ""
    suggestions: list[dict[str, str]] = field(default_factory=list)
    preserved: list[Element] = field(default_factory=list)
    moved: int = 0  # how many of those stood outside the section for them


def stamp_of(document: Document) -> str:
    """Names the version of the Markdown from which the file was built."""
    return document.core_properties.subject or ""


def open_word(path: Path) -> Document:
    data = read_bytes(path, MAX_BYTES)
    try:
        _check_size(data, path)
        document = docx.Document(io.BytesIO(data))
        if document.element.body is None:
            raise ValueError("it has no body")
        if document.element.getroottree().docinfo.doctype:  # its entities would be left dangling
            raise ValueError("it has a DOCTYPE")
        return document
    except PapertasteError:
        raise
    except Exception as error:  # zip, XML and packaging faults share no class
        message = word_messages.UNREADABLE(
            path=path, cause=error, backup=filenames.STANDARDS_BACKUP
        )
        raise PapertasteError(message) from error


def _check_size(data: bytes, path: Path) -> None:
    """Pictures are only carried along, while XML takes many times its size in memory."""
    with open_zip(io.BytesIO(data), path, MAX_PARTS) as archive:
        parts = archive.infolist()
    check_unpacked(sum(part.file_size for part in parts), _MAX_UNPACKED_BYTES, path)
    xml = (part for part in parts if part.filename.lower().endswith((".xml", ".rels")))
    check_unpacked(sum(part.file_size for part in xml), _MAX_XML_BYTES, path)


def read_edits(
    document: Document, known: str, ours: Set[str] | None, *, trusted: bool
) -> WordEdits:
    """`known` is Markdown that the file may show, and `ours` the other lines that we wrote in it.

    New rules are only taken from a `trusted` file; in any other they are preserved as they are.
    """
    reader = _Reader(WordEdits(document), outline(known), ours, trusted)
    begun = ""
    for block in word_text.children(document.element.body, PARAGRAPH, TABLE):
        if reader.part == word_messages.PRESERVED:
            reader.edits.preserved.append(block)
        elif block.tag == TABLE:
            reader.table(block)
        elif word_text.runs_on(block) and not word_text.has_more_than_text(block):
            begun += word_text.text_of(block)
        else:
            reader.paragraph(block, (begun + word_text.text_of(block)).strip())
            begun = ""
    return reader.edits


class _Reader:
    def __init__(
        self, edits: WordEdits, known: list[Entry], ours: Set[str] | None, trusted: bool
    ) -> None:
        self.edits, self.ours, self.trusted = edits, ours, trusted
        titles = [Entry("intro", title) for title in messages.TITLE.both]
        self.headings = {
            wording(e.text): e.section for e in (*titles, *known) if e.is_heading or not e.line
        }
        self.known = {wording(entry.text) for entry in (*titles, *known)}
        self.styles = {style.style_id: style.name or "" for style in edits.document.styles}
        self.part: Text | None = None
        self.section: Section = "intro"
        self.open = False  # under a heading of the reader's own, a new bullet is not a rule

    def keep(self, element: Element) -> None:
        self.edits.preserved.append(element)
        self.edits.moved += 1

    def paragraph(self, block: Element, text: str) -> None:
        style = self.styles.get(block.style, "")
        taken = not text or self.take(text, style, word_text.is_list_item(block))
        if not taken or word_text.has_more_than_text(block):
            self.keep(block)

    def take(self, text: str, style: str, listed: bool) -> bool:
        """Act on a paragraph's text. False if it is the reader's own, with no place here."""
        is_heading = style.lower().startswith("heading")
        listed = listed or style.startswith("List") or bool(BULLET.match(text))
        in_markdown = style == "Heading 2" and wording(text) in self.headings
        if not listed and not in_markdown and (part := _HEADINGS.get(header_key(text))):
            self.part = part
            if part == word_messages.RULES and self.edits.rules is None:
                self.edits.rules = []
            return True
        for guide in word_messages.EVALUATION_GUIDE.both:
            text = text.removeprefix(guide)
        if self.part == word_messages.RULES and self.rule(text, is_heading, listed):
            return True
        if not text or self.is_ours(text, style):
            return True
        if is_heading and self.part == word_messages.EVALUATION:
            self.part = None
        if self.part == word_messages.EVALUATION:
            self.edits.evaluation += f"{text}\n"
        return self.part == word_messages.EVALUATION

    def is_ours(self, text: str, style: str) -> bool:
        if wording(text) in self.known and self.part is None:
            return True
        if self.ours is not None:
            return clean(text) in self.ours
        return (
            style == NOTE_STYLE
            or text.startswith(word_messages.UPSTREAM_LINES)
            or self.part == word_messages.FORMAT_NOTES
        )

    def rule(self, text: str, is_heading: bool, listed: bool) -> bool:
        title = text.lstrip("# ")
        leads_in = title.endswith((":", "：")) and is_exception(title)
        if leads_in or (
            not listed and (is_heading or title != text or wording(title) in self.headings)
        ):
            named = self.headings.get(wording(title)) or section_named(title)
            self.section, self.open = named or self.section, named is not None
            return named is not None
        lines = [unbulleted(line.removeprefix(_placeholder(line))) for line in text.split("\n")]
        if new := [line for line in lines if line and wording(line) not in self.known]:
            # An edited rule is still one when it has lost its bullet.
            edited = not self.is_ours(text, "") and get_close_matches(
                wording(new[0]), self.known, 1, 0.7
            )
            if (
                not ((listed and self.open) or edited)
                or not self.trusted
                or self.section == "intro"
            ):
                return False
        if self.section != "intro" and self.edits.rules is not None:
            self.edits.rules += [Entry(self.section, line) for line in lines if line]
        return True

    def table(self, block: Element) -> None:
        grid, whole = word_text.grid_of(block), False
        if self.part == word_messages.KEYWORDS and self.edits.keywords is None:
            rows, whole = _rows(grid, word_messages.KEYWORD_HEADERS, "terms")
            self.edits.keywords, all_known = _keywords(rows, self.ours) if rows else (None, False)
            whole = whole and all_known
        elif self.part == word_messages.SUGGESTIONS:
            rows, whole = _rows(grid, word_messages.SUGGESTION_HEADERS, "rule")
            self.edits.suggestions += [row for row in rows if row["id"] or row["rule"]]
            whole = whole and all(row["id"] or row["rule"] or not any(row.values()) for row in rows)
            shown = (line for row in rows for line in row["evidence"].split("\n") if line)
            whole = whole and (self.ours is None or all(clean(line) in self.ours for line in shown))
        if not whole or next(block.iterdescendants(TABLE), None) is not None:
            self.keep(block)
            return
        for paragraph in filter(word_text.has_more_than_text, list(block.iter(PARAGRAPH))):
            self.keep(paragraph)


def _placeholder(line: str) -> str:
    return next((words for words in word_messages.NO_RULES.both if line.startswith(words)), "")


def _rows(
    grid: list[list[str]], headers: Mapping[str, Text], needed: str
) -> tuple[list[dict[str, str]], bool]:
    """A table's rows by column name, and whether that is all that the table holds."""
    names = {header_key(words): name for name, text in headers.items() for words in text.both}
    columns = [names.get(header_key(cell)) for cell in (grid[0] if grid else ())]
    if needed not in columns:
        return [], False
    rows = [
        dict.fromkeys(headers, "")
        | {name: cell for name, cell in zip(columns, row, strict=False) if name}
        for row in grid[1:]
    ]
    return rows, all(columns) and all(len(row) == len(columns) for row in grid)


def _keywords(rows: list[dict[str, str]], ours: Set[str] | None) -> tuple[Keywords, bool]:
    kinds = {
        header_key(words): name
        for name, text in word_messages.KEYWORD_ROWS.items()
        for words in text.both
    }
    cells: dict[str | None, list[str]] = {name: [] for name in (*word_messages.KEYWORD_ROWS, None)}
    for row in rows:
        if any(row.values()):
            cells[kinds.get(header_key(row["category"]))].append(row["terms"])
    groups = (
        tuple(_terms(group)) for cell in cells["required"] for group in re.split("[|｜]", cell)
    )
    keywords = Keywords(
        required=tuple(filter(None, groups)),
        optional=tuple(_terms(";".join(cells["optional"]))),
        excluded=tuple(_terms(";".join(cells["excluded"]))),
    )
    annotated = ours is not None and any(
        row["help"] and clean(row["help"]) not in ours for row in rows
    )
    return keywords, not cells[None] and not annotated


def _terms(cell: str) -> Iterator[str]:
    parts = (clean(part).strip('"“”') for part in re.split(r"[;；,，、|｜\n]", cell))
    return (part for part in dict.fromkeys(parts) if any(map(str.isalnum, part)))
