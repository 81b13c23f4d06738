"""Chooses which of the assessed papers the reader is shown."""

import random
from collections import Counter
from collections.abc import Mapping, Sequence, Set
from math import log

from papertaste.ranking.model import Assessment
from papertaste.ranking.parameters import DEFAULTS, SelectionParameters


def choose_top(
    ranking: Sequence[Assessment], top: int, parameters: SelectionParameters = DEFAULTS.selection
) -> list[Assessment]:
    """Choose the best `top` papers, sharing the places between the reader's interests.

    An interest with fewer places than the leading one gets a bonus for its next paper.
    A paper that belongs to no interest or topic gets no bonus.
    """
    queues: dict[str, list[Assessment]] = {}
    for assessment in reversed(ranking):
        queues.setdefault(assessment.serves.key, []).append(assessment)
    places: Counter[str] = Counter()
    chosen: list[Assessment] = []

    def priority(key: str) -> float:
        best, places_behind = queues[key][-1], max(places.values(), default=0) - places[key]
        smoothing = parameters.odds_smoothing
        odds = (best.score + smoothing) / (1 - best.score + smoothing)
        trials = sum(assessment.serves.on_trial for assessment in chosen)
        bonus = parameters.crowding * best.serves.claim
        if best.serves.on_trial and not places[key] and trials < top // parameters.places_per_trial:
            bonus += parameters.trial_bonus
        return log(odds) + bonus * places_behind / top

    for _ in ranking[:top]:
        key = max((key for key in queues if queues[key]), key=priority)
        chosen.append(queues[key].pop())
        places[key] += 1
    return chosen


def choose_report(
    ranking: Sequence[Assessment],
    top: int,
    earlier: Set[str],
    new: Set[str],
    parameters: SelectionParameters = DEFAULTS.selection,
) -> set[str]:
    """Return the ids of the report's papers.

    On a second run in one day, the papers shown `earlier` stay, and `new` papers that reach the top
    are added. The report can then have more than `top` papers.
    """
    best = [assessment.paper.id for assessment in choose_top(ranking, top, parameters)]
    chosen = {*earlier, *(paper_id for paper_id in best if paper_id in new)}
    rest = [paper_id for paper_id in best if paper_id not in chosen]
    return chosen | set(rest[: max(0, top - len(chosen))])


def draw_spot_checks(below_cut: Sequence[Assessment], count: int, seed: str) -> list[Assessment]:
    """Draw random papers from those not shown. The same seed draws the same papers."""
    by_id = sorted(below_cut, key=lambda assessment: assessment.paper.id)
    drawn = random.Random(seed).sample(by_id, min(count, len(by_id)))
    return [assessment for assessment in below_cut if assessment in drawn]


def choose_second_looks(
    passed_over: Sequence[Assessment],
    former_scores: Mapping[str, float],
    report: Sequence[Assessment],
    offered: Set[str],
    parameters: SelectionParameters = DEFAULTS.selection,
) -> list[Assessment]:
    """Choose papers that an earlier report left out, and that now score high enough to be shown.

    `offered` has the ids of today's earlier second looks, which stay.
    """
    grades = "AB" if report else "A"
    risen = [
        assessment
        for assessment in passed_over
        if assessment.paper.id not in offered
        and assessment.grade in grades
        and assessment.score >= former_scores[assessment.paper.id] + parameters.min_second_look_gain
    ]
    if report:
        rivals = sorted([*report, *risen], key=lambda assessment: -assessment.score)
        risen = [rival for rival in choose_top(rivals, len(report), parameters) if rival in risen]
    repeated = [assessment for assessment in passed_over if assessment.paper.id in offered]
    return repeated + risen[: max(0, parameters.max_second_looks - len(repeated))]
