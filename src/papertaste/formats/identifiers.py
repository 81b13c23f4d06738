"""A plain list of DOIs, PMIDs, PMCIDs or arXiv ids, or of links to them."""

import re
from collections.abc import Iterator
from itertools import islice

from papertaste.formats import messages
from papertaste.formats.records import Entry
from papertaste.papers.identity import ids_in
from papertaste.papers.text import clean, shortened

_BULLET = re.compile(r"(?:[-*•]|\d+[.)]|\[\d+\]) |\d+、")
_LABEL = re.compile(r"\b(doi|pmid|pmcid|arxiv)(?: ?[:：] ?| )", re.IGNORECASE)
# A DOI may hold a comma or a semicolon, so those divide only where another id begins.
_GAP = re.compile(
    r"[\s，；、]+|[,;](?=10\.\d{4}|\d[\d.v]*(?:[,;\s]|$)|https?:|doi:|pm|arxiv:)", re.I
)
_LONGEST_WORD = 500


def is_list(head: str) -> bool:
    sample = [bool(_ids_on(line)) for _, line in islice(_lines(head), 50)]
    return any(sample) and sum(sample) * 2 >= len(sample)


def entries(text: str) -> Iterator[Entry]:
    for number, line in _lines(text):
        found = _ids_on(line)
        if not found:
            yield Entry(number, messages.NOT_AN_ID(words=shortened(line, 60)))
        yield from (Entry(number, {name: [value] for name, value in ids.items()}) for ids in found)


def _lines(text: str) -> Iterator[tuple[int, str]]:
    for number, raw in enumerate(text.split("\n"), 1):
        if (line := clean(raw).strip(",; ")) and not line.startswith("#"):
            yield number, line


def _ids_on(line: str) -> list[dict[str, str]]:
    bullet = _BULLET.match(line)
    line = _LABEL.sub(r"\1:", line[bullet.end() if bullet else 0 :])
    words = [bare for word in _GAP.split(line) if (bare := _bare(word[:_LONGEST_WORD]))]
    # Among other words, a number is a year, a volume or a page, and no PMID.
    numbers = [bool(re.fullmatch(r"\d+(?:\.0|/.*)?", word)) for word in words]
    found = list(map(ids_in, words))
    is_only_ids = all(found)
    return [
        ids
        for word, ids, is_number in zip(words, found, numbers, strict=True)
        if ids and (not is_number or all(numbers) or (is_only_ids and len(word) > 5))
    ]


def _bare(word: str) -> str:
    word = word.strip("\"'<>[],;.。")
    return word.strip("()") if word.startswith("(") or "(" not in word else word
