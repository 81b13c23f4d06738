"""The `term` commands."""

from typing import TYPE_CHECKING

import click

from papertaste.cli.app import Terminal, command, help_text, main, shared_options
from papertaste.search import term_messages as messages

if TYPE_CHECKING:
    from papertaste.search.results import TermChange

_words = click.argument("words", metavar="TERM", nargs=-1, required=True)


@main.group(help=help_text(messages.HELP_TERM))
@shared_options
def term() -> None:
    pass


def _present(terminal: Terminal, change: "TermChange") -> None:
    terminal.present(change, [change.confirmation], change.warnings)


@command("add", messages.HELP_ADD, term)
@_words
@click.option("--interest", default="", metavar="ID", help=help_text(messages.HELP_INTEREST))
def add(terminal: Terminal, words: tuple[str, ...], interest: str) -> None:
    _present(terminal, terminal.workspace().terms.add(" ".join(words), interest))


@command("veto", messages.HELP_VETO, term)
@_words
def veto(terminal: Terminal, words: tuple[str, ...]) -> None:
    _present(terminal, terminal.workspace().terms.veto(" ".join(words)))


@command("lock", messages.HELP_LOCK, term)
@_words
def lock(terminal: Terminal, words: tuple[str, ...]) -> None:
    _present(terminal, terminal.workspace().terms.lock(" ".join(words)))


@command("filter", messages.HELP_FILTER, term)
@_words
def filter_(terminal: Terminal, words: tuple[str, ...]) -> None:
    _present(terminal, terminal.workspace().terms.filter(" ".join(words)))


@command("release", messages.HELP_RELEASE, term)
@_words
def release(terminal: Terminal, words: tuple[str, ...]) -> None:
    _present(terminal, terminal.workspace().terms.release(" ".join(words)))
