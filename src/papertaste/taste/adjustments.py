"""The lasting effect of the reader's evaluations on clusters.

They are replayed in order on each run. One that names no cluster only nudges confidence and weight,
so that no single sentence can overturn everything.
"""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace

from papertaste.i18n import SENTENCES, verbatim
from papertaste.papers.text import shortened
from papertaste.taste import messages
from papertaste.taste.evidence import Evidence
from papertaste.taste.model import DIRECTLY, Cluster, ClusterRecord, Evaluation, Status
from papertaste.taste.support import STABLE_FROM

_PROMOTED: dict[Status, Status] = {"needs_more_feedback": "tentative", "tentative": "stable"}
_LIGHTEST, _HEAVIEST = 0.1, 2.0


def first_positions(log: Iterable[Evidence]) -> dict[str, int]:
    """Return where in the log each paper got its present verdict. A later comment does not move it."""
    positions: dict[str, int] = {}
    directions: dict[str, str] = {}
    for position, mark in enumerate(log):
        if directions.get(mark.subject) != mark.direction:
            positions[mark.subject], directions[mark.subject] = position, mark.direction
    return positions


def adjusted(
    cluster: Cluster, evaluations: Sequence[Evaluation], positions: Mapping[str, int]
) -> Cluster:
    """Apply the evaluations to a cluster. `positions` come from `first_positions`."""
    for one in evaluations:
        if one.withdrawn or cluster.cluster_id not in one.affected:
            continue
        if one.targets:
            agreeing = cluster.stated_by or cluster.keeps or cluster.drops
            newer = sum(positions[s.evidence.subject] >= one.log_length for s in agreeing)
            cluster = _told(cluster, one, outvoted=newer >= STABLE_FROM)
        elif one.adjustment in ("reinforce", "weaken"):
            cluster = _scaled(cluster, 1.1 if one.adjustment == "reinforce" else 0.8)
    return replace(cluster, weight=_LIGHTEST) if cluster.muted else cluster


def handed_over(
    evaluations: Sequence[Evaluation], earlier: Sequence[ClusterRecord], clusters: Sequence[Cluster]
) -> list[Evaluation]:
    """Return the evaluations that must also name a reason, as it took all of their cluster's drops.

    Earlier releases put such drops in a boundary, and one that was retired must stay so.
    """
    present = {cluster.cluster_id for cluster in clusters}
    heirs = {
        old.cluster_id: reason.cluster_id
        for old in earlier
        if old.kind in ("boundary", "dislike") and old.cluster_id not in present
        for reason in clusters
        if reason.wish and not reason.is_liked
        if set(old.subjects) <= {sample.paper.id for sample in reason.stated_by}
    }

    def with_heirs(ids: tuple[str, ...]) -> tuple[str, ...]:
        return tuple(dict.fromkeys([*ids, *(heirs[name] for name in ids if name in heirs)]))

    return [
        replace(one, targets=with_heirs(one.targets), affected=with_heirs(one.affected))
        for one in evaluations
        if with_heirs(one.affected) != one.affected
    ]


def _told(cluster: Cluster, one: Evaluation, outvoted: bool) -> Cluster:
    """Enough newer marks lift a retirement or a doubt; the other adjustments stay."""
    match one.adjustment:
        case "rename":
            return replace(cluster, name=verbatim(one.new_name) or cluster.name, renamed=True)
        case "mute":
            return replace(cluster, muted=True)
        case "reinforce":
            status = _PROMOTED.get(cluster.status, cluster.status)
            if (
                sum(not s.contradicted for s in cluster.stated_by or cluster.keeps or cluster.drops)
                < 2
            ):
                status = "tentative" if status == "stable" else status  # one paper is never stable
            return replace(_scaled(cluster, 1.5), status=status, retired=False)
        case "weaken":
            status = "tentative" if cluster.status == "stable" else cluster.status
            cluster = replace(_scaled(cluster, 0.4), status=status)
        case "retire" | "remove" | "mark_ambiguous" | "needs_more_feedback" if outvoted:
            return cluster
        case "remove" if cluster.topics:  # the reader has typed its topic again
            return cluster
        case "retire" | "remove":
            cluster = replace(cluster, retired=True)
        case "mark_ambiguous":
            cluster = replace(_scaled(cluster, 0.7), status="ambiguous")
        case "needs_more_feedback":
            cluster = replace(_scaled(cluster, 0.7), status="needs_more_feedback")
    note = "" if one.occasion == DIRECTLY else messages.YOU_NOTED(words=shortened(one.text, 200))
    return replace(cluster, caveat=SENTENCES.join([cluster.caveat, note]))


def _scaled(cluster: Cluster, factor: float) -> Cluster:
    odds = factor * cluster.confidence / max(1 - cluster.confidence, 0.01)
    weight = min(_HEAVIEST, max(_LIGHTEST, cluster.weight * factor))
    return replace(cluster, confidence=round(odds / (1 + odds), 2), weight=weight)
