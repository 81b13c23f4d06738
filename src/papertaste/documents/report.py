"""The report: the papers to mark, and what was learned from the last one."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from papertaste.documents.marks import Mark
from papertaste.files.workbook_writer import Cell, Column, Link, Sheet
from papertaste.i18n import LINES, Text
from papertaste.names import reasons, taste
from papertaste.names import sheets as say
from papertaste.names.progress import TRACK_RECORD
from papertaste.papers.messages import flagged
from papertaste.papers.model import Paper
from papertaste.papers.standing import Update
from papertaste.taste.changes import Change
from papertaste.taste.evidence import Sample
from papertaste.taste.model import Preference
from papertaste.taste.verdicts import VERDICTS
from papertaste.triage.model import Assessment, grade_of

# The report stays light; screening_preferences.xlsx and run_report.json hold everything.
_MOST_EVIDENCE_ROWS = 300
_MOST_IMPACT_ROWS = 1000


@dataclass(frozen=True)
class Report:
    ranking: Sequence[Assessment]
    shown: Sequence[Assessment]
    second_looks: Sequence[Assessment]
    spot_checks: Sequence[Assessment]
    track_record: Sequence[Text]
    updates: Sequence[Update]
    marks: Mapping[str, Mark]  # by paper id: what the reader has typed today already
    evaluation: str
    summary: Text
    preferences: Sequence[Preference]
    samples: Sequence[Sample]  # the oldest first
    changes: Sequence[Change]
    audit: Mapping[str, object]
    searches: Sequence[Text]
    responses: Sequence[Text]
    warnings: Sequence[Text]
    translations: Mapping[str, str] | None  # by paper id; None when translation is off


def report_sheets(report: Report) -> list[Sheet]:
    sheets = [_papers(say.FEEDBACK_SHEET, [*report.shown, *report.spot_checks], report)]
    if report.second_looks:
        sheets.append(_papers(say.SECOND_LOOK_SHEET, report.second_looks, report))
    if report.updates:
        sheets.append(_updates(report.updates))
    sheets += [build(report) for build in (_standards, _summary, _evidence, _changes, _impact)]
    return sheets


def _papers(name: Text, papers: Sequence[Assessment], report: Report) -> Sheet:
    chinese = report.translations
    columns = [
        Column(say.TITLE, 38, "strong"),
        *([] if chinese is None else [Column(say.TRANSLATION, 30)]),
        Column(say.GRADE, 11, "grade"),
        Column(say.FEEDBACK, 12, "input", list(VERDICTS.values()), say.FEEDBACK_HINT),
        Column(say.COMMENT, 20, "input"),
        Column(say.INTEREST, 16, "quiet"),
        Column(say.REASON, 40),
        Column(say.ABSTRACT, 100, "quiet", most_lines=14),
        Column(say.SOURCE, 22, "quiet"),
        Column(say.LINK, 18),
        Column(say.STATUS, 10, "quiet", (say.PENDING, say.LEARNED), say.STATUS_HINT),
        Column(say.ID, 13, "quiet"),
    ]

    def row(one: Assessment) -> list[Cell]:
        paper, mark = one.paper, report.marks.get(one.paper.id, Mark())
        return [
            paper.title,
            *([] if chinese is None else [chinese.get(paper.id, paper.title)]),
            *(reasons.GRADES[one.grade], mark.feedback, mark.comment),
            *(one.serves.name, flagged(one.reason, paper.retracted), paper.abstract),
            *(_source(paper), _link(paper), mark.status or say.PENDING, paper.id),
        ]

    return Sheet(name, columns, list(map(row, papers)))


def _updates(updates: Sequence[Update]) -> Sheet:
    columns = [
        Column(say.TITLE, 55, "strong"),
        Column(say.UPDATE, 60),
        Column(say.MARK, 11),
        Column(say.SOURCE, 22, "quiet"),
        Column(say.LINK, 18),
        Column(say.ID, 13, "quiet"),
    ]

    def row(one: Update) -> list[Cell]:
        paper, verdict = one.paper, VERDICTS.get(one.score or 0)
        return [paper.title, one.message, verdict, _source(paper), _link(paper), paper.id]

    return Sheet(say.UPDATES_SHEET, columns, list(map(row, updates)))


def _link(paper: Paper) -> Link:
    return Link(paper.link, f"PMID {paper.pmid}" if paper.pmid else paper.doi or paper.link)


def _source(paper: Paper) -> Text:
    first = paper.authors[0] if paper.authors else ""
    authors = say.ET_AL(author=first) if len(paper.authors) > 1 else first
    return LINES.join([paper.journal, authors, str(paper.year or "")])


def _standards(report: Report) -> Sheet:
    columns = [
        Column(say.STANDARDS, 100),
        Column(say.EVALUATION, 60, "input", hint=say.EVALUATION_HINT),
    ]
    return Sheet(
        say.STANDARDS_SHEET, columns, [[report.summary, report.evaluation]], filtered=False
    )


def _summary(report: Report) -> Sheet:
    def shown(value: object) -> Cell:
        if isinstance(value, list | tuple):
            return ", ".join(value) or "–"
        return value if isinstance(value, int) else str(value or "–")

    rows: list[list[Cell]] = [[say.SEARCH, line, None] for line in report.searches]
    rows += [[TRACK_RECORD, line, None] for line in report.track_record]
    rows += [[say.YOUR_EVALUATION, line, None] for line in report.responses]
    rows += [[say.WARNING, line, None] for line in report.warnings]
    rows += [[label, shown(report.audit[key]), key] for key, label in say.AUDIT_LABELS.items()]
    rows.append([say.CHANGED_SINCE, len(report.changes), None])
    columns = [
        Column(say.ITEM, 30, "strong"),
        Column(say.VALUE, 90),
        Column(say.AUDIT_FIELD, 32, "quiet"),
    ]
    return Sheet(say.SUMMARY_SHEET, columns, rows, filtered=False)


def _evidence(report: Report) -> Sheet:
    home = {s.paper.id: p.cluster for p in report.preferences for s in p.cluster.samples}

    def row(sample: Sample) -> list[Cell]:
        item, cluster = sample.evidence, home[sample.paper.id]
        titles = "; ".join(sample.neighbours)
        context = say.SIMILAR_IN_ZOTERO(titles=titles) if titles else ""
        note = LINES.join([say.DOUBTS.get(sample.doubt, ""), context])
        return [
            *(sample.paper.title, item.feedback or VERDICTS.get(sample.score), item.comment),
            *(cluster.name, taste.STATUSES[cluster.status], sample.confidence),
            *(
                flagged(note, sample.paper.retracted),
                say.AT_ROW(file=item.source_file, row=item.source_row),
            ),
            *(item.evidence_id, cluster.cluster_id),
        ]

    columns = [
        Column(say.TITLE, 55),
        Column(say.MARK, 11),
        Column(say.REMARK, 26),
        Column(say.CLUSTER, 32),
        Column(say.CLUSTER_STATUS, 14),
        Column(say.CONFIDENCE, 12, "score"),
        Column(say.NOTE, 22),
        Column(say.ORIGIN, 34, "quiet"),
        Column(say.EVIDENCE_ID, 14, "quiet"),
        Column(say.CLUSTER_ID, 13, "quiet"),
    ]
    latest = report.samples[::-1][:_MOST_EVIDENCE_ROWS]
    return Sheet(say.EVIDENCE_SHEET, columns, list(map(row, latest)))


def _changes(report: Report) -> Sheet:
    current = {p.cluster.cluster_id: p for p in report.preferences}

    def row(change: Change) -> list[Cell]:
        kind, name = taste.CHANGES[change.change_type], change.cluster_id
        before = change.before.confidence if change.before else None
        if change.before and not change.after:
            return [Text(*change.before.name), kind, None, before, None, None, None, name]
        preference = current[name]
        cluster = preference.cluster
        return [
            *(preference.statement, kind, taste.STATUSES[cluster.status]),
            *(before, cluster.confidence, preference.rationale, cluster.caveat, name),
        ]

    columns = [
        Column(say.PREFERENCE, 52, "strong"),
        Column(say.CHANGE, 14),
        Column(say.CLUSTER_STATUS, 14),
        Column(say.CONFIDENCE_BEFORE, 12, "score"),
        Column(say.CONFIDENCE_AFTER, 12, "score"),
        Column(say.SUPPORT, 22),
        Column(say.CAVEAT, 60),
        Column(say.CLUSTER_ID, 13, "quiet"),
    ]
    return Sheet(say.CHANGES_SHEET, columns, list(map(row, report.changes)))


def _impact(report: Report) -> Sheet:
    shown = {one.paper.id for one in report.shown}

    def row(one: Assessment) -> list[Cell]:
        final = round(one.score, 3)
        effect: list[Cell] = [None, final, "score_delta_unavailable", "impact_unknown"]
        if one.baseline is not None:
            change = round(final - round(one.baseline, 3), 3)
            word = say.RAISED if change > 0 else say.LOWERED if change < 0 else say.UNCHANGED
            effect = [round(one.baseline, 3), final, change, word]
        before = None if one.baseline is None else grade_of(one.baseline)
        chosen = say.YES if one.paper.id in shown else say.BARRED if one.barred else say.NO
        reason = flagged(one.reason, one.paper.retracted)
        return [one.paper.title, chosen, before, one.grade, *effect, reason, one.paper.id]

    columns = [
        Column(say.TITLE, 55),
        Column(say.IN_REPORT, 10, "centred"),
        Column(say.BASELINE_GRADE, 10, "grade"),
        Column(say.FINAL_GRADE, 10, "grade"),
        Column(say.BASELINE_SCORE, 10, "score"),
        Column(say.FINAL_SCORE, 10, "score"),
        Column(say.SCORE_CHANGE, 13, "score"),
        Column(say.IMPACT, 16),
        Column(say.REASON, 80, "quiet"),
        Column(say.ID, 13, "quiet"),
    ]
    return Sheet(say.IMPACT_SHEET, columns, list(map(row, report.ranking[:_MOST_IMPACT_ROWS])))
