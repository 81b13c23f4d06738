"""Putting wishes into words for the reader, and into tags for the files that store them."""

import re
from collections.abc import Iterator, Sequence
from functools import cache

from papertaste.boolean.parse import parse
from papertaste.boolean.tree import And, Node, Not, Or, Term, all_of, render
from papertaste.i18n import QUOTED, Text
from papertaste.papers.designs import designs_named, part_named
from papertaste.papers.facets import facet_name, is_facet
from papertaste.wishes import messages
from papertaste.wishes.model import RECENT_YEARS, Wish, workable

_TAGS = re.compile(
    r"(?P<only>\[only\] )?(?:\[within: (?P<scope>.*?)\] )?"
    r"[\[［【]\s*(?:match|匹配)\s*[:：](?P<target>.*)[\]］】]",
    re.IGNORECASE,
)


def describe(tree: Node) -> Text:
    """Put a tree into words, for a reader who does not read Boolean."""
    if tree in _usual_names():
        return _usual_names()[tree]
    match tree:
        case Term(text, "au"):
            return messages.BY_AUTHOR(name=text)
        case Term(text, "ta"):
            return messages.IN_JOURNAL(name=text)
        case Term("old" | "recent" as age, "year"):
            return messages.AGES[age](years=RECENT_YEARS)
        case Term(text, field):
            return facet_name(field, text) if is_facet(field, text) else QUOTED(words=text)
        case Not(part):
            return messages.NOT(part=_describe_part(part))
        case And(parts):
            return messages.AND.join(_describe_all(parts))
        case Or(parts):
            return messages.OR.join(map(_describe_part, parts))


def _describe_all(parts: Sequence[Node]) -> Iterator[Text]:
    """Describe each part, and as one the two that a single name was read into."""
    rest = list(parts)
    while rest:
        size = 2 if And(tuple(rest[:2])) in _usual_names() else 1
        yield _describe_part(all_of(rest[:size]))
        del rest[:size]


@cache
def _usual_names() -> dict[Node, Text]:
    """The plain names of the Booleans that the names of facets are read into."""
    names = {parse(boolean): name for boolean, name in messages.BOOLEAN_NAMES.items()}
    for words, name in messages.PART_NAMES.items():
        ((design, _),) = designs_named(words)
        names[parse(f"{design}[design] AND ({part_named(words)})")] = name
    return names


def _describe_part(part: Node) -> Text:
    is_group = isinstance(part, And | Or) and part not in _usual_names()
    return messages.GROUP(part=describe(part)) if is_group else describe(part)


def describe_wish(wish: Wish) -> Text:
    words = messages.DIRECTIONS[wish.direction](name=describe(wish.target))
    return messages.WITHIN(wish=words, scope=describe(wish.scope)) if wish.scope else words


def write_tags(wish: Wish) -> str:
    """Write all of a wish but its sign, as in "[only] [within: migraine] [match: adults[age]]"."""
    only = "[only] " * (wish.direction == "only")
    scope = f"[within: {render(wish.scope)}] " if wish.scope else ""
    return f"{only}{scope}[match: {render(wish.target)}]"


def read_tags(text: str, sign: int) -> Wish | None:
    """Return the wish that the tags in a text state, if it has any. A bad Boolean raises an error."""
    if not (tags := _TAGS.search(text)):
        return None
    wish = Wish(
        "less" if sign < 0 else "only" if tags["only"] else "more",
        parse(tags["target"]),
        parse(tags["scope"]) if tags["scope"] else None,
    )
    return workable(wish)


def without_tags(text: str) -> str:
    return _TAGS.sub("", text).strip()
