"""Writes the output of scheduled runs to schedule.log."""

from collections.abc import Sequence
from datetime import datetime
from pathlib import Path

from papertaste.errors import PapertasteError
from papertaste.i18n import problems

_MAX_BYTES = 2**20


def append_to_log(path: Path, lines: Sequence[str]) -> None:
    """Append an entry. A full log is first renamed to *.old.log, replacing the older one."""
    heading = f"==== {datetime.now().astimezone():%Y-%m-%d %H:%M:%S %z} ===="
    try:
        path.parent.mkdir(exist_ok=True)
        if path.exists() and path.stat().st_size > _MAX_BYTES:
            path.replace(path.with_suffix(".old.log"))
        with path.open("a", encoding="utf-8", errors="replace") as log:
            log.write("\n".join([heading, *lines, "", ""]))
    except OSError as error:
        raise PapertasteError(problems.CANNOT_WRITE(path=path, cause=error.strerror)) from error
