"""How another program can start this copy of papertaste."""

import os
from pathlib import Path


def needed_pythonpath() -> str | None:
    """The folder in which PYTHONPATH finds the package, if it does. Jobs and agents inherit none."""
    home = Path(__file__).resolve().parents[2]
    searched = filter(None, os.environ.get("PYTHONPATH", "").split(os.pathsep))
    return str(home) if any(Path(folder).resolve() == home for folder in searched) else None
