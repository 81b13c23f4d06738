"""A search that comes from the research profile."""

from dataclasses import dataclass

from papertaste.search.model import Search


@dataclass(frozen=True)
class ProfileSearch(Search):
    words: str
    evidence_ids: tuple[str, ...]  # the feedback behind a note; none for the reader's own line
