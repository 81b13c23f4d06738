"""Every other day. It is counted here, since no scheduler counts it well across months and sleep."""

from collections.abc import Sequence
from datetime import timedelta

from papertaste.context import Context
from papertaste.delivery.store import DeliveryStore
from papertaste.sources.results import SourceResult

_MOST_ATTEMPTS_A_DAY = 3


def is_due(context: Context) -> bool:
    memory = DeliveryStore(context.store)
    today, yesterday = (memory.attempts(context.today - timedelta(back)) for back in (0, 1))
    return not any(today + yesterday) and len(today) < _MOST_ATTEMPTS_A_DAY


def note_search(context: Context, sources: Sequence[SourceResult]) -> None:
    """A run that reached no source does not count: the network is often late after waking."""
    reached = not sources or any(source.status != "failed" for source in sources)
    DeliveryStore(context.store).save_attempt(context.today, reached)
