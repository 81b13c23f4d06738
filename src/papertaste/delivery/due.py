"""Decides whether a scheduled run is due, which is every other day.

Schedulers cannot do this reliably across month ends or when the computer sleeps.
"""

from collections.abc import Sequence
from datetime import timedelta

from papertaste.context import Context
from papertaste.delivery.store import DeliveryStore
from papertaste.sources.results import SourceResult

_MAX_ATTEMPTS_PER_DAY = 3


def is_due(context: Context) -> bool:
    """Return whether no run reached a source today or yesterday, and attempts are left today."""
    store = DeliveryStore(context.store)
    today, yesterday = (store.attempts(context.today - timedelta(days_ago)) for days_ago in (0, 1))
    return not any(today + yesterday) and len(today) < _MAX_ATTEMPTS_PER_DAY


def note_search(context: Context, sources: Sequence[SourceResult]) -> None:
    """Record a run, and whether it reached a source.

    A run that reached none is tried again: the network is often not ready just after waking.
    """
    reached = not sources or any(source.status != "failed" for source in sources)
    DeliveryStore(context.store).save_attempt(context.today, reached)
