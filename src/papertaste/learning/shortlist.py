"""Rank a list of papers from the caller, without adding them to the library."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import timedelta

from papertaste.context import Context
from papertaste.i18n import Text
from papertaste.learning.beliefs import Beliefs, beliefs_without, current_beliefs
from papertaste.learning.criteria import rank_papers
from papertaste.memory import messages
from papertaste.memory.brief import standards_text
from papertaste.memory.remarks.sync import bare_paper, find_paper
from papertaste.memory.results import Placed, Shortlist
from papertaste.papers.identity import id_keys, new_id
from papertaste.papers.messages import flagged
from papertaste.papers.model import Paper
from papertaste.papers.text import full_text, shortened, subject_terms
from papertaste.ranking.model import Assessment
from papertaste.rules.model import read_rules
from papertaste.sources.lookup import complete_records
from papertaste.taste.evidence import CONVERSATION, Sample

_RECENT = timedelta(30)
_MIN_SCORE_DROP = 0.02


def shortlist(context: Context, given: Sequence[Paper | str], *, offline: bool) -> Shortlist:
    beliefs, papers = current_beliefs(context), _resolve_papers(context, given, offline)
    rules = read_rules(standards_text(context), context.settings.translations)
    ranked = rank_papers(context, beliefs, rules, papers)
    # Rank again without the recent dislikes, to see whether they changed a paper's position.
    dislikes = _recent_dislikes(context, beliefs)
    ranked_without = ranked
    if dislikes:
        other_beliefs = beliefs_without(
            context, beliefs, {s.evidence.evidence_id for s in dislikes}
        )
        ranked_without = rank_papers(context, other_beliefs, rules, papers)
    before = {
        assessment.paper.id: (position, assessment)
        for position, assessment in enumerate(ranked_without)
    }
    placed = [
        Placed(
            id=assessment.paper.id,
            title=assessment.paper.title,
            link=assessment.paper.link,
            grade=assessment.grade,
            score=round(assessment.score, 4),
            barred=assessment.barred,
            retracted=assessment.paper.retracted,
            reason=flagged(assessment.reason, assessment.paper.retracted),
            lowered_by=_explain_lowering(
                (position, assessment), before[assessment.paper.id], dislikes
            ),
        )
        for position, assessment in enumerate(ranked)
    ]
    return Shortlist(tuple(placed), tuple(context.warnings))


def _resolve_papers(context: Context, given: Sequence[Paper | str], offline: bool) -> list[Paper]:
    """Turn identifiers and records into papers, completed from the library or a service."""
    library, records = context.store.library, []
    for reference in given:
        known = (
            find_paper(library, reference)
            if isinstance(reference, str)
            else library.find(reference)
        )
        record = bare_paper(reference) if isinstance(reference, str) else reference
        records.append(known.completed_by(record) if known else record)
    papers = {}
    for paper in records if offline else complete_records(context, records):
        if paper.title or paper.abstract:
            paper = replace(paper, id=paper.id or new_id(paper))
            papers[paper.id] = paper
        else:
            context.warnings.append(messages.CANNOT_RANK(name=next(iter(id_keys(paper)), paper.id)))
    return list(papers.values())


def _recent_dislikes(context: Context, beliefs: Beliefs) -> list[Sample]:
    since = str(context.today - _RECENT)
    from_conversation = (
        sample for sample in beliefs.samples if sample.evidence.origin == CONVERSATION
    )
    return [
        sample
        for sample in from_conversation
        if sample.score < 0 and sample.evidence.created_at >= since
    ]


def _explain_lowering(
    with_dislikes: tuple[int, Assessment],
    without_dislikes: tuple[int, Assessment],
    dislikes: Sequence[Sample],
) -> Text | None:
    """Name the most similar recent dislike, if recent dislikes lowered the rank or the grade."""
    (position, assessment), (former_position, former) = with_dislikes, without_dislikes
    if former.score - assessment.score < _MIN_SCORE_DROP or (
        position <= former_position and assessment.grade == former.grade
    ):
        return None
    paper_terms = set(subject_terms(full_text(assessment.paper)))

    def count_shared_terms(sample: Sample) -> int:
        return len(paper_terms.intersection(subject_terms(full_text(sample.paper))))

    closest = max(dislikes, key=count_shared_terms)
    if not count_shared_terms(closest):
        return None
    message = messages.LOWERED_FOR if closest.evidence.comment else messages.LOWERED
    return message(
        title=shortened(closest.paper.title, 80), reason=shortened(closest.evidence.comment, 120)
    )
