"""Replays the reader's marks in time order, to test whether earlier marks predict later ones."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import groupby
from math import sqrt
from statistics import mean, stdev
from typing import Literal

from scipy.special import stdtrit
from scipy.stats import mannwhitneyu

from papertaste.papers.model import Paper
from papertaste.ranking.assess import Criteria, assess
from papertaste.ranking.baseline import Topic
from papertaste.ranking.history import Step
from papertaste.ranking.parameters import DEFAULTS, Parameters, ProgressParameters
from papertaste.taste.clusters import find_clusters
from papertaste.taste.evidence import Sample
from papertaste.taste.preferences import preference_of


@dataclass(frozen=True)
class Finding:
    """The result of a replay, with the mean AUC of the learned score and of the baseline."""

    verdict: Literal["helped", "hurt", "unclear", "too_early"]
    learned: float | None
    baseline: float | None


def replay_marks(
    samples: Sequence[Sample],
    shown_on: Mapping[str, str],
    topics: Sequence[Topic],
    unrated: Sequence[Paper],
    parameters: Parameters = DEFAULTS,
) -> Iterator[Step]:
    """Rank each period's marked papers using only the earlier marks, and measure the result.

    Rules and evaluations are left out, because the reader may have written them later.
    """
    known: list[Sample] = []
    for day, marks in _split_into_periods(samples, shown_on, parameters.progress):
        kept = {sample.paper.id: sample.score > 0 for sample in marks}
        if known and len(set(kept.values())) == 2:
            criteria = Criteria(topics, [], list(map(preference_of, find_clusters(known))), [])
            ranked = assess([sample.paper for sample in marks], criteria, unrated, (), parameters)
            labels = [kept[assessment.paper.id] for assessment in ranked]
            learned = roc_auc(labels, [assessment.score for assessment in ranked])
            baseline = roc_auc(labels, [assessment.baseline or 0 for assessment in ranked])
            yield Step(day, len(marks), len(known), round(learned, 3), round(baseline, 3))
        known += marks


def roc_auc(kept: Sequence[bool], scores: Sequence[float]) -> float:
    """Return the chance that a keep scores above a drop. A tie counts as half."""
    keeps = [score for score, is_kept in zip(scores, kept, strict=True) if is_kept]
    drops = [score for score, is_kept in zip(scores, kept, strict=True) if not is_kept]
    return float(mannwhitneyu(keeps, drops).statistic) / (len(keeps) * len(drops))


def _split_into_periods(
    samples: Sequence[Sample], shown_on: Mapping[str, str], parameters: ProgressParameters
) -> Iterator[tuple[str, list[Sample]]]:
    """Join whole days until a period has enough marks. Yield its last day and its marks."""

    def day_of(sample: Sample) -> str:
        return shown_on.get(sample.paper.id) or sample.evidence.created_at[:10]

    ordered = sorted((sample for sample in samples if sample.score), key=day_of)
    enough = max(parameters.min_marks_per_step, len(ordered) // parameters.max_steps)
    period: list[Sample] = []
    for day, marks in groupby(ordered, day_of):
        period += marks
        if len(period) >= enough:
            yield day, period
            period = []
    if len(period) >= parameters.min_marks_per_step:
        yield day_of(period[-1]), period


def judge_replay(
    steps: Sequence[Step], parameters: ProgressParameters = DEFAULTS.progress
) -> Finding:
    """Decide whether learning helped, from the confidence interval of its mean gain in AUC."""
    if not steps:
        return Finding("too_early", None, None)
    learned = round(mean(step.learned for step in steps), 3)
    baseline = round(mean(step.baseline for step in steps), 3)
    if len(steps) < parameters.min_steps:
        return Finding("too_early", learned, baseline)
    gains = [step.learned - step.baseline for step in steps]
    t_value = stdtrit(len(gains) - 1, (1 + parameters.confidence_level) / 2)
    if abs(mean(gains)) <= t_value * stdev(gains) / sqrt(len(gains)):
        return Finding("unclear", learned, baseline)
    return Finding("helped" if mean(gains) > 0 else "hurt", learned, baseline)
