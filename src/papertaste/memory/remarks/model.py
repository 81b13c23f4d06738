"""A record of the feedback log, and the rules for which records count."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import Literal

from papertaste.papers.identity import digest
from papertaste.papers.stop_words import GRAMMAR
from papertaste.papers.text import folded, stem, tokens

Kind = Literal["paper", "idea", "preference", "undo"]
Aspect = Literal["close_reading", "citation_check"]

FEEDBACK_ID = re.compile(r"fb-[a-z2-7]{8}")
_RECALL_WORDS = frozenset(
    "user said say earlier previously noted recalled remembered feedback reason mentioned"
    " 用户 之前 先前 此前 曾 曾经 说 说过 提到 表示 认为 反馈 记录".split()
)
_MAX_COMPARED = 20
_MIN_DISTINCT_WORDS = 4  # words; a shorter reason, like "useful", may be said twice on purpose


@dataclass(frozen=True)
class Feedback:
    """One line of the feedback log.

    `name` identifies the subject: an identifier, a title or a theme. For an undo, it is the id of
    the withdrawn record.
    """

    kind: Kind
    name: str
    created_at: str
    score: int = 0
    reason: str = ""
    title: str = ""
    aspect: str = ""
    theme: str = ""
    implicit: bool = False
    remember: bool = False
    sequence: int = 0  # distinguishes equal records made in the same second
    wish: str = ""  # the tags of the wish that a statement was read as
    subject: str = ""  # the library's id for a paper, else the name

    @cached_property
    def id(self) -> str:
        """A hash of the content, so that a line written by hand also has an id."""
        content = (self.score, self.reason, self.aspect, self.theme, self.implicit, self.remember)
        return (
            f"fb-{digest(self.kind, self.name, self.created_at, *content, self.sequence, length=8)}"
        )

    @property
    def key(self) -> str:
        """The subject's key, for feedback that is not about a paper."""
        return folded(self.name) if self.kind == "preference" else self.name

    @property
    def sign(self) -> int:
        return (self.score > 0) - (self.score < 0)


@lru_cache(maxsize=1 << 10)
def _words(reason: str) -> frozenset[str]:
    stems = {stem(token) for token in tokens(folded(reason)) if token.isalnum()}
    return frozenset(stems - _RECALL_WORDS - (GRAMMAR - {"no", "not", "never"}))


def find_repeated(new: Feedback, earlier: Sequence[Feedback]) -> Feedback | None:
    """Return the earlier record on the same subject that `new` only repeats, if any."""
    same_aspect = [record for record in earlier[-_MAX_COMPARED:] if record.aspect == new.aspect]
    for record in reversed(same_aspect):
        if record.sign == new.sign and _covers(record, new, is_latest=record is same_aspect[-1]):
            return record
    return None


def _covers(old: Feedback, new: Feedback, *, is_latest: bool) -> bool:
    """Return whether `new` adds nothing to `old`."""
    same_day = old.created_at[:10] == new.created_at[:10]
    if new.implicit:
        return is_latest and (same_day or new.kind != "idea")
    adds = new.remember > old.remember or folded(new.theme) not in ("", folded(old.theme))
    if adds or old.score != new.score or (old.implicit and new.reason != old.reason):
        return False
    words = _words(new.reason)
    if not words:  # an idea's scores add up, so a bare score on a later day is a new one
        return is_latest and (new.kind != "idea" or same_day)
    return words <= _words(old.reason) and (is_latest or len(words) >= _MIN_DISTINCT_WORDS)


def drop_repeats(records: Iterable[Feedback]) -> list[Feedback]:
    """Return one subject's records without the repeats, oldest first."""
    kept: list[Feedback] = []
    for record in records:
        if not kept or not find_repeated(record, kept):
            kept.append(record)
    return kept


def current_verdict(records: Sequence[Feedback]) -> Feedback | None:
    """Return the latest explicit record about a subject, or else the latest record."""
    return max(
        reversed(records), key=lambda record: not (record.implicit or record.aspect), default=None
    )
