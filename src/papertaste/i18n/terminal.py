"""The command line's help and output."""

from papertaste.i18n import Text, verbatim

HELP_MAIN = Text(
    "A literature radar that learns your taste and shows its evidence.",
    "会学习你的偏好、并给出依据的文献雷达。",
)
HELP_ROOT = Text("The workspace's folder.", "工作区所在的文件夹。")
HELP_JSON = Text("Print one JSON value.", "输出一个 JSON 值。")
HELP_VERBOSE = Text(
    "Log each step and request, with its duration, on stderr.",
    "在标准错误输出中记录每个步骤和请求及其耗时。",
)
HELP_INIT = Text("Make a workspace, or add topics to one.", "创建工作区，或为其添加主题。")
HELP_LANGUAGE = Text("The language; by default your system's.", "语言，默认跟随系统。")
HELP_TOPIC = Text(
    "A subject to follow, in plain words. May be repeated.", "关注的主题（英文词语），可多次给出。"
)
HELP_QUERY = Text("Your own PubMed query.", "你自己的 PubMed 检索式。")
HELP_DEMO = Text("Show a few cycles offline, on invented papers.", "用虚构的文献离线演示几轮。")
HELP_RUN = Text(
    "Learn from your marks, search, and write a report.", "学习你的反馈，检索并生成报告。"
)
HELP_FROM = Text(
    "Also rank the papers in this file, in any format that import reads.",
    "同时筛选此文件中的文献，格式同 import。",
)
HELP_OFFLINE = Text(
    "Ask no source, translate nothing and send no mail.", "不访问任何来源，不翻译，也不发邮件。"
)
HELP_DATE = Text("Take this date for today.", "把该日期当作今天。")
HELP_TOP = Text("How many papers the report shows.", "报告列出的文献数。")
HELP_LEARN = Text(
    "Learn from the marks in your reports, or in FILE.", "学习报告（或 FILE）中的反馈。"
)
HELP_DRY_RUN = Text(
    "Say what would be learned, and change nothing.", "只说明会学到什么，不做任何改动。"
)
HELP_LIKED = Text("Count each paper as kept.", "全部记为保留。")
HELP_DISLIKED = Text("Count each paper as dropped.", "全部记为丢弃。")
HELP_PAPERS = Text("List the library.", "列出文献库。")
HELP_TASTE = Text("Show what has been learned, and from what.", "查看学到的偏好及其依据。")
HELP_STANDARDS = Text("Your screening rules, and suggestions for more.", "你的筛选规则与规则建议。")
HELP_SYNC = Text("Take in your edits, and list the rules.", "读取你的修改，并列出规则。")
HELP_SUGGESTIONS = Text(
    "List pending suggestions, each with its replay.", "列出待确认的建议及其回放。"
)
HELP_ACCEPT = Text("Make a suggestion a rule.", "接受建议，写入规则。")
HELP_REJECT = Text("Turn a suggestion down for good.", "拒绝建议，以后不再提出。")
HELP_REVISE = Text("Accept a suggestion in your own words.", "按你的措辞修改后接受建议。")
HELP_UNDO = Text("Take back a decision or an evaluation.", "撤销一个决定或一条评价。")
HELP_EVALUATE = Text("Say what is right or wrong with what was learned.", "评价学到的偏好。")
HELP_TRY = Text(
    "Show what a rule would have done to your marked papers.",
    "查看一条规则对你标记过的文献的影响。",
)
HELP_AS = Text(
    "What the rule does, if its words do not say; by default it excludes.",
    "规则的作用；措辞未说明时默认为排除。",
)
HELP_QUERY_PACK = Text(
    "Show the next search, and why each term is in it.", "查看下一次的检索式及每个词的依据。"
)
HELP_NO_PUBMED = Text("Ask no service.", "不访问任何服务。")
HELP_PIN = Text(
    "Search only what you typed, or again what is learned too.",
    "只检索你自己写的内容，或恢复使用学到的词。",
)
HELP_WHY = Text("Say why a paper was shown or missed.", "说明某篇文献为何入选或被漏掉。")
HELP_LIKE = Text(
    "Keep the paper, so that the next search finds its like.",
    "保留这篇文献，让下次检索能找到同类文献。",
)
HELP_ARXIV = Text(
    "An arXiv category to follow, such as cs.AI. May be repeated.",
    "关注的 arXiv 分类，如 cs.AI，可多次给出。",
)
HELP_SOURCES = Text("Where papers come from.", "文献的来源。")
HELP_SOURCES_LIST = Text("List the sources, and how each did last.", "列出来源及其最近的状态。")
HELP_SOURCES_ADD = Text(
    "Follow a source: pubmed, pmc, arxiv [CATEGORY...], biorxiv [CATEGORY], medrxiv [CATEGORY], or a"
    " feed's address. A category is taken whole; without one, your topics are searched for.",
    "关注来源：pubmed、pmc、arxiv [分类...]、biorxiv [分类]、medrxiv [分类] 或订阅源的网址。"
    "给出分类则获取该分类的全部文献，否则按你的主题检索。",
)
HELP_SOURCES_REMOVE = Text(
    "Stop following a source. Its papers stay.", "不再关注某个来源，已有的文献保留。"
)
HELP_DOCTOR = Text(
    "Check the settings, files and sources, and say what to mend.",
    "检查设置、文件和来源，并给出处理办法。",
)
LIKED_OR_DISLIKED = Text(
    "Give --liked or --disliked, not both.", "--liked 与 --disliked 只能选一个。"
)

READY = Text(
    "The workspace is ready: {root}\nNext: {command}", "工作区已就绪：{root}\n下一步：{command}"
)
FOLLOWING = Text("Sources: {sources}", "来源：{sources}")
ADDED = Text(
    "Added {sources}. To try it now: papertaste doctor",
    "已添加 {sources}。可运行 papertaste doctor 检查。",
)
ALREADY_FOLLOWED = Text("You follow that already.", "该来源已在关注之列。")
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
LEARNED = Text("Learned {count:new mark/new marks}.", "学到 {count} 条新反馈。")
WOULD_LEARN = Text(
    "A real run would learn {count:new mark/new marks}. Nothing was changed.",
    "正式运行将学到 {count} 条新反馈。本次未做任何改动。",
)
MARKS_READ = Text("{path}: {count:mark/marks}", "{path}：{count} 条反馈")
RESTORED = Text(
    "Restored {count:record/records} from screening_preferences.xlsx.",
    "已从 screening_preferences.xlsx 恢复 {count} 条记录。",
)
NO_NEW_PAPERS = Text("There are no new papers to report.", "本次没有新文献。")
TOP_OF_REPORT = Text(
    "The report shows {shown:,} of {total:new paper/new papers}. At the top:",
    "报告列出 {total:,} 篇新文献中的 {shown:,} 篇，排在最前的是：",
)
PAPER = verbatim("  {grade}  {title}\n     {reason}")
SECOND_LOOK = Text(
    "Your marks lifted {count:earlier paper/earlier papers}: see the sheet “Second look”.",
    "根据你的反馈，有 {count} 篇此前未入选的文献值得一看，见工作表“再看一眼”。",
)
REPORT_AT = Text("Report: {path}", "报告：{path}")
MARK_IT = Text(
    "Mark papers in its Feedback column and save. The next run learns from them.",
    "请在“反馈”列标记并保存，下次运行会据此学习。",
)
AUDIT_AT = Text("Audit: {path}", "审计记录：{path}")
CLUSTER_FACTS = Text(
    "  {status}, confidence {confidence:.2f}; {tally} [{id}]",
    "  {status}，置信度 {confidence:.2f}；{tally} [{id}]",
)
INDENTED = verbatim("  {text}")
EXAMPLE = verbatim("  - {title}")
YOU_SAID = Text("  You wrote: “{words}”", "  你的评价：“{words}”")
LIBRARY_SIZE = Text("{count:paper/papers} in the library.", "文献库中共有 {count:,} 篇文献。")

BARRED = Text(
    "Your rules barred {count:paper/papers}: see the sheet “Screening impact”.",
    "你的规则排除了 {count} 篇文献，见工作表“本次筛选影响”。",
)
SUGGESTIONS_WAIT = Text(
    "{count:suggested rule awaits/suggested rules await} your decision: {path}",
    "有 {count} 条规则建议待你确认：{path}",
)
PENDING_COUNT = Text("{count:suggestion is/suggestions are} pending.", "待确认的建议：{count} 条。")
MATCHES = Text("      matches: {match}", "      匹配：{match}")
NOT_ENFORCED = Text("      not enforced", "      未生效")
STANDARDS_AT = Text(
    "Edit either file:\n  {markdown}\n  {word}", "两个文件都可以编辑：\n  {markdown}\n  {word}"
)
SUGGESTION = Text(
    "{id}  {type}, {confidence} confidence\n  {rule}", "{id}  {type}，置信度{confidence}\n  {rule}"
)
HOW_TO_DECIDE = Text(
    'Decide with: papertaste standards accept ID, reject ID or revise ID "RULE"',
    '可运行：papertaste standards accept ID、reject ID 或 revise ID "规则"',
)
READ_AS = Text("{section}: {match}", "{section}：{match}")
AND_MORE = Text("  … and {count} more", "  ……另有 {count} 篇")

PASTE = Text("To paste into PubMed:", "可直接粘贴到 PubMed：")
PACK_AT = Text(
    "With the queries for PMC and arXiv: {path}", "完整内容（含 PMC 和 arXiv 检索式）：{path}"
)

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
EXPLORE = Text("To look around in your browser: {command}", "在浏览器中查看：{command}")
