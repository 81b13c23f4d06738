"""Bringing in new papers, from the sources and from files."""

from collections.abc import Iterable
from pathlib import Path

from papertaste.context import Context
from papertaste.cycle import health
from papertaste.cycle.following import NCBI, sources_for
from papertaste.formats import Batch
from papertaste.i18n import COMMAS
from papertaste.papers.model import Paper
from papertaste.search.misses import PastSearch
from papertaste.search.planning import Plan
from papertaste.search.store import SearchStore
from papertaste.search.topics import topic_warnings
from papertaste.sources import messages
from papertaste.sources import messages as sources_messages
from papertaste.sources.http import Client
from papertaste.sources.lookup import looked_up
from papertaste.sources.polling import Bookmark, Host, Source, Visit, side_by_side
from papertaste.sources.pubmed import PubMed
from papertaste.sources.results import SourceResult
from papertaste.store.database import Store


def _deliver(store: Store, papers: Iterable[Paper]) -> int:
    """Keep the papers, and tell how many were new."""
    with store.transaction():
        return sum(store.library.add(paper, candidate=True)[1] for paper in papers)


def fetch(context: Context, plan: Plan) -> list[SourceResult]:
    context.warnings.extend(topic_warnings(context.settings))
    settings, library = context.settings, context.store.library
    sources = {
        entry: list(
            sources_for(entry, plan.searches, settings.email, lambda: [*library.rated().values()])
        )
        for entry in settings.followed
    }
    results = _poll(context, [source for own in sources.values() for source in own])
    for entry, own in sources.items():
        health.remember(context, entry, [results[source] for source in own])
    idle = [entry.name for entry, own in sources.items() if not own and entry.service != "pubmed"]
    if not sources:
        context.warnings.append(sources_messages.NO_SOURCES)
    if idle and results:
        context.warnings.append(messages.NOT_SEARCHED(sources=COMMAS.join(idle)))
    return list(results.values())


def _poll(context: Context, sources: list[Source]) -> dict[Source, SourceResult]:
    """NCBI is asked from this thread, as it needs the library; the other lanes run meanwhile.

    Their papers are taken in afterwards and in order, so the result does not depend on timing.
    """
    store, results = context.store, {}
    host = Host(store.library.has_in_full, context.progress)
    visits = {source: Visit(context.today, _bookmark(context, source)) for source in sources}
    here = [source for source in sources if source.lane.name == NCBI]

    def collect(source: Source, client: Client) -> list[Paper]:
        batches = source.visited(client, visits[source], Host())
        return [paper for batch in batches for paper in batch]

    elsewhere = side_by_side([source for source in sources if source not in here], collect)
    if here:
        with Client(here[0].lane.interval) as client:
            for source in here:
                batches = source.visited(client, visits[source], host)
                new = sum(_deliver(store, batch) for batch in batches)
                results[source] = _close(context, source, visits[source], new)
    for source, future in elsewhere.items():
        context.progress(messages.READING(source=source.name, label=source.label))
        future.result()  # every lane ends first, so that no look-up doubles the pace at arXiv
    for source, future in elsewhere.items():
        papers, visit = future.result(), visits[source]
        new = _deliver(store, papers if source.has_archive else _completed(context, papers))
        _deliver(store, (one for one in visit.revisions if store.library.named(one.arxiv_id)))
        results[source] = _close(context, source, visit, new)
    return results


def _bookmark(context: Context, source: Source) -> Bookmark:
    mark = SearchStore(context.store).bookmarks(Bookmark).get(source.key)
    # One from a later date, left by --date or a wrong clock, says nothing about today.
    if mark is None or max(mark.began, mark.covered or mark.began) > context.today:
        return Bookmark(context.today)
    return mark


def _completed(context: Context, papers: list[Paper]) -> list[Paper]:
    """PubMed may index a title-only item days later, so it is asked for while it is in the feed."""
    library = context.store.library
    bare = [
        place
        for place, paper in enumerate(papers)
        if not paper.abstract and not (library.find(paper) or paper).abstract
    ]
    better = dict(zip(bare, looked_up(context, [papers[place] for place in bare]), strict=True))
    return [better.get(place, paper) for place, paper in enumerate(papers)]


def _close(context: Context, source: Source, visit: Visit, new: int) -> SourceResult:
    """The bookmark moves only now, when the papers are safe."""
    memory = SearchStore(context.store)
    memory.bookmarks(Bookmark).set(source.key, visit.bookmark)
    if isinstance(source, PubMed) and visit.window:
        first, last = visit.window
        memory.record(
            source.key, PastSearch(source.label, source.query, first, last, not visit.error)
        )
    result, warnings = health.judge(source, visit, new)
    context.warnings.extend(warnings)
    return result


def take_file(context: Context, path: Path, batch: Batch) -> SourceResult:
    context.warnings.extend(batch.warnings)
    found, new = len(batch.papers), _deliver(context.store, (p for _, p in batch.papers))
    summary = messages.FILE_READ(path=path, found=found, new=new)
    return SourceResult(str(path), "ok", found, new, summary, health="ok" if new else "quiet")
