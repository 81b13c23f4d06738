"""A completion and the verdicts on it, as they are stored. Each step runs in one transaction."""

import re
from collections.abc import Sequence
from dataclasses import replace

from papertaste.context import Context
from papertaste.errors import PapertasteError
from papertaste.i18n import Text
from papertaste.papers.text import clean, folded, shortened
from papertaste.tasks import messages, prompting, views
from papertaste.tasks.complaints import read_answer
from papertaste.tasks.model import DIMENSIONS, RADAR, Complaint, Lesson, Severity, Task
from papertaste.tasks.notebook import Notebook
from papertaste.tasks.results import Reply
from papertaste.tasks.store import TaskStore

_MAX_NAME, _MAX_WORDS, _MAX_EXAMPLE = 200, 2_000, 20_000


def _within(text: str, limit: int) -> str:
    if len(text) > limit:
        start = shortened(clean(text[:100]), 30)
        raise PapertasteError(messages.TOO_LONG(start=start, length=len(text), limit=limit))
    return text


def remark(text: str) -> str:
    return clean(_within(text, _MAX_WORDS))


def sample(text: str) -> str:
    """An example keeps its lines and indentation, which may be its whole point."""
    lines = "\n".join(_within(text, _MAX_EXAMPLE).splitlines())
    kept = re.sub(r"[\x00-\x08\x0b-\x1f\x7f\ud800-\udfff]", " ", lines)
    return kept.rstrip().lstrip("\n")


def find(context: Context, name: str) -> Task:
    """The task of that name, whatever its case and spacing; a new one is not yet saved."""
    name = clean(_within(name, _MAX_NAME))
    key = folded(name).replace(" ", "")
    if not key:
        raise PapertasteError(messages.NO_NAME)
    return TaskStore(context.store).get(key) or Task(key, name)


def notebook(context: Context, task: Task) -> Notebook:
    log = TaskStore(context.store)
    return Notebook(log.lessons(task), log.next_lesson_id(), context.now)


def _policy(context: Context) -> prompting.Policy:
    settings = context.settings
    return prompting.Policy(settings.good_approval_target, settings.recalibrate_every)


def _reply(context: Context, task: Task, asked: Sequence[str], notes: Sequence[Text]) -> Reply:
    ask = (
        messages.THREE_QUESTIONS
        if set(DIMENSIONS) <= set(asked)
        else messages.QUESTIONS[asked[0]]
        if asked
        else None
    )
    return Reply(
        **vars(views.standing(context, task)),
        ask=ask,
        questions=tuple(map(views.question, asked)),
        notes=tuple(notes),
    )


def complete(context: Context, name: str, event: str | None) -> Reply:
    log, task = TaskStore(context.store), find(context, name)
    event = clean(_within(event or "", _MAX_NAME)) or None
    if event and log.has_event(task, event):
        return _reply(context, task, (), [messages.ALREADY_RECORDED])
    task, ask = _policy(context).completed(task)
    log.save(task)
    log.record(task, context.now, task.completions, "done" if ask else "done_quietly", event=event)
    return _reply(context, task, ["verdict"] * ask, [] if ask else [messages.RECORDED])


def _unannounced(context: Context, task: Task) -> Task:
    """A verdict shows that there was an output to judge, even if nobody recorded it."""
    task = replace(task, completions=task.completions + 1)
    TaskStore(context.store).record(task, context.now, task.completions, "done_quietly")
    return task


def _judged(context: Context, name: str, completion: int | None) -> tuple[Task, int]:
    task = find(context, name)
    if completion is None:
        task = task if task.completions else _unannounced(context, task)
        return task, task.completions
    if not max(task.answered, 1) <= completion <= task.completions:
        raise PapertasteError(messages.NOT_WAITING(number=completion, name=task.name))
    return task, completion


def approve(context: Context, name: str, liked: str, completion: int | None) -> Reply:
    log, policy, liked = TaskStore(context.store), _policy(context), remark(liked)
    before, number = _judged(context, name, completion)
    if completion is None and before.answered == number and before.verdict == "improve":
        # "Good" straight after a complaint is about the revision.
        before, number = _unannounced(context, before), number + 1
    task, ask = policy.approved(before, number)
    book, counted = notebook(context, task), task.streak > before.streak
    notes = (
        [_progress(policy, before, task)] if counted else [] if liked else [messages.COUNTED_BEFORE]
    )
    if counted:
        log.record(task, context.now, number, "good")
        notes += [messages.CLOSED(id=lesson.id) for lesson in book.close_issues(number)]
    if liked:
        # Saying it again about the same completion adds no weight.
        said = {(one.completion, one.words) for one in log.history(task, 10, "liked")}
        if (number, liked) not in said:
            log.record(task, context.now, number, "liked", liked)
            book.note("keep", liked)
        notes.append(messages.KEPT(words=liked))
    notes += _save(context, task, book)
    return _reply(context, task, ["liked"] if ask and not liked else [], notes)


def _progress(policy: prompting.Policy, before: Task, after: Task) -> Text:
    if policy.learned(before):
        return messages.STILL_LEARNED(streak=after.streak)
    if policy.learned(after):
        return messages.NOW_LEARNED(name=after.name, every=policy.recalibrate_every)
    return messages.COUNTED(streak=after.streak, target=policy.target)


def complain(
    context: Context,
    name: str,
    answers: Sequence[str],
    example: str,
    severity: Severity | None,
    completion: int | None,
) -> Reply:
    log, example = TaskStore(context.store), sample(example)
    complaint = Complaint(*map(read_answer, DIMENSIONS, map(remark, answers)))
    before, number = _judged(context, name, completion)
    task = prompting.faulted(before, number)
    book, lesson = notebook(context, task), None
    if complaint:
        lesson = book.complain(complaint, severity, number, task.completions)
    elif severity:  # the answer to "How serious is this?"
        lesson = book.rate(severity)
    if example:
        book.note("example", example, weight=0)
    if complaint or task != before:
        words = views.spelled_out(complaint).pick(context.settings.language)
        log.record(task, context.now, number, "improve", words)
    notes = [messages.RESET] * bool(before.streak) + [messages.EXAMPLE_KEPT] * bool(example)
    notes += _save(context, task, book)
    if lesson:
        # What the first complaint about an output leaves open is asked once, in one block.
        given = zip((*DIMENSIONS, "example"), (*complaint.answers, example), strict=True)
        left_open = [name for name, answer in given if not answer and task != before]
        return _about_issue(context, task, lesson, notes, left_open)
    return _reply(context, task, [] if example else [*DIMENSIONS, "example"], notes)


def _about_issue(
    context: Context, task: Task, lesson: Lesson, notes: list[Text], left_open: list[str]
) -> Reply:
    assert lesson.issue
    if lesson.status == "capped":
        taught = views.lesson_view(task, lesson).text
        summary = messages.CAPPED(id=lesson.id, count=lesson.issue.iterations, lesson=taught)
        return replace(_reply(context, task, (), [*notes, summary]), summary=summary)
    asked = [*left_open, *["severity"] * lesson.issue.needs_rating]
    # The radar's remedy is a setting, which no further answer would change.
    reply = _reply(context, task, asked if lesson.times == 1 and task.key != RADAR else (), notes)
    lines = (line for one in reply.issues if one.id == lesson.id for line in views.issue_lines(one))
    return replace(reply, notes=(*reply.notes, *lines))


def _save(context: Context, task: Task, book: Notebook) -> list[Text]:
    """Returns a line for each lesson that was superseded."""
    TaskStore(context.store).save(task)
    TaskStore(context.store).save_lessons(task, book.changed.values())
    gone = (views.lesson_view(task, one) for one in book.changed.values() if one.superseded_by)
    return [messages.SUPERSEDED(id=one.id, words=one.text) for one in gone]


def skip(context: Context, name: str, completion: int) -> None:
    task, number = _judged(context, name, completion)
    TaskStore(context.store).save(prompting.skipped(task, number))
    TaskStore(context.store).record(task, context.now, number, "skipped")
