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
from papertaste.tasks import messages

if TYPE_CHECKING:
    from papertaste.tasks.model import Entry, Severity
    from papertaste.tasks.results import LessonView, Reply
    from papertaste.tasks.service import Tasks

_FLAGS = {"liked": "--what TEXT", "severity": "--severity slight|medium|severe"}
_context = click.argument("context")
_lesson = click.argument("lesson", metavar="ID", type=int)


@main.group(help=helping(messages.HELP_TASK))
@shared_options
def task() -> None:
    pass


def _tasks(terminal: Terminal) -> "Tasks":
    """Tasks need no topic, so they need no `init` either."""
    from papertaste.workspace import Workspace

    try:
        Workspace(terminal.root)
    except PapertasteError:
        terminal.progress(messages.MADE_WORKSPACE(root=Workspace.create(terminal.root).root))
    return terminal.workspace().tasks


def _answer_option(name: str) -> Callable[[Callable[..., Any]], Callable[..., Any]]:
    codes = ", ".join(code for code in messages.OPTIONS[name] if code != messages.OTHER)
    text = messages.HELP_CHOICE(question=messages.QUESTIONS[name], codes=codes)
    return click.option(f"--{name}", default="", help=helping(text))


def _reply_lines(reply: "Reply") -> Iterator[Text]:
    yield from reply.notes
    for question in reply.questions:
        yield from dialogue.question_lines(question)
    if flags := [_FLAGS.get(one.name, f"--{one.name} TEXT") for one in reply.questions]:
        yield messages.ANSWER_WITH(options=" ".join(flags))


@command("done", messages.HELP_DONE, task)
@_context
@click.option("--event", metavar="ID", help=helping(messages.HELP_EVENT))
def done(terminal: Terminal, context: str, event: str | None) -> None:
    reply = _tasks(terminal).done(context, event)
    if not reply.ask:
        # On stderr, so that a script can pass on whatever stdout holds as the question.
        for note in reply.notes:
            terminal.progress(note)
        return terminal.present(reply, ())
    name = _quoted(reply.context)
    good, improve = (
        views.command_line(terminal.root, f"task {v} {name}") for v in messages.VERDICTS
    )
    return terminal.present(reply, [reply.ask, messages.HOW_TO_ANSWER(good=good, improve=improve)])


def _quoted(name: str) -> str:
    """Double quotes suit every shell, unless the name holds what a shell would expand."""
    import shlex

    if name.isalnum():
        return name
    quoted = shlex.quote(name) if set(name) & set('"$`\\!') else f'"{name}"'
    return f"-- {quoted}" if name.startswith("-") else quoted


@command("good", messages.HELP_GOOD, task)
@_context
@click.option("--what", "liked", default="", help=helping(messages.QUESTIONS["liked"]))
def good(terminal: Terminal, context: str, liked: str) -> None:
    tasks = _tasks(terminal)
    if not liked and dialogue.is_attended(terminal):
        terminal.present(None, dialogue.approve(terminal, tasks, context))
    else:
        reply = tasks.good(context, liked)
        terminal.present(reply, _reply_lines(reply))


@command("improve", messages.HELP_IMPROVE, task)
@_context
@_answer_option("why")
@_answer_option("how")
@_answer_option("what")
@click.option("--example", default="", help=helping(messages.QUESTIONS["example"]))
@click.option(
    "--severity",
    type=click.Choice(list(messages.SEVERITIES), case_sensitive=False),
    help=helping(messages.QUESTIONS["severity"]),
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


@command("guidance", messages.HELP_GUIDANCE, task)
@_context
def guidance(terminal: Terminal, context: str) -> None:
    result = _tasks(terminal).guidance(context)
    terminal.present(result, [result.brief])


def _minute(entry: "Entry") -> str:
    return entry.at[:16].replace("T", " ")


def _waiting(entry: "Entry") -> Text:
    event = f" [{entry.event}]" if entry.event else ""
    return messages.WAITING(name=entry.context, at=_minute(entry), event=event)


@command("review", messages.HELP_REVIEW, task)
def review(terminal: Terminal) -> None:
    tasks = _tasks(terminal)
    waiting = tasks.unanswered()
    if not waiting or not dialogue.is_attended(terminal):
        closing = messages.REVIEW_IN_TERMINAL if waiting else messages.NOTHING_WAITS
        terminal.present(waiting, [*map(_waiting, waiting), closing])
        return
    for entry in waiting:
        terminal.present(None, [NOTHING, _waiting(entry)])
        if verdict := dialogue.ask(terminal, tasks.question("verdict")):
            follow_up = dialogue.approve if verdict == "good" else dialogue.complain
            terminal.present(None, follow_up(terminal, tasks, entry.context, entry.completion))
        else:
            tasks.skip(entry.context, entry.completion)


@command("list", messages.HELP_LIST, task)
def list_(terminal: Terminal) -> None:
    contexts = _tasks(terminal).contexts()
    rows = [
        messages.TASK_ROW(
            standing=one.headline, completions=one.completions, issues=len(one.issues)
        )
        for one in contexts
    ]
    terminal.present(contexts, rows or [messages.NO_TASKS])


def _lesson_lines(lessons: Sequence["LessonView"]) -> Iterator[Text]:
    for context, group in groupby(lessons, lambda one: one.context):
        yield verbatim(context)
        for one in group:
            label = messages.LABELS[one.kind if one.status == "active" else one.status]
            words = Text(*(text.replace("\n", "\n    ") for text in one.text.both))
            yield messages.LESSON_ROW(id=one.id, label=label(by=one.superseded_by), words=words)


@command("lessons", messages.HELP_LESSONS, task)
@click.argument("context", required=False)
def lessons(terminal: Terminal, context: str | None) -> None:
    found = _tasks(terminal).lessons(context)
    terminal.present(found, _lesson_lines(found) if found else [messages.NO_LESSONS])


@command("edit", messages.HELP_EDIT, task)
@_lesson
@click.argument("text")
def edit(terminal: Terminal, lesson: int, text: str) -> None:
    edited = _tasks(terminal).edit(lesson, text)
    terminal.present(edited, _lesson_lines([edited]))


@command("forget", messages.HELP_FORGET, task)
@_lesson
def forget(terminal: Terminal, lesson: int) -> None:
    gone = _tasks(terminal).forget(lesson)
    terminal.present(gone, [messages.FORGOTTEN(id=gone.id, words=gone.text)])


@command("history", messages.HELP_HISTORY, task)
@_context
@click.option("--limit", type=click.IntRange(min=1), default=50, help=helping(messages.HELP_LIMIT))
def history(terminal: Terminal, context: str, limit: int) -> None:
    entries = _tasks(terminal).history(context, limit)
    rows = (
        messages.HISTORY_ROW(
            at=_minute(one),
            number=one.completion,
            what=verbatim("  ").join([messages.HAPPENINGS[one.what], one.words or one.event or ""]),
        )
        for one in entries
    )
    terminal.present(entries, rows)


@command("target", messages.HELP_TARGET, task)
@click.argument("approvals", metavar="[N]", type=click.IntRange(1, 1000), required=False)
def target(terminal: Terminal, approvals: int | None) -> None:
    now = _tasks(terminal).target(approvals)
    terminal.present({"target": now}, [messages.TARGET(target=now)])
