"""Gathering all that papers are judged by."""

from collections.abc import Sequence

from papertaste.context import Context
from papertaste.cycle.learning import Beliefs
from papertaste.cycle.topics import profile_topics, topics_of
from papertaste.standards.rules import Rule
from papertaste.triage.assess import Criteria


def criteria_of(context: Context, beliefs: Beliefs, rules: Sequence[Rule]) -> Criteria:
    interests, dislikes = profile_topics(context)
    topics = [*topics_of(context.settings), *interests]
    return Criteria(topics, rules, beliefs.preferences, beliefs.evaluations, dislikes)
