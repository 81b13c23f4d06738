"""MEDLINE text: PubMed's own format, also saved as .nbib."""

import re
from collections.abc import Iterator

from papertaste.formats import tagged
from papertaste.formats.records import Entry, gathered
from papertaste.papers.model import PREPRINT, RETRACTED
from papertaste.papers.standing import PREPRINT_SERVER

_TAG = re.compile(r"(?=[A-Z\s]{4}[-–—]|[A-Z]+ - )([A-Z]{2,4})\s*[-–—]")
_ALIASES = {
    "title": ("TI", "TT", "BTI"),
    "abstract": ("AB", "OAB"),
    "authors": ("FAU", "AU", "CN"),
    "year": ("DP",),
    "journal": ("JT", "TA", "BTI"),
    "pmid": ("PMID",),
    "pmcid": ("PMC",),
    "publication_types": ("PT",),
    "volume": ("VI",),
    "issue": ("IP",),
    "pages": ("PG",),
    "keywords": ("OT",),
}


def entries(text: str) -> Iterator[Entry]:
    for line, wrapped in tagged.records(text, _TAG, "PMID"):
        tags = tagged.unwrapped(wrapped)
        fields = gathered(tags, _ALIASES)
        if fields.get("title") == ["[Not Available].", *tags.get("TT", ())] and "TT" in tags:
            fields["title"] = tags["TT"]
        ids = tags.get("AID", []) + tags.get("LID", [])
        fields["doi"] = [one[:-5].replace(" ", "") for one in ids if one.endswith("[doi]")]
        # "*Migraine Disorders/drug therapy": a star marks a major topic, a slash a qualifier.
        fields["mesh"] = [heading.split("/")[0].lstrip("*") for heading in tags.get("MH", ())]
        fields["retracts"] = _cited(tags.get("ROF", []))
        if "RIN" in tags and RETRACTED not in tags.get("PT", ()):
            fields.setdefault("publication_types", []).append(RETRACTED)
        # Reviews are "updated" too, so only a preprint's update is the same paper.
        preprints = list(filter(PREPRINT_SERVER.match, tags.get("UOF", ())))
        articles = tags.get("UIN", []) if PREPRINT in tags.get("PT", ()) else []
        fields["versions"] = _cited(preprints + articles)
        yield Entry(line, fields)


def _cited(citations: list[str]) -> list[str]:
    return [f"pmid:{pmid}" for pmid in re.findall(r"PMID: (\d+)", " ".join(citations))]
