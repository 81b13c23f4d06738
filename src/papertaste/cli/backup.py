"""The `backup` and `restore` commands."""

from pathlib import Path

import click

from papertaste.admin import backup_messages
from papertaste.cli.app import Terminal, command
from papertaste.i18n import COMMAS


@command("backup", backup_messages.HELP_BACKUP)
@click.argument("target", metavar="[FILE.zip|DIR]", default=".", type=click.Path(path_type=Path))
def backup(terminal: Terminal, target: Path) -> None:
    result = terminal.workspace().backups.save(target)
    lines = [backup_messages.SAVED(count=result.files, path=result.path)]
    if result.left_out:
        lines.append(backup_messages.LEFT_OUT(names=COMMAS.join(result.left_out)))
    terminal.present(result, lines)


@command("restore", backup_messages.HELP_RESTORE)
@click.argument("file", type=click.Path(path_type=Path))
@click.argument("folder", metavar="[DIR]", required=False, type=click.Path(path_type=Path))
def restore(terminal: Terminal, file: Path, folder: Path | None) -> None:
    from papertaste.admin.service import Backups
    from papertaste.workspace import Workspace

    result = Backups.restore(file, folder or terminal.root)
    terminal.language = Workspace(result.root).likely_language
    terminal.present(result, [backup_messages.RESTORED(count=result.files, root=result.root)])
