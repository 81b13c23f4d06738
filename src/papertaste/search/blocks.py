"""Choosing the clauses of one interest's block.

A clause must be specific: most of the library papers that it finds lie near the interest, and PubMed
does not count too many. Among those, a greedy cover takes whichever finds most of what is still
poorly found, so that each kept paper ends up with a second way in, as the next such paper will need.
"""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import combinations
from statistics import mean, median

from papertaste.boolean.tree import Node, Or, Term, all_of, any_of, render
from papertaste.papers.model import Paper
from papertaste.papers.text import stem, terms
from papertaste.search import concepts
from papertaste.search.concordance import Concordance, Places
from papertaste.search.model import Clause, Concept, Knowledge
from papertaste.taste import subjects
from papertaste.taste.phrases import is_phrase, names_in_titles, natural, phrases_in_title

_NEAR = 0.5  # of the usual keep's closeness to the others
_SPECIFIC = 0.7
_NEIGHBOUR = 0.3  # what finding a neighbour is worth, beside a keep
_FOUND_AGAIN = 0.3  # what a paper is still worth each time it has been found
_LEAST_GAIN = 0.015  # of the number of keeps
_TITLED = 0.35  # of the papers that mention a word, the share that have it in their titles
_MOST_CLAUSES = 12
_MOST_PROBES = 2
_COINED = re.compile(
    r"[a-z]{8,}(?<!ic|al|ed|ly)(?<!ing|ion|ity|ive|ous|ory)(?<!ment|ness|ance|ence)(?<!s)"
)
_PAIR = 0.5  # a single concept is plainer than two, and is taken if it does half as well
_SMALL = 0.15  # the most of the interest that a term with one keep or none may find
_MOST_CANDIDATES, _MOST_PAIRED = 150, 10
# Hits a week in PubMed that a clause may bring: more for one that finds more of the keeps.
_FEW_HITS, _MANY_HITS = 15, 200


class BlockBuilder:
    def __init__(self, keeps: Sequence[Paper], index: Concordance, knowledge: Knowledge) -> None:
        self.keeps, self.index, self.knowledge = keeps, index, knowledge
        self.kept = index.places(keeps)
        self.near = self.kept | _neighbours(self.kept, index)
        self.headings = concepts.common_headings(keeps)
        self.too_broad: dict[Clause, float] = {}

    def clauses(self) -> list[Clause]:
        """The most useful first. One paper alone gives none."""
        candidates = list(self._candidates()) if len(self.keeps) > 1 else []
        core = self._cover([one for one in candidates if one.role == "core"])
        probes = [one for one in candidates if one.role == "probe"]
        return core + self._probes([p for p in probes if not any(_includes(c, p) for c in core)])

    def _probes(self, candidates: list[Clause]) -> list[Clause]:
        """Small subjects next door. They need add nothing here, where the old query found it all."""

        def aboutness(probe: Clause) -> float:
            words = probe.concepts[0].words[0]
            titled, mentions = (
                len(self.index.find(Term(words, field))) for field in ("ti", "tiab")
            )
            return titled**2 / (mentions + 1) * self._specificity(probe)

        named = [p for p in candidates if _is_a_name(p.concepts[0]) and aboutness(p) > 1]
        return sorted(named, key=aboutness, reverse=True)[:_MOST_PROBES]

    def _concept(self, phrase: str) -> Concept:
        plain = concepts.concept_of(phrase, self.index, self.near)
        return concepts.with_mesh(
            plain, self.headings, self.knowledge.descriptors, self.index, self.near
        )

    def _candidates(self) -> Iterator[Clause]:
        titles = names_in_titles(self.index.papers[place] for place in sorted(self.near))
        in_keeps = Counter(phrase for paper in self.keeps for phrase in phrases_in_title(paper))
        phrases = [phrase for phrase in titles if titles[phrase] + in_keeps[phrase] >= 2]
        phrases = sorted(phrases, key=lambda p: (-titles[p] - 2 * in_keeps[p], p))[
            :_MOST_CANDIDATES
        ]
        for name in map(natural, self.headings):
            in_use = self.index.find(Term(name, "tiab")) & self.near
            phrases += [name] if " " in name and in_use and is_phrase(name) else []
        found = {concept.words[0]: concept for concept in map(self._concept, phrases[::-1])}
        broad = []
        for concept in list(found.values())[::-1]:
            finds = len(self.index.find(concept.tree) & self.kept)
            clause = Clause((concept,), "core" if finds > 1 else "probe")
            if not self._is_a_subject(concept, titles[concept.name]):
                continue
            if not self._is_specific(clause):
                broad += [(finds, concept)] if finds >= 2 else []
            elif finds > 1 or 2 <= len(self.index.find(concept.tree) & self.near) <= _SMALL * len(
                self.near
            ):
                yield clause
        leading = [
            concept for _, concept in sorted(broad, key=lambda pair: -pair[0])[:_MOST_PAIRED]
        ]
        for pair in combinations(leading, 2):
            if _are_apart(pair) and self._is_specific(clause := Clause(pair)):
                yield clause

    def _is_a_subject(self, concept: Concept, titles: int) -> bool:
        """A lone word such as "attack" is in many abstracts, but few papers are about it."""
        mentions = len(self.index.find(Term(concept.name, "tiab")) & self.near)
        return (
            " " in concept.name
            or titles >= (_TITLED / 2 if concept.headings else _TITLED) * mentions
        )

    def _specificity(self, clause: Clause) -> float:
        found = self.index.find(clause.tree)
        return len(found & self.near) / (len(found) + 0.5)

    def _is_specific(self, clause: Clause) -> bool:
        return self._specificity(clause) >= _SPECIFIC and self._is_affordable(clause)

    def _is_affordable(self, clause: Clause) -> bool:
        finds = len(self.index.find(clause.tree) & self.kept)
        hits = self.knowledge.weekly_hits.get(render(clause.tree), 0)
        if hits <= max(_FEW_HITS, _MANY_HITS * (finds - 1) / len(self.kept)):
            return True
        self.too_broad[clause] = hits
        return False

    def _cover(self, candidates: list[Clause]) -> list[Clause]:
        share = min(_NEIGHBOUR, len(self.kept) / len(self.near))
        worth = {place: 1 if place in self.kept else share for place in self.near}
        finds = {one: self.index.find(one.tree) & self.near for one in candidates}
        merit = {
            one: self._specificity(one) ** 2 * _PAIR ** (len(one.concepts) - 1)
            for one in candidates
        }
        chosen: list[Clause] = []
        while candidates and len(chosen) < _MOST_CLAUSES:
            gains = {
                one: merit[one] * sum(worth[place] for place in finds[one]) for one in candidates
            }
            best = max(gains, key=gains.__getitem__)
            if gains[best] < _LEAST_GAIN * len(self.kept):
                break
            chosen = [*(one for one in chosen if not _includes(best, one)), best]
            for place in finds[best]:
                worth[place] *= _FOUND_AGAIN
            candidates = [one for one in candidates if not _includes(best, one)]
        return sorted(chosen, key=lambda one: -len(finds[one] & self.kept))

    def rescue(self, paper: Paper) -> Clause | None:
        """One paper may broaden the search only a little: by two things in its title, together."""
        profile = subjects.centre([paper])
        repeated = set(terms(paper.abstract))

        def weight(phrase: str) -> float:
            words = list(map(stem, phrase.split()))
            bonus = 1 if len(words) == 1 else 1.2 if " ".join(words) in repeated else 0.9
            return bonus * mean(profile.get(word, 0) for word in words)

        phrases = sorted(phrases_in_title(paper), key=lambda p: (-weight(p), p))
        options = [
            concepts.concept_of(p, self.index, self.near) for p in phrases if p.count(" ") < 2
        ][:8]
        groups = [
            group
            for size in (2, 3, 1)
            for group in combinations(options, size)
            if _are_apart(group)
        ]
        clauses = (Clause(group, "rescue") for group in groups)
        return next(
            (one for one in clauses if self._specificity(one) >= 0.3 and self._is_affordable(one)),
            None,
        )


def _neighbours(kept: Places, index: Concordance) -> Places:
    """The library's papers on the same subject, marked or not."""
    near, count = index.closeness(kept), len(kept)
    least = 3 * subjects.SAME_SUBJECT
    if count > 1:
        to_the_others = median((count * near[place] - 1) / (count - 1) for place in kept)
        least = max(subjects.SAME_SUBJECT, _NEAR * to_the_others)
    return frozenset(place for place, value in near.items() if value >= least)


def _is_a_name(concept: Concept) -> bool:
    """With no keep to vouch for it, a term must be in MeSH or look coined, as a new drug does."""
    return bool(concept.headings or _COINED.fullmatch(concept.name))


def _are_apart(group: Sequence[Concept]) -> bool:
    words = [word[:5] for concept in group for word in concept.name.split()]
    return len(words) == len(set(words))


def _includes(wider: Clause, other: Clause) -> bool:
    return all(
        any(
            concepts.covers(words, theirs.words[0])
            for theirs in other.concepts
            for words in mine.words
        )
        for mine in wider.concepts
    )


def block_tree(clauses: Sequence[Clause]) -> Node:
    """Clauses that begin with the same concept are written once: A AND (B OR C)."""
    partners: dict[Concept, list[Node]] = {}
    for clause in clauses:
        first, *rest = clause.concepts
        partners.setdefault(first, []).extend([all_of(c.tree for c in rest)] if rest else [])
    groups = [
        all_of([first.tree, any_of(rest)]) if rest else first.tree
        for first, rest in partners.items()
    ]
    # Not flattened, so that each concept keeps its own parentheses for the eye.
    return Or(tuple(groups)) if len(groups) > 1 else groups[0]
