"""Installing a job in the system's scheduler, and removing it. Other jobs are never touched."""

import locale
import os
import re
import shutil
import subprocess
import sys
from abc import ABC, abstractmethod
from collections.abc import Mapping
from pathlib import Path

from papertaste.delivery import jobs, schedule_messages
from papertaste.errors import PapertasteError
from papertaste.files.disk import read_bytes, write_bytes
from papertaste.papers.text import clean, shortened

_PATIENCE_SECONDS = 60


class Scheduler(ABC):
    program: str

    def __init__(self, job: jobs.Job) -> None:
        self.job = job

    @abstractmethod
    def definitions(self) -> Mapping[Path | None, str]:
        """The text of each file that makes up the job."""

    @abstractmethod
    def install(self) -> bool:
        """Whether anything had to be changed."""

    @abstractmethod
    def remove(self) -> bool:
        """Whether there was a job."""

    def _try(self, *words: str, given: bytes = b"") -> subprocess.CompletedProcess[bytes]:
        if not (program := shutil.which(self.program)):
            raise PapertasteError(schedule_messages.NO_PROGRAM(program=self.program))
        try:
            return subprocess.run(
                [program, *words],
                input=given,
                capture_output=True,
                timeout=_PATIENCE_SECONDS,
                env=os.environ | {"LC_ALL": "C"},  # so that "no crontab" can be recognised
            )
        except (OSError, subprocess.TimeoutExpired) as error:
            raise self._failure(words, str(error)) from error

    def _do(self, *words: str, given: bytes = b"") -> None:
        if (done := self._try(*words, given=given)).returncode:
            raise self._failure(words, _said(done))

    def _failure(self, words: tuple[str, ...], said: str) -> PapertasteError:
        command = " ".join([self.program, *words])
        return PapertasteError(
            schedule_messages.PROGRAM_FAILED(command=command, words=shortened(said, 300))
        )


def _said(done: subprocess.CompletedProcess[bytes]) -> str:
    said = (done.stderr or done.stdout).decode(locale.getencoding(), "replace")
    return clean(said) or str(done.returncode)


class Cron(Scheduler):
    program = "crontab"

    def definitions(self) -> Mapping[Path | None, str]:
        return {None: jobs.cron_line(self.job)}

    def install(self) -> bool:
        return self._set_ours([jobs.cron_line(self.job).encode()])

    def remove(self) -> bool:
        return self._set_ours([])

    def _set_ours(self, wanted: list[bytes]) -> bool:
        """The reader's lines stay bytes, whatever their encoding."""
        listed = self._try("-l")
        # Taking an unreadable crontab for an empty one would wipe it.
        if listed.returncode and not re.search("no crontab|No such file", _said(listed)):
            raise self._failure(("-l",), _said(listed))
        table = b"" if listed.returncode else listed.stdout
        lines = [line + b"\n" for line in table.removesuffix(b"\n").split(b"\n") if table]
        ours = [line for line in lines if line.rstrip().endswith(f"# {self.job.name}".encode())]
        if ours != wanted:
            self._do("-", given=b"".join([*(line for line in lines if line not in ours), *wanted]))
        return ours != wanted


class _FileScheduler(Scheduler):
    """One that is given files, and then told to load them."""

    encoding = "utf-8"

    @abstractmethod
    def _is_loaded(self) -> bool: ...

    @abstractmethod
    def _load(self) -> None: ...

    @abstractmethod
    def _unload(self) -> None: ...

    def _files(self) -> dict[Path, bytes]:
        return {
            path: text.encode(self.encoding) for path, text in self.definitions().items() if path
        }

    def install(self) -> bool:
        wanted = self._files()
        before = {path: read_bytes(path) for path in wanted if path.exists()}
        if self._is_loaded() and before == wanted:
            return False
        try:
            for path, content in wanted.items():
                write_bytes(path, content)
            self._load()
        except PapertasteError:
            # Left in place, the new files would pass for an installed job.
            for path in wanted:
                if path in before:
                    write_bytes(path, before[path])
                else:
                    path.unlink(missing_ok=True)
            raise
        return True

    def remove(self) -> bool:
        present = [path for path in self._files() if path.exists()]
        if loaded := self._is_loaded():
            self._unload()
        for path in present:
            path.unlink()
        return loaded or bool(present)


class Systemd(_FileScheduler):
    program = "systemctl"

    @property
    def _timer(self) -> str:
        return f"{self.job.name}.timer"

    def definitions(self) -> Mapping[Path | None, str]:
        folder = Path(os.environ.get("XDG_CONFIG_HOME") or Path.home() / ".config") / "systemd/user"
        return {
            folder / f"{self.job.name}.service": jobs.systemd_service(self.job),
            folder / self._timer: jobs.systemd_timer(self.job),
        }

    def _is_loaded(self) -> bool:
        return not self._try("--user", "is-enabled", self._timer).returncode

    def _load(self) -> None:
        self._do("--user", "daemon-reload")
        self._do("--user", "enable", self._timer)
        self._do("--user", "restart", self._timer)

    def _unload(self) -> None:
        self._do("--user", "disable", "--now", self._timer)


class Launchd(_FileScheduler):
    program = "launchctl"

    @property
    def _plist(self) -> Path:
        return Path.home() / "Library/LaunchAgents" / f"{self.job.name}.plist"

    @property
    def _domain(self) -> str:
        return f"gui/{Path.home().stat().st_uid if sys.platform == 'win32' else os.getuid()}"

    def definitions(self) -> Mapping[Path | None, str]:
        return {self._plist: jobs.launchd_plist(self.job)}

    def _is_loaded(self) -> bool:
        return not self._try("print", f"{self._domain}/{self.job.name}").returncode

    def _load(self) -> None:
        if self._is_loaded():
            self._unload()
        self._do("bootstrap", self._domain, str(self._plist))

    def _unload(self) -> None:
        self._do("bootout", f"{self._domain}/{self.job.name}")


class TaskScheduler(_FileScheduler):
    program, encoding = "schtasks", "utf-16"

    @property
    def _xml(self) -> Path:
        return self.job.log.with_suffix(".xml")

    def definitions(self) -> Mapping[Path | None, str]:
        return {self._xml: jobs.windows_task(self.job)}

    def _is_loaded(self) -> bool:
        return not self._try("/Query", "/TN", self.job.name).returncode

    def _load(self) -> None:
        self._do("/Create", "/F", "/TN", self.job.name, "/XML", str(self._xml))

    def _unload(self) -> None:
        self._do("/Delete", "/F", "/TN", self.job.name)
