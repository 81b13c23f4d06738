"""Telling a quiet source from a stale one and a failed one, and remembering which it was."""

from collections.abc import Sequence
from dataclasses import replace
from typing import get_args

from papertaste.context import Context
from papertaste.i18n import QUOTED, SENTENCES, Text
from papertaste.search.store import SearchStore
from papertaste.sources import messages
from papertaste.sources.polling import Source, Visit
from papertaste.sources.results import Health, SourceResult, SourceState
from papertaste.sources.source_list import Followed


def judge(source: Source, visit: Visit, new: int) -> tuple[SourceResult, list[Text]]:
    """How a visit went, and what the reader is to be warned of."""
    label = QUOTED(words=visit.bookmark.title) if visit.bookmark.title else source.label
    who = {"source": source.name, "label": label}
    first, last = visit.window or (None, None)
    counted = (
        messages.SEARCH_DONE
        if first != last
        else messages.DAY_DONE
        if first
        else messages.FEED_DONE
    )(found=visit.found, new=new, first=first, last=last, **who)
    result = SourceResult(
        source.name,
        "ok",
        visit.found,
        new,
        counted,
        source.query or None,
        visit.translation or None,
        visit.window,
    )
    warnings = [messages.NOTICE(notice=notice, **who) for notice in visit.notices]
    if visit.stale:
        warnings.append(note := messages.IS_STALE(cause=visit.stale, **who))
        summary = SENTENCES.join([counted, messages.STALE])
        result = replace(result, health="stale", summary=summary, note=note)
    elif not new:
        note = messages.QUIET(cause=visit.quiet or messages.NOTHING_NEW)
        result = replace(result, health="quiet", summary=SENTENCES.join([counted, note]), note=note)
    if visit.error:
        failed = (messages.SEARCH_FAILED if source.has_archive else messages.FEED_FAILED)(
            cause=visit.error, **who
        )
        warnings.append(note := SENTENCES.join([failed, messages.KEPT(count=new) if new else ""]))
        result = replace(result, status="partial" if visit.delivered else "failed")
        result = replace(result, health="failed", summary=note, note=note)
    return result, warnings


def remember(context: Context, entry: Followed, results: Sequence[SourceResult]) -> None:
    """One entry may have several searches. It is as well as the worst; quiet only if all are."""
    if not results:
        return
    shelf = SearchStore(context.store).states(SourceState)
    worst = max(results, key=lambda result: get_args(Health).index(result.health))
    before = shelf.get(entry.name)
    earlier = before.last_success if before else None
    shelf.set(
        entry.name,
        SourceState(
            entry.name,
            entry.service,
            worst.health,
            context.today,
            earlier if worst.health == "failed" else context.today,
            sum(result.new for result in results),
            worst.note if worst.health == "stale" else worst.summary,
        ),
    )
