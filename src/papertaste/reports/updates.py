"""Updates on known papers: a preprint was published, or a paper was retracted."""

from papertaste.context import Context
from papertaste.i18n import SENTENCES, Text
from papertaste.papers import messages
from papertaste.papers.model import Paper
from papertaste.papers.standing import Update, is_preprint
from papertaste.taste.evidence import in_force


def list_due(context: Context) -> list[Update]:
    """Return the updates to report, retractions first. Only a kept paper's retraction is listed."""
    library, updates = context.store.library, []
    waiting = library.updates.due(context.today)
    verdicts = in_force(context.store.learning.evidence()) if waiting else {}
    for paper_id, kind in waiting:
        score = verdicts[paper_id].score if paper_id in verdicts else None
        paper = library.get(paper_id)
        if paper and kind == "published":
            updates.append(Update(kind, paper, score, _describe_publication(paper, bool(score))))
        elif paper and paper.retracted and (score or 0) > 0:
            updates.append(Update(kind, paper, score, messages.KEPT_WAS_RETRACTED))
    return updates


def _describe_publication(paper: Paper, rated: bool) -> Text:
    if is_preprint(paper):  # the preprint server names the article, which is not fetched yet
        place = next(iter(paper.versions), "")
    else:
        place = " ".join(filter(None, (paper.journal, str(paper.year or ""), paper.link)))
    message = messages.NOW_PUBLISHED_AT(place=place) if place else messages.NOW_PUBLISHED
    return SENTENCES.join([message, messages.MARK_CARRIES_OVER if rated else ""])
