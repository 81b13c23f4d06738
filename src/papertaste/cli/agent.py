"""agent: setting up a coding agent."""

from contextlib import suppress
from pathlib import Path

import click

from papertaste.cli.app import Terminal, command, helping, main, shared_options
from papertaste.errors import PapertasteError
from papertaste.i18n import LINES
from papertaste.names import agent_setup as say


@main.group(help=helping(say.HELP_AGENT))
@shared_options
def agent() -> None:
    pass


@command("install", say.HELP_INSTALL, agent)
@click.option(
    "--for",
    "clients",
    multiple=True,
    type=click.Choice(list(say.NEXT_STEPS), case_sensitive=False),
    help=helping(say.HELP_FOR),
)
@click.option(
    "--project",
    type=click.Path(path_type=Path),
    default=".",
    metavar="DIR",
    help=helping(say.HELP_PROJECT),
)
@click.option("--dry-run", is_flag=True, help=helping(say.HELP_DRY_RUN))
def install(terminal: Terminal, clients: tuple[str, ...], project: Path, dry_run: bool) -> None:
    from papertaste.workspace.agent_setup import install_agent

    with suppress(PapertasteError):  # for its language, if there is one yet
        terminal.workspace()
    result = install_agent(terminal.root, project, clients, dry_run=dry_run)
    actions = say.PLANNED if dry_run else say.ACTIONS
    lines = [say.CHANGE(action=actions[one.action], path=one.path) for one in result.files]
    warnings = [one.reason for one in result.files if one.reason and one.action == "kept"]
    if faults := [one.reason for one in result.files if one.reason and one.action == "failed"]:
        if not terminal.as_json:
            terminal.present(result, lines, warnings)
        terminal.fail(LINES.join(faults), result)
    steps = [say.NOTHING_WRITTEN] if dry_run else [say.NEXT_STEPS[one] for one in result.clients]
    terminal.present(result, [*lines, say.WORKSPACE(root=result.root), *steps], warnings)
