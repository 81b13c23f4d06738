"""Finding the clusters that a reader's words name. All texts here are folded."""

import re
from collections.abc import Sequence

from papertaste.papers.designs import designs_named
from papertaste.papers.text import folded, names_a_subject, subject_terms, terms
from papertaste.taste.model import Cluster

_BY_SUBJECT, _BY_TRAIT = 3, 4  # how well some words fit a cluster
_BEFORE_A_NAME = re.compile(r"(?:for|in|within|on|对于|关于)? ?[“\"]?")
_AFTER_A_NAME = re.compile(r"[”\"]? ?(?:方面|领域)?(?: ?[:,] ?| ?(?=only\b|只|仅))")


def names_in(text: str, clusters: Sequence[Cluster]) -> list[tuple[Cluster, re.Match[str]]]:
    """Find whole names and typed topics in a text, except those inside a longer one."""
    found = [
        (cluster, place)
        for cluster in clusters
        for name in dict.fromkeys(map(folded, (*cluster.name.both, *cluster.topics)))
        if name and name in text
        for place in re.finditer(rf"(?<![a-z0-9]){re.escape(name)}(?![a-z0-9])", text)
    ]
    spans = {place.span() for _, place in found}
    return [
        (cluster, place)
        for cluster, place in found
        if not any(a <= place.start() and place.end() <= b for a, b in spans - {place.span()})
    ]


def without_names(text: str, clusters: Sequence[Cluster]) -> str:
    for _, place in names_in(text, clusters):
        text = text[: place.start()] + " " * len(place[0]) + text[place.end() :]
    return text


def opening_name(text: str, clusters: Sequence[Cluster]) -> tuple[Cluster | None, str]:
    """Split "my thesis: only adults" into the interest that the reader named so, and the rest."""
    named = [c for c in clusters if c.kind == "interest" and (c.topics or c.renamed)]
    for cluster, place in names_in(text, named):
        gap = _AFTER_A_NAME.match(text, place.end())
        if gap and _BEFORE_A_NAME.fullmatch(text[: place.start()]):
            return cluster, text[gap.end() :]
    return None, text


def best_named(text: str, clusters: Sequence[Cluster]) -> list[Cluster]:
    """Return the clusters that a text names best: by a whole name, a study type, or some words."""
    called = {cluster.cluster_id: cluster for cluster, _ in names_in(text, clusters)}
    # "Animal studies in migraine" names the boundary, although it holds the interest's name.
    rest = _said(without_names(text, clusters))
    if called and not any(fit(cluster, rest) >= _BY_TRAIT for cluster in clusters):
        return list(called.values())
    said = _said(text)
    scores = [(fit(cluster, said), cluster) for cluster in clusters]
    best = max((score for score, _ in scores), default=0)
    return [cluster for score, cluster in scores if score == best > 0]


def names_others(text: str, row: Cluster, named: Sequence[Cluster]) -> bool:
    """Whether words typed beside one cluster clearly mean the `named` ones instead."""
    if row.cluster_id in (cluster.cluster_id for cluster in named):
        return False
    said = _said(text)
    # A word of the row's own subject or study type may stand in any remark on it.
    if fit(row, said) >= _BY_SUBJECT or said.intersection(terms(row.subject)):
        return False
    return bool(names_in(text, named)) or any(
        cluster.cluster_id in text or (not cluster.trait and fit(cluster, said) >= _BY_SUBJECT)
        for cluster in named
    )


def given_terms(cluster: Cluster) -> set[str]:
    """Return the terms of the names that the reader gave to a cluster."""
    names = (*cluster.topics, *(cluster.name.both if cluster.renamed else ()))
    return {term for name in names for term in terms(name)}


def _said(text: str) -> set[str]:
    return set(terms(text)) | {f"[{key}]" for key, _ in designs_named(text)}


def fit(cluster: Cluster, said: set[str]) -> float:
    """Say how well some terms name a cluster, from 0 for not at all."""
    subject = bool(said.intersection(terms(cluster.subject)))
    if trait := cluster.trait:
        key = f"[{trait.key}]" if trait.kind == "design" else trait.key
        return _BY_TRAIT + subject if key in said else 0
    if cluster.parent_id:  # the uncertain edge of an interest has no words of its own
        return 0
    if given := sum(map(names_a_subject, said & given_terms(cluster))):
        return _BY_SUBJECT + given / (given + 1)
    # A Chinese reader may use the words of the translated titles, or of their own comments.
    own = [
        set(subject_terms(f"{s.evidence.title_translation}. {s.evidence.comment}"))
        for s in cluster.evidence
    ]
    usual = any(2 * sum(term in words for words in own) >= max(len(own), 3) for term in said)
    leading = any(said.intersection(subject_terms(term)) for term in cluster.key_terms[:3])
    others = any(said.issuperset(terms(term)) for term in cluster.key_terms[3:])
    return _BY_SUBJECT if subject else 2 if leading or usual else int(others)
