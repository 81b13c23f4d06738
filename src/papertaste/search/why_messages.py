"""Why a paper was or was not shown."""

from papertaste.i18n import Text

NOT_A_PAPER = Text(
    "“{name}” is not a paper's id, PMID, DOI, arXiv id or link. Copy one from the report or from PubMed.",
    "“{name}”不是文献的 ID、PMID、DOI、arXiv 编号或链接。请从报告或 PubMed 中复制。",
)
NOT_IN_LIBRARY = Text(
    "{name} is not in your library, and was not looked up: {cause}",
    "{name} 不在你的文献库中，也未能查询：{cause}",
)
OFFLINE = Text("leave out --offline to ask PubMed.", "去掉 --offline 即可向 PubMed 查询。")
NOT_IN_PUBMED = Text(
    "PubMed has no record of {name}, so no search could find it.",
    "PubMed 没有收录 {name}，因此任何检索都找不到它。",
)
NEVER_SEARCHED = Text("No search has been run yet.", "还没有运行过检索。")
TOO_OLD = Text(
    "It entered PubMed on {created}, outside the days searched ({first} to {last}).",
    "它于 {created} 进入 PubMed，不在已检索的日期内（{first} 至 {last}）。",
)
TOO_NEW = Text(
    "It entered PubMed on {created}, after the last search ({first} to {last}).",
    "它于 {created} 进入 PubMed，晚于上次检索（{first} 至 {last}）。",
)
NO_SEARCH_MATCHED = Text(
    "It matched no search: {obstacles}.", "它不符合任何一条检索：{obstacles}。"
)
IN_SEARCH = Text("for {label}, {obstacle}", "对于{label}，{obstacle}")
LACKS = Text("it lacks {clause}", "它不含 {clause}")
HAS_EXCLUDED = Text("it has the excluded {term}", "它含有被排除的 {term}")
SEARCH_FAILED = Text(
    "The search that matches it failed, and will be repeated.",
    "能找到它的检索当时失败了，下次会重试。",
)
NOT_LISTED = Text(
    "It matches a search, but PubMed did not list it then: its abstract or MeSH may have come later.",
    "它符合检索式，但 PubMed 当时没有返回它：摘要或 MeSH 主题词可能是后来才补上的。",
)
SHOWN = Text("It was in the report of {day}.", "它在 {day} 的报告中。")
BELOW_CUT = Text(
    "It was fetched on {day}, but ranked {place} of {total}, and the report showed {shown}.",
    "它于 {day} 被获取，但在 {total} 篇中排第 {place}，而报告只列出 {shown} 篇。",
)
WAS_BARRED = Text(
    "It was fetched on {day}, and a rule barred it.", "它于 {day} 被获取，但被规则排除。"
)
WAITING = Text(
    "It has been fetched, and waits for the next report.", "它已被获取，将进入下一份报告。"
)
IMPORTED = Text("You added it yourself, so it counts as seen.", "它是你自己加入的，视为已读。")
YOUR_MARK = Text("Your mark on it: {mark}.", "你对它的标记：{mark}。")
GRADE_NOW = Text(
    "Today it would get grade {grade}. {reason}", "按目前的偏好，它的等级为 {grade}。{reason}"
)
NEXT_FINDS = Text(
    "The next search matches it, through {label}.", "下一次检索能通过{label}匹配到它。"
)
NEXT_MISSES = Text("The next search does not match it.", "下一次检索也匹配不到它。")
HOW_TO_LIKE = Text(
    "To mend that: papertaste why {name} --like", "如需补救：papertaste why {name} --like"
)
