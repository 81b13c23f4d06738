"""How the sources did, and what a check-up found."""

import datetime
from dataclasses import dataclass
from typing import Literal

from papertaste.i18n import Text

# In rising order of what deserves attention. "quiet" answered well and had nothing new; "stale"
# answered with what cannot be up to date.
Health = Literal["quiet", "ok", "stale", "failed"]


@dataclass(frozen=True)
class SourceResult:
    """How one search, feed or file went. A "partial" or "failed" one is repeated by the next run."""

    source: str
    status: Literal["ok", "partial", "failed"]
    found: int
    new: int
    summary: Text
    query: str | None = None
    translation: str | None = None
    window: tuple[datetime.date, datetime.date] | None = None
    health: Health = "ok"
    note: Text | None = None  # why the health is not "ok"


@dataclass(frozen=True)
class SourceState:
    """An entry of the settings as the last run left it. A feed's `name` hides its address."""

    name: str
    service: str
    health: Health | None = None  # None until a run has asked it
    checked: datetime.date | None = None
    last_success: datetime.date | None = None
    new: int = 0
    summary: Text | None = None


@dataclass(frozen=True)
class SourceChange:
    added: tuple[str, ...]
    removed: tuple[str, ...]
    sources: tuple[SourceState, ...]
