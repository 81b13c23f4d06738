"""Renaming, muting and retiring interests."""

from papertaste.i18n import Text

HELP_INTEREST = Text(
    "Rename, mute or retire an interest, named by its id or its name.",
    "重命名、静音或停用某个兴趣（用编号或名称指定）。",
)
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
HELP_RESTORE = Text("Bring back a muted or retired interest.", "恢复已静音或已停用的兴趣。")

ASKED = {
    "rename": Text("Call {name} “{new_name}”", "把 {name} 改名为“{new_name}”"),
    "mute": Text("Mute {name}", "静音 {name}"),
    "retire": Text("Retire {name}", "停用 {name}"),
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
MUTED = Text("Muted at your request: {name}", "已按你的要求静音：{name}")

NO_SUCH_INTEREST = Text(
    "No interest is called “{name}”. The Taste page and `papertaste taste` list them as they are now.",
    "没有名为“{name}”的兴趣。可在“偏好”页或用 `papertaste taste` 查看现有的兴趣。",
)
SEVERAL_INTERESTS = Text(
    "Several interests are called “{name}”. Give the id that `papertaste taste` shows.",
    "有多个兴趣名为“{name}”。请改用 `papertaste taste` 显示的编号。",
)
ONLY_INTERESTS_MUTE = Text(
    "“{name}” holds no kept papers, so there is nothing to mute. Retire it to end its effect.",
    "“{name}”中没有保留的文献，无需静音。若不想让它起作用，可以停用它。",
)
NAME_TOO_LONG = Text(
    "A name may have at most {limit} characters.", "名称最多 {limit} 个字符，请缩短。"
)
