"""Answering comments: what was read in them, and what that moves."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import PurePath

from papertaste.context import Context
from papertaste.context.checking import load_checker, load_comments
from papertaste.i18n import COMMAS, NOTHING, QUOTED, SEMICOLONS, SENTENCES, Text
from papertaste.memory.applied import applied_wishes
from papertaste.memory.stated import direct_statements
from papertaste.papers.text import shortened
from papertaste.taste.evidence import Sample
from papertaste.wishes import messages
from papertaste.wishes.answers import Answer, remedies_for
from papertaste.wishes.effects import Checker, against
from papertaste.wishes.results import WishView, view_of

_MOST_ANSWERED, _MOST_QUOTED = 30, 5


@dataclass(frozen=True)
class CommentAnswer:
    """The wishes in one paper's comment. If it has none, `note` says what counts instead."""

    wishes: tuple[WishView, ...]
    note: Text


def answer_comments(
    context: Context, samples: Sequence[Sample], checker: Checker
) -> Iterator[Answer]:
    """Yield an answer for each wish in some marks' comments, and one for the comments with none."""
    stated_by: dict[str, list[Sample]] = defaultdict(list)
    for sample in samples:
        for wish in sample.remark.wishes:
            stated_by[wish.id].append(sample)
    views = _views(context, samples, checker)
    for name, group in list(stated_by.items())[:_MOST_ANSWERED]:
        view, titles = views[name], tuple(sample.paper.title for sample in group)
        yield Answer(view.answer, view.words, remedies_for([view], _place(group)), titles)
    if (more := len(stated_by) - _MOST_ANSWERED) > 0:
        yield Answer(messages.MORE_WISHES(count=more), remedies=(messages.HOW_TO_LIST,))
    if read := tuple(sample.paper.title for sample in samples if sample.already_read):
        yield Answer(messages.ALREADY_READ(count=len(read)), titles=read)
    idle = [s for s in samples if s.evidence.comment and not (s.remark.wishes or s.already_read)]
    if idle:
        comments = list(dict.fromkeys(sample.evidence.comment for sample in idle))
        quoted = SEMICOLONS.join(QUOTED(words=shortened(c, 40)) for c in comments[:_MOST_QUOTED])
        titles = tuple(sample.paper.title for sample in idle)
        yield Answer(messages.NO_WISH_IN(count=len(idle), quoted=quoted), titles=titles)


def tell_of_stopped(
    context: Context, samples: Sequence[Sample], answered: Sequence[Sample], checker: Checker
) -> Iterator[Answer]:
    """Yield a question for each wish that applied, and has been held back since the last report."""
    days = (day for day in context.store.arrivals.report_days() if day < context.today)
    since = str(next(days, context.today))
    stopped = {n for n, one in context.store.wishes.standings().items() if one.stopped_on >= since}
    stopped -= {wish.id for sample in answered for wish in sample.remark.wishes}
    stating = [s for s in samples if any(wish.id in stopped for wish in s.remark.wishes)]
    for name, view in _views(context, stating, checker).items():
        if name in stopped and view.is_held_back:
            reply = SENTENCES.join([messages.NOW_HELD_BACK, view.answer])
            yield Answer(reply, view.words, remedies_for([view]))


def answer_by_paper(context: Context, paper_ids: Sequence[str]) -> dict[str, CommentAnswer]:
    """Answer the comment on each of some papers. One with no comment or no mark is left out."""
    samples = [sample for sample in load_comments(context) if sample.paper.id in paper_ids]
    has_wishes = any(sample.remark.wishes for sample in samples)
    views = _views(context, samples, load_checker(context) if has_wishes else Checker())

    def answer(sample: Sample) -> CommentAnswer:
        if wishes := tuple(views[wish.id] for wish in sample.remark.wishes):
            return CommentAnswer(wishes, NOTHING)
        note = messages.ALREADY_READ(count=1) if sample.already_read else messages.NO_WISH_HERE
        return CommentAnswer((), note)

    return {sample.paper.id: answer(sample) for sample in samples}


def _views(context: Context, samples: Sequence[Sample], checker: Checker) -> dict[str, WishView]:
    """Check each wish once. The last comment that states it gives its words."""
    stated = {
        w.id: (w, sample.evidence.comment) for sample in samples for w in sample.remark.wishes
    }
    if not stated:
        return {}
    applied = applied_wishes(context, (wish for wish, _ in stated.values()), checker)
    statements = direct_statements(context)
    return {
        name: view_of(
            against(checker.check_comment(wish), statements),
            words,
            "comment",
            applied=name in applied,
        )
        for name, (wish, words) in stated.items()
    }


def _place(samples: Sequence[Sample]) -> Text:
    """Name the rows of some comments, and each report by its day's folder and its file."""
    rows: dict[str, list[str]] = defaultdict(list)
    for mark in (sample.evidence for sample in samples):
        rows["/".join(PurePath(mark.source_file).parts[-2:])].append(str(mark.source_row))
    return SEMICOLONS.join(
        messages.AT_ROWS(file=file, rows=COMMAS.join(numbers)) for file, numbers in rows.items()
    )
