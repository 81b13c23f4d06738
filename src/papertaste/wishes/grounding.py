"""Tying the reader's words to the words of papers: translations, synonyms and abbreviations."""

import re
from collections.abc import Iterator
from dataclasses import replace

from papertaste.boolean.tree import And, Node, Not, Or, Term, all_of, any_of
from papertaste.papers.model import Paper
from papertaste.papers.stop_words import GRAMMAR
from papertaste.papers.text import HAN
from papertaste.wishes import dictionary
from papertaste.wishes.loanwords import sounds_like
from papertaste.wishes.model import Glossary, Wish
from papertaste.wishes.vocabulary import Vocabulary, words_of

_MOST_SENSES = 3
_BESIDE_THE_BEST = 0.25  # a sense stays if papers say at least this much of it, beside the best


class Grounder:
    """Chooses among a word's meanings by what some papers say. With no papers, the first count.

    With `sure_only`, a phrase is translated only if none of its words leaves much choice.
    """

    def __init__(
        self, vocabulary: Vocabulary, glossary: Glossary = (), *, sure_only: bool = False
    ) -> None:
        self.vocabulary, self.glossary, self._sure_only = vocabulary, dict(glossary), sure_only

    def wish(self, wish: Wish) -> Wish:
        return replace(
            wish, target=self.tree(wish.target), scope=wish.scope and self.tree(wish.scope)
        )

    def tree(self, node: Node) -> Node:
        """The tree, with each subject's other names beside it."""
        match node:
            case Term(text, "") if text in self.glossary:
                return any_of([node, *map(Term, self.glossary[text])])
            case Term(text, "") if HAN.search(text):
                return any_of([node, *filter(None, [self.translation(text)])])
            case Term(text, ""):
                return any_of([node, *map(Term, self._other_names(text))])
            case Term():
                return node
            case Not(part):
                return Not(self.tree(part))
            case And(parts):
                return all_of(map(self.tree, parts))
            case Or(parts):
                return any_of(map(self.tree, parts))

    def translation(self, chinese: str) -> Node | None:
        """The English for a Chinese phrase, word by word. None if no word of it is known."""
        words = list(self.words(chinese))
        if self._sure_only and not all(senses and self._is_sure(word) for word, senses in words):
            return None
        parts = [any_of(map(Term, senses)) for _, senses in words if senses]
        return all_of(parts) if parts else None

    def _is_sure(self, word: str) -> bool:
        return (
            word in self.glossary
            or not HAN.fullmatch(word)
            or 0 < len(dictionary.senses(word)) <= _MOST_SENSES
        )

    def words(self, chinese: str) -> Iterator[tuple[str, tuple[str, ...]]]:
        """Each word of a Chinese phrase with its chosen meanings, which may be none."""
        own = sorted(self.glossary, key=len, reverse=True)
        pattern = "|".join([*map(re.escape, own), r"[1-3一二]型", r"[a-z0-9-]+"])
        for piece in filter(None, re.split(f"({pattern})", chinese)):
            if piece in self.glossary:
                yield piece, self.glossary[piece]
            elif re.fullmatch(r"[1-3一二]型", piece):
                yield piece, (f"type {piece[0].translate(str.maketrans('一二', '12'))}",)
            elif piece.isascii():
                yield piece, (piece,)
            else:
                yield from self._dictionary_words(piece)

    def _dictionary_words(self, chinese: str) -> Iterator[tuple[str, tuple[str, ...]]]:
        words = dictionary.words_in(chinese)
        if len(words) > 1 and (borrowed := sounds_like(chinese, self.vocabulary)):
            yield chinese, (borrowed,)
            return
        unknown = ""
        for word in [*words, ""]:
            if len(word) == 1:
                unknown += word
                continue
            if unknown:
                yield from self._characters(unknown)
            unknown = ""
            if word:
                yield word, self._chosen(dictionary.senses(word))

    def _characters(self, run: str) -> Iterator[tuple[str, tuple[str, ...]]]:
        """Characters that form no word of the dictionary. A guess counts only if papers bear it out."""
        longer = dictionary.long_forms(run) if len(run) == 2 else ()
        senses = self._used(tuple(sense for word in longer for sense in dictionary.senses(word)))
        if len(longer) == 1 and not self.vocabulary.papers:
            senses = dictionary.senses(longer[0])[:_MOST_SENSES]
        if senses or len(run) > 2:
            yield run, senses or tuple(filter(None, [sounds_like(run, self.vocabulary)]))
        else:
            yield from (
                (character, self._used(dictionary.senses(character)[:_MOST_SENSES]))
                for character in run
            )

    def _chosen(self, senses: tuple[str, ...]) -> tuple[str, ...]:
        return self._used(senses) or senses[:_MOST_SENSES]

    def _used(self, senses: tuple[str, ...]) -> tuple[str, ...]:
        """The senses that titles, headings and abstracts dwell on, and do not only mention."""
        weights = {
            sense: sum(s**4 for s in self.vocabulary.phrase_strengths(sense).values())
            for sense in senses
        }
        best = max(weights.values(), default=0)
        kept = [sense for sense in weights if weights[sense] >= _BESIDE_THE_BEST * best > 0]
        return tuple(sorted(kept, key=lambda sense: -weights[sense])[:_MOST_SENSES])

    def _other_names(self, english: str) -> tuple[str, ...]:
        if long_form := self.vocabulary.long_form(english):
            return (long_form,)
        used = sum(self.vocabulary.phrase_strengths(english).values())
        if used > 2 or not self.vocabulary.papers:
            return ()
        return self._used(dictionary.synonyms(english))


def presence(subject: Node, paper: Paper, glossary: Glossary = ()) -> float:
    """How much one paper says of a subject, from 0 to 1."""
    vocabulary = Vocabulary([paper])

    def strength(node: Node) -> float:
        match node:
            case Term(text):
                return _mean([vocabulary.strengths(word).get(0, 0) for word in words_of(text)])
            case Not(part):
                return 1 - strength(part)
            case And(parts):
                return _mean(list(map(strength, parts)))
            case Or(parts):
                return max(map(strength, parts))

    return strength(Grounder(vocabulary, glossary).tree(subject))


def _mean(values: list[float]) -> float:
    return sum(values) / len(values) if values else 0


def as_words(node: Node) -> Node:
    """Split a tree's phrases into words, all of which are wanted, as a search does.

    A name with a letter or a number stays whole, since the "T" of "T cells" means nothing apart.
    """
    match node:
        case Term(text, ""):
            words = text.split()
            labelled = any(len(part) == 1 or part.isdigit() for part in re.split("[ -]", text))
            return (
                node
                if labelled
                else all_of(Term(w) for w in words if len(words) == 1 or w not in GRAMMAR)
            )
        case And(parts) | Or(parts):
            return (all_of if isinstance(node, And) else any_of)(map(as_words, parts))
        case _:
            return node
