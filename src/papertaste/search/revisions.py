"""Noticing that a run sends another search than the reader last saw, and saying how it differs."""

from collections.abc import Iterator, Sequence
from datetime import timedelta

from papertaste.boolean.parse import parse
from papertaste.boolean.tree import Node, Not, Term, render
from papertaste.context import Context
from papertaste.i18n import COMMAS, NOTHING, SENTENCES, Text
from papertaste.search import plan_messages as messages
from papertaste.search.current import PUBMED, CurrentPlan
from papertaste.search.results import Revision
from papertaste.search.store import Outline, SearchStore

_OFFERED_DAYS = 90
_NAMED = 12


def note_shown(context: Context, plan: CurrentPlan, *, surely_seen: bool = True) -> None:
    """Record that a plan was shown. One in the Word file may never have been looked at."""
    memory, outline = SearchStore(context.store), _outline(plan)
    earlier = [] if surely_seen else last_shown(context)[:1]
    if (shown := [*earlier, outline]) != memory.shown():
        memory.save_shown(shown)


def last_shown(context: Context) -> list[Outline]:
    """Return the last plan that the reader saw, and any later one in the Word file."""
    memory = SearchStore(context.store)
    if (shown := memory.shown()) or not (past := memory.past()):
        return shown
    # A workspace from before plans were stored knows only the searches that it ran.
    day = max(one.last for one in past)
    queries = [one.query for one in past if one.last == day]
    own = memory.terms_before(day + timedelta(1))
    terms = (term for q in queries for term in ([q] if q in own else _terms(parse(q))))
    return [Outline({"pubmed": sorted(set(queries))}, list(dict.fromkeys(terms)))]


def find_revision(
    context: Context, shown: Sequence[Outline], plan: CurrentPlan, *, offer: bool
) -> Revision | None:
    """Compare a plan with those that were shown. Following another source is no revision.

    With `offer`, the message offers to look back. Call it before the plan is sent.
    """
    new = _outline(plan)
    for old in shown:
        both = old.queries.keys() & new.queries.keys()
        if any(old.queries[source] != new.queries[source] for source in both):
            added = tuple(term for term in new.terms if term not in old.terms)
            removed = tuple(term for term in old.terms if term not in new.terms)
            parts = [
                messages.REVISED,
                messages.ADDED(terms=_some(added)) if added else NOTHING,
                messages.REMOVED(terms=_some(removed)) if removed else NOTHING,
                NOTHING if added or removed else messages.REGROUPED,
                look_back_offer(context, plan) if offer else NOTHING,
            ]
            return Revision(context.today, added, removed, SENTENCES.join(parts))
    return None


def look_back_offer(context: Context, plan: CurrentPlan) -> Text:
    """Offer to look back, if the plan may find papers that the earlier searches passed by."""
    memory = SearchStore(context.store)
    for entry, pollers in plan.pollers.items():
        if not entry.is_searched or not (past := memory.past(entry.service)):
            continue
        day = max(one.last for one in past)
        before = {term for one in past if one.last == day for term in _terms(one.tree)}
        now = {term for poller in pollers for term in _terms(parse(poller.matching))}
        # A term has come, or an exclusion has gone.
        if any(term.startswith("NOT ") == (term in before) for term in before ^ now):
            return messages.LOOK_BACK(days=_OFFERED_DAYS).at(context.door)
    return NOTHING


def _outline(plan: CurrentPlan) -> Outline:
    """The reader's own searches count as one term each. Only PubMed's terms keep their tags."""
    queries = {
        entry.name: sorted({poller.query or poller.matching for poller in pollers})
        for entry, pollers in plan.pollers.items()
        if entry.is_searched
    }
    tagged = PUBMED in plan.pollers
    terms = (
        term
        for search in plan.searches
        for term in (
            [search.query] if search.query in plan.pack.own else _terms(search.tree, tagged=tagged)
        )
    )
    return Outline(queries, list(dict.fromkeys(terms)))


def _terms(node: Node, *, tagged: bool = True) -> Iterator[str]:
    """List the terms. Without tags, headings are left out: other services have none."""
    if isinstance(node, Not):
        yield from (f"NOT {term}" for term in _terms(node.part, tagged=tagged))
    elif not isinstance(node, Term):
        for part in node.parts:
            yield from _terms(part, tagged=tagged)
    elif tagged:
        yield render(node)
    elif not node.field.startswith(("mh", "majr", "pt")):
        yield node.text


def _some(terms: Sequence[str]) -> Text:
    named, rest = COMMAS.join(terms[:_NAMED]), len(terms) - _NAMED
    return messages.AND_MORE(terms=named, count=rest) if rest > 0 else named
