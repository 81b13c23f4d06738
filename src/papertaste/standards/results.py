"""The results of reading, syncing and editing the standards."""

from dataclasses import dataclass
from pathlib import Path

from papertaste.i18n import Text
from papertaste.rules.model import Rule
from papertaste.rules.replay import Replay
from papertaste.standards.suggestions import Suggestion


@dataclass(frozen=True)
class RuleView:
    section: str
    text: str
    line: int
    enforced: bool
    match: str | None  # the Boolean query that the rule was read as
    meaning: Text | None
    problem: Text | None


@dataclass(frozen=True)
class SuggestionView:
    suggestion_id: str
    type: str
    suggested_rule: str
    status: str
    evidence_count: int
    confidence: str
    requires_manual_review: bool
    feedback_source: str
    replay: Replay


@dataclass(frozen=True)
class Standards:
    """The rules and pending suggestions after a sync, and what the sync changed."""

    markdown: Path
    word: Path
    rules: tuple[RuleView, ...]
    suggestions: tuple[SuggestionView, ...]  # only those that are pending
    changes: tuple[Text, ...]
    warnings: tuple[Text, ...]


@dataclass(frozen=True)
class Rulebook:
    """The rules and suggestions as the review page shows them."""

    rules: tuple[Rule, ...]
    pending: tuple[tuple[Suggestion, Replay], ...]
    decided: tuple[Suggestion, ...]  # the latest first
    warnings: tuple[Text, ...]
