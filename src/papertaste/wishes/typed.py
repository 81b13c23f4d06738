"""Validating wishes that a language model or an agent hands over as JSON.

    [{"direction": "less", "quote": "no reviews", "match": "review[design]", "scope": null}]

`FORMAT` explains this value to whoever writes it.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Annotated

import msgspec
from msgspec import Meta

from papertaste.boolean.parse import parse
from papertaste.boolean.tree import And, Node, Not, Or, Term, all_of, any_of, leaves, render
from papertaste.errors import PapertasteError
from papertaste.i18n import Text
from papertaste.papers.facets import is_facet
from papertaste.papers.facets.names import canonical, comparison, facet_values
from papertaste.papers.stop_words import GRAMMAR
from papertaste.papers.text import HAN, clean, folded, shortened, stem
from papertaste.wishes import typed_messages as messages
from papertaste.wishes.model import JUDGEMENT, Direction, Reading, Wish, kind_of
from papertaste.wishes.reading import MOST_WISHES
from papertaste.wishes.scanning import LONGEST
from papertaste.wishes.words.everyday import FILLERS

_MOST_TERMS, _LONGEST_TERM, _LONGEST_MATCH = 12, 80, 500
_WORD = re.compile(r"[\u3400-\u9fff]+|[^\W_\u3400-\u9fff]+")
_OWN_WORDS = ("", "au", "ta", JUDGEMENT)  # the fields whose text is the reader's
_NAMED_AMOUNTS = {"n": ("small", "large"), "weeks": ("short", "long"), "year": ("old", "recent")}

FORMAT = "\n".join(
    [
        f"A list of at most {MOST_WISHES} wishes. Each is an object with these keys:",
        '- "direction": "more", "less" or "only".',
        '- "quote": the part of the reader\'s words that states the wish, copied exactly.',
        '- "match": the papers that it is about, as terms joined by AND, OR and NOT.',
        '- "scope", if the wish holds only among papers on one subject: that subject.',
        "A term is one of these:",
        '- A subject, in double quotes: "WORDS".',
        '- An author or a journal: "NAME"[au], "NAME"[ta].',
        '- A quality that takes judgement to see, such as funding or novelty: "WORDS"[judgement].',
        "- A study facet: VALUE[FIELD]. The fields and their values are:",
        *(f"  {field}: {', '.join(values)}" for field, values in facet_values().items()),
        "  n (participants): small, large, or a comparison such as <50",
        "  weeks (duration): short, long, or a comparison",
        "  year: old, recent, or a comparison",
        "WORDS and NAME must be the reader's own words. Do not translate them or add synonyms.",
    ]
)


class TypedWish(msgspec.Struct, forbid_unknown_fields=True):
    direction: Direction
    quote: Annotated[str, Meta(max_length=LONGEST)]
    match: Annotated[str, Meta(max_length=_LONGEST_MATCH)]
    scope: Annotated[str, Meta(max_length=_LONGEST_MATCH)] | None = None


@dataclass(frozen=True)
class TypedReading:
    """The wishes that passed. `refusals` says why each of the others did not."""

    reading: Reading
    refusals: tuple[Text, ...]


def read_typed(value: object, words: str) -> TypedReading:
    """Turn a JSON value into the wishes that it finds in the reader's `words`.

    A value of the wrong shape raises an error. A wish is left out if it uses an unknown facet, or
    names something that the reader did not.
    """
    try:
        items = msgspec.convert(value, Annotated[list[TypedWish], Meta(max_length=MOST_WISHES)])
    except (msgspec.ValidationError, UnicodeError) as error:
        raise PapertasteError(messages.BAD_SHAPE(cause=_shown(str(error), 160))) from error
    wishes: dict[str, Wish] = {}
    refusals, unread = [], []
    for item in items:
        try:
            wish = _wish(item, words)
            if wishes.setdefault(wish.key, wish) != wish and wishes[wish.key].sign != wish.sign:
                raise PapertasteError(messages.CONTRADICTS)
        except PapertasteError as error:
            refusals.append(messages.LEFT_OUT(match=_shown(item.match), cause=error.message))
            unread += [clean(item.quote)] if _is_quoted(item.quote, words) else []
    reading = Reading(tuple(wishes.values()), tuple(dict.fromkeys(unread)) if wishes else (words,))
    return TypedReading(reading, tuple(refusals))


def _wish(item: TypedWish, words: str) -> Wish:
    if not _is_quoted(item.quote, words):
        raise PapertasteError(messages.NOT_SAID(words=_shown(item.quote)))
    direction, target = item.direction, _tree(item.match, words)
    if isinstance(target, Not) and not _names_papers(target):
        # Ranking follows what a wish names, so "more NOT x" becomes "less x".
        direction, target = "only" if direction == "less" else "less", target.part
    if not _names_papers(target):
        raise PapertasteError(messages.ONLY_NEGATED)
    scope = _tree(item.scope, words) if item.scope and item.scope.strip() else None
    if scope and not (_names_papers(scope) and all(not term.field for term in leaves(scope))):
        raise PapertasteError(messages.BAD_SCOPE)
    return Wish(direction, target, scope)


def _tree(text: str, words: str) -> Node:
    tree = parse(clean(text))
    terms = list(leaves(tree))
    if len(terms) > _MOST_TERMS or any(len(term.text) > _LONGEST_TERM for term in terms):
        raise PapertasteError(messages.TOO_LARGE(terms=_MOST_TERMS, length=_LONGEST_TERM))
    return _checked(tree, words)


def _checked(node: Node, words: str) -> Node:
    """Check each term, and spell it as the built-in reader does, so that equal wishes share an id."""
    match node:
        case Term(text, field) if field in _OWN_WORDS:
            if "*" in text or not _has_content(text) or not _is_made_of(text, words):
                raise PapertasteError(messages.NOT_SAID(words=_shown(text)))
            return node if field in ("au", "ta") else Term(folded(text), field)
        case Term():
            return _facet(node, words)
        case Not(part):
            return Not(_checked(part, words))
        case And(parts):
            # A phrase whose quotation marks were forgotten is still one subject.
            bare = [part.text for part in parts if isinstance(part, Term) and not part.field]
            if len(bare) == len(parts) and folded(" ".join(bare)) in folded(words):
                return _checked(Term(" ".join(bare)), words)
            return all_of(_checked(part, words) for part in parts)
        case Or(parts):
            return any_of(_checked(part, words) for part in parts)


def _facet(term: Term, words: str) -> Term:
    field, value = term.field, folded(term.text)
    if value in _NAMED_AMOUNTS.get(field, ()):
        return Term(value, field)
    if not is_facet(field, value):
        raise PapertasteError(messages.UNKNOWN_FACET(term=_shown(render(term))))
    amount = comparison(field, value)
    # Months and years are converted to weeks, so a duration need not be the reader's own number.
    numbers = re.findall(r"\d+", re.sub(r"(?<=\d),(?=\d{3})", "", folded(words)))
    if amount and field != "weeks" and str(amount.limit) not in numbers:
        raise PapertasteError(messages.NOT_SAID(words=amount.limit))
    return Term(canonical(field, value), field)


def _names_papers(node: Node) -> bool:
    """Whether a tree says what its papers are, and not only what they are not."""
    match node:
        case Term():
            return True
        case Not(part):
            return all(kind_of(term) == "facet" for term in leaves(part))
        case And(parts):
            return any(map(_names_papers, parts))
        case Or(parts):
            return all(map(_names_papers, parts))


def _is_quoted(quote: str, words: str) -> bool:
    return _has_content(quote) and " ".join(_words(quote)) in " ".join(_words(words))


def _is_made_of(text: str, words: str) -> bool:
    """Whether the reader used each word of a text. Order, case and plurals do not count."""
    used, line = set(map(stem, _words(words))), folded(words)
    return all(
        word in line if HAN.match(word) else stem(word) in used or word in GRAMMAR
        for word in _words(text)
    )


def _has_content(text: str) -> bool:
    return any(word not in GRAMMAR and word not in FILLERS for word in _words(text))


def _words(text: str) -> Iterator[str]:
    return (word[0] for word in _WORD.finditer(folded(text)))


def _shown(text: str, limit: int = 80) -> str:
    return shortened(clean(text), limit)
