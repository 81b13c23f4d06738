"""How well the marks in a cluster support it."""

from collections.abc import Sequence

from papertaste.taste.evidence import Sample
from papertaste.taste.model import Status

STABLE_FROM = 3  # papers whose comments do not contradict their marks


def status_of(support: Sequence[Sample]) -> Status:
    firm = [sample for sample in support if not sample.contradicted]
    if len(firm) >= STABLE_FROM:
        return "stable"
    if len(firm) == 2 or any(sample.evidence.comment or sample.score == 2 for sample in firm):
        return "tentative"
    return "needs_more_feedback"


def confidence_of(support: Sequence[Sample], against: Sequence[Sample]) -> float:
    """The share of the weight that agrees, held down while there is little of it."""
    agreeing = sum(sample.confidence for sample in support)
    return round(agreeing / (agreeing + sum(sample.confidence for sample in against) + 1), 2)
