"""Reads everyday-arxiv's daily cache files, to get the titles that its feedback lacks."""

import json
from collections.abc import Iterator, Set
from contextlib import suppress
from pathlib import Path

from papertaste.errors import PapertasteError
from papertaste.files.disk import read_text
from papertaste.memory.json_lines import text_of
from papertaste.papers.identity import normal_id
from papertaste.papers.model import Paper


def cached_papers(folder: Path, arxiv_ids: Set[str]) -> dict[str, Paper]:
    """Return the cached papers with these arXiv ids, searching the newest files first."""
    papers: dict[str, Paper] = {}
    months = {name[:4] for name in arxiv_ids}
    for path in sorted(folder.glob("*/*.json"), reverse=True) if arxiv_ids else ():
        # Stop when all are found, or when the files are older than every wanted paper.
        if (
            len(papers) == len(arxiv_ids)
            or path.parent.name.replace("-", "")[2:6] < min(months) < "99"
        ):
            break
        papers |= {
            paper.arxiv_id: paper for paper in _read_papers(path) if paper.arxiv_id in arxiv_ids
        }
    return papers


def _read_papers(path: Path) -> Iterator[Paper]:
    # This is another program's cache, so skip a file with unexpected content.
    with suppress(PapertasteError, ValueError, TypeError, KeyError, AttributeError):
        for record in json.loads(read_text(path))["papers"]:
            yield Paper(
                text_of(record.get("title")),
                text_of(record.get("summary")),
                tuple(filter(None, text_of(record.get("authors")).split("; "))),
                arxiv_id=normal_id("arxiv_id", text_of(record.get("arxiv_id"))),
            )
