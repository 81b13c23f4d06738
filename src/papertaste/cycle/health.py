"""Decides whether a source is ok, quiet, stale or failed, and saves that state."""

from collections.abc import Sequence
from dataclasses import replace
from typing import get_args

from papertaste.context import Context
from papertaste.i18n import QUOTED, SENTENCES, Text
from papertaste.search.store import SearchStore
from papertaste.sources import messages
from papertaste.sources.base import Followed, Poller
from papertaste.sources.polling import Visit
from papertaste.sources.results import Health, SourceResult, SourceState


def assess_poll(poller: Poller, visit: Visit, new: int) -> tuple[SourceResult, list[Text]]:
    """Return the result of a poll, and the warnings for the user."""
    label = QUOTED(words=visit.bookmark.title) if visit.bookmark.title else poller.label
    names = {"source": poller.name, "label": label}
    first, last = visit.window or (None, None)
    counts = (
        messages.SEARCH_DONE
        if first != last
        else messages.DAY_DONE
        if first
        else messages.FEED_DONE
    )(found=visit.found, new=new, first=first, last=last, **names)
    result = SourceResult(
        poller.name,
        "ok",
        visit.found,
        new,
        counts,
        poller.query or None,
        visit.translation or None,
        visit.window,
    )
    warnings = [messages.NOTICE(notice=notice, **names) for notice in visit.notices]
    if visit.stale:
        warnings.append(note := messages.IS_STALE(cause=visit.stale, **names))
        summary = SENTENCES.join([counts, messages.STALE])
        result = replace(result, health="stale", summary=summary, note=note)
    elif not new:
        note = messages.QUIET(cause=visit.quiet or messages.NOTHING_NEW)
        result = replace(result, health="quiet", summary=SENTENCES.join([counts, note]), note=note)
    if visit.error:
        failed = (messages.SEARCH_FAILED if poller.has_archive else messages.FEED_FAILED)(
            cause=visit.error, **names
        )
        warnings.append(note := SENTENCES.join([failed, messages.KEPT(count=new) if new else ""]))
        result = replace(result, status="partial" if visit.delivered else "failed")
        result = replace(result, health="failed", summary=note, note=note)
    return result, warnings


def save_state(context: Context, entry: Followed, results: Sequence[SourceResult]) -> None:
    """Save an entry's health: the worst of its searches. It is quiet only if they all are."""
    if not results:
        return
    states = SearchStore(context.store).states(SourceState)
    worst = max(results, key=lambda result: get_args(Health).index(result.health))
    previous = states.get(entry.name)
    last_success = previous.last_success if previous else None
    states.set(
        entry.name,
        SourceState(
            entry.name,
            entry.service,
            worst.health,
            context.today,
            last_success if worst.health == "failed" else context.today,
            sum(result.new for result in results),
            worst.note if worst.health == "stale" else worst.summary,
        ),
    )
