"""Reports how often the reader kept the papers shown, and tests whether learning helped."""

from dataclasses import asdict, replace

from papertaste.context import Context
from papertaste.context.checking import load_comments
from papertaste.files.disk import write_text
from papertaste.i18n import SEMICOLONS, SENTENCES, Text
from papertaste.learning.chart import line_chart
from papertaste.learning.results import Evaluated, Progress
from papertaste.ranking.history import Shown, Tally, count_marks, estimate_missed
from papertaste.reports import progress_messages
from papertaste.taste.evidence import in_force
from papertaste.taste.verdicts import is_already_read

_CHART = "evaluation.svg"
_UNRATED_SAMPLE = 300


def history(context: Context) -> list[Shown]:
    """Read every paper that a report has shown, with the reader's current mark."""
    verdicts = in_force(context.store.learning.evidence())
    read = {subject for subject, item in verdicts.items() if is_already_read(item.feedback)}
    read.update(sample.paper.id for sample in load_comments(context) if sample.already_read)
    shown = context.store.arrivals.history(
        {subject: item.score > 0 for subject, item in verdicts.items() if item.score}
    )
    return [
        replace(entry, kept=None, already_read=True) if entry.paper_id in read else entry
        for entry in shown
    ]


def progress(context: Context) -> Progress:
    """Count the keeps by day and by grade, and estimate how many wanted papers were missed."""
    shown = history(context)
    grades, missed = count_marks(shown, "grade"), estimate_missed(shown)
    # The first report was graded before any mark on a report, and is often all A.
    first_day = min((entry.day for entry in shown if entry.kept is not None), default="")
    later = count_marks([entry for entry in shown if entry.day > first_day], "grade")
    records = [
        message(grades=_describe_keep_rates(counts))
        for message, counts in (
            (progress_messages.KEPT_BY_GRADE, grades),
            (progress_messages.KEPT_SINCE_FIRST, later),
        )
        if any(tally.marked for tally in counts)
    ]
    if read := sum(tally.already_read for tally in grades):
        records.append(progress_messages.ALREADY_READ(count=read))
    lines = [SENTENCES.join(records)] if records else []
    lines += (
        [
            (progress_messages.MISSED if missed.kept else progress_messages.NONE_MISSED)(
                **asdict(missed)
            )
        ]
        if missed
        else []
    )
    return Progress(tuple(count_marks(shown, "day")), tuple(grades), missed, tuple(lines))


def _describe_keep_rates(grades: list[Tally]) -> Text:
    return SEMICOLONS.join(
        progress_messages.GRADE_RECORD(
            grade=tally.label, share=tally.kept / tally.marked, **asdict(tally)
        )
        for tally in grades
        if tally.marked
    )


def evaluate(context: Context) -> Evaluated:
    """Replay the marks, compare learning with the topics alone, and write the chart."""
    # Imported here because they load the numerical libraries.
    from papertaste.learning.beliefs import current_beliefs
    from papertaste.learning.criteria import build_criteria
    from papertaste.ranking.replay import judge_replay, replay_marks

    beliefs, store, language = current_beliefs(context), context.store, context.settings.language
    shown_on = {entry.paper_id: entry.day for entry in history(context)}
    topics = build_criteria(context, beliefs, []).topics
    unrated = store.library.unrated_sample(_UNRATED_SAMPLE)
    steps = []
    for step in replay_marks(beliefs.samples, shown_on, topics, unrated):
        steps.append(step)
        context.progress(progress_messages.REPLAYING(day=step.day))
    finding, chart = judge_replay(steps), None
    if steps:
        series = {
            progress_messages.WITH_LEARNING.pick(language): [step.learned for step in steps],
            progress_messages.TOPICS_ALONE.pick(language): [step.baseline for step in steps],
        }
        chart = context.layout.standards_folder / _CHART
        days = [step.day for step in steps]
        write_text(chart, line_chart(progress_messages.CHART_TITLE.pick(language), days, series))
    figures = progress_messages.FIGURES(**asdict(finding)) if steps else ""
    summary = SENTENCES.join([progress_messages.VERDICTS[finding.verdict], figures])
    return Evaluated(
        finding.verdict,
        summary,
        finding.learned,
        finding.baseline,
        tuple(steps),
        chart,
        progress(context),
    )
