"""The Python API for unattended use: the schedule, its log and mail."""

from __future__ import annotations

import datetime
import traceback
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING

from papertaste.context.opening import Part
from papertaste.delivery.run_log import append_to_log
from papertaste.errors import PapertasteError
from papertaste.files import filenames
from papertaste.i18n import Language, Text, problems, verbatim

if TYPE_CHECKING:
    from papertaste.delivery.results import Mailed, Schedule, Scheduler, Unscheduled


class DeliveryService(Part):
    def schedule(
        self,
        scheduler: Scheduler | None = None,
        *,
        at: datetime.time = datetime.time(7),
        install: bool = False,
    ) -> Schedule:
        """Return the job that runs this workspace every other day. `install` installs it."""
        from papertaste.delivery.scheduling import schedule

        with self._open() as context:
            return schedule(context, scheduler, at, install=install)

    def unschedule(self, scheduler: Scheduler | None = None) -> Unscheduled:
        """Remove the job from the given scheduler, or from all of them."""
        from papertaste.delivery.scheduling import unschedule

        with self._open():
            return unschedule(self._open.root, scheduler)

    @property
    def log(self) -> Path:
        return self._open.root / filenames.PRIVATE / filenames.SCHEDULE_LOG

    @contextmanager
    def logging(self, language: Language) -> Iterator[Callable[[Text], None]]:
        """Collect lines for one entry of schedule.log. An error in the block is logged too."""
        lines: list[Text] = []
        try:
            yield lines.append
        except PapertasteError as error:
            lines.append(problems.ERROR(message=error.message))
            raise
        except Exception:
            lines.append(verbatim(traceback.format_exc()))
            raise
        finally:
            if lines:
                append_to_log(self.log, [line.pick(language) for line in lines])

    def mail(self) -> Mailed:
        """Mail the latest digest, whether or not it has been mailed before."""
        from papertaste.delivery.mailing import mail_latest

        with self._open() as context:
            return mail_latest(context)
