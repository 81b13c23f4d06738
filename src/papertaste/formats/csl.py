"""CSL-JSON: its names and dates, which the JSON reader meets, and writing it."""

import json
from collections.abc import Iterable
from typing import Any

from papertaste.formats import notes, people
from papertaste.formats.values import escaped, listed
from papertaste.papers.model import Paper


def name_in(person: dict[str, Any]) -> str:
    """Zotero's own JSON is read too, which has `lastName`, `firstName` and `name`."""

    def part(*keys: str) -> str:
        return " ".join(text for key in keys if isinstance(text := person.get(key), str) and text)

    family = part("dropping-particle", "non-dropping-particle", "family", "lastName")
    return part("literal", "name") or people.from_parts(
        family, part("given", "firstName"), part("suffix")
    )


def date_in(date: dict[str, Any]) -> str:
    """Text whose first number is the year."""
    return str(date.get("date-parts") or date.get("raw") or date.get("literal") or "")


def written(papers: Iterable[Paper]) -> str:
    return json.dumps(list(map(_item, papers)), ensure_ascii=False, indent=2) + "\n"


def _item(paper: Paper) -> dict[str, object]:
    unplaced = [field for field in notes.HOMELESS if field not in ("pmid", "pmcid", "id")]
    item = {
        "id": paper.id,
        "type": "article-journal" if paper.journal else "article",
        "title": escaped(paper.title),
        "author": list(map(_person, paper.authors)),
        "issued": paper.year and {"date-parts": [[paper.year]]},
        "container-title": escaped(paper.journal),
        "volume": escaped(paper.volume),
        "issue": escaped(paper.issue),
        "page": escaped(paper.pages),
        "abstract": escaped(paper.abstract),
        "keyword": listed(paper.keywords),
        "DOI": paper.doi,
        "PMID": paper.pmid,
        "PMCID": paper.pmcid,
        "URL": paper.url,
        "note": "\n".join(notes.written(paper, unplaced)),
    }
    return {name: value for name, value in item.items() if value}


def _person(name: str) -> dict[str, str]:
    parts = people.parts_of(name)
    return {"family": parts[0], "given": parts[1]} if parts else {"literal": escaped(name)}
