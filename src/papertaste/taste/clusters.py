"""Layer two: evidence becomes interests, their boundaries, and dislikes.

Clusters are worked out afresh from the verdicts in force, so the order in which marks arrived does
not matter. Each then takes the id of the earlier cluster that it shares most papers with.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace

from papertaste.i18n import COMMAS, NOTHING, SENTENCES, Text, verbatim
from papertaste.papers.designs import DESIGNS, designs_of
from papertaste.papers.identity import digest
from papertaste.papers.text import full_text, shortened, spellings, terms
from papertaste.taste import messages, subjects
from papertaste.taste.boundaries import Boundary, boundaries
from papertaste.taste.evidence import Sample
from papertaste.taste.model import Cluster, ClusterRecord, Evaluation, Kind, Trait
from papertaste.taste.support import confidence_of, status_of

_CONFLICT_FROM = 0.2  # unexplained drops, as a share of an interest's verdicts
_STABLE_BOUNDARY_CHANCE = 0.06


def find_clusters(
    samples: Sequence[Sample],
    earlier: Sequence[ClusterRecord] = (),
    topics: Sequence[str] = (),
    evaluations: Sequence[Evaluation] = (),
    reasons: Sequence[Cluster] = (),
) -> list[Cluster]:
    """Cluster the verdicts in force. Every sample lands in the `samples` of exactly one cluster.

    `reasons` come from `find_reasons`. The drops that they hold say nothing against their subject.
    """
    explained = {sample.paper.id for reason in reasons for sample in reason.samples}
    ordered = sorted((s for s in samples if s.paper.id not in explained), key=lambda s: s.paper.id)
    # Keeps alone shape the interests: drops are near misses, and would blur them.
    interests = _by_subject([sample for sample in ordered if sample.score > 0])
    for evaluation in evaluations:
        if evaluation.anchors and not evaluation.withdrawn:
            interests = _split(interests, evaluation)
    others = [sample for sample in ordered if sample.score <= 0]
    groups = [[sample.paper for sample in group] for group in interests]
    strays: list[Sample] = []
    for sample, home in zip(
        others, subjects.assign_to_groups([s.paper for s in others], groups), strict=True
    ):
        (strays if home is None else interests[home]).append(sample)
    families = [list(_interest_and_boundaries(group)) for group in interests]
    families += [[_without_keeps(group, topics)] for group in _by_subject(strays)]
    ids = iter(_inherited_ids([cluster for family in families for cluster in family], earlier))
    clusters = []
    for head, *children in families:
        clusters.append(parent := replace(head, cluster_id=next(ids)))
        clusters += [
            replace(c, cluster_id=next(ids), parent_id=parent.cluster_id) for c in children
        ]
    return [*clusters, *reasons]


def _by_subject(samples: list[Sample]) -> list[list[Sample]]:
    groups = subjects.group_by_subject([sample.paper for sample in samples])
    return [[samples[n] for n in group] for group in sorted(groups, key=len, reverse=True)]


def _split(interests: list[list[Sample]], asked: Evaluation) -> list[list[Sample]]:
    """Halve the interest that now holds most of the papers that the reader was looking at."""
    anchors = set(asked.anchors)
    group = max(interests, key=lambda one: sum(s.paper.id in anchors for s in one), default=[])
    if 2 * sum(sample.paper.id in anchors for sample in group) <= len(anchors):
        return interests
    halves = subjects.split_in_two([sample.paper for sample in group], terms(asked.text))
    others = [one for one in interests if one is not group]
    return sorted([*others, *([group[n] for n in half] for half in halves)], key=len, reverse=True)


def _interest_and_boundaries(group: list[Sample]) -> Iterator[Cluster]:
    keeps = [sample for sample in group if sample.score > 0]
    found = boundaries(keeps, [sample for sample in group if sample.score < 0])
    explained = {drop.paper.id for boundary in found for drop in boundary.drops}
    members = tuple(sample for sample in group if sample.paper.id not in explained)
    drops = [sample for sample in members if sample.score < 0]
    words = subjects.key_terms([sample.paper for sample in keeps])
    name = _name(words, keeps)
    conflict = len(drops) >= _CONFLICT_FROM * (len(keeps) + len(drops))
    status = "ambiguous" if conflict else status_of(keeps)
    caveats = (
        [messages.CONFLICT if conflict else messages.STRAY_DROPS(count=len(drops))] if drops else []
    )
    if conflict and not any(drop.evidence.comment for drop in drops):
        caveats.append(messages.COMMENT_WOULD_HELP)
    caveat = SENTENCES.join([*caveats, *_doubts(members, len(keeps))])
    shared = subjects.key_terms([sample.paper for sample in group]) if found else words
    subject = shared[0] if shared else ""
    confidence = confidence_of(keeps, drops)
    yield Cluster(
        "interest", name, status, confidence, tuple(words), caveat, members, subject=subject
    )
    yield from (replace(_boundary(one, subject or name), subject=subject) for one in found)


def _boundary(boundary: Boundary, subject: Text | str) -> Cluster:
    trait, drops = boundary.trait, boundary.drops
    if trait.kind == "design":
        label = DESIGNS[trait.key].name
        pattern = messages.OTHER_THAN_DESIGN if trait.absent else messages.DESIGN_ON
    else:
        texts = (full_text(drop.paper) for drop in drops)
        label = verbatim(spellings([trait.key], texts)[trait.key])
        pattern = messages.WITHOUT_TERM if trait.absent else messages.WITH_TERM
    status = status_of(drops)
    if status == "stable" and (
        boundary.keeps_affected or boundary.chance > _STABLE_BOUNDARY_CHANCE
    ):
        status = "tentative"
    caveats = [messages.BOUNDED(subject=subject), *_doubts(drops, len(drops))]
    if boundary.keeps_affected:
        caveats.append(messages.ALSO_KEPT(count=boundary.keeps_affected))
    return Cluster(
        "boundary",
        pattern(trait=label, subject=subject),
        status,
        round(confidence_of(drops, []) * (1 - boundary.chance), 2),
        () if trait.absent else (label.en,),
        SENTENCES.join(caveats),
        drops,
        trait,
    )


def _without_keeps(group: list[Sample], topics: Sequence[str]) -> Cluster:
    drops = [sample for sample in group if sample.score < 0]
    kind: Kind = "dislike" if drops else "unclear"
    about = subjects.key_terms([sample.paper for sample in drops or group])
    # Dropping five papers on one's own topic says nothing against the topic.
    own = {term for topic in topics for term in terms(topic)}
    words = [word for word in about if not own.intersection(terms(word))]
    name, trait = _name(words, group), None
    if drops and (design := _shared_design(drops)):
        trait = Trait("design", design)
        name = messages.DESIGN_ON(trait=DESIGNS[design].name, subject=_name(about, drops))
    status = status_of(drops) if words or trait else "needs_more_feedback"
    caveat = SENTENCES.join(
        [messages.ONLY_ALIKE if drops else NOTHING, *_doubts(group, len(drops))]
    )
    cluster = Cluster(
        kind, name, status, confidence_of(drops, []), tuple(words), caveat, tuple(group), trait
    )
    return replace(cluster, subject=about[0] if about else "")


def _shared_design(drops: list[Sample]) -> str | None:
    each = [designs_of(drop.paper) for drop in drops]
    return next((key for key in DESIGNS if all(key in designs for designs in each)), None)


def _name(words: Sequence[str], samples: Sequence[Sample]) -> Text:
    """A reader knows a subject by the words of its titles."""
    titles = [set(terms(sample.paper.title)) for sample in samples]
    words = [word for word in words if not any(_abbreviates(other, word) for other in words)]
    titled = [
        word
        for word in words[1:]
        if sum(bool(title.intersection(terms(word))) for title in titles) >= 0.25 * len(titles)
    ]
    return COMMAS.join([*words[:1], *titled[:2]]) or verbatim(shortened(samples[0].paper.title, 60))


def _abbreviates(short: str, phrase: str) -> bool:
    """A phrase has at most three words, so "ADHD" also stands for "attention deficit hyperactivity"."""
    initials = "".join(word[0] for word in phrase.upper().split())
    return short.isupper() and len(initials) > 2 and initials in short


def _doubts(members: Sequence[Sample], support: int) -> Iterator[Text]:
    if support == 1:
        yield messages.ONE_PAPER
    if contradicted := sum(sample.contradicted for sample in members):
        yield messages.CONTRADICTED(count=contradicted)
    if unclear := sum(sample.score == 0 for sample in members):
        yield messages.UNCLEAR_MARKS(count=unclear)


def _inherited_ids(clusters: list[Cluster], earlier: Sequence[ClusterRecord]) -> list[str]:
    home = {
        subject: record
        for record in earlier
        if record.kind != "reason"
        for subject in record.subjects
    }
    shared = Counter(
        (position, record.cluster_id)
        for position, cluster in enumerate(clusters)
        for sample in cluster.samples
        if (record := home.get(sample.paper.id))
        # Drops that move into an interest do not lend it the id of a dislike, nor the reverse.
        and (record.kind == "interest") == (cluster.kind == "interest")
    )
    ids: dict[int, str] = {}
    taken: set[str] = set()
    for position, old in sorted(shared, key=lambda pair: (-shared[pair], pair)):
        if position not in ids and old not in taken:
            ids[position] = old
            taken.add(old)
    return [
        ids.get(position) or f"cl-{digest(cluster.kind, *cluster.evidence_ids, length=8)}"
        for position, cluster in enumerate(clusters)
    ]
