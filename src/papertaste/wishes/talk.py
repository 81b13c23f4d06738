"""Telling mere talk from the words of a subject: "keep sneaking" from "androgens"."""

import re
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import cache
from itertools import groupby, pairwise

from papertaste.papers.text import HAN
from papertaste.wishes.examples import OCCASIONS, SLOT, sentences
from papertaste.wishes.items import NAMES, Item
from papertaste.wishes.scanning import Clause

_WORDS = ("word", "general")
_NAME = "@"


def without_talk(
    clauses: Sequence[Clause], is_subject: Callable[[str], bool] = lambda _: False
) -> list[Clause]:
    """Turn the words of talk into fillers, except those that are known to name a subject here."""
    stripped = [replace(clause, items=_strip(clause.items, is_subject)) for clause in clauses]
    names = tuple(item for clause in stripped for item in clause.items if item.role in NAMES)
    return [replace(clause, names=names) for clause in stripped]


def _strip(items: list[Item], is_subject: Callable[[str], bool]) -> list[Item]:
    talk: set[Item] = set()
    for is_words, group in groupby(items, lambda item: item.role in _WORDS):
        run = list(group)
        if is_words:
            talk.update(item for item in _talk_in(run) if not is_subject(item.text))
    return [replace(item, role="filler") if item in talk else item for item in items]


def _talk_in(run: list[Item]) -> list[Item]:
    """Return the talk at either end of a run of words. The "back" of "back pain" is none."""
    if all(_count(item.text) or item.text.isdigit() for item in run):
        return run
    found = []
    for items, side in ((run, "{} @"), (run[::-1], "@ {}")):
        edge = items[: next(n for n, item in enumerate(items) if not _count(item.text))]
        words = [item.text for item in edge]
        is_talk = sum(len(word) > 1 for word in words) > 1 or (
            words and 2 * _count(side.format(words[-1])) >= _count(words[-1])
        )
        found += edge if is_talk else []
    return found


def _count(words: str) -> int:
    if words == "非":  # the "non-" of a name
        return 0
    return _counts("zh" if HAN.search(words) else "en")[words]


@cache
def _counts(language: str) -> Counter[str]:
    """Count the words of the examples, and how often each stands just before or after a name."""
    lines = (line for occasion in OCCASIONS for line in sentences(language, occasion))
    text = SLOT.sub(_NAME, "\n".join(lines))
    if language == "zh":
        import rjieba

        words: list[str] = rjieba.cut(text, False)
    else:
        words = re.findall(r"[a-z]+(?:['-][a-z]+)*|[^ ]", text)
    return Counter(words) + Counter(" ".join(pair) for pair in pairwise(words) if _NAME in pair)
