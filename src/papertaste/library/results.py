"""The results of importing and exporting."""

from dataclasses import dataclass
from pathlib import Path

from papertaste.i18n import Text
from papertaste.papers.model import Paper


@dataclass(frozen=True)
class Imported:
    read: int
    added: int
    new_evidence: int
    warnings: tuple[Text, ...]
    format: str  # what the file was read as
    skipped: int
    without_abstract: int
    summary: Text | None  # the taste as it now stands, if it was worked out anew


@dataclass(frozen=True)
class Exported:
    path: Path
    written: int
    format: str
    warnings: tuple[Text, ...]


@dataclass(frozen=True)
class Merge:
    id: str
    reason: str  # identifier, stated_version, title or title_version
    explanation: Text
    records: tuple[Paper, Paper]  # each as its own source gave it
    undone: bool
