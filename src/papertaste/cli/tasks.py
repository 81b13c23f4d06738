"""task: feedback on recurring tasks."""

from collections.abc import Callable, Iterator, Sequence
from itertools import groupby
from typing import TYPE_CHECKING, Any

import click

from papertaste.cli import task_dialogue as dialogue
from papertaste.cli import views
from papertaste.cli.app import Terminal, command, helping, main, shared_options
from papertaste.errors import PapertasteError
from papertaste.i18n import NOTHING, Text, verbatim
from papertaste.names import tasks as say

if TYPE_CHECKING:
    from papertaste.results.tasks import LessonView, Reply
    from papertaste.tasks.model import Entry, Severity
    from papertaste.workspace.tasks import Tasks

_FLAGS = {"liked": "--what TEXT", "severity": "--severity slight|medium|severe"}
_context = click.argument("context")
_lesson = click.argument("lesson", metavar="ID", type=int)


@main.group(help=helping(say.HELP_TASK))
@shared_options
def task() -> None:
    pass


def _tasks(terminal: Terminal) -> "Tasks":
    """Tasks need no topic, so they need no `init` either."""
    from papertaste.workspace import Workspace

    try:
        Workspace(terminal.root)
    except PapertasteError:
        terminal.progress(say.MADE_WORKSPACE(root=Workspace.create(terminal.root).root))
    return terminal.workspace().tasks


def _answer_option(name: str) -> Callable[[Callable[..., Any]], Callable[..., Any]]:
    codes = ", ".join(code for code in say.OPTIONS[name] if code != say.OTHER)
    text = say.HELP_CHOICE(question=say.QUESTIONS[name], codes=codes)
    return click.option(f"--{name}", default="", help=helping(text))


def _reply_lines(reply: "Reply") -> Iterator[Text]:
    yield from reply.notes
    for question in reply.questions:
        yield from dialogue.question_lines(question)
    if flags := [_FLAGS.get(one.name, f"--{one.name} TEXT") for one in reply.questions]:
        yield say.ANSWER_WITH(options=" ".join(flags))


@command("done", say.HELP_DONE, task)
@_context
@click.option("--event", metavar="ID", help=helping(say.HELP_EVENT))
def done(terminal: Terminal, context: str, event: str | None) -> None:
    reply = _tasks(terminal).done(context, event)
    if not reply.ask:
        # On stderr, so that a script can pass on whatever stdout holds as the question.
        for note in reply.notes:
            terminal.progress(note)
        return terminal.present(reply, ())
    name = _quoted(reply.context)
    good, improve = (views.command_line(terminal.root, f"task {v} {name}") for v in say.VERDICTS)
    return terminal.present(reply, [reply.ask, say.HOW_TO_ANSWER(good=good, improve=improve)])


def _quoted(name: str) -> str:
    """Double quotes suit every shell, unless the name holds what a shell would expand."""
    import shlex

    if name.isalnum():
        return name
    quoted = shlex.quote(name) if set(name) & set('"$`\\!') else f'"{name}"'
    return f"-- {quoted}" if name.startswith("-") else quoted


@command("good", say.HELP_GOOD, task)
@_context
@click.option("--what", "liked", default="", help=helping(say.QUESTIONS["liked"]))
def good(terminal: Terminal, context: str, liked: str) -> None:
    tasks = _tasks(terminal)
    if not liked and dialogue.is_attended(terminal):
        terminal.present(None, dialogue.approve(terminal, tasks, context))
    else:
        reply = tasks.good(context, liked)
        terminal.present(reply, _reply_lines(reply))


@command("improve", say.HELP_IMPROVE, task)
@_context
@_answer_option("why")
@_answer_option("how")
@_answer_option("what")
@click.option("--example", default="", help=helping(say.QUESTIONS["example"]))
@click.option(
    "--severity",
    type=click.Choice(list(say.SEVERITIES), case_sensitive=False),
    help=helping(say.QUESTIONS["severity"]),
)
def improve(
    terminal: Terminal,
    context: str,
    why: str,
    how: str,
    what: str,
    example: str,
    severity: "Severity | None",
) -> None:
    tasks = _tasks(terminal)
    if not any((why, how, what, example, severity)) and dialogue.is_attended(terminal):
        terminal.present(None, dialogue.complain(terminal, tasks, context))
    else:
        reply = tasks.improve(context, why, how, what, example=example, severity=severity)
        terminal.present(reply, _reply_lines(reply))


@command("guidance", say.HELP_GUIDANCE, task)
@_context
def guidance(terminal: Terminal, context: str) -> None:
    result = _tasks(terminal).guidance(context)
    terminal.present(result, [result.brief])


def _minute(entry: "Entry") -> str:
    return entry.at[:16].replace("T", " ")


def _waiting(entry: "Entry") -> Text:
    event = f" [{entry.event}]" if entry.event else ""
    return say.WAITING(name=entry.context, at=_minute(entry), event=event)


@command("review", say.HELP_REVIEW, task)
def review(terminal: Terminal) -> None:
    tasks = _tasks(terminal)
    waiting = tasks.unanswered()
    if not waiting or not dialogue.is_attended(terminal):
        closing = say.REVIEW_IN_TERMINAL if waiting else say.NOTHING_WAITS
        terminal.present(waiting, [*map(_waiting, waiting), closing])
        return
    for entry in waiting:
        terminal.present(None, [NOTHING, _waiting(entry)])
        if verdict := dialogue.ask(terminal, tasks.question("verdict")):
            follow_up = dialogue.approve if verdict == "good" else dialogue.complain
            terminal.present(None, follow_up(terminal, tasks, entry.context, entry.completion))
        else:
            tasks.skip(entry.context, entry.completion)


@command("list", say.HELP_LIST, task)
def list_(terminal: Terminal) -> None:
    contexts = _tasks(terminal).contexts()
    rows = [
        say.TASK_ROW(standing=one.headline, completions=one.completions, issues=len(one.issues))
        for one in contexts
    ]
    terminal.present(contexts, rows or [say.NO_TASKS])


def _lesson_lines(lessons: Sequence["LessonView"]) -> Iterator[Text]:
    for context, group in groupby(lessons, lambda one: one.context):
        yield verbatim(context)
        for one in group:
            label = say.LABELS[one.kind if one.status == "active" else one.status]
            words = Text(*(text.replace("\n", "\n    ") for text in one.text.both))
            yield say.LESSON_ROW(id=one.id, label=label(by=one.superseded_by), words=words)


@command("lessons", say.HELP_LESSONS, task)
@click.argument("context", required=False)
def lessons(terminal: Terminal, context: str | None) -> None:
    found = _tasks(terminal).lessons(context)
    terminal.present(found, _lesson_lines(found) if found else [say.NO_LESSONS])


@command("edit", say.HELP_EDIT, task)
@_lesson
@click.argument("text")
def edit(terminal: Terminal, lesson: int, text: str) -> None:
    edited = _tasks(terminal).edit(lesson, text)
    terminal.present(edited, _lesson_lines([edited]))


@command("forget", say.HELP_FORGET, task)
@_lesson
def forget(terminal: Terminal, lesson: int) -> None:
    gone = _tasks(terminal).forget(lesson)
    terminal.present(gone, [say.FORGOTTEN(id=gone.id, words=gone.text)])


@command("history", say.HELP_HISTORY, task)
@_context
@click.option("--limit", type=click.IntRange(min=1), default=50, help=helping(say.HELP_LIMIT))
def history(terminal: Terminal, context: str, limit: int) -> None:
    entries = _tasks(terminal).history(context, limit)
    rows = (
        say.HISTORY_ROW(
            at=_minute(one),
            number=one.completion,
            what=verbatim("  ").join([say.HAPPENINGS[one.what], one.words or one.event or ""]),
        )
        for one in entries
    )
    terminal.present(entries, rows)


@command("target", say.HELP_TARGET, task)
@click.argument("approvals", metavar="[N]", type=click.IntRange(1, 1000), required=False)
def target(terminal: Terminal, approvals: int | None) -> None:
    now = _tasks(terminal).target(approvals)
    terminal.present({"target": now}, [say.TARGET(target=now)])
