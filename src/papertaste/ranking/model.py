"""What triage says of a paper."""

from dataclasses import dataclass
from typing import Literal

from papertaste.i18n import NOTHING, Text
from papertaste.papers.model import Paper
from papertaste.rules.model import Rule
from papertaste.taste.model import Preference

Grade = Literal["A", "B", "C", "D"]


@dataclass(frozen=True)
class Scale:
    """The score at which each grade begins."""

    a: float = 0.7
    b: float = 0.5
    c: float = 0.25

    def grade(self, score: float) -> Grade:
        floors: tuple[tuple[float, Grade], ...] = ((self.a, "A"), (self.b, "B"), (self.c, "C"))
        return next((grade for floor, grade in floors if score >= floor), "D")


grade_of = Scale().grade


@dataclass(frozen=True)
class Share:
    """An interest or a topic, as one that may claim places in the report."""

    key: str = ""
    name: Text = NOTHING
    claim: float = 0  # 1 for a full share
    on_trial: bool = False  # newly taken up, and hardly shown yet


@dataclass(frozen=True)
class Assessment:
    """Scores run from 0 to 1. `baseline` is None when there is no topic or rule to compute it from."""

    paper: Paper
    baseline: float | None
    score: float
    grade: Grade
    reason: Text = NOTHING
    preferences: tuple[Preference, ...] = ()
    rules: tuple[Rule, ...] = ()
    serves: Share = Share()
    terms: tuple[str, ...] = ()  # the words that spoke for it, as it writes them

    @property
    def barred(self) -> bool:
        return any(rule.kind.bars for rule in self.rules)
