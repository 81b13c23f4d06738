"""The taste, the rules and the query as they stand, for showing.

Nothing here waits for a run, asks a service or writes one of the reader's files.
"""

from typing import Generic, TypeVar

from papertaste.context import Context
from papertaste.cycle import preference_store
from papertaste.cycle.learning import Beliefs, beliefs
from papertaste.cycle.progress import progress
from papertaste.cycle.querying import SAMPLE, build_query
from papertaste.cycle.standards_files import read_standards
from papertaste.cycle.topics import topic_warnings
from papertaste.documents.chart import line_chart
from papertaste.documents.suggestion_log import SuggestionLog
from papertaste.errors import PapertasteError
from papertaste.files import filenames
from papertaste.i18n import Language
from papertaste.memory.ideas.book import open_ideas
from papertaste.memory.profile.file import read_profile
from papertaste.memory.remarks import intake
from papertaste.names import progress as say
from papertaste.pack.model import QueryPack
from papertaste.results.page import QueryPreview, Rulebook, TrackRecord
from papertaste.standards.replay import replay
from papertaste.standards.rules import read_rules
from papertaste.taste.evidence import Sample, samples_in_force, weighed

_CHARTED_CYCLES = 60
T = TypeVar("T")


class _Latest(Generic[T]):
    """A slow result, kept for as long as what it was worked out from is equal."""

    def __init__(self) -> None:
        self._kept: tuple[object, T] | None = None

    def get(self, grounds: object) -> T | None:
        kept = self._kept  # read once, as another request may replace it
        return kept[1] if kept and kept[0] == grounds else None

    def keep(self, grounds: object, result: T) -> T:
        self._kept = grounds, result
        return result


_BELIEFS, _PACK = _Latest[Beliefs](), _Latest[QueryPack]()


def _log(context: Context) -> list[Sample]:
    store = context.store
    with store.transaction():
        preference_store.restore(context)
        intake.take_in(context)
        log, papers = store.memory.evidence(), store.library.rated()
    return weighed(log, papers, context.settings.language)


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


def rulebook(context: Context) -> Rulebook:
    found, samples = read_standards(context), marked_papers(context)
    try:
        suggestions = SuggestionLog(found.folder / filenames.SUGGESTION_LOG).suggestions
    except PapertasteError as error:
        context.warnings.append(error.message)
        suggestions = []
    return Rulebook(
        tuple(read_rules(found.markdown)),
        tuple((one, replay(one.rule, samples)) for one in suggestions if one.unresolved),
        tuple(sorted((one for one in suggestions if one.decided), key=lambda one: -one.turn)),
        tuple(context.warnings),
    )


def query_preview(context: Context) -> QueryPreview:
    rules = read_rules(read_standards(context).markdown)
    now, store = believed(context), context.store
    grounds = (
        now,
        rules,
        context.settings,
        read_profile(context).text,
        store.library.unrated_sample(SAMPLE),
        store.searches.knowledge(context.today),
        store.searches.terms_before(context.today),
    )
    pack = _PACK.get(grounds) or _PACK.keep(
        grounds, build_query(context, now, rules, online=False).pack
    )
    return QueryPreview(pack, (*context.warnings, *topic_warnings(context.settings)))


def track_record(context: Context, language: Language) -> TrackRecord:
    now, ideas = progress(context), open_ideas(context).ideas.values()
    cycles = [one for one in now.cycles if one.marked][-_CHARTED_CYCLES:]
    shares = {say.KEPT.pick(language): [one.kept / one.marked for one in cycles]}
    days = [one.label for one in cycles]
    chart = line_chart(say.SHARE_KEPT.pick(language), days, shares) if cycles else ""
    return TrackRecord(now, chart, tuple(ideas), tuple(context.warnings))
