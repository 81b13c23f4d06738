"""The result of ranking a paper: its score, grade and reason."""

from dataclasses import dataclass
from typing import Literal

from papertaste.i18n import NOTHING, Text
from papertaste.papers.model import Paper
from papertaste.ranking.parameters import DEFAULTS
from papertaste.rules.model import Rule
from papertaste.taste.model import Preference

Grade = Literal["A", "B", "C", "D"]


@dataclass(frozen=True)
class Scale:
    """The score at which each grade begins."""

    a: float = DEFAULTS.grades.a
    b: float = DEFAULTS.grades.b
    c: float = DEFAULTS.grades.c

    def grade(self, score: float) -> Grade:
        floors: tuple[tuple[float, Grade], ...] = ((self.a, "A"), (self.b, "B"), (self.c, "C"))
        return next((grade for floor, grade in floors if score >= floor), "D")


grade_of = Scale().grade


@dataclass(frozen=True)
class Share:
    """The interest or topic that a paper belongs to, and its claim to places in the report."""

    key: str = ""
    name: Text = NOTHING
    claim: float = 0  # 1 for a full share
    on_trial: bool = False  # a new interest, of which few papers have been shown
    is_owed: bool = False  # the interest is owed a place, and this paper may take it
    fixed: float | None = None  # the share of the places that the reader gave the interest


@dataclass(frozen=True)
class Assessment:
    """One ranked paper. Scores run from 0 to 1. `baseline` is None without topics or rules."""

    paper: Paper
    baseline: float | None
    score: float
    grade: Grade
    reason: Text = NOTHING
    preferences: tuple[Preference, ...] = ()
    rules: tuple[Rule, ...] = ()
    serves: Share = Share()
    terms: tuple[str, ...] = ()  # the words that raised its score, as the paper spells them

    @property
    def barred(self) -> bool:
        """Whether an exclusion rule keeps the paper out of the report."""
        return any(rule.kind.bars for rule in self.rules)
