"""Zotero's items and collections as papers and paths, and papers as items."""

import hashlib
import html
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any

import msgspec

from papertaste.formats import notes, people
from papertaste.formats.records import paper_from
from papertaste.papers.identity import ids_in
from papertaste.papers.model import PREPRINT, Paper
from papertaste.papers.standing import is_preprint
from papertaste.papers.text import clean, shortened
from papertaste.zotero.api import Stored

TAG = "papertaste"
KEY_LETTERS = "23456789ABCDEFGHIJKLMNPQRSTUVWXYZ"
KEY_LENGTH = 8
_LONGEST_NAME = 250

Item = dict[str, Any]

_NOT_WORKS = ("attachment", "note", "annotation")
_FIELDS = {
    "title": ("title", "caseName", "nameOfAct", "subject"),
    "abstract": ("abstractNote",),
    "year": ("date", "dateDecided", "dateEnacted", "issueDate"),
    "journal": ("publicationTitle", "proceedingsTitle", "bookTitle", "repository"),
    "doi": ("DOI",),
    "pmid": ("PMID",),
    "pmcid": ("PMCID",),
    "url": ("url",),
    "volume": ("volume",),
    "issue": ("issue",),
    "pages": ("pages",),
    "notes": ("extra",),
}
_HELPERS = ("contributor", "editor", "seriesEditor", "translator", "reviewedAuthor", "bookAuthor")


class CollectionData(msgspec.Struct, rename="camel"):
    name: str
    parent_collection: str | bool | None = None
    deleted: bool | int = False


@dataclass(frozen=True)
class Collection:
    key: str
    name: str
    path: str  # "Thesis/Chapter 2"
    parents: tuple[str, ...]  # keys, the nearest last
    items: int | None


def collections_of(stored: Sequence[Stored[CollectionData]]) -> list[Collection]:
    """Those outside the trash, each after its parent."""
    by_key = {one.key: one for one in stored}
    found = []
    for one in stored:
        line = [one]
        while (up := by_key.get(str(line[0].data.parent_collection))) and up not in line:
            line.insert(0, up)
        if not any(member.data.deleted for member in line):
            names = [clean(member.data.name) for member in line]
            parents = tuple(member.key for member in line[:-1])
            count = one.meta.get("numItems")
            found.append(Collection(one.key, names[-1], "/".join(names), parents, count))
    return sorted(found, key=lambda one: (one.path.casefold().split("/"), one.key))


def _text(item: Item, name: str) -> str:
    value = item.get(name)
    return str(value) if isinstance(value, str | int) else ""


def _entries(item: Item, name: str) -> list[Item]:
    value = item.get(name)
    return [entry for entry in value if isinstance(entry, dict)] if isinstance(value, list) else []


def paper_of(item: Item) -> Paper | None:
    """None for a note or a file, which is no paper. The title may be empty."""
    if item.get("itemType") in _NOT_WORKS:
        return None
    fields = {
        field: [value for name in names if (value := _text(item, name))]
        for field, names in _FIELDS.items()
    }
    creators = _entries(item, "creators")
    authors = [one for one in creators if one.get("creatorType") not in _HELPERS] or creators
    fields["authors"] = [
        _text(one, "name") or people.from_parts(_text(one, "lastName"), _text(one, "firstName"))
        for one in authors
    ]
    tags = (_text(tag, "tag") for tag in _entries(item, "tags"))
    fields["keywords"] = [tag for tag in tags if not tag.startswith(TAG)]
    if item.get("itemType") == "preprint":
        fields["publication_types"] = [PREPRINT]
    if arxiv_id := ids_in(_text(item, "archiveID")).get("arxiv_id"):
        fields["arxiv_id"] = [arxiv_id]
    return paper_from(fields, [])


def key_for(*parts: str) -> str:
    """The same thing always gets the same key, so it cannot be created twice."""
    hashed = hashlib.sha256("\x1f".join(parts).encode()).digest()
    return "".join(KEY_LETTERS[byte % len(KEY_LETTERS)] for byte in hashed[:KEY_LENGTH])


def item_of(paper: Paper, collection: str, labels: Iterable[str]) -> Item:
    """One field that the item's type lacks would fail the whole item."""
    if is_preprint(paper):
        details = {
            "itemType": "preprint",
            "repository": paper.journal or ("arXiv" if paper.arxiv_id else ""),
            "archiveID": f"arXiv:{paper.arxiv_id}" if paper.arxiv_id else "",
        }
    else:
        details = {
            "itemType": "journalArticle",
            "publicationTitle": paper.journal,
            "volume": paper.volume,
            "issue": paper.issue,
            "pages": paper.pages,
        }
    return details | {
        "key": key_for(paper.id),
        "title": paper.title,
        "creators": list(map(_creator, paper.authors)),
        "abstractNote": paper.abstract,
        "date": str(paper.year or ""),
        "DOI": paper.doi,
        "url": paper.link,
        "extra": "\n".join(notes.written(paper, ("pmid", "pmcid", "arxiv_id", "versions", "id"))),
        "tags": [{"tag": tag} for tag in (TAG, *(f"{TAG}: {label}" for label in labels))],
        "collections": [collection],
    }


def _creator(name: str) -> dict[str, str]:
    name = shortened(name, _LONGEST_NAME)
    if parts := people.parts_of(name):
        return {"creatorType": "author", "lastName": parts[0], "firstName": parts[1]}
    return {"creatorType": "author", "name": name}


def note_of(comment: str, parent: str) -> Item:
    lines = filter(None, map(clean, comment.splitlines()))
    return {
        "key": key_for(parent, comment),
        "itemType": "note",
        "parentItem": parent,
        "note": "".join(f"<p>{html.escape(line, quote=False)}</p>" for line in lines),
        "tags": [{"tag": TAG}],
    }
