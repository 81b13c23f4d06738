"""PaperEcho's paper_feedback.json, as the sheet of marks that it amounts to."""

from pathlib import Path

import msgspec

from papertaste.errors import PapertasteError
from papertaste.files.disk import read_text
from papertaste.files.workbook_reader import Grid, cell_text
from papertaste.i18n import problems
from papertaste.reports import messages

_MAX_BYTES = 20 * 2**20
_VERDICTS = {
    "highly_relevant": "upgrade",
    "relevant": "keep",
    "maybe": "downgrade",
    "irrelevant": "drop",
    "do_not_recommend_similar": "drop",
}


class _Entry(msgspec.Struct):
    identity: str | None = None
    value: str | None = None
    feedback: str | None = None
    comment: str | None = None
    reason: str | None = None
    title: str | None = None
    doi: str | None = None
    pmid: str | int | None = None
    pmcid: str | None = None


class _History(msgspec.Struct):
    history: list[_Entry]


def read_history(path: Path) -> Grid:
    """The last entry for a paper stands. A row's number is the entry's, counted from 2."""
    try:
        entries = msgspec.json.decode(read_text(path, _MAX_BYTES), type=_History).history
    except (msgspec.DecodeError, RecursionError) as error:
        raise PapertasteError(problems.NOT_A_HISTORY(path=path, cause=error)) from error
    last = {entry.identity: entry for entry in entries}
    headers = [
        messages.TITLE.en,
        messages.FEEDBACK.en,
        messages.COMMENT.en,
        *[messages.LINK.en] * 3,
    ]

    def row(one: _Entry) -> list[str]:
        if one.identity and last[one.identity] is not one:
            return [""] * len(headers)
        verdict = _VERDICTS.get(one.value or "") or one.feedback or one.value
        cells = (one.title, verdict, one.comment or one.reason, one.doi, one.pmid, one.pmcid)
        return [cell_text(cell or "") for cell in cells]

    return [headers, *map(row, entries)]
