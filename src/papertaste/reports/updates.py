"""What the reader is told of papers that they know: now published, or retracted."""

from papertaste.context import Context
from papertaste.i18n import SENTENCES, Text
from papertaste.papers import messages
from papertaste.papers.model import Paper
from papertaste.papers.standing import Update, is_preprint
from papertaste.taste.evidence import in_force


def due(context: Context) -> list[Update]:
    """Retractions come first. One is told only of a kept paper; others are just flagged."""
    library, updates = context.store.library, []
    waiting = library.updates.due(context.today)
    verdicts = in_force(context.store.memory.evidence()) if waiting else {}
    for paper_id, kind in waiting:
        score = verdicts[paper_id].score if paper_id in verdicts else None
        paper = library.get(paper_id)
        if paper and kind == "published":
            updates.append(Update(kind, paper, score, _published(paper, bool(score))))
        elif paper and paper.retracted and (score or 0) > 0:
            updates.append(Update(kind, paper, score, messages.KEPT_WAS_RETRACTED))
    return updates


def _published(paper: Paper, rated: bool) -> Text:
    if is_preprint(paper):  # its server names the article, which has not been fetched
        place = next(iter(paper.versions), "")
    else:
        place = " ".join(filter(None, (paper.journal, str(paper.year or ""), paper.link)))
    news = messages.NOW_PUBLISHED_AT(place=place) if place else messages.NOW_PUBLISHED
    return SENTENCES.join([news, messages.MARK_CARRIES_OVER if rated else ""])
