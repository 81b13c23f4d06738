"""A literature radar that learns a researcher's taste and shows its evidence."""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from papertaste.cycle.results import Cycle, Learned
    from papertaste.errors import PapertasteError
    from papertaste.i18n import Text
    from papertaste.learning.results import Taste
    from papertaste.library.results import Imported
    from papertaste.papers.model import Paper
    from papertaste.rules.replay import Replay
    from papertaste.search.results import NextQuery, Why
    from papertaste.standards.results import Standards
    from papertaste.workspace import Workspace

__all__ = [
    "Cycle",
    "Imported",
    "Learned",
    "NextQuery",
    "Paper",
    "PapertasteError",
    "Replay",
    "Standards",
    "Taste",
    "Text",
    "Why",
    "Workspace",
]

_HOMES = {
    "Cycle": "cycle.results",
    "Learned": "cycle.results",
    "NextQuery": "search.results",
    "Why": "search.results",
    "Standards": "standards.results",
    "Taste": "learning.results",
    "PapertasteError": "errors",
    "Imported": "library.results",
    "Replay": "rules.replay",
    "Text": "i18n",
    "Paper": "papers.model",
    "Workspace": "workspace",
}


def __getattr__(name: str) -> object:
    # Loaded on first use, so that `papertaste --help` starts at once.
    if name not in __all__:
        raise AttributeError(f"module 'papertaste' has no attribute {name!r}")
    return getattr(import_module(f"papertaste.{_HOMES[name]}"), name)
