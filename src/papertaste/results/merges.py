"""Records that were taken for one paper."""

from dataclasses import dataclass

from papertaste.i18n import Text
from papertaste.papers.model import Paper


@dataclass(frozen=True)
class Merge:
    id: str
    reason: str  # identifier, stated_version, title or title_version
    explanation: Text
    records: tuple[Paper, Paper]  # each as its own source gave it
    undone: bool
