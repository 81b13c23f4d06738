"""Following any RSS, RDF or Atom feed. A feed holds its latest items and no archive."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from datetime import date, timedelta
from itertools import pairwise
from urllib.parse import unquote, urlsplit

from papertaste.i18n import Text
from papertaste.papers.identity import digest, title_key
from papertaste.papers.model import Paper
from papertaste.papers.text import shortened
from papertaste.sources import messages
from papertaste.sources.feed_items import paper_of, plain_text
from papertaste.sources.http import Client, Reply, Request, ServiceError
from papertaste.sources.polling import Bookmark, Host, Source, Visit
from papertaste.sources.syndication import day_of, parse_feed

INTERVAL = 1.0  # between feeds on one host
_LEAST_PATIENCE, _MOST_PATIENCE = timedelta(21), timedelta(120)
_DAYS_FOR_A_RHYTHM = 5
_SHORTEST_ISSUE = timedelta(7)
_REFUSALS = {
    401: messages.FEED_FORBIDDEN,
    403: messages.FEED_FORBIDDEN,
    404: messages.FEED_GONE,
    410: messages.FEED_GONE,
}


@dataclass(frozen=True)
class Contents:
    title: str
    papers: list[Paper]
    days: list[date]  # on which its items appeared, in order, where it says


@dataclass(frozen=True)
class Feed(Source):
    address: str = field(repr=False)

    has_archive = False

    def poll(self, client: Client, visit: Visit, host: Host) -> Iterator[list[Paper]]:
        contents, before, today = self._read(client, visit.today), visit.bookmark, visit.today
        items = tuple(digest(title_key(paper.title)) for paper in contents.papers)
        visit.found = len(contents.papers)
        yield contents.papers
        if before.changed is None:
            changed = max(contents.days, default=today)
        else:
            changed = today if set(items) - set(before.items) else before.changed
        if today - changed > _patience(contents.days):
            visit.stale = messages.FEED_UNCHANGED(day=changed)
        visit.quiet = messages.FEED_SAME if items else messages.FEED_EMPTY
        if _overran(before, items, min(contents.days, default=today), today):
            visit.notices.append(messages.FEED_OVERRUN(count=len(items), day=before.covered))
        visit.bookmark = replace(
            before, items=items or before.items, changed=changed, title=contents.title
        )
        visit.cover(today)

    def probe(self, client: Client, today: date) -> Sequence[Text]:
        days = self._read(client, today).days
        old = days and today - days[-1] > _patience(days)
        return [messages.FEED_UNCHANGED(day=days[-1])] if old else []

    def _read(self, client: Client, today: date) -> Contents:
        request = Request(self.address, expected=tuple(_REFUSALS))
        contents = client.send(request, lambda reply: read_feed(reply, self.address))
        return replace(contents, days=[day for day in contents.days if day <= today])


def _overran(before: Bookmark, items: Sequence[str], oldest: date, today: date) -> bool:
    """Whether items may have come and gone since the last visit."""
    if not (items and before.items and before.covered) or set(items) & set(before.items):
        return False
    # A new issue replaces every item at once, with articles that went online long before.
    return oldest >= before.covered or today - before.covered > _SHORTEST_ISSUE


def read_feed(reply: Reply, address: str) -> Contents:
    if refusal := _REFUSALS.get(reply.status):
        raise ServiceError(refusal(status=reply.status))
    feed, entries = parse_feed(reply.body)
    secrets = _secrets(address)

    def discreet(text: str) -> str:
        """Feeds repeat their own address, or its token, in links and titles."""
        return "" if any(secret in unquote(text) for secret in secrets) else text

    papers = [
        replace(
            paper,
            url=discreet(paper.url) or discreet(paper.url.partition("?")[0]),
            journal=discreet(paper.journal),
        )
        for paper in (paper_of(entry, feed) for entry in entries)
        if paper.title
    ]
    title = shortened(discreet(plain_text(feed.get("title", ""))), 60)
    return Contents(title, papers, sorted(set(filter(None, map(day_of, entries)))))


def _secrets(address: str) -> list[str]:
    """The parts of an address that could be a token."""
    parts = urlsplit(address)
    named = re.findall(r"(?i)(?:token|key|secret|auth|pass|sig)\w*=([^&]{4,})", parts.query)
    long = re.findall(r"[\w.~-]{16,}", unquote(f"{parts.path}?{parts.query}"))
    random = [word for word in long if re.search(r"\d|[a-z][A-Z]", word)]
    return [unquote(word) for word in (*named, *random, parts.password) if word]


def _patience(days: list[date]) -> timedelta:
    """How long a silence is usual, going by the feed's own rhythm where it shows one."""
    if len(days) < _DAYS_FOR_A_RHYTHM:
        return _MOST_PATIENCE
    longest = max(later - earlier for earlier, later in pairwise(days))
    return min(_MOST_PATIENCE, max(_LEAST_PATIENCE, 3 * longest))
