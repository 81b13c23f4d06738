"""What every source is, and how several are asked side by side."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Future
from dataclasses import dataclass, field, replace
from datetime import date, timedelta
from threading import Thread
from typing import ClassVar, TypeVar

from papertaste.i18n import NOTHING, Text
from papertaste.papers.model import Paper
from papertaste.sources.http import ATTEMPTS, Client, ServiceError

T = TypeVar("T")
Window = tuple[date, date]


@dataclass(frozen=True)
class Bookmark:
    """How far a source has been read."""

    began: date  # its first visit, so that failures at the start lose no days
    covered: date | None = None  # everything up to this day has been fetched
    items: tuple[str, ...] = ()  # what its feed last held
    changed: date | None = None  # when that last had something new
    title: str = ""
    searches: tuple[str, ...] = ()  # the keys of those that it stands for, if several


@dataclass
class Visit:
    """One visit to a source, which fills it in. It holds nothing that is bound to a thread."""

    today: date
    bookmark: Bookmark
    window: Window | None = None
    found: int = 0
    delivered: int = 0
    translation: str = ""
    revisions: list[Paper] = field(default_factory=list)  # of use only if already in the library
    notices: list[Text] = field(default_factory=list)
    quiet: Text = NOTHING  # why there may be nothing new
    stale: Text = NOTHING  # why the reply cannot be up to date
    error: Text = NOTHING

    def open_window(
        self, look_back: timedelta, overlap: timedelta, searches: tuple[str, ...] = ()
    ) -> Window:
        """From a little before the last success; at first, or for a new search, `look_back` ago."""
        covered = self.bookmark.covered
        if covered and not set(searches) <= set(self.bookmark.searches):
            covered = min(covered, self.today - look_back + overlap)
        self.bookmark = replace(self.bookmark, covered=covered, searches=searches)
        first = covered - overlap if covered else self.bookmark.began - look_back
        self.window = min(first, self.today), self.today
        return self.window

    def cover(self, day: date) -> None:
        day = min(day, self.today)
        self.bookmark = replace(self.bookmark, covered=max(day, self.bookmark.covered or day))


@dataclass(frozen=True)
class Host:
    """What the library and the terminal offer a source. Off their thread they offer nothing."""

    has: Callable[[str, str], bool] = lambda field, value: False
    progress: Callable[[Text], None] = lambda text: None


@dataclass(frozen=True)
class Lane:
    """Sources that share a rate limit, and are therefore asked one after another."""

    name: str
    interval: float


@dataclass(frozen=True)
class Source(ABC):
    name: str  # "PubMed"
    label: Text  # which search, category or feed
    key: str  # of its bookmark
    query: str
    lane: Lane

    has_archive: ClassVar[bool] = True  # whether days that were missed can be asked for

    @abstractmethod
    def poll(self, client: Client, visit: Visit, host: Host) -> Iterator[list[Paper]]:
        """The papers since the bookmark, batch by batch, so that a failure loses nothing."""

    @abstractmethod
    def probe(self, client: Client, today: date) -> Sequence[Text]:
        """Ask as little as shows that it works, and tell what the service remarked."""

    def visited(self, client: Client, visit: Visit, host: Host) -> Iterator[list[Paper]]:
        """`poll`, with a fault noted in the visit and not raised."""
        try:
            for batch in self.poll(client, visit, host):
                visit.delivered += len(batch)
                yield batch
        except ServiceError as error:
            visit.error = visit.error or error.message


def spans(window: Window, days: int) -> Iterator[Window]:
    """A window in parts, the oldest first, so that a long absence meets no service's cap."""
    first, last = window
    while first <= last:
        yield first, min(last, first + timedelta(days - 1))
        first += timedelta(days)


def side_by_side(
    sources: Sequence[Source], work: Callable[[Source, Client], T], attempts: int = ATTEMPTS
) -> "dict[Source, Future[T]]":
    """Start the work, with one thread and one client for each lane."""
    futures: dict[Source, Future[T]] = {source: Future() for source in sources}

    def serve(lane: Lane) -> None:
        own = [source for source in futures if source.lane == lane]
        try:
            with Client(lane.interval, attempts=attempts) as client:
                for source in own:
                    futures[source].set_result(work(source, client))
        except Exception as error:  # a bug, which surfaces in the thread that waits
            for source in own:
                if not futures[source].done():
                    futures[source].set_exception(error)

    for lane in dict.fromkeys(source.lane for source in sources):
        # An executor's threads would keep the program alive after Ctrl-C.
        Thread(target=serve, args=(lane,), daemon=True).start()
    return futures
