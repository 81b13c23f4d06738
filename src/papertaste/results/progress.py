"""How well the reports are doing."""

from dataclasses import dataclass
from pathlib import Path

from papertaste.i18n import Text
from papertaste.triage.history import Missed, Step, Tally


@dataclass(frozen=True)
class Progress:
    cycles: tuple[Tally, ...]
    grades: tuple[Tally, ...]
    missed: Missed | None
    lines: tuple[Text, ...]


@dataclass(frozen=True)
class Evaluated:
    """`learned` and `baseline` are the chance that a keep ranked above a drop."""

    verdict: str  # helped, hurt, unclear or too_early
    summary: Text
    learned: float | None
    baseline: float | None
    steps: tuple[Step, ...]
    chart: Path | None
    progress: Progress
