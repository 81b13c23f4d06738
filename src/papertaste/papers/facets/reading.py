"""What the readers of facets share: a paper's folded text, and searching it."""

from functools import lru_cache
from typing import NamedTuple

from papertaste.papers.designs import designs_of, whole
from papertaste.papers.model import Paper
from papertaste.papers.text import folded

CACHED_PAPERS = 1 << 14
_DASHES = str.maketrans(dict.fromkeys("‐‑‒–—−", "-"))
_SECONDARY = {"systematic", "review", "opinion", "guideline"}


class Record(NamedTuple):
    title: str
    abstract: str
    text: str  # both
    indexing: frozenset[str]  # publication types and MeSH headings


@lru_cache(maxsize=CACHED_PAPERS)
def record_of(paper: Paper) -> Record:
    title, abstract = (folded(part).translate(_DASHES) for part in (paper.title, paper.abstract))
    indexing = frozenset(term.casefold() for term in (*paper.publication_types, *paper.mesh))
    return Record(title, abstract, f"{title} . {abstract}", indexing)


def says(pattern: str, text: str) -> bool:
    return whole(pattern).search(text) is not None


def count(pattern: str, text: str) -> int:
    return len(whole(pattern).findall(text))


def is_secondary(paper: Paper) -> bool:
    """Whether the paper discusses other people's studies instead of reporting one."""
    designs = designs_of(paper)
    return bool(designs & _SECONDARY) and not designs & {"trial", "observational", "case"}


def has_full_abstract(paper: Paper) -> bool:
    """Whether the abstract is long enough for its silence on a point to mean something."""
    return len(paper.abstract.encode()) > 600


def decide(yes: object, no: object) -> bool | None:
    """Weigh the evidence for and against. With both or neither, the answer is not known."""
    return bool(yes) if bool(yes) != bool(no) else None
