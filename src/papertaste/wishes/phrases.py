"""Turning the words that name papers into Boolean trees: "trials or reviews in children"."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import groupby

from papertaste.boolean.tree import Node, Term, all_of, any_of, negated
from papertaste.i18n import Text
from papertaste.papers.text import HAN, stem
from papertaste.wishes import messages
from papertaste.wishes.items import NAMES, Item
from papertaste.wishes.words.everyday import PEOPLE, TRAILING

_LONGEST_NAME = 6  # words; a longer run is a sentence that was not understood
_WORDS = ("word", "general")


@dataclass(frozen=True)
class Name:
    """One thing that is named: a subject, a facet, an author and so on."""

    tree: Node
    merit: int = 0
    is_general: bool = False  # made of general words alone, such as "adverse events"


@dataclass
class Phrase:
    """Names and the words that join them. `doubts` tells where it could be read in another way."""

    items: Sequence[Item]
    doubts: list[Text] = field(default_factory=list)
    literal: bool = False

    def names(self) -> list[Name]:
        """Each thing on its own, whatever joins them."""
        return [
            name
            for run in _split(self.items, "or", "and", "comma", "of")
            for name in self._names(run)
        ]

    def alternatives(self) -> list[Node]:
        """The kinds of paper that it names, any one of which is meant."""
        choices = _split(self.items, "or", "and", "comma")
        if len(choices) > 1:
            self._check_list(choices)
        qualified = [len(_split(choice, "of")) > 1 for choice in choices]
        if sum(qualified) > 1:
            self.doubts.append(messages.TWO_READINGS)
        if sum(qualified) != 1 or len(choices) == 1:
            return [tree for choice in choices if (tree := self._all(choice))]
        # In "trials or reviews in children", the children belong to both.
        groups = [
            [tree for choice in _split(group, "or", "and", "comma") if (tree := self._all(choice))]
            for group in _split(self.items, "of")
        ]
        groups = list(filter(None, groups))
        return [all_of(map(any_of, groups))] if groups else []

    def _check_list(self, choices: list[list[Item]]) -> None:
        roles = [
            {"facet" if i.role == "facet" else "word" for i in c if i.role in NAMES}
            for c in choices
        ]
        joiners = {item.role for item in self.items} & {"or", "and", "comma"}
        # "Migraine and diabetes" may mean both at once.
        both_at_once = joiners == {"and"} and any("facet" not in kinds for kinds in roles)
        # "Acute or chronic pain" shares its noun.
        shared_noun = any(
            all(i.role == "general" for i in c if i.role in NAMES) for c in choices
        ) or (roles[-1] == {"facet", "word"} and choices[0][-1].role == "facet")
        # "Retrospective, single-centre studies" may be one kind of study.
        only_commas = all(i.text in (",", "、") for i in self.items if i.role in joiners)
        flaws = sum(any(item.merit < 0 for item in choice) for choice in choices)
        adjectives = only_commas and (flaws > 1 or ({"facet"} in roles and {"word"} in roles))
        if (both_at_once or adjectives) and not shared_noun:
            self.doubts.append(messages.EITHER_OR_BOTH)
        elif shared_noun or any(i.role == "non" for i in self.items):
            self.doubts.append(messages.TWO_READINGS)

    def _all(self, items: Sequence[Item]) -> Node | None:
        names = [name for run in _split(items, "of") for name in self._names(run)]
        # In "a geriatric ward", the ward adds nothing. A rule keeps every word.
        telling = [name for name in names if self.literal or not name.is_general]
        trees = [name.tree for name in telling or names]
        # In "blinded trials", the trials are implied.
        trial = Term("trial", "design")
        if trial in trees and any(name.merit > 0 and name.tree != trial for name in names):
            trees.remove(trial)
        return all_of(trees) if trees else None

    def _names(self, items: Sequence[Item]) -> Iterator[Name]:
        names: list[Name] = []
        is_negated = False
        for kind, run in groupby(items, _kind):
            group = list(run)
            if kind == "non":
                is_negated = True
            elif kind == "gloss" and names and group[0].tree:
                names[-1] = Name(any_of([names[-1].tree, group[0].tree]))
            elif kind in ("facet", "exact"):
                for item in group:
                    names.append(self._facet(item, is_negated))
                    is_negated = False
            elif kind in ("english", "chinese") and (
                name := _subject(group, PEOPLE if self.literal else TRAILING)
            ):
                if is_negated:  # an abstract that does not say "controls" may well have had them
                    self.doubts.append(messages.NEEDS_ABSENCE(words=group[0].text))
                names.append(Name(negated(name.tree)) if is_negated else name)
                is_negated = False
            elif kind in ("english", "chinese") and len(group) > _LONGEST_NAME:
                self.doubts.append(messages.TWO_READINGS)
        yield from names

    def _facet(self, item: Item, is_negated: bool) -> Name:
        assert item.tree
        if item.vague:
            self.doubts.append(messages.NEEDS_JUDGEMENT(words=item.text))
        return Name(negated(item.tree), -item.merit) if is_negated else Name(item.tree, item.merit)


def _kind(item: Item) -> str:
    if item.role not in _WORDS:
        return item.role
    return "chinese" if HAN.search(item.text) else "english"


def _subject(run: list[Item], trailing: frozenset[str]) -> Name | None:
    """Join words into the name of a subject, without the `trailing` ones that add nothing."""
    words = [item.text for item in run]
    while (
        words
        and stem(words[-1]) in trailing
        and (len(words) == 1 or run[len(words) - 2].role == "word")
    ):
        words.pop()
    is_chinese = bool(words and HAN.search(words[-1]))
    text = ("" if is_chinese else " ").join(words)
    if (
        len(text) < 2
        or not any(map(str.isalpha, text))
        or len(words) > _LONGEST_NAME * (1 + is_chinese)
    ):
        return None
    return Name(Term(text), is_general=all(item.role == "general" for item in run[: len(words)]))


def _split(items: Sequence[Item], *roles: str) -> list[list[Item]]:
    """The runs between items of these roles, leaving out any that name nothing."""
    runs = [list(run) for cut, run in groupby(items, lambda item: item.role in roles) if not cut]
    named: list[list[Item]] = []
    carried: list[Item] = []
    for run in runs:
        if any(item.role in NAMES for item in run):
            named.append(carried + run)
            carried = []
        else:
            carried += [item for item in run if item.role == "non"]
    return named
