"""Drawing suggestions from clusters and from the reader's evaluations, without repeats."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from papertaste.boolean.match import matches, occurrences
from papertaste.boolean.parse import parse
from papertaste.boolean.tree import Node, Term, all_of, any_of, negated
from papertaste.i18n import Language, Text
from papertaste.papers.designs import DESIGNS
from papertaste.papers.model import Paper
from papertaste.rules import messages
from papertaste.rules.kinds import DOWNRANK, EXCLUSION, PRIORITY
from papertaste.rules.markdown import wording
from papertaste.rules.model import Rule, with_match
from papertaste.standards.suggestions import Suggestion
from papertaste.taste.evidence import Sample
from papertaste.taste.messages import DESIGN_ON
from papertaste.taste.model import Cluster, Evaluation, Preference
from papertaste.taste.preferences import usual_design

_MOST_PENDING = 10  # from clusters: more would not be read
_SAME_MATCHES = 0.9


def proposals(
    preferences: Sequence[Preference],
    evaluations: Sequence[Evaluation],
    samples: Sequence[Sample],
    language: Language,
) -> Iterator[Suggestion]:
    """Suggestions without ids: what the reader asked for first, then the best supported."""
    for evaluation in evaluations:
        if evaluation.wish and not evaluation.withdrawn:
            rule = with_match(evaluation.wish_words, parse(evaluation.wish_match))
            yield Suggestion("", evaluation.wish, rule, 1, "medium", feedback_source=evaluation.id)
    keeps = [sample.paper for sample in samples if sample.score > 0]
    for preference in sorted(preferences, key=lambda p: -len(p.cluster.samples)):
        if preference.active and (suggestion := _from_cluster(preference, keeps, language)):
            yield suggestion


def _from_cluster(
    preference: Preference, keeps: list[Paper], language: Language
) -> Suggestion | None:
    cluster, name = preference.cluster, preference.cluster.name
    if not cluster.subject:
        return None
    if cluster.kind == "interest":
        words = _covering(cluster)
        tree, name = any_of(map(Term, words)), messages.OR.join(words)
        if design := usual_design(cluster):
            tree = all_of([tree, Term(design, "design")])
            name = DESIGN_ON(trait=DESIGNS[design].name, subject=name)
        kind, support = PRIORITY, cluster.keeps
    else:
        if not (found := _turned_down(cluster)):
            return None
        (tree, name), support = found, cluster.drops
        lost = sum(matches(tree, paper) for paper in keeps)
        if lost > 0.2 * len(support):
            return None
        firm = preference.preference_type == "exclusion_hint" and not lost
        kind = EXCLUSION if firm else DOWNRANK
    # A boundary drawn from comments alone may have nothing in the papers' text to match.
    matched = [s for s in support if not s.contradicted and matches(tree, s.paper)]
    if len(matched) < 2:
        return None
    return Suggestion(
        "",
        kind.suggestion_type,
        with_match(kind.suggestion(name=name).pick(language), tree),
        len(matched),
        "high" if cluster.confidence >= 0.85 else "medium" if cluster.status == "stable" else "low",
        feedback_source=cluster.cluster_id,
        example_items=tuple(sample.paper.title for sample in matched[:3]),
    )


def _covering(cluster: Cluster) -> list[str]:
    """The fewest of an interest's leading terms that find most of its keeps."""
    left = [sample.paper for sample in cluster.keeps]
    words: list[str] = []
    for term in cluster.key_terms[:3]:
        missed = [paper for paper in left if not matches(Term(term), paper)]
        if len(missed) < len(left) and len(left) > 0.2 * len(cluster.keeps):
            left, words = missed, [*words, term]
    return words or [cluster.subject]


def _turned_down(cluster: Cluster) -> tuple[Node, Text] | None:
    """A dislike is only put as a rule in words that its papers' titles share."""
    titled = [
        word
        for word in (
            cluster.key_terms[:3]
            if cluster.kind == "dislike" and not cluster.trait
            else [cluster.subject]
        )
        if 2 * sum(occurrences(Term(word), drop.paper, "ti") > 0 for drop in cluster.drops)
        > len(cluster.drops)
    ][:2]
    if cluster.kind == "dislike" and not titled:
        return None
    if not (trait := cluster.trait):
        return all_of(map(Term, titled)), messages.BOTH.join(titled)
    term = Term(trait.key, "design" if trait.kind == "design" else "")
    name = (
        cluster.name
        if cluster.kind == "boundary"
        else DESIGN_ON(trait=DESIGNS[trait.key].name, subject=cluster.subject)
    )
    return all_of([Term(cluster.subject), negated(term) if trait.absent else term]), name


def updated(
    log: Sequence[Suggestion],
    proposed: Sequence[Suggestion],
    rules: Sequence[Rule],
    library: Sequence[Paper],
    now: str,
) -> list[Suggestion]:
    """The log with its outdated suggestions expired, and those proposed that are really new."""
    alike = _Likeness(library)
    fresh = {(one.feedback_source, one.type): one for one in proposed}
    result = [_refreshed(one, fresh, rules, alike) for one in log]
    for one in proposed:
        standing = [old for old in result if old.unresolved or old.decided]
        crowded = sum(old.unresolved for old in result) >= _MOST_PENDING
        if (crowded and one.feedback_source.startswith("cl-")) or _repeats(
            one, standing, rules, alike
        ):
            continue
        taken = {old.suggestion_id for old in result}
        names = (f"SUG-{now[:10]}-{number:03}" for number in range(1, len(taken) + 2))
        name = next(name for name in names if name not in taken)
        result.append(replace(one, suggestion_id=name, generated_at=now))
    return result


def _refreshed(
    old: Suggestion,
    fresh: dict[tuple[str, str], Suggestion],
    rules: Sequence[Rule],
    alike: "_Likeness",
) -> Suggestion:
    ours = old.feedback_source.startswith(("cl-", "meta-"))
    if not old.unresolved or not ours or old.typed_status or old.revised_rule or old.note:
        return old
    new = fresh.get((old.feedback_source, old.type))
    if not new or _repeats(old, [], rules, alike):
        return replace(old, status="expired")
    # Its wording stays, since the reader may be about to accept what they read.
    return replace(old, evidence_count=new.evidence_count, confidence=new.confidence)


def _repeats(
    new: Suggestion, others: Sequence[Suggestion], rules: Sequence[Rule], alike: "_Likeness"
) -> bool:
    rule = new.rule
    # A reader who asks for an exclusion is not answered by a rule that only ranks lower.
    asked = new.feedback_source.startswith("meta-")

    def same_way(other: Rule) -> bool:
        if asked and rule.kind.bars:
            return other.kind.bars
        return other.kind.direction == rule.kind.direction

    return any(same_way(other) and alike.within(rule, other) for other in rules) or any(
        same_way(other := old.rule)
        and (
            old.feedback_source == new.feedback_source
            or (alike.within(rule, other) and alike.within(other, rule))
        )
        for old in others
    )


class _Likeness:
    """Compares rules by their wording, and by the papers that they match."""

    def __init__(self, library: Sequence[Paper]) -> None:
        self.library = library
        self.found: dict[Node | None, set[str]] = {None: set()}

    def matched(self, rule: Rule) -> set[str]:
        if rule.tree not in self.found:
            self.found[rule.tree] = {paper.id for paper in self.library if rule.applies_to(paper)}
        return self.found[rule.tree]

    def within(self, rule: Rule, other: Rule) -> bool:
        """Whether the other rule says the same, or matches nearly all that this one does."""
        if wording(rule.words) == wording(other.words) or (rule.tree and rule.tree == other.tree):
            return True
        mine = self.matched(rule)
        return len(mine) >= 2 and len(mine & self.matched(other)) >= _SAME_MATCHES * len(mine)
