"""Has the language model judge the leading papers of a ranking."""

from collections.abc import Sequence

from papertaste.cycle.triage import Triage
from papertaste.language_model.judging import judge_papers
from papertaste.language_model.session import Session
from papertaste.learning.beliefs import Beliefs
from papertaste.learning.criteria import build_criteria
from papertaste.rules.model import Rule


def judge_leaders(
    session: Session, beliefs: Beliefs, rules: Sequence[Rule], triage: Triage, top: int
) -> bool:
    """Judge the report's papers, and as many again that may replace them.

    Return whether a paper fits a wish, in which case the papers must be ranked again.
    """
    wishes = [active.wish for active in build_criteria(session.context, beliefs, rules).wishes]
    wishes += [cluster.wish for cluster in beliefs.clusters if cluster.wish and cluster.is_active]
    runners_up = [entry for entry in triage.ranking[len(triage.shown) :] if not entry.barred]
    leaders = (*triage.shown, *triage.second_looks, *runners_up[:top])
    papers = {entry.paper.id: entry.paper for entry in leaders if not entry.barred}
    return judge_papers(session, wishes, list(papers.values()))
