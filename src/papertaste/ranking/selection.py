"""Which of the assessed papers the reader is shown."""

import random
from collections import Counter
from collections.abc import Mapping, Sequence, Set
from math import log

from papertaste.ranking.model import Assessment

SECOND_LOOK_DAYS = 30
_MOST_SECOND_LOOKS = 5
_LIFTED_BY = 0.02
# The log-odds that an interest would give away to the others by filling the whole report.
_CROWDING = 5.5
_WELCOME = 3  # and more towards the first place of an interest on trial


def fairly_chosen(ranking: Sequence[Assessment], top: int) -> list[Assessment]:
    """The top papers, where each place that an interest takes makes its next one harder to get.

    A paper that serves no interest gains nothing from that.
    """
    queues: dict[str, list[Assessment]] = {}
    for one in reversed(ranking):
        queues.setdefault(one.serves.key, []).append(one)
    places: Counter[str] = Counter()
    chosen: list[Assessment] = []

    def standing(key: str) -> float:
        one, lead = queues[key][-1], max(places.values(), default=0) - places[key]
        odds = (one.score + 1e-6) / (1 - one.score + 1e-6)
        tried = sum(other.serves.on_trial for other in chosen)
        welcome = _WELCOME * (one.serves.on_trial and not places[key] and tried < top // 5)
        return log(odds) + (_CROWDING * one.serves.claim + welcome) * lead / top

    for _ in ranking[:top]:
        key = max((key for key in queues if queues[key]), key=standing)
        chosen.append(queues[key].pop())
        places[key] += 1
    return chosen


def shown(ranking: Sequence[Assessment], top: int, earlier: Set[str], new: Set[str]) -> set[str]:
    """The report's papers. On a day's second run, those shown `earlier` stay, and the `new` that
    reach the top join them."""
    best = [one.paper.id for one in fairly_chosen(ranking, top)]
    chosen = {*earlier, *(name for name in best if name in new)}
    rest = [name for name in best if name not in chosen]
    return chosen | set(rest[: max(0, top - len(chosen))])


def spot_checks(below_cut: Sequence[Assessment], count: int, seed: str) -> list[Assessment]:
    by_id = sorted(below_cut, key=lambda one: one.paper.id)
    drawn = random.Random(seed).sample(by_id, min(count, len(by_id)))
    return [one for one in below_cut if one in drawn]


def second_looks(
    passed_over: Sequence[Assessment],
    former_scores: Mapping[str, float],
    report: Sequence[Assessment],
    offered: Set[str],
) -> list[Assessment]:
    """Papers from below an earlier cut that learning has since lifted into the top."""
    grades = "AB" if report else "A"
    risen = [
        one
        for one in passed_over
        if one.paper.id not in offered
        and one.grade in grades
        and one.score >= former_scores[one.paper.id] + _LIFTED_BY
    ]
    rivals = sorted([*report, *risen], key=lambda one: -one.score)
    lifted = [o for o in fairly_chosen(rivals, len(report)) if o in risen] if report else risen
    again = [one for one in passed_over if one.paper.id in offered]
    return again + lifted[: max(0, _MOST_SECOND_LOOKS - len(again))]
