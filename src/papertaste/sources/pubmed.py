"""Polling PubMed and PMC: every record that a search finds in a window of arrival dates."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from datetime import date, timedelta

from papertaste.i18n import Text
from papertaste.papers.model import Paper
from papertaste.sources import messages
from papertaste.sources.eutils import Access, Eutils, Hits
from papertaste.sources.http import Client, ServiceError
from papertaste.sources.polling import Host, Source, Visit, Window, spans

MOST_IDS = 9999  # PubMed lists no more for one search, whatever its count
MOST_RECORDS = 50_000
MOST_FULL_TEXTS = 5000  # in a month
FIRST_LOOK_BACK = timedelta(30)
OVERLAP = timedelta(3)  # for time zones, and for records that reach the index late
_PAGE = 5000
_BATCHES = {"pmid": 200, "pmcid": 25}  # PMC sends each article whole


@dataclass(frozen=True)
class _NcbiSearch(Source):
    access: Access

    def _fetched(
        self,
        field: str,
        ids: Sequence[str],
        fetch: Callable[[Sequence[str]], list[Paper]],
        visit: Visit,
        host: Host,
    ) -> Iterator[list[Paper]]:
        """The records that the library lacks, asking twice for any that are left out."""
        ids = list(dict.fromkeys(ids))
        visit.found = len(ids)
        wanted, size = [one for one in ids if not host.has(field, one)], _BATCHES[field]
        missing: list[str] = []
        for start in range(0, len(wanted), size):
            batch = wanted[start : start + size]
            for _ in range(2):
                if batch:
                    yield (papers := fetch(batch))
                    received = {getattr(paper, field) for paper in papers}
                    batch = [one for one in batch if one not in received]
            missing += batch
            done = min(start + size, len(wanted))
            host.progress(messages.FETCHED(source=self.name, done=done, total=len(wanted)))
        if missing:
            raise ServiceError(
                messages.RECORDS_MISSING(count=len(missing), ids=", ".join(missing[:5]))
            )
        visit.cover(visit.today)


class PubMed(_NcbiSearch):
    def poll(self, client: Client, visit: Visit, host: Host) -> Iterator[list[Paper]]:
        service, days = Eutils(client, self.access), visit.open_window(FIRST_LOOK_BACK, OVERLAP)
        host.progress(messages.SEARCHING(source=self.name, label=self.label, since=days[0]))
        yield from self._fetched(
            "pmid", self._pmids(service, visit, days), service.fetch, visit, host
        )

    def probe(self, client: Client, today: date) -> Sequence[Text]:
        days = today - FIRST_LOOK_BACK, today
        return Eutils(client, self.access).search(self.query, days, 0, 0).notices

    def _pmids(self, service: Eutils, visit: Visit, days: Window) -> list[str]:
        hits = service.search(self.query, days, 0, _PAGE)
        if days == visit.window:
            visit.translation, visit.notices = hits.translation, list(hits.notices)
        if hits.count > MOST_RECORDS:
            raise ServiceError(messages.TOO_BROAD(count=hits.count, limit=MOST_RECORDS))
        first, last = days
        if hits.count > MOST_IDS and first < last:
            middle = first + (last - first) // 2
            later = self._pmids(service, visit, (middle + timedelta(1), last))
            return later + self._pmids(service, visit, (first, middle))
        if hits.count > MOST_IDS:
            visit.notices.append(messages.DAY_OVER_CAP(day=first, count=hits.count, limit=MOST_IDS))
        ids = list(hits.ids)
        while hits.ids and len(ids) < min(hits.count, MOST_IDS):
            hits = service.search(self.query, days, len(ids), min(_PAGE, MOST_IDS - len(ids)))
            ids += hits.ids
        return ids


@dataclass(frozen=True)
class Pmc(_NcbiSearch):
    searches: tuple[str, ...]  # the keys of those that its query joins

    def poll(self, client: Client, visit: Visit, host: Host) -> Iterator[list[Paper]]:
        service = Eutils(client, self.access)
        days = visit.open_window(FIRST_LOOK_BACK, OVERLAP, self.searches)
        host.progress(messages.SEARCHING(source=self.name, label=self.label, since=days[0]))
        ids: list[str] = []
        for span in spans(days, 31):
            hits = self._search(service, span, MOST_FULL_TEXTS)
            visit.translation, visit.notices = hits.translation, list(hits.notices)
            # This also stops a search whose words were all dropped, leaving only its dates.
            if hits.count > MOST_FULL_TEXTS:
                raise ServiceError(messages.TOO_BROAD(count=hits.count, limit=MOST_FULL_TEXTS))
            uids = list(hits.ids)
            while hits.ids and len(uids) < min(hits.count, MOST_FULL_TEXTS):
                hits = self._search(service, span, MOST_FULL_TEXTS - len(uids), len(uids))
                uids += hits.ids
            ids += (f"PMC{uid}" for uid in uids)
        yield from self._fetched("pmcid", ids, service.fetch_pmc, visit, host)

    def probe(self, client: Client, today: date) -> Sequence[Text]:
        days = today - FIRST_LOOK_BACK, today
        return self._search(Eutils(client, self.access), days, 0).notices

    def _search(self, service: Eutils, days: Window, size: int, start: int = 0) -> Hits:
        term = f"({self.query}) AND {days[0]:%Y/%m/%d}:{days[1]:%Y/%m/%d}[pmcrdat]"
        return service.search(term, None, start, size, "pmc")
