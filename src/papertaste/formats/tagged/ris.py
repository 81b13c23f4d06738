"""RIS, as Zotero, EndNote, Mendeley, Embase, Scopus and Web of Science write it.

rispy is not used: it gives no line numbers, and loses or joins records that lack the ER tag.
"""

import re
from collections.abc import Iterable, Iterator

from papertaste.formats import notes, people, tagged
from papertaste.formats.records import Fields, RawRecord, collect_fields
from papertaste.formats.values import escape, escape_item
from papertaste.papers.model import Paper
from papertaste.papers.text import clean

# A word processor may have changed the spaces and the hyphen.
_TAG = re.compile(r"\s*([A-Z][A-Z0-9])(?:\s{1,3}[-–—](?:\s|$)|  -)")
_ALIASES = {
    "title": ("TI", "T1", "CT", "TT", "BT", "ST"),
    "abstract": ("AB", "N2"),
    "authors": ("AU", "A1"),
    "year": ("PY", "Y1", "DA"),
    "journal": ("JF", "T2", "JO", "JA", "J2", "BT"),
    "doi": ("DO", "DI"),
    "pmid": ("PM",),
    "url": ("UR",),
    "links": ("L1", "L2", "L3", "LK"),
    "publication_types": ("M3",),
    "id": ("ID",),
    "volume": ("VL",),
    "issue": ("IS",),
    "pages": ("SP",),
    "last_page": ("EP",),
    "keywords": ("KW",),
    "notes": ("N1", "M2"),
}


def read_records(text: str) -> Iterator[RawRecord]:
    for line, tags in tagged.split_records(text, _TAG, "TY", "ER"):
        fields = collect_fields(tags, _ALIASES)
        add_vendor_ids(fields, tags)
        yield RawRecord(line, fields)


def add_vendor_ids(fields: Fields, tags: tagged.Tags) -> None:
    """Add the PMID and PMCID, which each database writes under a different tag."""
    origin = " ".join(tags.get("DB", []) + tags.get("DP", [])).lower()
    # Embase labels some of its records "MEDLINE", so check the link too.
    if "embase" in origin or "embase.com" in " ".join(tags.get("UR", ())):
        pmid_tag = "C5"
    elif "scopus" in origin:
        pmid_tag = "C2"
    else:
        pmid_tag = "AN" if re.search("pubmed|medline|nlm", origin) else ""
    fields.setdefault("pmid", []).extend(filter(str.isdigit, tags.get(pmid_tag, ())))
    fields["pmcid"] = [value for value in tags.get("C2", ()) if value.startswith("PMC")]


def format_papers(papers: Iterable[Paper]) -> str:
    return "".join(map(_format_record, papers))


def _format_record(paper: Paper) -> str:
    span = re.fullmatch(r"(\w+)-(\w+)", paper.pages)
    lines = [
        ("TY", "JOUR"),
        ("TI", escape(paper.title)),
        *(("AU", people.to_inverted(name)) for name in paper.authors),
        ("PY", str(paper.year or "")),
        ("T2", escape(paper.journal)),
        ("VL", escape(paper.volume)),
        ("IS", escape(paper.issue)),
        ("SP", span[1] if span else escape(paper.pages)),
        ("EP", span[2] if span else ""),
        ("AB", escape(paper.abstract)),
        *(("KW", escape_item(word)) for word in paper.keywords),
        ("DO", paper.doi),
        ("AN", paper.pmid),
        ("DB", "PubMed" if paper.pmid else ""),
        ("C2", paper.pmcid),
        ("UR", clean(paper.url)),
        ("N1", "\r\n".join(notes.format_lines(paper))),
    ]
    return "".join(f"{tag}  - {value}\r\n" for tag, value in lines if value) + "ER  - \r\n\r\n"
