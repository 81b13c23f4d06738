"""A workspace whose folder is created on first use."""

from pathlib import Path

from papertaste.context.opening import Opener
from papertaste.files import filenames
from papertaste.files.layout import find_root
from papertaste.i18n import Language, system_language
from papertaste.i18n.doors import Door
from papertaste.workspace import Workspace


class DeferredWorkspace(Workspace):
    """For servers: a client may start one automatically, and that must not create files."""

    def __init__(self, root: str | Path | None = None, *, door: Door = "terminal") -> None:
        self.root, self._door = find_root(root, adopt=True), door

    @property
    def _exists(self) -> bool:
        return (self.root / filenames.SETTINGS).is_file()

    @property
    def language(self) -> Language:
        return super().language if self._exists else system_language()

    @property
    def _open(self) -> Opener:  # type: ignore[override]
        if not self._exists:
            Workspace.create(self.root)
        return Workspace(self.root, door=self._door)._open
