"""Papers in rows, under the column names that databases and people use."""

import re
from collections.abc import Iterator, Sequence
from pathlib import Path

from papertaste.errors import PapertasteError
from papertaste.files.workbook_reader import Grid, Row, Table, read_sheets, table_in
from papertaste.formats import messages, notes, people
from papertaste.formats.columns import COLUMNS, OTHER_HEADERS
from papertaste.formats.records import LISTS, Entry, Fields
from papertaste.formats.tagged import web_of_science
from papertaste.formats.values import items, keywords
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


def table_of_papers(grid: Grid) -> Table | None:
    """The table, if it has a column that says which paper a row is."""
    table = table_in(grid, HEADERS)
    return table if table.columns.keys() & {"title", *ID_FIELDS} else None


def as_text_cell(cell: str) -> str:
    return f"'{cell}" if _NEEDS_APOSTROPHE.match(cell) else cell


def without_apostrophe(cell: str) -> str:
    return cell[1:] if cell.startswith("'") and _NEEDS_APOSTROPHE.match(cell) else cell


def fields_of(row: Row) -> Fields:
    fields = {field: list(filter(None, cells)) for field, cells in row.cells.items()}
    for field in LISTS:
        fields[field] = (keywords if field == "keywords" else items)(row[field])
    authors = re.sub(r" \(\d{8,}\)", "", row["authors"])  # Scopus adds each author's number
    fields["authors"] = list(map(people.from_inverted, people.names_in(authors)))
    fields["notes"] = [notes.one_id_a_line(row["extra"]), *fields.get("notes", ())]
    fields["pmid"] = list(map(_ungrouped, fields.get("pmid", ())))
    fields["arxiv_id"] = list(map(_with_its_zeros, fields.get("arxiv_id", ())))
    return fields


def _ungrouped(number: str) -> str:
    grouped = re.fullmatch(r"(\d{1,3}(?:[,. '\xa0\u202f]\d{3})+|\d+)(?:[.,]00?)?", number)
    return re.sub(r"\D", "", grouped[1]) if grouped else number


def _with_its_zeros(arxiv_id: str) -> str:
    """A spreadsheet takes 0801.0010 for the number 801.001. Ids have five places since 2015."""
    if not (number := re.fullmatch(r"(\d{3,4})[.,](\d{1,5})", arxiv_id)):
        return arxiv_id
    return f"{number[1].zfill(4)}.{number[2].ljust(5 if int(number[1]) > 1500 else 4, '0')}"


def workbook_entries(path: Path) -> Iterator[Entry]:
    return _entries(path, list(read_sheets(path).values()))


def page_entries(path: Path, html: str) -> Iterator[Entry]:
    """CNKI's "Excel" export is a web page with a table in it."""
    from lxml import etree

    page = etree.fromstring(html.encode(), etree.HTMLParser(encoding="utf-8"))
    grid = [
        ["".join(map(str, cell.itertext())).strip() for cell in row if cell.tag in ("td", "th")]
        for row in (() if page is None else page.iter("tr"))
    ]
    width = min(max(map(len, grid), default=0), _MAX_COLUMNS)
    return _entries(path, [[[*row, *[""] * width][:width] for row in grid]])


def _entries(path: Path, grids: Sequence[Grid]) -> Iterator[Entry]:
    """From the sheet that is most like a list of papers; of two alike, the first."""
    tables = list(filter(None, map(table_of_papers, grids)))
    if not tables:
        rows: Grid = next((grid[:10] for grid in grids if grid), [[]])
        raise no_title_column(path, max(rows, key=lambda row: sum(map(bool, row))))
    table = max(tables, key=lambda table: len(table.columns))
    for cells in filter(any, table.body):
        cells[:] = map(without_apostrophe, cells)  # an export, saved again
    return (Entry(row.number, fields_of(row)) for row in table)


def no_title_column(path: Path, headers: Sequence[str]) -> PapertasteError:
    shown = shortened(", ".join(filter(None, headers)), 200) or "–"
    return PapertasteError(messages.NO_TITLE_COLUMN(path=path, headers=shown))
