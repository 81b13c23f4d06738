"""The third part of the ranker: finds the marked papers and the terms that explain a score."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from papertaste.papers.corpus import Floats
from papertaste.papers.model import Paper
from papertaste.ranking.features import Features
from papertaste.ranking.parameters import DEFAULTS, ExplainerParameters
from papertaste.taste import subjects
from papertaste.taste.evidence import Sample


@dataclass(frozen=True)
class SimilarPaper:
    paper: Paper
    cosine: float


@dataclass(frozen=True)
class ScoreExplanation:
    """The marked papers most like a paper, and the terms that most raised and lowered its score."""

    nearest_keep: SimilarPaper | None
    nearest_drop: SimilarPaper | None
    terms_for: Sequence[str]
    terms_against: Sequence[str]


class Explainer:
    """Explains scores from the features and the `term_weights` of a fitted scorer."""

    def __init__(
        self,
        features: Features,
        samples: Sequence[Sample],
        term_weights: Floats,
        parameters: ExplainerParameters = DEFAULTS.explainer,
    ) -> None:
        self._features, self._term_weights, self._parameters = features, term_weights, parameters
        self._kept = np.array([sample.score > 0 for sample in samples])
        # A chance word of an abstract ("old", "relief") can affect a score, but explains nothing.
        self._can_be_named = features.is_subject & features.in_marked_title_or_note

    def explain(self, rows: Sequence[int]) -> list[ScoreExplanation]:
        """Explain the score of each of these rows of the features."""
        keeps, drops = self._find_similar(rows, kept=True), self._find_similar(rows, kept=False)
        return [
            ScoreExplanation(keep, drop, *self._find_terms(row))
            for row, keep, drop in zip(rows, keeps, drops, strict=True)
        ]

    def _find_similar(self, rows: Sequence[int], *, kept: bool) -> list[SimilarPaper | None]:
        if kept not in self._kept:
            return [None] * len(rows)
        nearest = zip(*self._features.find_nearest(rows, self._kept == kept), strict=True)
        return [SimilarPaper(self._features.papers[row], float(cosine)) for row, cosine in nearest]

    def _find_terms(self, row: int) -> tuple[list[str], list[str]]:
        """Find the terms that raised a score most, and those that lowered it most."""
        terms, corpus = self._features.terms, self._features.corpus
        span = slice(*terms.indptr[row : row + 2])
        columns = terms.indices[span]
        effects = terms.data[span] * self._term_weights[columns]
        threshold = self._parameters.min_term_effect * np.abs(effects).max(initial=0)
        effects *= self._can_be_named[columns]

        def pick_strongest(gains: Floats) -> list[str]:
            chosen: list[str] = []
            for index in np.argsort(-gains, kind="stable"):
                if gains[index] <= threshold or len(chosen) == self._parameters.max_terms:
                    break
                if not subjects.overlaps(term := corpus.term(columns[index]), chosen):
                    chosen.append(term)
            return chosen

        return pick_strongest(effects), pick_strongest(-effects)
