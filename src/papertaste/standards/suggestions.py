"""A suggested rule, and the reader's decision on it. Until accepted, it changes nothing."""

import hashlib
from dataclasses import dataclass, replace
from typing import Literal

from papertaste.errors import PapertasteError
from papertaste.i18n import Language
from papertaste.papers.text import clean, folded
from papertaste.rules import messages
from papertaste.rules.kinds import DOWNRANK, SUGGESTED_KINDS
from papertaste.rules.markdown import (
    Entry,
    with_entry,
    without_entry,
    wording,
)
from papertaste.rules.model import Rule, rule_of
from papertaste.rules.prose import directive

Decision = Literal["accept", "reject", "revise"]

_STATUS_WORDS: dict[Decision | Literal["pending"], str] = {
    "pending": "pending|待定|待确认|",
    "accept": "accept|accepted|接受|已接受|同意|采纳",
    "reject": "reject|rejected|拒绝|已拒绝|不接受|不同意",
    "revise": "revise|revised|修改|已修改|修订",
}
_DECIDED = ("accepted", "rejected", "revised")


@dataclass(frozen=True)
class Suggestion:
    """`status` is pending, accepted, rejected or revised; or expired, once its evidence is gone."""

    suggestion_id: str
    type: str
    suggested_rule: str
    evidence_count: int = 0
    confidence: str = "low"
    status: str = "pending"
    revised_rule: str = ""
    note: str = ""
    typed_status: str = ""  # what the reader wrote that could not be acted on
    feedback_source: str = ""  # the id of a cluster or of an evaluation
    example_items: tuple[str, ...] = ()
    generated_at: str = ""
    processed_at: str = ""
    turn: int = 0  # its place among the decisions, for undoing the latest

    @property
    def unresolved(self) -> bool:
        return self.status in ("pending", "candidate") and not self.processed_at

    @property
    def decided(self) -> bool:
        return self.status in _DECIDED

    @property
    def requires_manual_review(self) -> bool:
        return self.rule.kind.bars

    @property
    def suggestion_hash(self) -> str:
        return hashlib.sha1(wording(self.suggested_rule).encode()).hexdigest()[:12]

    @property
    def rule(self) -> Rule:
        kind = SUGGESTED_KINDS.get(self.type)
        section = kind.section if kind else directive(self.suggested_rule) or DOWNRANK.section
        return rule_of(self.suggested_rule, section)

    @property
    def entry(self) -> Entry:
        """The line that accepting or revising writes. A revision may change the section."""
        if self.status != "revised":
            return Entry(self.rule.section, self.suggested_rule)
        return Entry(directive(self.revised_rule) or self.rule.section, self.revised_rule)


def status_meant(cell: str) -> Decision | Literal["pending"] | None:
    """What a status cell says, or None when that is not known."""
    parts = {part.strip(" .。!") for part in folded(cell).split("/")}
    return next(
        (name for name, words in _STATUS_WORDS.items() if parts <= {*words.split("|")}), None
    )


def decide(
    suggestion: Suggestion, decision: Decision, markdown: str, language: Language, now: str
) -> tuple[Suggestion, str]:
    """The suggestion as decided, and the standards as they then read."""
    if decision == "revise" and not clean(suggestion.revised_rule):
        raise PapertasteError(messages.REVISION_EMPTY(id=suggestion.suggestion_id))
    status = {"accept": "accepted", "reject": "rejected", "revise": "revised"}[decision]
    decided = replace(suggestion, status=status, typed_status="", processed_at=now)
    return decided, markdown if decision == "reject" else with_entry(
        markdown, decided.entry, language
    )


def undo(suggestion: Suggestion, markdown: str) -> tuple[Suggestion, str]:
    """Take a decision back: its line leaves the standards, and the suggestion is pending again."""
    if suggestion.status != "rejected":
        before, markdown = markdown, without_entry(markdown, suggestion.entry)
        if markdown == before:
            raise PapertasteError(messages.RULE_SINCE_EDITED(id=suggestion.suggestion_id))
    return replace(suggestion, status="pending", processed_at=""), markdown
