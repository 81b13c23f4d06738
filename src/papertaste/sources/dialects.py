"""Translates the user's searches into the query syntax of a service, or into a local filter."""

import re
from collections.abc import Callable, Mapping, Sequence, Sized
from typing import NamedTuple, Protocol

from papertaste.boolean.tree import And, Node, Not, Term, all_of, any_of, negated, render
from papertaste.papers.model import Paper

_MAX_FORMS = 3


class WordIndex(Protocol):
    """An index of the words in a sample of papers."""

    def beginning_with(self, prefix: str) -> list[str]: ...
    def find(self, node: Node) -> Sized: ...


class Dialect(NamedTuple):
    """The query syntax of a service."""

    fields: Mapping[str, str]  # its field for each PubMed tag; terms with other tags are dropped
    write: Callable[[Node], str] = render
    has_wildcards: bool = True

    def supports(self, term: Term) -> bool:
        return _tag(term) in self.fields

    def query(self, trees: Sequence[Node], index: WordIndex | None = None) -> str:
        """Join the searches with OR. The result is empty if the service supports none of them.

        For a service without wildcards, `index` gives the full words that replace "gepant*".
        """
        in_own_fields = _translate_all(
            self.narrowed(trees, index), lambda term: Term(term.text, self.fields[_tag(term)])
        )
        return " OR ".join(dict.fromkeys(f"({self.write(tree)})" for tree in in_own_fields))

    def narrowed(self, trees: Sequence[Node], index: WordIndex | None = None) -> list[Node]:
        """Return what the service is asked, still with PubMed's tags, to match it with a paper."""

        def narrow(term: Term) -> Node | None:
            if not self.supports(term):
                return None
            forms = [term.text] if self.has_wildcards else _expand_wildcard(term.text, index)
            return any_of(Term(form, term.field) for form in forms) if forms else None

        return _translate_all(trees, narrow)


def local_filter(trees: Sequence[Node]) -> Callable[[Paper], bool]:
    """Build a test of whether a paper matches any search, for services that cannot be searched."""
    from papertaste.boolean.match import matches  # not needed to read the settings

    translated = local_trees(trees)
    return lambda paper: any(matches(tree, paper) for tree in translated)


def local_trees(trees: Sequence[Node]) -> list[Node]:
    """Adapt the searches to records without MeSH: a heading is matched as ordinary words."""
    from papertaste.boolean.match import is_searchable

    def translate_term(term: Term) -> Term | None:
        if _tag(term) in ("mh", "majr"):
            return Term(term.text)
        return term if is_searchable(term) and _tag(term) != "pt" else None

    return _translate_all(trees, translate_term)


def _tag(term: Term) -> str:
    return term.field.partition(":")[0]


def _expand_wildcard(text: str, index: WordIndex | None) -> list[str]:
    """Return the most common full forms of a phrase that ends in *, or else the phrase without *."""
    *leading, last = re.findall(r"(?:[^\W_]|\*)+", text) or [""]
    counts = {}
    if index is not None and last.endswith("*") and len(last) > 1:
        phrases = (" ".join([*leading, word]) for word in index.beginning_with(last[:-1].lower()))
        counts = {phrase: len(index.find(Term(phrase, "tiab"))) for phrase in phrases}
    common = sorted(filter(counts.get, counts), key=lambda phrase: -counts[phrase])[:_MAX_FORMS]
    return common or list(filter(None, [" ".join([*leading, last]).replace("*", "").strip()]))


def _translate_all(trees: Sequence[Node], translate: Callable[[Term], Node | None]) -> list[Node]:
    translated = (_translate(tree, translate) for tree in trees)
    return [tree for tree in translated if tree and not isinstance(tree, Not)]


def _translate(
    node: Node, translate: Callable[[Term], Node | None], excluded: bool = False
) -> Node | None:
    """Translate each term and drop the unsupported ones. Return None if nothing is left to find."""
    if isinstance(node, Term):
        return translate(node)
    if isinstance(node, Not):
        inner = _translate(node.part, translate, not excluded)
        return None if inner is None else negated(inner)
    translated = (_translate(part, translate, excluded) for part in node.parts)
    parts = [part for part in translated if part is not None]
    if excluded and isinstance(node, And) and len(parts) < len(node.parts):
        return None  # NOT (a AND b) must not become NOT a, which would exclude more
    wanted = [part for part in parts if not isinstance(part, Not)]
    if not wanted:
        return None
    return all_of(parts) if isinstance(node, And) else any_of(wanted)
