"""The `sources` and `doctor` commands."""

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

import click

from papertaste.admin import doctor_messages
from papertaste.cli.app import Terminal, command, help_text, main, shared_options
from papertaste.i18n import COMMAS, NOTHING, Text
from papertaste.i18n import terminal as i18n_terminal
from papertaste.sources.messages import NO_SOURCES

if TYPE_CHECKING:
    from papertaste.admin.results import Checkup
    from papertaste.sources.results import SourceState

_words = click.argument("words", metavar="SOURCE...", nargs=-1, required=True)


@main.group(help=help_text(i18n_terminal.HELP_SOURCES))
@shared_options
def sources() -> None:
    pass


class _SourcesCommand(click.Command):
    def format_epilog(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        """List every source in the help of `add`. They are loaded only when it is shown."""
        if self.name == "add":
            from papertaste.sources.registry import all_sources

            with formatter.section(help_text(doctor_messages.AREAS["sources"])):
                formatter.write_dl(
                    [(s.example or s.name, help_text(s.help)) for s in all_sources()]
                )


sources.command_class = _SourcesCommand


@command("list", i18n_terminal.HELP_SOURCES_LIST, sources)
def list_(terminal: Terminal) -> None:
    states = terminal.workspace().sources.list()
    terminal.present(states, _state_lines(states))


@command("add", i18n_terminal.HELP_SOURCES_ADD, sources)
@_words
def add(terminal: Terminal, words: tuple[str, ...]) -> None:
    change = terminal.workspace().sources.add(*words)
    done = (
        i18n_terminal.ADDED(sources=COMMAS.join(change.added))
        if change.added
        else i18n_terminal.ALREADY_FOLLOWED
    )
    terminal.present(change, [done, following(change.sources)])


@command("remove", i18n_terminal.HELP_SOURCES_REMOVE, sources)
@_words
def remove(terminal: Terminal, words: tuple[str, ...]) -> None:
    change = terminal.workspace().sources.remove(*words)
    done = i18n_terminal.REMOVED(sources=COMMAS.join(change.removed))
    terminal.present(change, [done, following(change.sources)])


@command("doctor", i18n_terminal.HELP_DOCTOR)
@click.option("--offline", is_flag=True, help=help_text(i18n_terminal.HELP_OFFLINE))
def check_up(terminal: Terminal, offline: bool) -> None:
    from papertaste.workspace import Workspace

    # Not terminal.workspace(), which stops at broken settings.
    workspace = Workspace(terminal.root, progress=terminal.progress)
    terminal.language = workspace.likely_language
    result = workspace.doctor(offline=offline)
    terminal.present(result, _checkup_lines(result))
    click.get_current_context().exit(0 if result.healthy else 1)


def following(states: Sequence["SourceState"]) -> Text:
    names = COMMAS.join(state.name for state in states)
    return i18n_terminal.FOLLOWING(sources=names) if states else NO_SOURCES


def _state_lines(states: Sequence["SourceState"]) -> Iterator[Text]:
    for state in states:
        if not state.health:
            yield i18n_terminal.NOT_YET_ASKED(name=state.name)
            continue
        yield i18n_terminal.SOURCE_STATE(
            name=state.name,
            health=i18n_terminal.HEALTHS[state.health],
            day=state.checked,
            new=state.new,
        )
        yield i18n_terminal.INDENTED(text=state.summary)
        if state.health == "failed" and state.last_success:
            yield i18n_terminal.LAST_SUCCESS(day=state.last_success)
    yield from () if states else [NO_SOURCES]


def _checkup_lines(result: "Checkup") -> Iterator[Text]:
    for area, heading in doctor_messages.AREAS.items():
        if findings := [finding for finding in result.findings if finding.area == area]:
            yield heading
            yield from (
                doctor_messages.LINE(level=doctor_messages.LEVELS[f.level], message=f.message)
                for f in findings
            )
            yield NOTHING
    count = sum(finding.level == "problem" for finding in result.findings)
    yield doctor_messages.TO_FIX(count=count) if count else doctor_messages.ALL_WELL
