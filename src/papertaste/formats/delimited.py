"""CSV, with commas, semicolons, tabs or bars; written so that Excel shows it as it is."""

import csv
import io
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import islice
from typing import NamedTuple

from papertaste.files.delimiters import choose_delimiter
from papertaste.files.workbook_reader import Grid, Table
from papertaste.formats import messages, people
from papertaste.formats.columns import COLUMNS, CONTINUED
from papertaste.formats.records import LISTS, Entry
from papertaste.formats.tables import (
    HEADERS,
    as_text_cell,
    fields_of,
    table_of_papers,
    without_apostrophe,
)
from papertaste.formats.values import escaped, joined, listed
from papertaste.i18n import Language
from papertaste.papers.identity import ID_FIELDS
from papertaste.papers.model import Paper
from papertaste.papers.text import clean

_HEAD_ROWS = 30
_CELL_LENGTH = 16_000  # Excel holds 32,767 UTF-16 units, and a character may take two


class Layout(NamedTuple):
    delimiter: str
    table: Table


def layout_of(head: str) -> Layout | None:
    """The delimiter under which most headers are known, if any gives a table of papers."""
    lines = head.split("\n")

    def first_rows(delimiter: str) -> Grid:
        return [cells or [] for _, cells in islice(_rows(lines, delimiter), _HEAD_ROWS)]

    delimiter = choose_delimiter(first_rows, HEADERS)
    table = table_of_papers(first_rows(delimiter))
    return Layout(delimiter, table) if table else None


def entries(text: str, layout: Layout) -> Iterator[Entry]:
    headers = layout.table.headers
    rows = _rows(text.split("\n"), layout.delimiter, len(headers))
    continued = [n for n, header in enumerate(headers) if n and header.endswith(CONTINUED.both)]
    for line, cells in islice(rows, layout.table.header_row, None):
        if cells is None:
            yield Entry(line, messages.UNCLOSED_QUOTE)
        elif any(map(str.strip, cells[len(headers) :])):
            yield Entry(line, messages.TOO_MANY_CELLS(found=len(cells), expected=len(headers)))
        elif cells != headers:
            cells = [*map(without_apostrophe, cells), *[""] * (len(headers) - len(cells))]
            for n in reversed(continued):
                cells[n - 1 : n + 1] = cells[n - 1] + cells[n], ""
            for row in replace(layout.table, body=[[cell.strip() for cell in cells]]):
                yield Entry(line, fields_of(row))


def _rows(
    lines: list[str], delimiter: str, width: int = 0
) -> Iterator[tuple[int, list[str] | None]]:
    """Each row with its first line. A stray quote spoils its own line, and not those after it."""
    start = 0
    while start < len(lines):
        rest = (lines[n] + "\n" for n in range(start, len(lines)))
        reader = csv.reader(rest, delimiter=delimiter, strict=True, skipinitialspace=True)
        cells: list[str] | None
        try:
            cells, taken = next(reader), reader.line_num
        except csv.Error:
            cells, taken = _loosely(lines[start], delimiter, width), 1
        yield start + 1, cells
        start += taken


def _loosely(line: str, delimiter: str, width: int) -> list[str] | None:
    """Web of Science quotes nothing, so a title may open with a quotation mark of its own."""
    cells = line.split(delimiter)
    if delimiter == "\t" or not line.startswith('"'):
        return cells if len(cells) in (width, width + 1) and not any(cells[width:]) else None
    cells = line.rstrip()[1:].removesuffix('"').split(f'"{delimiter}"')
    return cells if len(cells) == width and line.rstrip().endswith('"') else None


def written(papers: Sequence[Paper], language: Language) -> str:
    """What is too long for one cell goes on in the columns beside it."""
    columns = []
    for field, name in COLUMNS.items():
        values = [_value(paper, field) for paper in papers]
        for start in range(0, max([1, *map(len, values)]), _CELL_LENGTH):
            header = name.pick(language) + (CONTINUED.pick(language) if start else "")
            cells = (value[start : start + _CELL_LENGTH] for value in values)
            columns.append([header, *map(as_text_cell, cells)])
    out = io.StringIO()
    # Quotes keep a cell whole where Excel divides at semicolons.
    csv.writer(out, quoting=csv.QUOTE_ALL).writerows(zip(*columns, strict=True))
    return "\ufeff" + out.getvalue()  # without the mark, Excel reads UTF-8 as the local encoding


def _value(paper: Paper, field: str) -> str:
    value = getattr(paper, field) or ""
    if field == "authors":
        cell = joined(list(map(people.inverted, value)))
        return f"{cell};" if len(value) == 1 and " and " in cell else cell
    if field in LISTS:
        return listed(value)
    if field == "arxiv_id" and value:
        return f"arXiv:{value}"  # or it would be taken for a number
    return clean(str(value)) if field in (*ID_FIELDS, "url", "year") else escaped(value)
