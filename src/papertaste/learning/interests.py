"""Renaming, muting and retiring interests. Each change is stored as an evaluation."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from papertaste.context import Context
from papertaste.errors import PapertasteError
from papertaste.i18n import Text
from papertaste.learning.beliefs import current_beliefs, save_book
from papertaste.learning.results import InterestChange
from papertaste.papers.identity import digest
from papertaste.papers.text import clean, folded, shortened
from papertaste.taste import interest_messages
from papertaste.taste.model import DIRECTLY, Adjustment, Cluster, Evaluation

LONGEST_NAME = 120


def rename(context: Context, name: str, new_name: str) -> InterestChange:
    new_name = clean(new_name)
    if len(new_name) > LONGEST_NAME:
        raise PapertasteError(interest_messages.NAME_TOO_LONG(limit=LONGEST_NAME))
    adjustment: Adjustment | None = "rename" if new_name else None
    return _change(context, name, ("rename",), adjustment, interest_messages.RENAMED, new_name)


def silence(context: Context, name: str, how: Adjustment | None) -> InterestChange:
    """Mute or retire an interest. If `how` is None, restore it."""
    return _change(context, name, ("mute", "retire"), how, interest_messages.DONE[how])


def _change(
    context: Context,
    name: str,
    replaced: Sequence[Adjustment],
    adjustment: Adjustment | None,
    confirmation: Text,
    new_name: str = "",
) -> InterestChange:
    learning, before = context.store.learning, current_beliefs(context)
    cluster = _find_cluster(before.clusters, name)
    if adjustment == "mute" and cluster.kind != "interest":
        raise PapertasteError(interest_messages.ONLY_INTERESTS_MUTE(name=cluster.name))
    changed = list(_withdraw(before.evaluations, cluster.cluster_id, replaced))
    if adjustment:
        target = (cluster.cluster_id,)
        words = interest_messages.ASKED[adjustment](name=cluster.name, new_name=new_name)
        chosen = Evaluation(
            words.pick(context.settings.language),
            DIRECTLY,
            created_at=context.now,
            log_length=len(before.log),
            id=f"meta-{digest(target, adjustment, len(before.evaluations), length=8)}",
            adjustment=adjustment,
            targets=target,
            affected=target,
            confidence=1,
            new_name=new_name,
        )
        changed.append(chosen)
    with context.store.transaction():
        learning.save_evaluations(changed)
    now = current_beliefs(context)
    save_book(context, now)
    after = next(
        p for p in now.preferences if p.cluster is _find_cluster(now.clusters, cluster.cluster_id)
    )
    return InterestChange(
        after.view(), confirmation(name=after.cluster.name), tuple(context.warnings)
    )


def _withdraw(
    evaluations: Sequence[Evaluation], cluster_id: str, kinds: Sequence[Adjustment]
) -> Iterator[Evaluation]:
    """Withdraw a cluster's evaluations of these kinds. They still apply to other clusters."""
    for evaluation in evaluations:
        if (
            not evaluation.withdrawn
            and evaluation.adjustment in kinds
            and cluster_id in evaluation.targets
        ):
            others = tuple(name for name in evaluation.targets if name != cluster_id)
            yield (
                replace(evaluation, targets=others, affected=others)
                if others
                else replace(evaluation, withdrawn=True)
            )


def _find_cluster(clusters: Sequence[Cluster], name: str) -> Cluster:
    matches = [c for c in clusters if folded(name) in map(folded, (c.cluster_id, *c.name.both))]
    if len(matches) != 1:
        pattern = (
            interest_messages.SEVERAL_INTERESTS if matches else interest_messages.NO_SUCH_INTEREST
        )
        raise PapertasteError(pattern(name=shortened(name, 80)))
    return matches[0]
