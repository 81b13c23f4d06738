"""The kinds of rule. Everything specific to a kind is in its row of `KINDS`."""

from dataclasses import dataclass

from papertaste.i18n import NOTHING, Text, verbatim


@dataclass(frozen=True)
class RuleKind:
    """A kind of rule: its heading in the standards, its effect on a score, and its messages."""

    section: str  # its name in JSON and on the command line
    heading: Text
    heading_pattern: str  # a regular expression for the heading, matched on lower-case text
    effect: Text  # completes "Would have ... 3 papers"
    reason: Text  # given for each paper that such a rule matches
    raises: float = 0  # the share of the distance to 1 that a score gains
    keeps: float = 1  # the share of its score that a paper keeps
    bars: bool = False  # whether a matching paper is left out of the report
    # Only for a kind that can be suggested: its type in the log, its label, and its sentence.
    suggestion_type: str = ""
    suggestion_label: Text = NOTHING
    suggestion: Text = NOTHING

    @property
    def direction(self) -> int:
        """1 if it moves papers up, -1 if it moves them down, and 0 if it only flags them."""
        return 1 if self.raises else -1 if self.bars or self.keeps < 1 else 0


PRIORITY = RuleKind(
    "priority",
    Text("Priority", "优先关注"),
    r"优先|priorit|prefer",
    Text("raised", "优先推荐"),
    Text("Raised by your rule “{rule}”.", "按你的规则“{rule}”优先。"),
    raises=0.4,
    suggestion_type="positive_preference",
    suggestion_label=Text("Prioritise", "优先关注"),
    suggestion=Text("Prefer {name}", "优先关注 {name}"),
)
DOWNRANK = RuleKind(
    "downrank",
    Text("Downrank", "相对降权"),
    r"降权|down.?rank|lower|low priority|de-?prioriti",
    Text("ranked lower", "降权"),
    Text("Lowered by your rule “{rule}”.", "按你的规则“{rule}”降权。"),
    keeps=0.6,
    suggestion_type="negative_preference",
    suggestion_label=Text("Rank lower", "相对降权"),
    suggestion=Text("Downrank {name}", "降权 {name}"),
)
EXCLUSION = RuleKind(
    "exclusion",
    Text("Exclusion", "严格排除"),
    r"排除|exclu",
    Text("hidden", "隐藏"),
    Text("Excluded by your rule “{rule}”.", "按你的规则“{rule}”排除。"),
    bars=True,
    suggestion_type="hard_exclude",
    suggestion_label=Text("Exclude (needs your review)", "严格排除（需人工复核）"),
    suggestion=Text("Exclude {name}", "排除 {name}"),
)
UNCERTAIN = RuleKind(
    "uncertain",
    Text("Uncertain boundaries", "不确定边界"),
    r"不确定|uncertain|borderline",
    Text("flagged", "提示"),
    Text(
        "Borderline by your rule “{rule}”: judge for yourself.",
        "属于不确定边界“{rule}”，请自行判断。",
    ),
)

# In the order of the standards file, which is also the order in which they act on a score.
KINDS = {kind.section: kind for kind in (PRIORITY, DOWNRANK, EXCLUSION, UNCERTAIN)}
SUGGESTED_KINDS = {kind.suggestion_type: kind for kind in KINDS.values() if kind.suggestion_type}


def suggestion_label(suggestion_type: str) -> Text:
    """Return the label for a suggestion type. An unknown type is returned unchanged."""
    kind = SUGGESTED_KINDS.get(suggestion_type)
    return kind.suggestion_label if kind else verbatim(suggestion_type)
