"""Finds which wishes from comments now act on the ranking, without clustering every mark."""

from collections.abc import Iterable

from papertaste.context import Context
from papertaste.context.checking import load_comments
from papertaste.memory.profile.file import read_profile
from papertaste.memory.profile.wishes import profile_wishes
from papertaste.taste.adjustments import adjusted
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
    positions = {mark.evidence_id: position for position, mark in enumerate(learning.evidence())}
    evaluations = learning.evaluations()
    clusters = (adjusted(one, evaluations, positions) for one in find_reasons(related, checker))
    active = {cluster.wish.id for cluster in clusters if cluster.wish and cluster.is_active}
    stated = {wish.id for line in profile_wishes(read_profile(context)) for wish in line.wishes}
    return {wish.id for wish in wishes} & (active | stated)
