"""Fields that a format has no place for, as "Label: value" lines: the way of Zotero's Extra."""

import re
from collections.abc import Iterable

from papertaste.formats.values import BLOCK_TAG, items, listed
from papertaste.papers.identity import ID_FIELDS
from papertaste.papers.model import Paper

_LABELS = {
    "doi": "DOI",
    "pmid": "PMID",
    "pmcid": "PMCID",
    "arxiv_id": "arXiv",
    "mesh": "MeSH",
    "publication_types": "Publication types",
    "versions": "Other versions",
    "retracts": "Retracts",
    "id": "papertaste ID",
}
_FIELDS = {label.lower(): field for field, label in _LABELS.items()}
_LINE = re.compile(rf"^ *({'|'.join(_FIELDS)}): *(\S.*)", re.I | re.M | re.A)
_ID_LABEL = re.compile(r"[ ;,.]+(?=(?:DOI|PMID|PMCID|arXiv):)", re.I)
# What the formats with a note leave to it. Each has a place for the DOI.
HOMELESS = tuple(field for field in _LABELS if field != "doi")


def read(notes: Iterable[str]) -> dict[str, list[str]]:
    """A label counts only where it opens a line: "see PMID: 123" names another paper."""
    text = BLOCK_TAG.sub("\n", "\n".join(notes))
    found: dict[str, list[str]] = {}
    for label, value in _LINE.findall(text):
        field = _FIELDS[label.lower()]
        if field not in ID_FIELDS:
            found[field] = items(value)
            continue
        for part in one_id_a_line(f"{label}:{value}"[:1000]).split("\n"):
            name, _, spelling = part.partition(":")
            found.setdefault(_FIELDS.get(name.lower(), field), []).extend(spelling.split()[:1])
    # Several different ids of one kind are a reading list.
    return {
        field: values
        for field, values in found.items()
        if field not in ID_FIELDS or len(set(values)) == 1
    }


def one_id_a_line(extra: str) -> str:
    """Zotero's CSV runs the lines of Extra together."""
    return _ID_LABEL.sub("\n", extra[:10_000])


def written(paper: Paper, fields: Iterable[str] = HOMELESS) -> list[str]:
    values = ((_LABELS[field], getattr(paper, field)) for field in fields)
    return [
        f"{label}: {value if isinstance(value, str) else listed(value)}"
        for label, value in values
        if value
    ]
