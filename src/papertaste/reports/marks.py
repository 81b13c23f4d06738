"""The reader's marks in a report: ours, or one in any of zotero-med-pipeline's layouts."""

import re
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from papertaste.errors import PapertasteError
from papertaste.files.sheet_text import read_text_sheet
from papertaste.files.workbook_reader import (
    Grid,
    NotAWorkbookError,
    Row,
    Table,
    header_key,
    name_of_sheet,
    read_sheets,
    table_in,
)
from papertaste.papers.identity import ids_in
from papertaste.papers.model import Paper
from papertaste.papers.text import clean, folded
from papertaste.reports import messages
from papertaste.reports.feedback_history import read_history

_TEXT = (".csv", ".tsv", ".txt")
# The last two cannot be read, but whoever saved marks in one must be told.
_SPREADSHEETS = (".xlsx", ".xlsm", ".xls", ".et", ".ods", ".csv", ".tsv", ".xlsb", ".numbers")


@dataclass(frozen=True)
class Mark:
    """What the reader typed in a paper's row."""

    feedback: str = ""
    comment: str = ""
    status: str = ""

    @property
    def already_learned(self) -> bool:
        return header_key(self.status) in messages.LEARNED.both


@dataclass(frozen=True)
class MarkedRow:
    number: int
    paper: Paper  # as far as the row describes it
    translation: str
    mark: Mark


@dataclass(frozen=True)
class SummaryRow:
    sheet: str
    number: int
    summary: str
    evaluation: str


@dataclass(frozen=True)
class MarkedReport:
    headers: tuple[str, ...]
    columns: Mapping[str, tuple[str, ...]]  # the headers found for each thing
    rows: tuple[MarkedRow, ...]
    evaluations: tuple[SummaryRow, ...] | None  # None when there is no summary sheet to write in


def versions_of(report: Path) -> list[Path]:
    """A report's place, then the numbered copies and the other formats that exist beside it."""
    shape = re.compile(rf"{re.escape(report.stem)}(?: ?[(（](\d+)[)）])?")
    found = sorted(
        (int(named[1] or 0), path.suffix != report.suffix, path)
        for path in report.parent.glob(f"{report.stem}*")
        if path.suffix.lower() in (*_SPREADSHEETS, *_TEXT) and (named := shape.fullmatch(path.stem))
    )
    return list(dict.fromkeys([report, *(path for *_, path in found)]))


def spreadsheets_in(folder: Path) -> set[Path]:
    return {path for path in folder.glob("[!~.]*") if path.suffix.lower() in _SPREADSHEETS}


def read_marks(path: Path) -> MarkedReport:
    sheets = _sheets(path)
    main, *others = _paper_tables(sheets)
    # Where several sheets mark a paper, the main one has the last word.
    rows = [
        _marked(row) for table in (*others, main) if takes_marks(table.columns) for row in table
    ]
    columns = {name: tuple(main.headers[n] for n in at) for name, at in main.columns.items()}
    return MarkedReport(
        tuple(filter(None, main.headers)), columns, tuple(rows), _evaluations(sheets)
    )


def _sheets(path: Path) -> dict[str, Grid]:
    """Text under a workbook's name counts as a sheet only if it has marks to give."""
    if path.suffix.lower() == ".json":
        return {path.stem: read_history(path)}
    try:
        return read_sheets(path)
    except NotAWorkbookError:
        if path.suffix.lower() in _TEXT:
            return {path.stem: read_text_sheet(path, messages.FEEDBACK_ALIASES)}
        with suppress(PapertasteError):
            grid = read_text_sheet(path, messages.FEEDBACK_ALIASES)
            if takes_marks(table_in(grid, messages.FEEDBACK_ALIASES).columns):
                return {path.stem: grid}
        raise


def takes_marks(columns: Mapping[str, object]) -> bool:
    return bool({"feedback", "manual_grade"} & columns.keys())


def names_papers(columns: Mapping[str, object]) -> bool:
    return bool({"id", "title", "translation", "link"} & columns.keys())


def _paper_tables(sheets: Mapping[str, Grid]) -> list[Table]:
    """The main table comes first: the sheet with our name for it, else one with a feedback column.

    The others may be second looks, or copies, under any name. A tally of the marks is neither.
    """
    skipped = {header_key(name) for sheet in messages.LEARNING_SHEETS for name in sheet.both}
    tables = {
        name: table_in(grid, messages.FEEDBACK_ALIASES)
        for name, grid in sheets.items()
        if header_key(name) not in skipped
    }
    usual = name_of_sheet(sheets, *messages.FEEDBACK_SHEET.both)
    second = name_of_sheet(sheets, *messages.SECOND_LOOK_SHEET.both)

    def rank(name: str) -> tuple[bool, ...]:
        columns = tables[name].columns
        return name != usual, name == second, "feedback" not in columns, not names_papers(columns)

    main, *others = [tables[name] for name in sorted(tables, key=rank)] or [table_in([], {})]
    return [main, *(table for table in others if names_papers(table.columns))]


def _marked(row: Row) -> MarkedRow:
    ids: dict[str, str] = {}
    for link in row.cells.get("link", ()):
        ids |= ids_in(link)
    paper = Paper(
        clean(row["title"] or row["translation"]),
        clean(row["abstract"]),
        id=folded(row["id"]),
        **ids,  # type: ignore[arg-type]
    )
    feedback = row["feedback"] or _regrading(row["final_grade"], row["manual_grade"])
    mark = Mark(feedback, row["comment"], row["status"])
    return MarkedRow(row.number, paper, row["translation"], mark)


def _regrading(given: str, confirmed: str) -> str:
    """A grade confirmed by hand, as the verdict that it amounts to."""
    before, after = folded(given)[:1], folded(confirmed)[:1]
    if after == "d":
        return "drop"
    if after not in ("a", "b", "c") or before not in ("a", "b", "c", "d"):
        return confirmed
    return "keep" if after == before else "upgrade" if after < before else "downgrade"


def _evaluations(sheets: Mapping[str, Grid]) -> tuple[SummaryRow, ...] | None:
    headed = {"summary": messages.STANDARDS.both, "evaluation": messages.EVALUATION.both}
    renamed = (name for name, grid in sheets.items() if len(table_in(grid, headed).columns) == 2)
    name = name_of_sheet(sheets, *messages.STANDARDS_SHEET.both) or next(renamed, None)
    table = table_in(sheets[name], messages.SUMMARY_ALIASES) if name else None
    if not name or not table or not table.columns.keys() - {"summary"}:
        return None
    rows = []
    for row in table:
        legacy = ", ".join(filter(None, (row["verdict"], row["remark"], row["hint"])))
        if text := row["evaluation"] or legacy:
            rows.append(SummaryRow(name, row.number, "\n".join(row.cells.get("summary", ())), text))
    return tuple(rows)
