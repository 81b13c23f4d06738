"""Listing and changing interests."""

from papertaste.i18n import Text

HELP_INTEREST = Text(
    "List or change your interests. Name one by its id, its name or a part of its name.",
    "查看或修改你的兴趣（用编号、名称或名称的一部分指定）。",
)
HELP_LIST = Text(
    "List your interests, typed and discovered.", "列出你的兴趣：你写的主题，以及从标记中发现的。"
)
HELP_ADD = Text("Follow a new topic.", "关注一个新主题。")
HELP_REWORD = Text(
    "Search for it by other words. It keeps its papers.", "改用别的词语检索，已有的文献不变。"
)
HELP_MERGE = Text(
    "Give the first interest the topics and papers of the other.",
    "把第二个兴趣的主题和文献并入第一个。",
)
HELP_SPLIT = Text(
    "Make a new interest of its papers with these words. With none, it is split by subject.",
    "把含这些词语的文献分成一个新兴趣；不给词语则按内容自动拆分。",
)
HELP_MOVE = Text("Move a kept paper to an interest.", "把一篇已保留的文献移到某个兴趣。")
HELP_SHARE = Text(
    "Give it a percentage of each report. With none, the scores decide again.",
    "指定它在每期报告中所占的百分比；不给数字则恢复按得分分配。",
)
HELP_PAUSE = Text(
    "Stop searching for it, and rank its papers low, until you restore it.",
    "暂停检索并降低这类文献的排名，直到你恢复它。",
)
HELP_REMOVE = Text(
    "Retire it, and delete its topic from the settings. Your marks stay.",
    "停用它，并从设置中删除它的主题；你的标记仍保留。",
)
HELP_UNDO = Text("Undo the last change to your interests.", "撤销上一次对兴趣的修改。")
HELP_RENAME = Text(
    "Give it a name of your own; with none, the learned name returns.",
    "为它起个名字；不给名字则恢复自动生成的名称。",
)
HELP_MUTE = Text(
    "Its papers rank lower until you restore it. It is still searched.",
    "降低这类文献的排名，直到你恢复它；仍会继续检索。",
)
HELP_RETIRE = Text(
    "Stop searching for it and learning from it. Three new keeps bring it back.",
    "不再检索，也不再据此学习。此后再保留三篇同类文献会自动恢复。",
)
HELP_RESTORE = Text(
    "Bring back a muted, paused or retired interest.", "恢复已静音、暂停或停用的兴趣。"
)

ASKED = {
    "rename": Text("Call {name} “{new_name}”", "把 {name} 改名为“{new_name}”"),
    "mute": Text("Mute {name}", "静音 {name}"),
    "retire": Text("Retire {name}", "停用 {name}"),
    "remove": Text("Remove {name}", "移除 {name}"),
}
RENAMED = Text("It is now called “{name}”.", "现在的名称是“{name}”。")
DONE: dict[str | None, Text] = {
    "mute": Text(
        "“{name}” is muted. Its papers rank lower from the next report on.",
        "已静音“{name}”。从下一期起，这类文献的排名会降低。",
    ),
    "retire": Text(
        "“{name}” is retired. It no longer steers the search or the ranking.",
        "已停用“{name}”，它不再影响检索和排序。",
    ),
    None: Text("“{name}” counts in full again.", "已恢复“{name}”。"),
}
ADDED = Text("You now follow “{name}” ({tally}).", "已关注“{name}”（{tally}）。")
REWORDED = Text(
    "“{name}” ({tally}) now has the topic “{topic}”.", "“{name}”（{tally}）的主题已改为“{topic}”。"
)
MERGED = Text(
    "They are now one interest, “{name}” ({tally}).", "已合并为一个兴趣“{name}”（{tally}）。"
)
SPLIT = Text(
    "“{new_name}” is a new interest, with {count:kept paper/kept papers}."
    " The rest stay in “{name}” ({tally}).",
    "已分出新兴趣“{new_name}”（保留 {count} 篇），其余仍属于“{name}”（{tally}）。",
)
MOVED = Text("“{title}” is now in “{name}” ({tally}).", "已把《{title}》移到“{name}”（{tally}）。")
SHARE_SET = Text(
    "“{name}” gets {percent:g}% of each report, which is {places} of {top}, if it has that many new papers.",
    "“{name}”将占每期报告的 {percent:g}%，即 {top} 篇中的 {places} 篇（以有足够的新文献为前提）。",
)
SHARE_CLEARED = Text("“{name}” has no fixed share now.", "“{name}”不再有固定比例。")
PAUSED_NOW = Text(
    "“{name}” is paused. It is not searched, and its papers rank low, until you restore it.",
    "已暂停“{name}”。恢复之前不再检索，这类文献的排名也会降低。",
)
REMOVED = Text(
    "“{old_name}” is removed. It is no longer searched, and your marks on it stay in the log.",
    "已移除“{old_name}”，不再检索；你对它的标记仍保留在记录中。",
)
UNDONE = Text("Undone: {change}", "已撤销：{change}")
HOW_TO_UNDO = Text("To undo: papertaste interest undo", "如需撤销：papertaste interest undo")

LISTED = Text("{id}  {name}: {facts}", "{id}  {name}：{facts}")
TOPICS = Text("topic {topics}", "主题 {topics}")
TYPED, DISCOVERED = Text("your topic", "你的主题"), Text("discovered", "从标记中发现")
SHARE = Text("{share:.0%} of each report", "占每期报告的 {share:.0%}")
STATES = {
    "retired": Text("retired", "已停用"),
    "paused": Text("paused", "已暂停"),
    "muted": Text("muted", "已静音"),
}
NO_INTERESTS = Text(
    'You have no interests yet. Add one: papertaste interest add "..."',
    '还没有兴趣。可以添加一个：papertaste interest add "..."',
)
PAUSED = Text("Paused at your request: {name}", "已按你的要求暂停：{name}")
MUTED = Text("Muted at your request: {name}", "已按你的要求静音：{name}")

NO_SUCH_INTEREST = Text(
    "No interest is called “{name}”. The Taste page and `papertaste interest` list them as they are now.",
    "没有名为“{name}”的兴趣。可在“偏好”页或用 `papertaste interest` 查看现有的兴趣。",
)
SEVERAL_INTERESTS = Text(
    "Several interests are called “{name}”. Give one of their ids: {ids}.",
    "有多个兴趣名为“{name}”。请改用编号：{ids}。",
)
NOT_AN_INTEREST = Text(
    "“{name}” holds no kept papers, so it is not an interest. Retire it to end its effect.",
    "“{name}”中没有保留的文献，不是一个兴趣。若不想让它起作用，可以停用它。",
)
SAME_INTEREST = Text(
    "Both names mean “{name}”. Name two interests.",
    "两个名称都是指“{name}”，请指定两个不同的兴趣。",
)
ALREADY_A_TOPIC = Text(
    "“{topic}” is already one of your topics. If it was set aside, restore it.",
    "“{topic}”已经是你的主题。如果它已被搁置，请恢复它。",
)
NONE_TO_SPLIT = Text(
    "No kept paper of “{name}” has the words “{words}”. Try others, or add them as a new interest.",
    "“{name}”中没有含“{words}”的已保留文献。请换用别的词语，或把它添加为新兴趣。",
)
CANNOT_SPLIT = Text(
    "The kept papers of “{name}” do not fall into two groups. Give the words of the part to split off.",
    "“{name}”的已保留文献分不成两组。请给出要分出的那部分的词语。",
)
NOT_KEPT = Text(
    "“{name}” is not a paper that you kept. Give the id, DOI or PMID of one.",
    "“{name}”不是你保留过的文献。请给出已保留文献的 ID、DOI 或 PMID。",
)
BAD_SHARE = Text(
    "A share must be from 1% to {most}%, which is what your other interests leave.",
    "比例须在 1% 到 {most}% 之间（其余已分给别的兴趣）。",
)
NOTHING_TO_UNDO = Text("There is no change to your interests to undo.", "没有可撤销的兴趣修改。")
TOPIC_TOO_LONG = Text(
    "A topic may have at most {limit} characters.", "主题最多 {limit} 个字符，请缩短。"
)
NAME_TOO_LONG = Text(
    "A name may have at most {limit} characters.", "名称最多 {limit} 个字符，请缩短。"
)
