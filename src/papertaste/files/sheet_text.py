"""Reading a sheet that was saved as CSV or as Excel's "Unicode text"."""

import csv
import io
import re
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from itertools import islice
from pathlib import Path

from papertaste.errors import PapertasteError
from papertaste.files.delimiters import choose_delimiter
from papertaste.files.disk import read_text
from papertaste.files.workbook_reader import Grid, cell_text, table_in
from papertaste.i18n import problems

MAX_BYTES, MAX_LINES, MAX_COLUMNS = 10 * 2**20, 20_000, 200
_HEAD_LINES = 100


def read_text_sheet(path: Path, aliases: Mapping[str, Sequence[str]]) -> Grid:
    """Read a CSV file as a grid. `aliases` gives each column's headers, to find the delimiter."""
    text = read_text(path, MAX_BYTES)
    if not text.strip():
        raise PapertasteError(problems.EMPTY_FILE(path=path))
    too_large = problems.TEXT_SHEET_TOO_LARGE(path=path, lines=MAX_LINES, columns=MAX_COLUMNS)
    if text.count("\n") > MAX_LINES:
        raise PapertasteError(too_large)
    head = [line[:10_000] for line in islice(io.StringIO(text), _HEAD_LINES)]

    def first_rows(delimiter: str) -> Grid:
        return _pad_rows(csv.reader(head, delimiter=delimiter, skipinitialspace=True))

    delimiter = choose_delimiter(first_rows, aliases)
    # Parse strictly, or an unclosed quote would hide later rows. Allow spaces after a quote.
    lines = io.StringIO(re.sub(rf'(?<!")((?:"")*+") +(?=[{delimiter}\n])', r"\1", text))
    reader = csv.reader(lines, delimiter=delimiter, skipinitialspace=True, strict=True)
    rows: Grid = []
    with suppress(csv.Error):
        for cells in reader:
            if "".join(cells[MAX_COLUMNS:]):
                raise PapertasteError(too_large)
            rows.append(cells[:MAX_COLUMNS])
        return _validate(rows, path, aliases)
    raise PapertasteError(problems.STRAY_QUOTE(path=path, row=len(rows) + 1))


def _validate(rows: Grid, path: Path, aliases: Mapping[str, Sequence[str]]) -> Grid:
    """Return the rows as a grid. Refuse lost Chinese headers and rows with too many cells."""
    grid = _pad_rows(rows)
    table = table_in(grid, aliases)
    if sum(bool(re.fullmatch(r"\?{2,}", header)) for header in table.headers) > 1:
        raise PapertasteError(problems.CHINESE_LOST(path=path))
    width = len(rows[table.header_row - 1]) if table.columns else MAX_COLUMNS
    for number, cells in enumerate(table.body, table.header_row + 1):
        if any(cells[width:]):  # its cells may be in the wrong columns
            raise PapertasteError(problems.ROW_TOO_LONG(path=path, row=number))
    return grid


def _pad_rows(rows: Iterable[list[str]]) -> Grid:
    grid = [[cell and cell_text(cell) for cell in row[:MAX_COLUMNS]] for row in rows]
    width = max(map(len, grid), default=0)
    return [row + [""] * (width - len(row)) for row in grid]
