"""The second part of the ranker: learns from keeps and drops, and scores each paper from 0 to 1."""

from collections.abc import Sequence
from math import sqrt
from typing import NamedTuple, Self

import numpy as np
from scipy import sparse
from scipy.sparse.linalg import LinearOperator, lsqr
from scipy.special import expit

from papertaste.papers.corpus import Flags, Floats
from papertaste.ranking.features import Features
from papertaste.ranking.parameters import DEFAULTS, ScorerParameters
from papertaste.taste.evidence import Sample


class Scores(NamedTuple):
    """Two scores for each paper. Their difference shows what the reader's drops cost it."""

    learned: Floats
    without_drops: Floats


class Scorer:
    """Ridge regression, with keeps as 1 and with drops and unrated papers as 0.

    It has no intercept, so a paper that is typical of the library gains a little. Scores are scaled
    by cross-validation on the marks, so a paper like the reader's usual keep scores about 0.8.
    With no keeps there is nothing to regress on, and similarity to a drop lowers the score instead.
    """

    term_weights: Floats  # after `fit`: the coefficient of each column of `Features.terms`
    _scores: Scores

    def __init__(self, parameters: ScorerParameters = DEFAULTS.scorer) -> None:
        self.parameters = parameters

    def fit(self, features: Features, samples: Sequence[Sample], influence: Floats) -> Self:
        """Learn from at least one keep or drop. `influence` multiplies each sample's weight.

        The papers to be scored must be in `features`, since they also serve as unrated examples.
        """
        kept = np.array([sample.score > 0 for sample in samples])
        size, term_count = features.terms.shape
        if kept.any():
            weights = self._weigh_samples(samples, kept) * influence
            coefficients, self._scores = self._regress(features.vectors, kept, weights)
            self.term_weights = coefficients[:term_count]
        else:
            nearest, cosines = features.find_nearest(range(size), ~kept)
            learned = np.exp(-self.parameters.drops_only_decay * cosines * influence[nearest])
            self.term_weights, self._scores = np.zeros(term_count), Scores(learned, np.ones(size))
        return self

    def score(self, rows: Sequence[int]) -> Scores:
        """Return the scores of some rows of the features that were fitted."""
        return Scores(self._scores.learned[list(rows)], self._scores.without_drops[list(rows)])

    def _weigh_samples(self, samples: Sequence[Sample], kept: Flags) -> Floats:
        parameters = self.parameters
        weights: Floats = (
            np.array([sample.confidence for sample in samples]) / parameters.plain_confidence
        )
        weights[[abs(sample.score) == 2 for sample in samples]] *= parameters.strong_mark
        if not kept.all():
            limit = parameters.max_drops_weight * weights[kept].sum()
            weights[~kept] *= min(1, limit / weights[~kept].sum())
        return weights

    def _regress(
        self, vectors: sparse.csr_array, kept: Flags, weights: Floats
    ) -> tuple[Floats, Scores]:
        """Return the coefficients, and the scores of all rows. The marked rows come first."""
        parameters, marked, size = self.parameters, len(kept), vectors.shape[0]

        def solve(matrix: sparse.csr_array, mark_weights: Floats) -> Floats:
            unrated = matrix.shape[0] - marked
            each = parameters.unrated_weight * mark_weights[kept].sum() / max(unrated, 1)
            targets = np.concatenate([kept, np.zeros(unrated)])
            all_weights = np.concatenate([mark_weights, np.full(unrated, each)])
            return _solve_ridge(matrix, targets, all_weights, parameters)

        coefficients = solve(vectors, weights)
        predictions = np.array(vectors @ coefficients, float)

        # To save time, the further fits use only some of the unrated papers.
        some = np.unique(np.linspace(marked, size, parameters.unrated_per_fold, False, dtype=int))
        subset = vectors[np.concatenate([np.arange(marked), some[some < size]])]
        # Each marked paper is predicted by a model that has not seen its mark.
        fold_of = np.argsort(np.argsort(kept, kind="stable")) % parameters.folds
        for fold in range(min(parameters.folds, marked)):
            held_out = fold_of == fold
            fold_predictions = subset @ solve(subset, weights * ~held_out)
            predictions[:marked][held_out] = fold_predictions[:marked][held_out]
        without_drops = vectors @ solve(subset, weights * kept)
        return coefficients, self._scale(predictions, without_drops, kept)

    def _scale(self, predictions: Floats, without_drops: Floats, kept: Flags) -> Scores:
        """Map predictions to 0..1, by where they lie between ordinary papers and the median keep."""
        parameters, keep_rows = self.parameters, np.flatnonzero(kept)
        ordinary = np.delete(predictions, keep_rows)
        low, high = np.percentile(
            ordinary if len(ordinary) else np.zeros(1),
            [parameters.low_percentile, parameters.high_percentile],
        )
        span = max(np.median(predictions[keep_rows]) - low, high - low, parameters.min_span)
        positions = (np.array([predictions, without_drops]) - low) / span
        return Scores(*expit(parameters.curve_slope * (positions - parameters.curve_midpoint)))


def _solve_ridge(
    rows: sparse.csr_array, targets: Floats, weights: Floats, parameters: ScorerParameters
) -> Floats:
    """Solve a weighted ridge regression with LSQR, whose time is linear in the number of rows."""
    roots, columns = np.sqrt(weights).astype(np.float32), rows.T
    weighted = LinearOperator(
        rows.shape,
        matvec=lambda vector: roots * (rows @ vector.astype(np.float32, copy=False)),
        rmatvec=lambda vector: columns @ (roots * vector).astype(np.float32, copy=False),
        dtype=np.float32,
    )
    damping, tolerance = sqrt(parameters.penalty), parameters.tolerance
    solution = lsqr(weighted, roots * targets, damp=damping, atol=tolerance, btol=tolerance)[0]
    return np.asarray(solution, np.float32)
