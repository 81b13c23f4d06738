"""Cutting a reader's words into clauses, and telling the role of each word in them."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cache
from itertools import accumulate

from papertaste.boolean.parse import parse
from papertaste.boolean.tree import Node, Term
from papertaste.papers.text import HAN, folded, stem
from papertaste.wishes.model import JUDGEMENT
from papertaste.wishes.proper_names import proper_names
from papertaste.wishes.words.cues import CUES, JUDGEMENTS
from papertaste.wishes.words.everyday import ALSO_IN_NAMES, FILLERS, GENERAL, JOINERS
from papertaste.wishes.words.facet_words import FACET_NAMES, FacetName
from papertaste.wishes.words.opinions import PRAISE, REJECTION

LONGEST = 2000  # characters that are read; the rest is not understood

# The roles of items that name papers. A "word" may belong to a subject, and so may a "general" one.
NAMES = ("word", "general", "exact", "facet")
_BREAKS = {"stop": r"[;!?。\n]+|\.+(?!\w)", "comma": r"[,:()]|[—–]+|--+|->|(?<= )-(?= )"}
_ABBREVIATION = re.compile(r"\b(?:(?:St|Dr|Prof|vs|al|[A-Za-z]\.[A-Za-z])\.|[A-Z]\.(?= [a-z]))")
_EXAMPLES = re.compile(r"\((?:e\.?g|such as|for example|例如|比如|如)[^()]*\)")
_WORD = re.compile(r"[^\W_\u3400-\u9fff]+(?:[-'.][^\W_\u3400-\u9fff]+)*")
_LABELLED = re.compile(r"[0-9a-z]{1,2}[型期]|[a-z]细胞")  # 1型糖尿病, T细胞
# Each can also be a syllable of a name that was borrowed by its sound.
_SYLLABLES = frozenset("太可多都那来得地他它其美一以特")
_PLACEHOLDER = 0xE000  # characters for private use stand in for the names that were found


@dataclass(frozen=True)
class Item:
    """A word or a phrase. Its role is one of `NAMES`, a key of `CUES` or `JOINERS`, "praise",
    "blame", "filler", "gloss" (an English name in brackets) or "comma"."""

    role: str
    text: str
    tree: Node | None = None
    merit: int = 0
    vague: bool = False


@dataclass
class Clause:
    items: list[Item] = field(default_factory=list)
    opener: str = "stop"  # "stop", "comma", "but", "although", "because" or "unless"
    conceded: bool = False  # it admits something, as in "although ..." or before a "but"
    text: str = ""

    def has(self, *roles: str) -> bool:
        return any(item.role in roles for item in self.items)


def sentences(text: str) -> list[str]:
    """The sentences of a text as written. The full stop of "St. John" ends none."""
    hidden = _ABBREVIATION.sub(lambda found: found[0].replace(".", "_"), text)
    ends = list(re.finditer(r"[;；。!！\n]|\.(?:\s|$)|(?<=[?？])", hidden))
    starts = [0, *(end.end() for end in ends)]
    stops = [*(end.start() for end in ends), len(text)]
    return [text[start:stop] for start, stop in zip(starts, stops, strict=True)]


def clauses_of(text: str) -> list[Clause]:
    text, names = _without_names(_ABBREVIATION.sub(lambda m: m[0][:-1], text[:LONGEST]))
    text = _EXAMPLES.sub(" ", folded(text.replace("\n", ";")))
    # In "I am writing a review of X", the review is the reader's own.
    text = re.sub(r"(写.{1,30}?)(?:的|方面的)?(?:综述|系统评价|meta ?分析)", r"\1", text)
    clauses, start = [Clause()], 0
    for item, end in _items(text, names):
        clause = clauses[-1]
        if item.role in (*_BREAKS, "but", "although", "because", "unless"):
            clause.conceded |= item.role == "but" or (
                item.role == "although" and not text[end:].strip(" .")[:1].isalnum()
            )
            if item.role == "but" and not clause.items and clauses[1:] and clause.opener == "comma":
                clauses[-2].conceded = True
            clauses.append(Clause(opener=item.role, conceded=item.role == "although"))
            start = end
        else:
            if (
                item.role in ("word", "general")
                and clause.items
                and clause.items[-1].text in ALSO_IN_NAMES
            ):
                clause.items[-1] = Item("general", clause.items[-1].text)
            clause.items.append(_in_context(item, clause.items))
            clause.text = (
                text[start:end]
                .strip()
                .translate({_PLACEHOLDER + n: name.text for n, name in enumerate(names)})
            )
    return _without_empty(clauses)


def _without_empty(clauses: list[Clause]) -> list[Clause]:
    kept, opener = [], ""
    for clause in clauses:
        if clause.opener == "comma" and opener:
            clause.opener = opener
        opener = "" if clause.items else clause.opener
        kept += [clause] if clause.items else []
    return kept


def _without_names(text: str) -> tuple[str, list[Item]]:
    """Take out quoted phrases, authors and journals, each of which leaves one character."""
    names: list[Item] = []

    def take(role: str, name: str, field: str = "") -> str:
        names.append(Item(role, name, Term(name if field else folded(name), field)))
        return f" {chr(_PLACEHOLDER + len(names) - 1)} "

    text = re.sub("[\ue000-\uf8ff]", " ", text)
    text = re.sub(r'["“「]([^"“”「」]*\w[^"“”「」]*)["”」]', lambda m: take("exact", m[1]), text)
    text = re.sub(
        r"(?<=[\u3400-\u9fff]) ?[(（]([A-Za-z][A-Za-z0-9 -]{1,40})[)）]",
        lambda m: take("gloss", m[1]),
        text,
    )
    for start, end, name, tag in proper_names(text):
        text = f"{text[:start]}{take('exact', name, tag)}{text[end:]}"
    return text, names


@cache
def _vocabulary() -> list[tuple[str | FacetName, re.Pattern[str]]]:
    """Each role with its pattern. The longest match counts, and of equal ones the first."""

    def whole(pattern: str) -> re.Pattern[str]:
        return re.compile(rf"(?:{pattern})(?:(?<![a-z0-9])|(?![a-z0-9]|['-][a-z]))")

    def listed(entries: str) -> re.Pattern[str]:
        found = re.split(r",\s+", entries.strip())
        return whole("|".join(sorted(found, key=len, reverse=True)))

    return [
        *((role, re.compile(pattern)) for role, pattern in _BREAKS.items()),
        (JUDGEMENT, listed(JUDGEMENTS)),
        *((name, whole(name.pattern)) for name in FACET_NAMES),
        *((role, listed(entries)) for role, entries in CUES.items()),
        ("blame", whole(REJECTION)),
        ("praise", whole(PRAISE)),
        *((role, listed(entries)) for role, entries in JOINERS.items()),
        ("non", re.compile(r"non[- ]?(?=random|placebo|blind|control)|非(?=随机)")),
    ]


def _items(text: str, names: list[Item]) -> Iterator[tuple[Item, int]]:
    """Each item with the position where it ends."""
    word_ends, inside = _chinese_words(text)
    position = 0
    while position < len(text):
        character = text[position]
        matches = [
            (match.end(), role)
            for role, pattern in (() if character == " " else _vocabulary())
            if (match := pattern.match(text, position)) and match.end() not in inside
        ]
        if 0 <= ord(character) - _PLACEHOLDER < len(names):
            yield names[ord(character) - _PLACEHOLDER], (position := position + 1)
        elif matches:
            end, role = max(matches, key=lambda match: match[0])
            yield _known(role, text[position:end]), (position := end)
        elif word := _LABELLED.match(text, position) or _WORD.match(text, position):
            yield _word(word[0]), (position := word.end())
        elif HAN.match(character):
            end = min(end for end in word_ends if end > position)
            yield _word(text[position:end]), (position := end)
        else:
            position += 1


def _chinese_words(text: str) -> tuple[list[int], set[int]]:
    """Where Chinese words end, and the positions inside those that no cue may cut.

    不良反应 is one word and holds no "not". 不想 may be cut, since both its parts are cues.
    """
    if not HAN.search(text):
        return [], set()
    import rjieba

    words = rjieba.cut(text, False)
    ends = list(accumulate(map(len, words)))
    inside = {
        position
        for word, end in zip(words, ends, strict=True)
        if HAN.fullmatch(word) and not _is_made_of_cues(text, end - len(word), end)
        for position in range(end - len(word) + 1, end)
    }
    return [*ends, len(text)], inside


def _is_made_of_cues(text: str, start: int, end: int) -> bool:
    if start >= end:
        return True
    steps = {m.end() for _, pattern in _vocabulary() if (m := pattern.match(text, start))}
    steps |= {start + 1} if text[start] in FILLERS else set()
    return any(_is_made_of_cues(text, step, end) for step in steps if step > start)


def _known(role: str | FacetName, words: str) -> Item:
    if isinstance(role, FacetName):
        boolean = role.boolean if isinstance(role.boolean, str) else role.boolean(words)
        return Item("facet", words, parse(boolean), role.merit, role.vague)
    if role == JUDGEMENT:
        return Item("exact", words, Term(words, JUDGEMENT))
    return Item(role, words)


def _word(word: str) -> Item:
    if word in FILLERS:
        return Item("filler", word)
    is_general = stem(word) in GENERAL or word.isdigit() or (len(word) == 1 and word.isascii())
    return Item("general" if is_general else "word", word)


def _in_context(item: Item, before: list[Item]) -> Item:
    """Settle the role of a word that depends on what stands before it."""
    last = before[-1] if before else Item("", "")
    if item.role.endswith("_verb"):
        # "Skip reviews" is a command, and "Exclude skip metastasis" names a subject.
        joined = max((n for n, other in enumerate(before) if other.role == "and"), default=-1)
        blocked = (*NAMES, "of", "exclude", "fewer")
        opens = not any(other.role in blocked for other in before[joined + 1 :])
        if opens or last.role == "is" or last.text in ("to", "please", "just"):
            return Item(item.role.removesuffix("_verb"), item.text)
        return _word(item.text) if _WORD.fullmatch(item.text) else Item("word", item.text)
    in_a_name = last.role in ("word", "general")
    if (
        in_a_name
        and item.text in ("a", "i")
        and last.text in ("vitamin", "hepatitis", "influenza", "type", "phase", "class")
    ):
        return Item("general", item.text)
    if item.text in ("care", "need", "needs", "matter", "block") and (
        in_a_name or last.role in ("of", "exclude", "fewer")
    ):
        return Item("general", item.text)  # "palliative care", "unmet need", "dark matter"
    if (
        item.text in _SYLLABLES
        and item.role == "filler"
        and last.role == "word"
        and len(last.text) == 1
    ):
        return Item("word", item.text)
    return item
