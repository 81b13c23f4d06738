"""Finding what tells the drops on a subject from its keeps, without seeing patterns in noise."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from math import comb

from papertaste.papers.designs import designs_of
from papertaste.papers.model import Paper
from papertaste.papers.text import subject_terms
from papertaste.taste.evidence import Sample
from papertaste.taste.model import Trait
from papertaste.taste.subjects import names_a_design, subject_of

# There are few study types, so a mild sign is enough for them.
_CHANCE_FOR_FEW = 0.2
# Any two papers share some word. This bounds the chance that any of a group's words passes.
_CHANCE_FOR_WORDS = 0.25
_MOST_KEEPS_AFFECTED = 0.2
_MOST_BOUNDARIES = 10  # of one interest: the ranker learns the finer ones

_Tally = Counter[tuple[str, str]]


@dataclass(frozen=True)
class Boundary:
    trait: Trait
    drops: tuple[Sample, ...]
    keeps_affected: int
    chance: float  # of so clean a split if the marks had been dealt at random


def holds(trait: Trait, paper: Paper) -> bool:
    present = trait.key in (designs_of(paper) if trait.kind == "design" else subject_of(paper))
    return present != trait.absent


def boundaries(keeps: Sequence[Sample], drops: Sequence[Sample]) -> list[Boundary]:
    """Explain as many drops as can be, each by one trait. What drops have comes before what they
    lack, since "mouse studies" generalises less than "anything but trials"."""
    found: list[Boundary] = []
    left = [drop for drop in drops if not drop.contradicted]
    in_keeps = _tally(keeps) if left else Counter()
    for absent in (False, True):
        while keeps and left and len(found) < _MOST_BOUNDARIES:
            best = min(_convincing(keeps, in_keeps, left, absent), key=_preference, default=None)
            if not best:
                break
            found.append(best)
            explained = {drop.paper.id for drop in best.drops}
            left = [drop for drop in left if drop.paper.id not in explained]
    return found


def _preference(option: Boundary) -> tuple[float, int, int, Trait]:
    trait = option.trait
    plainness = 1 if trait.kind == "design" else 5
    in_titles = sum(trait.key in _title_terms(drop.paper) for drop in option.drops)
    return option.chance * plainness, -in_titles, -trait.key.count(" "), trait


def _convincing(
    keeps: Sequence[Sample], in_keeps: _Tally, drops: list[Sample], absent: bool
) -> Iterator[Boundary]:
    everyone = [*keeps, *drops]
    titles = Counter(term for s in everyone for term in _title_terms(s.paper))
    words = {Trait("term", term, absent) for term, count in titles.items() if count >= 2}
    few = {Trait("design", key, absent) for s in everyone for key in designs_of(s.paper)}
    in_drops = _tally(drops)

    def counts(trait: Trait) -> tuple[int, int]:
        kept, dropped = in_keeps[trait.kind, trait.key], in_drops[trait.kind, trait.key]
        return (len(keeps) - kept, len(drops) - dropped) if absent else (kept, dropped)

    sizes = Counter(sum(counts(trait)) for trait in words)
    for trait in few | words:
        kept, dropped = counts(trait)
        # "Anything without X" covers so much that a single keep refutes it.
        if not dropped or kept > (0 if absent else _MOST_KEEPS_AFFECTED) * min(len(keeps), dropped):
            continue
        chance = _chance(len(keeps), len(drops), kept + dropped, dropped)
        if trait not in few and (dropped < 2 or chance > _CHANCE_FOR_WORDS):
            continue
        covered = tuple(d for d in drops if holds(trait, d.paper))
        if trait not in few:
            # Tarone's correction: only words common enough to have passed count as tries.
            tries = sum(
                number
                for size, number in sizes.items()
                if _chance(len(keeps), len(drops), size, min(size, len(drops))) <= chance
            )
            passes = chance * tries <= _CHANCE_FOR_WORDS
        elif absent:
            passes = dropped >= 2 and chance <= _CHANCE_FOR_FEW / 2
        else:
            passes = dropped == len(drops) or chance <= _CHANCE_FOR_FEW
        if passes:
            yield Boundary(trait, covered, kept, chance)


@lru_cache(maxsize=1 << 13)
def _title_terms(paper: Paper) -> frozenset[str]:
    return frozenset(term for term in subject_terms(paper.title) if not names_a_design(term))


def _tally(samples: Sequence[Sample]) -> _Tally:
    tally: _Tally = Counter()
    for sample in samples:
        designs, words = set(designs_of(sample.paper)), set(subject_of(sample.paper))
        tally.update([("design", key) for key in designs] + [("term", term) for term in words])
    return tally


@lru_cache(maxsize=1 << 14)
def _chance(keeps: int, drops: int, size: int, dropped: int) -> float:
    """Fisher's one-sided test: that `dropped` or more of `size` papers are drops."""
    ways = sum(comb(drops, n) * comb(keeps, size - n) for n in range(dropped, min(size, drops) + 1))
    return ways / comb(keeps + drops, size)
