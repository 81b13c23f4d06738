"""How well a paper fits the reader's own topics, before any learning."""

from collections.abc import Sequence
from dataclasses import dataclass
from statistics import mean

from papertaste.boolean.match import is_matchable, matches, occurrences
from papertaste.boolean.tree import And, Node, Not, Or, Term, leaves
from papertaste.i18n import COMMAS, Text
from papertaste.papers.model import Paper
from papertaste.papers.text import subject_terms
from papertaste.ranking import messages

# A term in the title makes an A, and one in the abstract a B. Repetition orders them within that.
_IN_TITLE, _IN_RECORD, _REPEATED = 0.72, 0.5, 0.18
_GENERAL_WORD = 0.4  # in "migraine treatment", the first word matters more


@dataclass(frozen=True)
class Topic:
    label: Text
    tree: Node


@dataclass(frozen=True)
class TopicFit:
    score: float
    reason: Text
    topic: Topic
    words: tuple[str, ...]


def topic_fit(paper: Paper, topics: Sequence[Topic]) -> TopicFit | None:
    """The fit with the closest topic; None if there is no topic that a paper can be held to."""
    fits = [(fit, topic) for topic in topics if (fit := _fit(topic.tree, paper)) is not None]
    if not fits:
        return None
    score, topic = max(fits, key=lambda pair: pair[0])
    found = [term for term in leaves(topic.tree, wanted_only=True) if _fit(term, paper)]
    in_title = [term for term in found if occurrences(term, paper, "ti")]
    pattern = (
        messages.TOPIC_IN_TITLE
        if in_title
        else messages.TOPIC_IN_RECORD
        if found
        else messages.OFF_TOPIC
    )
    words = tuple(dict.fromkeys(term.text for term in in_title or found))[:4]
    return TopicFit(score, pattern(topic=topic.label, words=COMMAS.join(words)), topic, words)


def _fit(node: Node, paper: Paper) -> float | None:
    match node:
        case Term() if is_matchable(node):
            if not matches(node, paper):
                return 0
            times = occurrences(node, paper)
            level = _IN_TITLE if occurrences(node, paper, "ti") else _IN_RECORD
            return level + _REPEATED * times / (times + 4)
        case Or(parts):
            return max((f for part in parts if (f := _fit(part, paper)) is not None), default=None)
        case And(parts):
            fits = [(f, _weight(part)) for part in parts if (f := _fit(part, paper)) is not None]
            if not fits:
                return None
            return mean(fit * weight for fit, weight in fits) / mean(weight for _, weight in fits)
        case Term() | Not():
            return None


def _weight(node: Node) -> float:
    return _GENERAL_WORD if isinstance(node, Term) and not subject_terms(node.text) else 1
