"""Marks made on the page. Each is a source of its own, so withdrawing it bares the one before."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from papertaste.context import Context
from papertaste.errors import PapertasteError
from papertaste.i18n import page
from papertaste.papers.identity import digest
from papertaste.papers.text import clean, shortened
from papertaste.reports.intake import not_yet_logged
from papertaste.reports.results import Marked, Verdict
from papertaste.reports.store import InboxStore
from papertaste.taste.evidence import PAGE, Evidence, identified, in_force
from papertaste.taste.verdicts import VERDICTS

LONGEST_COMMENT = 5000


def verdicts(context: Context, paper_ids: Iterable[str]) -> dict[str, Verdict]:
    """With the marks that were saved in a workbook since the last run."""
    logs = {name: _log(context, name) for name in paper_ids}
    for item in _typed(context, logs):
        logs[item.subject].append(item)
    return {name: _verdict(context, name, log) for name, log in logs.items()}


def mark(context: Context, name: str, score: int | None, comment: str | None) -> Marked:
    """Whichever of the two is None stays as it is."""
    if score is not None and score not in VERDICTS:
        raise PapertasteError(page.BAD_SCORE)
    if comment and len(comment) > LONGEST_COMMENT:
        raise PapertasteError(page.COMMENT_TOO_LONG(limit=LONGEST_COMMENT))
    store = context.store
    with store.transaction():
        subject, log = _caught_up(context, name)
        before = _verdict(context, subject, log)
        score, comment = (
            score or before.score,
            before.comment if comment is None else clean(comment),
        )
        if (score, comment) == (before.score, before.comment):
            return Marked(before, logged=False)
        if score is None:
            InboxStore(store).save_waiting_comment(subject, comment)
            return Marked(replace(before, comment=comment), logged=False)
        word = (
            VERDICTS[score].pick(context.settings.language)
            if score
            else in_force(log)[subject].feedback
        )
        item = Evidence(
            subject,
            score,
            PAGE,
            context.now,
            feedback=word,
            comment=comment,
            source_file=f"{PAGE}#{digest(subject, *(one.evidence_id for one in log), length=8)}",
            title_translation=store.translations.of([subject]).get(subject, ""),
        )
        store.memory.append([item := identified(item, log)])
        return Marked(_verdict(context, subject, [*log, item]), logged=True)


def undo(context: Context, name: str) -> Marked:
    memory = context.store.memory
    with context.store.transaction():
        subject, log = _caught_up(context, name)
        last = in_force(log).get(subject)
        if not last or last.origin != PAGE:
            raise PapertasteError(page.NO_MARK_TO_UNDO)
        # Filed with the mark itself, so that the two stay together if a merge is undone.
        own = next(
            one for one in memory.evidence_on(subject) if one.source_file == last.source_file
        )
        erased = Evidence(own.subject, None, PAGE, context.now, source_file=own.source_file)
        memory.append([identified(erased, log)])
        return Marked(_verdict(context, subject, _log(context, subject)), logged=True)


def _caught_up(context: Context, name: str) -> tuple[str, list[Evidence]]:
    """What a workbook says of the paper is logged first, lest the next run take it for later."""
    paper = context.store.library.named(name)
    if not paper:
        raise PapertasteError(page.NO_SUCH_PAPER(name=shortened(name, 80)))
    log = _log(context, paper.id)
    context.store.memory.append(typed := _typed(context, {paper.id: log}))
    return paper.id, log + typed


def _log(context: Context, paper_id: str) -> list[Evidence]:
    return [replace(item, subject=paper_id) for item in context.store.memory.evidence_on(paper_id)]


def _typed(context: Context, logs: dict[str, list[Evidence]]) -> list[Evidence]:
    days = {one.day for name in logs for one in context.store.arrivals.listings_of(name)}
    return not_yet_logged(context, days, logs)


def _verdict(context: Context, paper_id: str, log: Sequence[Evidence]) -> Verdict:
    item = in_force(log).get(paper_id)
    if not item or not item.explicit:
        return Verdict(comment=InboxStore(context.store).waiting_comment(paper_id))
    return Verdict(item.score, item.comment, item.origin, item.origin == PAGE)
