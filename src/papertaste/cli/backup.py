"""backup and restore."""

from pathlib import Path

import click

from papertaste.cli.app import Terminal, command
from papertaste.i18n import COMMAS
from papertaste.names import backup as say


@command("backup", say.HELP_BACKUP)
@click.argument("target", metavar="[FILE.zip|DIR]", default=".", type=click.Path(path_type=Path))
def backup(terminal: Terminal, target: Path) -> None:
    result = terminal.workspace().backups.save(target)
    lines = [say.SAVED(count=result.files, path=result.path)]
    if result.left_out:
        lines.append(say.LEFT_OUT(names=COMMAS.join(result.left_out)))
    terminal.present(result, lines)


@command("restore", say.HELP_RESTORE)
@click.argument("file", type=click.Path(path_type=Path))
@click.argument("folder", metavar="[DIR]", required=False, type=click.Path(path_type=Path))
def restore(terminal: Terminal, file: Path, folder: Path | None) -> None:
    from papertaste.workspace import Workspace
    from papertaste.workspace.backups import Backups

    result = Backups.restore(file, folder or terminal.root)
    terminal.language = Workspace(result.root).likely_language
    terminal.present(result, [say.RESTORED(count=result.files, root=result.root)])
