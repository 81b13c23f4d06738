"""Layer three: each cluster states one preference."""

from collections import Counter

from papertaste.i18n import Text
from papertaste.papers.designs import DESIGNS, designs_of
from papertaste.taste import messages
from papertaste.taste.interest_messages import MUTED, PAUSED
from papertaste.taste.model import Cluster, Preference, PreferenceType


def preference_of(cluster: Cluster) -> Preference:
    kind = _type(cluster)
    pattern = (
        messages.RETIRED
        if cluster.retired
        else PAUSED
        if cluster.paused
        else MUTED
        if cluster.muted
        else messages.STATEMENTS[kind]
    )
    return Preference(cluster, kind, pattern(name=described(cluster)), tally(cluster))


def _type(cluster: Cluster) -> PreferenceType:
    if cluster.status == "ambiguous" or cluster.status == "needs_more_feedback":
        return cluster.status
    stable = cluster.status == "stable"
    if cluster.is_liked:
        return "strong_positive" if stable else "soft_positive"
    bounded = cluster.trait and not cluster.trait.absent
    firmly = stable and bounded and all(drop.score == -2 for drop in cluster.evidence)
    return "exclusion_hint" if firmly else "negative_preference"


def tally(cluster: Cluster) -> Text:
    if cluster.wish:
        return messages.COMMENTS(count=len(cluster.stated_by))
    if not cluster.samples:
        return messages.NO_MARK
    kept, dropped = len(cluster.keeps), len(cluster.drops)
    pattern = (
        messages.KEPT_AND_DROPPED
        if kept and dropped
        else messages.KEPT
        if kept
        else messages.DROPPED
    )
    return pattern(kept=kept, dropped=dropped) if kept or dropped else messages.NO_CLEAR_MARK


def usual_design(cluster: Cluster) -> str | None:
    """The study type of nearly all an interest's keeps, the most specific first."""
    keeps = cluster.keeps
    counts = Counter(key for sample in keeps for key in designs_of(sample.paper))
    return next((key for key in DESIGNS if counts[key] >= max(3, 0.7 * len(keeps))), None)


def described(cluster: Cluster) -> Text:
    design = usual_design(cluster)
    return (
        messages.MOSTLY(name=cluster.name, design=DESIGNS[design].name) if design else cluster.name
    )
