"""Command-line help and output. Text for the main commands is in `cli/messages.py`."""

from papertaste.i18n import Text, verbatim

HELP_OFFLINE = Text(
    "Use no network: do not search, translate, ask a language model or send mail.",
    "不访问任何来源，不翻译，不使用语言模型，也不发邮件。",
)
HELP_DATE = Text("Use this date as today's date.", "把该日期当作今天。")
HELP_LIKED = Text("Count each paper as kept.", "全部记为保留。")
HELP_DISLIKED = Text("Count each paper as dropped.", "全部记为丢弃。")
HELP_PAPERS = Text("List the library.", "列出文献库。")
HELP_TASTE = Text(
    "Show what has been learned, and the evidence for it.", "查看学到的偏好及其依据。"
)
HELP_SOURCES = Text("Manage the sources of papers.", "管理文献的来源。")
HELP_SOURCES_LIST = Text(
    "List the sources and the latest status of each.", "列出来源及其最近的状态。"
)
HELP_SOURCES_ADD = Text(
    "Follow a source. Give its name, with or without a category, or a feed's address.",
    "关注来源。请给出来源的名称（可带分类）或订阅源的网址。",
)
HELP_SOURCES_REMOVE = Text(
    "Stop following a source. Its papers stay.", "不再关注某个来源，已有的文献保留。"
)
HELP_DOCTOR = Text(
    "Check the settings, files and sources, and say what to fix.",
    "检查设置、文件和来源，并给出处理办法。",
)
LIKED_OR_DISLIKED = Text(
    "Give --liked or --disliked, not both.", "--liked 与 --disliked 只能选一个。"
)

FOLLOWING = Text("Sources: {sources}", "来源：{sources}")
ADDED = Text(
    "Added {sources}. To try it now: papertaste doctor",
    "已添加 {sources}。可运行 papertaste doctor 检查。",
)
ALREADY_FOLLOWED = Text("You already follow that source.", "该来源已在关注之列。")
REMOVED = Text("Removed {sources}.", "已移除 {sources}。")
NOT_YET_ASKED = Text("{name}: not asked yet", "{name}：尚未获取过")
SOURCE_STATE = Text(
    "{name}: {health} on {day}, {new:,} new", "{name}：{health}（{day}），新文献 {new:,} 篇"
)
LAST_SUCCESS = Text("  It last worked on {day}.", "  上次成功是在 {day}。")
HEALTHS = {
    "ok": Text("ok", "正常"),
    "quiet": Text("quiet", "暂无更新"),
    "stale": Text("stale", "内容过期"),
    "failed": Text("failed", "失败"),
}
IMPORTED = Text(
    "Read {read:paper/papers}: {added:,} new to the library, {verdicts:new verdict/new verdicts}.",
    "读到 {read:,} 篇文献：新入库 {added:,} 篇，新增反馈 {verdicts:,} 条。",
)
PAPER = verbatim("  {grade}  {title}\n     {reason}")
INDENTED = verbatim("  {text}")
EXAMPLE = verbatim("  - {title}")

SUGGESTIONS_WAIT = Text(
    "{count:suggested rule awaits/suggested rules await} your decision: {path}",
    "有 {count} 条规则建议待你确认：{path}",
)
AND_MORE = Text("  … and {count} more", "  ……另有 {count} 篇")


DEMO_BEGINS = Text(
    "All the papers here are invented. A simulated reader follows “migraine” and wants only its"
    " prevention trials, imports two liked papers on shift work, and marks each report.",
    "以下文献均为虚构。模拟读者关注“migraine”但只想看预防试验，导入了两篇喜欢的轮班工作文献，"
    "并会标记每份报告。",
)
DEMO_CYCLE = Text(
    "{day}: the reader wants {kept} of the {shown} papers shown.",
    "{day}：报告中的 {shown} 篇里，读者想看 {kept} 篇。",
)
DEMO_ANIMALS = Text("animal work, not useful to me", "动物实验，用不上")
DEMO_CASE = Text("just a case report", "只是病例报告")
DEMO_PRAISE = Text("very relevant to my clinic", "和我的课题很相关")
