"""What the ranker sees of a paper: its terms, pieces of its words, its field and its indexing."""

from collections.abc import Iterable, Sequence

import numpy as np
from scipy import linalg, sparse

from papertaste.papers.corpus import Corpus, unit_rows
from papertaste.papers.model import Paper
from papertaste.papers.text import HAN

# Each view's share of the likeness between two papers.
_TERMS, _PIECES, _LATENT, _INDEXING = 0.6, 0.35, 0.07, 0.05
_PAIR = 0.45  # beside a word
_DIMENSIONS, _MOST_DECOMPOSED = 40, 700


def vectors(corpus: Corpus, papers: Sequence[Paper]) -> sparse.csr_array:
    """A row for each paper. The first columns are the corpus's own.

    Stop words and numbers stay: they carry a study's design, as "were assigned to" does.
    """
    counts = 2 * corpus.title + corpus.abstract
    # Pieces make "lisinopril" a little like "enalapril", and 肺腺癌 like 腺癌.
    pieces = _tf_idf(counts[:, : len(corpus.words)] @ _counted(map(_pieces, corpus.words)))
    views = (
        (_TERMS, _tf_idf(counts, np.where(corpus.is_pair, _PAIR, 1))),
        (_PIECES, pieces),
        (_LATENT, _latent(pieces)),
        (_INDEXING, _tf_idf(_counted(map(_indexing, papers)))),
    )
    scaled = [share**0.5 * view for share, view in views]
    return sparse.hstack(scaled, format="csr", dtype=np.float32)


def _pieces(word: str) -> list[str]:
    if not word.isalpha():
        return []
    word, size = (word, 2) if HAN.match(word) else (f" {word} ", 5)
    return [word[start : start + size] for start in range(max(1, len(word) - size + 1))]


def _indexing(paper: Paper) -> list[str]:
    fields = {
        "subject": (*paper.mesh, *paper.keywords),
        "type": paper.publication_types,
        "journal": (paper.journal,),
        "author": (*paper.authors[:3], *paper.authors[3:][-2:]),
    }
    return [f"{name} {one.casefold()}" for name, values in fields.items() for one in values if one]


def _counted(rows: Iterable[Sequence[str]]) -> sparse.csr_array:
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


def _tf_idf(counts: sparse.csr_array, weights: object = 1) -> sparse.csr_array:
    papers, columns = counts.shape
    rarity = 1 + np.log((1 + papers) / (1 + np.bincount(counts.indices, minlength=columns)))
    values = (1 + np.log(counts.data)) * (rarity * weights).astype(np.float32)[counts.indices]
    return unit_rows(sparse.csr_array((values, counts.indices, counts.indptr), counts.shape))


def _latent(rows: sparse.csr_array) -> sparse.csr_array:
    """Latent semantic analysis: the main directions in which a sample of the papers varies."""
    sample = rows[:: -(-rows.shape[0] // _MOST_DECOMPOSED)]
    size = sample.shape[0]
    likeness = (sample @ sample.T).toarray()
    likeness -= likeness.mean(axis=0)
    likeness -= likeness.mean(axis=1, keepdims=True)
    # In a handful of papers, the lesser directions only tell one paper from another.
    dimensions = min(_DIMENSIONS, size // 3)
    if not dimensions:
        return sparse.csr_array((rows.shape[0], 1), dtype=np.float32)
    spread, axes = linalg.eigh(likeness, subset_by_index=(size - dimensions, size - 1))
    real = spread > 1e-4
    directions = sample.T @ (axes[:, real] / np.sqrt(spread[real]))
    return unit_rows(sparse.csr_array(rows @ directions - sample.mean(axis=0) @ directions))
