"""Saving the day's report without ever writing over what the reader typed."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path

from papertaste.context import Context
from papertaste.context.saving import saving
from papertaste.files import disk
from papertaste.i18n import problems
from papertaste.reports.intake import Intake
from papertaste.reports.marks import Mark
from papertaste.taste.evidence import PAGE, Sample
from papertaste.taste.model import Evaluation


def typed_today(
    context: Context, intake: Intake, samples: Sequence[Sample], evaluations: Sequence[Evaluation]
) -> tuple[dict[str, Mark], str]:
    """The marks and the evaluation to copy into a further report of the same day."""
    marks: dict[str, Mark] = {}
    for reading in intake.readings:
        if reading.day == context.today:
            marks |= {
                name: mark
                for name, mark in reading.marks.items()
                if mark.already_learned or (mark.comment and not mark.feedback)
            }
    # Verdicts come from the log: where the day's files disagree, it knows which was typed last.
    for sample in samples:
        item, mark = sample.evidence, marks.get(sample.paper.id, Mark())
        if item.origin in ("workbook", PAGE) and not mark.already_learned:
            marks[item.subject] = replace(mark, feedback=item.feedback, comment=item.comment)
    occasion = context.layout.name_of(context.layout.report(context.today).parent)
    said = [e.text for e in evaluations if e.occasion == occasion and not e.withdrawn]
    return marks, "\n".join(said)


def save_report(context: Context, content: bytes, marks: Mapping[str, Mark]) -> Path:
    """Replace the day's report only if it is still as we wrote it; else write a sibling."""
    memory, usual = context.store.memory, context.layout.report(context.today)
    path = latest = [usual, *disk.siblings(usual)][-1]
    written = memory.as_written(context.layout.name_of(latest))
    obstacle = None
    if disk.is_open_elsewhere(latest):
        obstacle = problems.REPORT_IS_OPEN
    elif latest.exists() and disk.fingerprint(latest) != written:
        obstacle = problems.REPORT_WAS_EDITED
    else:
        try:
            _write(context, latest, content, marks)
        except disk.FileInUseError:
            obstacle = problems.REPORT_IS_OPEN
    if obstacle:
        _write(context, path := disk.free_sibling(usual), content, marks)
        context.warnings.append(obstacle(path=latest, sibling=path.name))
    return path


def _write(context: Context, path: Path, content: bytes, marks: Mapping[str, Mark]) -> None:
    memory, name = context.store.memory, context.layout.name_of(path)
    filled_in = {p: (m.feedback, m.comment) for p, m in marks.items() if not m.already_learned}
    with saving(context, path, content):
        memory.save_written(name, disk.fingerprint_of(content))
        memory.save_marks_written(name, filled_in)
