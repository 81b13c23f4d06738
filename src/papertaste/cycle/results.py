"""The results of a cycle and of its steps."""

import datetime
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from papertaste.i18n import Text
from papertaste.papers.standing import Update
from papertaste.sources.results import SourceResult


@dataclass(frozen=True)
class RankedPaper:
    id: str
    doi: str | None
    pmid: str | None
    title: str
    grade: str
    score: float
    baseline_score: float | None
    shown: bool
    barred: bool
    reason: Text
    cluster_ids: tuple[str, ...]
    interest: Text | None  # or the topic, where the marks show no interest yet
    retracted: bool


@dataclass(frozen=True)
class Cycle:
    date: datetime.date
    workbook: Path
    digest: Path | None  # None, with a warning, if it could not be written
    audit: Path
    run_report: Path
    query_pack: Path
    new_evidence: int
    summary: Text
    changes: tuple[Text, ...]  # what was made of evaluations, decisions and edited rules
    standards: Path
    pending_suggestions: int
    sources: tuple[SourceResult, ...]
    ranking: tuple[RankedPaper, ...]
    second_look: tuple[RankedPaper, ...]
    spot_checks: tuple[RankedPaper, ...]
    track_record: tuple[Text, ...]
    updates: tuple[Update, ...]  # papers now published, and kept papers that were retracted
    ask: Text | None  # the question on the report as a whole, when it is due
    warnings: tuple[Text, ...]
    mailed_to: tuple[str, ...] = ()


@dataclass(frozen=True)
class Learned:
    audit: dict[str, Any]  # as in preference_learning_audit.json
    summary: Text
    changes: tuple[Text, ...]
    warnings: tuple[Text, ...]


@dataclass(frozen=True)
class Demo:
    root: Path
    workbook: Path
    summary: Text
    kept_of_shown: tuple[float, ...]  # in each cycle
