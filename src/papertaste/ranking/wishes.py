"""Changes scores by the wishes in force."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import exp, log

from papertaste.boolean.tree import leaves
from papertaste.i18n import SEMICOLONS, Text
from papertaste.papers.model import Paper
from papertaste.papers.text import shortened
from papertaste.ranking import messages
from papertaste.ranking.parameters import WishParameters
from papertaste.taste.model import Cluster, Preference
from papertaste.wishes.aboutness import Aboutness
from papertaste.wishes.grounding import Grounder
from papertaste.wishes.model import ABOUT, ActiveWish, Glossary, Judged
from papertaste.wishes.naming import describe_wish
from papertaste.wishes.vocabulary import Vocabulary

# A wish for "only" these cannot lower a paper that does not say, so it raises those that do.
_OFTEN_UNKNOWN = ("facet", "judgement")


@dataclass(frozen=True)
class Shift:
    """How far the wishes move one paper, in log-odds, and which of them concern it."""

    log_odds: float
    reasons: tuple[Text, ...]
    preferences: tuple[Preference, ...]

    def apply(self, score: float, parameters: WishParameters) -> float:
        # Without a floor, no wish could order the papers that have none of a topic's words.
        score += parameters.floor * max(0, 1 - score / parameters.floor_below)
        if not self.log_odds:
            return score
        score = min(score, parameters.ceiling)
        return 1 / (1 + exp(-log(score / (1 - score)) - self.log_odds))


def measure_shifts(
    candidates: Sequence[Paper],
    others: Sequence[Paper],
    stated: Sequence[ActiveWish],
    preferences: Sequence[Preference],
    glossary: Glossary,
    judged: Judged,
    parameters: WishParameters,
) -> list[Shift]:
    """Return a shift for each candidate, or none if no wish is in force.

    `others` are more of the library's papers, which show what the words of a wish go with.
    """
    learned = {p.cluster.wish.id: p for p in preferences if p.cluster.wish and p.active}
    from_comments = (
        ActiveWish(
            c.wish, last.evidence.comment, c.confidence, "kept" if last.score > 0 else "dropped"
        )
        for c in (preference.cluster for preference in learned.values())
        for last in c.stated_by[-1:]
        if c.wish
    )
    # Saying the same thing again, or at another door, does not press twice as hard.
    by_weight = sorted([*from_comments, *stated], key=lambda active: active.weight)
    wishes = {active.wish.id: active for active in by_weight}
    if not wishes or not candidates:
        return []
    known = {paper.id for paper in candidates}
    papers = [*candidates, *{p.id: p for p in others if p.id not in known}.values()]
    aboutness = Aboutness(Grounder(Vocabulary(papers), glossary), judged)
    ups, downs = [0.0] * len(candidates), [0.0] * len(candidates)
    # For each paper, the wishes that the same words move in the same way. The words are quoted once.
    moving: list[dict[tuple[str, bool], list[ActiveWish]]] = [{} for _ in candidates]
    met: list[list[Preference]] = [[] for _ in candidates]
    for name, active in wishes.items():
        wish = active.wish
        if name in learned:
            aboutness.learn_from(wish.target, _examples(learned[name].cluster))
        gain = parameters.subject_gain if wish.kind != "facet" else parameters.facet_gain
        gain = parameters.only_gain if (wish.direction, wish.kind) == ("only", "facet") else gain
        raised = aboutness.raised(wish) * (wish.direction == "more" or wish.kind in _OFTEN_UNKNOWN)
        for row, up, down in zip(
            range(len(candidates)), raised, aboutness.lowered(wish), strict=False
        ):
            ups[row] += active.weight * gain * float(up) ** parameters.sharpness
            downs[row] += active.weight * parameters.loss * float(down) ** parameters.sharpness
            if max(up, down) >= ABOUT:
                moving[row].setdefault((active.words, bool(up > down)), []).append(active)
                met[row] += [learned[name]] if name in learned else []
    reasons = (
        [_reason(group, is_raised, paper, judged) for (_, is_raised), group in groups.items()]
        for paper, groups in zip(candidates, moving, strict=True)
    )
    return [
        Shift(
            min(up, parameters.most_gain) - min(down, parameters.most_loss), tuple(why), tuple(by)
        )
        for up, down, why, by in zip(ups, downs, reasons, met, strict=True)
    ]


def _examples(reason: Cluster) -> tuple[str, ...]:
    """Return the papers that were marked for having what a wish names, and not for lacking it."""
    sign = reason.wish.sign if reason.wish else 0
    return tuple(sample.paper.id for sample in reason.stated_by if sample.score * sign > 0)


def _reason(group: Sequence[ActiveWish], is_raised: bool, paper: Paper, judged: Judged) -> Text:
    terms = (term for active in group for term in leaves(active.wish.target))
    quotes = (judged.get(term.text, {}).get(paper.id) for term in terms)
    plain = messages.RAISED_BY_WISH if is_raised else messages.LOWERED_BY_WISH
    message = messages.MOVED_BY_WISH.get((is_raised, group[0].origin), plain)
    quote = next(filter(None, quotes), "")
    return message(
        words=shortened(group[0].words, 60),
        wish=SEMICOLONS.join(describe_wish(active.wish) for active in group),
        quote=messages.MODEL_QUOTES(quote=shortened(quote, 120)) if quote else "",
    )
