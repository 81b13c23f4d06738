"""The baseline score: how well a paper fits the reader's topics, before any learning."""

from collections.abc import Sequence
from dataclasses import dataclass
from statistics import mean

from papertaste.boolean.match import is_searchable, matches, occurrences
from papertaste.boolean.tree import And, Node, Not, Or, Term, leaves
from papertaste.i18n import COMMAS, Text
from papertaste.papers.model import Paper
from papertaste.papers.text import subject_terms
from papertaste.ranking import messages
from papertaste.ranking.parameters import DEFAULTS, TopicParameters


@dataclass(frozen=True)
class Topic:
    """A topic, keyword list or query of the reader's, as a Boolean tree with a name."""

    label: Text
    tree: Node
    has_interest: bool = False  # if so, that interest decides which papers are its own


@dataclass(frozen=True)
class TopicFit:
    """How well a paper fits a topic, and which of the topic's words it contains."""

    score: float
    reason: Text
    topic: Topic
    words: tuple[str, ...]


def topic_fit(
    paper: Paper, topics: Sequence[Topic], parameters: TopicParameters = DEFAULTS.topics
) -> TopicFit | None:
    """Return the fit with the best topic, or None if no topic can be checked against a record."""
    fits = [
        (fit, topic)
        for topic in topics
        if (fit := _score_tree(topic.tree, paper, parameters)) is not None
    ]
    if not fits:
        return None
    score, topic = max(fits, key=lambda pair: pair[0])
    present = [
        term
        for term in leaves(topic.tree, wanted_only=True)
        if _score_tree(term, paper, parameters)
    ]
    in_title = [term for term in present if occurrences(term, paper, "ti")]
    message = (
        messages.OFF_TOPIC
        if not present
        else messages.TOPIC_IN_PART
        if score < parameters.min_fit_to_belong
        else messages.TOPIC_IN_TITLE
        if in_title
        else messages.TOPIC_IN_RECORD
    )
    named = in_title if message is messages.TOPIC_IN_TITLE else present
    words = tuple(dict.fromkeys(term.text for term in named))[:4]
    return TopicFit(score, message(topic=topic.label, words=COMMAS.join(words)), topic, words)


def _score_tree(node: Node, paper: Paper, parameters: TopicParameters) -> float | None:
    """Score a tree: OR takes its best part, and AND the weighted mean of its parts."""
    match node:
        case Term() if is_searchable(node):
            if not matches(node, paper):
                return 0
            times = occurrences(node, paper)
            level = parameters.in_title if occurrences(node, paper, "ti") else parameters.in_record
            return level + parameters.repetition_bonus * times / (
                times + parameters.repetitions_for_half
            )
        case Or(parts):
            return max(
                (
                    fit
                    for part in parts
                    if (fit := _score_tree(part, paper, parameters)) is not None
                ),
                default=None,
            )
        case And(parts):
            fits = [
                (fit, _weight(part, parameters))
                for part in parts
                if (fit := _score_tree(part, paper, parameters)) is not None
            ]
            if not fits:
                return None
            return mean(fit * weight for fit, weight in fits) / mean(weight for _, weight in fits)
        case Term() | Not():
            return None


def _weight(node: Node, parameters: TopicParameters) -> float:
    return parameters.general_word if isinstance(node, Term) and not subject_terms(node.text) else 1
