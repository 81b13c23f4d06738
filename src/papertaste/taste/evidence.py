"""Layer one: the append-only log of what the reader said, and what each record is worth."""

import re
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Literal

from papertaste.i18n import Language
from papertaste.papers.identity import digest, title_key
from papertaste.papers.model import Paper
from papertaste.papers.text import HAN
from papertaste.taste.comments import Remark, read_comment
from papertaste.taste.verdicts import UNCLEAR

Direction = Literal["positive", "negative", "ambiguous", "withdrawn"]

CONVERSATION = "conversation"  # the origin of what comes from the feedback log
PAGE = "page"  # and of a mark made on the review page

_WITH_COMMENT, _WITHOUT_COMMENT = 0.9, 0.7
_UNTRANSLATED, _IMPLICIT, _DOUBTFUL = 0.9, 0.6, 0.4


@dataclass(frozen=True)
class Evidence:
    """One verdict on one paper. A `score` of None records that a mark was erased."""

    subject: str
    score: int | None
    origin: str
    created_at: str
    feedback: str = ""
    comment: str = ""
    explicit: bool = True
    source_file: str = ""
    source_row: int = 0
    title_translation: str = ""
    evidence_id: str = ""

    @property
    def direction(self) -> Direction:
        if self.score is None:
            return "withdrawn"
        return "positive" if self.score > 0 else "negative" if self.score < 0 else "ambiguous"

    @property
    def report(self) -> str:
        """Its source, with the numbered versions of one report taken as one."""
        return re.sub(r" \(\d+\)(?=\.\w+$)", "", self.source_file)

    def repeats(self, other: "Evidence") -> bool:
        same_word = self.score != UNCLEAR or self.feedback == other.feedback
        return same_word and (self.score, self.comment) == (other.score, other.comment)


@dataclass(frozen=True)
class Sample:
    """A record of the log together with its paper, as learning weighs it."""

    evidence: Evidence
    paper: Paper
    remark: Remark
    translation_missing: bool
    neighbours: tuple[str, ...] = ()  # titles of similar items in the reader's Zotero library

    @property
    def score(self) -> int:
        return self.evidence.score or 0

    @property
    def is_blank(self) -> bool:
        """A paper known only by its identifier has nothing to teach until its record arrives."""
        return not (self.paper.title or self.paper.abstract)

    @property
    def contradicted(self) -> bool:
        return self.remark.tone * self.score < 0

    @property
    def doubt(self) -> str:
        """Why this row is ambiguous, as a code; empty when it is not."""
        if self.evidence.score == UNCLEAR:
            said = self.evidence.origin == CONVERSATION
            return "neutral_feedback" if said else "unrecognised_feedback"
        return "comment_contradicts_feedback" if self.contradicted else ""

    @property
    def confidence(self) -> float:
        value = _WITH_COMMENT if self.evidence.comment else _WITHOUT_COMMENT
        value *= _UNTRANSLATED if self.translation_missing else 1
        value *= 1 if self.evidence.explicit else _IMPLICIT
        return round(value * (_DOUBTFUL if self.doubt else 1), 2)


def build_samples(
    log: Iterable[Evidence], papers: Mapping[str, Paper], language: Language
) -> list[Sample]:
    def sample(item: Evidence) -> Sample:
        paper = papers[item.subject]
        translated = title_key(item.title_translation) not in ("", title_key(paper.title))
        expected = language == "zh" and item.origin != CONVERSATION
        missing = expected and not translated and not HAN.search(paper.title)
        return Sample(item, paper, read_comment(item.comment, item.score or 0), missing)

    return [sample(item) for item in log]


def standing(log: Iterable[Evidence]) -> dict[str, list[Evidence]]:
    """Each paper's verdicts that have not been withdrawn, the oldest first."""
    verdicts: dict[str, list[Evidence]] = defaultdict(list)
    for item in log:
        earlier = verdicts[item.subject]
        if item.score is None:
            earlier[:] = [other for other in earlier if other.report != item.report]
        else:
            earlier.append(item)
    return verdicts


def in_force(log: Iterable[Evidence]) -> dict[str, Evidence]:
    """The verdict that counts for each paper: its latest explicit one, else its latest implicit."""
    return {
        subject: max(reversed(items), key=lambda item: item.explicit)
        for subject, items in standing(log).items()
        if items
    }


def samples_in_force(log: Sequence[Sample]) -> list[Sample]:
    """The part of the log that is learned from."""
    counted = in_force(sample.evidence for sample in log)
    return [s for s in log if counted.get(s.paper.id) is s.evidence and not s.is_blank]


def news(
    log: Iterable[Evidence], read: Iterable[Evidence], as_written: Iterable[Evidence] = ()
) -> list[Evidence]:
    """What a reading adds to the log, with ids. Reading the same thing twice adds nothing.

    `as_written` are the rows as papertaste filled them in, if it wrote the file.
    """
    written = {item.subject: [item] for item in as_written}
    history: dict[str, list[Evidence]] = defaultdict(list)
    for item in log:
        history[item.subject].append(item)
    # Where one file names a paper twice, its last mark stands and a blank does not.
    by_place = sorted(read, key=lambda item: item.score is not None)
    fresh = []
    for item in {(item.source_file, item.subject): item for item in by_place}.values():
        earlier = history[item.subject]
        if _is_new(item, [*written.get(item.subject, ()), *earlier]):
            earlier.append(identified(item, earlier))
            fresh.append(earlier[-1])
    return fresh


def identified(item: Evidence, earlier: Sequence[Evidence]) -> Evidence:
    """Its id follows from its paper's last record: their number falls when a merge is undone."""
    last = earlier[-1].evidence_id if earlier else ""
    name = digest(item.subject, item.source_file, item.score, item.comment, last)
    return replace(item, evidence_id=f"ev-{name}")


def _is_new(item: Evidence, earlier: list[Evidence]) -> bool:
    if same_file := [other for other in earlier if other.source_file == item.source_file]:
        return not item.repeats(same_file[-1])
    if item.score is None:
        return False
    # A copy of a report carries old marks, which must not outvote what was said since.
    if item.origin == "workbook":
        return not any(o.origin in (item.origin, PAGE) and item.repeats(o) for o in earlier)
    return not any(other.origin == item.origin and item.repeats(other) for other in earlier[-1:])
