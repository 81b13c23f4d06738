"""Applying a change to the reader's interests, and undoing it."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from papertaste.context import Context
from papertaste.errors import PapertasteError
from papertaste.files import filenames
from papertaste.i18n import NOTHING, SENTENCES, Text
from papertaste.learning.beliefs import Beliefs, current_beliefs, save_book
from papertaste.learning.results import InterestChange
from papertaste.settings.model import edit_topics
from papertaste.store.learning import Reversal
from papertaste.taste import interest_messages as messages
from papertaste.taste.model import Arrangement, Cluster, Evaluation
from papertaste.taste.preferences import preference_of, tally

_MOST_UNDONE = 20
_GONE = Cluster("interest", NOTHING, "needs_more_feedback", 0, (), NOTHING, (), retired=True)


@dataclass(frozen=True)
class Edit:
    """One change. The `confirmation` is given the first cluster's new `name` and `tally`."""

    clusters: Sequence[Cluster]  # those that it concerns, as they are now
    confirmation: Callable[..., Text]
    arrangement: Arrangement
    evaluations: Sequence[Evaluation] = ()  # new or withdrawn
    added_topics: Sequence[str] = ()
    removed_topics: Sequence[str] = ()


def apply_edit(context: Context, before: Beliefs, edit: Edit) -> InterestChange:
    """Save an edit, with what is needed to reverse it. With no clusters, it adds a topic."""
    memory = context.store.learning
    known = {evaluation.id: evaluation for evaluation in before.evaluations}
    ids = [cluster.cluster_id for cluster in edit.clusters]
    arrangement = memory.arrangement() or Arrangement()
    context = _with_topics(context, edit.added_topics, edit.removed_topics)
    with context.store.transaction():
        memory.save_arrangement(edit.arrangement)
        memory.save_evaluations(edit.evaluations)
    now = current_beliefs(context)
    concerned = (
        c
        for c in now.clusters
        if c.cluster_id in ids[:1] or (not ids and edit.added_topics[0] in c.topics)
    )
    # An interest with no marks ends with its topic.
    cluster = next(concerned, None) or replace(edit.clusters[0], retired=True, topics=())
    confirmation = edit.confirmation(name=cluster.name, tally=tally(cluster))
    reversal = Reversal(
        cluster.cluster_id,
        confirmation,
        arrangement,
        tuple(known.get(one.id) or replace(one, withdrawn=True) for one in edit.evaluations),
        tuple(
            record for record in before.records if record.cluster_id in (*ids, cluster.cluster_id)
        ),
        tuple(edit.added_topics),
        tuple(edit.removed_topics),
    )
    memory.save_reversals([*memory.reversals(), reversal][-_MOST_UNDONE:])
    hint = messages.HOW_TO_UNDO if context.door == "terminal" else ""
    return _result(context, now, cluster, SENTENCES.join([confirmation, hint]))


def undo(context: Context) -> InterestChange:
    """Reverse the last change that has not been undone."""
    memory = context.store.learning
    if not memory.reversals():
        raise PapertasteError(messages.NOTHING_TO_UNDO)
    *earlier, last = memory.reversals()
    before = current_beliefs(context)
    context = _with_topics(context, last.removed_topics, last.added_topics)
    with context.store.transaction():
        memory.save_arrangement(last.arrangement)
        memory.save_evaluations(last.evaluations)
        # The records give merged interests their ids and names back.
        memory.save_clusters("named", [*memory.clusters("named"), *last.records])
        memory.save_reversals(earlier)
    now = current_beliefs(context)
    clusters = (c for c in (*now.clusters, *before.clusters) if c.cluster_id == last.interest_id)
    return _result(context, now, next(clusters, None), messages.UNDONE(change=last.confirmation))


def _with_topics(context: Context, added: Sequence[str], removed: Sequence[str]) -> Context:
    if not added and not removed:
        return context
    path = context.layout.root / filenames.SETTINGS
    return replace(context, settings=edit_topics(path, added, removed))


def _result(context: Context, now: Beliefs, cluster: Cluster | None, said: Text) -> InterestChange:
    save_book(context, now)
    cluster = cluster or _GONE
    return InterestChange(preference_of(cluster).view(), said, tuple(context.warnings))
