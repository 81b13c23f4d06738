"""Tracks the signs of interest in a discussion about one paper or idea."""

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
    """What the user's messages about one subject have shown so far."""

    last_at: str
    heard: tuple[str, ...] = ()  # hashes of the messages; their text is not stored
    questions: int = 0
    extended: bool = False
    tone: int = 0
    words: str = ""
    sceptical: bool = False
    feedback_id: str = ""  # the single feedback record for this discussion

    @property
    def score(self) -> int:
        if self.tone or self.sceptical:
            return self.tone
        return int(self.extended or self.questions >= SUSTAINED_FROM)

    @property
    def observed(self) -> Text:
        """A description of the signs that were seen, used as the reason of the record."""
        seen = [messages.SAW_WORDS(words=shortened(self.words, 120))] if self.tone else []
        if self.score > 0 and self.questions >= SUSTAINED_FROM:
            seen.append(messages.SAW_QUESTIONS(count=self.questions))
        if self.score > 0 and self.extended:
            seen.append(messages.SAW_EXTENSION)
        return messages.OBSERVED(what=SEMICOLONS.join(seen))


def resume_or_start(earlier: Discussion | None, now: str) -> Discussion:
    """Return the earlier discussion, or a new one if there was a long pause."""
    if (
        earlier
        and abs(datetime.fromisoformat(now) - datetime.fromisoformat(earlier.last_at)) < _PAUSE
    ):
        return replace(earlier, last_at=now)
    return Discussion(now)


def add_message(so_far: Discussion, message: str) -> Discussion:
    """Return the discussion after one more message. A repeated message is ignored."""
    if (message_hash := digest(folded(message))) in so_far.heard:
        return so_far
    stance = stance_of(message)
    after = replace(
        so_far,
        heard=(*so_far.heard, message_hash)[-_MESSAGES_KEPT:],
        questions=so_far.questions + stance.asks,
        extended=so_far.extended or stance.extends,
    )
    if stance.tone:
        return replace(after, tone=stance.tone, words=stance.words, sceptical=False)
    # Doubt cancels earlier interest, but not an earlier rejection.
    return replace(after, tone=min(after.tone, 0), sceptical=True) if stance.sceptical else after
