"""Finds which wishes from comments now act on the ranking, without clustering every mark."""

from collections.abc import Iterable, Set

from papertaste.context import Context
from papertaste.context.checking import load_comments
from papertaste.memory.stated import direct_statements, lines_in_force
from papertaste.store.wishes import Standing
from papertaste.taste.adjustments import adjusted, first_positions
from papertaste.taste.model import Cluster
from papertaste.taste.reasons import find_reasons
from papertaste.wishes.effects import Checker
from papertaste.wishes.model import Wish


def applied_wishes(context: Context, wishes: Iterable[Wish], checker: Checker) -> set[str]:
    """Return the ids of those wishes that the profile has, or whose cluster is active."""
    wishes, learning = list(wishes), context.store.learning
    keys = {wish.key for wish in wishes}  # a key also finds the comments that say the opposite
    related = [
        sample
        for sample in load_comments(context)
        if not sample.is_blank and any(wish.key in keys for wish in sample.remark.wishes)
    ]
    positions = first_positions(learning.evidence())
    evaluations = learning.evaluations()
    reasons = find_reasons(related, checker, direct_statements(context))
    clusters = [
        adjusted(one, evaluations, positions)
        for one in reasons
        if one.wish and one.wish.key in keys
    ]
    save_standings(context, clusters)
    active = {cluster.wish.id for cluster in clusters if cluster.wish and cluster.is_active}
    stated = {wish.id for line in lines_in_force(context) for wish in line.wishes}
    return {wish.id for wish in wishes} & (active | stated)


def save_standings(context: Context, clusters: Iterable[Cluster]) -> None:
    """Remember which wishes from comments apply, and which are held back. The latter stay so."""
    store = context.store.wishes
    known = store.standings()
    for cluster in clusters:
        if not cluster.wish:
            continue
        before = known.get(cluster.wish.id)
        if cluster.is_held_back and not (before and before.is_held_back):
            store.save_standing(
                cluster.wish.id, Standing(True, str(context.today) if before else "")
            )
        elif cluster.is_active and not before:
            store.save_standing(cluster.wish.id, Standing(False))


def forget_standings(context: Context, still_stated: Set[str]) -> None:
    """Forget the wishes that no comment states any more, so that a new comment starts afresh."""
    for name in context.store.wishes.standings().keys() - still_stated:
        context.store.wishes.save_standing(name, None)
