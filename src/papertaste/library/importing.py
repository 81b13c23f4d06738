"""Adding papers that the reader has already seen, with or without a verdict."""

from dataclasses import replace
from pathlib import Path

from papertaste.context import Context
from papertaste.errors import PapertasteError
from papertaste.formats import Batch, messages, nothing_read, placed, read_papers
from papertaste.i18n import SENTENCES
from papertaste.learning import preference_store
from papertaste.library.results import Imported
from papertaste.papers.identity import id_keys
from papertaste.papers.model import Paper
from papertaste.taste.evidence import Evidence, select_new_evidence
from papertaste.timing import log_step

MAX_LOOK_UPS = 10_000
# Clustering compares every pair of rated papers, so past this many it is left to the next run.
_CLUSTERED_AT_ONCE = 1000


def import_papers(context: Context, path: Path, score: int | None, *, offline: bool) -> Imported:
    with log_step("read import file") as counts:
        batch = read_papers(path, keep_untitled=True)
        counts.update(records=len(batch.papers), skipped=batch.skipped)
    if not batch.papers:
        context.warnings.append(messages.NO_RECORDS(path=path))
    # PubMed's CSV has no abstracts, and a title alone teaches little.
    is_bare_table = batch.format in ("csv", "workbook") and not any(
        paper.abstract for _, paper in batch.papers
    )
    wants_abstracts = is_bare_table and score is not None and len(batch.papers) <= MAX_LOOK_UPS
    with log_step("complete records") as counts:
        batch = _completed(context, path, batch, offline=offline, wants_abstracts=wants_abstracts)
        counts.update(records=len(batch.papers), skipped=batch.skipped)
    return take_in(context, batch, context.layout.name_of(path), score)


def _completed(
    context: Context, path: Path, batch: Batch, *, offline: bool, wants_abstracts: bool
) -> Batch:
    """Fill in bare records from the library, else from a service. Those left untitled go."""

    def is_bare(paper: Paper) -> bool:
        return not paper.title or (wants_abstracts and not paper.abstract and bool(id_keys(paper)))

    papers = [paper for _, paper in batch.papers]
    for place, paper in enumerate(papers):
        if is_bare(paper) and (known := context.store.library.find(paper)):
            papers[place] = paper.completed_by(known)
    places = [] if offline else [place for place, paper in enumerate(papers) if is_bare(paper)]
    if len(places) > MAX_LOOK_UPS:
        raise PapertasteError(
            messages.TOO_MANY_LOOK_UPS(path=path, count=len(places), limit=MAX_LOOK_UPS)
        )
    earlier = len(context.warnings)
    if places:
        from papertaste.sources.lookup import complete_records

        for place, paper in zip(
            places, complete_records(context, [papers[p] for p in places]), strict=True
        ):
            papers[place] = paper
    failures = context.warnings[earlier:]
    cause = (
        messages.NOT_LOOKED_UP
        if offline
        else messages.LOOK_UP_FAILED
        if failures
        else messages.NOT_FOUND
    )
    lined = [(line, paper) for (line, _), paper in zip(batch.papers, papers, strict=True)]
    lost = [
        (line, messages.RECORD_SKIPPED(cause=cause(name=id_keys(paper)[0])))
        for line, paper in lined
        if not paper.title
    ]
    warnings = placed(path, batch.format, lost)
    if lost and len(lost) == len(lined):
        raise nothing_read(batch.format, SENTENCES.join([*failures, warnings[0]]))
    return replace(
        batch,
        papers=[(line, paper) for line, paper in lined if paper.title],
        warnings=batch.warnings + warnings,
        skipped=batch.skipped + len(lost),
    )


def take_in(context: Context, batch: Batch, source: str, score: int | None) -> Imported:
    memory = context.store.memory
    with log_step("add to library") as counts, context.store.transaction():
        preference_store.restore(context)
        taken = [(line, *context.store.library.add(record)) for line, record in batch.papers]
        verdicts = [
            Evidence(paper.id, score, "import", context.now, source_file=source, source_row=line)
            for line, paper, _ in taken
            if score is not None
        ]
        log = memory.evidence()
        memory.append(fresh := select_new_evidence(log, verdicts))
        counts.update(papers=len(taken), new_marks=len(fresh))
    summary = None
    if fresh and len(log) + len(fresh) <= _CLUSTERED_AT_ONCE:
        from papertaste.learning.beliefs import current_beliefs, save_book

        beliefs = current_beliefs(context)
        save_book(context, beliefs)  # so that the verdicts can be restored
        summary = beliefs.summary
    return Imported(
        read=len(taken),
        added=sum(is_new for _, _, is_new in taken),
        new_evidence=len(fresh),
        warnings=(*context.warnings, *batch.warnings),
        format=batch.format,
        skipped=batch.skipped,
        without_abstract=sum(not paper.abstract for _, paper, _ in taken),
        summary=summary,
    )
