"""The next search, and why a paper was shown or missed."""

import datetime
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from papertaste.i18n import Text
from papertaste.papers.model import Paper
from papertaste.search.model import QueryPack


@dataclass(frozen=True)
class Why:
    """`codes` names each of `reasons`: clause, date_window, rule, rank, shown and so on."""

    paper: Paper | None
    codes: tuple[str, ...]
    reasons: tuple[Text, ...]
    warnings: tuple[Text, ...]


@dataclass(frozen=True)
class SourceQuery:
    """What the next run asks of a source that the reader follows."""

    source: str
    # A "filter" is matched here, as the service cannot be searched. A category or a feed gives
    # "everything" that is new.
    use: Literal["sent", "filter", "everything"]
    query: str
    label: Text | None = None  # names the category or the feed


@dataclass(frozen=True)
class Revision:
    """How the search that a run sent differs from the one that was shown before."""

    date: datetime.date
    added: tuple[str, ...]
    removed: tuple[str, ...]
    message: Text


@dataclass(frozen=True)
class NextQuery:
    pack: QueryPack
    path: Path
    explanation: tuple[Text, ...]
    warnings: tuple[Text, ...]
    queries: tuple[SourceQuery, ...] = ()
    exported: Path | None = None


@dataclass(frozen=True)
class QueryPreview:
    pack: QueryPack
    warnings: tuple[Text, ...]
    queries: tuple[SourceQuery, ...]
    is_used: bool  # false if only categories and feeds are followed
    look_back: Text  # an offer, or empty


@dataclass(frozen=True)
class TermChange:
    pack: QueryPack  # the search after the change
    confirmation: Text
    warnings: tuple[Text, ...]
