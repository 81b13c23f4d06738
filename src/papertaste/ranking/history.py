"""Statistics on the papers shown so far: grade thresholds, fading interests and missed papers."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from math import exp, log, sqrt
from statistics import NormalDist
from typing import Literal

from papertaste.ranking.model import Scale
from papertaste.ranking.parameters import (
    DEFAULTS,
    GradeParameters,
    InterestParameters,
    ProgressParameters,
)
from papertaste.taste.model import Cluster

ShownAs = Literal["report", "second_look", "spot_check"]


@dataclass(frozen=True)
class Shown:
    """A paper that a report showed, and how the reader marked it."""

    paper_id: str
    day: str
    shown_as: ShownAs
    score: float
    grade: str
    interest: str
    stands_for: float  # for a spot check: how many of the papers not shown it represents
    kept: bool | None  # None when it has no clear mark
    already_read: bool = False  # neither a keep nor a drop, and not ignored either


@dataclass(frozen=True)
class Tally:
    """Counts of papers for one day or one grade. `marked` counts the keeps and the drops."""

    label: str
    shown: int
    marked: int
    kept: int
    already_read: int = 0


@dataclass(frozen=True)
class Step:
    """One period of a replay. `learned` and `baseline` are the AUC with and without learning."""

    day: str
    marks: int
    learned_from: int
    learned: float
    baseline: float


@dataclass(frozen=True)
class Missed:
    """An estimate of the wanted papers not shown in cycles with spot checks, with its interval."""

    checked: int
    kept: int
    below_cut: int
    estimate: int
    low: int
    high: int


def count_marks(history: Sequence[Shown], by: Literal["day", "grade"]) -> list[Tally]:
    """Count the papers shown, marked and kept for each day or grade, leaving out spot checks."""
    groups: dict[str, list[Shown]] = defaultdict(list)
    for shown in history:
        if shown.shown_as != "spot_check":
            groups[getattr(shown, by)].append(shown)
    return [
        Tally(
            label,
            len(papers),
            sum(paper.kept is not None for paper in papers),
            sum(bool(paper.kept) for paper in papers),
            sum(paper.already_read for paper in papers),
        )
        for label, papers in sorted(groups.items())
    ]


def calibrate_scale(
    history: Sequence[Shown], parameters: GradeParameters = DEFAULTS.grades
) -> Scale:
    """Move the thresholds of A and B to the scores where this reader keeps papers often enough.

    The default thresholds define a logistic curve from score to the chance of a keep. This shifts
    the curve until it predicts the number of keeps seen. Unmarked papers do not count as drops.
    """
    default = Scale(parameters.a, parameters.b, parameters.c)
    marked = [shown for shown in history if shown.kept is not None and shown.shown_as == "report"]
    # Skip the first report: it may have been scored by the topics alone, on a different scale.
    marked = [shown for shown in marked[-parameters.recent_marks :] if shown.day != marked[0].day]
    keeps = sum(bool(shown.kept) for shown in marked)
    if min(keeps, len(marked) - keeps) < parameters.min_marks_of_each:
        return default

    def logit(chance: float) -> float:
        chance = min(max(chance, parameters.logit_margin), 1 - parameters.logit_margin)
        return log(chance / (1 - chance))

    at_a, at_b = logit(parameters.keep_rate_at_a), logit(parameters.keep_rate_at_b)
    slope = (at_a - at_b) / (logit(default.a) - logit(default.b))
    log_odds = [at_a + slope * (logit(shown.score) - logit(default.a)) for shown in marked]

    def error(shift: float) -> float:
        expected_keeps = sum(_sigmoid(value - slope * shift) for value in log_odds)
        return abs(expected_keeps - keeps - parameters.prior_strength * shift)

    steps = range(
        round(parameters.min_shift / parameters.shift_step),
        round(parameters.max_shift / parameters.shift_step) + 1,
    )
    shift = min((step * parameters.shift_step for step in steps), key=error)
    b = _sigmoid(logit(default.b) + shift)
    return Scale(_sigmoid(logit(default.a) + shift), b, min(default.c, b / 2))


def _sigmoid(log_odds: float) -> float:
    return 1 / (1 + exp(-log_odds))


def measure_vitality(
    interest: Cluster, history: Sequence[Shown], parameters: InterestParameters = DEFAULTS.interests
) -> float:
    """Return 1 for an active interest, and less while the reader keeps only other papers.

    One new keep restores it. Time alone changes nothing, because a quiet field or a holiday is
    not a change of taste.
    """
    if not interest.keeps:
        return 1
    kept = {sample.paper.id for sample in interest.keeps}
    last_keep = max(sample.evidence.created_at[:10] for sample in interest.keeps)
    last_hit = max((shown.day for shown in history if shown.paper_id in kept), default="")
    since = [
        shown
        for shown in history
        if shown.day >= last_keep and shown.day > last_hit and shown.shown_as == "report"
    ]
    days_read = {shown.day for shown in since if shown.kept is not None}
    ignored = sum(
        shown.interest == interest.cluster_id and shown.day in days_read and not shown.kept
        for shown in since
        if not shown.already_read
    )
    other_keeps = sum(bool(shown.kept) for shown in since if shown.interest != interest.cluster_id)
    excess = max(0, min(ignored, other_keeps) - parameters.ignored_before_fading)
    return float(2 ** (-excess / parameters.fading_half_life))


def is_on_trial(
    interest: Cluster, history: Sequence[Shown], parameters: InterestParameters = DEFAULTS.interests
) -> bool:
    """Check whether a new interest still has trial places to use.

    Its papers score low beside those of a large interest, so they would otherwise never be shown.
    """
    keeps = len(interest.keeps)
    if keeps > parameters.max_keeps_on_trial:
        return False
    places_used = sum(shown.interest == interest.cluster_id for shown in history)
    return places_used < parameters.trial_places_per_keep * keeps


def estimate_missed(
    history: Sequence[Shown], parameters: ProgressParameters = DEFAULTS.progress
) -> Missed | None:
    """Estimate how many wanted papers were not shown. Return None if no spot check is marked."""
    drawn = [shown for shown in history if shown.shown_as == "spot_check"]
    marked = [check for check in drawn if check.kept is not None]
    if not marked:
        return None
    weight = sum(check.stands_for for check in marked)
    share = sum(check.stands_for for check in marked if check.kept) / weight
    # Wilson's interval. It uses Kish's effective sample size, as cycles are sampled at different rates.
    z_value = NormalDist().inv_cdf((1 + parameters.confidence_level) / 2)
    spread = z_value**2 * sum(check.stands_for**2 for check in marked) / weight**2
    middle, half = share + spread / 2, sqrt(spread * (share * (1 - share) + spread / 4))
    total = sum(check.stands_for for check in drawn)
    low, high = (round(total * (middle + side * half) / (1 + spread)) for side in (-1, 1))
    keeps = sum(bool(check.kept) for check in marked)
    return Missed(len(marked), keeps, round(total), round(total * share), max(low, keeps), high)
