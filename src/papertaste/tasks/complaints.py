"""Reading the three answers: their options, signature, severity and wish."""

import re

from papertaste.papers.text import folded
from papertaste.tasks import messages, wording
from papertaste.tasks.model import Answer, Complaint, Dimension, Severity

# Gravest first: the options that imply each severity, and the words that do.
_SIGNS: dict[Severity, tuple[set[str], str]] = {
    "severe": (
        {"incorrect"},
        r"\b(?:incorrect|inaccurate|incomplete|false|fabricated|made.up|hallucinat\w+|crash\w*|broken"
        r"|useless|unusable|fundamental\w*|(?:is|are|was|were|all|completely|totally) wrong"
        r"|wrong (?:result|number|answer|data|total|figure)s?)\b"
        r"|结果.{0,2}错|[数算].{0,3}错|完全[不错]|不正确|不完整|编造|崩溃|没法用|无法使用",
    ),
    "medium": (
        {"slow", "context", "more_detail", "structure", "method", "validation"},
        r"\b(?:(?:re)?structur\w+|(?:re)?order|(?:re)?organi[sz]\w+|depth|deeper|shallow|more detail\w*"
        r"|method\w*|tool\w*|slow\w*|missing|verif\w+|validat\w+|check\w*|irrelevant|off.topic)\b"
        r"|结构|顺序|深度|深入|详细|方法|工具|慢|缺少|遗漏|漏|核对|验证|不相关",
    ),
    "slight": (
        {"format", "tone", "concise"},
        r"\b(?:wording|typos?|spelling|format\w*|style|tone|font|emojis?|shorter|concise|wordy|verbose"
        r"|formal|casual|too (?:long|many|few))\b"
        r"|措辞|错别字|格式|风格|语气|字体|简洁|精简|啰嗦|太长|太多|太少",
    ),
}
_NEEDS_SOURCES = {"incorrect", "context", "method", "validation", "terminology"}
_THEN, _REMARKS_KEPT = " / ", 4
_WISHES = {"more_detail": "longer", "concise": "shorter"}


def read_answer(dimension: Dimension, text: str) -> Answer:
    """An option by its code, number or label in either language; "option: words"; or just words."""
    choice, *rest = re.split("[:：]", text, maxsplit=1)
    detail = rest[0].strip() if rest else ""
    for number, (option, label) in enumerate(messages.OPTIONS[dimension].items(), 1):
        if _bare(choice) in map(_bare, (option, str(number), *label.both)):
            return Answer("" if option == messages.OTHER else option, detail)
    return Answer("", text.strip())


def _bare(text: str) -> str:
    return re.sub(r"[\W_]+", "", folded(text))


def _signature(answer: Answer) -> object:
    """ "Shorter", "make it briefer" and the option `concise` all ask for one thing."""
    if answer.option and answer.option not in _WISHES:
        return answer.option
    wished = wording.wishes(_WISHES.get(answer.option) or answer.words)
    if wished and all(wish.axis for wish in wished):
        return frozenset(wished)
    return wording.gist(answer.words)


def is_same(new: Complaint, old: Complaint) -> bool:
    """Whether the two share a signature. A question left unanswered tells nothing apart."""
    both = [pair for pair in zip(new.answers, old.answers, strict=True) if all(pair)]
    if not both or any(_signature(one) != _signature(other) for one, other in both):
        return False
    # The same options with opposite words are a change of mind, and not a repeated failure.
    return not wording.opposed(wishes(new), wishes(old), requested=True)


def completes(new: Complaint, old: Complaint) -> bool:
    """Whether `new` answers only questions that `old` left open."""
    return not any(map(all, zip(new.answers, old.answers, strict=True)))


def merged(new: Complaint, old: Complaint) -> Complaint:
    return Complaint(*map(_joined, new.answers, old.answers))


def _joined(new: Answer, old: Answer) -> Answer:
    """What was said in earlier iterations is still wanted, so the latest few remarks stay."""
    if not new.option:
        return new or old
    latest = new.words.split(_THEN)
    said = set(map(wording.gist, latest))
    earlier = [part for part in old.words.split(_THEN) if wording.gist(part) not in said]
    remarks = [part for part in (*earlier, *latest) if part]
    return Answer(new.option, _THEN.join(remarks[-_REMARKS_KEPT:]))


def classify(complaint: Complaint) -> Severity | None:
    """None when the answers do not tell, and the user has to be asked."""
    chosen = {answer.option for answer in complaint.answers}
    said = folded(" ".join(answer.words for answer in complaint.answers))
    found = (
        name for name, (options, cue) in _SIGNS.items() if chosen & options or re.search(cue, said)
    )
    return next(found, None)


def needs_sources(complaint: Complaint) -> bool:
    return any(answer.option in _NEEDS_SOURCES for answer in complaint.answers)


def wishes(complaint: Complaint) -> list[wording.Wish]:
    how = complaint.how
    asked = wording.wishes(f"{_WISHES.get(how.option, '')} {how.words}")
    return asked + wording.wishes_behind(f"{complaint.why.words}, {complaint.what.words}")
