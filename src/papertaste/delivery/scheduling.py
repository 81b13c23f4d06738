"""The job for one workspace and this Python."""

import hashlib
import os
import shutil
import sys
from datetime import time
from pathlib import Path

from papertaste.context import Context
from papertaste.delivery import schedulers
from papertaste.delivery.jobs import Job
from papertaste.delivery.results import Definition, Schedule, Scheduler, Unscheduled
from papertaste.files import filenames
from papertaste.files.installation import needed_pythonpath
from papertaste.settings.secrets_file import offer_secrets_file, secrets_path

_KINDS: dict[Scheduler, type[schedulers.Scheduler]] = {
    "cron": schedulers.Cron,
    "systemd": schedulers.Systemd,
    "launchd": schedulers.Launchd,
    "windows": schedulers.TaskScheduler,
}
_FROM_FOLDER = (
    "import runpy, sys; sys.path.insert(0, sys.argv.pop(1)); runpy.run_module('papertaste')"
)


def schedule(context: Context, kind: Scheduler | None, at: time, *, install: bool) -> Schedule:
    root, kind = context.layout.root, kind or _usual()
    job = _job(root, kind, at)
    job.check_for(kind)
    scheduler = _KINDS[kind](job)
    changed = install and scheduler.install()
    if install:
        offer_secrets_file(root, context.settings.language)
    return Schedule(
        job.name,
        kind,
        "installed" if changed else "unchanged" if install else "shown",
        f"{at:%H:%M}",
        job.command,
        tuple(Definition(path, text) for path, text in scheduler.definitions().items()),
        job.log,
        secrets_path(root),
    )


def unschedule(root: Path, kind: Scheduler | None) -> Unscheduled:
    """With no scheduler named, from each that this computer has."""
    kinds = [kind] if kind else [one for one in _KINDS if shutil.which(_KINDS[one].program)]
    removed = [one for one in kinds if _KINDS[one](_job(root, one, time())).remove()]
    return Unscheduled(_name(root), tuple(removed))


def _usual() -> Scheduler:
    if sys.platform in ("win32", "darwin"):
        return "windows" if sys.platform == "win32" else "launchd"
    # Cron comes first, since it also runs while the reader is logged out.
    return "systemd" if shutil.which("systemctl") and not shutil.which("crontab") else "cron"


def _name(root: Path) -> str:
    return f"papertaste-{hashlib.sha256(os.fsencode(root)).hexdigest()[:8]}"


def _job(root: Path, kind: Scheduler, at: time) -> Job:
    python, home = Path(sys.executable), needed_pythonpath()
    if kind == "windows" and (windowless := python.with_name("pythonw.exe")).exists():
        python = windowless
    launch = ("-c", _FROM_FOLDER, home) if home else ("-m", "papertaste")
    # -P keeps a folder named papertaste from hiding the package.
    command = (str(python), "-P", *launch, "-C", str(root), "scheduled-run")
    return Job(_name(root), command, at, root / filenames.PRIVATE / filenames.SCHEDULE_LOG)
