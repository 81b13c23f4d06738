"""Opening a workspace for one piece of work."""

import datetime
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext, suppress
from dataclasses import dataclass, replace
from pathlib import Path

from papertaste.context import Context
from papertaste.errors import PapertasteError
from papertaste.files import filenames
from papertaste.files.layout import Layout
from papertaste.i18n import Text, problems
from papertaste.settings.model import read_settings
from papertaste.store.database import open_store

_PATIENCE_SECONDS = 60


@dataclass(frozen=True)
class Opener:
    root: Path
    progress: Callable[[Text], None]

    @contextmanager
    def __call__(
        self, date: datetime.date | None = None, *, exclusive: bool = False
    ) -> Iterator[Context]:
        """`exclusive` is for work that rewrites the reader's files; a run holds it to its end."""
        settings = read_settings(self.root / filenames.SETTINGS)
        desktop = settings.desktop_review_root
        layout = Layout(
            self.root,
            settings.language,
            self.root / Path(desktop).expanduser() if desktop else None,
        )
        clock = datetime.datetime.now().astimezone()
        today = date or clock.date()
        if not 2000 <= today.year <= 2099:  # folders are named by a two-digit year
            raise PapertasteError(problems.BAD_DATE(day=today))
        now = datetime.datetime.combine(today, clock.timetz()).isoformat(timespec="seconds")
        try:
            layout.database.parent.mkdir(exist_ok=True)
            lock: AbstractContextManager[None] = _locked(layout) if exclusive else nullcontext()
            with lock, open_store(layout.database) as store:
                context = Context(layout, settings, store, today, now, self.progress)
                _settle(context)
                yield context
            with suppress(OSError, PapertasteError):  # the work is done, and this only tidies up
                _settle(context)
        except UnicodeEncodeError as error:
            raise PapertasteError(problems.NOT_UNICODE) from error
        except OSError as error:
            place = error.filename or self.root
            raise PapertasteError(
                problems.CANNOT_WRITE(path=place, cause=error.strerror)
            ) from error


def _settle(context: Context) -> None:
    database = context.layout.database
    if any(database.parent.glob(f"*{filenames.RECEIPT}")):
        from papertaste.context.saving import settle_receipts

        with open_store(database) as store:
            settle_receipts(replace(context, store=store))


@contextmanager
def _locked(layout: Layout) -> Iterator[None]:
    from filelock import FileLock, Timeout

    try:
        with FileLock(layout.database.with_name("lock"), timeout=_PATIENCE_SECONDS):
            yield
    except Timeout as error:
        raise PapertasteError(problems.WORKSPACE_BUSY(root=layout.root)) from error


class Part:
    """One subject of the facade, reached as an attribute of `Workspace`."""

    def __init__(self, opener: Opener) -> None:
        self._open = opener
