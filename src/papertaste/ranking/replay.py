"""Replaying the reader's marks in time order: would what was known then have foretold them?"""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import groupby
from statistics import mean, stdev
from typing import Literal

from scipy.special import stdtrit
from sklearn.metrics import roc_auc_score

from papertaste.papers.model import Paper
from papertaste.ranking.assess import Criteria, assess
from papertaste.ranking.baseline import Topic
from papertaste.ranking.history import Step
from papertaste.taste.clusters import find_clusters
from papertaste.taste.evidence import Sample
from papertaste.taste.preferences import preference_of

_MOST_STEPS, _LEAST_MARKS, _LEAST_STEPS = 20, 8, 3


@dataclass(frozen=True)
class Finding:
    verdict: Literal["helped", "hurt", "unclear", "too_early"]
    learned: float | None
    baseline: float | None


def replayed(
    samples: Sequence[Sample],
    shown_on: Mapping[str, str],
    topics: Sequence[Topic],
    unrated: Sequence[Paper],
) -> Iterator[Step]:
    """Rules and evaluations are left out, since they were written with hindsight."""
    known: list[Sample] = []
    for day, marks in _stretches(samples, shown_on):
        kept = {sample.paper.id: sample.score > 0 for sample in marks}
        if known and len(set(kept.values())) == 2:
            criteria = Criteria(topics, [], list(map(preference_of, find_clusters(known))), [])
            ranked = assess([sample.paper for sample in marks], criteria, unrated)
            truth = [kept[one.paper.id] for one in ranked]
            learned = roc_auc_score(truth, [one.score for one in ranked])
            baseline = roc_auc_score(truth, [one.baseline or 0 for one in ranked])
            yield Step(day, len(marks), len(known), round(learned, 3), round(baseline, 3))
        known += marks


def _stretches(
    samples: Sequence[Sample], shown_on: Mapping[str, str]
) -> Iterator[tuple[str, list[Sample]]]:
    """Whole days, pooled until there are enough marks to judge by."""

    def day_of(sample: Sample) -> str:
        return shown_on.get(sample.paper.id) or sample.evidence.created_at[:10]

    ordered = sorted((sample for sample in samples if sample.score), key=day_of)
    least = max(_LEAST_MARKS, len(ordered) // _MOST_STEPS)
    pool: list[Sample] = []
    for day, marks in groupby(ordered, day_of):
        pool += marks
        if len(pool) >= least:
            yield day, pool
            pool = []
    if len(pool) >= _LEAST_MARKS:
        yield day_of(pool[-1]), pool


def finding(steps: Sequence[Step]) -> Finding:
    """By the 95% interval of the mean gain over the steps."""
    if not steps:
        return Finding("too_early", None, None)
    means = [
        round(mean(getattr(step, name) for step in steps), 3) for name in ("learned", "baseline")
    ]
    if len(steps) < _LEAST_STEPS:
        return Finding("too_early", *means)
    gains = [step.learned - step.baseline for step in steps]
    margin = stdtrit(len(gains) - 1, 0.975) * stdev(gains) / len(gains) ** 0.5
    if abs(mean(gains)) <= margin:
        return Finding("unclear", *means)
    return Finding("helped" if mean(gains) > 0 else "hurt", *means)
