"""Tying the reader's words to the words of papers: translations, synonyms and abbreviations."""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import groupby

from papertaste.boolean.tree import And, Node, Not, Or, Term, all_of, any_of, leaves
from papertaste.papers.designs import PARTS
from papertaste.papers.model import Paper
from papertaste.papers.stop_words import GRAMMAR
from papertaste.papers.text import HAN
from papertaste.wishes import dictionary
from papertaste.wishes.loanwords import sounds_like
from papertaste.wishes.model import Glossary, Wish
from papertaste.wishes.vocabulary import Vocabulary, words_of
from papertaste.wishes.words.everyday import GENERAL

# The parts of a study design already have their names in both languages.
_BESIDE_ENGLISH = frozenset(HAN.findall(" ".join(PARTS.values())))
# Beside other words, the first kind of character is only grammar, and the second adds little.
_AFFIXES, _SLIGHT = frozenset("性可化式者"), {*"病症术法类打吃用做写降", "一个", "两个", "几个"}
_MOST_SENSES = 3
_ENOUGH_TO_REFUTE = 50  # fewer papers cannot show that a translation is wrong
_BESIDE_THE_BEST = 0.25  # a sense stays if papers say at least this much of it, beside the best


Pieces = list[tuple[str, tuple[str, ...]]]  # Chinese words, each with its English


class Grounder:
    """Chooses among a word's meanings by what some papers say. With no papers, the first count.

    With `sure_only`, a phrase is translated only if none of its words leaves much choice.
    With `steady`, the papers only fill in what the dictionary alone cannot translate.
    """

    def __init__(
        self,
        vocabulary: Vocabulary,
        glossary: Glossary = (),
        *,
        sure_only: bool = False,
        steady: bool = False,
    ) -> None:
        self.vocabulary, self.glossary, self._sure_only = vocabulary, dict(glossary), sure_only
        self._steady = steady
        self._phrases: dict[str, Pieces] = {}

    def wish(self, wish: Wish) -> Wish:
        return replace(
            wish, target=self.tree(wish.target), scope=wish.scope and self.tree(wish.scope)
        )

    def tree(self, node: Node) -> Node:
        """The tree, with each subject's other names beside it."""
        match node:
            case Term(text, "") if text in self.glossary:
                return any_of([node, *map(Term, self.glossary[text])])
            case Term(text, "") if text in _BESIDE_ENGLISH:
                return node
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
        """The English for a Chinese phrase, word by word. None if a word of it is not known."""
        words = list(self.words(chinese))
        if self._sure_only and not all(senses and self._is_sure(word) for word, senses in words):
            return None
        if not _is_complete(words):  # to leave out a word would widen the phrase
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
                label = f"type {piece[0].translate(str.maketrans('一二', '12'))}"
                yield piece, (self.vocabulary.completed(label) if piece == chinese else label,)
            elif piece.isascii():
                yield piece, (piece,)
            else:
                if piece not in self._phrases:
                    self._phrases[piece] = self._phrase(piece)
                yield from self._phrases[piece]

    def _phrase(self, chinese: str) -> Pieces:
        if not self.vocabulary.papers:
            return self._pieces(chinese)
        plain = Grounder(Vocabulary([]))._pieces(chinese)
        if self._steady and _is_complete(plain):
            return plain
        pieces = self._pieces(chinese)
        if not _is_complete(pieces) and _is_complete(plain):
            pieces = plain
        can_refute = len(self.vocabulary.papers) >= _ENOUGH_TO_REFUTE and not self._steady
        if not (can_refute and _is_complete(pieces)):
            return pieces
        # The pieces of a compound mean what the whole does only if papers use them side by side.
        for some in (pieces, [piece for piece in pieces if piece[0] not in _SLIGHT | GENERAL]):
            senses = [senses for _, senses in some]
            if len(some) == 1 or (some and self.vocabulary.has_together(senses)):
                return some
        return [(chinese, ())]

    def _pieces(self, chinese: str) -> Pieces:
        if dictionary.senses(chinese):
            return list(self._dictionary_words(chinese))
        if chinese.startswith("非") and len(chinese) > 2:
            (word, senses), *rest = self._pieces(chinese[1:])
            return [(f"非{word}", tuple(f"non-{sense}" for sense in senses)), *rest]
        fuller = dictionary.fuller_forms(chinese) if len(chinese) > 2 else ()
        if len(fuller) == 1 and (senses := self._chosen(dictionary.senses(fuller[0]))):
            return [(chinese, senses)]
        pieces = list(self._dictionary_words(chinese))
        # Beside an unknown piece, a proper name or a stray character shows that the cut is wrong.
        is_odd = any(len(w) == 1 or (s and not dictionary.is_ordinary(w)) for w, s in pieces)
        return [(chinese, ())] if not pieces or (is_odd and not _is_complete(pieces)) else pieces

    def _dictionary_words(self, chinese: str) -> Iterator[tuple[str, tuple[str, ...]]]:
        words = dictionary.words_in(chinese)
        # A borrowed name falls apart into single characters, and 推荐系统 does not.
        if sum(len(word) == 1 for word in words) > 1 and (
            borrowed := sounds_like(chinese, self.vocabulary)
        ):
            yield chinese, (borrowed,)
            return
        pieces: list[tuple[str, tuple[str, ...]]] = []
        for is_word, run in groupby(words, lambda word: len(word) > 1):
            parts = list(run)
            if is_word:
                pieces += [(word, self._chosen(dictionary.senses(word))) for word in parts]
            else:
                pieces += self._characters("".join(parts))
        if len(pieces) > 1:
            pieces = [(w, s) for w, s in pieces if w not in _AFFIXES and (s or w not in _SLIGHT)]
        if any(len(word) == 1 for word, _ in pieces) and not self._occur_together(pieces):
            # The cut may be wrong: 锥体外系 has nothing to do with 体外, "in vitro".
            pieces = list(self._only_true_words(chinese, dict(pieces)))
        yield from pieces

    def _characters(self, run: str) -> list[tuple[str, tuple[str, ...]]]:
        """Guess at characters that form no word of the dictionary, if papers bear the guess out."""
        longer = dictionary.long_forms(run) if len(run) == 2 else ()
        senses = self._used(tuple(sense for word in longer for sense in dictionary.senses(word)))
        if len(longer) == 1 and not self.vocabulary.papers:
            senses = dictionary.senses(longer[0])[:_MOST_SENSES]
        if senses or len(run) > 2:
            return [(run, senses or tuple(filter(None, [sounds_like(run, self.vocabulary)])))]
        return [(one, self._used(dictionary.senses(one)[:_MOST_SENSES])) for one in run]

    def _occur_together(self, pieces: list[tuple[str, tuple[str, ...]]]) -> bool:
        """Check whether some paper has a meaning of every piece."""
        papers = [
            {paper for sense in senses for paper in self.vocabulary.phrase_strengths(sense)}
            for _, senses in pieces
        ]
        return bool(set.intersection(*papers))

    def _only_true_words(
        self, chinese: str, known: dict[str, tuple[str, ...]]
    ) -> Iterator[tuple[str, tuple[str, ...]]]:
        """Keep the meanings of those words that a second way of cutting the phrase also finds."""
        import rjieba

        for is_known, run in groupby(rjieba.cut(chinese), lambda w: len(w) > 1 and w in known):
            words = list(run)
            yield from ((w, known[w]) for w in words) if is_known else [("".join(words), ())]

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


def _is_complete(pieces: Pieces) -> bool:
    return bool(pieces) and all(senses for _, senses in pieces)


def chinese_phrases(tree: Node) -> list[str]:
    """The subjects of a tree that need a translation."""
    texts = (term.text for term in leaves(tree) if not term.field)
    return [text for text in texts if HAN.search(text) and text not in _BESIDE_ENGLISH]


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

    # English needs no dictionary, which is slow to load.
    needs_names = any(HAN.search(t.text) or t.text in dict(glossary) for t in leaves(subject))
    return strength(Grounder(vocabulary, glossary).tree(subject) if needs_names else subject)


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
