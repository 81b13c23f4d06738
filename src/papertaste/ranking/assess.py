"""Putting the topics, the rules and learned taste together into a score, a grade and a reason."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import zip_longest

from papertaste.boolean.match import matches
from papertaste.i18n import COMMAS, SENTENCES, Text
from papertaste.papers.model import Paper
from papertaste.papers.text import full_text, shortened, spellings, unbroken
from papertaste.ranking import messages
from papertaste.ranking.baseline import Topic, TopicFit, topic_fit
from papertaste.ranking.history import Shown, calibrated, on_trial, vitality
from papertaste.ranking.model import Assessment, Share
from papertaste.ranking.opinions import Opinion, opinions
from papertaste.ranking.steering import Steering, apply_rules, rule_reasons
from papertaste.rules.model import Rule
from papertaste.taste.evidence import Sample
from papertaste.taste.model import Evaluation, Preference
from papertaste.taste.preferences import tally

_NO_BASIS, _IN_AN_INTEREST, _ON_TOPIC = 0.4, 0.6, 0.5
_MOST_TRUST = 0.9  # the topics always keep a say
_DOWNRANK = 0.4  # the share of its score that a paper loses to a fully confident preference
_WORTH_NAMING = 0.04  # the likeness from which a reader will see that two papers are alike


@dataclass(frozen=True)
class Criteria:
    """All that papers are judged by. Pending suggestions are no part of it."""

    topics: Sequence[Topic]
    rules: Sequence[Rule]
    preferences: Sequence[Preference]
    evaluations: Sequence[Evaluation]
    dislikes: Sequence[Topic] = ()  # from the profile: they lower a paper, and bar none


def assess(
    candidates: Sequence[Paper],
    criteria: Criteria,
    unrated: Sequence[Paper],
    history: Sequence[Shown] = (),
) -> list[Assessment]:
    """Assess each candidate, the best first. `unrated` are papers that the library has seen."""
    judge = _Judge(criteria, history)
    learned = opinions(candidates, judge.preferences, judge.vitality, unrated)
    found = [judge(paper, opinion) for paper, opinion in zip_longest(candidates, learned)]
    return sorted(found, key=lambda one: (one.barred, -one.score, one.paper.id))


class _Judge:
    def __init__(self, criteria: Criteria, history: Sequence[Shown]) -> None:
        self.criteria, self.steering = criteria, Steering(criteria.evaluations)
        self.scale = calibrated(history)
        self.preferences = [p for p in criteria.preferences if not p.cluster.retired]
        clusters = [preference.cluster for preference in self.preferences]
        self.vitality = {c.cluster_id: vitality(c, history) for c in clusters if c.keeps}
        self.on_trial = {c.cluster_id for c in clusters if on_trial(c, history)}
        marks = [(s, s.confidence * c.weight) for c in clusters for s in c.samples if s.score]
        self.trust = _trust(marks)
        # Marks on other subjects say little of a topic that the reader has only just added.
        self.trust_in = {
            topic: _trust([mark for mark in marks if matches(topic.tree, mark[0].paper)])
            for topic in criteria.topics
        }

    def __call__(self, paper: Paper, opinion: Opinion | None) -> Assessment:
        criteria, fit = self.criteria, topic_fit(paper, self.criteria.topics)
        rules = tuple(rule for rule in criteria.rules if rule.applies_to(paper))
        met = tuple(filter(None, (opinion.interest, *opinion.against))) if opinion else ()
        start = fit.score if fit else _NO_BASIS
        learned = self._with_taste(fit, opinion) if opinion else start
        score, told = self.steering.steered(paper, learned, fit.score if fit else None, met)
        if dislike := next((d for d in criteria.dislikes if matches(d.tree, paper)), None):
            score, told = score * (1 - _DOWNRANK), [*told, messages.DISLIKED(topic=dislike.label)]
        telling = [*opinion.terms_for, *opinion.terms_against] if opinion else []
        spelt = spellings(telling, [paper.title, paper.abstract])
        written = {term: unbroken(words, full_text(paper)) for term, words in spelt.items()}
        reasons = list(rule_reasons(rules))
        if not any(rule.kind.bars for rule in rules):
            reasons += [*told, *self._reasons(fit, opinion, written)]
            reasons += [] if paper.abstract else [messages.TITLE_ONLY]
        has_baseline = fit or any(rule.tree for rule in criteria.rules)
        terms = [written[term] for term in opinion.terms_for] if opinion else []
        return Assessment(
            paper,
            apply_rules(start, rules) if has_baseline else None,
            apply_rules(score, rules),
            self.scale.grade(apply_rules(score, rules)),
            SENTENCES.join(reasons) or messages.NO_BASIS,
            met,
            rules,
            self._share(fit, opinion.interest if opinion else None),
            tuple(dict.fromkeys([*(fit.words if fit else ()), *terms])),
        )

    def _with_taste(self, fit: TopicFit | None, opinion: Opinion) -> float:
        score, trust = fit.score if fit else _NO_BASIS, self.trust
        if interest := opinion.interest and opinion.interest.cluster:
            # An interest shown by marks is as good as a topic that was typed in.
            score = max(score, _IN_AN_INTEREST) if len(interest.keeps) > 1 else score
        elif fit and fit.score >= _ON_TOPIC and self.vitality:
            trust = self.trust_in[fit.topic]
        if self.vitality:
            score = trust * opinion.score + (1 - trust) * score
        else:
            score *= 1 - trust * (1 - opinion.score)
        if interest:
            score *= min(1, 0.7 + 0.3 * interest.weight)  # one that the reader played down
            score *= 0.4 + 0.6 * self.vitality[interest.cluster_id]
        for preference in opinion.against:
            score *= 1 - _DOWNRANK * preference.cluster.confidence
        return score

    def _share(self, fit: TopicFit | None, interest: Preference | None) -> Share:
        if interest:
            cluster = interest.cluster
            claim = self.vitality[cluster.cluster_id] * min(
                1, cluster.weight, len(cluster.keeps) / 2
            )
            return Share(
                cluster.cluster_id, cluster.name, claim, cluster.cluster_id in self.on_trial
            )
        if fit and fit.score >= _ON_TOPIC:
            return Share(fit.topic.label.en, fit.topic.label, 1 - self.trust_in[fit.topic])
        return Share()

    def _reasons(
        self, fit: TopicFit | None, opinion: Opinion | None, written: dict[str, str]
    ) -> Iterator[Text]:
        if interest := opinion and opinion.interest and opinion.interest.cluster:
            yield messages.SERVES(name=interest.name, tally=tally(interest))
            if self.vitality[interest.cluster_id] < 1:
                yield messages.FADING
        for preference in opinion.against if opinion else ():
            yield messages.RANKED_LOWER(
                name=preference.cluster.name, tally=tally(preference.cluster)
            )
        if fit and not interest:
            yield fit.reason
        if opinion:
            yield from self._likenesses(fit, opinion)
            for pattern, terms in (
                (messages.TERMS_FOR, opinion.terms_for),
                (messages.TERMS_AGAINST, opinion.terms_against),
            ):
                if terms:
                    yield pattern(terms=COMMAS.join(dict.fromkeys(written[t] for t in terms)))

    def _likenesses(self, fit: TopicFit | None, opinion: Opinion) -> Iterator[Text]:
        """A dropped paper is named only where the drops cost this one a grade."""
        kept, dropped = opinion.like_kept, opinion.like_dropped
        if dropped and dropped.cosine >= max(_WORTH_NAMING, kept.cosine if kept else 0):
            unaided = replace(opinion, score=opinion.score_without_drops, against=())
            if (
                len({self.scale.grade(self._with_taste(fit, one)) for one in (opinion, unaided)})
                > 1
            ):
                yield messages.LIKE_DROPPED(title=shortened(dropped.paper.title.rstrip("."), 70))
        elif kept and kept.cosine >= _WORTH_NAMING:
            yield messages.LIKE_KEPT(title=shortened(kept.paper.title.rstrip("."), 70))
        elif kept and not opinion.interest and not opinion.against:
            yield messages.UNLIKE_KEPT


def _trust(marks: Sequence[tuple[Sample, float]]) -> float:
    evidence = sum(weight for _, weight in marks)
    return _MOST_TRUST * evidence / (evidence + 1.5)
