"""Adding, refining and rescoring ideas. Every function here runs inside a transaction."""

from collections.abc import Iterable, Sequence
from contextlib import nullcontext
from dataclasses import replace
from difflib import get_close_matches

from papertaste.context import Context
from papertaste.context.saving import saving
from papertaste.errors import PapertasteError
from papertaste.i18n import SENTENCES, Text
from papertaste.memory import messages
from papertaste.memory.ideas.log import IdeaLog
from papertaste.memory.ideas.model import Idea, Status, Vote, new_id, refined, tallied, with_status
from papertaste.memory.ideas.similarity import resembling
from papertaste.memory.remarks.intake import report_faults
from papertaste.memory.remarks.intents import stated_status
from papertaste.memory.remarks.model import counted
from papertaste.memory.results import RejectedIdea, SavedIdea
from papertaste.memory.store import RemarkStore
from papertaste.papers.identity import normal_id, title_key
from papertaste.papers.text import clean, shortened

_MOST_FLAGGED = 3


def open_ideas(context: Context) -> IdeaLog:
    log = IdeaLog(context.layout.idea_log)
    report_faults(context, log.path, log.faults)
    return log


def find_idea(log: IdeaLog, name: str) -> Idea | None:
    """By its id or its title; of two with one title, the later."""
    titled = (i for i in reversed(log.ideas.values()) if title_key(i.title) == title_key(name))
    return log.ideas.get(name) or next(titled, None)


def no_such_idea(log: IdeaLog, name: str) -> Text:
    close = get_close_matches(name, log.ideas, 1)
    hint = messages.DID_YOU_MEAN(name=close[0]) if close else messages.HOW_TO_ADD_IDEA
    return SENTENCES.join([messages.NO_IDEA(name=shortened(name, 80), path=log.path), hint])


def retally(context: Context, log: IdeaLog, idea_ids: Iterable[str]) -> None:
    index, tallies = RemarkStore(context.store), {}
    for idea_id in log.ideas.keys() & idea_ids:
        votes = [
            Vote(one.id, one.score, one.reason, None if one.implicit else stated_status(one.reason))
            for one in counted(index.standing(idea_id))
        ]
        idea, tallies[idea_id] = tallied(log.ideas[idea_id], index.tally(idea_id), votes)
        log.put(idea)
    with saving(context, log.path, log.content) if log.changed else nullcontext():
        for idea_id, tally in tallies.items():
            index.save_tally(idea_id, tally)
    log.changed = False


def with_sources(context: Context, draft: Idea, sources: Sequence[str]) -> Idea:
    arxiv, others = [], []
    for name in filter(None, map(clean, sources)):
        paper = context.store.library.named(name)
        if arxiv_id := paper.arxiv_id if paper else normal_id("arxiv_id", name):
            arxiv.append(arxiv_id)
        else:
            others.append((paper.doi or paper.pmid or paper.title) if paper else name)
    return replace(draft, source_arxiv_ids=tuple(arxiv), source_papers=tuple(others))


def add_idea(context: Context, draft: Idea) -> SavedIdea:
    """The same title again refines the idea that has it, unless that was rejected."""
    if not title_key(draft.title):
        raise PapertasteError(messages.IDEA_NEEDS_TITLE)
    log = open_ideas(context)
    if (known := find_idea(log, draft.title)) and known.status != "rejected":
        return update_idea(context, known.idea_id, draft, None)
    source = next(iter(draft.source_arxiv_ids), "")
    name = new_id(context.today, draft.title, source, log.ideas)
    log.put(idea := replace(draft, idea_id=name, date=str(context.today)))
    log.save()
    return _saved(context, log, idea, messages.IDEA_ADDED, created=True)


def update_idea(context: Context, name: str, change: Idea, status: Status | None) -> SavedIdea:
    log = open_ideas(context)
    if not (old := find_idea(log, name)):
        raise PapertasteError(no_such_idea(log, name))
    idea = refined(old, change, context.today, context.settings.language)
    log.put(idea := with_status(idea, status) if status else idea)
    log.save()
    told = messages.IDEA_UNCHANGED if idea == old else messages.IDEA_REFINED
    return _saved(context, log, idea, told if idea.status == old.status else messages.IDEA_MOVED)


def _saved(
    context: Context, log: IdeaLog, idea: Idea, told: Text, *, created: bool = False
) -> SavedIdea:
    rejected = (other for other in log.ideas.values() if other.status == "rejected")
    alike = [] if idea.status == "rejected" else resembling(idea, rejected)[:_MOST_FLAGGED]
    flagged = tuple(RejectedIdea(one.idea_id, one.title, one.feedback) for one in alike)
    parts = [told(title=shortened(idea.title, 80), status=messages.STATUSES[idea.status])]
    parts += [
        (messages.LIKE_REJECTED_FOR if one.reason else messages.LIKE_REJECTED)(
            title=one.title, reason=one.reason
        )
        for one in flagged[:1]
    ]
    confirmation = messages.PARENTHESIS(words=SENTENCES.join(parts))
    return SavedIdea(idea, created, flagged, confirmation, tuple(context.warnings))
