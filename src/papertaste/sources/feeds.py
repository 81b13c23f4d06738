"""Reads a feed's reply into papers, and removes the feed's token from them."""

import re
from dataclasses import dataclass, replace
from datetime import date
from urllib.parse import unquote, urlsplit

from papertaste.papers.model import Paper
from papertaste.papers.text import shortened
from papertaste.sources import messages
from papertaste.sources.feed_items import item_to_paper, plain_text
from papertaste.sources.http import Reply, ServiceError
from papertaste.sources.syndication import day_of, parse_feed

REFUSALS = {
    401: messages.FEED_FORBIDDEN,
    403: messages.FEED_FORBIDDEN,
    404: messages.FEED_GONE,
    410: messages.FEED_GONE,
}


@dataclass(frozen=True)
class Contents:
    title: str
    papers: list[Paper]
    days: list[date]  # the dates of its items, oldest first


def read_feed(reply: Reply, address: str) -> Contents:
    if refusal := REFUSALS.get(reply.status):
        raise ServiceError(refusal(status=reply.status))
    feed, entries = parse_feed(reply.body)
    secrets = _find_secrets(address)

    def drop_if_secret(text: str) -> str:
        """Drop a text that holds the token. Feeds repeat their address in links and titles."""
        return "" if any(secret in unquote(text) for secret in secrets) else text

    papers = [
        replace(
            paper,
            url=drop_if_secret(paper.url) or drop_if_secret(paper.url.partition("?")[0]),
            journal=drop_if_secret(paper.journal),
        )
        for paper in (item_to_paper(entry, feed) for entry in entries)
        if paper.title
    ]
    title = shortened(drop_if_secret(plain_text(feed.get("title", ""))), 60)
    return Contents(title, papers, sorted(set(filter(None, map(day_of, entries)))))


def _find_secrets(address: str) -> list[str]:
    """The parts of an address that could be a token."""
    parts = urlsplit(address)
    named = re.findall(r"(?i)(?:token|key|secret|auth|pass|sig)\w*=([^&]{4,})", parts.query)
    long = re.findall(r"[\w.~-]{16,}", unquote(f"{parts.path}?{parts.query}"))
    random = [word for word in long if re.search(r"\d|[a-z][A-Z]", word)]
    return [unquote(word) for word in (*named, *random, parts.password) if word]
