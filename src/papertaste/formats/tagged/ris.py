"""RIS, as Zotero, EndNote, Mendeley, Embase, Scopus and Web of Science write it.

rispy is not used: it gives no line numbers, and loses or joins records that lack their ER.
"""

import re
from collections.abc import Iterable, Iterator

from papertaste.formats import notes, people, tagged
from papertaste.formats.records import Entry, Fields, gathered
from papertaste.formats.values import escaped, escaped_item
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


def entries(text: str) -> Iterator[Entry]:
    for line, tags in tagged.records(text, _TAG, "TY", "ER"):
        fields = gathered(tags, _ALIASES)
        add_vendor_ids(fields, tags)
        yield Entry(line, fields)


def add_vendor_ids(fields: Fields, tags: tagged.Tags) -> None:
    """The accession number and the custom tags mean what each database has them mean."""
    origin = " ".join(tags.get("DB", []) + tags.get("DP", [])).lower()
    # Embase calls a record that it took from MEDLINE just that, so its link must tell.
    if "embase" in origin or "embase.com" in " ".join(tags.get("UR", ())):
        holder = "C5"
    elif "scopus" in origin:
        holder = "C2"
    else:
        holder = "AN" if re.search("pubmed|medline|nlm", origin) else ""
    fields.setdefault("pmid", []).extend(filter(str.isdigit, tags.get(holder, ())))
    fields["pmcid"] = [value for value in tags.get("C2", ()) if value.startswith("PMC")]


def written(papers: Iterable[Paper]) -> str:
    return "".join(map(_record, papers))


def _record(paper: Paper) -> str:
    span = re.fullmatch(r"(\w+)-(\w+)", paper.pages)
    lines = [
        ("TY", "JOUR"),
        ("TI", escaped(paper.title)),
        *(("AU", people.inverted(name)) for name in paper.authors),
        ("PY", str(paper.year or "")),
        ("T2", escaped(paper.journal)),
        ("VL", escaped(paper.volume)),
        ("IS", escaped(paper.issue)),
        ("SP", span[1] if span else escaped(paper.pages)),
        ("EP", span[2] if span else ""),
        ("AB", escaped(paper.abstract)),
        *(("KW", escaped_item(word)) for word in paper.keywords),
        ("DO", paper.doi),
        ("AN", paper.pmid),
        ("DB", "PubMed" if paper.pmid else ""),
        ("C2", paper.pmcid),
        ("UR", clean(paper.url)),
        ("N1", "\r\n".join(notes.written(paper))),
    ]
    return "".join(f"{tag}  - {value}\r\n" for tag, value in lines if value) + "ER  - \r\n\r\n"
