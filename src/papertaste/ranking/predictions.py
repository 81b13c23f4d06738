"""Runs the learned ranker on the candidates, and matches each with the reader's preferences."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from papertaste.papers.corpus import Floats
from papertaste.papers.model import Paper
from papertaste.ranking.explainer import Explainer, ScoreExplanation
from papertaste.ranking.features import Features
from papertaste.ranking.parameters import DEFAULTS, Parameters
from papertaste.ranking.scorer import Scorer
from papertaste.taste import subjects
from papertaste.taste.boundaries import holds
from papertaste.taste.evidence import Sample
from papertaste.taste.model import Cluster, Preference


@dataclass(frozen=True)
class Prediction:
    """What the reader's marks predict for one paper, before topics and rules are applied."""

    score: float
    score_without_drops: float
    against: tuple[Preference, ...]  # the negative preferences that apply to it
    explanation: ScoreExplanation


def predict(
    candidates: Sequence[Paper],
    homes: Sequence[Cluster | None],
    preferences: Sequence[Preference],
    vitality: Mapping[str, float],
    unrated: Sequence[Paper],
    parameters: Parameters = DEFAULTS,
) -> list[Prediction]:
    """Return a prediction for each candidate, or none if there is no keep or drop to learn from.

    `homes` are the candidates' interests.
    `vitality` has the result of `history.measure_vitality` for each interest's id.
    """
    samples = [sample for p in preferences for sample in p.cluster.samples if sample.score]
    if not samples or not candidates:
        return []
    samples.sort(key=lambda sample: sample.paper.id)
    marked = [sample.paper for sample in samples]
    papers = list({paper.id: paper for paper in [*marked, *candidates, *unrated]}.values())
    row_of = {paper.id: row for row, paper in enumerate(papers)}
    rows = [row_of[paper.id] for paper in candidates]

    features = Features(papers, samples, parameters.features)
    influence = _weigh_by_cluster(samples, preferences, vitality, parameters)
    scorer = Scorer(parameters.scorer).fit(features, samples, influence)
    explainer = Explainer(features, samples, scorer.term_weights, parameters.explainer)

    negative = [p for p in preferences if p.cluster.kind not in ("interest", "reason") and p.active]
    groups = [[row_of[sample.paper.id] for sample in p.cluster.drops] for p in negative]
    closeness = subjects.closeness(subjects.profiles(features.corpus), groups)[rows]
    predictions = []
    for row, home, cosines, score, without_drops, explanation in zip(
        rows, homes, closeness, *scorer.score(rows), explainer.explain(rows), strict=True
    ):
        against = tuple(
            preference
            for preference, cosine in zip(negative, cosines, strict=True)
            if _applies(preference, papers[row], home, cosine, parameters)
        )
        predictions.append(Prediction(float(score), float(without_drops), against, explanation))
    return predictions


def _weigh_by_cluster(
    samples: Sequence[Sample],
    preferences: Sequence[Preference],
    vitality: Mapping[str, float],
    parameters: Parameters,
) -> Floats:
    """Give each sample its cluster's weight. Keeps of a large or fading interest get less."""
    clusters = [preference.cluster for preference in preferences]
    cluster_of = {sample.paper.id: c for c in clusters for sample in c.samples if sample.score}
    exponent = -parameters.scorer.interest_balance
    balance = {c.cluster_id: len(c.keeps) ** exponent for c in clusters if c.keeps}
    of_keeps = [balance[cluster_of[s.paper.id].cluster_id] for s in samples if s.score > 0]
    mean_balance = sum(of_keeps) / len(of_keeps) if of_keeps else 1

    def weigh(sample: Sample) -> float:
        cluster = cluster_of[sample.paper.id]
        if sample.score < 0:
            is_excused = cluster.wish and cluster.wish.kind != "subject"
            return cluster.weight * (parameters.wishes.excused_drop if is_excused else 1)
        factor: float = balance[cluster.cluster_id] / mean_balance * vitality[cluster.cluster_id]
        return cluster.weight * factor

    return np.array([weigh(sample) for sample in samples])


def _applies(
    negative: Preference,
    paper: Paper,
    interest: Cluster | None,
    cosine: float,
    parameters: Parameters,
) -> bool:
    """Check whether a negative preference applies to a paper.

    A boundary applies only inside its interest. A dislike applies only outside all keeps.
    """
    cluster = negative.cluster
    if interest and interest.keeps:
        in_scope = cluster.parent_id == interest.cluster_id
    else:
        multiple = 1 if cluster.trait else parameters.blend.dislike_similarity
        in_scope = not cluster.parent_id and cosine >= multiple * subjects.SAME_SUBJECT
    return in_scope and (not cluster.trait or holds(cluster.trait, paper))
