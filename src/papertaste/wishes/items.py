"""Telling the role of each word or phrase in what a reader wrote."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from itertools import accumulate

from papertaste.boolean.parse import parse
from papertaste.boolean.tree import Node, Term
from papertaste.papers.text import HAN, stem
from papertaste.wishes.model import JUDGEMENT
from papertaste.wishes.words.cues import CUES, JUDGEMENTS
from papertaste.wishes.words.everyday import FILLERS, GENERAL, JOINERS
from papertaste.wishes.words.facet_words import FACET_NAMES, FacetName
from papertaste.wishes.words.opinions import PRAISE, REJECTION

# The roles of items that name papers. A "word" may belong to a subject, and so may a "general" one.
NAMES = ("word", "general", "exact", "facet")
BREAKS = {
    "stop": re.compile(r"[;!?。\n]+|\.+(?!\w)"),
    "comma": re.compile(r"[,:()]|[—–]+|--+|->|(?<= )-(?= )"),
}
_WORD = re.compile(r"[^\W_\u3400-\u9fff]+(?:[-'.][^\W_\u3400-\u9fff]+)*")
_LABELLED = re.compile(r"[0-9a-z]{1,2}[型期]|[a-z]细胞")  # 1型糖尿病, T细胞
# These belong to a name, and deny nothing: 肾功能不全, 非甾体.
_NEGATIVE_IN_A_NAME = (
    r"(?<=功能)不全, 不耐受, (?<![并除无是莫])非(?![常要得但不])(?=[\u3400-\u9fff])"
)
PLACEHOLDER = 0xE000  # characters for private use stand in for the names that were found
# Parts of speech, as jieba tags them. Pronouns and particles end a name.
_ENDS_A_NAME = ("r", "rr", "rz", "p", "c", "u", "y", "e", "o")
# Adverbs, numbers and words of time and place may belong to a name, as in 术后出血, and cannot be one.
_QUALIFIES_A_NAME = ("d", "m", "mq", "q", "t", "f", "s")
# Each can also be a syllable of a name that was borrowed by its sound.
_SYLLABLES = frozenset("太可多都那来得地他它其美一以特")
_TAKES_A_LETTER = ("vitamin", "hepatitis", "influenza", "type", "phase", "class")
_BEFORE_A_VERB = re.compile(
    r"(?:i|we)(?:'d|'ll| would| do)?(?: \w+)?|they|you|(?:do|does|did|wo|ca|would|could)n't"
    r"|cannot|never|will|would|can|could|should|must"
)
_BEFORE_A_PARTICIPLE = re.compile(r"is|are|was|were|be|been|had|has|have|got|\w+(?:'ve|n't)")


@dataclass(frozen=True)
class Item:
    """A word or a phrase. Its role is one of `NAMES`, a key of `CUES` or `JOINERS`, "praise",
    "blame", "filler", "gloss" (an English name in brackets) or "comma"."""

    role: str
    text: str
    tree: Node | None = None
    merit: int = 0
    vague: bool = False
    span: tuple[int, int] = (0, 0)  # in the source of its clause


@cache
def _whole(pattern: str) -> re.Pattern[str]:
    return re.compile(rf"(?:{pattern})(?:(?<![a-z0-9])|(?![a-z0-9]|['-][a-z]))")


@cache
def _vocabulary() -> list[tuple[str | FacetName, re.Pattern[str], list[str]]]:
    """Return each role with a pattern for any of its entries, and the entries themselves."""
    split = re.compile(r",\s+").split
    entries: list[tuple[str | FacetName, list[str]]] = [
        (JUDGEMENT, split(JUDGEMENTS.strip())),
        *((name, [name.pattern]) for name in FACET_NAMES),
        *((role, split(listed.strip())) for role, listed in CUES.items()),
        ("word", split(_NEGATIVE_IN_A_NAME)),
        ("blame", [REJECTION]),
        ("praise", [PRAISE]),
        *((role, split(listed.strip())) for role, listed in JOINERS.items()),
    ]
    return [(role, _whole("|".join(patterns)), patterns) for role, patterns in entries]


def _matches(text: str, position: int) -> Iterator[tuple[int, str | FacetName]]:
    """Yield the end and the role of each entry that stands at a position."""
    for name, mark in BREAKS.items():
        if found := mark.match(text, position):
            yield found.end(), name
    for role, any_entry, entries in _vocabulary():
        for entry in entries if any_entry.match(text, position) else ():
            if found := _whole(entry).match(text, position):
                yield found.end(), role


def items_of(text: str, names: list[Item]) -> Iterator[tuple[Item, int]]:
    """Yield each item of a folded text with the position where it ends."""
    tags, inside = _chinese_words(text)
    position = 0
    while position < len(text):
        character = text[position]
        found = () if character == " " else _matches(text, position)
        matches = [match for match in found if match[0] not in inside]
        if 0 <= ord(character) - PLACEHOLDER < len(names):
            yield names[ord(character) - PLACEHOLDER], (position := position + 1)
        elif matches:
            # The longest counts, and of equal ones the first.
            end, role = max(matches, key=lambda match: match[0])
            yield _known(role, text[position:end]), (position := end)
        elif word := _LABELLED.match(text, position) or _WORD.match(text, position):
            yield _word(word[0]), (position := word.end())
        elif HAN.match(character):
            end = min(end for end in tags if end > position)
            yield _word(text[position:end], tags[end]), (position := end)
        else:
            position += 1


def _chinese_words(text: str) -> tuple[dict[int, str], set[int]]:
    """Return each Chinese word's part of speech by its end, and the positions that no cue may cut.

    不良反应 is one word and holds no "not". 不想 may be cut, since both its parts are cues.
    """
    if not HAN.search(text):
        return {}, set()
    import rjieba

    words, tags = zip(*rjieba.tag(text, False), strict=True)
    ends = list(accumulate(map(len, words)))
    inside = {
        position
        for word, end in zip(words, ends, strict=True)
        if HAN.fullmatch(word) and not _is_made_of_cues(text, end - len(word), end)
        for position in range(end - len(word) + 1, end)
    }
    return dict(zip(ends, tags, strict=True)), inside


def _is_made_of_cues(text: str, start: int, end: int) -> bool:
    if start >= end:
        return True
    steps = {step for step, _ in _matches(text, start)}
    steps |= {start + 1} if text[start] in FILLERS else set()
    return any(_is_made_of_cues(text, step, end) for step in steps if step > start)


def _known(role: str | FacetName, words: str) -> Item:
    if isinstance(role, FacetName):
        boolean = role.boolean if isinstance(role.boolean, str) else role.boolean(words)
        return Item("facet", words, parse(boolean), role.merit, role.vague)
    if role == JUDGEMENT:
        return Item("exact", words, Term(words, JUDGEMENT))
    return Item(role, words)


def _word(word: str, tag: str = "") -> Item:
    if word in FILLERS or (len(word) > 1 and tag in _ENDS_A_NAME and stem(word) not in GENERAL):
        return Item("filler", word)
    is_slight = word.isdigit() or (len(word) == 1 and word.isascii())
    is_general = is_slight or stem(word) in GENERAL or tag in _QUALIFIES_A_NAME
    return Item("general" if is_general else "word", word)


def in_context(item: Item, before: list[Item]) -> Item:
    """Settle the role of a word that depends on what stands before it in its clause."""
    last = before[-1] if before else Item("", "")
    in_a_name = last.role in ("word", "general")
    if item.role.endswith("_verb"):
        return _command_or_word(item, before)
    if item.role in ("word", "general") and _is_verb(item.text, last):
        return Item("filler", item.text)
    if item.text in ("a", "i") and last.text in _TAKES_A_LETTER:
        return Item("general", item.text)
    is_also_a_noun = item.text in ("care", "need", "needs", "matter", "block")
    if is_also_a_noun and (in_a_name or last.role in ("of", "exclude", "fewer")):
        return Item("general", item.text)  # "palliative care", "unmet need", "dark matter"
    if item.text == "interest" and [i.role for i in before[-2:]] == ["word", "of"]:
        return Item("word", item.text)  # "conflict of interest"
    if item.role == "filler" and item.text in _SYLLABLES and in_a_name and len(last.text) == 1:
        return Item("word", item.text)
    return item


def _command_or_word(item: Item, before: list[Item]) -> Item:
    """Tell the command in "Skip reviews" from the word in "Exclude skip metastasis"."""
    joined = max((n for n, other in enumerate(before) if other.role == "and"), default=-1)
    opens = not any(i.role in (*NAMES, "of", "exclude", "fewer") for i in before[joined + 1 :])
    if opens or before[-1].role == "is" or before[-1].text in ("to", "please", "just"):
        return Item(item.role.removesuffix("_verb"), item.text)
    return _word(item.text) if _WORD.fullmatch(item.text) else Item("word", item.text)


def _is_verb(word: str, last: Item) -> bool:
    """Check whether an English word is a verb, as in "I manage" and "was withdrawn"."""
    if last.role in (*NAMES, "want") or not word.isascii():
        return False
    if word.endswith(("ed", "wn")) and _BEFORE_A_PARTICIPLE.fullmatch(last.text):
        return True
    return bool(_BEFORE_A_VERB.fullmatch(last.text)) and not last.text.endswith((" am", " are"))
