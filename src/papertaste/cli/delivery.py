"""schedule, scheduled-run and mail."""

from collections.abc import Iterator
from datetime import datetime
from typing import TYPE_CHECKING

import click

from papertaste.cli import views
from papertaste.cli.app import Terminal, command, helping
from papertaste.cli.cycle import date_option
from papertaste.delivery import messages, schedule_messages
from papertaste.i18n import COMMAS, NOTHING, Text, problems, verbatim

if TYPE_CHECKING:
    from papertaste.delivery.results import Schedule, Scheduler


@command("schedule", schedule_messages.HELP_SCHEDULE)
@click.option("--install", is_flag=True, help=helping(schedule_messages.HELP_INSTALL))
@click.option("--remove", is_flag=True, help=helping(schedule_messages.HELP_REMOVE))
@click.option(
    "--at",
    type=click.DateTime(["%H:%M", "%H：%M", "%H"]),
    default="07:00",
    metavar="HH:MM",
    help=helping(schedule_messages.HELP_AT),
)
@click.option(
    "--with",
    "scheduler",
    type=click.Choice(["cron", "systemd", "launchd", "windows"]),
    help=helping(schedule_messages.HELP_WITH),
)
def schedule(
    terminal: Terminal, install: bool, remove: bool, at: datetime, scheduler: "Scheduler | None"
) -> None:
    if install and remove:
        raise click.UsageError(helping(schedule_messages.INSTALL_OR_REMOVE))
    unattended = terminal.workspace().delivery
    if remove:
        gone = unattended.unschedule(scheduler)
        removed = schedule_messages.REMOVED(
            name=gone.name, schedulers=COMMAS.join(gone.removed_from)
        )
        terminal.present(gone, [removed if gone.removed_from else schedule_messages.NOT_INSTALLED])
    else:
        result = unattended.schedule(scheduler, at=at.time(), install=install)
        terminal.present(result, _described(result))


@command("scheduled-run", schedule_messages.HELP_SCHEDULED_RUN)
@date_option
def scheduled_run(terminal: Terminal, day: datetime | None) -> None:
    from papertaste.workspace import Workspace

    # Not terminal.workspace(): broken settings belong in the log too.
    workspace = Workspace(terminal.root)
    terminal.language, unattended = workspace.likely_language, workspace.delivery
    with unattended.logging(terminal.language) as log:
        if cycle := unattended.run_if_due(date=day.date() if day else None):
            warnings = (problems.WARNING(message=warning) for warning in cycle.warnings)
            for line in (*warnings, *views.format_cycle(cycle)):
                log(line)
    result = {"due": bool(cycle), "log": unattended.log, "cycle": cycle}
    terminal.present(
        result,
        [schedule_messages.LOGGED(log=unattended.log) if cycle else schedule_messages.NOT_DUE],
    )


@command("mail", messages.HELP_MAIL)
def mail(terminal: Terminal) -> None:
    result = terminal.workspace().delivery.mail()
    lines = [verbatim(result.subject), messages.MAILED(recipients=COMMAS.join(result.recipients))]
    terminal.present(result, lines, result.warnings)


def _described(result: "Schedule") -> Iterator[Text]:
    for definition in result.definitions if result.state == "shown" else ():
        if definition.path:
            yield verbatim(f"# {definition.path}")
        yield from (verbatim(definition.text.rstrip()), NOTHING)
    yield schedule_messages.STATES[result.state](name=result.name, scheduler=result.scheduler)
    yield schedule_messages.HOW_IT_RUNS(at=result.at, log=result.log, secrets=result.secrets)
    if result.scheduler == "systemd":
        yield schedule_messages.LINGER
