"""The wishes that the reader has said outright. Of two opposite ones, the later counts."""

from collections.abc import Iterator
from dataclasses import replace

from papertaste.context import Context
from papertaste.context.checking import load_comments
from papertaste.i18n import NOTHING, Text
from papertaste.memory.profile.file import read_profile
from papertaste.memory.profile.wishes import ProfileLine, profile_wishes
from papertaste.memory.store import RemarkStore
from papertaste.papers.text import shortened
from papertaste.taste.model import Evaluation
from papertaste.wishes.messages import OUTWEIGHS
from papertaste.wishes.model import ActiveWish, Wish


def direct_statements(context: Context) -> dict[str, ActiveWish]:
    """Return the wish that counts for each key, of those from `say` and from evaluations.

    A statement withdraws the evaluations that oppose it, so one that stands is the later.
    """
    remarks = RemarkStore(context.store)
    said = [
        ActiveWish(wish, line.words)
        for line in profile_wishes(read_profile(context))
        if any(one and one.kind == "preference" for one in map(remarks.get, line.evidence))
        for wish in line.wishes
    ]
    said += [ActiveWish(wish, point.text) for point, wish in _evaluations(context)]
    return {active.wish.key: active for active in said}


def is_outweighed(wish: Wish, statements: dict[str, ActiveWish]) -> bool:
    return wish.key in statements and statements[wish.key].wish.opposes(wish)


def lines_in_force(context: Context) -> list[ProfileLine]:
    """Return the lines of the profile, without the notes that a later evaluation outweighs."""
    statements = direct_statements(context)
    return [
        line
        for line in profile_wishes(read_profile(context))
        if not (line.is_note and any(is_outweighed(wish, statements) for wish in line.wishes))
    ]


def what_it_outweighs(context: Context, wish: Wish) -> Text:
    """Say which earlier words a direct statement of this wish sets aside, if any."""
    notes = (line for line in profile_wishes(read_profile(context)) if line.is_note)
    earlier = [
        *((w, s.evidence.comment) for s in load_comments(context) for w in s.remark.wishes),
        *((w, line.words) for line in notes if not line.is_inferred for w in line.wishes),
        *((w, point.text) for point, w in _evaluations(context)),
    ]
    opposite = [words for other, words in earlier if other.opposes(wish)]
    return OUTWEIGHS(words=shortened(opposite[-1], 80)) if opposite else NOTHING


def withdraw_opposite_evaluations(context: Context, wish: Wish) -> None:
    context.store.learning.save_evaluations(
        [
            replace(one, withdrawn=True)
            for one, other in _evaluations(context)
            if other.opposes(wish)
        ]
    )


def _evaluations(context: Context) -> Iterator[tuple[Evaluation, Wish]]:
    """Yield the evaluations with a wish for all papers, the oldest first."""
    for point in sorted(context.store.learning.evaluations(), key=lambda one: one.created_at):
        if not point.withdrawn and (wish := point.asked) and (wish.sign > 0 or not point.targets):
            yield point, wish
