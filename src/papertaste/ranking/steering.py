"""Changes scores by the reader's rules, and by their evaluations of the learning summary."""

from collections.abc import Iterator, Sequence

from papertaste.boolean.match import matches
from papertaste.boolean.parse import parse
from papertaste.i18n import Text
from papertaste.papers.model import Paper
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
    """Evaluations that narrow or broaden the scope, or leave a caveat."""

    def __init__(
        self, evaluations: Sequence[Evaluation], parameters: SteeringParameters = DEFAULTS.steering
    ) -> None:
        self.parameters = parameters
        # Saying the same thing again does not press twice as hard.
        latest = {(e.adjustment, e.targets, e.focus): e for e in evaluations if not e.withdrawn}
        self.steps = [(one, parse(one.focus) if one.focus else None) for one in latest.values()]

    def steered(
        self, paper: Paper, score: float, topic_fit: float | None, met: Sequence[Preference]
    ) -> tuple[float, list[Text]]:
        reasons, parameters = [], self.parameters
        clusters = {preference.cluster.cluster_id for preference in met}
        in_an_interest = any(preference.cluster.kind == "interest" for preference in met)
        for one, focus in self.steps:
            before, words = score, shortened(one.text, 80)
            concerned = not one.targets or bool(clusters.intersection(one.targets))
            if one.adjustment == "narrow_scope" and concerned:
                inside = matches(focus, paper) if focus else in_an_interest
                score *= 1 if inside else parameters.narrow_factor
            elif one.adjustment == "broaden_scope" and focus:
                score += parameters.broaden_gain * (1 - score) if matches(focus, paper) else 0
            elif one.adjustment == "broaden_scope":
                # With nothing named, give back part of what learned taste took away.
                target = parameters.broaden_target_without_topic if topic_fit is None else topic_fit
                score += parameters.broaden_gain * max(0, target - score)
            elif one.adjustment == "add_caveat" and one.targets and concerned:
                reasons.append(messages.YOUR_CAVEAT(words=words))
            if abs(score - before) > parameters.min_reported_change:
                reasons.append(
                    (messages.RAISED_AS_TOLD if score > before else messages.LOWERED_AS_TOLD)(
                        words=words
                    )
                )
        return score, reasons
