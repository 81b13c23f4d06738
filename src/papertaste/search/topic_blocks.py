"""The search for a typed topic: a block for each of its concepts, all of which are required.

A block starts from the reader's own words. It gains their synonyms, and narrower things of the
same kind, such as the drugs of a class. What merely goes with the topic is never searched alone.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import groupby

from papertaste.boolean.tree import Term, any_of
from papertaste.papers.stop_words import GRAMMAR
from papertaste.papers.text import folded, is_content, names_a_subject, stem
from papertaste.search import concepts
from papertaste.search.concordance import Places
from papertaste.search.model import Clause, Concept
from papertaste.search.survey import Survey
from papertaste.taste.phrases import natural
from papertaste.wishes.topics import is_plain

_LONGEST_NAME = 4  # words
_NEEDED = 0.75  # the share of the keeps that a block must find, to be required beside another
_LED_BY_NAMES = 0.25  # the share of titles that name a drug in place of its class
_SPECIFIC = 0.5
_MOST_TERMS, _MOST_TRIED = 18, 12


def word_runs(topic: str) -> list[list[str]]:
    """Cut a topic at words such as "for" and "in". One that is not plain English has no runs."""
    words = re.findall(r"[^\W_]+|,", folded(topic)) if is_plain(topic) and topic.isascii() else []
    if {"and", "or", ","} & set(words):  # these may list several subjects
        return []
    return [list(run) for is_cut, run in groupby(words, GRAMMAR.__contains__) if not is_cut]


def topic_clauses(runs: Sequence[Sequence[str]], survey: Survey) -> list[Clause]:
    """Return the terms of a topic's blocks, the most needed first."""
    own = [concept for run in runs for concept in _concepts_in(run, survey)]
    blocks = [_block(concept, survey) for concept in own]
    # "Oral drugs" names nothing to search for, but the keeps may show which drugs are meant.
    says_more = any(word not in " ".join(c.name for c in own) for run in runs for word in run)
    if len(blocks) == 1 and says_more and not _is_a_class(own[0], survey):
        names = _substances([], survey)
        blocks += [names] if len(names) > 2 else []
    if len(blocks) > 1:
        shares = [survey.finds(any_of(c.tree for c in b)) / len(survey.kept) for b in blocks]
        blocks = [b for n, b in enumerate(blocks) if shares[n] >= _NEEDED or n < len(own) < 3]
    clauses = [
        (rank, Clause((concept,), "core" if survey.finds(concept.tree) else "probe", slot))
        for slot, block in enumerate(blocks)
        for rank, concept in enumerate(block[:_MOST_TERMS])
    ]
    return [
        clause
        for rank, clause in sorted(clauses, key=lambda pair: pair[0])
        if len(blocks) > 1 or survey.is_affordable(clause) or (not rank and not says_more)
    ]


def _concepts_in(run: Sequence[str], survey: Survey) -> Iterator[Concept]:
    """Yield the concepts in a run of words: the longest name that MeSH knows, or its subject words."""
    telling = [n for n, word in enumerate(run) if is_content(word) and names_a_subject(stem(word))]
    if not telling:
        return
    head, descriptors = telling[-1], survey.knowledge.descriptors
    spans = [(start, end) for start in range(head + 1) for end in range(len(run), head, -1)]
    names = {
        " ".join(run[start:end]): start for start, end in spans if end - start <= _LONGEST_NAME
    }
    plain = " ".join(run[max(telling[0], head - 1) : head + 1])
    used = [name for name in names if survey.finds(Term(name))]
    survey.to_look_up += used
    name = next(filter(descriptors.get, used), plain)
    # A word before it, as in "pediatric migraine", is required too if the keeps have it.
    for earlier in _concepts_in(run[: names[name]], survey):
        if survey.finds(earlier.tree) >= _NEEDED * len(survey.kept):
            yield earlier
    if not survey.is_vetoed(concept := survey.concept(name)):
        yield concept


def _block(concept: Concept, survey: Survey) -> list[Concept]:
    survey.trees(concept)  # its synonyms come from MeSH, so it is looked up first
    block = [_with_other_forms(concept, survey)]
    block += _narrower(block[0], survey)
    return _substances(block, survey) if _is_a_class(block[0], survey) else block


def _with_other_forms(concept: Concept, survey: Survey) -> Concept:
    """Add what the keeps call it: "postmenopausal" for "menopause", and their usual heading."""
    root = concept.words[0].rstrip("*")
    prefixed = (f"{prefix}{root}*" for prefix in ("post", "peri", "pre", "anti") if len(root) > 5)
    forms = [words for words in prefixed if survey.finds(Term(words, "tiab"))]
    forms += filter(None, [survey.index.long_form(concept.name, survey.kept)])
    words = [*concept.words, *(form for form in forms if form not in concept.words)]
    indexed = sum(bool(paper.mesh) for paper in survey.keeps)
    headings = (
        heading
        for heading in survey.headings
        if all(
            f" {word.rstrip('*')[:6]}" in f" {natural(heading)}"
            for word in concept.words[0].split()
        )
        and 2 * survey.finds(Term(heading, "mh")) >= indexed
    )
    return replace(concept, words=tuple(words), headings=concept.headings or tuple(headings)[:1])


def _narrower(concept: Concept, survey: Survey) -> Iterator[Concept]:
    """Yield what titles name in place of a concept, if MeSH files it under that or it is worded alike."""
    trees, roots = survey.trees(concept), {word[:5] for word in concept.name.split()}
    without = survey.kept - survey.in_titles(concept)
    lost = survey.kept - survey.index.find(concept.tree)
    tried = [c for c in survey.candidates if survey.in_titles(c) & without]
    tried.sort(key=lambda other: -len(survey.in_titles(other) & without))
    tried = [other for other in tried if " " in other.name or not survey.is_substance(other)]
    taken = [concept]
    for other in (*survey.former_concepts, *tried[:_MOST_TRIED]):
        words = other.name.split()
        is_alike = len(words) > 1 and any(word[:5] in roots for word in words)
        is_alike = is_alike and survey.specificity(other.tree) >= _SPECIFIC
        is_alike = is_alike and bool(
            other in survey.former_concepts or survey.in_titles(other) & lost
        )
        is_under = trees and any(tree.startswith(trees) for tree in survey.trees(other))
        if (
            (is_alike or is_under)
            and not _adds_nothing(other, taken)
            and survey.may_stay(Clause((other,)))
        ):
            taken.append(other)
            yield other


def _is_a_class(concept: Concept, survey: Survey) -> bool:
    """Check whether a concept is a kind of drug, by MeSH or by titles that name drugs in its place."""
    if survey.trees(concept) or survey.is_substance(concept):
        return survey.is_substance(concept)
    names = (survey.in_titles(c) for c in survey.candidates if survey.is_substance(c))
    instead: Places = frozenset().union(*names) & survey.near - survey.in_titles(concept)
    return len(instead) >= _LED_BY_NAMES * len(survey.near)


def _substances(block: list[Concept], survey: Survey) -> list[Concept]:
    """Extend a block by the drugs that the keeps are about, and by others of their families."""
    named = [concept for concept in survey.former_concepts if survey.is_substance(concept)]
    named += survey.drugs(survey.kept.difference(*map(survey.in_titles, block)))
    block = list(block)
    for concept in (*named, *survey.families([*block, *named])):
        if not _adds_nothing(concept, block) and survey.may_stay(Clause((concept,), "probe")):
            block.append(concept)
    return block


def _adds_nothing(concept: Concept, block: Sequence[Concept]) -> bool:
    return any(concepts.covers(words, concept.words[0]) for one in block for words in one.words)
