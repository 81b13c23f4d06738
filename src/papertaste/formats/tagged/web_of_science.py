"""Web of Science's plain text. Its tab-separated file has the same tags as headers."""

import re
from collections.abc import Iterator

from papertaste.formats import tagged
from papertaste.formats.records import RawRecord, collect_fields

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


def read_records(text: str) -> Iterator[RawRecord]:
    for line, tags in tagged.split_records(text, _TAG, "PT", "ER"):
        yield RawRecord(
            line, collect_fields(tagged.unwrap_lines(tags, keep=("AF", "AU", "CA")), ALIASES)
        )
