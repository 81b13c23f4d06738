"""A literature radar that learns a researcher's taste and shows its evidence."""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from papertaste.errors import PapertasteError
    from papertaste.i18n import Text
    from papertaste.library.results import Imported
    from papertaste.papers.model import Paper
    from papertaste.results.cycle import Cycle, Learned, NextQuery, Standards, Taste, Why
    from papertaste.standards.replay import Replay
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
    "PapertasteError": "errors",
    "Imported": "results.library",
    "Replay": "standards.replay",
    "Text": "names",
    "Paper": "papers.model",
    "Workspace": "workspace",
}


def __getattr__(name: str) -> object:
    # Loaded on first use, so that `papertaste --help` starts at once.
    if name not in __all__:
        raise AttributeError(f"module 'papertaste' has no attribute {name!r}")
    return getattr(import_module(f"papertaste.{_HOMES.get(name, 'results.cycle')}"), name)
