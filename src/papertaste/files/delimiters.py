"""Choosing the delimiter of a CSV file.

`csv.Sniffer` is not used: it fails on a table with one column, a title row or a short row.
"""

import csv
from collections.abc import Callable, Mapping, Sequence

from papertaste.files.workbook_reader import Grid, table_in

_DELIMITERS = ",;\t|，；"

csv.field_size_limit(max(csv.field_size_limit(), 2**24))  # an author list can exceed the default


def choose_delimiter(
    first_rows: Callable[[str], Grid], aliases: Mapping[str, Sequence[str]]
) -> str:
    """Return the delimiter that gives the most known headers; in a tie, the most headers.

    `first_rows` splits the start of the file at a given delimiter.
    """

    def count_headers(delimiter: str) -> tuple[int, int]:
        table = table_in(first_rows(delimiter), aliases)
        return len(table.columns), sum(map(bool, table.headers))

    return max(_DELIMITERS, key=count_headers)
