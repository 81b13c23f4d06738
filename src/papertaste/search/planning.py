"""Fitting the interests' clauses into one query of a readable length."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import chain, zip_longest

from papertaste.boolean.match import matches
from papertaste.boolean.tree import Node, Term, all_of, negated, render
from papertaste.i18n import Text
from papertaste.papers.model import Paper
from papertaste.search import messages
from papertaste.search.blocks import block_tree, discovered_clauses, rescue
from papertaste.search.concordance import Concordance
from papertaste.search.exclusions import Exclusion
from papertaste.search.methods import method_clauses
from papertaste.search.model import Choices, Clause, Concept, Knowledge, Recall, Search
from papertaste.search.survey import Survey, is_same_term
from papertaste.search.topic_blocks import subjects_of, topic_clauses
from papertaste.taste.membership import Subject, find_homes
from papertaste.taste.model import Cluster

MOST_CHARACTERS = 1500
_LEAST_ROOM = 750  # however long the reader's own query is
_MOST_INTERESTS = 20
_MOST_RESCUED = 12  # the latest keeps that nothing else finds
_TRUSTED_RANKS = 3  # further clauses wait until PubMed has counted them
_PROBE_RANK = 5  # a term that no keep vouches for comes this many places later
_LOST_FOR_METHODS = 0.25
_FOLDS, _MOST_HELD_OUT = 4, 200

_Offer = tuple[int, str, Clause]  # a term's rank, its interest's id, and the term


@dataclass
class Block:
    interest: Cluster
    unwanted: list[Node]
    filters: Sequence[Node]
    clauses: list[Clause] = field(default_factory=list)

    @property
    def tree(self) -> Node:
        return all_of([block_tree(self.clauses), *self.filters, *map(negated, self.unwanted)])

    @property
    def search(self) -> Search:
        label = messages.LEARNED_SEARCH(name=self.interest.name)
        return Search(self.interest.cluster_id, label, render(self.tree), self.tree)


@dataclass(frozen=True)
class Plan:
    own: Sequence[Search]
    blocks: list[Block]
    wanted: list[Clause]  # in order of need, with those that did not get in
    to_look_up: list[str]  # names whose place in MeSH would help, the most useful first
    too_broad: dict[Clause, float]
    left: dict[str, Text]  # why a term is no longer searched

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
    choices: Mapping[str, Choices] = field(default_factory=dict)  # by the interest's id
    drops: Mapping[str, Sequence[Paper]] = field(default_factory=dict)  # likewise
    filters: Sequence[Node] = ()

    def plan(self, knowledge: Knowledge, *, hold_back: bool = True) -> Plan:
        """With `hold_back`, lesser new terms that PubMed has not counted wait, once it has counted any."""
        blocks = {c.cluster_id: Block(c, self._unwanted(c), self.filters) for c in self.interests}
        surveys: dict[str, Survey] = {}
        offers = sorted(self._offers(knowledge, surveys), key=lambda offer: offer[0])
        room = max(_LEAST_ROOM, MOST_CHARACTERS - sum(len(search.query) + 6 for search in self.own))
        left = {name: why for survey in surveys.values() for name, why in survey.left.items()}
        for rank, cluster_id, clause in offers:
            is_new = clause.name not in self._choices(cluster_id).former
            unchecked = knowledge.weekly_hits and render(clause.tree) not in knowledge.weekly_hits
            if (
                hold_back
                and is_new
                and unchecked
                and rank >= _TRUSTED_RANKS
                and clause.slot is None
            ):
                continue
            blocks[cluster_id].clauses.append(clause)
            length = sum(
                len(render(block_tree(b.clauses))) + 6 for b in blocks.values() if b.clauses
            )
            # Without its first term a block would vanish, and the search would be far wider.
            if length > room and clause.role != "locked" and (rank > 0 or clause.slot is None):
                blocks[cluster_id].clauses.pop()
                left[clause.name] = messages.LEFT_NO_ROOM
        wanted = [clause for _, _, clause in offers]
        named = (
            c.name for clause in wanted if clause.role in ("core", "probe") for c in clause.concepts
        )
        in_turn = zip_longest(*(dict.fromkeys(survey.to_look_up) for survey in surveys.values()))
        first = (clause.concepts[0].name for clause in wanted[: 2 * len(surveys)])
        return Plan(
            self.own,
            [block for block in blocks.values() if block.clauses],
            wanted,
            list(dict.fromkeys(filter(None, chain(first, *in_turn, named)))),
            {clause: hits for one in surveys.values() for clause, hits in one.too_broad.items()},
            left,
        )

    def _choices(self, cluster_id: str) -> Choices:
        return self.choices.get(cluster_id, Choices())

    def _unwanted(self, interest: Cluster) -> list[Node]:
        return [
            e.tree
            for e in self.exclusions
            if e.accepted and e.boundary.parent_id in ("", interest.cluster_id)
        ]

    def _offers(self, knowledge: Knowledge, surveys: dict[str, Survey]) -> Iterator[_Offer]:
        """Yield each term with its rank. Interests take turns, so a large one cannot use all the room."""
        known = {paper.id for paper in self.keeps}
        members = {
            c.cluster_id: [s.paper for s in c.keeps if s.paper.id in known] for c in self.interests
        }
        home = {paper.id: c for c in self.interests for paper in members[c.cluster_id]}
        all_kept = self.index.places(self.keeps)

        def survey(interest: Cluster) -> Survey:
            if (name := interest.cluster_id) not in surveys:
                drops = self.drops.get(name, ())
                surveys[name] = Survey(
                    members[name], drops, self.index, knowledge, self._choices(name), all_kept
                )
            return surveys[name]

        trees = [search.tree for search in self.own]
        alone: set[str] = set()  # terms that another interest already searches for
        searched = [c for c in self.interests if len(members[c.cluster_id]) > (not c.topics)]
        for interest in sorted(self.interests, key=lambda cluster: not cluster.topics):
            is_searched = interest in searched[:_MOST_INTERESTS]
            clauses = _clauses(interest, survey(interest)) if is_searched else []
            clauses = [clause for clause in clauses if interest.topics or clause.name not in alone]
            if len({clause.slot for clause in clauses}) == 1:
                alone.update(clause.name for clause in clauses)
            clauses = _with_locked(clauses, self._choices(interest.cluster_id).locked)
            trees += [block_tree(clauses)] if clauses else []
            places: Counter[tuple[int, int | None]] = Counter()
            for clause in clauses:
                place = places[clause.subject, clause.slot]
                rank = place + _PROBE_RANK * (clause.role == "probe" and place > 0)
                yield -1 if clause.role == "locked" else rank, interest.cluster_id, clause
                places[clause.subject, clause.slot] += 1

        def is_lost(paper: Paper) -> bool:
            return not any(self.index.place[paper.id] in self.index.find(tree) for tree in trees)

        # Keeps that the subjects' terms mostly miss may share a method.
        untyped = [paper for paper in self.keeps if not home[paper.id].topics]
        if sum(map(is_lost, untyped)) >= max(3, _LOST_FOR_METHODS * len(untyped)):
            name = home[max(untyped, key=lambda p: len(home[p.id].keeps)).id].cluster_id
            drops = [paper for papers in self.drops.values() for paper in papers]
            surveys[""] = Survey(
                untyped, drops, self.index, knowledge, self._choices(name), all_kept
            )
            for rank, clause in enumerate(method_clauses(surveys[""])):
                trees.append(clause.tree)
                yield rank // 2, name, clause
        for rank, paper in zip(
            range(_MOST_RESCUED), filter(is_lost, reversed(self.keeps)), strict=False
        ):
            if found := rescue(paper, survey(home[paper.id])):
                trees.append(found.tree)
                yield rank, home[paper.id].cluster_id, found

    def held_out_recall(self, knowledge: Knowledge) -> Recall:
        """Build the query without each quarter of the keeps, and see how many of those it finds.

        They are tried without their MeSH headings, as a new record has none.
        """
        tried = self.keeps[-_MOST_HELD_OUT:] if len(self.keeps) >= _FOLDS else []
        afresh = {name: replace(one, former={}) for name, one in self.choices.items()}
        found = 0
        for fold in filter(None, (tried[start::_FOLDS] for start in range(_FOLDS))):
            rest = [paper for paper in self.keeps if paper not in fold]
            planner = replace(self, keeps=rest, index=self.index.without(fold), choices=afresh)
            plan = planner.plan(knowledge, hold_back=False)
            trees = [search.tree for search in plan.searches]
            found += sum(any(matches(tree, replace(p, mesh=())) for tree in trees) for p in fold)
        return Recall(found, len(tried), round(found / len(tried), 2) if tried else None)


def _clauses(interest: Cluster, survey: Survey) -> list[Clause]:
    """Use the blocks of the interest's topics, if they give any. Each has the keeps that fit it."""
    subjects = subjects_of(interest, survey)
    trees = (all_of(Term(word) for run in runs for word in run) for runs in subjects)
    homes = find_homes(survey.keeps, [Subject(tree, ()) for tree in trees] if subjects[1:] else [])
    clauses = []
    for number, runs in enumerate(subjects):
        keeps = [paper for paper, home in zip(survey.keeps, homes, strict=True) if home == number]
        if keeps or not subjects[1:]:
            own = topic_clauses(runs, survey.of(keeps) if keeps else survey)
            clauses += [replace(clause, subject=number) for clause in own]
    return clauses or discovered_clauses(survey)


def _with_locked(clauses: Sequence[Clause], locked: Sequence[str]) -> list[Clause]:
    """Mark the reader's locked terms. One that the evidence does not give stands alone."""
    marked = [
        replace(c, role="locked") if any(is_same_term(c.name, n) for n in locked) else c
        for c in clauses
    ]
    for name in (name for name in locked if not any(is_same_term(name, c.name) for c in clauses)):
        marked.append(Clause(tuple(Concept(part, (part,)) for part in name.split(" + ")), "locked"))
    return marked
