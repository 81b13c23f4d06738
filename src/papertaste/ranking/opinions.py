"""What learned taste makes of each candidate: the ranker's score, and the preferences it meets."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from papertaste.papers.corpus import Floats
from papertaste.papers.model import Paper
from papertaste.ranking.ranker import Likeness, Ranker
from papertaste.taste import subjects
from papertaste.taste.boundaries import holds
from papertaste.taste.model import Preference

# An interest with ten times the keeps has five times the say.
_EVENNESS = 0.3
_MUCH_ALIKE = 4 * subjects.SAME_SUBJECT


@dataclass(frozen=True)
class Opinion:
    score: float
    score_without_drops: float
    interest: Preference | None
    against: tuple[Preference, ...]
    like_kept: Likeness | None
    like_dropped: Likeness | None
    terms_for: Sequence[str]
    terms_against: Sequence[str]


def opinions(
    candidates: Sequence[Paper],
    preferences: Sequence[Preference],
    vitality: Mapping[str, float],
    unrated: Sequence[Paper],
) -> list[Opinion]:
    """Empty when there is no keep or drop to learn from."""
    home = {s.paper.id: p.cluster for p in preferences for s in p.cluster.samples if s.score}
    samples = [s for p in preferences for s in p.cluster.samples if s.score]
    if not samples or not candidates:
        return []
    samples.sort(key=lambda sample: sample.paper.id)
    papers = list({p.id: p for p in [*(s.paper for s in samples), *candidates, *unrated]}.values())
    row_of = {paper.id: row for row, paper in enumerate(papers)}
    rows = [row_of[paper.id] for paper in candidates]

    interests = [p for p in preferences if p.cluster.kind == "interest"]
    evened = {p.cluster.cluster_id: len(p.cluster.keeps) ** -_EVENNESS for p in interests}
    kept = [evened[home[s.paper.id].cluster_id] for s in samples if s.score > 0]
    usual = sum(kept) / len(kept) if kept else 1
    say = [
        cluster.weight * (evened[name] / usual * vitality[name] if s.score > 0 else 1)
        for s in samples
        for cluster in [home[s.paper.id]]
        for name in [cluster.cluster_id]
    ]
    ranker = Ranker(papers, samples, np.array(say))

    negative = [p for p in preferences if p.cluster.kind != "interest" and p.active]
    groups = [
        [row_of[s.paper.id] for s in p.cluster.keeps or p.cluster.drops]
        for p in (*interests, *negative)
    ]
    closeness = subjects.closeness(subjects.profiles(ranker.corpus), groups)[rows]
    found = []
    for row, near, like_kept, like_dropped in zip(
        rows,
        closeness,
        ranker.most_alike(rows, kept=True),
        ranker.most_alike(rows, kept=False),
        strict=True,
    ):
        place = subjects.nearest(near[: len(interests)])
        interest = None if place is None else interests[place]
        found.append(
            Opinion(
                float(ranker.scores[row]),
                float(ranker.unaided[row]),
                interest,
                _falls_under(papers[row], interest, negative, near[len(interests) :]),
                like_kept,
                like_dropped,
                *ranker.telling_terms(row),
            )
        )
    return found


def _falls_under(
    paper: Paper, interest: Preference | None, negative: Sequence[Preference], closeness: Floats
) -> tuple[Preference, ...]:
    def within(preference: Preference, near: float) -> bool:
        cluster = preference.cluster
        if interest:
            return cluster.parent_id == interest.cluster.cluster_id
        least = subjects.SAME_SUBJECT if cluster.trait else _MUCH_ALIKE
        return not cluster.parent_id and near >= least

    return tuple(
        one
        for one, near in zip(negative, closeness, strict=True)
        if within(one, near) and (not one.cluster.trait or holds(one.cluster.trait, paper))
    )
