"""Recording what the user says: a verdict, the end of a turn, or a change of mind.

Each runs inside one transaction, which also keeps other processes off the three files.
"""

from dataclasses import replace

from papertaste.context import Context
from papertaste.errors import PapertasteError
from papertaste.i18n import NOTHING, SENTENCES, Text
from papertaste.memory import messages
from papertaste.memory.ideas import book
from papertaste.memory.ideas.model import Idea
from papertaste.memory.profile.file import read_profile
from papertaste.memory.profile.notes import Settled, settle
from papertaste.memory.remarks.discussion import Discussion, continued, ongoing
from papertaste.memory.remarks.intake import OWN_ID, known_paper, take_in, warn
from papertaste.memory.remarks.intents import asks_to_remember, rejects_for_good, stated_status
from papertaste.memory.remarks.log import append_feedback, feedback_from, record_of
from papertaste.memory.remarks.model import FEEDBACK_ID, Feedback, counted, repeated, verdict
from papertaste.memory.results import Outcome, Recorded, Restored
from papertaste.memory.store import RemarkStore
from papertaste.papers.identity import ids_in, is_distinctive
from papertaste.papers.model import Paper
from papertaste.papers.text import HAN, folded, shortened

_QUOTED_FROM_A_TURN = 400
_SHORTEST_RECALLED = 12


def catch_up(context: Context) -> None:
    """Take in what was written by hand since the last time."""
    take_in(context)
    settle(context)


def record(context: Context, said: Feedback) -> Recorded:
    modest = replace(said, score=said.sign) if said.implicit else said  # a guess is never strong
    return _record(context, _resolved(context, modest))


def _record(context: Context, one: Feedback) -> Recorded:
    earlier = counted(RemarkStore(context.store).standing(one.subject))
    if same := repeated(one, earlier):
        return _result(context, same, "repeated", messages.ALREADY_LOGGED)
    if _is_recalled(context, one.reason):
        return _result(context, one, "recalled", messages.ALREADY_NOTED)
    one, settled = _append(context, one)
    return _result(
        context,
        one,
        "recorded",
        messages.LOGGED_ASPECT if one.aspect else messages.LOGGED[one.sign],
        settled,
    )


def _is_recalled(context: Context, reason: str) -> bool:
    """Whether a reason is a line of the brief or of the profile, coming back as if it were new."""
    if any(map(RemarkStore(context.store).get, FEEDBACK_ID.findall(reason))):
        return True
    words = folded(reason).strip(" -.。")
    notes = read_profile(context).notes if len(words) >= _SHORTEST_RECALLED else []
    openings = (folded(note.text).partition(": ")[2] for note in notes)
    return any(opening.startswith(words) for opening in openings)


def _append(context: Context, one: Feedback) -> tuple[Feedback, Settled]:
    index = RemarkStore(context.store)
    one = feedback_from(record_of(one))  # as it will be read back
    while index.get(one.id):
        one = replace(one, sequence=one.sequence + 1)
    append_feedback(context.layout.feedback_log, one)
    take_in(context)
    return index.get(one.id) or one, settle(context)


def _resolved(context: Context, said: Feedback) -> Feedback:
    """The record under its subject's usual name, and with its title."""
    if not said.name:
        raise PapertasteError(messages.NAME_NEEDED)
    if said.kind == "preference":
        return replace(said, subject=said.key)
    if said.kind == "idea":
        log = book.open_ideas(context)
        if not (idea := book.find_idea(log, said.name)):
            warn(context, book.no_such_idea(log, said.name))
            return replace(said, subject=said.name)
        book.retally(context, log, [idea.idea_id])  # a score set by hand is the new start
        return replace(said, name=idea.idea_id, subject=idea.idea_id)
    if paper := known_paper(context.store.library, said.name, said.title):
        name = _usual_name(context, paper, said.name)
        return replace(said, name=name, subject=paper.id, title=paper.title or said.title)
    if ids := ids_in(said.name):
        name = ids.popitem()[1]
        return replace(said, name=name, subject=name)
    title = said.title or said.name
    if not said.title and not _could_be_a_title(title):
        raise PapertasteError(messages.NOT_A_PAPER(name=shortened(title, 80)))
    return replace(said, name=title, title=title, subject=title)


def _could_be_a_title(name: str) -> bool:
    has_words = " " in name or bool(HAN.search(name))
    return (
        has_words and not OWN_ID.fullmatch(name) and (is_distinctive(name) or name.count(" ") > 1)
    )


def _usual_name(context: Context, paper: Paper, given: str) -> str:
    """An identifier that means this paper in any library, where it has one."""
    names = (paper.arxiv_id, paper.doi, paper.pmid, paper.pmcid)
    own = (name for name in names if name and context.store.library.named(name) == paper)
    by_title = context.store.library.named(given) is None and not ids_in(given)
    return next(own, "") or (paper.title if by_title else paper.id)


def check_turn(context: Context, about: Feedback, message: str) -> Recorded:
    """`about` names the subject. A discussion has one record, which a change of mind replaces."""
    index, about = RemarkStore(context.store), _resolved(context, about)
    before = ongoing(index.discussion(about.name), context.now)
    after = continued(before, message)
    if after == before:
        return _result(context, about, "repeated")
    outright = _outright(about, message, after)
    # A record in the user's words moves the idea by itself, and so can be undone.
    moved = NOTHING if outright else _move_idea(context, about, message)
    if not outright and asks_to_remember(message):
        warn(context, messages.REMEMBER_WHAT)
    if outright:
        result = _record(context, outright)
    elif after.score != before.score:
        result = _rescore(context, about, after)
    else:
        result = _result(context, about, "repeated" if after.feedback_id else "no_signal")
    if result.recorded or after.score != before.score:
        implicit = result.recorded and result.implicit
        after = replace(after, feedback_id=result.feedback_id if implicit else "")
    index.save_discussion(about.name, after)
    return replace(
        result,
        confirmation=result.confirmation if result.recorded else moved or result.confirmation,
    )


def _move_idea(context: Context, about: Feedback, message: str) -> Text:
    status = stated_status(message) if about.kind == "idea" else None
    if not status or about.subject not in book.open_ideas(context).ideas:
        return NOTHING
    return book.update_idea(context, about.subject, Idea(""), status).confirmation


def _outright(about: Feedback, message: str, discussion: Discussion) -> Feedback | None:
    """ "Never again", "drop it" and "remember this" are no hints: the user's own words are recorded."""
    words = shortened(" ".join(message.split()), _QUOTED_FROM_A_TURN)
    if rejects_for_good(message) or (about.kind == "idea" and stated_status(message) == "rejected"):
        return replace(about, score=-2, reason=words)
    if asks_to_remember(message) and discussion.tone:
        return replace(about, score=discussion.tone, reason=words, remember=True)
    return None


def _rescore(context: Context, about: Feedback, discussion: Discussion) -> Recorded:
    index = RemarkStore(context.store)
    taken_back = (
        undo(context, discussion.feedback_id) if index.stands(discussion.feedback_id) else None
    )
    if not discussion.score:
        return taken_back or _result(context, about, "no_signal")
    standing = verdict(index.standing(about.subject))
    against = standing and not standing.implicit and standing.sign != discussion.score
    if standing and against and not discussion.tone:  # questions do not outweigh a verdict
        return _result(context, standing, "outranked")
    reason = discussion.observed.pick(context.settings.language)
    result = _record(context, replace(about, score=discussion.score, reason=reason, implicit=True))
    if against and about.kind == "paper":
        return replace(result, warnings=(*result.warnings, messages.VERDICT_STANDS))
    return result


def undo(context: Context, feedback_id: str | None) -> Recorded:
    index = RemarkStore(context.store)
    name = feedback_id or next((one.id for one in index.recent(1)), None)
    if not name:
        raise PapertasteError(messages.NOTHING_TO_UNDO)
    if not (one := index.get(name)) or not index.stands(name):
        raise PapertasteError(messages.NO_SUCH_FEEDBACK(name=shortened(name, 40)))
    _, settled = _append(context, Feedback("undo", name, context.now, title=one.title or one.name))
    return _result(context, one, "withdrawn", messages.UNDONE, settled)


def restore(context: Context) -> Restored:
    """Write the lines last deleted into the log again; their notes and scores follow."""
    if not (records := RemarkStore(context.store).last_deleted()):
        raise PapertasteError(messages.NOTHING_TO_RESTORE)
    append_feedback(context.layout.feedback_log, *records)
    context.warnings.clear()  # they told of the loss; any that still hold are given again
    catch_up(context)
    return Restored(len(records), messages.RESTORED(count=len(records)), tuple(context.warnings))


def _result(
    context: Context,
    one: Feedback,
    outcome: Outcome,
    told: Text = NOTHING,
    settled: Settled | None = None,
) -> Recorded:
    settled = settled or Settled()
    idea = book.open_ideas(context).ideas.get(one.subject) if one.kind == "idea" else None
    paper = context.store.library.get(one.subject) if one.kind == "paper" else None
    title = idea.title if idea else paper.title if paper else one.title
    note, section, condition = settled.written[-1] if settled.written else (None, None, None)
    aspect = messages.ASPECTS.get(one.aspect, one.aspect)
    parts = [
        told(subject=shortened(title.rstrip(".") or one.name, 80), aspect=aspect, score=one.score)
    ]
    if idea and outcome in ("recorded", "withdrawn"):
        parts.append(
            messages.IDEA_STANDS(status=messages.STATUSES[idea.status], score=idea.feedback_score)
        )
    parts += [messages.PROMOTED(section=messages.SECTIONS[section])] if section else []
    if settled.retired:
        parts.append(
            messages.NOTE_TAKEN_BACK if outcome == "withdrawn" else messages.NOTE_SUPERSEDED
        )
    return Recorded(
        outcome=outcome,
        recorded=outcome == "recorded",
        feedback_id=one.id if RemarkStore(context.store).get(one.id) else "",
        kind=one.kind,
        subject=one.name,
        title=title,
        score=one.score,
        reason=one.reason,
        implicit=one.implicit,
        promoted=bool(note),
        condition=condition,
        note=note.text if note else None,
        retired_notes=tuple(note.text for note in settled.retired),
        idea=idea,
        confirmation=messages.PARENTHESIS(words=SENTENCES.join(parts)) if told else NOTHING,
        warnings=tuple(context.warnings),
    )
