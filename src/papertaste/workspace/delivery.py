"""Extends the delivery service with `run_if_due`, which needs the code that runs a cycle."""

from __future__ import annotations

import datetime
import os
from typing import TYPE_CHECKING

from papertaste.delivery.service import DeliveryService
from papertaste.settings.secrets_file import environment_of

if TYPE_CHECKING:
    from papertaste.cycle.results import Cycle


class Delivery(DeliveryService):
    def run_if_due(self, *, date: datetime.date | None = None) -> Cycle | None:
        """Run a cycle unless one reached a source today or yesterday.

        The variables in secrets.env are added to this process's environment.
        """
        from papertaste.delivery.due import is_due

        with self._open(date, exclusive=True) as context:
            if not is_due(context):
                return None
            os.environ.update(environment_of(self._open.root))
            from papertaste.cycle.run import run_cycle

            return run_cycle(context, (), offline=False, top=context.settings.top)
