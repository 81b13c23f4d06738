"""Feedback from conversation, ideas and the research profile."""

import datetime
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import fields, replace
from typing import Literal, get_args

from papertaste.context import Context
from papertaste.context.opening import Part
from papertaste.errors import PapertasteError
from papertaste.memory import brief as memory_brief
from papertaste.memory import messages
from papertaste.memory.ideas import book
from papertaste.memory.ideas.model import Idea, Status
from papertaste.memory.profile.file import profile_text
from papertaste.memory.remarks import recording
from papertaste.memory.remarks.model import Aspect, Feedback
from papertaste.memory.results import Brief, Ideas, Recorded, Restored, SavedIdea
from papertaste.papers.model import Paper
from papertaste.papers.text import clean

Subject = Literal["paper", "idea"]

MAX_TEXT = 20_000
MAX_RANKED = 2000
BUDGET, LEAST_BUDGET = 6000, 500


class MemoryService(Part):
    """Nothing here waits for a run to end or loads a numerical library."""

    @contextmanager
    def _up_to_date(self, date: datetime.date | None = None) -> Iterator[Context]:
        with self._open(date) as context:
            # Kept apart, so that a refused request does not forget what has reached the files.
            with context.store.transaction():
                recording.catch_up(context)
            with context.store.transaction():
                yield context

    def record(
        self,
        kind: Subject,
        name: str,
        score: int,
        reason: str = "",
        *,
        title: str = "",
        aspect: Aspect | None = None,
        theme: str = "",
        remember: bool = False,
        implicit: bool = False,
        date: datetime.date | None = None,
    ) -> Recorded:
        """One verdict, from -2 to 2. A paper is named by an identifier, an address or its title.

        `theme` says what the verdict is about beyond this one subject, where the reason does not.
        """
        if score not in range(-2, 3):
            raise PapertasteError(messages.SCORE_OUT_OF_RANGE(score=score))
        name, reason, title, theme = map(_bounded, (name, reason, title, theme))
        with self._up_to_date(date) as context:
            said = Feedback(
                kind,
                name,
                context.now,
                score,
                reason,
                title,
                aspect or "",
                theme,
                implicit,
                remember,
            )
            return recording.record(context, said)

    def remember(self, theme: str, *, liked: bool = True, reason: str = "") -> Recorded:
        """A lasting preference that the user states with no paper or idea at hand."""
        theme, reason = _bounded(theme), _bounded(reason)
        with self._up_to_date() as context:
            said = Feedback(
                "preference",
                theme,
                context.now,
                2 if liked else -2,
                reason,
                theme=theme,
                remember=True,
            )
            return recording.record(context, said)

    def check_turn(
        self,
        kind: Subject,
        name: str,
        message: str,
        *,
        title: str = "",
        date: datetime.date | None = None,
    ) -> Recorded:
        """Weigh the user's latest message about a subject, and record what the discussion shows."""
        with self._up_to_date(date) as context:
            about = Feedback(kind, _bounded(name), context.now, title=_bounded(title))
            return recording.check_turn(context, about, message[:MAX_TEXT])

    def undo(self, feedback_id: str | None = None) -> Recorded:
        """Withdraw a record, by default the latest, and all that came of it."""
        with self._up_to_date() as context:
            return recording.undo(context, feedback_id and _bounded(feedback_id))

    def restore(self) -> Restored:
        """Bring back the lines that last went from the feedback log, as after a broken save."""
        with self._up_to_date() as context:
            return recording.restore(context)

    def ideas(self, status: Status | None = None) -> Ideas:
        """The ideas, the oldest first."""
        with self._up_to_date() as context:
            found = book.open_ideas(context).ideas.values()
            return Ideas(
                tuple(i for i in found if status in (None, i.status)), tuple(context.warnings)
            )

    def add_idea(
        self,
        title: str,
        *,
        sources: Sequence[str] = (),
        liked: bool = False,
        date: datetime.date | None = None,
        **texts: str,
    ) -> SavedIdea:
        """`texts` are further fields of `Idea`. `liked` scores it 1, for a clearly warm response."""
        with self._up_to_date(date) as context:
            saved = book.add_idea(context, _draft(context, sources, title=title, **texts))
            if not (liked and saved.created):
                return saved
            reason = messages.OBSERVED(what=messages.SAW_WELCOME).pick(context.settings.language)
            said = Feedback("idea", saved.idea.idea_id, context.now, 1, reason, implicit=True)
            return replace(saved, idea=recording.record(context, said).idea or saved.idea)

    def update_idea(
        self, name: str, *, status: Status | None = None, sources: Sequence[str] = (), **texts: str
    ) -> SavedIdea:
        """Refine an idea without scoring it, or give it the status that the user has stated."""
        if status and status not in get_args(Status):
            raise PapertasteError(
                messages.BAD_STATUS(status=status, known=", ".join(get_args(Status)))
            )
        with self._up_to_date() as context:
            change = _draft(context, sources, **texts)
            return book.update_idea(context, _bounded(name), change, status)

    def brief(self, budget: int = BUDGET) -> Brief:
        """The profile, the rules, recent feedback and ideas, in at most `budget` characters."""
        if budget < LEAST_BUDGET:
            raise PapertasteError(messages.BUDGET_TOO_SMALL(least=LEAST_BUDGET))
        with self._up_to_date() as context:
            return memory_brief.brief(context, budget)

    def records(self, ids: Sequence[str]) -> list[Paper]:
        """The library's records of these papers, leaving out any that it lacks."""
        with self._open() as context:
            return list(filter(None, map(context.store.library.named, ids)))

    def profile(self) -> str:
        """The profile's Markdown; empty until there is one."""
        with self._up_to_date() as context:
            return profile_text(context)

    def standards(self) -> str:
        """The Markdown of the screening standards."""
        with self._open() as context:
            return memory_brief.standards_text(context)


def _bounded(text: str) -> str:
    if len(text) > MAX_TEXT:
        raise PapertasteError(messages.TEXT_TOO_LONG(most=MAX_TEXT))
    return clean(text)


def _draft(context: Context, sources: Sequence[str], **texts: str) -> Idea:
    if unknown := texts.keys() - {field.name for field in fields(Idea) if field.default == ""}:
        raise TypeError(f"an idea has no text named {unknown.pop()!r}")
    draft = Idea("", **{name: _bounded(text) for name, text in texts.items()})  # type: ignore[arg-type]
    return book.with_sources(context, draft, sources)
