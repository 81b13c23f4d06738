"""The learned ranker: ridge regression from keeps, drops and the ordinary run of papers.

It has no intercept, so that being typical of the library counts a little in a paper's favour. The
scale comes from marked papers that were held out, so a score means "as good as what you keep".
"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from scipy import sparse
from scipy.sparse.linalg import LinearOperator, lsqr
from scipy.special import expit

from papertaste.papers.corpus import Corpus, Flags, Floats
from papertaste.papers.model import Paper
from papertaste.ranking.features import vectors
from papertaste.taste import subjects
from papertaste.taste.evidence import Sample

_PENALTY = 1.0
# Total weights, as shares of the keeps' total. A reader only sees near misses, so drops say less
# than keeps; unrated papers show what the ordinary run of papers looks like.
_DROPS, _UNRATED = 0.8, 0.3
# Beside the paper itself: what a comment on it names, and its neighbours in Zotero.
_COMMENT, _CONTEXT = 0.4, 0.1
_FOLDS, _UNRATED_IN_A_FOLD = 4, 200
_TELLING = 3


@dataclass(frozen=True)
class Likeness:
    paper: Paper
    cosine: float


class Ranker:
    """What the marks say of each paper, by its row.

    `papers` begin with those of `samples`, which are keeps and drops, at least one. `say` scales
    the weight of each sample.
    """

    def __init__(self, papers: Sequence[Paper], samples: Sequence[Sample], say: Floats) -> None:
        notes = _notes(samples)
        everything = [*papers, *(note for _, _, note in notes)]
        self.papers, self.corpus = papers, Corpus(everything)
        self._kept = np.array([sample.score > 0 for sample in samples])
        self._vectors = _with_notes(vectors(self.corpus, everything), notes, len(papers))
        self._is_subject = subjects.subject_columns(self.corpus)
        # A stray word of an abstract ("old", "relief") may weigh, but explains nothing to a reader.
        titles = self.corpus.title[[*range(len(samples)), *range(len(papers), len(everything))]]
        self._is_telling = self._is_subject & (titles.sum(axis=0) > 0)
        self._terms = self._vectors[:, : len(self._is_subject)]
        self._weights = np.zeros(len(self._is_subject))
        if self._kept.any():
            self.scores, self.unaided = self._fit(_sample_weights(samples, self._kept) * say)
        else:
            row, cosine = self._nearest(range(len(papers)), ~self._kept)
            self.scores, self.unaided = np.exp(-5 * cosine * say[row]), np.ones(len(papers))

    def _fit(self, weights: Floats) -> tuple[Floats, Floats]:
        """Scores from 0 to 1, near 0.8 for a paper like the usual keep; and those without drops."""
        kept, rated, size = self._kept, len(self._kept), len(self.papers)
        wanted = np.concatenate([kept, np.zeros(size - rated)])

        def with_unrated(own: Floats, count: int) -> Floats:
            share = _UNRATED * own[kept].sum() / max(count, 1)
            return np.concatenate([own, np.full(count, share)])

        solution = _ridge(self._vectors, wanted, with_unrated(weights, size - rated))
        raw = np.array(self._vectors @ solution, float)
        self._weights = solution[: len(self._weights)]
        few = np.unique(np.linspace(rated, size, _UNRATED_IN_A_FOLD, False, dtype=int))
        rows = np.concatenate([np.arange(rated), few[few < size]])
        training, fold_of = (
            self._vectors[rows],
            np.argsort(np.argsort(kept, kind="stable")) % _FOLDS,
        )
        for held in (fold_of == fold for fold in range(min(_FOLDS, rated))):
            others = with_unrated(weights * ~held, len(rows) - rated)
            raw[:rated][held] = (training @ _ridge(training, wanted[rows], others))[:rated][held]
        without_drops = _ridge(
            training, wanted[rows], with_unrated(weights * kept, len(rows) - rated)
        )
        ordinary = raw[wanted == 0] if size > kept.sum() else np.zeros(1)
        low, high = np.percentile(ordinary, [20, 95])
        span = max(np.median(raw[:rated][kept]) - low, high - low, 0.02)
        scaled = expit(3.2 * ((np.array([raw, self._vectors @ without_drops]) - low) / span - 0.55))
        return scaled[0], scaled[1]

    def _nearest(self, rows: Sequence[int], among: Flags) -> tuple[list[int], Floats]:
        others = np.flatnonzero(among)
        # Shared stop words are no likeness that a reader would see.
        marked = (self._terms[others] * self._is_subject).T.tocsr()
        marked.eliminate_zeros()
        nearest, likeness = [], []
        for start in range(0, len(rows), 1000):
            block = rows[start : start + 1000]
            cosines = (self._terms[block] @ marked).toarray()
            cosines[np.equal.outer(block, others)] = 0  # a paper is no evidence for itself
            nearest += list(others[cosines.argmax(axis=1)])
            likeness += list(cosines.max(axis=1))
        return nearest, np.array(likeness)

    def most_alike(self, rows: Sequence[int], *, kept: bool) -> list[Likeness | None]:
        """For each row, the keep or the drop that shares most of its subject."""
        if kept not in self._kept:
            return [None] * len(rows)
        found = zip(*self._nearest(rows, self._kept == kept), strict=True)
        return [Likeness(self.papers[row], float(cosine)) for row, cosine in found]

    def telling_terms(self, row: int) -> tuple[list[str], list[str]]:
        """Of the subjects in marked titles and comments, those that raised and lowered a score most."""
        span = slice(*self._terms.indptr[row : row + 2])
        columns = self._terms.indices[span]
        effects = self._terms.data[span] * self._weights[columns]
        least = 0.25 * np.abs(effects).max(initial=0)
        effects *= self._is_telling[columns]

        def strongest(signed: Floats) -> list[str]:
            chosen: list[str] = []
            for n in np.argsort(-signed, kind="stable"):
                if signed[n] <= least or len(chosen) == _TELLING:
                    break
                if not subjects.overlaps(term := self.corpus.term(columns[n]), chosen):
                    chosen.append(term)
            return chosen

        return strongest(effects), strongest(-effects)


def _notes(samples: Sequence[Sample]) -> list[tuple[int, float, Paper]]:
    """Words that go with a marked paper, each with the paper's row and a weight."""
    notes = []
    for row, sample in enumerate(samples):
        if sample.remark.terms and not sample.contradicted:
            notes.append((row, _COMMENT, Paper(". ".join(sorted(sample.remark.terms)))))
        if sample.neighbours and sample.score > 0:
            notes.append((row, _CONTEXT, Paper(". ".join(sample.neighbours))))
    return notes


def _with_notes(
    rows: sparse.csr_array, notes: list[tuple[int, float, Paper]], papers: int
) -> sparse.csr_array:
    if not notes:
        return rows
    owners, weights, _ = zip(*notes, strict=True)
    added = sparse.csr_array(
        (weights, (owners, range(len(notes)))), (papers, len(notes)), dtype=np.float32
    )
    return rows[:papers] + added @ rows[papers:]


def _sample_weights(samples: Sequence[Sample], kept: Flags) -> Floats:
    weights = np.array([s.confidence / 0.7 * (1.5 if abs(s.score) == 2 else 1) for s in samples])
    if not kept.all():
        weights[~kept] *= min(1, _DROPS * weights[kept].sum() / weights[~kept].sum())
    return weights


def _ridge(rows: sparse.csr_array, wanted: Floats, weights: Floats) -> Floats:
    """Solved by iteration, so the time grows in step with the marks and not with their square."""
    roots, columns = np.sqrt(weights).astype(np.float32), rows.T
    weighted = LinearOperator(
        rows.shape,
        matvec=lambda vector: roots * (rows @ vector.astype(np.float32, copy=False)),
        rmatvec=lambda vector: columns @ (roots * vector).astype(np.float32, copy=False),
        dtype=np.float32,
    )
    found = lsqr(weighted, roots * wanted, damp=_PENALTY**0.5, atol=1e-3, btol=1e-3)[0]
    return np.asarray(found, np.float32)
