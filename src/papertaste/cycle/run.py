"""A whole cycle."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from papertaste.context import Context
from papertaste.context.saving import clear_drafts
from papertaste.cycle import fetching
from papertaste.cycle import triage as cycle_triage
from papertaste.cycle.audit import Outcomes, audit
from papertaste.cycle.results import Cycle, Learned, RankedPaper
from papertaste.delivery import mailing, rhythm
from papertaste.delivery.messages import NOT_MAILED
from papertaste.delivery.translating import translations
from papertaste.errors import PapertasteError
from papertaste.files import filenames
from papertaste.files.disk import set_aside, write_json
from papertaste.files.workbook_writer import workbook_bytes
from papertaste.formats import read_papers
from papertaste.i18n import Language, Text, plain
from papertaste.i18n.terminal import SUGGESTIONS_WAIT
from papertaste.learning.beliefs import Learning, learn, save_book
from papertaste.learning.progress import progress
from papertaste.ranking.model import Assessment
from papertaste.reports import publishing, updates
from papertaste.reports.intake import find_feedback
from papertaste.reports.marks import Mark
from papertaste.reports.workbook import Report, report_sheets
from papertaste.search.building import save_pack
from papertaste.search.explaining import live_terms
from papertaste.search.store import SearchStore
from papertaste.sources import messages
from papertaste.standards.files import read_standards
from papertaste.standards.results import Standards
from papertaste.standards.sync import Synced, sync
from papertaste.tasks.radar import radar_done
from papertaste.taste.changes import changes
from papertaste.timing import log_step
from papertaste.zotero.similar import gather_context


def _learn_and_sync(
    context: Context, file: Path | None, *, online: bool = False
) -> tuple[Learning, Path | None, Synced]:
    standards = read_standards(context)
    said = standards.evaluations(context)
    intake = find_feedback(context, file)
    with log_step("find similar items in Zotero") as counts:
        asked, faults = gather_context(context, intake)
        counts.update(lookups=asked)
    learning = learn(context, intake, said, online=online)
    learning = replace(learning, asked_zotero=asked, blockers=[*learning.blockers, *faults])
    book = save_book(context, learning.beliefs)
    with log_step("sync standards and plan the search") as counts:
        synced = sync(context, standards, learning, online=online)
        counts.update(rules=len(synced.rules), suggestions=len(synced.result.suggestions))
    return learning, book, synced


def learn_only(context: Context, file: Path | None, *, dry_run: bool) -> Learned:
    if dry_run:
        said = read_standards(context).evaluations(context)
        learning = learn(context, find_feedback(context, file), said, dry_run=True)
        outcomes, changed = Outcomes(), tuple(learning.responses)
    else:
        learning, book, synced = _learn_and_sync(context, file)
        outcomes = Outcomes(context.layout.pipeline(context.today) / filenames.AUDIT, book)
        changed = synced.result.changes
    fields = plain(audit(learning, outcomes) | {"dry_run": dry_run}, context.settings.language)
    if outcomes.audit_path:
        _save_audit(outcomes.audit_path, fields)
    return Learned(fields, learning.beliefs.summary, changed, tuple(context.warnings))


def run_cycle(context: Context, paths: Sequence[Path], *, offline: bool, top: int) -> Cycle:
    memory, today, language = context.store.memory, context.today, context.settings.language
    # A bad file stops the run before it has changed anything.
    with log_step("read input files") as counts:
        batches = {path: read_papers(path) for path in paths}
        counts.update(files=len(batches))
    clear_drafts(context)
    learning, book, synced = _learn_and_sync(context, None, online=not offline)
    now, context = learning.beliefs, replace(context, settings=synced.settings)

    with log_step("fetch papers") as counts:
        sources = [fetching.take_file(context, path, batch) for path, batch in batches.items()]
        fetched = [] if offline else fetching.fetch(context, synced.query.plan)
        sources += fetched
        counts.update(sources=len(sources), new=sum(source.new for source in sources))
    if not sources and not offline:
        context.warnings.append(messages.NOTHING_TO_SEARCH)
    with log_step("rank papers") as counts:
        triage = cycle_triage.triage(context, now, synced.rules, top)
        counts.update(papers=len(triage.ranking), shown=len(triage.shown))
    news, record = updates.due(context), progress(context).lines
    listed = [one.paper for one in (*triage.shown, *triage.second_looks, *triage.spot_checks)]
    with log_step("translate titles") as counts:
        chinese = translations(context, listed, offline=offline)
        counts.update(titles=len(chinese or ()))

    audit_path = context.layout.pipeline(today) / filenames.AUDIT
    marks, evaluation = publishing.typed_today(
        context, learning.intake, now.samples, now.evaluations
    )
    report = Report(
        ranking=triage.ranking,
        shown=triage.shown,
        second_looks=triage.second_looks,
        spot_checks=triage.spot_checks,
        track_record=record,
        updates=news,
        marks=marks,
        evaluation=evaluation,
        summary=now.summary,
        preferences=now.preferences,
        samples=now.samples,
        changes=changes(memory.clusters_reported_before(today), now.records),
        audit=audit(learning, Outcomes(audit_path, book, triage.ranking)),
        responses=learning.responses,
        searches=[source.summary for source in sources if source.status == "ok"],
        warnings=tuple(context.warnings),
        translations=chinese,
    )
    with log_step("write report") as counts:
        sheets = report_sheets(report)
        filled_in = {paper.id: marks.get(paper.id, Mark()) for paper in listed}
        workbook = publishing.save_report(context, workbook_bytes(sheets, language), filled_in)
        counts.update(papers=len(listed), sheets=len(sheets))

    fields = audit(
        learning, Outcomes(audit_path, book, triage.ranking, [sheet.name for sheet in sheets])
    )
    shown = {one.paper.id for one in triage.shown}
    cycle = Cycle(
        date=today,
        workbook=workbook,
        digest=mailing.save_digest(
            context,
            replace(report, warnings=(*context.warnings, *_reminders(synced.result))),
            sources,
            workbook,
        ),
        audit=audit_path,
        run_report=audit_path.with_name(filenames.RUN_REPORT),
        query_pack=save_pack(context, synced.query.pack),
        new_evidence=learning.remarks + sum(reading.new for reading in learning.intake.readings),
        summary=now.summary,
        changes=synced.result.changes,
        standards=synced.result.word,
        pending_suggestions=len(synced.result.suggestions),
        sources=tuple(sources),
        ranking=tuple(_ranked(one, one.paper.id in shown) for one in triage.ranking),
        second_look=tuple(_ranked(one, True) for one in triage.second_looks),
        spot_checks=tuple(_ranked(one, True) for one in triage.spot_checks),
        track_record=record,
        updates=tuple(news),
        ask=radar_done(context),
        warnings=tuple(context.warnings),
    )
    _save_audit(audit_path, plain(fields, language))
    _save_run_report(cycle, fields, language)
    if not offline and context.settings.mail_to:  # when every file is safe
        with log_step("mail digest") as counts:
            cycle = _mail(context, cycle)
            counts.update(recipients=len(cycle.mailed_to))
        _save_run_report(cycle, fields, language)
    # Last of all: a run that stops before this has told nobody, and the next takes its place.
    with log_step("record cycle"), context.store.transaction():
        cycle_triage.record(context, triage)
        context.store.library.updates.record_told(today, news)
        SearchStore(context.store).save_terms(today, live_terms(synced.query.plan))
        memory.save_reported_clusters(today, now.records)
        if not offline:
            rhythm.note_search(context, fetched)
    return cycle


def _reminders(standards: Standards) -> list[Text]:
    pending = len(standards.suggestions)
    return [SUGGESTIONS_WAIT(count=pending, path=standards.word)] if pending else []


def _mail(context: Context, cycle: Cycle) -> Cycle:
    """Mail the digest. The report is saved by now, so a failure is only a warning."""
    try:
        mailed = mailing.mail_news(context)
    except PapertasteError as error:
        return replace(cycle, warnings=(*cycle.warnings, NOT_MAILED(cause=error.message)))
    if not mailed:
        return cycle
    return replace(cycle, mailed_to=mailed.recipients, warnings=cycle.warnings + mailed.warnings)


def _save_run_report(cycle: Cycle, learning: object, language: Language) -> None:
    fields = plain(cycle, language) | {"preference_learning": plain(learning, language)}
    write_json(cycle.run_report, fields)


def _save_audit(path: Path, fields: object) -> None:
    """A day's earlier audits stay under numbered names: each tells what its own run learned."""
    if path.exists():
        set_aside(path)
    write_json(path, fields)


def _ranked(one: Assessment, shown: bool) -> RankedPaper:
    paper = one.paper
    return RankedPaper(
        id=paper.id,
        doi=paper.doi or None,
        pmid=paper.pmid or None,
        title=paper.title,
        grade=one.grade,
        score=round(one.score, 4),
        baseline_score=None if one.baseline is None else round(one.baseline, 4),
        shown=shown,
        barred=one.barred,
        reason=one.reason,
        cluster_ids=tuple(preference.cluster.cluster_id for preference in one.preferences),
        interest=one.serves.name or None,
        retracted=paper.retracted,
    )
