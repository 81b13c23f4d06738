"""Guessing from the words around a name whether the reader wants more or less of it.

This is a logistic regression on words and pairs of words. It learns from `examples/`.
"""

import random
import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cache
from math import exp, sqrt
from typing import NamedTuple

from papertaste.papers.text import HAN
from papertaste.wishes.examples import SLOT, Occasion, sentences
from papertaste.wishes.items import Item
from papertaste.wishes.scanning import Clause

TARGET, OTHER = "@", "#"  # in a masked sentence: the name in question, and any other name

_TOKEN = re.compile(r"[a-z]+(?:'[a-z]+)?|[\u3400-\u9fff@#]")
_LIST = re.compile(r"[@#](?:(?:[ 、/和或的]|and|or|of|in)*[@#])+")
_BREAK = re.compile(r"[,.;:!?()。—–]+| - ")
_SENTENCE = re.compile(r"[^.!?。]+[.!?。]*")
_NEGATOR = re.compile(r"not?|never|nothing|nobody|cannot|\w+n't|dont|[不没别未无]")
_PASSES, _RATE = 3, 0.8
# The chance from which the classifier decides alone, and from which it casts doubt on the grammar.
_SURE, _DOUBT = 0.85, 0.75


class Leaning(NamedTuple):
    """The chances that a name is wanted, unwanted, or only mentioned."""

    more: float
    less: float
    neither: float

    def settle(self, sign: int, *, is_firm: bool) -> int:
        """Weigh the grammar's reading, 1, -1 or 0, against these chances. 0 means "in doubt"."""
        guess, chance = (1, self.more) if self.more > self.less else (-1, self.less)
        if guess == sign or chance < (_SURE if is_firm else _DOUBT):
            return sign if is_firm or self.neither < _DOUBT else 0
        return guess if chance >= _SURE and not is_firm else 0


def leaning(clause: Clause, target: Sequence[Item], occasion: Occasion) -> Leaning:
    """Return the chances for the thing that some items of a clause name."""
    masked = clause.source
    for item in reversed(clause.names):
        start, end = item.span
        masked = f"{masked[:start]} {TARGET if item in target else OTHER} {masked[end:]}"
    masked = _LIST.sub(lambda names: TARGET if TARGET in names[0] else OTHER, masked)
    # An earlier sentence with a name of its own, as in "No reviews. The moon ...", is not about this.
    masked = "".join(s for s in _SENTENCE.findall(masked) if TARGET in s or OTHER not in s)
    weights = _weights("zh" if HAN.search(clause.source) else "en", occasion)
    return Leaning(*_chances(weights, list(_features(masked))))


def _examples(line: str) -> Iterator[tuple[list[str], int]]:
    for slot in SLOT.finditer(line):
        masked = SLOT.sub(OTHER, f"{line[: slot.start()]}{TARGET}{line[slot.end() :]}")
        yield list(_features(masked)), "+-0".index(slot[1])


def _features(masked: str) -> Iterator[str]:
    """Yield the words and short phrases, marked by where they stand beside the target."""
    yield ""  # the intercept
    yield from "?" * ("?" in masked)
    side = "<"
    for clause in _BREAK.split(masked):
        words = _TOKEN.findall(clause)
        # A clause with a name of its own says little of the target, or the opposite.
        place = "" if TARGET in words or OTHER not in words else f"{side}other "
        negation = ""
        for word in words:
            side = ">" if word == TARGET else side
            yield f"{place}{negation}{word}"
            yield from [f"{side}{word}"] * (TARGET in words)
            negation = "not " if _NEGATOR.fullmatch(word) else negation
        words = ["^", *words, "$"]
        for length in (2, 3):
            yield from (
                place + " ".join(words[n : n + length]) for n in range(len(words) - length + 1)
            )


@cache
def _weights(language: str, occasion: Occasion) -> dict[str, list[float]]:
    """Fit by stochastic gradient descent, which needs no numerical library."""
    examples = [example for line in sentences(language, occasion) for example in _examples(line)]
    weights: dict[str, list[float]] = defaultdict(lambda: [0.0, 0.0, 0.0])
    shuffle = random.Random(0).shuffle
    for _ in range(_PASSES):
        shuffle(examples)
        for features, label in examples:
            rate = _RATE / sqrt(len(features))
            steps = [rate * ((n == label) - p) for n, p in enumerate(_chances(weights, features))]
            for row in map(weights.__getitem__, features):
                row[0] += steps[0]
                row[1] += steps[1]
                row[2] += steps[2]
    return dict(weights)


def _chances(weights: dict[str, list[float]], features: list[str]) -> list[float]:
    rows = filter(None, map(weights.get, features))
    scores = [sum(column) for column in zip((0.0, 0.0, 0.0), *rows, strict=True)]
    odds = [exp(score - max(scores)) for score in scores]
    return [one / sum(odds) for one in odds]
