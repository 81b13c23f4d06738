"""A backup, and a workspace restored from one."""

from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from papertaste.i18n import Text


@dataclass(frozen=True)
class Backup:
    path: Path
    files: int
    left_out: tuple[str, ...]  # secrets, and what else the folder holds that is not papertaste's


@dataclass(frozen=True)
class Restored:
    root: Path
    files: int


@dataclass(frozen=True)
class Finding:
    """A "problem" stops part of a run. Its message, like a warning's, says how to mend it."""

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
