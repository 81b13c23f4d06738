"""Sorting the reader's marks into interests: one for each typed topic, and those that keeps reveal."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from papertaste.boolean.tree import Node, any_of
from papertaste.papers.text import terms
from papertaste.taste import subjects
from papertaste.taste.evidence import Sample
from papertaste.taste.membership import Subject, find_homes
from papertaste.taste.model import Arrangement, Evaluation


@dataclass
class Group:
    """The marks of one interest. Its id is empty unless the arrangement gives it one."""

    interest_id: str = ""
    topics: dict[str, Node] = field(default_factory=dict)
    samples: list[Sample] = field(default_factory=list)

    @property
    def tree(self) -> Node | None:
        return any_of(self.topics.values()) if self.topics else None

    @property
    def subject(self) -> Subject:
        return Subject(self.tree, [sample.paper for sample in self.samples if sample.score > 0])


def group_marks(
    samples: Sequence[Sample],
    topics: Mapping[str, Node],
    arrangement: Arrangement,
    evaluations: Sequence[Evaluation],
) -> tuple[list[Group], list[Sample]]:
    """Return the interests, the largest first, and the drops and unclear marks that fit none."""
    given: dict[str, Group] = {}
    for topic, tree in topics.items():
        name = arrangement.topics.get(topic, "")
        given.setdefault(name or topic, Group(name)).topics[topic] = tree
    # Keeps alone shape the interests: drops are near misses, and would blur them.
    keeps = []
    for sample in (sample for sample in samples if sample.score > 0):
        if name := arrangement.homes.get(sample.paper.id, ""):
            given.setdefault(name, Group(name)).samples.append(sample)
        else:
            keeps.append(sample)
    groups = list(given.values())
    # The first round places keeps by the topics' words, and the second by their likeness to those.
    rest = _place(_place(keeps, groups), groups)
    groups += [Group(samples=part) for part in by_subject(rest)]
    for evaluation in evaluations:
        if evaluation.anchors and not evaluation.withdrawn:
            groups += _split_off(groups, evaluation)
    groups.sort(key=lambda group: -len(group.samples))
    others = [sample for sample in samples if sample.score <= 0]
    return groups, _place(others, [group for group in groups if group.samples])


def by_subject(samples: Sequence[Sample]) -> list[list[Sample]]:
    groups = subjects.group_by_subject([sample.paper for sample in samples])
    return [[samples[n] for n in group] for group in sorted(groups, key=len, reverse=True)]


def _place(samples: Sequence[Sample], groups: Sequence[Group]) -> list[Sample]:
    """Add each sample to the group that it fits, and return those that fit none."""
    homes = find_homes([sample.paper for sample in samples], [group.subject for group in groups])
    rest: list[Sample] = []
    for sample, home in zip(samples, homes, strict=True):
        (rest if home is None else groups[home].samples).append(sample)
    return rest


def _split_off(groups: Sequence[Group], asked: Evaluation) -> list[Group]:
    """Halve the interest that now holds most of the papers that the reader was looking at."""
    anchors = set(asked.anchors)

    def count(group: Group) -> int:
        return sum(sample.paper.id in anchors for sample in group.samples)

    group = max(groups, key=count, default=Group())
    if 2 * count(group) <= len(anchors):
        return []
    halves = subjects.split_in_two([sample.paper for sample in group.samples], terms(asked.text))
    parts = sorted(([group.samples[n] for n in half] for half in halves), key=len, reverse=True)
    group.samples = parts[0]
    return [Group(samples=part) for part in parts[1:]]
