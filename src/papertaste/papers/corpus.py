"""Counts the words, and the pairs of neighbouring words, in a set of papers."""

from collections.abc import Callable, Sequence
from itertools import chain

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from papertaste.papers.model import Paper
from papertaste.papers.text import stems

Floats = NDArray[np.float64]
Flags = NDArray[np.bool_]


class Corpus:
    """Term counts in two sparse matrices, `title` and `abstract`, with a row for each paper.

    The columns are the stemmed words in sorted order, followed by the pairs of words.
    """

    def __init__(self, papers: Sequence[Paper]) -> None:
        texts = [stems(text) for paper in papers for text in (paper.title, paper.abstract)]
        self.words = sorted(set(chain.from_iterable(texts)))
        size = len(self.words)
        column_of = {word: column for column, word in enumerate(self.words)}
        tokens = np.fromiter(map(column_of.__getitem__, chain.from_iterable(texts)), np.int64)
        text_of = np.repeat(np.arange(len(texts), dtype=np.int32), list(map(len, texts)))
        is_word = np.array([word != "." for word in self.words], bool)[tokens]
        paired = is_word[:-1] & is_word[1:] & (text_of[:-1] == text_of[1:])
        # A pair is coded as one number: size * first word + second word.
        pairs, pair_of = np.unique((size * tokens[:-1] + tokens[1:])[paired], return_inverse=True)
        self._first = np.concatenate([np.arange(size), pairs // max(size, 1)])
        self._second = np.concatenate([np.arange(size), pairs % max(size, 1)])
        rows = np.concatenate([text_of[is_word], text_of[1:][paired]])
        columns = np.concatenate([tokens[is_word], size + pair_of], dtype=np.int32)
        counts = sparse.csr_array(
            (np.ones(len(rows), np.float32), (rows, columns)), (len(texts), len(self._first))
        )
        self.title, self.abstract = counts[0::2], counts[1::2]
        self.is_pair = np.arange(len(self._first)) >= size

    def term(self, column: int) -> str:
        """Return the word or the pair of words that a column counts."""
        first, second = self.words[self._first[column]], self.words[self._second[column]]
        return f"{first} {second}" if self.is_pair[column] else first

    def select_columns(self, accepts: Callable[[str], bool]) -> Flags:
        """Flag the columns in which every word passes the test."""
        passes = np.array(list(map(accepts, self.words)), bool)
        return np.asarray(passes[self._first] & passes[self._second])


def normalise_rows(matrix: sparse.csr_array) -> sparse.csr_array:
    """Scale each row to length 1, in place."""
    lengths = np.sqrt(matrix.power(2).sum(axis=1))
    matrix.data /= np.repeat(np.maximum(lengths, 1e-12), np.diff(matrix.indptr))
    return matrix
