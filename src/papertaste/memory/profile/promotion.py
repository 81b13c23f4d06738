"""The five conditions under which feedback becomes a note in the profile."""

from collections.abc import Iterator, Mapping, Sequence, Set
from dataclasses import dataclass
from functools import cached_property
from typing import Literal

from papertaste.memory.remarks.intents import asks_to_remember, rejects_for_good
from papertaste.memory.remarks.model import Feedback
from papertaste.memory.remarks.themes import (
    Theme,
    named_theme,
    parts_of,
    phrases,
    stands_alone,
    themes_in,
)
from papertaste.papers.designs import whole
from papertaste.papers.text import folded

Condition = Literal[
    "asked_to_remember",
    "similar_weak_feedback",
    "cumulative_theme",
    "strong_with_reason",
    "never_again",
]

_MOST_THEMES = 3
_GENERALISES = whole(
    r"(?:this|that|these|such) (?:kind|sort|type|line)s? of|(?:my|our) (?:[\w-]+ ){0,4}"
    r"(?:direction|work|research|project|interests?|field|topic|thesis)"
    r"|(?:i|we) (?:\w+ |don't )?(?:work on|study|care about|focus on)"
    r"|(?:i'm|i am|we're|we are) (?:\w+ )?(?:working on|studying|focus(?:ed|ing) on|into)"
    r"|i (?:\w+ )?(?:love|like|hate|dislike|want)|interested in|more (?:papers |work )?on|in general"
    r"|这[类种]|此类|我.{0,10}(?:方向|课题|研究|工作)|我.{0,3}(?:喜欢|关注|关心|讨厌|在做|做的)|感兴趣"
)


@dataclass(frozen=True)
class Said:
    """A record with the title and the abstract (or summary) of its subject."""

    feedback: Feedback
    title: str = ""
    text: str = ""

    @cached_property
    def themes(self) -> tuple[Theme, ...]:
        """What the user named. The reason of an implicit record is an observation, and names nothing."""
        one = self.feedback
        if one.theme:
            return named_theme(one.theme)
        return () if one.implicit else themes_in(one.reason, one.sign)

    @cached_property
    def named(self) -> Mapping[tuple[str, ...], Theme]:
        return parts_of(self.themes)

    @cached_property
    def touched(self) -> dict[tuple[str, ...], Theme]:
        """What was named, and what the title is about. A judged reading says nothing of the title."""
        titled = () if self.feedback.aspect else phrases(self.title)
        return {**parts_of(titled), **self.named}

    @cached_property
    def borne_out(self) -> tuple[Theme, ...]:
        """The named themes that are no figure of speech.

        They are study types and styles, what the subject's own words confirm, and whatever the
        user speaks of as a lasting concern.
        """
        one = self.feedback
        if one.theme or one.remember or _GENERALISES.search(folded(one.reason)):
            return self.themes
        own = {word for phrase in phrases(f"{self.title}. {self.text}") for word in phrase.key}
        confirmed = (
            next((p for p in theme.parts() if p.kind != "phrase" or own.issuperset(p.key)), None)
            for theme in self.themes
        )
        return tuple(filter(None, confirmed))


@dataclass(frozen=True)
class Promotion:
    condition: Condition
    themes: tuple[Theme, ...]
    support: tuple[Said, ...]  # the newest last

    @property
    def latest(self) -> Said:
        return self.support[-1]

    @property
    def steering(self) -> tuple[Theme, ...]:
        """The themes by which papers can be told. All must hold, so a misreading matches too little."""
        told = [theme for theme in self.themes if theme.kind != "style"]
        if len(self.support) == 1:
            sure = bool(self.latest.borne_out)
        else:
            titled = parts_of(phrases(self.latest.title))
            sure = any(t.kind == "design" or t.subject_words > 1 or t.key in titled for t in told)
        # "Generic work on X" is not a dislike of X, and no search can tell what is generic.
        styled = self.latest.feedback.sign < 0 and len(told) < len(self.themes)
        return tuple(told) if sure and not styled and not self.latest.feedback.aspect else ()


def promotion(
    new: Said, recent: Sequence[Said], cherished: Set[str] = frozenset()
) -> Promotion | None:
    """What the newest record earns, given the verdicts on other subjects, the oldest first.

    `cherished` are words of the reader's topics and kept papers: titles alone never turn them into
    a dislike.
    """
    one = new.feedback
    # A dislike keeps all that was named, which narrows it.
    themes = ((one.sign > 0 and new.borne_out) or new.themes)[:_MOST_THEMES]
    if not one.sign:
        return None
    if not one.implicit:
        if one.remember or asks_to_remember(one.reason):
            return Promotion("asked_to_remember", themes, (new,))
        if one.sign < 0 and rejects_for_good(one.reason):
            return Promotion("never_again", themes, (new,))
        if abs(one.score) == 2 and _is_reusable(new):
            return Promotion("strong_with_reason", themes, (new,))
    others = [said for said in recent if said.feedback.subject != one.subject]
    return max(_patterns(new, others, cherished), key=_clarity, default=None)


def _is_reusable(said: Said) -> bool:
    return bool(said.borne_out) or any(theme.subject_words > 1 for theme in said.themes)


def _patterns(new: Said, others: Sequence[Said], cherished: Set[str]) -> Iterator[Promotion]:
    sign = new.feedback.sign
    for key, theme in new.touched.items():
        sharing = [*(said for said in others if key in said.touched), new]
        agreeing = [said for said in sharing if said.feedback.sign == sign]
        named = any(key in said.named for said in agreeing)
        if len(agreeing) < 2 or not (named or stands_alone(theme)):
            continue
        if sign < 0 and set(key) <= cherished and sum(key in s.named for s in agreeing) < 2:
            continue
        turned = max(
            (n for n, said in enumerate(sharing) if said.feedback.sign == -sign), default=-1
        )
        weak = [said for said in sharing[turned + 1 :] if said.feedback.score == sign]
        if len(weak) >= 2 and weak[-1] is new:
            yield Promotion("similar_weak_feedback", (theme,), tuple(weak))
        elif sign * sum(said.feedback.score for said in sharing) >= 2:
            yield Promotion("cumulative_theme", (theme,), tuple(agreeing))


def _clarity(found: Promotion) -> tuple[bool, int, int]:
    """What the user named comes first, then the fullest phrase."""
    (theme,) = found.themes
    return theme.key in found.latest.named, len(theme.key), len(found.support)
