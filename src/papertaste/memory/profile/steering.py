"""The interests and dislikes that a profile's lines state, as Boolean trees."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from papertaste.boolean.tree import Node, leaves
from papertaste.i18n import Text
from papertaste.memory.profile.model import Profile
from papertaste.memory.remarks.model import FEEDBACK_ID
from papertaste.papers.designs import whole
from papertaste.papers.text import subject_terms
from papertaste.rules.model import rule_of

_DATE = re.compile(r"^\d{4}-\d\d-\d\d\s*[:：]\s*")
_HAS_MATCH = re.compile(r"[\[［【]\s*(?:match|匹配)\s*[:：]", re.IGNORECASE)
_LEAD_IN = re.compile(
    whole(
        r"(?P<less>(?:lower|less|little|no|weaker|reduced|not(?: \w+)?) interest(?:ed)? in|uninterested in"
        r"|(?:do not|don't|does not|doesn't) (?:like|want|care about)|dislikes?|avoid|tired of"
        r"|不喜欢|不关注|避免)"
        r"|interest(?:ed)? in|(?:i|user)(?: am|'m| is)? (?:\w+ly )?(?:work(?:s|ing)? on|likes?"
        r"|follows?|cares? about)"
        r"|我?(?:主要|目前|正在)*(?:关注|喜欢)"
    ).pattern,
    re.IGNORECASE,
)
# "Drugs that avoid rebound" and "conflict of interest in trials" are topics, and no lead-ins.
_VERB = re.compile(r"avoid|dislikes?|避免|不?(?:喜欢|关注)", re.IGNORECASE)
_SPEAKER = re.compile(
    r"(?:^|\b(?:please|i|we|user|also|now|\w+ly|(?:want|prefer|try) to)|[但而也请我很]|用户)$",
    re.IGNORECASE,
)
_CLAUSE_BREAK = re.compile(r"[,;.:，；。：(（]|\b(?:and|but)\b")
_LONGEST_STATEMENT = 2000
_UNWRITTEN = re.compile(r"\W*(?:todo|tbd|待补充|待填写?)\b.*", re.IGNORECASE)
_FOR_EXAMPLE = re.compile(r"^(?:e\.g\.|for example|例如)[,:，： ]*", re.IGNORECASE)
_CHINESE_FRAME = re.compile(r"我?对(.+?)(?:很|非常|比较|特别)?(不太?|没有?)?(?:感兴趣|有?兴趣)")
_ELABORATION = re.compile(
    r"[:：]|\s[-–—]\s|—|,? (?:especially|particularly|in particular|such as|e\.g\.)|，?(?:尤其|特别是|例如)"
)


@dataclass(frozen=True)
class Leaning:
    sign: int
    words: str
    tree: Node | None
    problem: Text  # why it steers nothing, or only in part
    is_note: bool
    evidence: tuple[str, ...] = ()  # the feedback that a note cites


def leanings(profile: Profile) -> list[Leaning]:
    found = []
    for section, line, is_note in profile.entries():
        exact = _HAS_MATCH.search(line)
        if section not in ("interests", "dislikes") or (is_note and not exact):
            continue
        sign, text = 1 if section == "interests" else -1, _FOR_EXAMPLE.sub("", _DATE.sub("", line))
        if _UNWRITTEN.fullmatch(text):
            continue
        as_it_is = exact or len(text) > _LONGEST_STATEMENT
        for direction, words in [(sign, text)] if as_it_is else _statements(text, sign):
            rule = rule_of(words, "priority" if direction > 0 else "downrank")
            named = (
                " ".join(term.text for term in leaves(rule.tree))
                if is_note and rule.tree
                else rule.words
            )
            found.append(
                Leaning(
                    direction,
                    named,
                    rule.tree,
                    rule.problem,
                    is_note,
                    tuple(FEEDBACK_ID.findall(line)),
                )
            )
    return found


def _leads_in(lead: re.Match[str]) -> bool:
    before = _CLAUSE_BREAK.split(lead.string[: lead.start()][-80:])[-1].strip()
    if _VERB.fullmatch(lead[0]):
        return bool(_SPEAKER.search(before))
    return not (lead[0].lower() == "interest in" and before.lower().endswith(" of"))


def _clause_start(text: str, place: int) -> int:
    """Where the few words that lead up to `place` begin, as in "; please avoid"."""
    breaks = [found.start() for found in _CLAUSE_BREAK.finditer(text, max(0, place - 20), place)]
    return max(breaks, default=place)


def _statements(text: str, sign: int) -> Iterator[tuple[int, str]]:
    """ "Stronger interest in X, and lower interest in Y" states two things."""
    if framed := _CHINESE_FRAME.search(text):
        yield -1 if framed[2] else sign, framed[1]
        return
    leads = list(filter(_leads_in, _LEAD_IN.finditer(text)))
    starts = [_clause_start(text, lead.start()) for lead in leads]
    spans = [
        (-1 if lead["less"] else sign, text[lead.end() : end])
        for lead, end in zip(leads, [*starts[1:], None], strict=False)
    ]
    # "Soil carbon, but not interested in biochar"
    if sign > 0 and leads and leads[0]["less"] and _CLAUSE_BREAK.search(text, 0, leads[0].start()):
        spans[:0] = [(sign, text[: starts[0]])] if subject_terms(text[: starts[0]]) else []
    for direction, words in spans or [(sign, text)]:
        # What elaborates an interest would narrow it. A dislike is safer narrow.
        head = _ELABORATION.split(words)[0] if direction > 0 else words
        words = head if subject_terms(head) else words
        yield direction, re.sub(r"(?:[\s,;.。，；]|\b(?:and|but)\b)+$", "", words).strip()
