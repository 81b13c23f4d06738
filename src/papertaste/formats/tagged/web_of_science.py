"""Web of Science's plain text. Its tab-separated file has the same tags as headers."""

import re
from collections.abc import Iterator

from papertaste.formats import tagged
from papertaste.formats.records import Entry, gathered

_TAG = re.compile(r"(?!FN|VR|EF)([A-Z][A-Z0-9])(?:[ \t]|$)")
ALIASES = {
    "title": ("TI", "Z1"),
    "abstract": ("AB", "Z4"),
    "authors": ("AF", "AU", "CA"),
    "year": ("PY", "EA"),
    "journal": ("SO",),
    "doi": ("DI",),
    "pmid": ("PM",),
    "publication_types": ("DT",),
    "volume": ("VL",),
    "issue": ("IS",),
    "pages": ("BP",),
    "last_page": ("EP",),
    "keywords": ("DE",),
}


def entries(text: str) -> Iterator[Entry]:
    for line, tags in tagged.records(text, _TAG, "PT", "ER"):
        yield Entry(line, gathered(tagged.unwrapped(tags, but=("AF", "AU", "CA")), ALIASES))
