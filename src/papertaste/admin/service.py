"""Saves a workspace as one zip file, and restores it."""

from pathlib import Path

from papertaste.admin import backup
from papertaste.admin.results import Backup, Restored
from papertaste.context.opening import Part
from papertaste.errors import PapertasteError
from papertaste.files.layout import find_root
from papertaste.i18n import problems


class Backups(Part):
    def save(self, target: str | Path = ".") -> Backup:
        """Write a backup to a new .zip file, or into a folder. Waits for a running cycle to end."""
        with self._open(exclusive=True) as context:
            return backup.back_up(context, Path(target).expanduser().resolve())

    @staticmethod
    def restore(file: str | Path, root: str | Path | None = None) -> Restored:
        """Restore a backup into a new or empty folder. After an error, nothing is restored."""
        folder = find_root(root)
        try:
            return backup.restore(Path(file).expanduser().resolve(), folder)
        except OSError as error:
            message = problems.CANNOT_WRITE(path=error.filename or folder, cause=error.strerror)
            raise PapertasteError(message) from error
