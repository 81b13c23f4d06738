"""A whole workspace as one zip file, and back."""

from pathlib import Path

from papertaste.admin import backup
from papertaste.admin.results import Backup, Restored
from papertaste.context.opening import Part
from papertaste.errors import PapertasteError
from papertaste.files.layout import find_root
from papertaste.i18n import problems


class Backups(Part):
    def save(self, target: str | Path = ".") -> Backup:
        """`target` is a new .zip file, or a folder to put one in. A run is waited for."""
        with self._open(exclusive=True) as context:
            return backup.back_up(context, Path(target).expanduser().resolve())

    @staticmethod
    def restore(file: str | Path, root: str | Path | None = None) -> Restored:
        """Make a workspace in a new or empty folder: all of it, or on any fault none."""
        folder = find_root(root)
        try:
            return backup.restore(Path(file).expanduser().resolve(), folder)
        except OSError as error:
            message = problems.CANNOT_WRITE(path=error.filename or folder, cause=error.strerror)
            raise PapertasteError(message) from error
