"""What an agent should know before it recommends anything, within a budget of characters."""

from collections.abc import Iterator
from itertools import zip_longest

from papertaste.context import Context
from papertaste.files import filenames
from papertaste.files.disk import read_text
from papertaste.memory import messages
from papertaste.memory.ideas.book import open_ideas
from papertaste.memory.ideas.model import Idea
from papertaste.memory.profile.file import read_profile
from papertaste.memory.profile.model import Profile
from papertaste.memory.profile.notes import RECENT
from papertaste.memory.profile.steering import leanings
from papertaste.memory.remarks.model import Feedback, counted
from papertaste.memory.results import Brief
from papertaste.memory.store import RemarkStore
from papertaste.papers.text import shortened
from papertaste.rules import messages as rules_messages
from papertaste.rules.markdown import RULE_SECTIONS, entries

_LONGEST_LINE = 300
_PER_LINE = 4  # quotes, a comma and a space
_FRAME = 200  # the names of the parts


def standards_text(context: Context) -> str:
    path = context.layout.standards_folder / filenames.STANDARDS
    return read_text(path) if path.exists() else ""


def brief(context: Context, budget: int) -> Brief:
    """The parts take turns, so that a long one cannot crowd out the rest."""
    language, profile = context.settings.language, read_profile(context)
    ideas = list(reversed(open_ideas(context).ideas.values()))
    lines = list(profile.entries())
    # The reader's own lines come first, and then the notes, the newest first.
    lines = [line for line in lines if not line[2]] + [line for line in reversed(lines) if line[2]]
    stated = [(section, text.partition(" [match:")[0]) for section, text, _ in lines]
    rules = [entry for entry in entries(standards_text(context)) if entry.section in RULE_SECTIONS]
    parts = [
        [*context.settings.topics, *(text for section, text in stated if section == "interests")],
        [text for section, text in stated if section == "dislikes"],
        [text for section, text in stated if section not in ("interests", "dislikes")],
        [f"{rules_messages.SECTIONS[rule.section].pick(language)}: {rule.text}" for rule in rules],
        list(_unpromoted(context, profile, {idea.idea_id: idea.title for idea in ideas})),
        [_idea_line(idea) for idea in ideas if idea.status == "rejected"],
        [_idea_line(idea) for idea in ideas if idea.status in ("promising", "in_progress")],
    ]
    chosen: list[list[str]] = [[] for _ in parts]
    room = budget - _FRAME
    for turn in zip_longest(*parts):
        for place, line in enumerate(turn):
            if line and (size := len(line := shortened(line, _LONGEST_LINE)) + _PER_LINE) <= room:
                chosen[place].append(line)
                room -= size
    unread = [one for one in leanings(profile) if one.problem][:3]
    notices = (
        messages.LINE_NOT_UNDERSTOOD(words=shortened(o.words, 80), cause=o.problem) for o in unread
    )
    interests, dislikes, background, ruled, feedback, rejected, alive = map(tuple, chosen)
    left_out = sum(map(len, parts)) - sum(map(len, chosen))
    return Brief(
        interests,
        dislikes,
        background,
        ruled,
        feedback,
        rejected,
        alive,
        left_out,
        (*context.warnings, *notices),
    )


def _unpromoted(context: Context, profile: Profile, ideas: dict[str, str]) -> Iterator[str]:
    """The latest word on each subject, the newest first, unless a note rests on it."""
    promoted = {name for note in profile.notes if not note.fate for name in note.evidence}
    by_subject: dict[tuple[str, str], list[Feedback]] = {}
    for one in reversed(RemarkStore(context.store).recent(RECENT)):
        by_subject.setdefault((one.subject, one.aspect), []).insert(0, one)
    for records in by_subject.values():
        if (one := counted(records)[-1]).id not in promoted:
            paper = context.store.library.get(one.subject)
            title = shortened(paper.title if paper else ideas.get(one.subject, ""), 100)
            facts = [one.id, one.created_at[:10], f"{one.score:+d}", one.aspect, one.name, title]
            yield " ".join(filter(None, facts)) + (f" — {one.reason}" if one.reason else "")


def _idea_line(idea: Idea) -> str:
    return f"{idea.idea_id} [{idea.status}] {idea.title}" + (
        f" — {idea.feedback}" if idea.feedback else ""
    )
