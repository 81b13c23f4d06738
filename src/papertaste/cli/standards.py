"""The `standards` commands: list rules, and decide on suggested rules."""

from typing import TYPE_CHECKING

import click

from papertaste.cli import messages, views
from papertaste.cli.app import Terminal, command, help_text, main, shared_options
from papertaste.rules.kinds import KINDS

if TYPE_CHECKING:
    from papertaste.rules.markdown import Section
    from papertaste.standards.results import Standards


@main.group(help=help_text(messages.HELP_STANDARDS))
@shared_options
def standards() -> None:
    pass


def _present_changes(terminal: Terminal, result: "Standards") -> None:
    terminal.present(
        result,
        [*result.changes, messages.PENDING_COUNT(count=len(result.suggestions))],
        result.warnings,
    )


@command("sync", messages.HELP_SYNC, standards)
def sync(terminal: Terminal) -> None:
    result = terminal.workspace().sync_standards()
    terminal.present(result, views.format_standards(result), result.warnings)


@command("suggestions", messages.HELP_SUGGESTIONS, standards)
def suggestions(terminal: Terminal) -> None:
    result = terminal.workspace().sync_standards()
    terminal.present(result, views.format_suggestions(result), result.warnings)


@command("accept", messages.HELP_ACCEPT, standards)
@click.argument("name", metavar="ID")
def accept(terminal: Terminal, name: str) -> None:
    _present_changes(terminal, terminal.workspace().decide(name, "accept"))


@command("reject", messages.HELP_REJECT, standards)
@click.argument("name", metavar="ID")
def reject(terminal: Terminal, name: str) -> None:
    _present_changes(terminal, terminal.workspace().decide(name, "reject"))


@command("revise", messages.HELP_REVISE, standards)
@click.argument("name", metavar="ID")
@click.argument("text")
def revise(terminal: Terminal, name: str, text: str) -> None:
    _present_changes(terminal, terminal.workspace().decide(name, "revise", text))


@command("undo", messages.HELP_UNDO, standards)
@click.argument("name", metavar="[ID]", required=False)
def undo(terminal: Terminal, name: str | None) -> None:
    _present_changes(terminal, terminal.workspace().undo_decision(name))


@command("evaluate", messages.HELP_EVALUATE, standards)
@click.argument("text")
def evaluate(terminal: Terminal, text: str) -> None:
    _present_changes(terminal, terminal.workspace().evaluate_summary(text))


_section_option = click.option(
    "--as",
    "section",
    type=click.Choice(list(KINDS)),
    help=help_text(messages.HELP_AS),
)


@command("try", messages.HELP_TRY, standards)
@click.argument("rule")
@_section_option
def try_(terminal: Terminal, rule: str, section: "Section | None") -> None:
    result = terminal.workspace().try_rule(rule, section)
    terminal.present(result, views.format_trial(result))


@command("add", messages.HELP_ADD_RULE, standards)
@click.argument("rule")
@_section_option
def add(terminal: Terminal, rule: str, section: "Section | None") -> None:
    _present_changes(terminal, terminal.workspace().add_rule(rule, section))
