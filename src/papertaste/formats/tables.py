"""Reading papers from tables, with the column names that databases and people use."""

import re
from collections.abc import Iterator, Sequence
from pathlib import Path

from papertaste.errors import PapertasteError
from papertaste.files.workbook_reader import Grid, Row, Table, read_sheets, table_in
from papertaste.formats import messages, notes, people
from papertaste.formats.columns import COLUMNS, OTHER_HEADERS
from papertaste.formats.records import LISTS, Fields, RawRecord
from papertaste.formats.tagged import web_of_science
from papertaste.formats.values import split_items, split_keywords
from papertaste.papers.identity import ID_FIELDS
from papertaste.papers.text import shortened

_MAX_COLUMNS = 200
# Excel would run these as a formula, or turn them into a date or another number.
_NEEDS_APOSTROPHE = re.compile(
    r"'*(?:\s*[=+\-@＝＋－＠]|(?:\d{1,2}[-/:]\d+|\d{4}[-/]\d{1,2}|0\d+|\d+[eE]\d+|\d+\.\d*0)$)"
)
HEADERS = {
    field: [
        *(["Author Full Names"] if field == "authors" else []),
        *(COLUMNS[field].both if field in COLUMNS else ()),
        *filter(None, OTHER_HEADERS.get(field, "").split("|")),
        *web_of_science.ALIASES.get(field, ()),
    ]
    for field in (*COLUMNS, *OTHER_HEADERS)
}


def find_paper_table(grid: Grid) -> Table | None:
    """Find the table in a grid. Return None if it has no column of titles or identifiers."""
    table = table_in(grid, HEADERS)
    return table if table.columns.keys() & {"title", *ID_FIELDS} else None


def as_text_cell(cell: str) -> str:
    """Add an apostrophe if Excel would read the cell as a formula, a date or a number."""
    return f"'{cell}" if _NEEDS_APOSTROPHE.match(cell) else cell


def without_apostrophe(cell: str) -> str:
    """Remove the apostrophe that `as_text_cell` added."""
    return cell[1:] if cell.startswith("'") and _NEEDS_APOSTROPHE.match(cell) else cell


def read_fields(row: Row) -> Fields:
    """Return the fields of the paper in a table's row."""
    fields = {field: list(filter(None, cells)) for field, cells in row.cells.items()}
    for field in LISTS:
        fields[field] = (split_keywords if field == "keywords" else split_items)(row[field])
    authors = re.sub(r" \(\d{8,}\)", "", row["authors"])  # Scopus adds each author's number
    fields["authors"] = list(map(people.from_inverted, people.split_names(authors)))
    fields["notes"] = [notes.split_id_lines(row["extra"]), *fields.get("notes", ())]
    fields["pmid"] = list(map(_ungroup_digits, fields.get("pmid", ())))
    fields["arxiv_id"] = list(map(_restore_zeros, fields.get("arxiv_id", ())))
    return fields


def _ungroup_digits(number: str) -> str:
    """Remove the thousands separators and decimal zeros that a spreadsheet adds to a PMID."""
    grouped = re.fullmatch(r"(\d{1,3}(?:[,. '\xa0\u202f]\d{3})+|\d+)(?:[.,]00?)?", number)
    return re.sub(r"\D", "", grouped[1]) if grouped else number


def _restore_zeros(arxiv_id: str) -> str:
    """Restore the zeros of an arXiv id that a spreadsheet read as a number.

    For example, 0801.0010 becomes 801.001. Since 2015, ids have five digits after the dot.
    """
    if not (number := re.fullmatch(r"(\d{3,4})[.,](\d{1,5})", arxiv_id)):
        return arxiv_id
    return f"{number[1].zfill(4)}.{number[2].ljust(5 if int(number[1]) > 1500 else 4, '0')}"


def read_workbook(path: Path) -> Iterator[RawRecord]:
    return _read_best_sheet(path, list(read_sheets(path).values()))


def read_html_table(path: Path, html: str) -> Iterator[RawRecord]:
    """Read the table in a web page. CNKI's "Excel" export is such a page."""
    from lxml import etree

    page = etree.fromstring(html.encode(), etree.HTMLParser(encoding="utf-8"))
    grid = [
        ["".join(map(str, cell.itertext())).strip() for cell in row if cell.tag in ("td", "th")]
        for row in (() if page is None else page.iter("tr"))
    ]
    width = min(max(map(len, grid), default=0), _MAX_COLUMNS)
    return _read_best_sheet(path, [[[*row, *[""] * width][:width] for row in grid]])


def _read_best_sheet(path: Path, grids: Sequence[Grid]) -> Iterator[RawRecord]:
    """Read the sheet with the most known columns. In a tie, read the first."""
    tables = list(filter(None, map(find_paper_table, grids)))
    if not tables:
        rows: Grid = next((grid[:10] for grid in grids if grid), [[]])
        raise no_title_column_error(path, max(rows, key=lambda row: sum(map(bool, row))))
    table = max(tables, key=lambda table: len(table.columns))
    for cells in filter(any, table.body):
        cells[:] = map(without_apostrophe, cells)  # it may be an export saved as a workbook
    return (RawRecord(row.number, read_fields(row)) for row in table)


def no_title_column_error(path: Path, headers: Sequence[str]) -> PapertasteError:
    header_list = shortened(", ".join(filter(None, headers)), 200) or "–"
    return PapertasteError(messages.NO_TITLE_COLUMN(path=path, headers=header_list))
