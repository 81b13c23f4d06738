"""Putting the questions about a task to a person at a terminal."""

import sys
from collections.abc import Iterator
from typing import TYPE_CHECKING, cast

import click

from papertaste.cli.app import Terminal
from papertaste.i18n import Text
from papertaste.tasks import messages

if TYPE_CHECKING:
    from papertaste.tasks.model import Severity
    from papertaste.tasks.results import Question
    from papertaste.tasks.service import Tasks


def is_attended(terminal: Terminal) -> bool:
    streams = (sys.stdin, sys.stdout)
    return not terminal.as_json and all(stream and stream.isatty() for stream in streams)


def question_lines(question: "Question") -> Iterator[Text]:
    yield question.text
    for number, label in enumerate(question.options.values(), 1):
        yield messages.CHOICE(number=number, label=label)


def _typed(terminal: Terminal, prompt: Text) -> str:
    return str(click.prompt(prompt.pick(terminal.language), default="", show_default=False)).strip()


def ask(terminal: Terminal, question: "Question") -> str:
    """An option's code, the person's own words where they are allowed, or nothing."""
    terminal.present(None, question_lines(question))
    if not question.options:
        return _typed(terminal, messages.SAY)
    codes = {str(number): code for number, code in enumerate(question.options, 1)}
    free = messages.OTHER in question.options
    while typed := _typed(terminal, messages.PICK_OR_SAY if free else messages.PICK):
        code = codes.get(str(int(typed)) if typed.isdecimal() and len(typed) < 3 else "", typed)
        if code == messages.OTHER and free:
            return _typed(terminal, messages.OWN_WORDS)
        if code in question.options or (free and not typed.isdecimal()):
            return code
    return ""


def approve(
    terminal: Terminal, tasks: "Tasks", context: str, completion: int | None = None
) -> list[Text]:
    reply = tasks.good(context, completion=completion)
    notes = list(reply.notes)
    if reply.questions and (liked := ask(terminal, reply.questions[0])):
        notes += tasks.good(context, liked, completion=completion).notes
    return notes


def complain(
    terminal: Terminal, tasks: "Tasks", context: str, completion: int | None = None
) -> list[Text]:
    # Recorded before the questions, so that the complaint stands if the person breaks off.
    first = tasks.improve(context, completion=completion)
    why, how, what, example = (ask(terminal, question) for question in first.questions)
    reply = tasks.improve(context, why, how, what, example=example, completion=completion)
    unclear = next((one for one in reply.questions if one.name == "severity"), None)
    if unclear and (severity := ask(terminal, unclear)):
        reply = tasks.improve(context, severity=cast("Severity", severity), completion=completion)
    return [*first.notes, *reply.notes]
