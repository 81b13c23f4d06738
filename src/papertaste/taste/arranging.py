"""Keeping the arrangement of interests in step with the typed topics and the earlier clusters."""

from collections.abc import Sequence
from dataclasses import replace

from papertaste.taste.model import Arrangement, Cluster, ClusterRecord, Evaluation


def with_topics(arrangement: Arrangement, clusters: Sequence[Cluster]) -> Arrangement:
    """Record the interest of each typed topic, so that it finds the same one if typed again."""
    topics = {topic: cluster.cluster_id for cluster in clusters for topic in cluster.topics}
    return replace(arrangement, topics={**arrangement.topics, **topics})


def preserving(
    earlier: Sequence[ClusterRecord], clusters: Sequence[Cluster], evaluations: Sequence[Evaluation]
) -> Arrangement:
    """Return the first arrangement of a workspace from before topics were interests.

    A topic may cover several of its interests. Those that would be lost keep their papers.
    """
    present = {cluster.cluster_id for cluster in clusters}
    named = {target for one in evaluations if not one.withdrawn for target in one.targets}
    homes = {
        paper_id: record.cluster_id
        for record in earlier
        if record.kind == "interest" and record.cluster_id not in present
        if record.positive > 1 or record.cluster_id in named
        for paper_id in record.subjects
    }
    return with_topics(Arrangement(homes=homes), clusters)


def with_learned_names(
    earlier: Sequence[ClusterRecord], evaluations: Sequence[Evaluation]
) -> list[ClusterRecord]:
    """Let the interests of such a workspace keep the names that the reader knows them by."""
    renamed = {target for one in evaluations if one.new_name for target in one.targets}
    return [
        record if record.cluster_id in renamed else replace(record, learned_name=record.name[0])
        for record in earlier
    ]
