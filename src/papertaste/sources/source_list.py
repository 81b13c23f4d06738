"""The entries of the `sources` setting, in the ways that people write them."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from unicodedata import normalize
from urllib.parse import urlsplit

from papertaste.errors import PapertasteError
from papertaste.papers.identity import digest
from papertaste.papers.text import clean, shortened
from papertaste.sources import messages

SERVICES = {
    "pubmed": "PubMed",
    "pmc": "PMC",
    "arxiv": "arXiv",
    "biorxiv": "bioRxiv",
    "medrxiv": "medRxiv",
}
_ARCHIVES = (
    "astro-ph cond-mat cs econ eess gr-qc hep-ex hep-lat hep-ph hep-th math math-ph nlin nucl-ex"
    " nucl-th physics q-bio q-fin quant-ph stat"
).split()
_ARXIV_FEED = re.compile(r"https?://(?:rss\.|export\.)?arxiv\.org/(?:rss|atom)/([\w.+-]+)/?")


@dataclass(frozen=True)
class Followed:
    """A service, one of its categories, or a feed."""

    service: str  # a key of SERVICES, or "feed"
    category: str = ""
    address: str = field(default="", repr=False)  # it may hold a token

    @property
    def host(self) -> str:
        return urlsplit(self.address).hostname or ""

    @property
    def name(self) -> str:
        """What it is called wherever it is shown or stored."""
        if self.address:
            return f"{self.host}#{digest(self.address, length=5)}"
        return f"{self.service}:{self.category}" if self.category else self.service

    @property
    def spelling(self) -> str:
        return self.address or self.name


def followed_in(entry: str) -> list[Followed]:
    """What one entry names. arXiv's categories may be joined by + or commas."""
    entry = clean(entry)
    if found := _ARXIV_FEED.fullmatch(entry):
        entry = f"arxiv:{found[1]}"  # as a category it can catch up, which a feed cannot
    if "/" in entry and not entry.lower().startswith("medrxiv"):  # as in medrxiv:hiv/aids
        return [_feed(entry)]
    service, rest = re.split(r"[: ]+|$", normalize("NFKC", entry).lower(), maxsplit=1)
    if service.partition(".")[0] in _ARCHIVES:
        service, rest = "arxiv", f"{service} {rest}"
    if service not in SERVICES:
        raise PapertasteError(messages.UNKNOWN_SOURCE(entry=shortened(entry, 60)))
    if service == "arxiv" and rest:
        return [Followed(service, _arxiv_category(c)) for c in re.findall(r"[^ ,+、]+", rest)]
    if rest and service in ("pubmed", "pmc"):
        raise PapertasteError(messages.NO_CATEGORIES(service=SERVICES[service]))
    return [Followed(service, " ".join(rest.replace("_", " ").split()))]


def entries_of(words: Sequence[str]) -> Iterator[str]:
    """Words as typed at a prompt, where a category may follow its service after a space."""
    entry: list[str] = []
    for word in words:
        if word.lower() in ("feed", "rss") and len(words) > 1:
            continue
        takes_more = entry and entry[0].lower() in ("arxiv", "biorxiv", "medrxiv")
        if entry and (not takes_more or word.lower() in SERVICES or ":" in word):
            yield " ".join(entry)
            entry = []
        entry.append(word)
    yield from [" ".join(entry)] if entry else []


def _arxiv_category(word: str) -> str:
    archive, dot, subject = word.partition(".")
    if archive not in _ARCHIVES or (dot and not re.fullmatch(r"[a-z-]{2,20}", subject)):
        raise PapertasteError(messages.BAD_CATEGORY(category=shortened(word, 60)))
    return archive + dot + (subject.upper() if len(subject) == 2 else subject)


def _feed(address: str) -> Followed:
    try:
        parts = urlsplit(address)
        parts.port  # noqa: B018  (it raises on a bad port)
        (parts.hostname or "").encode("idna")
    except ValueError:
        raise PapertasteError(messages.BAD_FEED_ADDRESS) from None
    if parts.scheme not in ("http", "https") or not parts.hostname:
        raise PapertasteError(messages.BAD_FEED_ADDRESS)
    return Followed("feed", address=address)
