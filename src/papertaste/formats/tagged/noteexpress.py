"""NoteExpress' tagged text: "{Reference Type}: Journal Article"."""

import re
from collections.abc import Iterator

from papertaste.formats import tagged
from papertaste.formats.records import RawRecord, collect_fields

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


def read_records(text: str) -> Iterator[RawRecord]:
    for line, tags in tagged.split_records(text, _TAG, "Reference Type"):
        yield RawRecord(line, collect_fields(tags, _ALIASES))
