"""The search for a typed topic: a block for each of its concepts, all of which are required.

A block starts from the reader's own words. It gains their synonyms, and narrower things of the
same kind, such as the drugs of a class. What merely goes with the topic is never searched alone.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import groupby

from papertaste.boolean.tree import And, Node, Or, Term, all_of, any_of, leaves
from papertaste.papers.stop_words import GRAMMAR
from papertaste.papers.text import folded, is_content, names_a_subject, stem
from papertaste.search import concepts
from papertaste.search.concordance import Places
from papertaste.search.model import Clause, Concept
from papertaste.search.survey import Survey
from papertaste.taste.model import Cluster
from papertaste.taste.phrases import natural
from papertaste.wishes.topics import is_plain, searchable

_LONGEST_NAME = 4  # words
_NEEDED = 0.75  # the share of the keeps that a block must find, to be required beside another
_LED_BY_NAMES = 0.25  # the share of titles that name a drug in place of its class
_SPECIFIC = 0.5
_MOST_TERMS, _MOST_TRIED = 18, 12


def subjects_of(interest: Cluster, survey: Survey) -> list[list[list[str]]]:
    """Return each subject of an interest's topics, as runs of English words.

    A plain topic is cut at words such as "for" and "in". Of a translated word's meanings, the
    one that the keeps use most is taken. A topic that lists subjects with "and" gives none.
    """
    if all(is_plain(topic) and topic.isascii() for topic in interest.topics):
        each = [re.findall(r"[^\W_]+|,", folded(topic)) for topic in interest.topics]
        if any({"and", "or", ","} & set(words) for words in each):
            return []
        return [
            [list(run) for is_cut, run in groupby(words, GRAMMAR.__contains__) if not is_cut]
            for words in each
        ]

    def words_in(node: Node) -> list[list[str]]:
        if isinstance(node, Or):
            return words_in(max(node.parts, key=survey.finds))
        if isinstance(node, And):
            return [run for part in node.parts for run in words_in(part)]
        return [
            re.findall(r"[^\W_]+", term.text.lower()) for term in leaves(node) if not term.field
        ]

    tree = searchable(interest.topic_tree) if interest.topic_tree else None
    if isinstance(tree, Or) and (len(interest.topics) > 1 or isinstance(tree.parts[0], And)):
        return list(map(words_in, tree.parts))
    return [words_in(tree)] if tree else []


def topic_clauses(runs: Sequence[Sequence[str]], survey: Survey) -> list[Clause]:
    """Return the terms of a topic's blocks, the most needed first."""
    own = [concept for run in runs for concept in _concepts_in(run, survey)]
    blocks = [_block(concept, survey, is_alone=len(own) == 1) for concept in own]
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
    plain = _last_phrase(run[telling[0] : head + 1], survey)
    used = [name for name in names if survey.finds(Term(name))]
    survey.to_look_up += used
    name = next(filter(descriptors.get, used), plain)
    # A word before it, as in "pediatric migraine", is required too if the keeps have it.
    concept = survey.concept(name)
    for earlier in _concepts_in(run[: names[name]], survey):
        is_usual = survey.finds(earlier.tree) >= _NEEDED * len(survey.kept)
        # Papers name a drug without the words that qualify its class, such as "atypical".
        if is_usual and not (survey.is_substance(concept) and not survey.trees(earlier)):
            yield earlier
    if not survey.is_vetoed(concept):
        yield concept


def _last_phrase(words: Sequence[str], survey: Survey) -> str:
    """Return the longest ending of some words that the keeps mostly have as one phrase."""
    for start in range(max(0, len(words) - _LONGEST_NAME), len(words) - 1):
        phrase, apart = " ".join(words[start:]), all_of(map(Term, words[start:]))
        is_name = len(words) - start == 2 and not survey.trees(survey.concept(words[start]))
        if is_name or 2 * survey.finds(Term(phrase)) > survey.finds(apart):
            return phrase
    return words[-1]


def _block(concept: Concept, survey: Survey, *, is_alone: bool) -> list[Concept]:
    survey.trees(concept)  # its synonyms come from MeSH, so it is looked up first
    block = [_with_other_forms(concept, survey)]
    if short := survey.abbreviation(concept):
        block.append(short)
    block += _narrower(block[0], survey)
    is_class = _is_a_class(block[0], survey) if is_alone else survey.is_substance(concept)
    for heading in map(natural, block[0].headings if not survey.trees(concept) else ()):
        filed = Concept(heading, (heading,))  # the keeps' heading shows what MeSH calls it
        is_class |= bool(survey.trees(filed)) and survey.is_substance(filed)
    return _substances(block, survey) if is_class else block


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
    trees, root = survey.trees(concept), concept.name.split()[-1][:5]
    without = survey.kept - survey.in_titles(concept)
    lost = survey.kept - survey.index.find(concept.tree)
    tried = [c for c in survey.candidates if survey.in_titles(c) & without]
    tried.sort(key=lambda other: -len(survey.in_titles(other) & without))
    tried = [other for other in tried if " " in other.name or not survey.is_substance(other)]
    taken = [concept]
    for other in (*survey.former_concepts, *tried[:_MOST_TRIED]):
        words = other.name.split()
        is_alike = len(words) > 1 and any(word[:5] == root for word in words)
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
        if not _adds_nothing(concept, block) and survey.may_stay(Clause((concept,))):
            block.append(concept)
    return block


def _adds_nothing(concept: Concept, block: Sequence[Concept]) -> bool:
    return any(concepts.covers(words, concept.words[0]) for one in block for words in one.words)
