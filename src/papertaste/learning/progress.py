"""The reports' track record, and the replay that tells whether learning helped."""

from dataclasses import asdict

from papertaste.context import Context
from papertaste.files.disk import write_text
from papertaste.i18n import SEMICOLONS, SENTENCES, Text
from papertaste.learning.chart import line_chart
from papertaste.learning.results import Evaluated, Progress
from papertaste.ranking.history import Shown, Tally, missed, tallies
from papertaste.reports import progress_messages
from papertaste.taste.evidence import in_force

_CHART = "evaluation.svg"
_UNRATED_SAMPLE = 300


def history(context: Context) -> list[Shown]:
    verdicts = in_force(context.store.memory.evidence())
    return context.store.arrivals.history(
        {subject: item.score > 0 for subject, item in verdicts.items() if item.score}
    )


def progress(context: Context) -> Progress:
    shown = history(context)
    grades, lost = tallies(shown, "grade"), missed(shown)
    # The first report was graded before any mark on a report, and is often all A.
    first = min((one.day for one in shown if one.kept is not None), default="")
    later = tallies([one for one in shown if one.day > first], "grade")
    records = [
        pattern(grades=_shares(counts))
        for pattern, counts in (
            (progress_messages.KEPT_BY_GRADE, grades),
            (progress_messages.KEPT_SINCE_FIRST, later),
        )
        if any(one.marked for one in counts)
    ]
    lines = [SENTENCES.join(records)] if records else []
    lines += (
        [(progress_messages.MISSED if lost.kept else progress_messages.NONE_MISSED)(**asdict(lost))]
        if lost
        else []
    )
    return Progress(tuple(tallies(shown, "day")), tuple(grades), lost, tuple(lines))


def _shares(grades: list[Tally]) -> Text:
    return SEMICOLONS.join(
        progress_messages.GRADE_RECORD(grade=one.label, share=one.kept / one.marked, **asdict(one))
        for one in grades
        if one.marked
    )


def evaluate(context: Context) -> Evaluated:
    from papertaste.learning.beliefs import current_beliefs
    from papertaste.learning.criteria import criteria_of
    from papertaste.ranking.replay import finding, replayed

    beliefs, store, language = current_beliefs(context), context.store, context.settings.language
    shown_on = {one.paper_id: one.day for one in history(context)}
    topics = criteria_of(context, beliefs, []).topics
    unrated = store.library.unrated_sample(_UNRATED_SAMPLE)
    steps = []
    for step in replayed(beliefs.samples, shown_on, topics, unrated):
        steps.append(step)
        context.progress(progress_messages.REPLAYING(day=step.day))
    found, chart = finding(steps), None
    if steps:
        series = {
            progress_messages.WITH_LEARNING.pick(language): [step.learned for step in steps],
            progress_messages.TOPICS_ALONE.pick(language): [step.baseline for step in steps],
        }
        chart = context.layout.standards_folder / _CHART
        days = [step.day for step in steps]
        write_text(chart, line_chart(progress_messages.CHART_TITLE.pick(language), days, series))
    figures = progress_messages.FIGURES(**asdict(found)) if steps else ""
    summary = SENTENCES.join([progress_messages.VERDICTS[found.verdict], figures])
    return Evaluated(
        found.verdict,
        summary,
        found.learned,
        found.baseline,
        tuple(steps),
        chart,
        progress(context),
    )
