"""Reading a topic, which may be a few words, a sentence, or Chinese."""

import re

from papertaste.boolean.parse import topic_tree
from papertaste.boolean.tree import And, Node, Not, Or, Term, all_of, any_of
from papertaste.papers.text import HAN
from papertaste.wishes.grounding import Grounder, as_words
from papertaste.wishes.model import kind_of
from papertaste.wishes.reading import read_statement

_SENTENCE = re.compile(
    r"\s*(?:i|we|my|our|i'm|i’m|we're|please|show me|looking for|interested in|(?:papers|anything"
    r"|work) (?:on|about))\s(?!and\b)",
    re.IGNORECASE,
)


def is_plain(topic: str) -> bool:
    """Check whether a topic is only English keywords, which are taken as they are."""
    if HAN.search(topic):
        return False
    return not _SENTENCE.match(topic)


def read_topic(topic: str, grounder: Grounder) -> list[Node]:
    """Return each thing that a topic names, as words that are all wanted, with their translations."""
    wishes = () if is_plain(topic) else read_statement(topic, "more", literal=True).wishes
    trees = [
        as_words(grounder.tree(wish.target) if HAN.search(topic) else wish.target)
        for wish in wishes
        if wish.sign > 0
    ]
    return trees or list(filter(None, [topic_tree(topic)]))


def searchable(node: Node) -> Node | None:
    """Return what a search can ask for: a tree without facets, Chinese words and exceptions."""
    match node:
        case Term(text):
            return (
                node
                if kind_of(node) in ("subject", "author", "journal") and not HAN.search(text)
                else None
            )
        case Not():
            return None
        case And(parts) | Or(parts):
            kept = [found for part in parts if (found := searchable(part))]
            return (all_of if isinstance(node, And) else any_of)(kept) if kept else None
