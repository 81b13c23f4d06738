"""Clusters of comments that ask for the same thing, whatever their papers are about."""

from collections import defaultdict
from collections.abc import Mapping, Sequence

from papertaste.boolean.tree import Term
from papertaste.i18n import NOTHING, SENTENCES, Text
from papertaste.papers.designs import DESIGNS
from papertaste.papers.identity import digest
from papertaste.papers.text import shortened
from papertaste.taste import messages
from papertaste.taste.evidence import Sample
from papertaste.taste.model import Cluster, Status, Trait
from papertaste.taste.support import confidence_of, status_of
from papertaste.wishes.effects import NAMES_NO_PAPER, Checker, Effect, against
from papertaste.wishes.messages import PROBLEMS
from papertaste.wishes.model import ActiveWish, Wish
from papertaste.wishes.naming import describe


def find_reasons(
    samples: Sequence[Sample], checker: Checker, statements: Mapping[str, ActiveWish] | None = None
) -> list[Cluster]:
    """Make one cluster for each wish in the comments, unless no paper has what it names.

    `statements` are the wishes said outright, by key. They outweigh comments.
    """
    stated: dict[str, list[Sample]] = defaultdict(list)
    wishes: dict[str, Wish] = {}
    for sample in sorted(samples, key=lambda sample: sample.paper.id):
        for wish in sample.remark.wishes:
            stated[wishes.setdefault(wish.id, wish).id].append(sample)
    reasons: list[Cluster] = []
    held: set[str] = set()
    for name in sorted(stated, key=lambda name: (-len(stated[name]), name)):
        wish, effect = wishes[name], checker.check_comment(wishes[name])
        if effect.problem in NAMES_NO_PAPER:
            continue
        effect = against(effect, statements or {})
        opposed = stated.get(
            Wish("less" if wish.sign > 0 else "more", wish.target, wish.scope).id, []
        )
        reasons.append(_cluster(effect, stated[name], opposed, held))
        held.update(sample.paper.id for sample in reasons[-1].samples)
    return reasons


def _cluster(
    effect: Effect, stated_by: list[Sample], opposed: list[Sample], held: set[str]
) -> Cluster:
    wish = effect.wish
    status, caveat = _standing(effect, stated_by, opposed)
    # Drops with a reason that is in doubt stay with their subject, where a boundary may explain them.
    drops = [
        s for s in stated_by if s.score < 0 and s.paper.id not in held and status != "ambiguous"
    ]
    return Cluster(
        "reason",
        describe(wish.target),
        status,
        confidence_of(stated_by, opposed),
        (describe(wish.target).en.strip("“”"),) if isinstance(wish.target, Term) else (),
        SENTENCES.join([caveat, messages.ONE_PAPER if len(stated_by) == 1 else NOTHING]),
        tuple(drops),
        _trait(wish),
        cluster_id=f"cl-{digest(wish.id, length=8)}",
        wish=wish,
        stated_by=tuple(stated_by),
        is_held_back=effect.is_doubtful,
    )


def _standing(
    effect: Effect, stated_by: list[Sample], opposed: list[Sample]
) -> tuple[Status, Text]:
    if effect.problem == "needs_judgement":
        return "needs_more_feedback", messages.CANNOT_JUDGE
    if effect.problem == "lowers_keeps":
        return "ambiguous", messages.LOWERS_KEEPS(count=len(effect.keeps_moved))
    if effect.problem == "lowers_feed":
        return "ambiguous", messages.LOWERS_FEED
    if effect.problem == "unconfirmed":
        return "ambiguous", messages.UNCONFIRMED
    if effect.problem == "outweighed":
        return "ambiguous", PROBLEMS["outweighed"](opposite=shortened(effect.outweighed_by, 80))
    if len(opposed) >= len(stated_by):
        return "ambiguous", messages.OPPOSED(count=len(opposed))
    return status_of(stated_by), messages.FROM_COMMENTS


def _trait(wish: Wish) -> Trait | None:
    """Return the study type or the term that a wish for less names, if it names just one."""
    target = wish.target
    if wish.sign > 0 or not isinstance(target, Term):
        return None
    if target.field == "design" and target.text in DESIGNS:
        return Trait("design", target.text)
    return None if target.field else Trait("term", target.text)
