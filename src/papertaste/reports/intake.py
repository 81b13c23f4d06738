"""Find the reports that the reader has marked, and turn their rows into evidence."""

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
from papertaste.reports import messages
from papertaste.reports.marks import (
    Mark,
    MarkedReport,
    MarkedRow,
    has_mark_column,
    has_paper_column,
    list_spreadsheets,
    list_versions,
    read_marks,
)
from papertaste.store.database import Store
from papertaste.taste.evidence import PAGE, Evidence, in_force, select_new_evidence
from papertaste.taste.verdicts import UNCLEAR, is_already_read, score_of
from papertaste.timing import log_step

_ALWAYS_TRIED_DAYS = 7
_MAX_LISTED_ERRORS = 5


@dataclass
class Reading:
    """The result of reading one workbook."""

    path: Path
    day: date
    fingerprint: str
    report: MarkedReport | None = None
    blocker: Blocker | None = None
    marks: dict[str, Mark] = field(default_factory=dict)  # by paper id
    used: list[Evidence] = field(default_factory=list)  # the marks that can be learned from
    new: int = 0  # how many records it added to the evidence log

    @property
    def rows(self) -> tuple[MarkedRow, ...]:
        return self.report.rows if self.report else ()

    @property
    def marked(self) -> int:
        return sum(bool(row.mark.feedback) for row in self.rows)


@dataclass
class Intake:
    """The workbooks read in one run. `selected` is the main one, which the audit describes."""

    tried: list[Path] = field(default_factory=list)
    readings: list[Reading] = field(default_factory=list)
    selected: Reading | None = None
    blockers: list[Blocker] = field(default_factory=list)


def find_feedback(context: Context, file: Path | None) -> Intake:
    """Read the given file, or else the previous report, today's, and older ones that changed."""
    with log_step("read marked reports") as counts:
        if file:
            reading = _read(file, context.today)
            intake = Intake([file], [reading], reading)
        else:
            intake = _read_recent_reports(context)
        counts.update(
            files=len(intake.readings), marks=sum(reading.marked for reading in intake.readings)
        )
    if not intake.selected:
        intake.blockers.append(Blocker("previous_feedback_missing", messages.NO_EARLIER_REPORT))
        return intake
    read_errors = [reading.blocker for reading in intake.readings if reading.blocker]
    context.warnings.extend(blocker.message for blocker in read_errors)
    intake.blockers += read_errors
    if not intake.selected.blocker and not intake.selected.marked:
        message = messages.NO_MARKS(path=intake.selected.path)
        intake.blockers.append(Blocker("no_feedback_rows", message))
        if intake.selected.rows and not _has_page_marks(context, intake.selected.day):
            context.warnings.append(message)
    elif intake.selected.blocker and len(intake.readings) > 1:
        intake.blockers.append(Blocker("fallback_failed", messages.NO_FALLBACK))
    return intake


def _has_page_marks(context: Context, day: date) -> bool:
    store = context.store
    logs = (
        store.learning.evidence_on(listing.paper_id) for listing in store.arrivals.listed_on(day)
    )
    return any(evidence.origin == PAGE for log in logs for evidence in log)


def _read_recent_reports(context: Context) -> Intake:
    """Read the reports that may have new marks, and warn about other spreadsheets beside them."""
    today, intake = context.today, Intake()
    recent = {today - timedelta(days_ago) for days_ago in range(1, _ALWAYS_TRIED_DAYS + 1)}
    earlier = {day for day in context.layout.days_with_folders() if day < today}
    for day in [*sorted(recent | earlier, reverse=True), today]:
        # The previous report and today's are always read; older ones only if they have changed.
        always = day == today or not intake.readings
        intake.readings += _read_day(context, day, always, intake.tried)
    marked = (reading for reading in intake.readings if reading.marked and not reading.blocker)
    previous = (reading for reading in intake.readings if reading.day < today or reading.blocker)
    intake.selected = next(marked, None) or next(previous, None)
    for folder in {reading.path.parent for reading in intake.readings}:
        other_files = list_spreadsheets(folder) - set(intake.tried)
        unread = (
            path
            for path in other_files
            if not context.store.learning.as_read(context.layout.name_of(path))[0]
        )
        context.warnings.extend(messages.NOT_READ(path=path) for path in sorted(unread))
    if intake.selected:
        del intake.tried[intake.tried.index(intake.selected.path) + 1 :]
    return intake


def _read_day(context: Context, day: date, always: bool, tried: list[Path]) -> Iterator[Reading]:
    """Read a day's reports, trying each possible location until one has marks.

    Reports that papertaste wrote are read even after that. Unless `always` is set, a file is
    skipped if it has not changed since it was last read.
    """
    learning, marks_found = context.store.learning, False
    for location in context.layout.report_lookup(day):
        versions = list_versions(location)
        tried += versions
        if marks_found:
            versions = [
                version
                for version in versions
                if learning.as_written(context.layout.name_of(version))
            ]
        for path in filter(Path.exists, versions):
            last_fingerprint, had_marks = learning.as_read(context.layout.name_of(path))
            if always or last_fingerprint != fingerprint(path) or not last_fingerprint:
                yield (reading := _read(path, day))
                had_marks = bool(reading.marked) and not reading.blocker
            marks_found = marks_found or had_marks


@lru_cache(maxsize=16)
def _read_marks_cached(path: Path, version: str) -> MarkedReport:
    """Read a workbook, cached by fingerprint, because the page checks it before every mark."""
    return read_marks(path)


def _read(path: Path, day: date) -> Reading:
    reading = Reading(path, day, fingerprint(path))
    try:
        report = reading.report = _read_marks_cached(path, reading.fingerprint)
    except PapertasteError as error:
        code = "workbook_unreadable" if path.exists() else "previous_feedback_missing"
        return replace(reading, blocker=Blocker(code, error.message))
    if not has_mark_column(report.columns):
        headers = shortened(", ".join(report.headers), 300) or "–"
        message = messages.NO_FEEDBACK_COLUMN(path=path, headers=headers)
        reading.blocker = Blocker("required_feedback_columns_missing", message)
    elif not has_paper_column(report.columns):
        reading.blocker = Blocker("title_columns_missing", messages.NO_TITLE_COLUMN(path=path))
    return reading


def log_feedback(context: Context, intake: Intake) -> None:
    """Append new marks to the evidence log. The oldest report goes first, so later marks win."""
    learning = context.store.learning
    log = learning.evidence()
    for reading in _oldest_first(intake.readings):
        name = context.layout.name_of(reading.path)
        changed = learning.as_read(name)[0] != reading.fingerprint
        if not reading.blocker:
            row_errors: list[Text] = []
            row_evidence = list(_convert_rows(context, reading, row_errors))
            new_evidence = _select_new_marks(context, reading, row_evidence, log)
            reading.used = list(
                {
                    evidence.subject: evidence for evidence in row_evidence if evidence.feedback
                }.values()
            )
            learning.save_rows(
                name, {evidence.subject: evidence.source_row for evidence in reading.used}
            )
            learning.append(new_evidence)
            log += new_evidence
            reading.new = len(new_evidence)
            if changed or reading is intake.selected:
                context.warnings.extend(row_errors[:_MAX_LISTED_ERRORS])
                if (unlisted := len(row_errors) - _MAX_LISTED_ERRORS) > 0:
                    context.warnings.append(problems.MORE_FAULTS(path=reading.path, count=unlisted))
        learning.save_read(name, reading.fingerprint, bool(reading.used))


def find_unlogged_marks(
    context: Context, days: Iterable[date], logs: Mapping[str, Sequence[Evidence]]
) -> list[Evidence]:
    """Return the marks on some papers that are in these days' workbooks but not yet in the log.

    Nothing is saved.
    """
    readings = (reading for day in days for reading in _read_day(context, day, False, []))
    log = [evidence for paper_log in logs.values() for evidence in paper_log]
    logged_count = len(log)
    for reading in _oldest_first(reading for reading in readings if not reading.blocker):
        row_evidence = _convert_rows(context, reading, [], add_unknown=False)
        log += _select_new_marks(
            context,
            reading,
            [evidence for evidence in row_evidence if evidence.subject in logs],
            log,
        )
    return log[logged_count:]


def _oldest_first(readings: Iterable[Reading]) -> list[Reading]:
    return sorted(readings, key=lambda reading: (reading.day, _saved_at(reading.path)))


def _select_new_marks(
    context: Context, reading: Reading, row_evidence: list[Evidence], log: list[Evidence]
) -> list[Evidence]:
    """Return a workbook's new evidence, except marks that a later mark on the page replaced."""
    new_evidence = select_new_evidence(
        log, row_evidence, _prefilled_marks(context, context.layout.name_of(reading.path))
    )
    saved_at = datetime.fromtimestamp(_saved_at(reading.path), UTC)
    verdicts = in_force(log) if new_evidence else {}

    def is_replaced(evidence: Evidence) -> bool:
        mark = verdicts.get(evidence.subject)
        if evidence.score is None or not mark or mark.origin != PAGE:
            return False
        with suppress(ValueError):  # a restored record's time may have been edited
            return datetime.fromisoformat(mark.created_at).astimezone() > saved_at
        return False

    return [evidence for evidence in new_evidence if not is_replaced(evidence)]


def _prefilled_marks(context: Context, file: str) -> Iterator[Evidence]:
    """Yield the marks that papertaste itself filled in when it wrote the file."""
    for paper_id, (feedback, comment) in context.store.learning.marks_written(file).items():
        score = score_of(feedback) if feedback else None
        paper = context.store.library.get(paper_id)  # it may have been merged since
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


def _convert_rows(
    context: Context, reading: Reading, row_errors: list[Text], *, add_unknown: bool = True
) -> Iterator[Evidence]:
    """Turn a workbook's rows into evidence.

    It also fills in `reading.marks`, and adds a message to `row_errors` for each bad row.
    """
    for row in reading.rows:
        mark, location = row.mark, {"path": reading.path, "row": row.number}
        paper = _find_paper(row, context.store) or (
            _add_paper(row, context.store) if add_unknown else None
        )
        if paper and (mark.feedback or mark.comment or paper.id not in reading.marks):
            reading.marks[paper.id] = mark
        if mark.already_learned:
            continue
        score = score_of(mark.feedback) if mark.feedback else None
        if mark.feedback and not paper:
            row_errors.append(messages.ROW_NAMES_NO_PAPER(**location))
        elif score == UNCLEAR and not is_already_read(mark.feedback):
            row_errors.append(
                messages.UNKNOWN_VERDICT(word=shortened(mark.feedback, 40), **location)
            )
        elif mark.comment and not mark.feedback:
            row_errors.append(messages.COMMENT_WITHOUT_MARK(**location))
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


def _find_paper(row: MarkedRow, store: Store) -> Paper | None:
    """Find the library's paper for a row, by its ID and its title."""
    record, library = row.paper, store.library
    by_id = library.get(record.id) if record.id else None
    same_title = library.titled(record.title)
    if by_id and (by_id in same_title or not title_key(record.title)):
        return by_id
    # If only some columns were sorted, ID and title disagree. The reader judged the title.
    shown = [paper for paper in same_title if store.arrivals.was_shown(paper.id)]
    known = next(
        iter(shown or (same_title if len(same_title) == 1 and not id_keys(record) else ())), None
    )
    return known or by_id or library.find(record)


def _add_paper(row: MarkedRow, store: Store) -> Paper | None:
    """Add a row's paper to the library as already seen, if the row says enough about it."""
    record = row.paper
    if not record.title or not (row.mark.feedback or record.id or is_distinctive(record.title)):
        return None
    return store.library.add(record if record.id.startswith("p-") else replace(record, id=""))[0]
