"""Asks the questions about a task interactively in a terminal."""

import sys
from collections.abc import Iterator
from typing import TYPE_CHECKING, Any, cast

import click

from papertaste.cli.app import Terminal
from papertaste.i18n import Text
from papertaste.tasks import messages

if TYPE_CHECKING:
    from papertaste.tasks.model import Severity
    from papertaste.tasks.results import Question
    from papertaste.tasks.service import Tasks


def is_interactive(terminal: Terminal) -> bool:
    """Return whether a person is at the terminal and can answer questions."""
    streams = (sys.stdin, sys.stdout)
    return not terminal.as_json and all(stream and stream.isatty() for stream in streams)


def question_lines(question: "Question") -> Iterator[Text]:
    yield question.text
    for number, label in enumerate(question.options.values(), 1):
        yield messages.CHOICE(number=number, label=label)


def _read_line(terminal: Terminal, prompt: Text) -> str:
    return str(click.prompt(prompt.pick(terminal.language), default="", show_default=False)).strip()


def ask(terminal: Terminal, question: "Question") -> str:
    """Ask a question. Return an option's code, free text if allowed, or "" if it is skipped."""
    terminal.present(None, question_lines(question))
    if not question.options:
        return _read_line(terminal, messages.TYPE_ANSWER)
    codes = {str(number): code for number, code in enumerate(question.options, 1)}
    allows_text = messages.OTHER in question.options
    while typed := _read_line(terminal, messages.PICK_OR_TYPE if allows_text else messages.PICK):
        code = codes.get(str(int(typed)) if typed.isdecimal() and len(typed) < 3 else "", typed)
        if code == messages.OTHER and allows_text:
            return _read_line(terminal, messages.OWN_WORDS)
        if code in question.options or (allows_text and not typed.isdecimal()):
            return code
    return ""


def approve(
    terminal: Terminal, tasks: "Tasks", context: str, completion: int | None = None
) -> list[Text]:
    """Record an approval and ask what was good. Return the messages to show."""
    reply = tasks.good(context, completion=completion)
    notes = list(reply.notes)
    if reply.questions and (liked := ask(terminal, reply.questions[0])):
        notes += tasks.good(context, liked, completion=completion).notes
    return notes


def complain(
    terminal: Terminal, tasks: "Tasks", context: str, completion: int | None = None
) -> list[Text]:
    """Record a complaint and ask for its details. Return the messages to show."""
    # Record the complaint first, so that it is kept if the user quits during the questions.
    first = tasks.improve(context, completion=completion)
    answers: dict[str, Any] = {
        question.name: ask(terminal, question) for question in first.questions
    }
    reply = tasks.improve(context, **answers, completion=completion)
    unclear = next((question for question in reply.questions if question.name == "severity"), None)
    if unclear and (severity := ask(terminal, unclear)):
        reply = tasks.improve(context, severity=cast("Severity", severity), completion=completion)
    return [*first.notes, *reply.notes]
