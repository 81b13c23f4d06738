"""The answer to a wish, which is the same at every door."""

from collections.abc import Sequence
from dataclasses import dataclass

from papertaste.boolean.tree import render
from papertaste.i18n import COMMAS, LINES, NOTHING, SEMICOLONS, SENTENCES, Text
from papertaste.papers.text import shortened
from papertaste.wishes import messages
from papertaste.wishes.effects import DOUBTFUL, Effect
from papertaste.wishes.naming import describe, describe_wish

_TITLES = 2


@dataclass(frozen=True)
class WishView:
    """A wish, and what it does to the recent papers. `answer` says all of it in words."""

    wish_id: str
    direction: str
    kind: str
    name: Text
    match: str
    scope: str | None
    words: str  # the reader's own
    source: str  # statement, comment, evaluation, profile or rule
    applied: bool
    problem: str | None
    recent_papers: int
    recent_papers_moved: int
    kept_papers: int
    kept_papers_moved: int
    examples: tuple[str, ...]
    translations: dict[str, tuple[str, ...]]
    answer: Text


def view_of(effect: Effect, words: str, source: str, *, applied: bool | None = None) -> WishView:
    """Unless `applied` says otherwise, a wish is applied if the check found no problem."""
    wish = effect.wish
    applied = not effect.problem if applied is None else applied
    shown = effect.keeps_moved if effect.problem == "lowers_keeps" and not applied else effect.moved
    examples = tuple(paper.title for paper in (shown or effect.keeps_moved)[:_TITLES])
    return WishView(
        wish_id=wish.id,
        direction=wish.direction,
        kind=wish.kind,
        name=describe(wish.target),
        match=render(wish.target),
        scope=render(wish.scope) if wish.scope else None,
        words=words,
        source=source,
        applied=applied,
        problem=effect.problem or None,
        recent_papers=effect.recent,
        recent_papers_moved=len(effect.moved),
        kept_papers=effect.keeps,
        kept_papers_moved=len(effect.keeps_moved),
        examples=examples,
        translations=dict(effect.translations),
        answer=_answer(effect, examples, applied),
    )


def answer_with_remedies(views: Sequence[WishView]) -> Text:
    """Join the answers to some wishes, and say how to undo, confirm or correct them."""
    applied = [view.wish_id for view in views if view.applied]
    held = [
        v.wish_id
        for v in views
        if not v.applied and v.problem in DOUBTFUL and v.source == "comment"
    ]
    chinese = next((word for view in views for word in view.translations if not word.isascii()), "")
    remedies = [
        messages.HOW_TO_REMOVE(ids=" ".join(applied)) if applied else NOTHING,
        messages.HOW_TO_INSIST(ids=" ".join(held)) if held else NOTHING,
        messages.HOW_TO_TRANSLATE(chinese=chinese) if chinese else NOTHING,
    ]
    return LINES.join([*(view.answer for view in views), *remedies])


def _answer(effect: Effect, examples: tuple[str, ...], applied: bool) -> Text:
    wish = effect.wish
    titles = SEMICOLONS.join(messages.TITLE(title=shortened(t.rstrip("."), 70)) for t in examples)
    facts = {
        "wish": describe_wish(wish),
        "name": describe(wish.target),
        "verb": messages.RAISES if wish.direction == "more" else messages.LOWERS,
        "moved": len(effect.moved),
        "recent": effect.recent,
        "keeps_moved": len(effect.keeps_moved),
        "keeps": effect.keeps,
        "titles": messages.FOR_EXAMPLE(titles=titles) if titles else NOTHING,
    }
    translations = [
        messages.TRANSLATED(chinese=chinese, english=COMMAS.join(english))
        if english
        else messages.UNTRANSLATED(chinese=chinese)
        for chinese, english in effect.translations
        if not chinese.isascii()
    ]
    if effect.problem and not applied:
        outcome = messages.PROBLEMS[effect.problem]
    elif not applied:
        outcome = messages.OPPOSED
    elif wish.kind == "judgement":
        outcome = messages.MODEL_JUDGES
    elif examples:
        outcome = messages.MOVES
    else:
        outcome = messages.MOVES_NONE if effect.recent else messages.NO_PAPERS_YET
    lead = NOTHING if effect.is_doubtful and not applied else messages.UNDERSTOOD(**facts)
    return SENTENCES.join([lead, *translations, outcome(**facts)])
