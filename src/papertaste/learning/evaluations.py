"""Taking in what the reader wrote about the summary, wherever they wrote it, and answering it."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from papertaste.boolean.parse import parse
from papertaste.context import Context
from papertaste.i18n import COMMAS, NOTHING, QUOTED, SEMICOLONS, Text
from papertaste.papers.text import shortened
from papertaste.reports.intake import Intake
from papertaste.rules import messages
from papertaste.rules.evaluation import interpret
from papertaste.rules.model import described
from papertaste.taste.model import Cluster, Evaluation


def said_in_reports(context: Context, intake: Intake) -> Iterator[Evaluation]:
    """One for each cell of each summary sheet; an empty one for a sheet with none filled in."""
    name_of = context.layout.name_of
    for reading in sorted(intake.readings, key=lambda one: one.day):
        if reading.report and (rows := reading.report.evaluations) is not None:
            blank = Evaluation("", name_of(reading.path.parent), source_file=name_of(reading.path))
            yield blank
            for row in rows:
                yield replace(
                    blank,
                    text=row.evaluation,
                    source_sheet=row.sheet,
                    source_row=row.number,
                    summary=row.summary,
                )


def log_evaluations(
    context: Context, said: Sequence[Evaluation], clusters: Sequence[Cluster]
) -> list[Evaluation]:
    """Save the statements that are new, and withdraw those erased from a report. Returns both."""
    memory = context.store.learning
    known = {one.id: one for one in memory.evaluations()}
    when = {"created_at": context.now, "log_length": len(memory.evidence())}
    read = {s.id: s for one in said for s in interpret(replace(one, **when), clusters)}  # type: ignore[arg-type]
    reports = {one.source_file for one in said}
    erased = [
        replace(one, withdrawn=True, erased=True)
        for one in known.values()
        if one.source_sheet
        and one.source_file in reports
        and one.id not in read
        and not one.withdrawn
    ]
    changed = [
        *erased,
        *(one for one in read.values() if one.id not in known or known[one.id].erased),
    ]
    memory.save_evaluations(changed)
    return changed


def response(one: Evaluation, clusters: Sequence[Cluster]) -> Text:
    """What was made of a statement, so that none is silently ignored or misread."""
    words = shortened(one.text, 120)
    if one.withdrawn:
        return messages.EVALUATION_WITHDRAWN(words=words)
    names = COMMAS.join(QUOTED(words=c.name) for c in clusters if c.cluster_id in one.targets)
    narrows = one.adjustment == "narrow_scope"
    if one.issue == "needs_more_clinical_focus":
        focus = messages.CLINICAL
    else:
        focus = (
            described(parse(one.focus))
            if one.focus
            else messages.YOUR_INTERESTS
            if narrows
            else messages.YOUR_TOPICS
        )
    action = messages.ACTIONS[one.adjustment](
        target=names or (messages.ALL_PAPERS if narrows else messages.EVERYTHING), focus=focus
    )
    if not one.targets and (
        one.adjustment == "add_caveat"
        or (not one.affected and one.adjustment in ("reinforce", "weaken"))
    ):
        action = NOTHING if one.wish else messages.ONLY_NOTED
    return messages.RESPONSE(
        words=words,
        action=SEMICOLONS.join([action, messages.RULE_SUGGESTED if one.wish else ""]),
        id=one.id,
    )
