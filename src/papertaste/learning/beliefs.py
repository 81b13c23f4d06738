"""The learning half of a cycle: feedback to evidence, to clusters, to preferences."""

from collections.abc import Sequence, Set
from contextlib import nullcontext
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path

from papertaste.context import Blocker, Context
from papertaste.i18n import Text
from papertaste.learning import preference_store
from papertaste.learning.evaluations import log_evaluations, response, said_in_reports
from papertaste.learning.preference_book import preference_book_bytes
from papertaste.memory.profile import notes
from papertaste.memory.remarks import intake as remarks_intake
from papertaste.papers.identity import title_key
from papertaste.reports.intake import Intake, log_feedback
from papertaste.taste.adjustments import adjusted
from papertaste.taste.changes import remembered
from papertaste.taste.clusters import find_clusters
from papertaste.taste.evidence import Sample, build_samples, samples_in_force
from papertaste.taste.model import Cluster, ClusterRecord, Evaluation, Preference
from papertaste.taste.preferences import preference_of, summary
from papertaste.timing import log_step


@dataclass(frozen=True)
class Beliefs:
    """The three layers as they now stand."""

    log: list[Sample]
    samples: list[Sample]  # the part of the log that is in force
    evaluations: list[Evaluation]
    preferences: list[Preference]
    records: list[ClusterRecord]
    summary: Text

    @property
    def clusters(self) -> list[Cluster]:
        return [preference.cluster for preference in self.preferences]


@dataclass(frozen=True)
class Learning:
    intake: Intake
    restored: int
    remarks: int  # new evidence from no workbook: lines of the feedback log, and marks on the page
    blockers: list[Blocker]
    earlier: list[ClusterRecord]
    heard: list[Evaluation]  # new or withdrawn in this run
    responses: list[Text]
    beliefs: Beliefs
    asked_zotero: int = 0


def _log(context: Context) -> list[Sample]:
    memory, settings = context.store.memory, context.settings
    rows = cache(memory.rows)  # a report may have been sorted since its marks were logged
    placed = (
        replace(item, source_row=rows(item.source_file).get(item.subject, item.source_row))
        for item in memory.evidence()
    )
    neighbours = memory.neighbours() if settings.zotero_context else {}
    return [
        replace(sample, neighbours=tuple(neighbours.get(title_key(sample.paper.title), ())))
        for sample in build_samples(placed, context.store.library.rated(), settings.language)
    ]


def _believed(context: Context, log: list[Sample]) -> Beliefs:
    memory, topics = context.store.memory, context.settings.topics
    evaluations = memory.evaluations()
    samples = samples_in_force(log)
    positions = {sample.evidence.evidence_id: position for position, sample in enumerate(log)}
    found = find_clusters(samples, memory.clusters("named"), topics, evaluations)
    clusters = [adjusted(cluster, evaluations, positions) for cluster in found]
    records = remembered(clusters, memory.clusters("audited"), context.now)
    preferences = list(map(preference_of, clusters))
    return Beliefs(
        log, samples, evaluations, preferences, records, summary(preferences, topics, evaluations)
    )


def beliefs(context: Context, log: list[Sample]) -> Beliefs:
    """Work the clusters out from the log, and remember their ids.

    It may take a while, so it is called outside any transaction, for which a remark would wait.
    """
    with log_step("learn preferences") as counts:
        now = _believed(context, log)
        counts.update(marks=len(now.samples), clusters=len(now.records))
    context.store.memory.save_clusters("named", now.records)
    return now


def beliefs_without(context: Context, now: Beliefs, evidence_ids: Set[str]) -> Beliefs:
    """What would be believed if some records had never been made."""
    return _believed(context, [s for s in now.log if s.evidence.evidence_id not in evidence_ids])


def current_beliefs(context: Context) -> Beliefs:
    """For commands that read no report."""
    with context.store.transaction():
        preference_store.restore(context)
        remarks_intake.take_in(context)
        notes.settle(context)
        log = _log(context)
    return beliefs(context, log)


def save_book(context: Context, now: Beliefs) -> Path | None:
    with log_step("write preference workbook"):
        book = preference_book_bytes(
            now.preferences, now.records, now.log, now.evaluations, context.settings.language
        )
        return preference_store.save(context, book)


def learn(
    context: Context,
    intake: Intake,
    said: Sequence[Evaluation],
    *,
    dry_run: bool = False,
    online: bool = False,
) -> Learning:
    """Learn from the reports read, and from evaluations given elsewhere.

    A dry run takes every step, and then keeps nothing.
    """
    memory = context.store.memory
    if online:
        remarks_intake.complete_papers(context)
    step = nullcontext if dry_run else context.store.transaction
    with context.store.transaction(keep=False) if dry_run else nullcontext():
        with log_step("log evidence") as counts, step():
            restored, blockers = preference_store.restore(context)
            remarks = remarks_intake.take_in(context) + memory.take_page_marks()
            log_feedback(context, intake)
            log = _log(context)
            new = remarks + sum(reading.new for reading in intake.readings)
            counts.update(new=new, restored=restored, total=len(log))
        earlier, now = memory.clusters("audited"), beliefs(context, log)
        with log_step("read evaluations") as counts, step():
            told = [*said_in_reports(context, intake), *said]
            heard = log_evaluations(context, told, now.clusters)
            counts.update(changed=len(heard))
        responses = [response(evaluation, now.clusters) for evaluation in heard]
        now = beliefs(context, log) if heard else now
        with step():
            memory.save_clusters("audited", now.records)
            if not dry_run:
                notes.settle(context, now.clusters)
    return Learning(
        intake,
        restored,
        remarks,
        [*intake.blockers, *blockers],
        earlier,
        heard,
        responses,
        now,
    )
