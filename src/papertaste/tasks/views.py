"""A task and its lessons as results, and the brief that is read before the task."""

from collections.abc import Iterator, Sequence
from textwrap import indent

from papertaste.context import Context
from papertaste.i18n import LINES, NOTHING, SEMICOLONS, Text, verbatim
from papertaste.i18n.terminal import INDENTED
from papertaste.papers.text import shortened
from papertaste.tasks import complaints, messages
from papertaste.tasks.borrowing import lenders
from papertaste.tasks.model import DIMENSIONS, RADAR, Complaint, Issue, Lesson, Task
from papertaste.tasks.remedies import remedies
from papertaste.tasks.results import Guidance, LessonView, OpenIssue, Question, Standing
from papertaste.tasks.store import TaskStore

_STUCK_AFTER = 2  # failed revisions
# The brief's sections: a heading, the kind and status of its lessons, and how many it shows.
_SECTIONS = (
    (messages.KEEP_DOING, "keep", "active", 8),
    (messages.KEEP_MENDED, "issue", "closed", 6),
    (messages.STOPPED, "issue", "capped", 3),
    (messages.EXAMPLES, "example", "active", 2),
)
_LONGEST_ITEM = 1200


def question(name: str) -> Question:
    return Question(name, messages.QUESTIONS[name], dict(messages.OPTIONS.get(name, {})))


def _parts(complaint: Complaint, reworded: str = "") -> dict[str, Text]:
    parts: dict[str, Text] = {}
    for dimension, answer in zip(DIMENSIONS, complaint.answers, strict=True):
        label = messages.OPTIONS[dimension].get(answer.option, NOTHING)
        both = messages.WITH_WORDS(label=label, words=answer.words)
        parts[dimension] = both if label and answer.words else label or verbatim(answer.words)
    return parts | {"how": verbatim(reworded)} if reworded else parts


def _labelled(parts: dict[str, Text]) -> list[Text]:
    return [messages.PARTS[dimension](words=words) for dimension, words in parts.items() if words]


def spelled_out(complaint: Complaint, reworded: str = "") -> Text:
    return SEMICOLONS.join(_labelled(_parts(complaint, reworded)))


def lesson_view(task: Task, lesson: Lesson) -> LessonView:
    issue = lesson.issue
    return LessonView(
        id=lesson.id,
        context=task.name,
        kind=lesson.kind,
        status=lesson.status,
        text=spelled_out(issue.complaint, lesson.text) if issue else verbatim(lesson.text),
        times=lesson.times,
        said_at=lesson.said_at,
        superseded_by=lesson.superseded_by,
    )


def _research(issue: Issue) -> Text | None:
    if issue.repeated or issue.iterations >= _STUCK_AFTER:
        return messages.RESEARCH_STUCK
    doubtful = issue.severity == "severe" or complaints.needs_sources(issue.complaint)
    return messages.RESEARCH_FACTS if doubtful else None


def _open_issue(context: Context, task: Task, lesson: Lesson, issue: Issue) -> OpenIssue:
    # The radar is mended by its settings, and not by an agent's research.
    radar = task.key == RADAR
    return OpenIssue(
        id=lesson.id,
        **_parts(issue.complaint, lesson.text),
        severity=issue.severity,
        iterations=issue.iterations,
        cap=issue.cap,
        repeated=issue.repeated,
        research=None if radar else _research(issue),
        remedies=remedies(issue.complaint, context.settings.top) if radar else (),
    )


def standing(context: Context, task: Task) -> Standing:
    target = context.settings.good_approval_target
    lessons = TaskStore(context.store).lessons(task, only_open=True)
    issues = tuple(_open_issue(context, task, one, one.issue) for one in lessons if one.issue)
    return Standing(task.name, task.completions, task.streak, target, task.streak >= target, issues)


def issue_lines(issue: OpenIssue) -> Iterator[Text]:
    severity = messages.SEVERITIES[issue.severity]
    yield messages.ISSUE(
        id=issue.id, severity=severity, iteration=issue.iterations + 1, cap=issue.cap
    )
    details = _labelled({"why": issue.why, "how": issue.how, "what": issue.what})
    advice = [messages.REPEATED if issue.repeated else None, issue.research, *issue.remedies]
    yield from (INDENTED(text=line) for line in (*details, *advice) if line)


def guidance(context: Context, task: Task) -> Guidance:
    now, own = standing(context, task), TaskStore(context.store).lessons(task)
    lines = [now.headline, *(line for issue in now.issues for line in issue_lines(issue))]
    if now.issues and task.key != RADAR:
        lines.append(messages.STATE_THE_CHANGE)
    last = TaskStore(context.store).history(task, 1, "good", "improve")
    if any(one.what == "improve" and not one.words for one in last):
        lines.append(messages.FAULTED_WITHOUT_REASON)
    source = task
    sections = [
        (heading, [one for one in own if (one.kind, one.status) == (kind, status)], most)
        for heading, kind, status, most in _SECTIONS
    ]
    if not own and not now.learned and (loan := _loan(context, task)):
        source, sections = loan[0], [(messages.BORROWED(name=loan[0].name), loan[1], 8)]
    shown: list[LessonView] = []
    for heading, lessons, most in sections:
        if chosen := [lesson_view(source, one) for one in _foremost(lessons, most)]:
            lines += [heading, *map(_item, chosen)]
            shown += chosen
        if len(lessons) > most:
            lines.append(messages.MORE(count=len(lessons) - most))
    if not shown and not now.issues:
        lines.append(messages.NO_LESSONS)
    elif len(shown) + len(now.issues) > 1:
        lines.append(messages.LATER_WINS)
    lender = None if source is task else source.name
    return Guidance(
        **vars(now), brief=LINES.join(lines), lessons=tuple(shown), borrowed_from=lender
    )


def _loan(context: Context, task: Task) -> tuple[Task, list[Lesson]] | None:
    """Examples stay behind, as they show another task's output."""
    log = TaskStore(context.store)
    for other in lenders(task.name, log.all()):
        lessons = log.lessons(other)
        if lent := [one for one in lessons if one.kind != "example" and one.status != "superseded"]:
            return other, lent
    return None


def _foremost(lessons: Sequence[Lesson], most: int) -> list[Lesson]:
    """Half the places go to the latest lessons and the rest to those said most often."""
    newest = sorted(lessons, key=lambda one: (one.said_at, one.id), reverse=True)
    half = (most + 1) // 2
    return newest[:half] + sorted(newest[half:], key=lambda one: -one.times)[: most - half]


def _item(lesson: LessonView) -> Text:
    # Indented, so that no line of an example reads as a heading of the brief.
    words = Text(*(indent(shortened(t, _LONGEST_ITEM), "    ").lstrip() for t in lesson.text.both))
    times = messages.TIMES(count=lesson.times) if lesson.times > 1 else NOTHING
    return messages.ITEM(words=words, times=times, day=lesson.said_at[:10])
