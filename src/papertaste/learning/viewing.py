"""The taste and the track record as they stand, for showing.

Nothing here waits for a run, asks a service or writes one of the reader's files.
"""

from typing import Generic, TypeVar

from papertaste.context import Context
from papertaste.i18n import Language
from papertaste.learning import preference_store
from papertaste.learning.beliefs import Beliefs, beliefs
from papertaste.learning.chart import line_chart
from papertaste.learning.progress import progress
from papertaste.learning.results import TrackRecord
from papertaste.memory.ideas.book import open_ideas
from papertaste.memory.remarks import intake
from papertaste.reports import progress_messages
from papertaste.taste.evidence import Sample, build_samples, samples_in_force

_CHARTED_CYCLES = 60
T = TypeVar("T")


class Latest(Generic[T]):
    """A slow result, kept for as long as what it was worked out from is equal."""

    def __init__(self) -> None:
        self._kept: tuple[object, T] | None = None

    def get(self, grounds: object) -> T | None:
        kept = self._kept  # read once, as another request may replace it
        return kept[1] if kept and kept[0] == grounds else None

    def keep(self, grounds: object, result: T) -> T:
        self._kept = grounds, result
        return result


_BELIEFS = Latest[Beliefs]()


def _log(context: Context) -> list[Sample]:
    store = context.store
    with store.transaction():
        preference_store.restore(context)
        intake.take_in(context)
        log, papers = store.memory.evidence(), store.library.rated()
    return build_samples(log, papers, context.settings.language)


def believed(context: Context) -> Beliefs:
    log, memory = _log(context), context.store.memory
    grounds = (context.settings, log, memory.evaluations(), memory.clusters("audited"))
    # Ids are inherited from the clusters last named, which working out the beliefs replaces.
    if known := _BELIEFS.get((grounds, memory.clusters("named"))):
        return known
    now = beliefs(context, log)
    return _BELIEFS.keep((grounds, now.records), now)


def marked_papers(context: Context) -> list[Sample]:
    """The verdicts in force, without the work of clustering them."""
    return samples_in_force(_log(context))


def track_record(context: Context, language: Language) -> TrackRecord:
    now, ideas = progress(context), open_ideas(context).ideas.values()
    cycles = [one for one in now.cycles if one.marked][-_CHARTED_CYCLES:]
    shares = {progress_messages.KEPT.pick(language): [one.kept / one.marked for one in cycles]}
    days = [one.label for one in cycles]
    chart = line_chart(progress_messages.SHARE_KEPT.pick(language), days, shares) if cycles else ""
    return TrackRecord(now, chart, tuple(ideas), tuple(context.warnings))
