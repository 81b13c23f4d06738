"""NoteExpress' tagged text: "{Reference Type}: Journal Article"."""

import re
from collections.abc import Iterator

from papertaste.formats import tagged
from papertaste.formats.records import Entry, gathered

_TAG = re.compile(r"[ \t]*\{([\w /]{1,40})\}[:：]")
_ALIASES = {
    "title": ("Title",),
    "abstract": ("Abstract",),
    "authors": ("Author",),
    "year": ("Year", "Date"),
    "journal": ("Journal", "Secondary Title"),
    "doi": ("DOI",),
    "url": ("URL",),
    "volume": ("Volume",),
    "issue": ("Issue",),
    "pages": ("Pages",),
    "keywords": ("Keywords",),
    "notes": ("Notes",),
}


def entries(text: str) -> Iterator[Entry]:
    for line, tags in tagged.records(text, _TAG, "Reference Type"):
        yield Entry(line, gathered(tags, _ALIASES))
