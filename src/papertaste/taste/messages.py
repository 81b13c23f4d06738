"""How clusters and preferences are put to the reader."""

from papertaste.i18n import Text

STATUSES = {
    "stable": Text("stable", "稳定"),
    "tentative": Text("tentative", "暂定"),
    "ambiguous": Text("ambiguous", "有分歧"),
    "needs_more_feedback": Text("needs more feedback", "需要更多反馈"),
}
STATEMENTS = {
    "strong_positive": Text("Prioritise: {name}", "优先关注：{name}"),
    "soft_positive": Text("Lean towards: {name}", "倾向关注：{name}"),
    "negative_preference": Text("Rank lower: {name}", "相对降权：{name}"),
    "exclusion_hint": Text(
        "Rank lower, and consider excluding: {name}", "降权，可考虑排除：{name}"
    ),
    "ambiguous": Text("Mixed marks: {name}", "反馈有分歧：{name}"),
    "needs_more_feedback": Text("Too few marks to tell: {name}", "反馈不足，暂不判断：{name}"),
}
CHANGES = {
    "added": Text("new", "新增"),
    "reinforced": Text("reinforced", "增强"),
    "weakened": Text("weakened", "减弱"),
    "marked_ambiguous": Text("now ambiguous", "出现分歧"),
    "updated": Text("updated", "更新"),
    "removed": Text("merged or withdrawn", "已合并或撤回"),
}

# Names of clusters
DESIGN_ON = Text("{trait} on {subject}", "{subject} 方面的{trait}")
OTHER_THAN_DESIGN = Text(
    "papers on {subject} other than {trait}", "{subject} 方面不属于{trait}的文献"
)
WITH_TERM = Text("papers on {subject} with “{trait}”", "{subject} 方面涉及“{trait}”的文献")
WITHOUT_TERM = Text("papers on {subject} without “{trait}”", "{subject} 方面不涉及“{trait}”的文献")
UNCERTAIN_EDGE = Text("some papers on {name}", "{name} 方面的部分文献")
MOSTLY = Text("{name}, mostly {design}", "{name}，以{design}为主")

# Evidence behind them
KEPT = Text("{kept} kept", "保留 {kept} 篇")
DROPPED = Text("{dropped} dropped", "丢弃 {dropped} 篇")
KEPT_AND_DROPPED = Text("{kept} kept, {dropped} dropped", "保留 {kept} 篇，丢弃 {dropped} 篇")
NO_CLEAR_MARK = Text("no clear mark", "没有明确的标记")
NO_MARK = Text("no marks yet", "尚无标记")

# Caveats
CONFLICT = Text(
    "No term or study type tells these keeps from these drops.",
    "没有任何词语或研究类型能区分这些保留与丢弃的文献。",
)
COMMENT_WOULD_HELP = Text("A comment on a drop would help.", "在丢弃的文献旁写一句评价会有帮助。")
STRAY_DROPS = Text(
    "You also dropped {count:paper/papers} here, for no reason that could be found.",
    "另有 {count} 篇同类文献被丢弃，原因不明。",
)
BOUNDED = Text(
    "Only within {subject}; the rest of that topic is not affected.",
    "仅限 {subject} 方面的这类文献，不影响该主题的其他文献。",
)
ALSO_KEPT = Text(
    "You also kept {count:paper/papers} of this kind.", "这类文献你也保留过 {count} 篇。"
)
ONLY_ALIKE = Text(
    "Only papers much like those that you dropped rank lower; the topic is not excluded.",
    "只对与已丢弃文献很相似的文献降权，不排除整个主题。",
)
FROM_COMMENTS = Text(
    "Read from your comments. It only reorders papers.", "根据你的评价得出，只影响排序。"
)
CANNOT_JUDGE = Text(
    "Not enforced: the words of an abstract cannot tell this.", "未执行：无法从摘要的文字判断。"
)
LOWERS_KEEPS = Text(
    "Not applied, since it would lower {count:paper/papers} that you kept.",
    "暂未采用：它会降低你保留过的 {count} 篇文献。",
)
LOWERS_FEED = Text(
    "Not applied, since it would lower most of your recent papers.",
    "暂未采用：它会降低最近的大部分文献。",
)
UNCONFIRMED = Text("Not applied until you confirm it.", "暂未采用：等待你确认。")
OPPOSED = Text(
    "Not applied, since {count:comment asks/comments ask} for the opposite.",
    "暂未采用：另有 {count} 条评价的意思与之相反。",
)
COMMENTS = Text("{count:comment/comments}", "{count} 条评价")
ONE_PAPER = Text("It rests on one paper.", "仅依据一篇文献。")
CONTRADICTED = Text(
    "The comment contradicts the mark in {count:row/rows}.", "有 {count} 行的评价与标记相矛盾。"
)
UNCLEAR_MARKS = Text("{count:mark was/marks were} not understood.", "有 {count} 个标记无法识别。")
YOU_NOTED = Text("You said: “{words}”.", "你的评价：“{words}”。")
RETIRED = Text("Retired at your request: {name}", "已按你的要求停用：{name}")
