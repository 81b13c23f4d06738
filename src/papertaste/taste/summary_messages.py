"""The statements of the summary."""

from papertaste.i18n import Text

NOTHING_YET = Text(
    "Nothing has been learned yet. Mark a few papers in a report, or import some that you like.",
    "尚未学到任何偏好。请在报告中标记几篇文献，或导入你喜欢的文献。",
)
NO_MARKS_YET = Text(
    "No marks yet, so papers are ranked by your topics: {topics}.",
    "尚无反馈，目前按你的主题排序：{topics}。",
)
LEAD = Text(
    "Learned from your marks on {count:paper/papers}.", "根据你对 {count} 篇文献的反馈总结。"
)
PRIORITY = Text("Priority: {items}.", "优先关注：{items}。")
DOWNRANK = Text("Ranked lower: {items}.", "相对降权：{items}。")
UNCERTAIN = Text("Uncertain: {items}.", "不确定边界：{items}。")
NOTE = Text("Note: {items}.", "注意：{items}。")
ITEM = Text("{name} ({tally})", "{name}（{tally}）")
AND_MORE = Text("and {count} more", "另有 {count} 项")
NONE_SETTLED = Text("papers like those that you kept on {name}", "与你保留过的 {name} 文献相似者")
NONE_YET = Text("nothing so far", "暂无")
NOTE_NOTHING_BARRED = Text(
    "learned taste only reorders papers, and never excludes a topic",
    "学到的偏好只影响排序，不会排除整个主题",
)
NOTE_CONFLICT = Text(
    "where marks are mixed, papers still rank by their likeness to those that you kept",
    "反馈有分歧的主题仍按与已保留文献的相似程度排序",
)
NOTE_WAITING = Text(
    "{count:small group needs/small groups need} more marks", "另有 {count} 组文献需要更多反馈"
)
HEEDED = Text("Your evaluations in force: {items}.", "已采纳你的评价：{items}。")
NOTED = Text(
    "Noted, with no effect on the ranking: {items}.", "已记下、但不影响排序的评价：{items}。"
)
