"""The next search, and why a paper was shown or missed."""

from dataclasses import dataclass
from pathlib import Path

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
class NextQuery:
    pack: QueryPack
    path: Path
    explanation: tuple[Text, ...]
    warnings: tuple[Text, ...]


@dataclass(frozen=True)
class QueryPreview:
    pack: QueryPack
    warnings: tuple[Text, ...]
