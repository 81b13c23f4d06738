"""Naming what lost a paper that was never fetched: the date window, or a clause."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import date, timedelta

from papertaste.boolean.match import is_searchable, matches
from papertaste.boolean.parse import parse
from papertaste.boolean.tree import And, Node, Not, Or, leaves, render
from papertaste.i18n import SEMICOLONS, Text
from papertaste.papers.model import Paper
from papertaste.papers.text import shortened
from papertaste.search import why_messages
from papertaste.sources import messages

_MODERATION = timedelta(5)


@dataclass(frozen=True)
class PastSearch:
    label: Text
    query: str
    first: date
    last: date
    succeeded: bool


def obstacle(tree: Node, paper: Paper) -> Text | None:
    """The clause that a paper fails, or None. A term that cannot be judged here is let pass."""
    if isinstance(tree, And):
        return next(filter(None, (obstacle(part, paper) for part in tree.parts)), None)
    if isinstance(tree, Not):
        hit = next((term for term in leaves(tree.part) if matches(term, paper)), None)
        return (
            why_messages.HAS_EXCLUDED(term=render(hit))
            if hit and matches(tree.part, paper)
            else None
        )
    if isinstance(tree, Or):
        passes = any(obstacle(part, paper) is None for part in tree.parts)
    else:
        passes = matches(tree, paper) or not is_searchable(tree)
    return None if passes else why_messages.LACKS(clause=shortened(render(tree), 300))


def why_not_fetched(
    paper: Paper, created: date | None, past: Sequence[PastSearch]
) -> Iterator[tuple[str, Text]]:
    """Each reason with its code."""
    if not past:
        yield "date_window", why_messages.NEVER_SEARCHED
        return
    covering = [one for one in past if created and one.first <= created <= one.last]
    if created and not covering:
        first, last = min(one.first for one in past), max(one.last for one in past)
        pattern = why_messages.TOO_NEW if created > last else why_messages.TOO_OLD
        yield "date_window", pattern(created=created, first=first, last=last)
    # A search's wording drifts; the last one that covered the day stands for it.
    last_day = max(one.last for one in covering or past)
    searches = [one for one in covering or past if one.last == last_day]
    obstacles = [(one, obstacle(parse(one.query), paper)) for one in searches]
    if all(found for _, found in obstacles):
        each = (why_messages.IN_SEARCH(label=one.label, obstacle=found) for one, found in obstacles)
        yield "clause", why_messages.NO_SEARCH_MATCHED(obstacles=SEMICOLONS.join(each))
    elif covering or not created:
        failed = all(not one.succeeded for one, found in obstacles if not found)
        yield (
            ("source_failed", why_messages.SEARCH_FAILED)
            if failed
            else ("not_listed", why_messages.NOT_LISTED)
        )


def lists(category: str, paper: Paper) -> bool:
    """Whether an arXiv category, or a whole archive, holds a paper."""
    return any(category in (own, own.partition(".")[0]) for own in paper.keywords)


def why_not_from_arxiv(
    submitted: date | None, searched: tuple[date, date] | None, *, failed: bool
) -> tuple[str, Text]:
    """For a paper that a followed category or search takes in. `searched` are the days covered."""
    if searched and submitted and submitted < searched[0]:
        return "date_window", messages.SUBMITTED_BEFORE(day=submitted, first=searched[0])
    if failed:
        return "source_failed", why_messages.SEARCH_FAILED
    if not searched:
        return "date_window", why_messages.NEVER_SEARCHED
    if submitted and submitted + _MODERATION > searched[1]:
        return "date_window", messages.SUBMITTED_LATELY(day=submitted, last=searched[1])
    return "not_listed", messages.HELD_BACK
