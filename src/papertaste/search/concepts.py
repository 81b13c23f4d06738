"""Candidate concepts for an interest: the subjects that titles name, with their other names."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import lru_cache
from itertools import takewhile
from typing import NamedTuple

from papertaste.boolean.tree import Term
from papertaste.papers.model import Paper
from papertaste.papers.stop_words import GRAMMAR, RESEARCH
from papertaste.papers.text import folded, stem
from papertaste.search.concordance import Concordance, Places
from papertaste.search.model import Concept, Descriptor
from papertaste.taste.subjects import names_a_design

_LONGEST_PHRASE = 4
_FREE = 0.3
_SHORTEST_STEM = 6
_ENDINGS = re.compile(r"(?:ics?|ia|als?|e?s|e|y|ies|ers?|ions?|ing|ive)$")
# General on their own, but they complete a name: "bipolar disorder", "language model".
_COMPLETING = {"disease", "disorder", "agent", "model", "system", "factor"}
_PREFIXES = {"anti", "auto", "extra", "inter", "intra", "multi", "post", "semi", "trans", "ultra"}
_MOST_SYNONYMS = 3


class Edges(NamedTuple):
    """The subject word before a phrase, if any, and whether the phrase ends its run of them."""

    before: str
    ends: bool


@lru_cache(maxsize=1 << 13)
def phrases_in_title(paper: Paper) -> dict[str, Edges]:
    """Runs of subject words. Only titles are mined: they say what a paper is about."""
    parts = re.split(r"[^\w\s-]|\s-+\s|--", folded(paper.title))
    return dict(run for part in parts for run in _runs(re.findall(r"[^\W_]+", part)))


def _runs(words: list[str]) -> Iterator[tuple[str, Edges]]:
    subject = [_is_subject(word, False) for word in words]
    for start in range(len(words)):
        for end in range(start + 1, min(start + _LONGEST_PHRASE, len(words)) + 1):
            *leading, last = words[start:end]
            phrase, goes_on = " ".join(words[start:end]), _is_subject(last, bool(leading))
            named = goes_on or (leading and stem(last) in _COMPLETING)
            # Short words are mostly abbreviations, which mean something else in every field.
            alone = len(last) > 3 and last not in _PREFIXES
            if named and (leading or alone) and not names_a_design(phrase):
                yield (
                    phrase,
                    Edges(
                        words[start - 1] if start and subject[start - 1] else "",
                        not any(subject[end : end + 1]),
                    ),
                )
            if not goes_on:
                break


def names_in_titles(papers: Iterable[Paper]) -> Counter[str]:
    """How many titles have each phrase that is a name in its own right.

    "Failure" and "beta" are not, where they are nearly always part of something longer.
    """
    edges: dict[str, list[Edges]] = defaultdict(list)
    for paper in papers:
        for phrase, one in phrases_in_title(paper).items():
            edges[phrase].append(one)
    return Counter({phrase: len(seen) for phrase, seen in edges.items() if _stands_free(seen)})


def _stands_free(seen: list[Edges]) -> bool:
    # Many different words before it ("menstrual", "vestibular") leave "migraine" a name.
    same_before = max(Counter(e.before for e in seen if e.before).values(), default=0)
    return min(len(seen) - same_before, sum(e.ends for e in seen)) >= _FREE * len(seen)


def _is_subject(word: str, within_phrase: bool) -> bool:
    if not word.isascii() or stem(word) in RESEARCH or word.endswith(("ly", "ed")):
        return False
    if len(word) == 1 or word.isdigit():
        return within_phrase and len(word) < 3 and word not in ("a", "s")  # "vitamin d", "covid 19"
    return word not in GRAMMAR and not word[0].isdigit()


def is_phrase(words: str) -> bool:
    return words in dict(_runs(words.split()))


def concept_of(phrase: str, index: Concordance, near: Places) -> Concept:
    """The phrase, with a wildcard if its last word has several forms in the interest's papers."""
    *leading, last = phrase.split()
    root = _ENDINGS.sub("", last)
    root = root if len(root) >= _SHORTEST_STEM else _shared_start([stem(last), last])
    forms = [
        form
        for form in index.beginning_with(root)
        if len(form) <= len(root) + 4
        and index.find(Term(" ".join([*leading, form]), "tiab")) & near
    ]
    shared = _shared_start([*forms, last])
    if len(shared) >= 5 and (len(forms) > 1 or stem(last) != last):
        return Concept(phrase, (" ".join([*leading, f"{_shared_start([shared, stem(last)])}*"]),))
    return Concept(phrase, (phrase,))


def _shared_start(words: Sequence[str]) -> str:
    letters = takewhile(lambda column: len(set(column)) == 1, zip(*words, strict=False))
    return "".join(column[0] for column in letters)


def natural(heading: str) -> str:
    """ "Rhinitis, Allergic" as an author would write it: "allergic rhinitis"."""
    return " ".join(re.findall(r"[^\W_]+", " ".join(folded(heading).split(", ")[::-1])))


def covers(words: str, phrase: str) -> bool:
    """Whether whatever has the phrase also has these words, so that the phrase adds nothing."""
    pattern = re.escape(words).replace(r"\*", r"[\w*]*")
    return bool(re.search(rf"(?:^| ){pattern}(?: |$)", phrase))


def common_headings(papers: Sequence[Paper]) -> list[str]:
    counts = Counter(heading for paper in papers for heading in paper.mesh)
    return [heading for heading, count in counts.most_common() if count >= 2]


def with_mesh(
    concept: Concept,
    headings: Sequence[str],
    descriptors: Mapping[str, Descriptor | None],
    index: Concordance,
    near: Places,
) -> Concept:
    """Add the heading that names the same thing, and those of its entry terms that add to it."""
    descriptor = descriptors.get(concept.name)
    own = (h for h in headings if _same_words(natural(h), concept.name))
    heading = descriptor.heading if descriptor else next(own, None)
    if not heading:
        return concept
    words = list(concept.words)
    names = {natural(name) for name in (heading, *(descriptor.entry_terms if descriptor else ()))}
    used = {
        name: index.find(Term(name, "tiab")) for name in names if name.isascii() and len(name) > 3
    }
    for name in sorted(used, key=lambda name: (-len(used[name] & near), len(name), name)):
        # Only names that this field's authors really use, and mostly in this sense.
        in_use = 2 * len(used[name] & near) > len(used[name])
        if in_use and len(words) <= _MOST_SYNONYMS and not any(covers(w, name) for w in words):
            words.append(concept_of(name, index, near).words[0])
    return replace(concept, words=tuple(words), headings=(heading,))


def _same_words(heading: str, phrase: str) -> bool:
    telling = [{stem(w) for w in text.split()} - RESEARCH - GRAMMAR for text in (heading, phrase)]
    return telling[0] == telling[1]
