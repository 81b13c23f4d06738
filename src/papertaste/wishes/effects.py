"""Checking a wish against the reader's papers: what it would move, and whether that is credible."""

from collections.abc import Mapping, Sequence, Set
from dataclasses import dataclass, replace
from functools import cached_property
from typing import TYPE_CHECKING, Literal

from papertaste.boolean.match import holds
from papertaste.boolean.tree import Term
from papertaste.papers.model import Paper
from papertaste.wishes.grounding import Grounder, chinese_phrases
from papertaste.wishes.model import ABOUT, ActiveWish, Glossary, Judged, Wish
from papertaste.wishes.vocabulary import Vocabulary

if TYPE_CHECKING:
    from papertaste.wishes.aboutness import Aboutness

Problem = Literal[
    "",
    "lowers_keeps",
    "lowers_feed",
    "unconfirmed",
    "outweighed",
    "no_paper",
    "untranslated",
    "needs_judgement",
]

DOUBTFUL = ("lowers_keeps", "lowers_feed", "unconfirmed")
NAMES_NO_PAPER = ("no_paper", "untranslated")
ENOUGH_PAPERS = 50  # fewer cannot show that a word names nothing, or most of the feed
_MUCH_OF_THE_KEEPS, _MOST_OF_THE_FEED = 0.4, 0.6


@dataclass(frozen=True)
class Effect:
    """The papers that a wish moves, the most moved first. A wish for "only" is told by what it lowers."""

    wish: Wish
    moved: tuple[Paper, ...]
    recent: int
    keeps_moved: tuple[Paper, ...]
    keeps: int
    problem: Problem
    translations: tuple[tuple[str, tuple[str, ...]], ...]  # each Chinese word, with its English
    outweighed_by: str = ""  # the reader's words

    @property
    def is_doubtful(self) -> bool:
        """Whether it goes so much against the reader's marks that they must be asked."""
        return self.problem in DOUBTFUL


@dataclass(frozen=True)
class Checker:
    """`judged` is None when there is no language model to judge papers."""

    recent: Sequence[Paper] = ()
    keeps: Sequence[Paper] = ()
    glossary: Glossary = ()
    judged: Judged | None = None
    asked_about: Set[str] = frozenset()  # the ids of wishes from comments that were held back

    @cached_property
    def _papers(self) -> list[Paper]:
        return list({paper.id: paper for paper in (*self.recent, *self.keeps)}.values())

    @cached_property
    def grounder(self) -> Grounder:
        return Grounder(Vocabulary(self._papers), self.glossary)

    @cached_property
    def _aboutness(self) -> "Aboutness":
        from papertaste.wishes.aboutness import Aboutness  # loads the numerical libraries

        return Aboutness(self.grounder, self.judged or {})

    def check(self, wish: Wish) -> Effect:
        degrees = dict(zip((paper.id for paper in self._papers), self._degrees(wish), strict=True))

        def moved(papers: Sequence[Paper]) -> tuple[Paper, ...]:
            concerned = (paper for paper in papers if degrees[paper.id] >= ABOUT)
            return tuple(sorted(concerned, key=lambda paper: -degrees[paper.id]))

        recent, keeps = moved(self.recent), moved(self.keeps)
        chinese = chinese_phrases(wish.target)
        translations = tuple(pair for phrase in chinese for pair in self.grounder.words(phrase))
        problem = self._problem(wish, len(recent), len(keeps))
        return Effect(wish, recent, len(self.recent), keeps, len(self.keeps), problem, translations)

    def as_meant(self, wish: Wish) -> Wish:
        """Read a subject that no paper mentions as an author or a journal, if one has that name."""
        target = wish.target
        if not isinstance(target, Term) or target.field:
            return wish
        if self.grounder.vocabulary.phrase_strengths(target.text):
            return wish
        names = (Term(target.text.title(), tag) for tag in ("au", "ta"))
        found = next((n for n in names if any(holds(n, paper) for paper in self._papers)), target)
        return replace(wish, target=found)

    def check_comment(self, wish: Wish) -> Effect:
        """Check a wish from comments. Once it was asked about, only the reader can apply it."""
        effect = self.check(wish)
        is_waiting = not effect.problem and wish.id in self.asked_about
        return replace(effect, problem="unconfirmed") if is_waiting else effect

    def _degrees(self, wish: Wish) -> list[float]:
        if not self._papers:
            return []
        measure = self._aboutness.raised if wish.direction == "more" else self._aboutness.lowered
        return list(measure(wish))

    def _problem(self, wish: Wish, moved: int, keeps_moved: int) -> Problem:
        if wish.kind == "judgement":
            return "needs_judgement" if self.judged is None else ""
        enough = len(self.recent) >= ENOUGH_PAPERS
        if wish.direction != "more" and keeps_moved >= max(2, _MUCH_OF_THE_KEEPS * len(self.keeps)):
            return "lowers_keeps"
        if wish.direction == "less" and enough and moved > _MOST_OF_THE_FEED * len(self.recent):
            return "lowers_feed"
        if moved or keeps_moved or not enough or wish.kind != "subject":
            return ""
        if not all(map(self.grounder.translation, chinese_phrases(wish.target))):
            return "untranslated"
        return "" if self._aboutness.degrees(wish.target).any() else "no_paper"


def against(effect: Effect, statements: Mapping[str, ActiveWish]) -> Effect:
    """Mark an effect as outweighed if a direct statement, found by its key, asks for the opposite."""
    stated = statements.get(effect.wish.key)
    if not stated or not stated.wish.opposes(effect.wish):
        return effect
    return replace(effect, problem="outweighed", outweighed_by=stated.words)
