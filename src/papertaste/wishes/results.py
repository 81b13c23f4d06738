"""The answer to a wish, which is the same at every door."""

from collections.abc import Sequence
from dataclasses import dataclass

from papertaste.boolean.tree import render
from papertaste.i18n import COMMAS, NOTHING, SEMICOLONS, SENTENCES, Text
from papertaste.papers.text import shortened
from papertaste.wishes import messages
from papertaste.wishes.effects import DOUBTFUL, Effect
from papertaste.wishes.naming import describe, describe_wish

_TITLES = 2
_OUTLOOKS = {
    ("comment", "no_paper"): messages.APPLIES_LATER,
    ("comment", "untranslated"): messages.APPLIES_ONCE_TRANSLATED,
    ("evaluation", "untranslated"): messages.APPLIES_ONCE_TRANSLATED,
    ("statement", "untranslated"): messages.SAY_AGAIN,
}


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
    source: str  # statement, comment, evaluation, profile, rule or inferred
    applied: bool
    problem: str | None
    recent_papers: int
    recent_papers_moved: int
    kept_papers: int
    kept_papers_moved: int
    examples: tuple[str, ...]
    translations: dict[str, tuple[str, ...]]
    answer: Text

    @property
    def can_undo(self) -> bool:
        """Whether it was stored. One that is not enforced is stored for agents."""
        return self.applied or self.problem == "needs_judgement"

    @property
    def is_held_back(self) -> bool:
        """Whether it waits for the reader to say that they meant it."""
        return not self.applied and self.problem in DOUBTFUL

    @property
    def can_confirm(self) -> bool:
        """A statement that was held back is not stored, so it must be said again instead."""
        return self.is_held_back and self.source == "comment"

    @property
    def chinese(self) -> dict[str, tuple[str, ...]]:
        """Its Chinese words, each with the English that it is read as. Unknown ones come first."""
        pairs = sorted(self.translations.items(), key=lambda pair: bool(pair[1]))
        return {word: english for word, english in pairs if not word.isascii()}


def view_of(effect: Effect, words: str, source: str, *, applied: bool | None = None) -> WishView:
    """Unless `applied` says otherwise, a wish is applied if the check found no problem.

    One that can move no paper is never called applied.
    """
    wish = effect.wish
    applied = not effect.problem if applied is None else applied
    applied = applied and effect.problem not in ("needs_judgement", "untranslated", "outweighed")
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
        answer=_answer(effect, examples, source, applied),
    )


def for_example(titles: Sequence[str]) -> Text:
    """Return the end of a sentence that names some papers, or nothing if there are none."""
    listed = SEMICOLONS.join(messages.TITLE(title=shortened(t.rstrip("."), 70)) for t in titles)
    return messages.FOR_EXAMPLE(titles=listed) if listed else NOTHING


def _answer(effect: Effect, examples: tuple[str, ...], source: str, applied: bool) -> Text:
    wish = effect.wish
    facts = {
        "wish": describe_wish(wish),
        "name": describe(wish.target),
        "verb": messages.RAISES if wish.direction == "more" else messages.LOWERS,
        "moved": len(effect.moved),
        "recent": effect.recent,
        "keeps_moved": len(effect.keeps_moved),
        "keeps": effect.keeps,
        "titles": for_example(examples),
        "opposite": shortened(effect.outweighed_by, 80),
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
    opening = messages.INFERRED if source == "inferred" else messages.UNDERSTOOD
    lead = NOTHING if effect.is_doubtful and not applied else opening(**facts)
    outlook = NOTHING if applied else _OUTLOOKS.get((source, effect.problem), NOTHING)
    return SENTENCES.join([lead, *translations, outcome(**facts), outlook])
