"""EndNote's tagged text ("%0 Journal Article"), which CNKI and Google Scholar also write."""

import re
from collections.abc import Iterator

from papertaste.formats import tagged
from papertaste.formats.records import Entry, gathered
from papertaste.formats.tagged.ris import add_vendor_ids

_TAG = re.compile(r"[ \t]*%(\S)(?:\s|$)")
_ALIASES = {
    "title": ("T", "Q"),
    "abstract": ("X",),
    "authors": ("A",),
    "year": ("D", "8"),
    "journal": ("J", "B"),
    "doi": ("R",),
    "url": ("U",),
    "volume": ("V",),
    "issue": ("N",),
    "pages": ("P",),
    "keywords": ("K",),
    "notes": ("Z",),
}
_AS_IN_RIS = {"M": "AN", "W": "DP", "~": "DB", "2": "C2", "5": "C5"}


def entries(text: str) -> Iterator[Entry]:
    for line, tags in tagged.records(text, _TAG, "0"):
        fields = gathered(tags, _ALIASES)
        add_vendor_ids(fields, {name: tags.get(tag, []) for tag, name in _AS_IN_RIS.items()})
        yield Entry(line, fields)
