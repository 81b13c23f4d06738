"""CSL-JSON: reading its names and dates, and writing it."""

import json
from collections.abc import Iterable
from typing import Any

from papertaste.formats import notes, people
from papertaste.formats.values import escape, join_items
from papertaste.papers.model import Paper


def read_name(person: dict[str, Any]) -> str:
    """Return an author's name from CSL, or from Zotero's `lastName`, `firstName` and `name`."""

    def part(*keys: str) -> str:
        return " ".join(text for key in keys if isinstance(text := person.get(key), str) and text)

    family = part("dropping-particle", "non-dropping-particle", "family", "lastName")
    return part("literal", "name") or people.from_parts(
        family, part("given", "firstName"), part("suffix")
    )


def read_date(date: dict[str, Any]) -> str:
    """Return a CSL date as text in which the first number is the year."""
    return str(date.get("date-parts") or date.get("raw") or date.get("literal") or "")


def format_papers(papers: Iterable[Paper]) -> str:
    return json.dumps(list(map(_to_item, papers)), ensure_ascii=False, indent=2) + "\n"


def _to_item(paper: Paper) -> dict[str, object]:
    note_fields = [field for field in notes.NOTE_FIELDS if field not in ("pmid", "pmcid", "id")]
    item = {
        "id": paper.id,
        "type": "article-journal" if paper.journal else "article",
        "title": escape(paper.title),
        "author": list(map(_to_person, paper.authors)),
        "issued": paper.year and {"date-parts": [[paper.year]]},
        "container-title": escape(paper.journal),
        "volume": escape(paper.volume),
        "issue": escape(paper.issue),
        "page": escape(paper.pages),
        "abstract": escape(paper.abstract),
        "keyword": join_items(paper.keywords),
        "DOI": paper.doi,
        "PMID": paper.pmid,
        "PMCID": paper.pmcid,
        "URL": paper.url,
        "note": "\n".join(notes.format_lines(paper, note_fields)),
    }
    return {name: value for name, value in item.items() if value}


def _to_person(name: str) -> dict[str, str]:
    parts = people.split_name(name)
    return {"family": parts[0], "given": parts[1]} if parts else {"literal": escape(name)}
