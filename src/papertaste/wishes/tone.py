"""Telling whether some words praise or reject."""

import re
from collections.abc import Iterator

from papertaste.papers.designs import whole
from papertaste.papers.text import folded
from papertaste.wishes.words.opinions import PRAISE, REJECTION

OPINION = whole(rf"(?P<against>{REJECTION})|{PRAISE}")
_NEGATOR = (
    r"not|no|never|hardly|barely|nothing|cannot|[a-z]+n't|dont|isnt|neither|nor|less|far from"
    r"|marginally|scarcely|doesnt|didnt|wasnt|[谈算称说]不上|不|没有?|无|非(?!常)|未|难以|很难"
)
_FILLER = (
    r"very|(?!only)[a-z]+ly|that|so|too|at|all|quite|a|an|much|as|be|is|longer|i|think|find|seem"
    r"|look|this|it|it's|of|any|in|seems|looks|sound|feel|say|call|consider|found|see|even|that's|the"
    r"|paper|idea|one|approach|would|will|super|here|about|strike|me|anything|'s|让人|令人|让我|能|个|篇"
    r"|这个?|想法|文章|论文|方法|会|是|太|很|怎么|算|那么|够|大|什么|啥|特别|多大|觉得|认为|十分"
    r"|完全|也|并|说|有|这篇|它|再|直接"
)
_NEGATED = re.compile(rf"(?<![a-z])(?:{_NEGATOR})(?: ?(?:{_FILLER}))* ?$")
# "I don't think that X is ..." denies whatever is then said of X.
_DISBELIEF = re.compile(
    r"(?:n't|not) (?:really )?(?:think|believe|feel|find|consider|see (?:how|why|what)|say|call)\b"
    r"|(?:不|没有?)(?:觉得|认为|看出|感觉)"
)
_DOUBT = whole(
    r"not sure|unsure|maybe|perhaps|whether|不确定|不知道|也许|是否|是不是|(.)[不没]\1(?!好)"
)
CONTRAST = whole(
    r"but|however|yet(?! another|[.!,]|$)|(?<!不)但(?!愿)是?|不过(?!如此)|可是|然而|可惜|(?<!不)只是"
)
_BREAK = re.compile(r"[,.;:!。、\n]|(?<=\?)")
_WOULD_RATHER = r"(?:only|more) interested|would be|只对|更(?:喜欢|关注|感兴趣)"


def is_negated(before: str) -> bool:
    """Whether the folded words leading up to a phrase reverse it. Two negations cancel."""
    negated = False
    before = before[-80:]
    while found := _NEGATED.search(before):
        negated, before = not negated, before[: found.start()]
    return negated


def clauses(text: str) -> list[str]:
    """The folded text, cut at punctuation and at "but"."""
    parts = CONTRAST.split(folded(text.replace("\n", ";")))
    return [clause.strip() for part in parts for clause in _BREAK.split(part) if clause.strip()]


def tone(text: str) -> int:
    """1, -1, or 0 when in doubt. In "good, but ...", what follows the "but" decides."""
    decisive = CONTRAST.split(folded(text))[-1]
    tones = {found for clause in clauses(decisive) for found in opinions(clause)}
    return tones.pop() if len(tones) == 1 else 0


def is_doubtful(clause: str) -> bool:
    return bool(_DOUBT.search(clause)) or clause.endswith(("?", "吗"))


def opinions(clause: str) -> Iterator[int]:
    """The tone of each judging phrase in a folded clause."""
    if is_doubtful(clause) or whole(_WOULD_RATHER).search(clause):
        return
    start = 0
    for found in OPINION.finditer(clause):
        before, start = clause[start : found.start()], found.end()
        if disbelief := _DISBELIEF.search(before):
            before = f"not {'not ' * is_negated(before[disbelief.end() :])}"
        negated = is_negated(before)
        # A "not" further back may or may not reach this word, so it is left unread.
        if negated or _NEGATED.search(before[-80:]) or not whole(_NEGATOR).search(before):
            yield -1 if bool(found["against"]) != negated else 1
