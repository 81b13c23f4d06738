"""Telling that an idea has been had before."""

from collections.abc import Iterable

from papertaste.memory.ideas.model import Idea
from papertaste.papers.text import subject_terms

_ALIKE = 0.5  # the cosine between two sets of words
_LEAST_SHARED = 2


def _words(text: str) -> set[str]:
    # Cut short, so that "decoding" meets "decoder".
    return {term[:5] for term in subject_terms(text) if " " not in term}


def _likeness(one: set[str], other: set[str]) -> float:
    shared = len(one & other)
    enough = shared and (shared >= _LEAST_SHARED or one == other)
    return shared / (len(one) * len(other)) ** 0.5 if enough else 0


def resembling(idea: Idea, others: Iterable[Idea]) -> list[Idea]:
    """The ideas that are much like this one in title, or in title and summary; the closest first."""
    title, whole = _words(idea.title), _words(f"{idea.title}. {idea.summary}")
    scored = [
        (
            max(
                _likeness(title, _words(o.title)),
                _likeness(whole, _words(f"{o.title}. {o.summary}")),
            ),
            o,
        )
        for o in others
        if o.idea_id != idea.idea_id
    ]
    return [other for score, other in sorted(scored, key=lambda pair: -pair[0]) if score >= _ALIKE]
