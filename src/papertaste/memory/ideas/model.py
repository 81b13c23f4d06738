"""A research idea, and the rules that give it its score and status."""

import re
from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from datetime import date
from itertools import count, takewhile
from typing import Any, Literal

from papertaste.i18n import Language
from papertaste.memory import messages
from papertaste.papers.text import folded

Status = Literal["proposed", "promising", "rejected", "in_progress", "done"]

_SLUG_LENGTH = 40


@dataclass(frozen=True)
class Idea:
    idea_id: str
    date: str = ""
    source_arxiv_ids: tuple[str, ...] = ()
    source_papers: tuple[str, ...] = ()  # those that are not on arXiv
    title: str = ""
    summary: str = ""
    user_connection: str = ""
    novelty_reason: str = ""
    actionability: str = ""
    status: Status = "proposed"
    explicitly_rejected: bool = False
    priority: str = ""
    feedback_score: int = 0
    feedback: str = ""
    notes: str = ""

    @property
    def is_decided(self) -> bool:
        """Whether the user's own word, and not the score, holds its status."""
        rejected = self.status == "rejected" and self.explicitly_rejected
        return rejected or self.status in ("in_progress", "done")


@dataclass(frozen=True)
class Vote:
    """One piece of feedback, with the status that its words state, if any."""

    id: str
    score: int
    reason: str = ""
    stated: Status | None = None


@dataclass(frozen=True)
class Step:
    """A vote that an idea has taken in, and what it would take to go back on it."""

    vote: Vote
    status: Status
    explicitly_rejected: bool
    feedback: str


@dataclass(frozen=True)
class Tally:
    steps: tuple[Step, ...] = ()
    score: int = 0  # as it was left; another value in the file was put there by hand
    # The votes and the status from before some votes went, in case the same votes come back.
    former: tuple[tuple[str, ...], Status, bool] | None = None


def with_status(idea: Idea, status: Status) -> Idea:
    return replace(idea, status=status, explicitly_rejected=status == "rejected")


def voted(idea: Idea, vote: Vote) -> Idea:
    total = idea.feedback_score + vote.score
    idea = replace(idea, feedback_score=total, feedback=vote.reason or idea.feedback)
    if vote.stated:
        return with_status(idea, vote.stated)
    if idea.is_decided or not vote.score:
        return idea
    if vote.score == -2 or total <= -2:
        return replace(idea, status="rejected", explicitly_rejected=False)
    return replace(idea, status="promising") if vote.score == 2 or total >= 2 else idea


def tallied(idea: Idea, tally: Tally, votes: Sequence[Vote]) -> tuple[Idea, Tally]:
    """Bring an idea into line with the votes that now stand, some of which may be new or gone."""
    pairs = zip(tally.steps, votes, strict=False)
    steps = [step for step, _ in takewhile(lambda pair: pair[0].vote.id == pair[1].id, pairs)]
    undone, fresh = tally.steps[len(steps) :], votes[len(steps) :]
    now = _before(idea, undone) if undone else idea
    for vote in fresh:
        steps.append(Step(vote, now.status, now.explicitly_rejected, now.feedback))
        now = voted(now, vote)
    # Whoever adds a line of feedback by hand and changes the score too has counted it already.
    if idea.feedback_score != tally.score and not undone:
        now = idea
    former = tally.former
    if former and former[0] == tuple(vote.id for vote in votes):
        if not idea.is_decided or idea.status == former[1]:  # else the user has spoken since
            now = replace(now, status=former[1], explicitly_rejected=former[2])
        former = None
    elif undone:
        former = tuple(step.vote.id for step in tally.steps), idea.status, idea.explicitly_rejected
    return now, Tally(tuple(steps), now.feedback_score, former)


def _before(idea: Idea, undone: Sequence[Step]) -> Idea:
    """What was set apart from the votes is not taken back with them."""
    first, votes = undone[0], [step.vote for step in undone]
    idea = replace(idea, feedback_score=idea.feedback_score - sum(vote.score for vote in votes))
    if any(vote.reason == idea.feedback for vote in votes):
        idea = replace(idea, feedback=first.feedback)
    if not idea.is_decided or any(vote.stated == idea.status for vote in votes):
        idea = replace(idea, status=first.status, explicitly_rejected=first.explicitly_rejected)
    return idea


_REFINABLE = ("title", "summary", "user_connection", "novelty_reason", "actionability")


def refined(idea: Idea, change: Idea, day: date, language: Language) -> Idea:
    """Take in what `change` fills in. Any wording that it replaces is kept in the notes."""
    given: dict[str, Any] = {
        name: value
        for name in (*_REFINABLE, "priority", "feedback")
        if (value := getattr(change, name))
    }
    notes = [] if change.notes in idea.notes else [f"{day}: {change.notes}"]
    notes += [
        f"{day}: {messages.FIELD_WAS(field=name, words=old).pick(language)}"
        for name in _REFINABLE
        if (old := getattr(idea, name)) and old not in given.get(name, old)
    ]
    return replace(
        idea,
        **given,
        source_arxiv_ids=tuple(dict.fromkeys(idea.source_arxiv_ids + change.source_arxiv_ids)),
        source_papers=tuple(dict.fromkeys(idea.source_papers + change.source_papers)),
        notes="\n".join(filter(None, [idea.notes, *notes])),
    )


def new_id(day: date, title: str, source: str, taken: Collection[str]) -> str:
    """Such as 2026-05-21-2605-00001-short-slug."""
    slug = "-".join(re.findall(r"[^\W_]+", folded(title))[:6])[:_SLUG_LENGTH].rstrip("-")
    base = "-".join(filter(None, [str(day), re.sub(r"\W+", "-", source), slug or "idea"]))
    names = (f"{base}-{number}" if number > 1 else base for number in count(1))
    return next(name for name in names if name not in taken)
