"""Combines the topics, the rules and the learned ranker into a score, a grade and a reason."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import zip_longest

from papertaste.boolean.match import matches
from papertaste.i18n import COMMAS, SENTENCES, Text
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
from papertaste.taste.model import Evaluation, Preference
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
    predictions = predict(candidates, assessor.preferences, assessor.vitality, unrated, parameters)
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
    assessments = [assessor.assess(*row) for row in zip_longest(candidates, predictions, shifts)]
    return sorted(assessments, key=lambda entry: (entry.barred, -entry.score, entry.paper.id))


class _Assessor:
    """Assesses one paper at a time, and holds the values that are the same for all papers."""

    def __init__(
        self, criteria: Criteria, history: Sequence[Shown], parameters: Parameters
    ) -> None:
        self.criteria, self.parameters = criteria, parameters
        self.steering = Steering(criteria.evaluations, parameters.steering)
        self.scale = calibrate_scale(history, parameters.grades)
        self.preferences = [p for p in criteria.preferences if not p.cluster.retired]
        clusters = [preference.cluster for preference in self.preferences]
        self.vitality = {
            cluster.cluster_id: measure_vitality(cluster, history, parameters.interests)
            for cluster in clusters
            if cluster.keeps
        }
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
        # Marks on other subjects say little about a topic that the reader has just added.
        self.trust_by_topic = {
            topic: self._measure_trust([m for m in marks if matches(topic.tree, m[0].paper)])
            for topic in criteria.topics
        }

    def assess(
        self, paper: Paper, prediction: Prediction | None, shift: Shift | None
    ) -> Assessment:
        criteria = self.criteria
        fit = topic_fit(paper, criteria.topics, self.parameters.topics)
        rules = tuple(rule for rule in criteria.rules if rule.applies_to(paper))
        interest = prediction.interest if prediction else None
        matched = tuple(filter(None, (interest, *prediction.against))) if prediction else ()
        baseline = fit.score if fit else self.parameters.topics.no_topic_score
        score = self._blend(fit, prediction) if prediction else baseline
        score, adjustments = self.steering.adjust(score, fit.score if fit else None, matched)
        if shift:
            score = shift.apply(score, self.parameters.wishes)
            matched, adjustments = matched + shift.preferences, [*shift.reasons, *adjustments]
        score = apply_rules(score, rules)

        terms_for = prediction.explanation.terms_for if prediction else ()
        terms_against = prediction.explanation.terms_against if prediction else ()
        spelling = _spell_terms([*terms_for, *terms_against], paper)
        reasons = list(rule_reasons(rules))
        if not any(rule.kind.bars for rule in rules):
            reasons += [*adjustments, *self._list_reasons(fit, prediction, spelling)]
            reasons += [] if paper.abstract else [messages.TITLE_ONLY]
        has_baseline = fit or any(rule.tree for rule in criteria.rules)
        words_for = [*(fit.words if fit else ()), *(spelling[term] for term in terms_for)]
        return Assessment(
            paper,
            apply_rules(baseline, rules) if has_baseline else None,
            score,
            self.scale.grade(score),
            SENTENCES.join(reasons) or messages.NO_BASIS,
            matched,
            rules,
            self._find_share(fit, interest),
            tuple(dict.fromkeys(words_for)),
        )

    def _measure_trust(self, marks: Sequence[tuple[Sample, float]]) -> float:
        """Return the learned score's share of the final score. It grows with the weighted marks."""
        blend, evidence = self.parameters.blend, sum(weight for _, weight in marks)
        return blend.max_trust * evidence / (evidence + blend.marks_for_half_trust)

    def _blend(self, fit: TopicFit | None, prediction: Prediction) -> float:
        """Mix the baseline with the learned score, then apply the preferences that lower it."""
        blend, topics = self.parameters.blend, self.parameters.topics
        score, trust = fit.score if fit else topics.no_topic_score, self.trust
        has_keeps = bool(self.vitality)
        if interest := prediction.interest and prediction.interest.cluster:
            # An interest learned from marks counts like a topic that the reader typed.
            score = max(score, blend.interest_baseline) if len(interest.keeps) > 1 else score
        elif fit and fit.score >= topics.min_fit_to_belong and has_keeps:
            trust = self.trust_by_topic[fit.topic]
        if has_keeps:
            score = trust * prediction.score + (1 - trust) * score
        else:
            score *= 1 - trust * (1 - prediction.score)
        if interest:
            score *= min(1, _interpolate(blend.weakened_floor, interest.weight))
            score *= _interpolate(blend.faded_floor, self.vitality[interest.cluster_id])
        for preference in prediction.against:
            score *= 1 - blend.dislike_penalty * preference.cluster.confidence
        return score

    def _find_share(self, fit: TopicFit | None, interest: Preference | None) -> Share:
        """Find the interest or topic whose places in the report a paper would use."""
        if interest:
            cluster, key = interest.cluster, interest.cluster.cluster_id
            support = len(cluster.keeps) / self.parameters.interests.keeps_for_full_claim
            claim = self.vitality[key] * min(1, cluster.weight, support)
            return Share(key, cluster.name, claim, key in self.on_trial)
        if fit and fit.score >= self.parameters.topics.min_fit_to_belong:
            return Share(fit.topic.label.en, fit.topic.label, 1 - self.trust_by_topic[fit.topic])
        return Share()

    def _list_reasons(
        self, fit: TopicFit | None, prediction: Prediction | None, spelling: dict[str, str]
    ) -> Iterator[Text]:
        if interest := prediction and prediction.interest and prediction.interest.cluster:
            yield messages.SERVES(name=interest.name, tally=tally(interest))
            if self.vitality[interest.cluster_id] < 1:
                yield messages.FADING
        for preference in prediction.against if prediction else ():
            yield messages.RANKED_LOWER(
                name=preference.cluster.name, tally=tally(preference.cluster)
            )
        if fit and not interest:
            yield fit.reason
        if prediction:
            yield from self._name_similar_paper(fit, prediction)
            for message, terms in (
                (messages.TERMS_FOR, prediction.explanation.terms_for),
                (messages.TERMS_AGAINST, prediction.explanation.terms_against),
            ):
                if terms:
                    yield message(terms=COMMAS.join(dict.fromkeys(spelling[t] for t in terms)))

    def _name_similar_paper(self, fit: TopicFit | None, prediction: Prediction) -> Iterator[Text]:
        """Name the most similar marked paper. Name a drop only if the drops changed the grade."""
        keep, drop = prediction.explanation.nearest_keep, prediction.explanation.nearest_drop
        threshold = self.parameters.explainer.min_similarity
        if drop and drop.cosine >= max(threshold, keep.cosine if keep else 0):
            without_drops = replace(prediction, score=prediction.score_without_drops, against=())
            grade = self.scale.grade(self._blend(fit, prediction))
            if grade != self.scale.grade(self._blend(fit, without_drops)):
                yield messages.LIKE_DROPPED(title=shortened(drop.paper.title.rstrip("."), 70))
        elif keep and keep.cosine >= threshold:
            yield messages.LIKE_KEPT(title=shortened(keep.paper.title.rstrip("."), 70))
        elif keep and not prediction.interest and not prediction.against:
            yield messages.UNLIKE_KEPT


def _interpolate(floor: float, strength: float) -> float:
    """Return `floor` at strength 0, rising in a straight line to 1 at strength 1."""
    return floor + (1 - floor) * strength


def _spell_terms(terms: Sequence[str], paper: Paper) -> dict[str, str]:
    """Map each stemmed term to the whole words that the paper uses for it."""
    words_by_term = spellings(terms, [paper.title, paper.abstract])
    return {term: unbroken(words, full_text(paper)) for term, words in words_by_term.items()}
