"""The reader's keyword table."""

from collections.abc import Iterable
from dataclasses import dataclass

from papertaste.boolean.tree import Node, Term, all_of, any_of, negated


@dataclass(frozen=True)
class Keywords:
    required: tuple[tuple[str, ...], ...] = ()  # groups of synonyms, all of which must occur
    optional: tuple[str, ...] = ()
    excluded: tuple[str, ...] = ()

    def __bool__(self) -> bool:
        return bool(self.required or self.optional or self.excluded)

    def __or__(self, other: "Keywords") -> "Keywords":
        """Both tables' words. Groups that share a word are one group."""
        groups = list(self.required)
        for group in other.required:
            place = next(
                (n for n, mine in enumerate(groups) if set(mine) & set(group)), len(groups)
            )
            groups[place : place + 1] = [_joined(*groups[place : place + 1], group)]
        return Keywords(
            tuple(groups),
            _joined(self.optional, other.optional),
            _joined(self.excluded, other.excluded),
        )

    @property
    def search(self) -> Node | None:
        unwanted = [negated(either(self.excluded))] if self.excluded else []
        return all_of([*map(either, self.required), *unwanted]) if self.required else None


def either(words: Iterable[str]) -> Node:
    return any_of(Term(word, "tiab") for word in words)


def _joined(*lists: tuple[str, ...]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(word for words in lists for word in words))
