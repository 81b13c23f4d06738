"""Papers in JSON: one to a line, in a list, or in the list that a cache file holds."""

import json
import re
from collections.abc import Iterable, Iterator
from dataclasses import asdict
from itertools import islice
from typing import Any

from papertaste.formats import csl, messages, people
from papertaste.formats.records import LISTS, Entry, Fields
from papertaste.formats.values import escaped, items, keywords
from papertaste.i18n import Text
from papertaste.papers.identity import ID_FIELDS
from papertaste.papers.model import Paper

# The fields' own names come first; then those of CSL, everyday-arxiv and Zotero.
_ALIASES = {
    "title": (),
    "abstract": ("summary", "abstractnote"),
    "authors": ("author", "creators"),
    "year": ("issued", "publication_date", "published", "date"),
    "journal": ("container-title", "venue", "journal_ref", "publicationtitle"),
    "url": ("abs_url", "abs", "source_url", "scholar_url"),
    "links": ("pdf_url",),
    "pages": ("page",),
    "keywords": ("keyword", "categories"),
    "notes": ("note", "extra", "number"),  # Zotero gives a preprint's number as "arXiv:…"
} | dict.fromkeys(
    (*ID_FIELDS, "id", "volume", "issue", "mesh", "publication_types", "versions", "retracts"), ()
)
_DISPENSABLE = ("notes", "links", "id")
_BETWEEN = re.compile(r"[\s,\[\]\x1a]*")
_DECODER = json.JSONDecoder(strict=False)


def entries(text: str) -> Iterator[Entry]:
    line, counted = 1, 0
    for position, record in _papers(text):
        line += text.count("\n", counted, position)
        counted = position
        yield Entry(line, _fields(record))


def _papers(text: str) -> Iterator[tuple[int, Any]]:
    for position, value in _values(text, 0):
        is_wrapper = isinstance(value, dict) and "title" not in value
        names = [n for n in ("papers", "items") if is_wrapper and isinstance(value.get(n), list)]
        if names and (inner := re.compile(rf'"{names[0]}"\s*:\s*\[').search(text, position)):
            yield from islice(_values(text, inner.end()), len(value[names[0]]))
        else:
            yield position, value


def _values(text: str, position: int) -> Iterator[tuple[int, Any]]:
    """Each JSON value with its position. After a broken one, reading goes on at the next."""
    while (gap := _BETWEEN.match(text, position)) and (start := gap.end()) < len(text):
        try:
            value, position = _DECODER.raw_decode(text, start)
        except (ValueError, RecursionError):
            value, position = None, _after_broken(text, start)
        yield start, value


def _after_broken(text: str, start: int) -> int:
    if not text.startswith("{\n", start):
        return text.find("\n", start) + 1 or len(text)
    # It is laid out over several lines, and the objects indented further are parts of it.
    indent = start - text.rfind("\n", 0, start) - 1
    following = re.compile(rf"\n[ \t]{{0,{indent}}}\{{").search(text, start)
    return following.start() if following else len(text)


def _fields(record: Any) -> Fields | Text:
    if not isinstance(record, dict):
        return messages.NOT_AN_OBJECT
    given = {key.strip().lower(): value for key, value in record.items() if value is not None}
    if given.get("include_in_profile") is False:
        return messages.LEFT_OUT_OF_PROFILE
    fields: Fields = {}
    for field, aliases in _ALIASES.items():
        for name in filter(given.__contains__, (field, *aliases)):
            values = _list(field, given[name]) if field in LISTS else _texts(field, given[name])
            if values is None and name == field and field not in _DISPENSABLE:
                return (messages.NOT_A_LIST if field in LISTS else messages.NOT_TEXT)(field=name)
            if values and not (field in LISTS and field in fields):
                fields.setdefault(field, []).extend(values)
    return fields


def _texts(field: str, value: Any) -> list[str] | None:
    if field == "year" and isinstance(value, dict):
        return [csl.date_in(value)]
    values = value if isinstance(value, list) else [value]
    if any(isinstance(one, bool) or not isinstance(one, str | int | float) for one in values):
        return None
    return [str(one) for one in values if one != ""]


def _list(field: str, value: Any) -> list[str] | None:
    if isinstance(value, str):
        return {"authors": people.names_in, "keywords": keywords}.get(field, items)(value)
    if not isinstance(value, list):
        return None
    if field == "authors":
        value = [csl.name_in(one) if isinstance(one, dict) else one for one in value]
    return value if all(isinstance(one, str) for one in value) else None


def written(papers: Iterable[Paper]) -> str:
    def shown(field: str, value: Any) -> Any:
        if field in LISTS:
            return list(map(escaped, value))
        return value if field in (*ID_FIELDS, "url", "year") else escaped(value)

    records = ({k: shown(k, v) for k, v in asdict(paper).items() if v} for paper in papers)
    return "".join(json.dumps(record, ensure_ascii=False) + "\n" for record in records)
