"""A report as the page shows it, and finding papers again."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from datetime import date

from papertaste.context import Context
from papertaste.errors import PapertasteError
from papertaste.i18n import NOTHING, Text, page, verbatim
from papertaste.papers.finding import pattern_of, search_words
from papertaste.papers.model import Paper
from papertaste.papers.standing import Update
from papertaste.ranking.messages import SERVES
from papertaste.reports import updates
from papertaste.reports.marking import verdicts
from papertaste.reports.results import Entry, Found, Group, Inbox
from papertaste.reports.store import InboxStore
from papertaste.store.arrivals import Listing, Wording

_MOST_FOUND = 50
_LONGEST_QUERY = 500


def inbox(context: Context, day: date | None) -> Inbox:
    store = context.store
    days = tuple(store.arrivals.report_days())
    if day and day not in days:
        raise PapertasteError(page.NO_REPORT_ON(day=day))
    if not days:
        return Inbox(None, (), (), ())
    day = day or days[0]
    listed = {one.paper_id: one for one in store.arrivals.listed_on(day)}
    papers = list(filter(None, map(store.library.get, listed)))
    names = {
        target: verbatim(one.new_name)
        for one in store.memory.evaluations()
        if one.new_name and not one.withdrawn
        for target in one.targets
    }
    grouped: dict[tuple[int, Text, Text], list[Entry]] = {}
    for entry in entries(context, papers, listed):
        listing = listed[entry.paper.id]
        if listing.shown_as == "report":
            entry = replace(entry, reason=_without_interest(listing.wording) or entry.reason)
        grouped.setdefault(_heading(listing, names), []).append(entry)
    groups = tuple(
        Group(name, tuple(grouped[place, name, note]), note)
        for place, name, note in sorted(grouped, key=lambda heading: heading[0])
    )
    return Inbox(day, days, groups, _updates(context, day, latest=day == days[0]))


def _heading(listing: Listing, names: Mapping[str, Text]) -> tuple[int, Text, Text]:
    """A group's place, name and note. Interests come in the order of their best papers."""
    if listing.shown_as == "spot_check":
        return 3, page.SPOT_CHECKS, NOTHING
    if listing.shown_as == "second_look":
        return 2, page.SECOND_LOOKS, page.SECOND_LOOKS_NOTE
    name = names.get(listing.interest) or listing.wording.interest
    return (0, name, NOTHING) if name else (1, page.OTHER_PAPERS, NOTHING)


def _without_interest(wording: Wording) -> Text:
    """Under an interest's heading, a reason need not name that interest again."""
    sentences = SERVES(name=wording.interest, tally="\0").both
    patterns = (re.escape(sentence).replace("\0", ".*?") + " ?" for sentence in sentences)
    return Text(
        *(re.sub(p, "", text) for p, text in zip(patterns, wording.reason.both, strict=True))
    )


def _updates(context: Context, day: date, *, latest: bool) -> tuple[Update, ...]:
    """News that no report has told yet goes with the latest one."""
    untold = [] if latest else updates.due(replace(context, today=date.min))
    return tuple(one for one in updates.due(replace(context, today=day)) if one not in untold)


def entries(
    context: Context, papers: Sequence[Paper], listed: Mapping[str, Listing] | None = None
) -> Iterator[Entry]:
    """Without `listed`, each paper is as the last report that had it gave it."""
    store, ids = context.store, [paper.id for paper in papers]
    marks, chinese = verdicts(context, ids), store.translations.of(ids)
    for paper in papers:
        entry = Entry(paper, chinese.get(paper.id, ""), marks[paper.id])
        for one in [listed[paper.id]] if listed else store.arrivals.listings_of(paper.id)[-1:]:
            words = one.wording
            entry = replace(
                entry, day=one.day, grade=one.grade, reason=words.reason, terms=words.terms
            )
        yield entry


def search(context: Context, query: str, *, reported: bool) -> Found:
    if len(query) > _LONGEST_QUERY:
        raise PapertasteError(page.SEARCH_TOO_LONG(limit=_LONGEST_QUERY))
    words = search_words(query)
    found: dict[str, Paper] = {}
    for paper in _matching(context, query, words, reported) if words else ():
        found[paper.id] = paper
        if len(found) > _MOST_FOUND:
            break
    shown = list(found.values())[:_MOST_FOUND]
    return Found(tuple(words), tuple(entries(context, shown)), len(found) > _MOST_FOUND)


def _matching(context: Context, query: str, words: list[str], reported: bool) -> Iterator[Paper]:
    """The paper that the query names; else those with the words in the title, then anywhere."""
    store = context.store
    if named := store.library.named(query):
        yield from [named] if not reported or store.arrivals.listings_of(named.id) else []
        return
    patterns = [re.compile(pattern_of(word, whole=False), re.IGNORECASE) for word in words]
    for in_title in (True, False):
        for paper, beside in InboxStore(store).containing(
            words, in_title=in_title, reported=reported
        ):
            rest = (paper.abstract, paper.journal, *paper.authors, *paper.keywords, *paper.mesh)
            text = " ".join(
                [paper.title, beside, *(() if in_title else (*rest, str(paper.year or "")))]
            )
            if all(pattern.search(text) for pattern in patterns):
                yield paper
