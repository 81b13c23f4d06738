"""Why a paper was shown, ranked low, barred or never fetched."""

from collections.abc import Iterator, Sequence
from datetime import date

from papertaste.context import Context
from papertaste.errors import PapertasteError
from papertaste.i18n import COMMAS, SEMICOLONS, SENTENCES, Text
from papertaste.learning.beliefs import Beliefs, current_beliefs, save_book
from papertaste.learning.criteria import rank_papers
from papertaste.papers import messages
from papertaste.papers.identity import ids_in
from papertaste.papers.model import Paper
from papertaste.rules.model import Rule
from papertaste.search import why_messages
from papertaste.search.building import planner_for
from papertaste.search.misses import lists, obstacle, why_not_fetched, why_not_from_arxiv
from papertaste.search.model import Search
from papertaste.search.results import Why
from papertaste.search.store import SearchStore
from papertaste.sources import messages as sources_messages
from papertaste.sources.base import Followed
from papertaste.sources.http import ServiceError
from papertaste.sources.lookup import arxiv, eutils
from papertaste.sources.polling import Bookmark
from papertaste.sources.results import SourceState
from papertaste.store.arrivals import BARRED
from papertaste.taste.evidence import Evidence, select_new_evidence
from papertaste.taste.verdicts import VERDICTS

Reason = tuple[str, Text]


def why(context: Context, name: str, rules: Sequence[Rule], *, like: bool, offline: bool) -> Why:
    paper, created = _find(context, name.strip(), offline)
    if not paper and "arxiv_id" in ids_in(name):
        return Why(None, ("not_in_arxiv",), (sources_messages.NOT_IN_ARXIV(name=name),), ())
    if not paper:
        return Why(None, ("not_in_pubmed",), (why_messages.NOT_IN_PUBMED(name=name),), ())
    if paper.id:
        reasons = list(_history(context, paper))
    elif _only_on_arxiv(paper):
        reasons = [_missed_on_arxiv(context, paper, created, rules)]
    elif Followed("pubmed") not in context.settings.followed:
        reasons = [("source", sources_messages.PUBMED_NOT_FOLLOWED)]
    else:
        reasons = list(why_not_fetched(paper, created, SearchStore(context.store).past()))
    if paper.retracted:
        reasons.insert(0, ("retracted", messages.IS_RETRACTED))
    if like:
        with context.store.transaction():
            paper, memory = context.store.library.add(paper)[0], context.store.learning
            liked = Evidence(
                paper.id, 1, "command", context.now, source_file=f"why --like {context.now}"
            )
            memory.append(select_new_evidence(memory.evidence(), [liked]))
    beliefs = current_beliefs(context)
    if like:
        save_book(context, beliefs)
    codes, texts = zip(*reasons, *_prospects(context, paper, beliefs, rules), strict=True)
    return Why(paper, codes, texts, tuple(dict.fromkeys(context.warnings)))


def _find(context: Context, name: str, offline: bool) -> tuple[Paper | None, date | None]:
    """The paper from the library; else from PubMed or arXiv, with no id and with the day it got there."""
    library, ids = context.store.library, ids_in(name)
    if known := library.named(name):
        return known, None
    if not ids:
        raise PapertasteError(why_messages.NOT_A_PAPER(name=name))
    if offline:
        raise PapertasteError(why_messages.NOT_IN_LIBRARY(name=name, cause=why_messages.OFFLINE))
    try:
        found = _look_up(context, *ids.popitem())
    except ServiceError as error:
        raise PapertasteError(
            why_messages.NOT_IN_LIBRARY(name=name, cause=error.message)
        ) from error
    return (library.find(found[0]) or found[0], found[1]) if found else (None, None)


def _look_up(context: Context, field: str, value: str) -> tuple[Paper, date | None] | None:
    if field != "arxiv_id":
        with eutils(context) as pubmed:
            return pubmed.look_up(field, value)
    with arxiv() as service:
        own = (one for one in service.look_up([value]) if one.paper.arxiv_id == value)
        return next(((one.paper, one.day) for one in own), None)


def _only_on_arxiv(paper: Paper) -> bool:
    return paper.journal == "arXiv" and bool(paper.keywords) and not paper.pmid


def _arxiv_entries(context: Context, paper: Paper) -> list[Followed]:
    """The paper's categories that are followed, and then the search of all arXiv if that is."""
    own = (entry for entry in context.settings.followed if entry.service == "arxiv")
    taking = (entry for entry in own if not entry.category or lists(entry.category, paper))
    return sorted(taking, key=lambda entry: not entry.category)


def _missed_on_arxiv(
    context: Context, paper: Paper, submitted: date | None, rules: Sequence[Rule]
) -> Reason:
    from papertaste.sources.builtin.arxiv import LOOK_BACK

    memory, entry = SearchStore(context.store), next(iter(_arxiv_entries(context, paper)), None)
    if entry and not entry.category:
        searches = _next_searches(context, current_beliefs(context), rules)
        if all(obstacles := [obstacle(one.tree, paper) for one in searches]):
            return "clause", why_messages.NO_SEARCH_MATCHED(
                obstacles=SEMICOLONS.join(filter(None, obstacles)) or "–"
            )
    if not entry:
        return "category", sources_messages.CATEGORY_NOT_FOLLOWED(
            categories=COMMAS.join(paper.keywords)
        )
    mark, state = (
        memory.bookmarks(Bookmark).get(entry.name),
        memory.states(SourceState).get(entry.name),
    )
    searched = (mark.began - LOOK_BACK, mark.covered) if mark and mark.covered else None
    return why_not_from_arxiv(submitted, searched, failed=bool(state and state.health == "failed"))


def _next_searches(context: Context, beliefs: Beliefs, rules: Sequence[Rule]) -> list[Search]:
    planner = planner_for(context, beliefs, rules)
    return planner.plan(SearchStore(context.store).knowledge(context.today)).searches


def _history(context: Context, paper: Paper) -> Iterator[Reason]:
    arrivals = context.store.arrivals
    arrival = arrivals.of(paper.id)
    if not arrival:
        yield "imported", why_messages.IMPORTED
    elif arrival.shown_on:
        yield "shown", why_messages.SHOWN(day=arrival.shown_on)
    elif not arrival.day:
        yield "waiting", why_messages.WAITING
    elif arrival.score == BARRED:
        yield "rule", why_messages.WAS_BARRED(day=arrival.day)
    else:
        others = [one for one in arrivals.candidates(arrival.day) if one.day]
        place = 1 + sum((-o.score, o.paper.id) < (-arrival.score, paper.id) for o in others)
        shown = sum(one.shown_as == "report" for one in others)
        yield (
            "rank",
            why_messages.BELOW_CUT(day=arrival.day, place=place, total=len(others), shown=shown),
        )


def _prospects(
    context: Context, paper: Paper, beliefs: Beliefs, rules: Sequence[Rule]
) -> Iterator[Reason]:
    """What today's rules, taste and query make of the paper."""
    if score := next((s.score for s in beliefs.samples if s.paper.id == paper.id), 0):
        yield "marked", why_messages.YOUR_MARK(mark=VERDICTS[score])
    (now,) = rank_papers(context, beliefs, rules, [paper])
    yield (
        "rule" if now.barred else "grade",
        why_messages.GRADE_NOW(grade=now.grade, reason=now.reason),
    )
    entries = _arxiv_entries(context, paper)
    if entries and entries[0].category:
        label = sources_messages.CATEGORY(category=entries[0].category)
        yield "next_search_finds", why_messages.NEXT_FINDS(label=label)
    elif _only_on_arxiv(paper) and not entries:
        advice = sources_messages.HOW_TO_FOLLOW(category=paper.keywords[0])
        yield "next_search_misses", SENTENCES.join([why_messages.NEXT_MISSES, advice])
    elif search := next(
        (s for s in _next_searches(context, beliefs, rules) if not obstacle(s.tree, paper)), None
    ):
        yield "next_search_finds", why_messages.NEXT_FINDS(label=search.label)
    else:
        name = paper.pmid or paper.id or paper.arxiv_id
        remedy = "" if score > 0 else why_messages.HOW_TO_LIKE(name=name)
        yield "next_search_misses", SENTENCES.join([why_messages.NEXT_MISSES, remedy])
