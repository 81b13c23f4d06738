"""The `agent install` command, which sets up a coding agent."""

from contextlib import suppress
from pathlib import Path

import click

from papertaste.admin import agent_messages
from papertaste.cli.app import Terminal, command, help_text, main, shared_options
from papertaste.errors import PapertasteError
from papertaste.i18n import LINES


@main.group(help=help_text(agent_messages.HELP_AGENT))
@shared_options
def agent() -> None:
    pass


@command("install", agent_messages.HELP_INSTALL, agent)
@click.option(
    "--for",
    "clients",
    multiple=True,
    type=click.Choice(list(agent_messages.NEXT_STEPS), case_sensitive=False),
    help=help_text(agent_messages.HELP_FOR),
)
@click.option(
    "--project",
    type=click.Path(path_type=Path),
    default=".",
    metavar="DIR",
    help=help_text(agent_messages.HELP_PROJECT),
)
@click.option("--dry-run", is_flag=True, help=help_text(agent_messages.HELP_DRY_RUN))
def install(terminal: Terminal, clients: tuple[str, ...], project: Path, dry_run: bool) -> None:
    from papertaste.workspace.agent_setup import install_agent

    with suppress(PapertasteError):  # use the workspace's language, if it exists
        terminal.workspace()
    result = install_agent(terminal.root, project, clients, dry_run=dry_run)
    actions = agent_messages.PLANNED if dry_run else agent_messages.ACTIONS
    lines = [
        agent_messages.CHANGE(action=actions[change.action], path=change.path)
        for change in result.files
    ]
    warnings = [
        change.reason for change in result.files if change.reason and change.action == "kept"
    ]
    if errors := [
        change.reason for change in result.files if change.reason and change.action == "failed"
    ]:
        if not terminal.as_json:
            terminal.present(result, lines, warnings)
        terminal.fail(LINES.join(errors), result)
    steps = (
        [agent_messages.NOTHING_WRITTEN]
        if dry_run
        else [agent_messages.NEXT_STEPS[client] for client in result.clients]
    )
    terminal.present(result, [*lines, agent_messages.WORKSPACE(root=result.root), *steps], warnings)
