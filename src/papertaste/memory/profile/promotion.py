"""The five conditions under which feedback becomes a note in the profile."""

from collections.abc import Iterator, Sequence, Set
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Literal

from papertaste.boolean.tree import And, Term
from papertaste.errors import PapertasteError
from papertaste.memory.remarks.intents import asks_to_remember, rejects_for_good
from papertaste.memory.remarks.model import Feedback
from papertaste.papers.model import Paper
from papertaste.papers.text import spellings, subject_terms
from papertaste.wishes.comments import read_comment
from papertaste.wishes.model import JUDGEMENT, Direction, Glossary, Remark, Wish, kind_of
from papertaste.wishes.naming import read_tags
from papertaste.wishes.reading import read_statement

Condition = Literal[
    "asked_to_remember",
    "similar_weak_feedback",
    "cumulative_theme",
    "strong_with_reason",
    "never_again",
]

_MOST_NOTES = 3  # from one remark


@dataclass(frozen=True)
class Said:
    """A record with the title and the abstract (or summary) of its subject."""

    feedback: Feedback
    title: str = ""
    text: str = ""
    glossary: Glossary = ()

    @property
    def direction(self) -> Direction:
        return "more" if self.feedback.sign > 0 else "less"

    @cached_property
    def wishes(self) -> tuple[Wish, ...]:
        """What the user asked for. The reason of an implicit record is an observation, and asks nothing."""
        feedback = self.feedback
        with suppress(PapertasteError):  # a line edited by hand falls back on its words
            if wish := read_tags(feedback.wish, feedback.sign):
                return (wish,)
        if feedback.theme:
            # A theme that cannot be read is still remembered, for an agent to judge.
            unread = Wish(self.direction, Term(feedback.theme, JUDGEMENT))
            return read_statement(feedback.theme, self.direction).wishes or (unread,)
        if feedback.implicit:
            return ()
        return self._remark.wishes

    @property
    def already_read(self) -> bool:
        """Whether a paper was passed over only because the user knows it."""
        feedback = self.feedback
        is_dropped = feedback.kind == "paper" and feedback.score < 0 and not feedback.theme
        return is_dropped and self._remark.is_only_already_read

    @cached_property
    def _remark(self) -> Remark:
        paper = Paper(self.title, self.text)
        return read_comment(self.feedback.reason, self.feedback.score, paper, self.glossary)

    @cached_property
    def named(self) -> dict[str, Wish]:
        """The wishes that go the way of the verdict, by key. Others act only through their cluster."""
        is_stated = self.feedback.kind == "preference"
        return {w.key: w for w in self.wishes if is_stated or w.sign == self.feedback.sign}

    @cached_property
    def touched(self) -> dict[str, Wish]:
        """What was named, and the phrases of the title. A judged reading says nothing of the title."""
        pairs = [] if self.feedback.aspect else [t for t in subject_terms(self.title) if " " in t]
        titled = (
            Wish(self.direction, Term(words.lower()))
            for words in spellings(pairs, [self.title]).values()
        )
        return {**{wish.key: wish for wish in titled}, **self.named}

    @cached_property
    def broader(self) -> dict[str, Wish]:
        """The study facets within what was named: "mouse studies" are also animal studies."""
        facets = (
            replace(wish, target=part)
            for wish in self.named.values()
            if isinstance(wish.target, And)
            for part in wish.target.parts
            if isinstance(part, Term) and kind_of(part) == "facet"
        )
        return {wish.key: wish for wish in facets}


@dataclass(frozen=True)
class Promotion:
    condition: Condition
    wish: Wish | None  # None if the user asked to remember, and named nothing
    support: tuple[Said, ...]  # the newest last

    @property
    def latest(self) -> Said:
        return self.support[-1]

    @property
    def is_named(self) -> bool:
        """Whether the user named it, and it does not come from titles alone."""
        return not self.wish or any(self.wish.key in said.named for said in self.support)


def promotions(
    new: Said, recent: Sequence[Said], cherished: Set[str] = frozenset()
) -> list[Promotion]:
    """Return the notes that the newest record earns, given the verdicts on other subjects, oldest first.

    `cherished` are terms of the reader's topics and kept papers: titles alone never turn them into
    a dislike.
    """
    if not new.feedback.sign:
        return []
    wishes = list(new.named.values())[:_MOST_NOTES]
    if condition := _outright(new.feedback):
        return [Promotion(condition, wish, (new,)) for wish in wishes] or [
            Promotion(condition, None, (new,))
        ]
    if abs(new.feedback.score) == 2 and wishes and not new.feedback.implicit:
        return [Promotion("strong_with_reason", wish, (new,)) for wish in wishes]
    others = [said for said in recent if said.feedback.subject != new.feedback.subject]
    found = sorted(
        _patterns(new, others, cherished), key=lambda p: (not p.is_named, -len(p.support))
    )
    return found[:1]


def _outright(feedback: Feedback) -> Condition | None:
    if feedback.implicit:
        return None
    if feedback.remember or asks_to_remember(feedback.reason):
        return "asked_to_remember"
    return "never_again" if feedback.sign < 0 and rejects_for_good(feedback.reason) else None


def _patterns(new: Said, others: Sequence[Said], cherished: Set[str]) -> Iterator[Promotion]:
    sign = new.feedback.sign
    for key, wish in (new.broader | new.touched).items():
        sharing = [*(said for said in others if key in said.touched or key in said.broader), new]
        agreeing = [said for said in sharing if said.feedback.sign == sign]
        # Complaints of mice and of rats do not show that all animal studies are unwanted.
        if len(agreeing) < 2 or not any(key in said.touched for said in agreeing):
            continue
        words = set(subject_terms(wish.target.text)) if isinstance(wish.target, Term) else set()
        if sign < 0 and words and words <= cherished and sum(key in s.named for s in agreeing) < 2:
            continue
        turned = max(
            (n for n, said in enumerate(sharing) if said.feedback.sign == -sign), default=-1
        )
        weak = [said for said in sharing[turned + 1 :] if said.feedback.score == sign]
        if len(weak) >= 2 and weak[-1] is new:
            yield Promotion("similar_weak_feedback", wish, tuple(weak))
        elif sign * sum(said.feedback.score for said in sharing) >= 2:
            yield Promotion("cumulative_theme", wish, tuple(agreeing))
