"""What the review page shows."""

import datetime
from dataclasses import dataclass

from papertaste.i18n import NOTHING, Text
from papertaste.papers.model import Paper
from papertaste.papers.standing import Update


@dataclass(frozen=True)
class Verdict:
    """A paper's mark as it stands, wherever it was made. A `score` of 0 is a word not understood."""

    score: int | None = None
    comment: str = ""
    origin: str = ""
    can_undo: bool = False


@dataclass(frozen=True)
class Marked:
    verdict: Verdict
    logged: bool  # false when the evidence log needed no new record


@dataclass(frozen=True)
class Entry:
    """A paper, with what the report that listed it said, if one did."""

    paper: Paper
    translation: str
    verdict: Verdict
    day: datetime.date | None = None
    grade: str = ""
    reason: Text = NOTHING
    terms: tuple[str, ...] = ()


@dataclass(frozen=True)
class Group:
    name: Text
    entries: tuple[Entry, ...]
    note: Text = NOTHING


@dataclass(frozen=True)
class Inbox:
    day: datetime.date | None  # None until there is a report
    days: tuple[datetime.date, ...]  # the latest first
    groups: tuple[Group, ...]
    updates: tuple[Update, ...]

    @property
    def entries(self) -> list[Entry]:
        return [entry for group in self.groups for entry in group.entries]


@dataclass(frozen=True)
class Found:
    words: tuple[str, ...]
    entries: tuple[Entry, ...]
    more: bool
