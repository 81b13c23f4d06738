"""Ranking a list that the caller brings. Its papers do not enter the library."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import timedelta

from papertaste.context import Context
from papertaste.i18n import Text
from papertaste.learning.beliefs import Beliefs, beliefs_without, current_beliefs
from papertaste.learning.criteria import assessed
from papertaste.memory import messages
from papertaste.memory.brief import standards_text
from papertaste.memory.remarks.intake import bare_paper, known_paper
from papertaste.memory.results import Placed, Shortlist
from papertaste.papers.identity import id_keys, new_id
from papertaste.papers.messages import flagged
from papertaste.papers.model import Paper
from papertaste.papers.text import full_text, shortened, subject_terms
from papertaste.ranking.model import Assessment
from papertaste.rules.model import read_rules
from papertaste.sources.lookup import looked_up
from papertaste.taste.evidence import CONVERSATION, Sample

_RECENT = timedelta(30)
_NOTICEABLE = 0.02


def shortlist(context: Context, given: Sequence[Paper | str], *, offline: bool) -> Shortlist:
    beliefs, papers = current_beliefs(context), _papers(context, given, offline)
    rules = read_rules(standards_text(context))
    ranked = assessed(context, beliefs, rules, papers)
    # A reason tells what counted against a paper. Only a second ranking tells whether it mattered.
    dislikes = _recent_dislikes(context, beliefs)
    otherwise = ranked
    if dislikes:
        spared = beliefs_without(context, beliefs, {one.evidence.evidence_id for one in dislikes})
        otherwise = assessed(context, spared, rules, papers)
    before = {one.paper.id: (place, one) for place, one in enumerate(otherwise)}
    placed = [
        Placed(
            id=one.paper.id,
            title=one.paper.title,
            link=one.paper.link,
            grade=one.grade,
            score=round(one.score, 4),
            barred=one.barred,
            retracted=one.paper.retracted,
            reason=flagged(one.reason, one.paper.retracted),
            lowered_by=_lowered_by((place, one), before[one.paper.id], dislikes),
        )
        for place, one in enumerate(ranked)
    ]
    return Shortlist(tuple(placed), tuple(context.warnings))


def _papers(context: Context, given: Sequence[Paper | str], offline: bool) -> list[Paper]:
    library, records = context.store.library, []
    for one in given:
        known = known_paper(library, one) if isinstance(one, str) else library.find(one)
        record = bare_paper(one) if isinstance(one, str) else one
        records.append(known.completed_by(record) if known else record)
    papers = {}
    for paper in records if offline else looked_up(context, records):
        if paper.title or paper.abstract:
            paper = replace(paper, id=paper.id or new_id(paper))
            papers[paper.id] = paper
        else:
            context.warnings.append(messages.CANNOT_RANK(name=next(iter(id_keys(paper)), paper.id)))
    return list(papers.values())


def _recent_dislikes(context: Context, beliefs: Beliefs) -> list[Sample]:
    since = str(context.today - _RECENT)
    said = (sample for sample in beliefs.samples if sample.evidence.origin == CONVERSATION)
    return [sample for sample in said if sample.score < 0 and sample.evidence.created_at >= since]


def _lowered_by(
    now: tuple[int, Assessment], otherwise: tuple[int, Assessment], dislikes: Sequence[Sample]
) -> Text | None:
    """The closest recent dislike, if without such dislikes the paper would stand or grade higher."""
    (place, one), (former_place, former) = now, otherwise
    if former.score - one.score < _NOTICEABLE or (
        place <= former_place and one.grade == former.grade
    ):
        return None
    own = set(subject_terms(full_text(one.paper)))

    def shared(sample: Sample) -> int:
        return len(own.intersection(subject_terms(full_text(sample.paper))))

    closest = max(dislikes, key=shared)
    if not shared(closest):
        return None
    pattern = messages.LOWERED_FOR if closest.evidence.comment else messages.LOWERED
    return pattern(
        title=shortened(closest.paper.title, 80), reason=shortened(closest.evidence.comment, 120)
    )
