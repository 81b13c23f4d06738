"""screening_preferences.xlsx: clusters and the whole evidence log, from which both can be restored.

Its sheets and headers are the same in both languages, as other tools know them.
"""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

import msgspec

from papertaste.boolean.parse import parse
from papertaste.errors import PapertasteError
from papertaste.files.workbook_reader import Row, read_sheets, sheet_named, table_in
from papertaste.files.workbook_writer import Cell, Column, Sheet, workbook_bytes
from papertaste.i18n import Language, problems
from papertaste.papers.identity import ID_FIELDS, digest, normal_id
from papertaste.papers.model import Paper
from papertaste.papers.text import clean
from papertaste.taste.evidence import Evidence, Sample
from papertaste.taste.model import ClusterRecord, Evaluation, Preference
from papertaste.taste.verdicts import score_of

_EVIDENCE_SHEET, _META_SHEET = "Evidence Detail", "Meta Preference Evidence"
_PREFERENCES = """preference_id cluster_id preference_type status statement rationale confidence
    evidence_count positive_evidence_count negative_evidence_count active_for_triage
    reinforced_count weakened_count source_rows evidence_ids representative_titles
    representative_comments key_terms caveat created_at updated_at retired kind parent_id
    muted""".split()
_EVIDENCE = """evidence_id cluster_id source_file source_row feedback comment english_title
    title_translation title_context_source direction confidence accepted_for_learning
    ignored_reason ambiguous_reason created_at extracted_terms comment_empty
    title_translation_missing semantic_context score origin explicit paper_id pmid doi pmcid arxiv_id url year
    journal authors mesh publication_types abstract position""".split()
# Each column of the meta sheet, with the field of `Evaluation` that it holds.
_META = {
    "meta_evidence_id": "id",
    "source_file": "source_file",
    "source_sheet": "source_sheet",
    "source_row": "source_row",
    "standard_summary_text": "summary",
    "user_evaluation_text": "text",
    "inferred_issue_type": "issue",
    "target_cluster_ids": "targets",
    "correction_direction": "adjustment",
    "confidence": "confidence",
    "created_at": "created_at",
    "target_scope": "scope",
    **{name: name for name in "focus wish wish_words wish_match withdrawn erased".split()},
    **{name: name for name in "affected anchors occasion log_length new_name".split()},
}
_UNSETTLED = """cluster_id statement status reason positive_evidence_count negative_evidence_count
    evidence_count caveat source_rows""".split()
_WIDE = {
    *("statement", "caveat", "comment", "english_title", "source_file", "key_terms"),
    *("representative_titles", "standard_summary_text", "user_evaluation_text"),
}


@dataclass(frozen=True)
class StoredEvidence:
    paper: Paper
    evidence: Evidence  # its subject is settled by the library
    cluster_id: str


def preference_book_bytes(
    preferences: Sequence[Preference],
    records: Sequence[ClusterRecord],
    log: Sequence[Sample],
    evaluations: Sequence[Evaluation],
    language: Language,
) -> bytes:
    home = {name: p.cluster.cluster_id for p in preferences for name in p.cluster.evidence_ids}
    rows = list(map(_preference_row, preferences, records))
    evidence = [
        _evidence_row(sample, home.get(sample.evidence.evidence_id, "")) | {"position": position}
        for position, sample in enumerate(log, 1)
    ]
    meta = [{column: getattr(one, name) for column, name in _META.items()} for one in evaluations]
    sheets = [
        _sheet("Screening Preferences", _PREFERENCES, rows),
        _sheet(_EVIDENCE_SHEET, _EVIDENCE, evidence),
        _sheet(_META_SHEET, list(_META), meta),
        _sheet(
            "Ambiguous Needs More Feedback",
            _UNSETTLED,
            [r for r in rows if not r["active_for_triage"]],
        ),
    ]
    return workbook_bytes(sheets, language)


def _sheet(name: str, headers: list[str], rows: Iterable[Mapping[str, object]]) -> Sheet:
    def cell(value: object) -> Cell:
        if isinstance(value, bool):
            return str(value).lower()
        return " | ".join(value) if isinstance(value, list | tuple) else value  # type: ignore[return-value]

    columns = [
        Column(header, 48, most_lines=4)
        if header in _WIDE
        else Column(header, max(16, len(header) + 3), most_lines=1)
        for header in headers
    ]
    return Sheet(name, columns, [[cell(row[header]) for header in headers] for row in rows])


def _preference_row(preference: Preference, record: ClusterRecord) -> dict[str, object]:
    return vars(preference.view()) | {
        "reason": preference.rationale,
        "reinforced_count": record.reinforced_count,
        "weakened_count": record.weakened_count,
        "created_at": record.created_at,
        "updated_at": record.updated_at,
    }


def _evidence_row(sample: Sample, cluster_id: str) -> dict[str, object]:
    item, paper = sample.evidence, sample.paper
    ignored = "title_unknown" if sample.is_blank else "superseded"
    return {
        **{name: getattr(item, name) for name in _EVIDENCE if hasattr(item, name)},
        **{name: getattr(paper, name) for name in _EVIDENCE if hasattr(paper, name)},
        "cluster_id": cluster_id,
        "paper_id": paper.id,
        "english_title": paper.title,
        "title_context_source": "title_translation" if item.title_translation else "english_title",
        "confidence": sample.confidence,
        "accepted_for_learning": bool(cluster_id),
        "ignored_reason": "" if cluster_id else "mark_erased" if item.score is None else ignored,
        "ambiguous_reason": sample.doubt,
        "extracted_terms": sorted(sample.remark.designs | sample.remark.terms),
        "semantic_context": sample.neighbours,
        "comment_empty": not item.comment,
        "title_translation_missing": sample.translation_missing,
    }


def read_preference_book(path: Path) -> tuple[list[StoredEvidence], list[Evaluation]]:
    sheets = read_sheets(path)
    table = table_in(
        sheet_named(sheets, _EVIDENCE_SHEET) or [], {name: [name] for name in _EVIDENCE}
    )
    meta = table_in(sheet_named(sheets, _META_SHEET) or [], {name: [name] for name in _META})
    if not {"feedback", "english_title"} <= table.columns.keys():
        raise PapertasteError(problems.NO_EVIDENCE_SHEET(path=path))
    # The sheet may have been sorted, and the log's order decides which verdict counts.
    rows = sorted(table, key=lambda row: _whole(row["position"]) or row.number)
    stored = [
        StoredEvidence(_paper(row), _evidence(row), row["cluster_id"])
        for row in rows
        if (row["english_title"] or row["title_translation"])
        and (row["feedback"] or row["score"] or row["direction"] == "withdrawn")
    ]
    return stored, [_evaluation(row) for row in meta if row["user_evaluation_text"]]


def _evaluation(row: Row) -> Evaluation:
    values: dict[str, object] = {name: row[column] for column, name in _META.items() if row[column]}
    for name in values.keys() & {"targets", "affected", "anchors"}:
        values[name] = [part.strip() for part in str(values[name]).split("|")]
    defaults = {"occasion": row["source_file"], "id": f"meta-{digest(row['user_evaluation_text'])}"}
    try:
        evaluation = msgspec.convert(defaults | values, Evaluation, strict=False)
        for boolean in filter(None, (evaluation.focus, evaluation.wish and evaluation.wish_match)):
            parse(boolean)
    except (msgspec.ValidationError, PapertasteError):
        # Another tool's row, or one edited by hand: its words are kept, as a remark.
        return Evaluation(row["user_evaluation_text"], **defaults)  # type: ignore[arg-type]
    return evaluation


def _paper(row: Row) -> Paper:
    def listed(column: str) -> tuple[str, ...]:
        return tuple(filter(None, map(clean, row[column].split("|"))))

    pmid, doi, pmcid, arxiv_id = (normal_id(field, row[field]) for field in ID_FIELDS)
    return Paper(
        title=clean(row["english_title"] or row["title_translation"]),
        abstract=clean(row["abstract"]),
        authors=listed("authors"),
        year=_whole(row["year"]),
        journal=row["journal"],
        doi=doi,
        pmid=pmid,
        pmcid=pmcid,
        arxiv_id=arxiv_id,
        url=row["url"],
        mesh=listed("mesh"),
        publication_types=listed("publication_types"),
        id=row["paper_id"],
    )


def _evidence(row: Row) -> Evidence:
    score = _whole(row["score"])
    if score not in range(-2, 3):
        score = score_of(row["feedback"]) if row["feedback"] else None
    told_by = (row[name] for name in ("english_title", "source_file", "feedback", "comment"))
    return Evidence(
        subject="",
        score=score,
        origin=row["origin"] or "workbook",
        created_at=row["created_at"],
        feedback=row["feedback"],
        comment=row["comment"],
        explicit=row["explicit"].lower() != "false",
        source_file=row["source_file"],
        source_row=_whole(row["source_row"]) or 0,
        title_translation=row["title_translation"],
        evidence_id=row["evidence_id"] or f"ev-{digest(*told_by)}",
    )


def _whole(text: str) -> int | None:
    return int(text) if text.removeprefix("-").isdecimal() and len(text) < 10 else None
