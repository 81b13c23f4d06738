"""A whole workspace as one zip file, and back."""

from pathlib import Path

from papertaste.context.opening import Part
from papertaste.cycle import backing_up
from papertaste.errors import PapertasteError
from papertaste.files.layout import find_root
from papertaste.i18n import problems
from papertaste.results.backup import Backup, Restored


class Backups(Part):
    def save(self, target: str | Path = ".") -> Backup:
        """`target` is a new .zip file, or a folder to put one in. A run is waited for."""
        with self._open(exclusive=True) as context:
            return backing_up.back_up(context, Path(target).expanduser().resolve())

    @staticmethod
    def restore(file: str | Path, root: str | Path | None = None) -> Restored:
        """Make a workspace in a new or empty folder: all of it, or on any fault none."""
        folder = find_root(root)
        try:
            return backing_up.restore(Path(file).expanduser().resolve(), folder)
        except OSError as error:
            message = problems.CANNOT_WRITE(path=error.filename or folder, cause=error.strerror)
            raise PapertasteError(message) from error
