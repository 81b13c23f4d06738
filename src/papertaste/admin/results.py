"""The results of backup, restore, `doctor` and `agent install`."""

from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from papertaste.i18n import Text


@dataclass(frozen=True)
class Backup:
    path: Path
    files: int
    left_out: tuple[str, ...]  # secrets, and files in the folder that do not belong to papertaste


@dataclass(frozen=True)
class Restored:
    root: Path
    files: int


@dataclass(frozen=True)
class Finding:
    """The result of one check. A "problem" stops part of a run. The message says how to fix it."""

    area: Literal["settings", "files", "sources"]
    level: Literal["ok", "warning", "problem"]
    message: Text


@dataclass(frozen=True)
class Checkup:
    healthy: bool
    findings: tuple[Finding, ...]


Action = Literal["created", "updated", "unchanged", "kept", "failed"]


@dataclass(frozen=True)
class FileChange:
    """What happened to one file. `reason` says why it was kept or could not be changed."""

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
