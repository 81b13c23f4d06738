"""What an interest's drops would take out of its block, and which study types the reader favours."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from papertaste.boolean.match import matches
from papertaste.boolean.parse import parse
from papertaste.boolean.tree import Node, Term, leaves
from papertaste.papers.designs import DESIGNS, designs_of
from papertaste.rules.model import Rule
from papertaste.search.filters import DECLARED
from papertaste.taste.evidence import Sample
from papertaste.taste.model import Cluster


@dataclass(frozen=True)
class Exclusion:
    boundary: Cluster
    tree: Node
    accepted: bool


def exclusions(clusters: Sequence[Cluster], rules: Sequence[Rule]) -> Iterator[Exclusion]:
    """Boundaries with repeated evidence whose NOT would lose no kept paper, of any interest."""
    keeps = [sample.paper for cluster in clusters for sample in cluster.keeps]
    for cluster in clusters:
        trait = cluster.trait
        if cluster.kind not in ("boundary", "reason") or not trait or trait.absent:
            continue
        by_design = trait.kind == "design"
        if (by_design and trait.key not in DECLARED) or not trait.key.isascii():
            continue
        tree = parse(DECLARED[trait.key]) if by_design else Term(cluster.key_terms[0], "ti")
        repeated = sum(not s.contradicted and matches(tree, s.paper) for s in cluster.drops) >= 2
        if cluster.is_active and repeated and not any(matches(tree, paper) for paper in keeps):
            yield Exclusion(cluster, tree, any(_bars(rule, cluster) for rule in rules))


def _bars(rule: Rule, boundary: Cluster) -> bool:
    """Whether a rule bars this very trait within the interest, with no further condition."""
    if not rule.kind.bars or not rule.tree or not boundary.trait:
        return False
    trait = {boundary.trait.key, *(term.casefold() for term in boundary.key_terms)}
    named = {term.text.casefold() for term in leaves(rule.tree)}
    plain = bool(named & trait) and named <= {*trait, boundary.subject.casefold()}
    return plain and 2 * sum(rule.applies_to(drop.paper) for drop in boundary.drops) > len(
        boundary.drops
    )


def study_type_weights(samples: Sequence[Sample]) -> dict[str, float]:
    """From -1 to 1: a type's share of the keeps less its share of the drops, shrunk while it is rare."""
    sides = [[s for s in samples if s.score * sign > 0] for sign in (1, -1)]
    kept, dropped = (Counter(key for s in side for key in designs_of(s.paper)) for side in sides)
    weights = {
        key: (kept[key] / max(1, len(sides[0])) - dropped[key] / max(1, len(sides[1])))
        * seen
        / (seen + 2)
        for key in DESIGNS
        if (seen := kept[key] + dropped[key]) >= 2
    }
    return {key: round(weights[key], 2) for key in sorted(weights, key=lambda key: -weights[key])}
