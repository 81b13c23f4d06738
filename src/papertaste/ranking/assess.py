"""Combines the topics, the rules and the learned ranker into a score, a grade and a reason."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import zip_longest
from math import nextafter
from typing import TypeGuard

from papertaste.boolean.match import matches
from papertaste.i18n import COMMAS, NOTHING, SENTENCES, Text
from papertaste.papers.model import Paper
from papertaste.papers.text import full_text, shortened, spellings, unbroken
from papertaste.ranking import messages
from papertaste.ranking.baseline import Topic, TopicFit, topic_fit
from papertaste.ranking.history import Shown, calibrate_scale, is_on_trial, measure_vitality
from papertaste.ranking.model import Assessment, Share
from papertaste.ranking.parameters import DEFAULTS, Parameters
from papertaste.ranking.predictions import Prediction, predict
from papertaste.ranking.steering import Steering, apply_rules, rule_reasons
from papertaste.ranking.wishes import Shift, measure_shifts
from papertaste.rules.model import Rule
from papertaste.taste.evidence import Sample
from papertaste.taste.membership import Subject, find_homes
from papertaste.taste.model import Cluster, Evaluation, Preference
from papertaste.taste.preferences import tally
from papertaste.wishes.model import ActiveWish, Glossary, Judged


@dataclass(frozen=True)
class Criteria:
    """Everything that papers are judged by. Suggestions that await a decision are not included."""

    topics: Sequence[Topic]
    rules: Sequence[Rule]
    preferences: Sequence[Preference]
    evaluations: Sequence[Evaluation]
    wishes: Sequence[ActiveWish] = ()  # stated outright; those of comments are in `preferences`
    glossary: Glossary = ()
    judged: Judged = field(default_factory=dict)


def assess(
    candidates: Sequence[Paper],
    criteria: Criteria,
    unrated: Sequence[Paper],
    history: Sequence[Shown] = (),
    parameters: Parameters = DEFAULTS,
) -> list[Assessment]:
    """Score, grade and explain each candidate, and return them with the best first.

    `unrated` is a sample of the library's unmarked papers. `history` is what earlier reports showed.
    """
    assessor = _Assessor(criteria, history, parameters)
    homes = _find_interests(candidates, criteria.preferences)
    predictions = predict(
        candidates,
        [home.cluster if home else None for home in homes],
        assessor.preferences,
        assessor.vitality,
        unrated,
        parameters,
    )
    marked = [sample.paper for p in assessor.preferences for sample in p.cluster.samples]
    shifts = measure_shifts(
        candidates,
        [*unrated, *marked[: parameters.wishes.most_marked]],
        criteria.wishes,
        assessor.preferences,
        criteria.glossary,
        criteria.judged,
        parameters.wishes,
    )
    rows = zip_longest(candidates, homes, predictions, shifts)
    assessments = [assessor.assess(*row) for row in rows]
    return sorted(assessments, key=lambda entry: (entry.barred, -entry.score, entry.paper.id))


def _find_interests(
    papers: Sequence[Paper], preferences: Sequence[Preference]
) -> list[Preference | None]:
    """Return each paper's interest. A retired one gets only the papers that fit no other."""
    homes: dict[str, Preference] = {}
    for retired in (False, True):
        rest = [paper for paper in papers if paper.id not in homes]
        interests = [
            p for p in preferences if p.cluster.kind == "interest" and p.cluster.retired == retired
        ]
        found = find_homes(rest, [Subject.of(p.cluster) for p in interests])
        homes |= {p.id: interests[n] for p, n in zip(rest, found, strict=True) if n is not None}
    return [homes.get(paper.id) for paper in papers]


class _Assessor:
    """Assesses one paper at a time, and holds the values that are the same for all papers."""

    def __init__(
        self, criteria: Criteria, history: Sequence[Shown], parameters: Parameters
    ) -> None:
        self.criteria, self.parameters = criteria, parameters
        self.steering = Steering(criteria.evaluations, parameters.steering)
        self.scale = calibrate_scale(history, parameters.grades)
        self.preferences = [p for p in criteria.preferences if p.cluster.is_followed]
        clusters = [preference.cluster for preference in self.preferences]
        self.vitality = {
            cluster.cluster_id: measure_vitality(cluster, history, parameters.interests)
            for cluster in clusters
            if cluster.kind == "interest"
        }
        self.has_keeps = any(cluster.keeps for cluster in clusters)
        self.on_trial = {
            cluster.cluster_id
            for cluster in clusters
            if is_on_trial(cluster, history, parameters.interests)
        }
        marks = [
            (sample, sample.confidence * cluster.weight)
            for cluster in clusters
            for sample in cluster.samples
            if sample.score
        ]
        self.trust = self._measure_trust(marks)
        self.trust_by_drops = {
            name: self._measure_trust(
                [
                    (s, s.confidence)
                    for c in clusters
                    if name in (c.cluster_id, c.parent_id) or c.wish
                    for s in c.drops
                ]
            )
            for name in self.vitality
        }
        # Marks on other subjects say little about a topic that the reader has just added.
        self.trust_by_topic = {
            topic: self._measure_trust([m for m in marks if matches(topic.tree, m[0].paper)])
            for topic in criteria.topics
        }

    def assess(
        self,
        paper: Paper,
        home: Preference | None,
        prediction: Prediction | None,
        shift: Shift | None,
    ) -> Assessment:
        """`home` is the interest that the paper belongs to, even one that the reader set aside."""
        criteria = self.criteria
        fit = topic_fit(paper, criteria.topics, self.parameters.topics)
        rules = tuple(rule for rule in criteria.rules if rule.applies_to(paper))
        interest = home.cluster if home and home.cluster.is_followed else None
        matched: tuple[Preference, ...] = (home,) if home and interest and interest.keeps else ()
        matched += prediction.against if prediction else ()
        baseline = fit.score if fit else self.parameters.topics.no_topic_score
        if interest and interest.topics:  # the paper may use other words for the topic
            baseline = max(baseline, self.parameters.topics.in_record)
        score = self._blend(baseline, fit, interest, prediction) if prediction else baseline
        score, adjustments = self.steering.adjust(score, fit.score if fit else None, matched)
        if shift:
            score = shift.apply(score, self.parameters.wishes)
            matched, adjustments = matched + shift.preferences, [*shift.reasons, *adjustments]
        score, limit = self._limit(apply_rules(score, rules), fit, home.cluster if home else None)

        terms_for = prediction.explanation.terms_for if prediction else ()
        terms_against = prediction.explanation.terms_against if prediction else ()
        spelling = _spell_terms([*terms_for, *terms_against], paper)
        reasons = list(rule_reasons(rules))
        if not any(rule.kind.bars for rule in rules):
            reasons += [limit, *adjustments, *self._name_subject(paper, fit, interest)]
            if prediction:
                reasons += self._list_learned(baseline, fit, interest, prediction, spelling)
            reasons += [] if paper.abstract else [messages.TITLE_ONLY]
        has_baseline = fit or any(rule.tree for rule in criteria.rules)
        words_for = [*(fit.words if fit else ()), *(spelling[term] for term in terms_for)]
        is_unwanted = any(rule.kind.direction < 0 for rule in rules) or (
            shift is not None and shift.log_odds <= -self.parameters.interests.unwanted_from
        )
        return Assessment(
            paper,
            apply_rules(baseline, rules) if has_baseline else None,
            score,
            self.scale.grade(score),
            SENTENCES.join(reasons) or messages.NO_BASIS,
            matched,
            rules,
            self._find_share(fit, interest, is_unwanted),
            tuple(dict.fromkeys(words_for)),
        )

    def _measure_trust(self, marks: Sequence[tuple[Sample, float]]) -> float:
        """Return the learned score's share of the final score. It grows with the weighted marks."""
        blend, evidence = self.parameters.blend, sum(weight for _, weight in marks)
        return blend.max_trust * evidence / (evidence + blend.marks_for_half_trust)

    def _fits_a_topic(self, fit: TopicFit | None) -> TypeGuard[TopicFit]:
        return fit is not None and fit.score >= self.parameters.topics.min_fit_to_belong

    def _blend(
        self, score: float, fit: TopicFit | None, interest: Cluster | None, prediction: Prediction
    ) -> float:
        """Mix the baseline `score` with the learned one, then apply the preferences that lower it."""
        blend, trust = self.parameters.blend, self.trust
        if interest and interest.keeps:
            # An interest learned from marks counts like a topic that the reader typed.
            score = max(score, blend.interest_baseline) if len(interest.keeps) > 1 else score
        elif self.has_keeps and self._fits_a_topic(fit):
            trust = self.trust_by_topic[fit.topic]
        if interest and interest.topics and self.has_keeps and prediction.score < score:
            # Keeps alone say little against the rest of a topic that the reader typed.
            trust = min(
                trust, max(blend.trust_without_drops, self.trust_by_drops[interest.cluster_id])
            )
        if self.has_keeps:
            score = trust * prediction.score + (1 - trust) * score
        else:
            score *= 1 - trust * (1 - prediction.score)
        if interest:
            score *= min(1, _interpolate(blend.weakened_floor, interest.weight))
            score *= _interpolate(blend.faded_floor, self.vitality[interest.cluster_id])
        for preference in prediction.against:
            score *= 1 - blend.dislike_penalty * preference.cluster.confidence
        return score

    def _limit(
        self, score: float, fit: TopicFit | None, home: Cluster | None
    ) -> tuple[float, Text]:
        """Lower a paper of an interest that was set aside, and keep one on no subject below an A.

        This comes last, so that no rule or wish undoes it.
        """
        if home and home.is_set_aside:
            return score * self.parameters.blend.set_aside, messages.SET_ASIDE(name=home.name)
        a, b = self.scale.a, self.scale.b
        if home or self._fits_a_topic(fit) or not (self.vitality or fit) or score <= b:
            return score, NOTHING
        squeezed = b + (score - b) * (a - b) / (1 - b)  # this keeps such papers in their order
        return min(squeezed, nextafter(a, 0)), messages.NO_INTEREST if score >= a else NOTHING

    def _find_share(
        self, fit: TopicFit | None, interest: Cluster | None, is_unwanted: bool
    ) -> Share:
        """Find the interest or topic whose places in the report a paper would use."""
        if interest and interest.muted:
            return Share(interest.cluster_id, interest.name)
        if interest:
            key, keeps = interest.cluster_id, len(interest.keeps)
            is_chosen = bool(interest.topics or interest.share)
            support = 1 if is_chosen else keeps / self.parameters.interests.keeps_for_full_claim
            claim = self.vitality[key] * min(1, interest.weight, support)
            is_owed = not is_unwanted and (is_chosen or (support >= 1 and self.vitality[key] == 1))
            return Share(key, interest.name, claim, key in self.on_trial, is_owed, interest.share)
        if self._fits_a_topic(fit) and not fit.topic.has_interest:
            return Share(fit.topic.label.en, fit.topic.label, 1 - self.trust_by_topic[fit.topic])
        return Share()

    def _name_subject(
        self, paper: Paper, fit: TopicFit | None, interest: Cluster | None
    ) -> Iterator[Text]:
        if interest and interest.keeps:
            has_words = not interest.topic_tree or matches(interest.topic_tree, paper)
            yield (messages.SERVES if has_words else messages.CLOSE_TO)(
                name=interest.name, tally=tally(interest)
            )
            if self.vitality[interest.cluster_id] < 1:
                yield messages.FADING
        elif interest and not self._fits_a_topic(fit):
            yield messages.FITS(name=interest.name)
        elif fit:
            yield fit.reason

    def _list_learned(
        self,
        baseline: float,
        fit: TopicFit | None,
        interest: Cluster | None,
        prediction: Prediction,
        spelling: dict[str, str],
    ) -> Iterator[Text]:
        """Name the dislikes, the most similar marked paper and the terms that moved a score."""
        for cluster in (preference.cluster for preference in prediction.against):
            yield messages.RANKED_LOWER(name=cluster.name, tally=tally(cluster))
        keep, drop = prediction.explanation.nearest_keep, prediction.explanation.nearest_drop
        threshold = self.parameters.explainer.min_similarity
        if drop and drop.cosine >= max(threshold, keep.cosine if keep else 0):
            # A drop is named only if the drops changed the grade.
            without_drops = replace(prediction, score=prediction.score_without_drops, against=())
            scores = (self._blend(baseline, fit, interest, p) for p in (prediction, without_drops))
            if len(set(map(self.scale.grade, scores))) > 1:
                yield messages.LIKE_DROPPED(title=shortened(drop.paper.title.rstrip("."), 70))
        elif keep and keep.cosine >= threshold:
            if interest and any(sample.paper.id == keep.paper.id for sample in interest.keeps):
                yield messages.LIKE_KEPT(title=shortened(keep.paper.title.rstrip("."), 70))
        elif keep and not interest and not prediction.against:
            yield messages.UNLIKE_KEPT
        for message, terms in (
            (messages.TERMS_FOR, prediction.explanation.terms_for),
            (messages.TERMS_AGAINST, prediction.explanation.terms_against),
        ):
            if terms:
                yield message(terms=COMMAS.join(dict.fromkeys(spelling[t] for t in terms)))


def _interpolate(floor: float, strength: float) -> float:
    """Return `floor` at strength 0, rising in a straight line to 1 at strength 1."""
    return floor + (1 - floor) * strength


def _spell_terms(terms: Sequence[str], paper: Paper) -> dict[str, str]:
    """Map each stemmed term to the whole words that the paper uses for it."""
    words_by_term = spellings(terms, [paper.title, paper.abstract])
    return {term: unbroken(words, full_text(paper)) for term, words in words_by_term.items()}
