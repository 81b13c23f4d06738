"""How another program can start this copy of papertaste."""

import os
from pathlib import Path


def needed_pythonpath() -> str | None:
    """Return the package's folder if Python finds it through PYTHONPATH, otherwise None.

    Scheduled jobs and agents do not inherit PYTHONPATH, so it must be passed to them.
    """
    package_parent = Path(__file__).resolve().parents[2]
    folders = filter(None, os.environ.get("PYTHONPATH", "").split(os.pathsep))
    return (
        str(package_parent)
        if any(Path(folder).resolve() == package_parent for folder in folders)
        else None
    )
