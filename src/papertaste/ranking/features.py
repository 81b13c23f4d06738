"""The first part of the ranker: turns papers into sparse TF-IDF vectors."""

from collections.abc import Iterable, Sequence
from math import ceil, sqrt

import numpy as np
from scipy import linalg, sparse

from papertaste.papers.corpus import Corpus, Flags, Floats, normalise_rows
from papertaste.papers.model import Paper
from papertaste.papers.text import HAN
from papertaste.ranking.parameters import DEFAULTS, FeatureParameters
from papertaste.taste import subjects
from papertaste.taste.evidence import Sample

_ROWS_PER_BLOCK = 1000  # limits the memory used to compare papers

# Text that belongs to a marked paper: that paper's row, the text's weight, and the text as a title.
_Note = tuple[int, float, Paper]


class Features:
    """The vectors of some papers, one row for each. `papers` must begin with those of `samples`.

    `vectors` has all the features. `terms` has its first columns, which are those of `corpus`.
    """

    def __init__(
        self,
        papers: Sequence[Paper],
        samples: Sequence[Sample],
        parameters: FeatureParameters = DEFAULTS.features,
    ) -> None:
        notes = _collect_notes(samples, parameters)
        documents = [*papers, *(note for _, _, note in notes)]
        self.papers, self.corpus = papers, Corpus(documents)
        self.vectors = _add_notes(
            _vectorise(self.corpus, documents, parameters), notes, len(papers)
        )
        self.is_subject = subjects.subject_columns(self.corpus)
        self.terms = self.vectors[:, : len(self.is_subject)]
        marked_rows = [*range(len(samples)), *range(len(papers), len(documents))]
        self.in_marked_title_or_note = self.corpus.title[marked_rows].sum(axis=0) > 0

    def find_nearest(self, rows: Sequence[int], among: Flags) -> tuple[list[int], Floats]:
        """For each row, find the most similar of the rows flagged in `among`, and their cosine.

        Only subject terms count: shared stop words do not make papers look similar to a reader.
        """
        others = np.flatnonzero(among)
        other_terms = (self.terms[others] * self.is_subject).T.tocsr()
        other_terms.eliminate_zeros()
        nearest, similarities = [], []
        for start in range(0, len(rows), _ROWS_PER_BLOCK):
            block = rows[start : start + _ROWS_PER_BLOCK]
            cosines = (self.terms[block] @ other_terms).toarray()
            cosines[np.equal.outer(block, others)] = 0  # do not match a paper with itself
            nearest += list(others[cosines.argmax(axis=1)])
            similarities += list(cosines.max(axis=1))
        return nearest, np.array(similarities)


def _vectorise(
    corpus: Corpus, papers: Sequence[Paper], parameters: FeatureParameters
) -> sparse.csr_array:
    """Join the four groups of features: terms, character n-grams, LSA and metadata.

    Stop words and numbers are kept. They show a study's design, as in "were assigned to".
    """
    counts = parameters.title_count * corpus.title + corpus.abstract
    # N-grams make "lisinopril" a little like "enalapril", and 肺腺癌 like 腺癌.
    ngrams_by_word = _count_items(_ngrams(word, parameters) for word in corpus.words)
    ngrams = _tf_idf(counts[:, : len(corpus.words)] @ ngrams_by_word)
    groups = (
        (parameters.terms, _tf_idf(counts, np.where(corpus.is_pair, parameters.word_pair, 1))),
        (parameters.ngrams, ngrams),
        (parameters.latent, _project_latent(ngrams, parameters)),
        (parameters.metadata, _tf_idf(_count_items(map(_metadata, papers)))),
    )
    scaled = [sqrt(weight) * matrix for weight, matrix in groups]
    return sparse.hstack(scaled, format="csr", dtype=np.float32)


def _ngrams(word: str, parameters: FeatureParameters) -> list[str]:
    if not word.isalpha():
        return []
    if HAN.match(word):
        size = parameters.chinese_ngram_length
    else:
        word, size = f" {word} ", parameters.ngram_length
    return [word[start : start + size] for start in range(max(1, len(word) - size + 1))]


def _metadata(paper: Paper) -> list[str]:
    fields = {
        "subject": (*paper.mesh, *paper.keywords),
        "type": paper.publication_types,
        "journal": (paper.journal,),
        "author": (*paper.authors[:3], *paper.authors[3:][-2:]),
    }
    return [
        f"{name} {value.casefold()}" for name, values in fields.items() for value in values if value
    ]


def _count_items(rows: Iterable[Sequence[str]]) -> sparse.csr_array:
    """Build a matrix of counts, with a column for each distinct item."""
    column_of: dict[str, int] = {}
    columns, ends = [], [0]
    for row in rows:
        columns += [column_of.setdefault(item, len(column_of)) for item in row]
        ends.append(len(columns))
    layout = (
        np.ones(len(columns), np.float32),
        np.array(columns, np.int32),
        np.array(ends, np.int32),
    )
    return sparse.csr_array(layout, (len(ends) - 1, len(column_of) + 1))


def _tf_idf(counts: sparse.csr_array, column_weights: object = 1) -> sparse.csr_array:
    """Apply sublinear TF and smoothed IDF, then scale each row to length 1."""
    papers, columns = counts.shape
    idf = 1 + np.log((1 + papers) / (1 + np.bincount(counts.indices, minlength=columns)))
    values = (1 + np.log(counts.data)) * (idf * column_weights).astype(np.float32)[counts.indices]
    return normalise_rows(sparse.csr_array((values, counts.indices, counts.indptr), counts.shape))


def _project_latent(rows: sparse.csr_array, parameters: FeatureParameters) -> sparse.csr_array:
    """Project the rows on the principal components of a sample of them (LSA)."""
    sample = rows[:: ceil(rows.shape[0] / parameters.latent_sample)]
    size = sample.shape[0]
    gram = (sample @ sample.T).toarray()
    gram -= gram.mean(axis=0)
    gram -= gram.mean(axis=1, keepdims=True)
    # With few papers, the smaller components describe single papers and not subjects.
    dimensions = min(parameters.latent_dimensions, size // 3)
    if not dimensions:
        return sparse.csr_array((rows.shape[0], 1), dtype=np.float32)
    eigenvalues, axes = linalg.eigh(gram, subset_by_index=(size - dimensions, size - 1))
    usable = eigenvalues > parameters.min_eigenvalue
    components = sample.T @ (axes[:, usable] / np.sqrt(eigenvalues[usable]))
    return normalise_rows(sparse.csr_array(rows @ components - sample.mean(axis=0) @ components))


def _collect_notes(samples: Sequence[Sample], parameters: FeatureParameters) -> list[_Note]:
    """Collect the titles of each keep's neighbours in Zotero."""
    notes = []
    for row, sample in enumerate(samples):
        if sample.neighbours and sample.score > 0:
            notes.append((row, parameters.zotero_neighbours, Paper(". ".join(sample.neighbours))))
    return notes


def _add_notes(rows: sparse.csr_array, notes: list[_Note], papers: int) -> sparse.csr_array:
    """Add each note's vector to its paper's. The notes' rows follow the papers' rows."""
    if not notes:
        return rows
    owners, weights, _ = zip(*notes, strict=True)
    added = sparse.csr_array(
        (weights, (owners, range(len(notes)))), (papers, len(notes)), dtype=np.float32
    )
    return rows[:papers] + added @ rows[papers:]
