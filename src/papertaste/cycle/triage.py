"""Triage of the day's papers, and of recent ones that learning may have lifted."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import timedelta

from papertaste.context import Context
from papertaste.i18n import SENTENCES
from papertaste.learning.beliefs import Beliefs
from papertaste.learning.criteria import rank_papers
from papertaste.ranking import messages, selection
from papertaste.ranking.model import Assessment
from papertaste.rules.model import Rule
from papertaste.store.arrivals import BARRED, Arrival

_MOST_RECONSIDERED = 250


@dataclass(frozen=True)
class Triage:
    ranking: list[Assessment]  # in reading order, so it begins with `shown`
    shown: list[Assessment]
    second_looks: list[Assessment]
    spot_checks: list[Assessment]


def triage(context: Context, beliefs: Beliefs, rules: Sequence[Rule], top: int) -> Triage:
    today, store = context.today, context.store
    rated = {sample.paper.id for sample in beliefs.samples}
    arrivals = [a for a in store.arrivals.candidates(today) if a.day or a.paper.id not in rated]
    since = today - timedelta(selection.SECOND_LOOK_DAYS)
    older = store.arrivals.passed_over(since, today, _MOST_RECONSIDERED)
    papers = list({arrival.paper.id: arrival.paper for arrival in (*arrivals, *older)}.values())
    ranked = rank_papers(context, beliefs, rules, papers)

    todays = {arrival.paper.id for arrival in arrivals}
    ranking = [one for one in ranked if one.paper.id in todays]
    offered, drawn = _shown_as(older, "second_look"), _shown_as(arrivals, "spot_check")
    eligible = [o for o in ranking if o.paper.id not in offered | drawn and not o.barred]
    new = {arrival.paper.id for arrival in arrivals if arrival.day is None}
    chosen = selection.shown(eligible, top, _shown_as(arrivals, "report"), new)
    # A paper barred since the morning stays only if it carries a mark.
    shown = [o for o in ranking if o.paper.id in chosen and (not o.barred or o.paper.id in rated)]
    checks = [one for one in ranking if one.paper.id in drawn] or selection.spot_checks(
        [one for one in eligible if one.paper.id not in chosen and one.paper.id not in rated],
        context.settings.spot_checks,
        str(today),
    )
    listed = chosen | {one.paper.id for one in checks}
    former = {a.paper.id: a.score for a in older if a.paper.id not in listed}
    passed_over = [one for one in ranked if one.paper.id in former and not one.barred]
    first = {one.paper.id for one in shown}
    return Triage(
        shown + [one for one in ranking if one.paper.id not in first],
        shown,
        selection.second_looks(passed_over, former, shown, offered),
        [replace(o, reason=SENTENCES.join([messages.SPOT_CHECK, o.reason])) for o in checks],
    )


def _shown_as(arrivals: Sequence[Arrival], kind: str) -> set[str]:
    return {arrival.paper.id for arrival in arrivals if arrival.shown_as == kind}


def record(context: Context, result: Triage) -> None:
    """Called when the run has done all else: until then, its papers are still waiting."""
    arrivals, today = context.store.arrivals, context.today
    arrivals.record_ranking(
        today, {one.paper.id: BARRED if one.barred else one.score for one in result.ranking}
    )
    arrivals.record_shown(today, result.shown, "report")
    arrivals.record_shown(today, result.second_looks, "second_look")
    below_cut = sum(not one.barred for one in result.ranking[len(result.shown) :])
    share = below_cut / max(1, len(result.spot_checks))
    arrivals.record_shown(today, result.spot_checks, "spot_check", share)
