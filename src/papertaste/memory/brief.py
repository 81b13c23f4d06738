"""Builds the brief that an agent reads before it recommends anything, within a size limit."""

from collections.abc import Iterator
from itertools import zip_longest

from papertaste.context import Context
from papertaste.context.checking import load_comments
from papertaste.files import filenames
from papertaste.files.disk import read_text
from papertaste.memory import messages
from papertaste.memory.ideas.editing import open_ideas
from papertaste.memory.ideas.model import Idea
from papertaste.memory.profile.file import read_profile
from papertaste.memory.profile.model import Profile
from papertaste.memory.profile.notes import RECENT
from papertaste.memory.profile.wishes import profile_wishes
from papertaste.memory.remarks.model import Feedback, drop_repeats
from papertaste.memory.results import Brief
from papertaste.memory.store import RemarkStore
from papertaste.papers.text import shortened
from papertaste.rules import messages as rules_messages
from papertaste.rules.markdown import RULE_SECTIONS, entries
from papertaste.rules.model import read_rules
from papertaste.taste.model import wish_of_focus
from papertaste.wishes.naming import describe_wish, without_tags

_MAX_LINE_LENGTH = 300
_PER_LINE = 4  # quotes, a comma and a space
_FRAME = 220  # characters reserved for the names of the parts


def standards_text(context: Context) -> str:
    path = context.layout.standards_folder / filenames.STANDARDS
    return read_text(path) if path.exists() else ""


def build_brief(context: Context, budget: int) -> Brief:
    """Build the brief. The parts add lines in turn, so a long part cannot use all the budget."""
    language, profile = context.settings.language, read_profile(context)
    ideas = list(reversed(open_ideas(context).ideas.values()))
    lines = list(profile.entries())
    # The user's own lines come first, then the notes from newest to oldest.
    lines = [line for line in lines if not line[2]] + [line for line in reversed(lines) if line[2]]
    stated = [(section, without_tags(text)) for section, text, _ in lines]
    rules = [entry for entry in entries(standards_text(context)) if entry.section in RULE_SECTIONS]
    parts = [
        list(dict.fromkeys(_not_enforced(context, profile))),
        [*context.settings.topics, *(text for section, text in stated if section == "interests")],
        [text for section, text in stated if section == "dislikes"],
        [text for section, text in stated if section not in ("interests", "dislikes")],
        [f"{rules_messages.SECTIONS[rule.section].pick(language)}: {rule.text}" for rule in rules],
        list(
            _feedback_not_in_profile(context, profile, {idea.idea_id: idea.title for idea in ideas})
        ),
        [_idea_line(idea) for idea in ideas if idea.status == "rejected"],
        [_idea_line(idea) for idea in ideas if idea.status in ("promising", "in_progress")],
    ]
    chosen: list[list[str]] = [[] for _ in parts]
    remaining = budget - _FRAME
    for turn in zip_longest(*parts):
        for index, line in enumerate(turn):
            if (
                line
                and (size := len(line := shortened(line, _MAX_LINE_LENGTH)) + _PER_LINE)
                <= remaining
            ):
                chosen[index].append(line)
                remaining -= size
    unclear = [line for line in profile_wishes(profile) if line.problem][:3]
    notices = (
        messages.LINE_NOT_UNDERSTOOD(words=shortened(line.words, 80), cause=line.problem)
        for line in unclear
    )
    unenforced, interests, dislikes, background, rule_lines, feedback, rejected, active = map(
        tuple, chosen
    )
    left_out = sum(map(len, parts)) - sum(map(len, chosen))
    return Brief(
        interests,
        dislikes,
        background,
        rule_lines,
        feedback,
        rejected,
        active,
        left_out,
        (*context.warnings, *notices),
        unenforced,
    )


def _not_enforced(context: Context, profile: Profile) -> Iterator[str]:
    """Yield the rules that are not fully enforced, and the wishes that need a reader's judgement."""
    language = context.settings.language
    for rule in read_rules(standards_text(context), context.settings.translations):
        if rule.problem:
            yield f"{rules_messages.SECTIONS[rule.section].pick(language)}: {rule.text}"
    wishes = [wish for line in profile_wishes(profile) for wish in line.wishes]
    wishes += [wish for sample in load_comments(context) for wish in sample.remark.wishes]
    wishes += [
        wish_of_focus(point.focus, point.issue == "missing_priority")
        for point in context.store.learning.evaluations()
        if point.focus and not (point.withdrawn or point.wish)
    ]
    yield from (describe_wish(wish).pick(language) for wish in wishes if wish.kind == "judgement")


def _feedback_not_in_profile(
    context: Context, profile: Profile, ideas: dict[str, str]
) -> Iterator[str]:
    """Yield the latest feedback on each subject, newest first, unless a profile note cites it."""
    promoted = {name for note in profile.notes if not note.fate for name in note.evidence}
    by_subject: dict[tuple[str, str], list[Feedback]] = {}
    for feedback in reversed(RemarkStore(context.store).recent(RECENT)):
        by_subject.setdefault((feedback.subject, feedback.aspect), []).insert(0, feedback)
    for records in by_subject.values():
        if (feedback := drop_repeats(records)[-1]).id not in promoted:
            paper = context.store.library.get(feedback.subject)
            title = shortened(paper.title if paper else ideas.get(feedback.subject, ""), 100)
            facts = [
                feedback.id,
                feedback.created_at[:10],
                f"{feedback.score:+d}",
                feedback.aspect,
                feedback.name,
                title,
            ]
            yield " ".join(filter(None, facts)) + (
                f" — {feedback.reason}" if feedback.reason else ""
            )


def _idea_line(idea: Idea) -> str:
    return f"{idea.idea_id} [{idea.status}] {idea.title}" + (
        f" — {idea.feedback}" if idea.feedback else ""
    )
