"""RSS, RDF and Atom documents, which both journals and arXiv send."""

import io
import re
from contextlib import suppress
from datetime import date
from email.utils import parsedate_to_datetime
from typing import Any

import feedparser

from papertaste.sources import messages
from papertaste.sources.http import ServiceError, TransientError

Entry = Any  # feedparser's dictionary, of one item or of the feed's own fields

MAX_FEED_BYTES = 20 * 2**20
_ENTITY = re.compile(rb"<!ENTITY[^<>]*>?")
# Halves of an emoji.
_SURROGATE = re.compile(rb"(?i)&#xd[89a-f][\da-f]{2};|&#(?:55[3-9]|56\d|57[0-3])\d\d;")
# feedparser looks for an address in each author, at a cost that is the square of a word's length.
_ENDLESS_WORD = re.compile(rb"(?<![\w.+-])([\w.+-]{1000})[\w.+-]+")
_END = re.compile(rb"</(?:\w+:)?(?:rss|feed|RDF)\s*>|<(?:rss|feed)\b[^<>]*/>")


def parse_feed(body: bytes) -> tuple[Entry, list[Entry]]:
    """A feed's own fields, and its items."""
    if len(body) > MAX_FEED_BYTES:
        raise ServiceError(messages.REPLY_TOO_LARGE(limit=MAX_FEED_BYTES >> 20))
    body = _ENTITY.sub(b"", body)  # feedparser would expand those that it thinks harmless
    narrow = body.replace(b"\0", b"")  # enough to see the tags of UTF-16
    if _ENTITY.search(narrow):
        raise ServiceError(messages.UNREADABLE_REPLY)
    # Given bytes and not a stream, feedparser would try them as a file's name.
    stream = io.BytesIO(_ENDLESS_WORD.sub(rb"\1", _SURROGATE.sub(b"", body)))
    try:
        parsed = feedparser.parse(stream, sanitize_html=False, resolve_relative_uris=False)
    except Exception as error:  # its forgiving parser fails in many ways on damaged input
        raise TransientError(messages.UNREADABLE_REPLY) from error
    if not parsed.get("version") and re.search(rb"(?i)<html|<!doctype html", narrow):
        raise ServiceError(messages.NOT_A_FEED)
    # feedparser also forgives a reply that was cut short, which would lose items unnoticed.
    if not parsed.get("version") or not _END.search(narrow):
        raise TransientError(messages.UNREADABLE_REPLY)
    return parsed.feed, parsed.entries


def names_of(entry: Entry) -> list[str]:
    """Its authors as written. An element that was left open has no name."""
    return [name for author in entry.get("authors", ()) if (name := author.get("name"))]


def day_of(entry: Entry) -> date | None:
    """The date as its publisher wrote it, in the publisher's time zone."""
    for name in ("published", "updated"):
        if name not in entry:
            continue
        with suppress(ValueError):
            return date.fromisoformat(entry[name][:10])
        with suppress(ValueError):
            return parsedate_to_datetime(entry[name]).date()
        with suppress(ValueError, TypeError):
            return date(*entry[f"{name}_parsed"][:3])
    return None
