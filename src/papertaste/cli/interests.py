"""The `interest` commands."""

from typing import TYPE_CHECKING

import click

from papertaste.cli.app import Terminal, command, help_text, main, shared_options
from papertaste.i18n import COMMAS, QUOTED, SEMICOLONS, Text
from papertaste.taste import interest_messages as messages

if TYPE_CHECKING:
    from papertaste.learning.results import InterestChange
    from papertaste.taste.model import ClusterView


@main.group(help=help_text(messages.HELP_INTEREST), invoke_without_command=True)
@shared_options
@click.pass_context
def interest(context: click.Context) -> None:
    if not context.invoked_subcommand:
        context.invoke(interest.commands["list"])


@command("list", messages.HELP_LIST, interest)
def list_(terminal: Terminal) -> None:
    result = terminal.workspace().interests.all()
    lines = list(map(_describe, result.interests)) or [messages.NO_INTERESTS]
    terminal.present(result, lines, result.warnings)


def _describe(view: "ClusterView") -> Text:
    origin = messages.TYPED if view.topics else messages.DISCOVERED
    if view.topics and view.renamed:
        origin = messages.TOPICS(topics=COMMAS.join(QUOTED(words=topic) for topic in view.topics))
    facts = [
        origin,
        view.rationale,
        *(text for state, text in messages.STATES.items() if getattr(view, state)),
    ]
    facts += [messages.SHARE(share=view.share)] if view.share else []
    return messages.LISTED(id=view.cluster_id, name=view.name, facts=SEMICOLONS.join(facts))


def _present(terminal: Terminal, change: "InterestChange") -> None:
    terminal.present(change, [change.confirmation], change.warnings)


def _present_topic(terminal: Terminal, change: "InterestChange") -> None:
    warnings = (*change.warnings, *terminal.workspace().topic_warnings())
    terminal.present(change, [change.confirmation], warnings)


@command("add", messages.HELP_ADD, interest)
@click.argument("topic", metavar="TOPIC")
def add(terminal: Terminal, topic: str) -> None:
    _present_topic(terminal, terminal.workspace().interests.add(topic))


@command("reword", messages.HELP_REWORD, interest)
@click.argument("name", metavar="ID")
@click.argument("topic", metavar="TOPIC")
def reword(terminal: Terminal, name: str, topic: str) -> None:
    _present_topic(terminal, terminal.workspace().interests.reword(name, topic))


@command("rename", messages.HELP_RENAME, interest)
@click.argument("name", metavar="ID")
@click.argument("new_name", metavar="[NAME]", default="")
def rename(terminal: Terminal, name: str, new_name: str) -> None:
    _present(terminal, terminal.workspace().interests.rename(name, new_name))


@command("merge", messages.HELP_MERGE, interest)
@click.argument("name", metavar="ID")
@click.argument("other", metavar="OTHER")
def merge(terminal: Terminal, name: str, other: str) -> None:
    _present(terminal, terminal.workspace().interests.merge(name, other))


@command("split", messages.HELP_SPLIT, interest)
@click.argument("name", metavar="ID")
@click.argument("words", metavar="[WORDS]", default="")
def split(terminal: Terminal, name: str, words: str) -> None:
    _present(terminal, terminal.workspace().interests.split(name, words))


@command("move", messages.HELP_MOVE, interest)
@click.argument("paper", metavar="PAPER")
@click.argument("name", metavar="ID")
def move(terminal: Terminal, paper: str, name: str) -> None:
    _present(terminal, terminal.workspace().interests.move(paper, name))


@command("share", messages.HELP_SHARE, interest)
@click.argument("name", metavar="ID")
@click.argument("percent", metavar="[PERCENT]", default="")
def share(terminal: Terminal, name: str, percent: str) -> None:
    number = click.FLOAT(percent.rstrip("%％")) if percent else None
    _present(terminal, terminal.workspace().interests.share(name, number))


@command("mute", messages.HELP_MUTE, interest)
@click.argument("name", metavar="ID")
def mute(terminal: Terminal, name: str) -> None:
    _present(terminal, terminal.workspace().interests.mute(name))


@command("pause", messages.HELP_PAUSE, interest)
@click.argument("name", metavar="ID")
def pause(terminal: Terminal, name: str) -> None:
    _present(terminal, terminal.workspace().interests.pause(name))


@command("retire", messages.HELP_RETIRE, interest)
@click.argument("name", metavar="ID")
def retire(terminal: Terminal, name: str) -> None:
    _present(terminal, terminal.workspace().interests.retire(name))


@command("remove", messages.HELP_REMOVE, interest)
@click.argument("name", metavar="ID")
def remove(terminal: Terminal, name: str) -> None:
    _present(terminal, terminal.workspace().interests.remove(name))


@command("restore", messages.HELP_RESTORE, interest)
@click.argument("name", metavar="ID")
def restore(terminal: Terminal, name: str) -> None:
    _present(terminal, terminal.workspace().interests.restore(name))


@command("undo", messages.HELP_UNDO, interest)
def undo(terminal: Terminal) -> None:
    _present(terminal, terminal.workspace().interests.undo())
