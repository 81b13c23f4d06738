"""The server's state between requests: the folder, the running cycle and pending notices."""

import logging
import threading
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from papertaste.errors import PapertasteError
from papertaste.files import filenames
from papertaste.i18n import Language, Text, page, system_language
from papertaste.taste.model import Evaluation
from papertaste.wishes.results import WishView
from papertaste.workspace import Workspace
from papertaste.workspace.deferred import DeferredWorkspace


@dataclass(frozen=True)
class Notice:
    """Messages to show once, on the next page, with buttons for the wishes and evaluations named."""

    lines: Sequence[Text] = ()
    warnings: Sequence[Text] = ()
    wishes: Sequence[WishView] = ()
    evaluations: Sequence[Evaluation] = ()
    links_to_wishes: bool = False

    def __add__(self, other: "Notice") -> "Notice":
        return Notice(
            [*self.lines, *other.lines],
            [*self.warnings, *other.warnings],
            [*self.wishes, *other.wishes],
            [*self.evaluations, *other.evaluations],
            self.links_to_wishes or other.links_to_wishes,
        )


@dataclass
class RunningCycle:
    """A cycle that runs in the background, with its progress messages."""

    lines: list[Text] = field(default_factory=list)
    running: bool = True
    error: Text | None = None


class Site:
    def __init__(self, root: Path | None) -> None:
        self.root = DeferredWorkspace(root).root
        self.job: RunningCycle | None = None
        self._notice = Notice()
        self._lock = threading.Lock()

    @property
    def exists(self) -> bool:
        return (self.root / filenames.SETTINGS).is_file()

    @property
    def workspace(self) -> Workspace:
        return Workspace(self.root, door="page")

    @property
    def language(self) -> Language:
        return self.workspace.likely_language if self.exists else system_language()

    @property
    def running(self) -> bool:
        return bool(self.job and self.job.running)

    def add_notice(self, notice: Notice) -> None:
        """Queue a notice for the next page, after any that have not been shown yet."""
        with self._lock:
            self._notice += notice

    def take_notice(self) -> Notice:
        with self._lock:
            notice, self._notice = self._notice, Notice()
        return notice

    def start_cycle(self, liked: Path | None = None) -> None:
        """Start a cycle in the background, unless one is running. Import `liked` first."""
        with self._lock:
            if not self.running:
                self.job = RunningCycle()
                threading.Thread(target=self._run_job, args=(self.job, liked), daemon=True).start()

    def _run_job(self, job: RunningCycle, liked: Path | None) -> None:
        try:
            self.add_notice(self._run_cycle(liked, job.lines.append))
        except PapertasteError as error:
            job.error = error.message
        except Exception:  # the page would otherwise wait for ever
            logging.getLogger(__name__).exception("The cycle stopped")
            job.error = page.BUG
        finally:
            if job.error:  # the reader may have left the progress page
                self.add_notice(Notice(warnings=[page.RUN_STOPPED(cause=job.error)]))
            job.running = False

    def _run_cycle(self, liked: Path | None, progress: Callable[[Text], None]) -> Notice:
        workspace = Workspace(self.root, progress=progress, door="page")
        lines, warnings = [], workspace.topic_warnings()
        if liked:
            progress(page.IMPORTING(file=liked.name))
            imported = workspace.import_papers(liked, liked=True)
            lines.append(page.IMPORTED(count=imported.read))
            warnings += imported.warnings
        progress(page.BEGINNING)
        cycle = workspace.run()
        # After a second run on one day, the inbox also has the papers that the first listed.
        inbox, total = workspace.reports.inbox(), len(cycle.ranking)
        shown = len(inbox.entries) if inbox.day == cycle.date else 0
        lines.append(page.RAN(shown=shown, total=total) if total else page.NOTHING_NEW)
        lines += filter(None, [cycle.note])
        if cycle.revision:
            lines.append(cycle.revision.message)
        if cycle.pending_suggestions:
            lines.append(page.SUGGESTIONS_NOW(count=cycle.pending_suggestions))
        warnings = list(dict.fromkeys([*warnings, *cycle.warnings]))
        return Notice([*lines, *cycle.changes], warnings, links_to_wishes=bool(cycle.changes))
