"""The turn-end checklist: what a discussion of one subject has shown so far."""

from dataclasses import dataclass, replace
from datetime import datetime, timedelta

from papertaste.i18n import SEMICOLONS, Text
from papertaste.memory import messages
from papertaste.memory.remarks.stance import stance_of
from papertaste.papers.identity import digest
from papertaste.papers.text import folded, shortened

SUSTAINED_FROM = 2  # follow-up questions
_PAUSE = timedelta(hours=6)
_MESSAGES_KEPT = 50


@dataclass(frozen=True)
class Discussion:
    last_at: str
    heard: tuple[str, ...] = ()  # digests: the messages themselves are not kept
    questions: int = 0
    extended: bool = False
    tone: int = 0
    words: str = ""
    sceptical: bool = False
    feedback_id: str = ""  # the one record that stands for it

    @property
    def score(self) -> int:
        if self.tone or self.sceptical:
            return self.tone
        return int(self.extended or self.questions >= SUSTAINED_FROM)

    @property
    def observed(self) -> Text:
        """What was seen, and no more."""
        seen = [messages.SAW_WORDS(words=shortened(self.words, 120))] if self.tone else []
        if self.score > 0 and self.questions >= SUSTAINED_FROM:
            seen.append(messages.SAW_QUESTIONS(count=self.questions))
        if self.score > 0 and self.extended:
            seen.append(messages.SAW_EXTENSION)
        return messages.OBSERVED(what=SEMICOLONS.join(seen))


def ongoing(earlier: Discussion | None, now: str) -> Discussion:
    """After a long pause it is a new discussion."""
    if (
        earlier
        and abs(datetime.fromisoformat(now) - datetime.fromisoformat(earlier.last_at)) < _PAUSE
    ):
        return replace(earlier, last_at=now)
    return Discussion(now)


def continued(so_far: Discussion, message: str) -> Discussion:
    """The discussion after one more message. The same message twice is one message."""
    if (mark := digest(folded(message))) in so_far.heard:
        return so_far
    stance = stance_of(message)
    after = replace(
        so_far,
        heard=(*so_far.heard, mark)[-_MESSAGES_KEPT:],
        questions=so_far.questions + stance.asks,
        extended=so_far.extended or stance.extends,
    )
    if stance.tone:
        return replace(after, tone=stance.tone, words=stance.words, sceptical=False)
    # Doubt cancels earlier interest, and leaves an earlier rejection standing.
    return replace(after, tone=min(after.tone, 0), sceptical=True) if stance.sceptical else after
