"""The reader's topics, own query and profile, as searches and as something to rank by."""

import re
from collections.abc import Sequence
from unicodedata import normalize

from papertaste.boolean.parse import parse, plain_syntax, topic_tree
from papertaste.boolean.tree import (
    OPERATORS,
    And,
    Node,
    Not,
    Or,
    Term,
    all_of,
    any_of,
    leaves,
    render,
)
from papertaste.context import Context
from papertaste.i18n import Text
from papertaste.memory import messages as memory_messages
from papertaste.memory.profile.file import read_profile
from papertaste.memory.profile.steering import leanings
from papertaste.papers.text import HAN, shortened, subject_terms
from papertaste.ranking import messages as ranking_messages
from papertaste.rules import messages as rules_messages
from papertaste.search.model import Search
from papertaste.search.profile_search import ProfileSearch
from papertaste.settings.model import Settings
from papertaste.sources import messages

_MOST_PROFILE_SEARCHES = 8


def topic_warnings(settings: Settings) -> list[Text]:
    warnings = []
    for topic in settings.topics:
        if HAN.search(topic):
            warnings.append(messages.CHINESE_TOPIC(topic=topic))
        if re.search(r"\b(or|not)\b|\[\w+\]|\*", topic, re.IGNORECASE):
            warnings.append(messages.TOPIC_IS_TEXT(topic=topic))
    if settings.excluded_keywords and not settings.required_keywords:
        warnings.append(rules_messages.EXCLUDED_ALONE)
    return warnings


def own_searches(settings: Settings, *, with_topics: bool = True) -> list[Search]:
    """Topics go as bare words, which PubMed maps to MeSH; the reader's query goes as written."""
    searches = {}
    for topic in settings.topics if with_topics else ():
        words = re.findall(r"[^\W_]+(?:[-'][^\W_]+)*", HAN.sub(" ", normalize("NFKC", topic)))
        query = " ".join(word for word in words if word.upper() not in OPERATORS)
        if tree := topic_tree(query):
            searches[query] = ranking_messages.YOUR_TOPIC(topic=topic), tree
    if tree := settings.keywords.search:
        searches[render(tree)] = ranking_messages.YOUR_KEYWORDS, tree
    if settings.query:
        searches[plain_syntax(settings.query)] = ranking_messages.YOUR_QUERY, parse(settings.query)
    return [
        Search(f"pubmed:{query}", label, query, tree) for query, (label, tree) in searches.items()
    ]


def profile_searches(context: Context, own: Sequence[Search]) -> list[Search]:
    """A search for each interest: the reader's own lines first, then the newest notes.

    They only add to the query. A dislike never narrows it.
    """
    interests = [one for one in leanings(read_profile(context)) if one.sign > 0]
    notes = [one for one in reversed(interests) if one.is_note]
    searches: dict[str, Search] = {}
    for one in [*(one for one in interests if not one.is_note), *notes]:
        tree = _searchable(one.tree) if one.tree else None
        words = [word for term in leaves(tree) for word in term.text.split()] if tree else []
        # One word from a remark is too slight a ground for all that it would bring in.
        enough = any(map(subject_terms, words)) and len(words) > one.is_note
        if tree and enough and all(tree != search.tree for search in own):
            label, query = (
                memory_messages.YOUR_INTEREST(words=shortened(one.words, 80)),
                render(tree),
            )
            searches[query] = ProfileSearch(
                f"pubmed:{query}", label, query, tree, one.words, one.evidence
            )
    return list(searches.values())[:_MOST_PROFILE_SEARCHES]


def _searchable(node: Node) -> Node | None:
    """Without its study types, Chinese words and exceptions, which are left to the ranking."""
    match node:
        case Term(text, field):
            return None if field == "design" or HAN.search(text) else node
        case Not():
            return None
        case And(parts) | Or(parts):
            kept = [found for part in parts if (found := _searchable(part))]
            return (all_of if isinstance(node, And) else any_of)(kept) if kept else None
