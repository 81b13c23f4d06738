"""Tables as an .xlsx file, in one house style. Text is always written as text, never a formula."""

import io
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from math import ceil
from typing import Any, Literal

import xlsxwriter

from papertaste.i18n import NOTHING, Language, Text, localised
from papertaste.papers.text import clean, shortened

_MOST_IN_A_CELL = 32_000
_LONGEST_LINK = 2000
_LINE_POINTS = 13.5
_TALLEST_ROW = 400

Style = Literal["plain", "strong", "quiet", "input", "centred", "score", "grade"]
_BASE = {
    "valign": "top",
    "text_wrap": True,
    "font_size": 10,
    "bottom": 1,
    "bottom_color": "#D0D7DE",
}
_STYLES: dict[str, dict[str, object]] = {
    "header": {"bold": True, "font_color": "#FFFFFF", "bg_color": "#1F4E78", "valign": "vcenter"},
    "plain": {"align": "left"},
    "strong": {"bold": True},
    "quiet": {"font_color": "#57606A", "font_size": 9},
    # Text format, so that a comment beginning with "-" or "=" is not taken for a formula.
    "input": {"bg_color": "#FFF9E5", "num_format": "@"},
    "centred": {"align": "center"},
    "score": {"num_format": "0.00", "align": "center"},
    "link": {"font_color": "#0563C1", "underline": 1, "font_size": 9},
    "grade": {},
    "gradeA": {"bg_color": "#C6E8CD"},
    "gradeB": {"bg_color": "#DCEBF9"},
    "gradeC": {"bg_color": "#F0F0F0"},
}


@dataclass(frozen=True)
class Link:
    url: str
    label: str


Cell = Text | str | float | Link | None


@dataclass(frozen=True)
class Column:
    header: Text | str
    width: int
    style: Style = "plain"
    choices: Sequence[Text] = ()
    hint: Text = NOTHING
    most_lines: int = 30  # longer text is there in full, but does not make its row taller


@dataclass(frozen=True)
class Sheet:
    name: Text | str
    columns: Sequence[Column]
    rows: Sequence[Sequence[Cell]]
    filtered: bool = True


def workbook_bytes(sheets: Sequence[Sheet], language: Language) -> bytes:
    out = io.BytesIO()
    with xlsxwriter.Workbook(out, {"in_memory": True}) as book:
        writer = _Writer(book, language)
        for sheet in sheets:
            writer.add(sheet)
    return out.getvalue()


class _Writer:
    def __init__(self, book: Any, language: Language) -> None:
        self.book, self.language = book, language
        self.styles = {name: book.add_format(_BASE | style) for name, style in _STYLES.items()}

    def text(self, value: object) -> str:
        lines = str(localised(value, self.language)).split("\n")
        return shortened("\n".join(map(clean, lines)), _MOST_IN_A_CELL)

    def add(self, sheet: Sheet) -> None:
        page = self.book.add_worksheet(self.text(sheet.name))
        page.freeze_panes(1, 1 if sheet.filtered else 0)
        page.set_row(0, 30)
        page.set_landscape()
        page.fit_to_pages(1, 0)
        page.repeat_rows(0)
        if sheet.filtered and sheet.rows:
            page.autofilter(0, 0, len(sheet.rows), len(sheet.columns) - 1)
        for place, column in enumerate(sheet.columns):
            page.set_column(place, place, column.width)
            page.write_string(0, place, self.text(column.header), self.styles["header"])
            if sheet.rows and (column.choices or column.hint):
                page.data_validation(1, place, len(sheet.rows), place, self.validation(column))
        for number, row in enumerate(sheet.rows, 1):
            cells = enumerate(zip(sheet.columns, row, strict=True))
            lines = max(self.write(page, number, place, *cell) for place, cell in cells)
            page.set_row(number, min(_TALLEST_ROW, lines * _LINE_POINTS + 6))

    def validation(self, column: Column) -> dict[str, object]:
        # The list is an offer: a synonym that the reader types is understood too.
        rule: dict[str, object] = {"validate": "any", "show_error": False}
        if column.choices:
            rule |= {"validate": "list", "source": list(map(self.text, column.choices))}
        return rule | {"input_message": self.text(column.hint)}

    def write(self, page: Any, row: int, place: int, column: Column, cell: Cell) -> int:
        """Write a cell, and tell how many lines it needs."""
        style = self.styles[column.style]
        if isinstance(cell, int | float):
            page.write_number(row, place, cell, style)
            return 1
        text = self.text(cell.label if isinstance(cell, Link) else cell or "")
        if not text:
            page.write_blank(row, place, None, style)
        elif isinstance(cell, Link) and 0 < len(cell.url) <= _LONGEST_LINK:
            page.write_url(row, place, cell.url, self.styles["link"], text)
        else:
            if column.style == "grade":
                style = self.styles.get(f"grade{text[0]}", style)
            page.write_string(row, place, text, style)
        return min(column.most_lines, _lines(text, column))


def _lines(text: str, column: Column) -> int:
    """An estimate, since spreadsheets do not fit a row to wrapped text on opening a file."""
    room = column.width * (1.35 if column.style == "quiet" else 1.0)
    widths = (len(line) if line.isascii() else sum(map(_width, line)) for line in text.split("\n"))
    return sum(max(1, ceil(width / room)) for width in widths)


@cache
def _width(character: str) -> int:
    return 2 if unicodedata.east_asian_width(character) in "WF" else 1
