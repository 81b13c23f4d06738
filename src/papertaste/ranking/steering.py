"""Changes scores by the reader's rules, and by their evaluations of the learning summary."""

from collections.abc import Iterator, Sequence

from papertaste.i18n import Text
from papertaste.papers.text import shortened
from papertaste.ranking import messages
from papertaste.ranking.parameters import DEFAULTS, SteeringParameters
from papertaste.rules.kinds import KINDS
from papertaste.rules.model import Rule
from papertaste.taste.model import Evaluation, Preference


def apply_rules(score: float, rules: Sequence[Rule]) -> float:
    """Change a score by the rules that match its paper. Two rules of one kind act once."""
    kinds = {rule.kind for rule in rules}
    for kind in filter(kinds.__contains__, KINDS.values()):
        score = 0 if kind.bars else (score + kind.raises * (1 - score)) * kind.keeps
    return score


def rule_reasons(rules: Sequence[Rule]) -> Iterator[Text]:
    """Name the rules that acted on a paper. If some bar it, name only those."""
    for rule in [rule for rule in rules if rule.kind.bars] or rules:
        yield rule.kind.reason(rule=shortened(rule.words.rstrip(".。"), 120))


class Steering:
    """Evaluations that name no wish: "too broad", "too narrow", or a caveat on a cluster."""

    def __init__(
        self, evaluations: Sequence[Evaluation], parameters: SteeringParameters = DEFAULTS.steering
    ) -> None:
        self.parameters = parameters
        # Saying the same thing again does not press twice as hard.
        unnamed = (e for e in evaluations if not (e.withdrawn or e.focus or e.wish))
        self.steps = list({(e.adjustment, e.targets): e for e in unnamed}.values())

    def adjust(
        self, score: float, topic_fit: float | None, met: Sequence[Preference]
    ) -> tuple[float, list[Text]]:
        reasons, parameters = [], self.parameters
        clusters = {preference.cluster.cluster_id for preference in met}
        in_an_interest = any(preference.cluster.kind == "interest" for preference in met)
        for evaluation in self.steps:
            before, words = score, shortened(evaluation.text, 80)
            concerned = not evaluation.targets or bool(clusters.intersection(evaluation.targets))
            if evaluation.adjustment == "narrow_scope" and concerned:
                score *= 1 if in_an_interest else parameters.narrow_factor
            elif evaluation.adjustment == "broaden_scope" and concerned:
                # Give back part of what learned taste took away.
                target = parameters.broaden_target_without_topic if topic_fit is None else topic_fit
                score += parameters.broaden_gain * max(0, target - score)
            elif evaluation.adjustment == "add_caveat" and evaluation.targets and concerned:
                reasons.append(messages.YOUR_CAVEAT(words=words))
            if abs(score - before) > parameters.min_reported_change:
                reasons.append(
                    (messages.RAISED_AS_TOLD if score > before else messages.LOWERED_AS_TOLD)(
                        words=words
                    )
                )
        return score, reasons
