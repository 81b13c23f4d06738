"""Cutting a reader's words into clauses."""

import re
from dataclasses import dataclass, field, replace
from itertools import pairwise

from papertaste.boolean.tree import Term
from papertaste.papers.text import folded
from papertaste.wishes.items import BREAKS, PLACEHOLDER, Item, in_context, items_of
from papertaste.wishes.model import Glossary
from papertaste.wishes.proper_names import proper_names
from papertaste.wishes.words.cues import CUES, FORMERLY
from papertaste.wishes.words.everyday import ALSO_IN_NAMES

LONGEST = 2000  # characters that are read; the rest is not understood

_IDLE = ("you", "可以", "了", "就")  # fillers that change no request
_ABBREVIATION = re.compile(r"\b(?:(?:St|Dr|Prof|vs|al|[A-Za-z]\.[A-Za-z])\.|[A-Z]\.(?= [a-z]))")
_EXAMPLES = re.compile(r"\((?:e\.?g|such as|for example|例如|比如|如)[^()]*\)")


@dataclass
class Clause:
    items: list[Item] = field(default_factory=list)
    opener: str = "stop"  # "stop", "comma", "but", "although", "because" or "unless"
    conceded: bool = False  # it admits something, as in "although ..." or before a "but"
    text: str = ""
    source: str = ""  # all that the reader wrote, folded
    names: tuple[Item, ...] = ()  # the items of the source that name papers, once talk is taken out

    @property
    def is_plain(self) -> bool:
        """Whether the grammar knows the role of every word, and meets at most two cues."""
        cues = [item for item in self.items if item.role in CUES]
        return len(cues) <= 2 and all(i.role != "filler" or i.text in _IDLE for i in self.items)

    @property
    def is_past(self) -> bool:
        """Whether it tells what the reader once did or wanted."""
        is_changed = self.has("not", "exclude", "fewer", "blame") or "现在" in self.text
        return bool(re.search(FORMERLY, self.text)) and not is_changed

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
    text = re.sub(r"(?<=[a-z]) \(([^()]+)\)", _as_condition, text)
    # In "I am writing a review of X", the review is the reader's own.
    text = re.sub(r"(写.{1,30}?)(?:的|方面的)?(?:综述|系统评价|meta ?分析)", r"\1", text)
    clauses, start, position = [Clause(source=text)], 0, 0
    for item, end in items_of(text, names):
        clause = clauses[-1]
        if item.role in (*BREAKS, "but", "although", "because", "unless"):
            clause.conceded |= item.role == "but" or (
                item.role == "although" and not text[end:].strip(" .")[:1].isalnum()
            )
            if item.role == "but" and not clause.items and clauses[1:] and clause.opener == "comma":
                clauses[-2].conceded = True
            clauses.append(Clause([], item.role, item.role == "although", source=text))
            start = end
        else:
            if (
                item.role in ("word", "general")
                and clause.items
                and clause.items[-1].text in ALSO_IN_NAMES
            ):
                clause.items[-1] = replace(clause.items[-1], role="general")
            clause.items.append(replace(in_context(item, clause.items), span=(position, end)))
            clause.text = (
                text[start:end]
                .strip()
                .translate({PLACEHOLDER + n: name.text for n, name in enumerate(names)})
            )
        position = end
    return _without_empty(clauses)


def _as_condition(brackets: re.Match[str]) -> str:
    """Read "depression (adults)" as "depression in adults"."""
    is_facet = [item.role for item, _ in items_of(brackets[1], [])] == ["facet"]
    return f" in {brackets[1]}" if is_facet else brackets[0]


def glosses(text: str) -> Glossary:
    """Return the English names that a text gives its Chinese words, as in 针灸（acupuncture）."""
    pairs = (pair for clause in clauses_of(text) for pair in pairwise(clause.items))
    return tuple(
        (word.text, (folded(gloss.text),)) for word, gloss in pairs if gloss.role == "gloss"
    )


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
        return f" {chr(PLACEHOLDER + len(names) - 1)} "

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
