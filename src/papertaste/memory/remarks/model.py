"""One record of the feedback log, and which records count."""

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
_COMPARED = 20
_UNMISTAKABLE = 4  # words; "useful" may well be said twice


@dataclass(frozen=True)
class Feedback:
    """`name` is what the line calls its subject: an identifier, a title or a theme.

    For an undo it is the id of the record withdrawn.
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
    sequence: int = 0  # tells apart equal records of one second
    subject: str = ""  # the library's id for a paper, else the name

    @cached_property
    def id(self) -> str:
        """Made from the content, so that a line written by hand has one too."""
        said = (self.score, self.reason, self.aspect, self.theme, self.implicit, self.remember)
        return f"fb-{digest(self.kind, self.name, self.created_at, *said, self.sequence, length=8)}"

    @property
    def key(self) -> str:
        """The subject of anything but a paper."""
        return folded(self.name) if self.kind == "preference" else self.name

    @property
    def sign(self) -> int:
        return (self.score > 0) - (self.score < 0)


@lru_cache(maxsize=1 << 10)
def _words(reason: str) -> frozenset[str]:
    found = {stem(token) for token in tokens(folded(reason)) if token.isalnum()}
    return frozenset(found - _RECALL_WORDS - (GRAMMAR - {"no", "not", "never"}))


def repeated(new: Feedback, earlier: Sequence[Feedback]) -> Feedback | None:
    """The record on the same subject that already says what `new` says."""
    alike = [one for one in earlier[-_COMPARED:] if one.aspect == new.aspect]
    for one in reversed(alike):
        if one.sign == new.sign and _covers(one, new, is_latest=one is alike[-1]):
            return one
    return None


def _covers(old: Feedback, new: Feedback, *, is_latest: bool) -> bool:
    same_day = old.created_at[:10] == new.created_at[:10]
    if new.implicit:
        return is_latest and (same_day or new.kind != "idea")
    adds = new.remember > old.remember or folded(new.theme) not in ("", folded(old.theme))
    if adds or old.score != new.score or (old.implicit and new.reason != old.reason):
        return False
    words = _words(new.reason)
    if not words:  # an idea's scores add up, so a bare score on a later day is a new one
        return is_latest and (new.kind != "idea" or same_day)
    return words <= _words(old.reason) and (is_latest or len(words) >= _UNMISTAKABLE)


def counted(records: Iterable[Feedback]) -> list[Feedback]:
    """One subject's records without their repetitions, the oldest first."""
    kept: list[Feedback] = []
    for record in records:
        if not kept or not repeated(record, kept):
            kept.append(record)
    return kept


def verdict(records: Sequence[Feedback]) -> Feedback | None:
    """Of one subject's records, the latest explicit one, else the latest."""
    return max(reversed(records), key=lambda one: not (one.implicit or one.aspect), default=None)
