"""Finding the reports that the reader has marked, and turning their rows into evidence."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from datetime import UTC, date, datetime, timedelta
from functools import lru_cache
from pathlib import Path

from papertaste.context import Blocker, Context
from papertaste.errors import PapertasteError
from papertaste.files.disk import fingerprint
from papertaste.i18n import Text, problems
from papertaste.papers.identity import id_keys, is_distinctive, title_key
from papertaste.papers.model import Paper
from papertaste.papers.text import shortened
from papertaste.reports.marks import (
    Mark,
    MarkedReport,
    MarkedRow,
    names_papers,
    read_marks,
    spreadsheets_in,
    takes_marks,
    versions_of,
)
from papertaste.store.database import Store
from papertaste.taste.evidence import PAGE, Evidence, in_force, news
from papertaste.taste.verdicts import UNCLEAR, score_of
from papertaste.timing import log_step

_ALWAYS_TRIED_DAYS = 7
_NAMED_FAULTS = 5


@dataclass
class Reading:
    """One workbook, and what came of reading it."""

    path: Path
    day: date
    fingerprint: str
    report: MarkedReport | None = None
    blocker: Blocker | None = None
    marks: dict[str, Mark] = field(default_factory=dict)  # by paper id
    used: list[Evidence] = field(default_factory=list)
    new: int = 0

    @property
    def rows(self) -> tuple[MarkedRow, ...]:
        return self.report.rows if self.report else ()

    @property
    def marked(self) -> int:
        return sum(bool(row.mark.feedback) for row in self.rows)


@dataclass
class Intake:
    tried: list[Path] = field(default_factory=list)
    readings: list[Reading] = field(default_factory=list)
    selected: Reading | None = None
    blockers: list[Blocker] = field(default_factory=list)


def find_feedback(context: Context, file: Path | None) -> Intake:
    """Read the file given, or else the previous report, today's, and any marked late."""
    with log_step("read marked reports") as counts:
        if file:
            reading = _read(file, context.today)
            intake = Intake([file], [reading], reading)
        else:
            intake = _look_up(context)
        counts.update(
            files=len(intake.readings), marks=sum(reading.marked for reading in intake.readings)
        )
    if not intake.selected:
        intake.blockers.append(Blocker("previous_feedback_missing", problems.NO_EARLIER_REPORT))
        return intake
    broken = [reading.blocker for reading in intake.readings if reading.blocker]
    context.warnings.extend(blocker.message for blocker in broken)
    intake.blockers += broken
    if not intake.selected.blocker and not intake.selected.marked:
        message = problems.NO_MARKS(path=intake.selected.path)
        intake.blockers.append(Blocker("no_feedback_rows", message))
        if intake.selected.rows and not _marked_on_the_page(context, intake.selected.day):
            context.warnings.append(message)
    elif intake.selected.blocker and len(intake.readings) > 1:
        intake.blockers.append(Blocker("fallback_failed", problems.NO_FALLBACK))
    return intake


def _marked_on_the_page(context: Context, day: date) -> bool:
    store = context.store
    logs = (store.memory.evidence_on(one.paper_id) for one in store.arrivals.listed_on(day))
    return any(item.origin == PAGE for log in logs for item in log)


def _look_up(context: Context) -> Intake:
    today, intake = context.today, Intake()
    recent = {today - timedelta(back) for back in range(1, _ALWAYS_TRIED_DAYS + 1)}
    earlier = {day for day in context.layout.days_with_folders() if day < today}
    for day in [*sorted(recent | earlier, reverse=True), today]:
        # The previous report and today's are always read; older ones only if they have changed.
        always = day == today or not intake.readings
        intake.readings += _days_readings(context, day, always, intake.tried)
    marked = (reading for reading in intake.readings if reading.marked and not reading.blocker)
    previous = (reading for reading in intake.readings if reading.day < today or reading.blocker)
    intake.selected = next(marked, None) or next(previous, None)
    for folder in {reading.path.parent for reading in intake.readings}:
        strangers = spreadsheets_in(folder) - set(intake.tried)
        unread = (
            p for p in strangers if not context.store.memory.as_read(context.layout.name_of(p))[0]
        )
        context.warnings.extend(problems.NOT_READ(path=path) for path in sorted(unread))
    if intake.selected:
        del intake.tried[intake.tried.index(intake.selected.path) + 1 :]
    return intake


def _days_readings(
    context: Context, day: date, always: bool, tried: list[Path]
) -> Iterator[Reading]:
    """Go through a day's places until one has marks. Our own reports are read in any case."""
    memory, settled = context.store.memory, False
    for place in context.layout.report_lookup(day):
        versions = versions_of(place)
        tried += versions
        if settled:
            versions = [v for v in versions if memory.as_written(context.layout.name_of(v))]
        for path in filter(Path.exists, versions):
            as_read, had_marks = memory.as_read(context.layout.name_of(path))
            if always or as_read != fingerprint(path) or not as_read:
                yield (reading := _read(path, day))
                had_marks = bool(reading.marked) and not reading.blocker
            settled = settled or had_marks


@lru_cache(maxsize=16)
def _marks_in(path: Path, version: str) -> MarkedReport:
    """The page looks at an edited workbook before each mark."""
    return read_marks(path)


def _read(path: Path, day: date) -> Reading:
    reading = Reading(path, day, fingerprint(path))
    try:
        report = reading.report = _marks_in(path, reading.fingerprint)
    except PapertasteError as error:
        code = "workbook_unreadable" if path.exists() else "previous_feedback_missing"
        return replace(reading, blocker=Blocker(code, error.message))
    if not takes_marks(report.columns):
        headers = shortened(", ".join(report.headers), 300) or "–"
        message = problems.NO_FEEDBACK_COLUMN(path=path, headers=headers)
        reading.blocker = Blocker("required_feedback_columns_missing", message)
    elif not names_papers(report.columns):
        reading.blocker = Blocker("title_columns_missing", problems.NO_TITLE_COLUMN(path=path))
    return reading


def log_feedback(context: Context, intake: Intake) -> None:
    """Append what is new to the log: the oldest report first, so that later marks prevail."""
    memory = context.store.memory
    log = memory.evidence()
    for reading in _oldest_first(intake.readings):
        name = context.layout.name_of(reading.path)
        changed = memory.as_read(name)[0] != reading.fingerprint
        if not reading.blocker:
            faults: list[Text] = []
            read = list(_evidence(context, reading, faults))
            fresh = _news(context, reading, read, log)
            reading.used = list({item.subject: item for item in read if item.feedback}.values())
            memory.save_rows(name, {item.subject: item.source_row for item in reading.used})
            memory.append(fresh)
            log += fresh
            reading.new = len(fresh)
            if changed or reading is intake.selected:
                context.warnings.extend(faults[:_NAMED_FAULTS])
                if (more := len(faults) - _NAMED_FAULTS) > 0:
                    context.warnings.append(problems.MORE_FAULTS(path=reading.path, count=more))
        memory.save_read(name, reading.fingerprint, bool(reading.used))


def not_yet_logged(
    context: Context, days: Iterable[date], logs: Mapping[str, Sequence[Evidence]]
) -> list[Evidence]:
    """What the workbooks of these days would add to some papers' logs. Nothing is saved."""
    readings = (reading for day in days for reading in _days_readings(context, day, False, []))
    log = [item for items in logs.values() for item in items]
    logged = len(log)
    for reading in _oldest_first(reading for reading in readings if not reading.blocker):
        read = _evidence(context, reading, [], adopting=False)
        log += _news(context, reading, [item for item in read if item.subject in logs], log)
    return log[logged:]


def _oldest_first(readings: Iterable[Reading]) -> list[Reading]:
    return sorted(readings, key=lambda one: (one.day, _saved_at(one.path)))


def _news(
    context: Context, reading: Reading, read: list[Evidence], log: list[Evidence]
) -> list[Evidence]:
    """A row that was saved before the paper was marked on the page has been overruled."""
    fresh = news(log, read, _as_written(context, context.layout.name_of(reading.path)))
    saved = datetime.fromtimestamp(_saved_at(reading.path), UTC)
    verdicts = in_force(log) if fresh else {}

    def overruled(item: Evidence) -> bool:
        mark = verdicts.get(item.subject)
        if item.score is None or not mark or mark.origin != PAGE:
            return False
        with suppress(ValueError):  # a restored record's time may have been edited
            return datetime.fromisoformat(mark.created_at).astimezone() > saved
        return False

    return [item for item in fresh if not overruled(item)]


def _as_written(context: Context, file: str) -> Iterator[Evidence]:
    for paper_id, (feedback, comment) in context.store.memory.marks_written(file).items():
        score = score_of(feedback) if feedback else None
        paper = context.store.library.get(paper_id)  # it may have been joined to another since
        yield Evidence(
            paper.id if paper else paper_id,
            score,
            "",
            "",
            feedback,
            comment * bool(feedback),
            source_file=file,
        )


def _saved_at(path: Path) -> float:
    return path.stat().st_mtime if path.exists() else 0


def _evidence(
    context: Context, reading: Reading, faults: list[Text], *, adopting: bool = True
) -> Iterator[Evidence]:
    for row in reading.rows:
        mark, place = row.mark, {"path": reading.path, "row": row.number}
        paper = _paper_of(row, context.store) or (
            _adopted(row, context.store) if adopting else None
        )
        if paper and (mark.feedback or mark.comment or paper.id not in reading.marks):
            reading.marks[paper.id] = mark
        if mark.already_learned:
            continue
        score = score_of(mark.feedback) if mark.feedback else None
        if mark.feedback and not paper:
            faults.append(problems.ROW_NAMES_NO_PAPER(**place))
        elif score == UNCLEAR:
            faults.append(problems.UNKNOWN_VERDICT(word=shortened(mark.feedback, 40), **place))
        elif mark.comment and not mark.feedback:
            faults.append(problems.COMMENT_WITHOUT_MARK(**place))
        if paper:
            yield Evidence(
                subject=paper.id,
                score=score,
                origin="workbook",
                created_at=context.now,
                feedback=mark.feedback,
                comment=mark.comment if mark.feedback else "",
                source_file=context.layout.name_of(reading.path),
                source_row=row.number,
                title_translation=row.translation,
            )


def _paper_of(row: MarkedRow, store: Store) -> Paper | None:
    """The paper that a row shows."""
    record, library = row.paper, store.library
    by_id = library.get(record.id) if record.id else None
    titled = library.titled(record.title)
    if by_id and (by_id in titled or not title_key(record.title)):
        return by_id
    # When some columns are sorted without the others, the title is what the reader saw.
    shown = [paper for paper in titled if store.arrivals.was_shown(paper.id)]
    known = next(iter(shown or (titled if len(titled) == 1 and not id_keys(record) else ())), None)
    return known or by_id or library.find(record)


def _adopted(row: MarkedRow, store: Store) -> Paper | None:
    """A paper that the library lacks is added as already seen."""
    record = row.paper
    if not record.title or not (row.mark.feedback or record.id or is_distinctive(record.title)):
        return None
    return store.library.add(record if record.id.startswith("p-") else replace(record, id=""))[0]
