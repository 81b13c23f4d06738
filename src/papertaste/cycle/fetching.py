"""Fetches new papers from the sources and from files, and adds them to the library."""

from collections.abc import Iterable
from pathlib import Path

from papertaste.context import Context
from papertaste.cycle import health
from papertaste.cycle.following import create_pollers
from papertaste.formats.reading import Batch
from papertaste.i18n import COMMAS
from papertaste.papers.model import Paper
from papertaste.search.misses import PastSearch
from papertaste.search.planning import Plan
from papertaste.search.store import SearchStore
from papertaste.search.topics import topic_warnings
from papertaste.sources import messages
from papertaste.sources.base import Poller
from papertaste.sources.http import Client
from papertaste.sources.lookup import complete_records
from papertaste.sources.polling import Bookmark, Visit, run_in_lanes, run_poll
from papertaste.sources.registry import get_source
from papertaste.sources.results import SourceResult
from papertaste.store.database import Store


def _add_papers(store: Store, papers: Iterable[Paper]) -> int:
    """Add the papers to the library, and return how many were new."""
    with store.transaction():
        return sum(store.library.add(paper, candidate=True)[1] for paper in papers)


def fetch(context: Context, plan: Plan) -> list[SourceResult]:
    """Poll every source in the settings, and save the health of each."""
    context.warnings.extend(topic_warnings(context))
    settings, library = context.settings, context.store.library
    pollers = {
        entry: create_pollers(
            entry, plan.searches, settings.email, lambda: [*library.rated().values()]
        )
        for entry in settings.followed
    }
    results = _poll(
        context, [poller for entry_pollers in pollers.values() for poller in entry_pollers]
    )
    for entry, entry_pollers in pollers.items():
        health.save_state(context, entry, [results[poller] for poller in entry_pollers])
    idle = [
        entry.name
        for entry, entry_pollers in pollers.items()
        if not entry_pollers and get_source(entry.service).warn_if_idle
    ]
    if not pollers:
        context.warnings.append(messages.NO_SOURCES)
    if idle and results:
        context.warnings.append(messages.NOT_SEARCHED(sources=COMMAS.join(idle)))
    return list(results.values())


def _poll(context: Context, pollers: list[Poller]) -> dict[Poller, SourceResult]:
    """Run the pollers. Those that need the library run in this thread, and the others in parallel.

    Papers from other threads are added afterwards, in order, so timing cannot change the result.
    """
    store, results = context.store, {}
    visits = {poller: Visit(context.today, _load_bookmark(context, poller)) for poller in pollers}
    in_main_thread = [poller for poller in pollers if poller.lane.main_thread]

    def collect(poller: Poller, client: Client) -> list[Paper]:
        return [paper for batch in run_poll(poller, client, visits[poller]) for paper in batch]

    futures = run_in_lanes([poller for poller in pollers if poller not in in_main_thread], collect)
    for lane in dict.fromkeys(poller.lane for poller in in_main_thread):
        with Client(lane.interval) as client:
            for poller in (poller for poller in in_main_thread if poller.lane == lane):
                visit = visits[poller]
                visit.in_library, visit.progress = store.library.has_in_full, context.progress
                new = sum(_add_papers(store, batch) for batch in run_poll(poller, client, visit))
                results[poller] = _finish_poll(context, poller, visit, new)
    for poller, future in futures.items():
        context.progress(messages.READING(source=poller.name, label=poller.label))
        future.result()  # wait for all lanes, so that look-ups do not exceed a rate limit
    for poller, future in futures.items():
        papers, visit = future.result(), visits[poller]
        new = _add_papers(
            store, papers if poller.has_archive else _complete_abstracts(context, papers)
        )
        _add_papers(
            store, (paper for paper in visit.revisions if store.library.named(paper.arxiv_id))
        )
        results[poller] = _finish_poll(context, poller, visit, new)
    return results


def _load_bookmark(context: Context, poller: Poller) -> Bookmark:
    bookmark = SearchStore(context.store).bookmarks(Bookmark).get(poller.key)
    # Ignore a bookmark from the future, which --date or a wrong clock can leave.
    if bookmark is None or max(bookmark.began, bookmark.covered or bookmark.began) > context.today:
        return Bookmark(context.today)
    return bookmark


def _complete_abstracts(context: Context, papers: list[Paper]) -> list[Paper]:
    """Look up the feed items that have no abstract. PubMed may add them days later."""
    library = context.store.library
    incomplete = [
        index
        for index, paper in enumerate(papers)
        if not paper.abstract and not (library.find(paper) or paper).abstract
    ]
    completed = dict(
        zip(
            incomplete,
            complete_records(context, [papers[index] for index in incomplete]),
            strict=True,
        )
    )
    return [completed.get(index, paper) for index, paper in enumerate(papers)]


def _finish_poll(context: Context, poller: Poller, visit: Visit, new: int) -> SourceResult:
    """Save the bookmark and report the result. Call this only after the papers are stored."""
    search_store = SearchStore(context.store)
    search_store.bookmarks(Bookmark).set(poller.key, visit.bookmark)
    if poller.records_searches and visit.window:
        first, last = visit.window
        search_store.record(
            poller.key, PastSearch(poller.label, poller.query, first, last, not visit.error)
        )
    result, warnings = health.assess_poll(poller, visit, new)
    context.warnings.extend(warnings)
    return result


def take_file(context: Context, path: Path, batch: Batch) -> SourceResult:
    """Add the papers of a bibliography file as candidates for the next report."""
    context.warnings.extend(batch.warnings)
    found, new = len(batch.papers), _add_papers(context.store, (p for _, p in batch.papers))
    summary = messages.FILE_READ(path=path, found=found, new=new)
    return SourceResult(str(path), "ok", found, new, summary, health="ok" if new else "quiet")
