"""The sentences that explain a paper's rank."""

from papertaste.i18n import Text

GRADES = {
    "A": Text("A core", "A课题相关"),
    "B": Text("B adjacent", "B专题相关"),
    "C": Text("C same field", "C领域相关"),
    "D": Text("D unrelated", "D无关"),
}

YOUR_TOPIC = Text("your topic “{topic}”", "你的主题“{topic}”")
YOUR_QUERY = Text("your query", "你的检索式")
TOPIC_IN_TITLE = Text("Fits {topic}: the title has {words}.", "符合{topic}：标题含 {words}。")
TOPIC_IN_RECORD = Text(
    "Related to {topic}: the record mentions {words}.", "涉及{topic}：摘要或主题词含 {words}。"
)
TOPIC_IN_PART = Text("Has only part of {topic}: {words}.", "只含{topic}中的部分词语：{words}。")
OFF_TOPIC = Text("Has none of the words of {topic}.", "不含{topic}中的词语。")
NO_BASIS = Text(
    "Not ranked: there are no topics or marks to judge it by.", "尚无主题或反馈，无法排序。"
)
TITLE_ONLY = Text(
    "Judged by its title alone, so the grade is uncertain.", "仅凭标题判断，等级不确定。"
)

SERVES = Text("Fits your interest in {name} ({tally}).", "符合你的兴趣：{name}（{tally}）。")
CLOSE_TO = Text("Close to your interest in {name} ({tally}).", "接近你的兴趣：{name}（{tally}）。")
FITS = Text("Fits your interest in {name}.", "符合你的兴趣：{name}。")
SET_ASIDE = Text("Ranked lower, as you set aside {name}.", "你已搁置 {name}，因此降权。")
NO_INTEREST = Text("On none of your subjects, so not an A.", "不属于你的任何主题，因此不评为 A。")
RANKED_LOWER = Text(
    "Ranked lower: you tend to drop {name} ({tally}).", "已降权：{name}（{tally}）。"
)
LIKE_KEPT = Text("Resembles “{title}”, which you kept.", "与你保留的《{title}》相似。")
LIKE_DROPPED = Text("Resembles “{title}”, which you dropped.", "与你丢弃的《{title}》相似。")
UNLIKE_KEPT = Text("Unlike the papers that you kept.", "与你保留过的文献不太相似。")
FADING = Text(
    "Ranked lower, because you have not kept recent papers on this interest.",
    "你最近很少保留这类文献，已降权。",
)
THIN_DAY = Text(
    "A thin day: of {total:new paper/new papers}, {fitting} had to do with your interests.",
    "本期相关文献较少：{total} 篇新文献中，与你的兴趣有关的有 {fitting} 篇。",
)
SPOT_CHECK = Text(
    "Spot check: a random paper that ranked too low to be shown. Mark it to see how much you miss.",
    "抽查：从未入选的文献中随机抽取。请标记，以便估计漏掉了多少。",
)
TERMS_FOR = Text("In its favour: {terms}.", "加分词：{terms}。")
TERMS_AGAINST = Text("Against it: {terms}.", "减分词：{terms}。")

RAISED_AS_TOLD = Text("Raised, as you said “{words}”.", "因你的评价“{words}”而上调。")
LOWERED_AS_TOLD = Text("Lowered, as you said “{words}”.", "因你的评价“{words}”而下调。")
YOUR_CAVEAT = Text("You noted: “{words}”.", "你曾提醒：“{words}”。")
YOUR_KEYWORDS = Text("your keywords", "你的检索关键词")
RAISED_BY_WISH = Text(
    "Raised, as you said “{words}” ({wish}).{quote}", "因你说过“{words}”而上调（{wish}）。{quote}"
)
LOWERED_BY_WISH = Text(
    "Lowered, as you said “{words}” ({wish}).{quote}", "因你说过“{words}”而下调（{wish}）。{quote}"
)
# By whether the paper is raised, and where the wish came from
MOVED_BY_WISH = {
    (True, "dropped"): Text(
        "Raised ({wish}), as you dropped another paper with the comment “{words}”.{quote}",
        "上调（{wish}）：你丢弃另一篇文献时说过“{words}”。{quote}",
    ),
    (False, "kept"): Text(
        "Lowered ({wish}), as you kept another paper with the comment “{words}”.{quote}",
        "下调（{wish}）：你保留另一篇文献时说过“{words}”。{quote}",
    ),
    (True, "inferred"): Text(
        "Raised a little, by a theme inferred from titles that you liked ({wish}).",
        "根据你喜欢的文献标题推测，略为上调（{wish}）。",
    ),
    (False, "inferred"): Text(
        "Lowered a little, by a theme inferred from titles that you disliked ({wish}).",
        "根据你不喜欢的文献标题推测，略为下调（{wish}）。",
    ),
}
MODEL_QUOTES = Text(" Your language model cites: “{quote}”", "语言模型的依据：“{quote}”")
