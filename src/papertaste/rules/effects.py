"""A rule as a wish, and what it does to the recent papers."""

from dataclasses import replace

from papertaste.rules import messages
from papertaste.rules.model import Rule
from papertaste.wishes.effects import Checker, Effect
from papertaste.wishes.model import Wish
from papertaste.wishes.results import WishView, for_example, view_of


def wish_of_rule(rule: Rule) -> Wish | None:
    """Return the wish of a rule that moves papers."""
    if not (rule.tree and rule.kind.direction):
        return None
    return Wish("more" if rule.kind.direction > 0 else "less", rule.tree)


def id_of_rule(rule: Rule, wish: Wish) -> str:
    """A rule has an id of its own, so that it is listed beside a wish that says the same."""
    return wish.id.replace("wish", rule.section)


def view_of_rule(rule: Rule, checker: Checker) -> WishView | None:
    """Count the recent and the kept papers that a rule matches, if it is one that moves papers."""
    if not (wish := wish_of_rule(rule)):
        return None
    moved, keeps = (
        tuple(filter(rule.applies_to, papers)) for papers in (checker.recent, checker.keeps)
    )
    effect = Effect(wish, moved, len(checker.recent), keeps, len(checker.keeps), "", ())
    view = view_of(effect, rule.words, "rule")
    answer = messages.RULE_ACTS(
        section=rule.kind.heading,
        name=view.name,
        moved=len(moved),
        recent=effect.recent,
        keeps_moved=len(keeps),
        keeps=effect.keeps,
        titles=for_example(view.examples),
    )
    return replace(view, wish_id=id_of_rule(rule, wish), answer=answer)
