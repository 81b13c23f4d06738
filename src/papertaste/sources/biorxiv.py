"""bioRxiv and medRxiv, which list their preprints by date and cannot be searched."""

import json
import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from datetime import date, datetime, timedelta
from typing import Any

from papertaste.formats import people
from papertaste.formats.values import items
from papertaste.i18n import Text
from papertaste.papers.identity import normal_id, title_key
from papertaste.papers.model import PREPRINT, Paper
from papertaste.papers.text import clean, shortened, without_markup
from papertaste.sources import messages
from papertaste.sources.http import MISSHAPEN, Client, PassingError, Request, ServiceError
from papertaste.sources.polling import Host, Source, Visit, Window, spans

DEFAULT_URL = "https://api.biorxiv.org"
INTERVAL = 1.0  # no limit is documented
MOST_RECORDS = 50_000
_LOOK_BACK, _OVERLAP = timedelta(7), timedelta(3)
_SERVER_SILENCE, _CATEGORY_SILENCE = timedelta(5), timedelta(45)
# As in "BackgroundMigraine is common", whose first word no search would find.
_GLUED_HEADING = re.compile(
    r"\b((?i:(?:background|introduction|importance|objective|aim|purpose|design|setting|method"
    r"|participant|intervention|outcome|measure|result|finding|discussion|interpretation"
    r"|conclusion|relevance|significance|funding|registration)s?+))"
    r"(?:(?<=[a-z])(?=[A-Z\d])|(?=[A-Z][a-z]))"
)


@dataclass(frozen=True)
class Posting:
    paper: Paper
    day: date


@dataclass(frozen=True)
class Preprints(Source):
    url: str
    category: str
    searches: tuple[str, ...]  # the keys of those that `wanted` applies
    wanted: Callable[[Paper], bool]

    def poll(self, client: Client, visit: Visit, host: Host) -> Iterator[list[Paper]]:
        window, posted, kept = visit.open_window(_LOOK_BACK, _OVERLAP, self.searches), set(), set()
        for span in spans(window, 14):
            days: list[date] = []
            for page in self._pages(client, span):
                days += (one.day for one in page)
                own = [one.paper for one in page if self._covers(one)]
                papers = list(filter(self.wanted, own))
                posted |= {paper.doi for paper in own}
                kept |= {paper.doi for paper in papers}
                visit.found = len(kept)
                yield papers
            if days:
                # Only as far as has been posted: the API can lag behind the site.
                visit.cover(max(days))
        latest = visit.bookmark.covered or window[0]
        if visit.today - latest > (_CATEGORY_SILENCE if self.category else _SERVER_SILENCE):
            visit.stale = messages.NOTHING_SINCE(day=latest)
        if posted and not kept:
            visit.quiet = messages.NONE_MATCHES(count=len(posted))
        if self.category and not posted and window[0] < visit.bookmark.began:
            visit.notices.append(messages.CATEGORY_EMPTY)

    def probe(self, client: Client, today: date) -> Sequence[Text]:
        silence = _CATEGORY_SILENCE if self.category else _SERVER_SILENCE
        page = next(self._pages(client, (today - silence, today)))
        if any(map(self._covers, page)):
            return []
        return [
            messages.CATEGORY_EMPTY
            if self.category
            else messages.NOTHING_SINCE(day=today - silence)
        ]

    def _covers(self, posting: Posting) -> bool:
        return title_key(self.category) in ("", *map(title_key, posting.paper.keywords))

    def _pages(self, client: Client, days: Window) -> Iterator[list[Posting]]:
        query = {"category": re.sub(r"\W+", "_", self.category)} if self.category else None
        cursor, total = 0, 1
        while cursor < total:
            url = f"{self.url}/details/{self.name.lower()}/{days[0]}/{days[1]}/{cursor}/json"
            total, page = client.send(
                Request(url, query=query), lambda reply: read_page(reply.body, self.name)
            )
            if total > MOST_RECORDS:
                raise ServiceError(messages.TOO_BROAD(count=total, limit=MOST_RECORDS))
            cursor += len(page)  # the size of a page has changed before
            yield page


def read_page(body: bytes, server: str) -> tuple[int, list[Posting]]:
    """The total, which is 0 past the end, and this page."""
    try:
        reply = json.loads(body, strict=False)
        message = reply["messages"][0]
        status = clean(message["status"])
        if status.lower().startswith("no "):  # "no posts found": the total can overstate
            return 0, []
        if status != "ok":
            raise ServiceError(messages.SERVICE_SAID(words=shortened(status, 200)))
        page = [_posting(record, server) for record in reply["collection"]]
        total = int(message.get("total", len(page)))
    except MISSHAPEN as error:
        raise PassingError(messages.UNREADABLE_REPLY) from error
    if total and not page:
        raise PassingError(messages.EMPTY_PAGE)
    return total, page


def _posting(record: dict[str, Any], server: str) -> Posting:
    def text(name: str) -> str:
        value = clean(without_markup(str(record.get(name) or "")))
        return "" if value == "NA" else value

    day = datetime.strptime(text("date"), "%Y-%m-%d").date()  # not always padded
    doi, article = normal_id("doi", text("doi")), normal_id("doi", text("published"))
    paper = Paper(
        title=text("title") or f"[{doi}]",
        abstract=_GLUED_HEADING.sub(r"\1: ", text("abstract")),
        authors=tuple(map(people.from_inverted, items(text("authors")))),
        year=day.year,
        journal=server,
        doi=doi,
        publication_types=(PREPRINT,),
        keywords=tuple(filter(None, [text("category")])),
        versions=(f"doi:{article}",) if article else (),
    )
    return Posting(paper, day)
