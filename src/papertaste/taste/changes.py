"""How the preferences differ from an earlier state."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Literal

from papertaste.taste.model import Cluster, ClusterRecord

ChangeType = Literal["added", "reinforced", "weakened", "marked_ambiguous", "updated", "removed"]


@dataclass(frozen=True)
class Change:
    change_type: ChangeType
    cluster_id: str
    before: ClusterRecord | None
    after: ClusterRecord | None


def remembered(
    clusters: Iterable[Cluster], earlier: Sequence[ClusterRecord], now: str
) -> list[ClusterRecord]:
    """The records to keep of these clusters. An unchanged cluster keeps its record as it is."""
    before = {record.cluster_id: record for record in earlier}
    return [_record(cluster, before.get(cluster.cluster_id), now) for cluster in clusters]


def _record(cluster: Cluster, old: ClusterRecord | None, now: str) -> ClusterRecord:
    old = old or ClusterRecord("", "", (), confidence=cluster.confidence)
    new = ClusterRecord(
        cluster.cluster_id,
        cluster.kind,
        tuple(sample.paper.id for sample in cluster.evidence),
        cluster.name.both,
        "retired"
        if cluster.retired
        else "paused"
        if cluster.paused
        else "muted"
        if cluster.muted
        else cluster.status,
        cluster.confidence,
        len(cluster.keeps),
        len(cluster.drops),
        old.reinforced_count + (cluster.confidence > old.confidence),
        old.weakened_count + (cluster.confidence < old.confidence),
        old.created_at or now,
        now,
        cluster.learned_name,
    )
    is_same = (old.subjects, old.learned_name) == (new.subjects, new.learned_name)
    return old if is_same and not _change_type(old, new) else new


def changes(before: Sequence[ClusterRecord], after: Sequence[ClusterRecord]) -> list[Change]:
    old = {record.cluster_id: record for record in before}
    found = []
    for record in after:
        previous = old.pop(record.cluster_id, None)
        if change_type := (_change_type(previous, record) if previous else "added"):
            found.append(Change(change_type, record.cluster_id, previous, record))
    return found + [Change("removed", gone.cluster_id, gone, None) for gone in old.values()]


def _change_type(old: ClusterRecord, new: ClusterRecord) -> ChangeType | None:
    if new.status == "ambiguous" != old.status:
        return "marked_ambiguous"
    if new.confidence != old.confidence:
        return "reinforced" if new.confidence > old.confidence else "weakened"
    facts = [(r.status, r.name, r.kind, r.positive, r.negative) for r in (old, new)]
    return "updated" if facts[0] != facts[1] else None
