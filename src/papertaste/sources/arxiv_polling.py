"""Following arXiv: a category by its daily feed, with the API for the days that a feed has lost."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from datetime import date, timedelta

from papertaste.i18n import NOTHING, Text
from papertaste.papers.model import Paper
from papertaste.sources import messages
from papertaste.sources.arxiv import Announcement, Arxiv, UnknownCategoryError
from papertaste.sources.http import Client, ServiceError
from papertaste.sources.polling import Host, Source, Visit, spans

# The API knows when a paper was submitted, and moderation puts days between that and the feed.
LOOK_BACK = timedelta(7)
MOST_RECORDS = 30_000  # the API lists no more for one search
_FEED_CAP = 2000
_PAGE = 500
_DAY = timedelta(1)


@dataclass(frozen=True)
class ArxivSearch(Source):
    environment: Mapping[str, str] = field(compare=False, repr=False)

    def poll(self, client: Client, visit: Visit, host: Host) -> Iterator[list[Paper]]:
        yield from self._submitted(Arxiv(client, self.environment), visit, set())
        visit.cover(visit.today)
        visit.quiet = messages.ARXIV_WEEKEND if _is_weekend(visit.today) else NOTHING

    def probe(self, client: Client, today: date) -> Sequence[Text]:
        Arxiv(client, self.environment).search(self.query, 0, 1)
        return ()

    def _submitted(self, service: Arxiv, visit: Visit, seen: set[str]) -> Iterator[list[Paper]]:
        for first, last in spans(visit.open_window(LOOK_BACK, LOOK_BACK), 31):
            query = f"({self.query}) AND submittedDate:[{first:%Y%m%d}0000 TO {last:%Y%m%d}2359]"
            start, total = 0, 1
            while start < total:
                page = service.search(query, start, _PAGE)
                if page.total > MOST_RECORDS:
                    raise ServiceError(messages.TOO_BROAD(count=page.total, limit=MOST_RECORDS))
                start, total = start + len(page.records), page.total
                yield _unseen([record.paper for record in page.records], seen, visit)
            if last < visit.today - LOOK_BACK:
                visit.cover(last)


@dataclass(frozen=True)
class ArxivCategory(ArxivSearch):
    category: str

    def poll(self, client: Client, visit: Visit, host: Host) -> Iterator[list[Paper]]:
        service, seen = Arxiv(client, self.environment), set[str]()
        try:
            feed = service.announcement(self.category)
        except UnknownCategoryError:
            raise
        except ServiceError as error:
            visit.error = error.message
            yield from self._submitted(service, visit, seen)
            visit.error = messages.API_STOOD_IN(cause=error.message)
            return
        day = min(feed.day or visit.today - _DAY, visit.today + _DAY)
        visit.window = day, day
        visit.stale = _staleness(feed, day, visit)
        if _is_weekend(day):
            visit.quiet = messages.ARXIV_WEEKEND
        else:
            visit.quiet = messages.ARXIV_SAME_DAY if feed.records else messages.ARXIV_EMPTY
        visit.revisions = [record.paper for record in feed.records if record.revision]
        yield _unseen([record.paper for record in feed.records if not record.revision], seen, visit)
        if visit.stale or _misses_something(feed, day, visit.bookmark.covered):
            yield from self._submitted(service, visit, seen)
        if not visit.stale:
            visit.cover(day)
            if feed.records:
                visit.bookmark = replace(visit.bookmark, items=_ids(feed), changed=day)

    def probe(self, client: Client, today: date) -> Sequence[Text]:
        feed = Arxiv(client, self.environment).announcement(self.category)
        super().probe(client, today)
        old = feed.day and feed.day < _last_weekday_before(today)
        return [messages.ARXIV_OLD(day=feed.day)] if old else []


def category_query(category: str) -> str:
    """A whole archive, such as math, is searched through its subjects."""
    return f"cat:{category}" if "." in category else f"cat:{category} OR cat:{category}.*"


def _unseen(papers: list[Paper], seen: set[str], visit: Visit) -> list[Paper]:
    fresh = {paper.arxiv_id: paper for paper in papers if paper.arxiv_id not in seen}
    seen.update(fresh)
    visit.found = len(seen)
    return list(fresh.values())


def _ids(feed: Announcement) -> tuple[str, ...]:
    return tuple(sorted(record.paper.arxiv_id for record in feed.records))


def _is_weekend(day: date) -> bool:
    return day.weekday() >= 5


def _last_weekday_before(day: date) -> date:
    return next(d for back in (1, 2, 3) if not _is_weekend(d := day - back * _DAY))


def _staleness(feed: Announcement, day: date, visit: Visit) -> Text:
    # East of New York, today's feed does not exist yet for much of the day.
    if day < _last_weekday_before(visit.today):
        return messages.ARXIV_OLD(day=day)
    before = visit.bookmark
    if feed.records and _ids(feed) == before.items and before.changed and before.changed < day:
        return messages.ARXIV_REPEATED(day=before.changed)
    return NOTHING


def _misses_something(feed: Announcement, day: date, covered: date | None) -> bool:
    """Whether there may have been an announcement since `covered` that this feed does not hold."""
    if covered is None or len(feed.records) >= _FEED_CAP:
        return True
    return _last_weekday_before(day if feed.records else day + _DAY) > covered
