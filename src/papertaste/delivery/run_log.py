"""schedule.log: what each scheduled run said."""

from collections.abc import Sequence
from datetime import datetime
from pathlib import Path

from papertaste.errors import PapertasteError
from papertaste.i18n import problems

_MOST_BYTES = 2**20


def append_to_log(path: Path, lines: Sequence[str]) -> None:
    """A full log takes the place of the one before it, so that two at most are kept."""
    heading = f"==== {datetime.now().astimezone():%Y-%m-%d %H:%M:%S %z} ===="
    try:
        path.parent.mkdir(exist_ok=True)
        if path.exists() and path.stat().st_size > _MOST_BYTES:
            path.replace(path.with_suffix(".old.log"))
        with path.open("a", encoding="utf-8", errors="replace") as log:
            log.write("\n".join([heading, *lines, "", ""]))
    except OSError as error:
        raise PapertasteError(problems.CANNOT_WRITE(path=path, cause=error.strerror)) from error
