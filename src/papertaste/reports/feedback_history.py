"""Read PaperEcho's paper_feedback.json as a sheet of marks."""

from pathlib import Path

import msgspec

from papertaste.errors import PapertasteError
from papertaste.files.disk import read_text
from papertaste.files.workbook_reader import Grid, cell_text
from papertaste.reports import messages

_MAX_BYTES = 20 * 2**20
_VERDICTS = {
    "highly_relevant": "upgrade",
    "relevant": "keep",
    "maybe": "downgrade",
    "irrelevant": "drop",
    "do_not_recommend_similar": "drop",
}


class _HistoryRecord(msgspec.Struct):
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
    history: list[_HistoryRecord]


def read_history(path: Path) -> Grid:
    """Convert the history to rows. Only the last entry for each paper counts.

    Earlier entries become blank rows, so entry number n is always row n + 1.
    """
    try:
        entries = msgspec.json.decode(read_text(path, _MAX_BYTES), type=_History).history
    except (msgspec.DecodeError, RecursionError) as error:
        raise PapertasteError(messages.NOT_A_HISTORY(path=path, cause=error)) from error
    latest = {entry.identity: entry for entry in entries}
    headers = [
        messages.TITLE.en,
        messages.FEEDBACK.en,
        messages.COMMENT.en,
        *[messages.LINK.en] * 3,
    ]

    def to_row(record: _HistoryRecord) -> list[str]:
        if record.identity and latest[record.identity] is not record:
            return [""] * len(headers)
        verdict = _VERDICTS.get(record.value or "") or record.feedback or record.value
        cells = (
            record.title,
            verdict,
            record.comment or record.reason,
            record.doi,
            record.pmid,
            record.pmcid,
        )
        return [cell_text(cell or "") for cell in cells]

    return [headers, *map(to_row, entries)]
