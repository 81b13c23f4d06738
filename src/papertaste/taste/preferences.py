"""Layer three: each cluster states one preference, and the active ones make the summary."""

from collections import Counter
from collections.abc import Sequence

from papertaste.i18n import LINES, QUOTED, SEMICOLONS, Text
from papertaste.papers.designs import DESIGNS, designs_of
from papertaste.papers.text import shortened
from papertaste.taste import messages, summary_messages
from papertaste.taste.interest_messages import MUTED
from papertaste.taste.model import Cluster, Evaluation, Preference, PreferenceType

_RECALLED = 4
_LISTED = 6  # in each line of the summary


def preference_of(cluster: Cluster) -> Preference:
    kind = _type(cluster)
    pattern = (
        messages.RETIRED
        if cluster.retired
        else MUTED
        if cluster.muted
        else messages.STATEMENTS[kind]
    )
    return Preference(cluster, kind, pattern(name=_described(cluster)), tally(cluster))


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


def _described(cluster: Cluster) -> Text:
    design = usual_design(cluster)
    return (
        messages.MOSTLY(name=cluster.name, design=DESIGNS[design].name) if design else cluster.name
    )


def summary(
    preferences: Sequence[Preference], topics: Sequence[str], evaluations: Sequence[Evaluation] = ()
) -> Text:
    """The current screening standard in a few lines, for the reader to evaluate."""
    standing = [e for e in evaluations if not e.withdrawn and e.adjustment != "rename"]
    heeded = [
        pattern(
            items=SEMICOLONS.join(dict.fromkeys(QUOTED(words=shortened(e.text, 80)) for e in said))
        )
        for pattern, acts in ((summary_messages.HEEDED, True), (summary_messages.NOTED, False))
        if (said := [e for e in standing if e.acts == acts][-_RECALLED:])
    ]
    if not preferences:
        lead = (
            summary_messages.NO_MARKS_YET(topics=SEMICOLONS.join(topics))
            if topics
            else summary_messages.NOTHING_YET
        )
        return LINES.join([lead, *heeded])
    ranked = sorted(
        (p for p in preferences if not (p.cluster.retired or p.cluster.muted)),
        key=lambda p: -len(p.cluster.evidence),
    )
    active = [p.cluster for p in ranked if p.active]
    unsure = [p.cluster for p in ranked if p.cluster.status == "ambiguous"]
    waiting = sum(p.cluster.status == "needs_more_feedback" for p in ranked)
    liked = [cluster for cluster in active if cluster.is_liked]
    kept = SEMICOLONS.join([p.cluster.name for p in ranked if p.cluster.keeps][:3])
    notes = [summary_messages.NOTE_NOTHING_BARRED]
    notes += [summary_messages.NOTE_CONFLICT] if unsure else []
    notes += [summary_messages.NOTE_WAITING(count=waiting)] if waiting else []
    return LINES.join(
        [
            summary_messages.LEAD(count=sum(len(p.cluster.samples) for p in preferences)),
            summary_messages.PRIORITY(
                items=_listed(liked)
                or (summary_messages.NONE_SETTLED(name=kept) if kept else summary_messages.NONE_YET)
            ),
            summary_messages.DOWNRANK(
                items=_listed([c for c in active if c not in liked]) or summary_messages.NONE_YET
            ),
            summary_messages.UNCERTAIN(items=_listed(unsure) or summary_messages.NONE_YET),
            summary_messages.NOTE(items=SEMICOLONS.join(notes)),
            *heeded,
        ]
    )


def _listed(clusters: list[Cluster]) -> Text:
    items = [summary_messages.ITEM(name=_described(c), tally=tally(c)) for c in clusters[:_LISTED]]
    if len(clusters) > _LISTED:
        items.append(summary_messages.AND_MORE(count=len(clusters) - _LISTED))
    return SEMICOLONS.join(items)
