"""The result of setting up an agent."""

from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from papertaste.i18n import Text

Action = Literal["created", "updated", "unchanged", "kept", "failed"]


@dataclass(frozen=True)
class FileChange:
    """`reason` says why a file was kept as the user has it, or could not be changed."""

    path: Path
    action: Action
    reason: Text | None = None


@dataclass(frozen=True)
class Installed:
    root: Path
    project: Path
    clients: tuple[str, ...]
    command: tuple[str, ...]
    files: tuple[FileChange, ...]
    dry_run: bool
