"""Fitting the interests' clauses into one query of a readable length."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace

from papertaste.boolean.match import matches
from papertaste.boolean.tree import Node, all_of, negated, render
from papertaste.papers.model import Paper
from papertaste.search import messages
from papertaste.search.blocks import BlockBuilder, block_tree
from papertaste.search.concordance import Concordance
from papertaste.search.exclusions import Exclusion
from papertaste.search.model import Clause, Knowledge, Recall, Search
from papertaste.taste.model import Cluster

MOST_CHARACTERS = 1500
_LEAST_ROOM = 750  # however long the reader's own query is
_MOST_INTERESTS = 20
_MOST_RESCUED = 12  # the latest keeps that nothing else finds
_TRUSTED_RANKS = 3  # further clauses wait until PubMed has counted them
_FOLDS, _MOST_HELD_OUT = 4, 200


@dataclass
class Block:
    interest: Cluster
    unwanted: list[Node]
    clauses: list[Clause] = field(default_factory=list)

    @property
    def tree(self) -> Node:
        return all_of([block_tree(self.clauses), *map(negated, self.unwanted)])

    @property
    def search(self) -> Search:
        label = messages.LEARNED_SEARCH(name=self.interest.name)
        return Search(self.interest.cluster_id, label, render(self.tree), self.tree)


@dataclass(frozen=True)
class Plan:
    own: Sequence[Search]
    blocks: list[Block]
    wanted: list[Clause]  # in order of need, with those that did not get in
    too_broad: dict[Clause, float]

    @property
    def searches(self) -> list[Search]:
        return [*self.own, *(block.search for block in self.blocks)]

    @property
    def pubmed(self) -> str:
        return " OR ".join(f"({search.query})" for search in self.searches)


@dataclass(frozen=True)
class Planner:
    own: Sequence[Search]
    interests: Sequence[Cluster]
    keeps: Sequence[Paper]  # the oldest first
    exclusions: Sequence[Exclusion]
    index: Concordance

    def plan(self, knowledge: Knowledge, *, hold_back: bool = True) -> Plan:
        """With `hold_back`, lesser clauses that PubMed has not counted wait, once it has counted any."""
        blocks = {c.cluster_id: Block(c, self._unwanted(c)) for c in self.interests}
        too_broad: dict[Clause, float] = {}
        offers = sorted(self._offers(knowledge, too_broad), key=lambda offer: offer[0])
        room = max(_LEAST_ROOM, MOST_CHARACTERS - sum(len(search.query) + 6 for search in self.own))
        for rank, cluster_id, clause in offers:
            unchecked = knowledge.weekly_hits and render(clause.tree) not in knowledge.weekly_hits
            if hold_back and unchecked and rank >= _TRUSTED_RANKS:
                continue
            blocks[cluster_id].clauses.append(clause)
            if (
                sum(len(render(block.tree)) + 6 for block in blocks.values() if block.clauses)
                > room
            ):
                blocks[cluster_id].clauses.pop()
        filled = [block for block in blocks.values() if block.clauses]
        return Plan(self.own, filled, [clause for _, _, clause in offers], too_broad)

    def _unwanted(self, interest: Cluster) -> list[Node]:
        return [
            e.tree
            for e in self.exclusions
            if e.accepted and e.boundary.parent_id in ("", interest.cluster_id)
        ]

    def _offers(
        self, knowledge: Knowledge, too_broad: dict[Clause, float]
    ) -> Iterator[tuple[int, str, Clause]]:
        """Each clause with its rank. Interests take turns, so a large one cannot use all the room."""
        known = {paper.id for paper in self.keeps}
        members = {
            c.cluster_id: [s.paper for s in c.keeps if s.paper.id in known] for c in self.interests
        }
        home = {paper.id: name for name, papers in members.items() for paper in papers}
        builders: dict[str, BlockBuilder] = {}

        def builder(name: str) -> BlockBuilder:
            if name not in builders:
                builders[name] = BlockBuilder(members[name], self.index, knowledge)
            return builders[name]

        trees = [search.tree for search in self.own]
        for name in [name for name in members if len(members[name]) > 1][:_MOST_INTERESTS]:
            for rank, clause in enumerate(builder(name).clauses()):
                trees.append(clause.tree)
                yield rank + 5 * (clause.role == "probe"), name, clause
        rescued = 0
        for paper in reversed(self.keeps):
            place = self.index.place[paper.id]
            if rescued < _MOST_RESCUED and not any(
                place in self.index.find(tree) for tree in trees
            ):
                rescued += 1
                if rescue := builder(home[paper.id]).rescue(paper):
                    trees.append(rescue.tree)
                    yield rescued - 1, home[paper.id], rescue
        for one in builders.values():
            too_broad |= one.too_broad

    def held_out_recall(self, knowledge: Knowledge) -> Recall:
        """Build the query without each quarter of the keeps, and see how many of those it finds.

        They are tried without their MeSH headings, as a new record has none.
        """
        tried = self.keeps[-_MOST_HELD_OUT:] if len(self.keeps) >= _FOLDS else []
        found = 0
        for fold in filter(None, (tried[start::_FOLDS] for start in range(_FOLDS))):
            rest = [paper for paper in self.keeps if paper not in fold]
            plan = replace(self, keeps=rest, index=self.index.without(fold)).plan(
                knowledge, hold_back=False
            )
            trees = [search.tree for search in plan.searches]
            found += sum(any(matches(tree, replace(p, mesh=())) for tree in trees) for p in fold)
        return Recall(found, len(tried), round(found / len(tried), 2) if tried else None)
