"""From the entries of the `sources` setting to the sources that serve them."""

import os
from collections.abc import Callable, Iterator, Sequence
from functools import partial

from papertaste.papers.model import Paper
from papertaste.search import dialects
from papertaste.search.concordance import Concordance
from papertaste.search.model import Search
from papertaste.sources import messages
from papertaste.sources.eutils import Access
from papertaste.sources.http import address
from papertaste.sources.polling import Lane, Source
from papertaste.sources.pubmed import Pmc, PubMed
from papertaste.sources.source_list import SERVICES, Followed

NCBI = "NCBI"


def sources_for(
    entry: Followed, searches: Sequence[Search], email: str, rated: Callable[[], list[Paper]]
) -> Iterator[Source]:
    """A category or a feed is taken whole; a whole service is searched.

    `rated` gives the papers whose words spell out a stem for arXiv.
    """
    name, key = SERVICES.get(entry.service, entry.name), entry.name
    label = messages.CATEGORY(category=entry.category) if entry.category else messages.ALL_SEARCHES
    trees, keys = [s.tree for s in searches], tuple(s.key for s in searches)
    access = Access.of(os.environ, email)
    ncbi = Lane(NCBI, access.interval)
    match entry.service:
        case "pubmed":
            # Each search has its own bookmark, so a new topic or interest also looks back.
            yield from (PubMed(name, s.label, s.key, s.query, ncbi, access) for s in searches)
        case "pmc":
            if query := dialects.pmc_query(trees):
                yield Pmc(name, label, key, query, ncbi, access, keys)
        case "arxiv":
            from papertaste.sources.arxiv import INTERVAL
            from papertaste.sources.arxiv_polling import ArxivCategory, ArxivSearch, category_query

            lane = Lane(name, INTERVAL)
            if category := entry.category:
                query = category_query(category)
                yield ArxivCategory(name, label, key, query, lane, os.environ, category)
            elif query := dialects.arxiv_query(trees, Concordance(rated())):
                yield ArxivSearch(name, label, key, query, lane, os.environ)
        case "biorxiv" | "medrxiv":
            from papertaste.sources import biorxiv

            lane = Lane("bioRxiv", biorxiv.INTERVAL)
            url = address(os.environ, "BIORXIV", biorxiv.DEFAULT_URL)
            server = partial(biorxiv.Preprints, name, label, key, "", lane, url, entry.category)
            if entry.category:
                yield server((), lambda _: True)
            elif trees:
                yield server(keys, dialects.preprint_filter(trees))
        case _:
            from papertaste.sources import feeds

            lane = Lane(entry.host, feeds.INTERVAL)
            yield feeds.Feed(name, messages.FEED, key, "", lane, entry.address)
