"""Completing records that are little more than an identifier."""

import os
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from math import inf
from typing import TYPE_CHECKING, Protocol

from papertaste.i18n import Text
from papertaste.papers.identity import normal_id, title_key
from papertaste.papers.model import Paper
from papertaste.sources import messages
from papertaste.sources.eutils import Access, Eutils
from papertaste.sources.http import Client, ServiceError

if TYPE_CHECKING:
    from papertaste.sources.arxiv_api import Arxiv

_BATCHES = {"pmid": 200, "doi": 50, "pmcid": 50, "arxiv_id": 100}


class Caller(Protocol):
    """What a look-up needs from the work that asks for it."""

    @property
    def email(self) -> str: ...
    @property
    def progress(self) -> Callable[[Text], None]: ...
    @property
    def warnings(self) -> list[Text]: ...


@contextmanager
def eutils(caller: Caller, budget: float = inf) -> Iterator[Eutils]:
    access = Access.of(os.environ, caller.email)
    with Client(access.interval, budget) as client:
        yield Eutils(client, access)


@contextmanager
def arxiv() -> Iterator["Arxiv"]:
    from papertaste.sources.arxiv_api import INTERVAL, Arxiv

    with Client(INTERVAL) as client:
        yield Arxiv(client, os.environ)


def complete_records(caller: Caller, records: Sequence[Paper]) -> list[Paper]:
    """The same records, each that lacks a title or an abstract completed from PubMed or arXiv.

    One that is not found comes back as it was. A service's fault becomes a warning.
    """
    papers = list(records)
    if not any(map(_has_gaps, papers)):
        return papers
    with _forgiving(caller, "PubMed"), eutils(caller) as pubmed:
        for field in ("pmid", "doi", "pmcid"):
            _complete(caller, papers, field, pubmed.records_with)
    with _forgiving(caller, "arXiv"), arxiv() as service:
        _complete(
            caller, papers, "arxiv_id", lambda _, ids: [r.paper for r in service.look_up(ids)]
        )
    return papers


@contextmanager
def _forgiving(caller: Caller, source: str) -> Iterator[None]:
    try:
        yield
    except ServiceError as error:
        if (
            warning := messages.LOOK_UP_FAILED(source=source, cause=error.message)
        ) not in caller.warnings:
            caller.warnings.append(warning)


def _has_gaps(paper: Paper) -> bool:
    return not (paper.title and paper.abstract)


def _complete(
    caller: Caller,
    papers: list[Paper],
    field: str,
    ask: Callable[[str, Sequence[str]], list[Paper]],
) -> None:
    places = defaultdict(list)
    for place, paper in enumerate(papers):
        # PubMed has no more to say of a record that it has been asked for by its PMID.
        asked = paper.pmid and field in ("doi", "pmcid")
        if _has_gaps(paper) and not asked and (value := normal_id(field, getattr(paper, field))):
            places[value].append(place)
    values, size = list(places), _BATCHES[field]
    for start in range(0, len(values), size):
        batch = values[start : start + size]
        caller.progress(messages.LOOKING_UP(done=start + len(batch), total=len(values)))
        answers = ask(field, batch)
        for value in batch:
            found = [answer for answer in answers if getattr(answer, field) == value]
            for place in places[value]:
                papers[place] = _completed(papers[place], found)


def _completed(paper: Paper, found: list[Paper]) -> Paper:
    if len(found) > 1:  # chapters and meeting abstracts can share a DOI
        found = [one for one in found if title_key(one.title) == title_key(paper.title)]
    return paper.completed_by(found[0]) if found else paper
