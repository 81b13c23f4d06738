"""Collect what papers are ranked by: topics, rules, preferences and the profile."""

from collections.abc import Sequence

from papertaste.boolean.keywords import either
from papertaste.boolean.parse import parse, topic_tree
from papertaste.context import Context
from papertaste.learning.beliefs import Beliefs
from papertaste.learning.progress import history
from papertaste.memory import messages as memory_messages
from papertaste.memory.profile.file import read_profile
from papertaste.memory.profile.steering import leanings
from papertaste.papers.model import Paper
from papertaste.papers.text import shortened
from papertaste.ranking import messages as ranking_messages
from papertaste.ranking.assess import Criteria, assess
from papertaste.ranking.baseline import Topic
from papertaste.ranking.model import Assessment
from papertaste.rules.model import Rule
from papertaste.settings.model import Settings


def build_criteria(context: Context, beliefs: Beliefs, rules: Sequence[Rule]) -> Criteria:
    interests, dislikes = profile_topics(context)
    topics = [*build_topics(context.settings), *interests]
    return Criteria(topics, rules, beliefs.preferences, beliefs.evaluations, dislikes)


def build_topics(settings: Settings) -> list[Topic]:
    """Turn the topics, keywords and query in the settings into topics for ranking."""
    topics = [
        Topic(ranking_messages.YOUR_TOPIC(topic=topic), tree)
        for topic in settings.topics
        if (tree := topic_tree(topic))
    ]
    keywords = settings.keywords
    trees = [keywords.search, either(keywords.optional) if keywords.optional else None]
    topics += [Topic(ranking_messages.YOUR_KEYWORDS, tree) for tree in trees if tree]
    return topics + (
        [Topic(ranking_messages.YOUR_QUERY, parse(settings.query))] if settings.query else []
    )


def profile_topics(context: Context) -> tuple[list[Topic], list[Topic]]:
    """Return the profile's interests and its dislikes, as two lists of topics."""
    by_sign: dict[int, list[Topic]] = {1: [], -1: []}
    for leaning in leanings(read_profile(context)):
        if leaning.tree:
            label = (
                memory_messages.YOUR_INTEREST if leaning.sign > 0 else memory_messages.YOUR_DISLIKE
            )
            by_sign[leaning.sign].append(
                Topic(label(words=shortened(leaning.words, 80)), leaning.tree)
            )
    return by_sign[1], by_sign[-1]


# Limits a cycle's work, however large the library grows.
_UNRATED_SAMPLE = 500


def rank_papers(
    context: Context, beliefs: Beliefs, rules: Sequence[Rule], papers: Sequence[Paper]
) -> list[Assessment]:
    """Rank papers by the current topics, rules and preferences, the best first."""
    unrated = context.store.library.unrated_sample(_UNRATED_SAMPLE) if beliefs.samples else []
    return assess(papers, build_criteria(context, beliefs, rules), unrated, history(context))
