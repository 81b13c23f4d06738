"""What became of the papers that were shown, and what that says of grades, interests and misses."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from math import exp, log, sqrt
from typing import Literal

from papertaste.ranking.model import Scale
from papertaste.taste.model import Cluster

ShownAs = Literal["report", "second_look", "spot_check"]

# An A is kept at least this often, and a B this often.
_KEPT_IF_A, _KEPT_IF_B = 0.6, 0.3
_LEAST_OF_EACH, _LATEST, _PRIOR = 5, 400, 4
# An interest begins to fade after this many unheeded papers, and then halves every few more.
_PATIENCE, _HALVING = 6, 4
_TRIALS = 2


@dataclass(frozen=True)
class Shown:
    paper_id: str
    day: str
    shown_as: ShownAs
    score: float
    grade: str
    interest: str
    stands_for: float  # a spot check: the papers below the cut, over those drawn
    kept: bool | None  # None when it has no clear mark


@dataclass(frozen=True)
class Tally:
    label: str
    shown: int
    marked: int
    kept: int


@dataclass(frozen=True)
class Step:
    """One stretch of a replay: the chance that one of its keeps ranked above one of its drops."""

    day: str
    marks: int
    learned_from: int
    learned: float
    baseline: float


@dataclass(frozen=True)
class Missed:
    """Wanted papers below the cut, in the cycles that had spot checks, with a 95% interval."""

    checked: int
    kept: int
    below_cut: int
    estimate: int
    low: int
    high: int


def tallies(history: Sequence[Shown], by: Literal["day", "grade"]) -> list[Tally]:
    groups: dict[str, list[bool | None]] = defaultdict(list)
    for one in history:
        if one.shown_as != "spot_check":
            groups[getattr(one, by)].append(one.kept)
    return [
        Tally(label, len(marks), len(marks) - marks.count(None), marks.count(True))
        for label, marks in sorted(groups.items())
    ]


def calibrated(history: Sequence[Shown]) -> Scale:
    """Move A and B to where this reader keeps papers that often. A blank is not a drop.

    The usual scale implies a logistic curve from score to keeping; the marks shift it sideways.
    """
    usual = Scale()
    marked = [one for one in history if one.kept is not None and one.shown_as == "report"]
    # The first report may have been scored by the topics alone, which is another scale.
    marked = [one for one in marked[-_LATEST:] if one.day != marked[0].day]
    keeps = sum(bool(one.kept) for one in marked)
    if min(keeps, len(marked) - keeps) < _LEAST_OF_EACH:
        return usual
    slope = (_logit(_KEPT_IF_A) - _logit(_KEPT_IF_B)) / (_logit(usual.a) - _logit(usual.b))
    odds = [_logit(_KEPT_IF_A) + slope * (_logit(one.score) - _logit(usual.a)) for one in marked]
    shift = min(
        (step / 20 for step in range(-30, 51)),
        key=lambda by: abs(sum(_chance(x - slope * by) for x in odds) - keeps - _PRIOR * by),
    )
    b = _chance(_logit(usual.b) + shift)
    return Scale(_chance(_logit(usual.a) + shift), b, min(usual.c, b / 2))


def _logit(chance: float) -> float:
    chance = min(max(chance, 0.001), 0.999)
    return log(chance / (1 - chance))


def _chance(logit: float) -> float:
    return 1 / (1 + exp(-logit))


def vitality(interest: Cluster, history: Sequence[Shown]) -> float:
    """1, or less once its papers keep being passed over for others. One keep restores it.

    Time alone fades nothing: a quiet field and a reader on leave are not a change of taste.
    """
    last_keep = max(sample.evidence.created_at[:10] for sample in interest.keeps)
    since = [one for one in history if one.day >= last_keep and one.shown_as == "report"]
    read = {one.day for one in since if one.kept is not None}
    unheeded = sum(
        one.interest == interest.cluster_id and one.day in read and not one.kept for one in since
    )
    preferred = sum(bool(one.kept) for one in since if one.interest != interest.cluster_id)
    return float(0.5 ** (max(0, min(unheeded, preferred) - _PATIENCE) / _HALVING))


def on_trial(interest: Cluster, history: Sequence[Shown]) -> bool:
    """One or two keeps score low beside a hundred, so they could never earn a third."""
    if len(interest.keeps) > _TRIALS:
        return False
    return sum(one.interest == interest.cluster_id for one in history) < _TRIALS * len(
        interest.keeps
    )


def missed(history: Sequence[Shown]) -> Missed | None:
    drawn = [one for one in history if one.shown_as == "spot_check"]
    marked = [one for one in drawn if one.kept is not None]
    if not marked:
        return None
    weight = sum(one.stands_for for one in marked)
    share = sum(one.stands_for for one in marked if one.kept) / weight
    # Wilson's interval, on Kish's effective size, as the cycles were sampled at different rates.
    spread = 1.96**2 * sum(one.stands_for**2 for one in marked) / weight**2
    middle, half = share + spread / 2, sqrt(spread * (share * (1 - share) + spread / 4))
    total = sum(one.stands_for for one in drawn)
    low, high = (round(total * (middle + side * half) / (1 + spread)) for side in (-1, 1))
    keeps = sum(bool(one.kept) for one in marked)
    return Missed(len(marked), keeps, round(total), round(total * share), max(low, keeps), high)
