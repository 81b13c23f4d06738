"""How well the reports are doing."""

from papertaste.i18n import Text

HELP_EVALUATE = Text(
    "Replay your marks in time order, and show whether learning helped.",
    "按时间顺序回放你的标记，看看学习是否有帮助。",
)

TRACK_RECORD = Text("Track record", "等级与你的判断")
GRADE_RECORD = Text(
    "{grade}: {kept} of {marked} ({share:.0%})", "{grade}：{kept}/{marked}（{share:.0%}）"
)
KEPT_BY_GRADE = Text(
    "Of the papers that you marked, you kept {grades}.",
    "你标记过的文献中，各等级的保留情况：{grades}。",
)
KEPT_SINCE_FIRST = Text(
    "After the first report that you marked: {grades}.", "不计你标记的第一期报告：{grades}。"
)
ALREADY_READ = Text(
    "You had already read {count:paper/papers}, counted as neither kept nor dropped.",
    "有 {count} 篇是已读文献，既不算保留，也不算丢弃。",
)
MISSED = Text(
    "You kept {kept} of {checked:spot check/spot checks}. So about {estimate:,} of the {below_cut:,}"
    " papers not shown would have suited you (95% interval: {low:,} to {high:,}).",
    "抽查的 {checked} 篇中你保留了 {kept} 篇。据此估计，未入选的 {below_cut:,} 篇中约有 {estimate:,} 篇"
    "是你想要的（95% 区间：{low:,}–{high:,}）。",
)
NONE_MISSED = Text(
    "You kept none of {checked:spot check/spot checks}. Even so, up to {high:,} of the {below_cut:,}"
    " papers not shown may have suited you (95% interval). More checks make this more exact.",
    "抽查的 {checked} 篇你都没有保留。不过，未入选的 {below_cut:,} 篇中仍可能有多达 {high:,} 篇"
    "是你想要的（95% 区间）。抽查越多，估计越准。",
)
SHARE_KEPT = Text("Share kept of the papers that you marked", "各期已标记文献中保留的比例")
KEPT = Text("Kept", "保留")

REPLAYING = Text("Replayed the marks up to {day}", "已回放到 {day} 的标记")
CHART_TITLE = Text(
    "How often a paper that you kept ranked above one that you dropped",
    "你保留的文献排在你丢弃的文献之前的比例",
)
WITH_LEARNING = Text("With what had been learned", "用当时已学到的偏好")
TOPICS_ALONE = Text("By your topics alone", "只用你的主题")
STEP = Text(
    "{day}  {bar}  {learned:4.0%}  (topics alone {baseline:.0%}; {marks:mark/marks})",
    "{day}  {bar}  {learned:4.0%}  （只用主题 {baseline:.0%}；{marks} 条标记）",
)
FIGURES = Text(
    "A kept paper ranked above a dropped one {learned:.0%} of the time, against {baseline:.0%} with your"
    " topics alone. Chance gives 50%. Only papers that you marked are counted, and those are the"
    " hardest to tell apart.",
    "保留的文献排在丢弃的之前的比例为 {learned:.0%}，只用主题时为 {baseline:.0%}，随机排序为 50%。"
    "这里只能评判你标记过的文献，而它们本就是较难区分的。",
)
VERDICTS = {
    "helped": Text("Learning helped.", "学习有帮助。"),
    "hurt": Text(
        "Learning did worse than your topics alone. See what it learned with: papertaste taste",
        "学习的效果不如只用主题。可用 papertaste taste 查看它学到了什么。",
    ),
    "unclear": Text(
        "The difference that learning made could still be chance.", "学习带来的差别还可能只是偶然。"
    ),
    "too_early": Text(
        "It is too early to tell. That takes about four marked reports, each with keeps and drops.",
        "现在下结论还太早：大约需要四期报告，每期都有保留和丢弃的标记。",
    ),
}
CHART_AT = Text("Chart: {path}", "图表：{path}")
