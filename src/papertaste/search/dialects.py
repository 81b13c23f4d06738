"""The same searches in the syntax of PMC and of arXiv, and as a filter of preprints."""

import re
from collections.abc import Callable, Iterator, Sequence

from papertaste.boolean.match import is_matchable, matches
from papertaste.boolean.tree import OPERATORS, And, Node, Not, Term, all_of, any_of, negated, render
from papertaste.papers.model import Paper
from papertaste.search.concordance import Concordance

_PMC_FIELDS = {
    "": "tiab",
    "tw": "tiab",
    "all": "tiab",
    "tiab": "tiab",
    "ti": "ti",
    "ab": "ab",
    "mh": "mh",
    "majr": "mh",
    "au": "au",
    "ta": "journal",
}
_ARXIV_FIELDS = {
    "": "all",
    "tw": "all",
    "all": "all",
    "tiab": "all",
    "ti": "ti",
    "ab": "abs",
    "au": "au",
    "ta": "jr",
}
_MOST_FORMS = 3


def _translated(
    node: Node, each: Callable[[Term], Node | None], excluded: bool = False
) -> Node | None:
    """A tree without the terms that a service has no field for; None if nothing is left to find."""
    if isinstance(node, Term):
        return each(node)
    if isinstance(node, Not):
        inner = _translated(node.part, each, not excluded)
        return None if inner is None else negated(inner)
    parts = [part for one in node.parts if (part := _translated(one, each, excluded)) is not None]
    if excluded and isinstance(node, And) and len(parts) < len(node.parts):
        return None  # a part of a condition would exclude more than the whole
    wanted = [part for part in parts if not isinstance(part, Not)]
    if not wanted:
        return None
    return all_of(parts) if isinstance(node, And) else any_of(wanted)


def _joined(
    trees: Sequence[Node], each: Callable[[Term], Node | None], write: Callable[[Node], str]
) -> str:
    kept = (_translated(tree, each) for tree in trees)
    written = (f"({write(tree)})" for tree in kept if tree and not isinstance(tree, Not))
    return " OR ".join(dict.fromkeys(written))


def pmc_query(trees: Sequence[Node]) -> str:
    """A word with no tag is tagged, since PMC would look for it in the full text."""

    def each(term: Term) -> Term | None:
        field = _PMC_FIELDS.get(term.field.partition(":")[0])
        return Term(term.text, field) if field else None

    return _joined(trees, each, render)


def arxiv_query(trees: Sequence[Node], index: Concordance) -> str:
    """arXiv has no MeSH, and documents no wildcard: a stem is spelt out in its commonest forms."""

    def forms(text: str) -> Iterator[str]:
        *leading, last = re.findall(r"(?:[^\W_]|\*)+", text) or [""]
        words = (
            index.beginning_with(last[:-1].lower()) if last.endswith("*") and len(last) > 1 else []
        )
        uses = {
            (phrase := " ".join([*leading, w])): len(index.find(Term(phrase, "tiab")))
            for w in words
        }
        common = sorted(filter(uses.get, uses), key=lambda phrase: -uses[phrase])[:_MOST_FORMS]
        yield from common or filter(None, [" ".join([*leading, last]).replace("*", "").strip()])

    def each(term: Term) -> Node | None:
        field = _ARXIV_FIELDS.get(term.field.partition(":")[0])
        spelt = [Term(form, field) for form in forms(term.text)] if field else []
        return any_of(spelt) if spelt else None

    return _joined(trees, each, lambda tree: render(tree, _prefixed, "ANDNOT"))


def preprint_filter(trees: Sequence[Node]) -> Callable[[Paper], bool]:
    """For servers that cannot be searched. A preprint has no MeSH, so a heading counts as words."""

    def each(term: Term) -> Term | None:
        field = term.field.partition(":")[0]
        if field in ("mh", "majr"):
            return Term(term.text)
        return term if is_matchable(term) and field != "pt" else None

    kept = [one for tree in trees if (one := _translated(tree, each)) and not isinstance(one, Not)]
    return lambda paper: any(matches(tree, paper) for tree in kept)


def _prefixed(term: Term) -> str:
    bare = term.text.isalnum() and term.text.upper() not in (*OPERATORS, "ANDNOT")
    return f"{term.field}:{term.text}" if bare else f'{term.field}:"{term.text}"'


def left_out(term: Term) -> bool:
    """Whether PMC or arXiv has no field for one of the reader's own terms."""
    return term.field.partition(":")[0] not in _ARXIV_FIELDS
