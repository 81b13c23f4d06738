"""Terms for keeps that share a method and no subject, such as reminders for doctors in any field.

Their titles have little in common, so this takes words from the abstracts too. Such words are
too general to stand alone. It finds pairs that are common in the keeps and rare in the library.
"""

from collections import Counter
from itertools import combinations
from math import log

from papertaste.papers.text import full_text, names_a_subject, terms
from papertaste.search.concepts import concept_of, with_spellings
from papertaste.search.model import Clause, Concept
from papertaste.search.survey import Survey

LEAST_KEEPS = 8
_LEAST_OTHERS = 200  # library papers, to show what is rare
_LEAST_FOUND = 3  # keeps that a pair finds
_RARE = 0.015  # the share of the other papers that a pair may find
_MOST_WORDS, _MOST_PAIRS = 30, 16
_FOUND_AGAIN, _LEAST_GAIN = 0.4, 1


def method_clauses(survey: Survey) -> list[Clause]:
    """Return pairs of words, the most useful first. The survey's keeps may be of several interests."""
    index, kept = survey.index, survey.kept
    others = len(index.papers) - len(survey.near | survey.dropped)
    if len(kept) < LEAST_KEEPS or others < _LEAST_OTHERS:
        return []

    def elsewhere(clause: Clause) -> float:
        return (len(index.find(clause.tree) - survey.near - survey.dropped) + 0.5) / others

    def keyness(concept: Concept) -> float:
        share = survey.finds(concept.tree) / len(kept)
        return share * log(share / elsewhere(Clause((concept,)))) if share else 0

    uses = Counter(term for paper in survey.keeps for term in set(terms(full_text(paper))))
    titled = Counter(term for paper in survey.keeps for term in set(terms(paper.title)))
    common = (
        term
        for term in sorted(uses)
        if uses[term] >= _LEAST_FOUND
        and _is_word(term)
        and (names_a_subject(term) or titled[term] > 1)
    )
    found = (with_spellings(concept_of(term, index, kept)) for term in common)
    named = {concept.words[0]: concept for concept in found if not survey.is_vetoed(concept)}
    words = sorted(named.values(), key=keyness, reverse=True)[:_MOST_WORDS]
    pairs = (Clause(pair, "method") for pair in combinations(words, 2) if _go_together(pair))
    options = [p for p in pairs if survey.finds(p.tree) >= _LEAST_FOUND and elsewhere(p) <= _RARE]
    options = list(filter(survey.is_affordable, options))
    worth = dict.fromkeys(kept, 1.0)

    def gain(clause: Clause) -> float:
        total = sum(worth[place] for place in index.find(clause.tree) & kept)
        return total * (2 if clause.name in survey.choices.former else 1)

    chosen: list[Clause] = []
    while (
        options
        and len(chosen) < _MOST_PAIRS
        and gain(best := max(options, key=gain)) >= _LEAST_GAIN
    ):
        chosen.append(best)
        options.remove(best)
        for place in index.find(best.tree) & kept:
            worth[place] *= _FOUND_AGAIN
    return chosen


def _is_word(term: str) -> bool:
    return term.isascii() and term.isalpha() and len(term) > 3


def _go_together(pair: tuple[Concept, Concept]) -> bool:
    """One of the two may be a general word of research, such as "intervention"."""
    first, second = (concept.name for concept in pair)
    return first[:5] != second[:5] and (names_a_subject(first) or names_a_subject(second))
