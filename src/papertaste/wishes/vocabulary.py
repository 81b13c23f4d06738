"""The words that some papers use, and how much each paper says of a word."""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from functools import cached_property, lru_cache
from itertools import pairwise
from math import exp, log

from papertaste.papers.model import Paper
from papertaste.papers.stop_words import GRAMMAR
from papertaste.papers.text import HAN, is_content, stem, stems

_IN_TITLE, _IN_HEADING = 3, 2  # each counts as this many uses in the abstract
_SATURATION = 2  # one use gives 0.39, two give 0.63, and a title gives 0.78
_WORDS_A_PIECE = 3  # how far apart the pieces of one name may stand
_ROOT = 5  # letters that two forms of a word share at least
# These change a word's meaning, so "hypertension" is not of the family of "tension".
_PREFIX = re.compile(
    r".{0,2}|non|anti|hyper|hypo|pre|post|sub|dis|mis|over|under|int(?:er|ra)|extra"
)
_NEGATION = ("non", "without")


class Vocabulary:
    """An index from each word to the papers that use it. Papers are known by their position."""

    def __init__(self, papers: Sequence[Paper]) -> None:
        self.papers = papers

    @cached_property
    def _uses(self) -> dict[str, dict[int, int]]:
        uses: dict[str, dict[int, int]] = defaultdict(dict)
        for position, paper in enumerate(self.papers):
            for word, count in _counts(paper).items():
                uses[word][position] = count
        return uses

    @cached_property
    def _by_beginning(self) -> dict[str, list[str]]:
        words = defaultdict(list)
        for word in self._uses:
            words[_spelled(word)[:4]].append(word)
        return words

    @cached_property
    def _by_ending(self) -> dict[str, list[str]]:
        words = defaultdict(list)
        for word in self.subjects:
            words[word[-_ROOT - 1 :]].append(word)
        return words

    @cached_property
    def subjects(self) -> list[str]:
        """The English words that some title or heading has, or that an abstract repeats."""
        return [
            w for w, uses in self._uses.items() if w.isascii() and max(uses.values()) >= _IN_TITLE
        ]

    def strengths(self, word: str) -> dict[int, float]:
        """How much each paper that uses a word, in any form, says of it: from 0 to 1."""
        counts: Counter[int] = Counter()
        for form in self._forms(word):
            counts.update(self._uses[form])
        return {position: 1 - exp(-count / _SATURATION) for position, count in counts.items()}

    def _forms(self, word: str) -> list[str]:
        alike = self._by_beginning.get(_spelled(word)[:4], ())
        forms = [form for form in alike if _is_form_of(_spelled(word), _spelled(form))]
        return forms + self._family(word)

    def has_together(self, pieces: Sequence[Sequence[str]]) -> bool:
        """Check whether some paper has one phrase of each piece, all within a few words."""
        papers = [
            {n for phrase in piece for n in self.phrase_strengths(phrase)} for piece in pieces
        ]
        forms = [
            {form for phrase in piece for word in words_of(phrase) for form in self._forms(word)}
            for piece in pieces
        ]
        span = _WORDS_A_PIECE * len(pieces)
        for paper in (self.papers[n] for n in set.intersection(*papers)):
            words = _stems(". ".join([paper.title, paper.abstract, *paper.mesh]))
            for start in (n for n, word in enumerate(words) if any(word in one for one in forms)):
                if not any(one.isdisjoint(words[start : start + span]) for one in forms):
                    return True
        return False

    def _family(self, word: str) -> list[str]:
        """Return the names that end in a word, if several do: "triptan" is in "sumatriptan"."""
        endings = self._by_ending.get(word[-_ROOT - 1 :], ()) if len(word) > _ROOT else ()
        names = [
            name
            for name in endings
            if name.endswith(word) and not _PREFIX.fullmatch(name.removesuffix(word))
        ]
        return names if len(names) > 1 else []

    def completed(self, label: str) -> str:
        """Add to a label, such as "type 1", the word that most often follows it in titles."""
        (word,) = words_of(label)
        titles = (_stems(self.papers[n].title) for n in self._uses.get(word, ()))
        following = Counter(
            after
            for title in titles
            for before, after in pairwise(title)
            if before == word and is_content(after)
        )
        return f"{label} {following.most_common(1)[0][0]}" if following else label

    def shared_by(self, positions: Sequence[int]) -> list[str]:
        """Return the words that all these papers use, and that some paper dwells on."""
        return [word for word in self.subjects if all(n in self._uses[word] for n in positions)]

    def rarity(self, papers_with_it: float) -> float:
        return log((len(self.papers) + 1) / (papers_with_it + 0.5)) + 0.05

    def phrase_strengths(self, phrase: str) -> dict[int, float]:
        """The same for a phrase, which is as strong as its weakest word."""
        each = [self.strengths(word) for word in words_of(phrase)]
        shared = set(each[0]).intersection(*each[1:]) if each else set()
        return {position: min(strengths[position] for strengths in each) for position in shared}

    @lru_cache(maxsize=1 << 8)  # noqa: B019
    def long_form(self, abbreviation: str) -> str:
        """What the papers abbreviate in this way, as in "atrial fibrillation (AF)"."""
        letters = abbreviation.removesuffix("s") if len(abbreviation) > 3 else abbreviation
        if not (letters.isascii() and letters.isalpha() and 2 <= len(letters) <= 5):
            return ""
        # Each later letter is inside the same word or begins the next: "pharmacokinetics (PK)".
        spelled = r"[a-z]*?(?:[ -](?:(?:and|of) )?)?".join(letters)
        defined = re.compile(rf"\b({spelled}[a-z]*) \({letters}s?\)")
        texts = (self.papers[n].abstract.lower() for n in self.strengths(stem(letters)))
        forms = Counter(found[1] for text in texts if (found := defined.search(text)))
        return max(forms, key=forms.__getitem__, default="")


def words_of(phrase: str) -> list[str]:
    """The words of a phrase that count. "Post-op" is one word, as in "postoperative"."""
    phrase = re.sub(
        r"\b(post|pre|anti|non|sub|co|re|multi)-(?=[a-z])|(?<=\b[a-z])\.(?=[a-z]\b)",
        r"\1",
        phrase.lower(),
    )
    return [word for word in _stems(phrase) if word not in GRAMMAR and word not in (".", "s")]


def _stems(text: str) -> Sequence[str]:
    # "Type 1" and "type II" are names, so the number stays with its word.
    romans = {"i": "1", "ii": "2", "iii": "3"}
    text = re.sub(
        r"\b([Tt]ype|[Pp]hase)[ -]([1-3]|I{1,3}|i{1,3})\b",
        lambda m: m[1] + romans.get(m[2].lower(), m[2]),
        text,
    )
    text = re.sub(r"(?<![\w.-])(\d{1,2}(?:\.\d+)?)-(?=[A-Za-z]{2})", r"\1", text)  # so is "2-bit"
    return [
        word
        for word in stems(
            re.sub(r"\b([Pp]ost|[Pp]re|[Aa]nti|[Mm]ulti|[Nn]on)-(?=[a-zA-Z]{3})", r"\1", text)
        )
        if word != "#"
    ]


@lru_cache(maxsize=1 << 13)
def _counts(paper: Paper) -> Counter[str]:
    counts: Counter[str] = Counter()
    headings = ". ".join(paper.mesh)
    for text, weight in ((paper.title, _IN_TITLE), (headings, _IN_HEADING), (paper.abstract, 1)):
        words = _stems(text)
        affirmed = [
            word
            for before, word in zip(("", *words), words, strict=False)
            if before not in _NEGATION
        ]
        counts.update(affirmed if weight == 1 else dict.fromkeys(affirmed, weight))
    return counts


@lru_cache(maxsize=1 << 16)
def _spelled(word: str) -> str:
    """One spelling for British and American English."""
    return re.sub(r"[ao]e(?=\w)", "e", re.sub(r"(?<=\w{3})our", "or", word)).replace("isa", "iza")


def _is_form_of(typed: str, word: str) -> bool:
    """Whether two words share a root, as "robotics" and "robot" do, or the first is cut short."""
    if typed == word or HAN.match(typed):
        return typed == word
    shared = next(
        (n for n, (a, b) in enumerate(zip(typed, word, strict=False)) if a != b),
        min(len(typed), len(word)),
    )
    if shared == _ROOT - 1:  # "manic" and "mania"
        return len(typed) == len(word) == _ROOT and {typed[-1], word[-1]} == {"a", "c"}
    cut_short = shared == len(typed) > _ROOT
    return cut_short or (
        shared >= max(_ROOT, min(len(typed), len(word)) - 3, 0.6 * max(len(typed), len(word)))
    )
