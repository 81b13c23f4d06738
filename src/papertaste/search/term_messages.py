"""Vetoing, adding and locking terms, and filtering by study type."""

from papertaste.i18n import Text

HELP_TERM = Text("Change single terms of the search.", "调整检索式中的单个词。")
HELP_VETO = Text("Keep a term out of the learned search.", "不让某个词进入学到的检索式。")
HELP_ADD = Text("Search for a term too, as part of an interest.", "为某个兴趣加一个检索词。")
HELP_LOCK = Text(
    "Keep a term of the search, whatever the marks say.", "锁定检索式中的某个词，不随标记变化。"
)
HELP_RELEASE = Text(
    "Undo a veto, a lock, an added term or a filter.",
    "撤销对某个词的否决、锁定或添加，或取消检索限定。",
)
HELP_FILTER = Text(
    "Limit the search by study type, as in `only randomized` or `no animal`.",
    "按研究类型限定检索，如 `only randomized`、`no animal`。",
)
HELP_INTEREST = Text(
    "The interest. It is needed if you have several.", "所属的兴趣；有多个兴趣时必须指定。"
)

VETOED = Text(
    "“{term}” has left the search, and will not be learned again.",
    "已从检索式中移除“{term}”，以后也不会再学入。",
)
VETOED_AHEAD = Text(
    "“{term}” is not a learned term now, and will not become one.",
    "“{term}”目前不是学到的检索词，以后也不会被学入。",
)
STILL_YOURS = Text(
    "Your own topic, query or profile still searches for it.",
    "你自己的主题、检索式或研究档案仍会检索它。",
)
LOCKED = Text(
    "“{term}” stays in the search for {name}.", "“{term}”将一直保留在 {name} 的检索式中。"
)
ADDED = Text(
    "The search for {name} now also finds any paper with “{term}”.",
    "{name} 的检索现在也会找到所有含“{term}”的文献。",
)
RELEASED = Text("“{term}” is released.", "已撤销对“{term}”的设定。")
HOW_TO_RELEASE = Text(
    'To undo: papertaste term release "{term}"', '如需撤销：papertaste term release "{term}"'
)

BAD_TERM = Text(
    "“{term}” cannot be a term. Give one English word or phrase of at most {limit} characters,"
    " which may end in *.",
    "“{term}”不能作为检索词。请给出一个英文单词或短语（至多 {limit} 个字符，可以 * 结尾）。",
)
NOT_IN_SEARCH = Text(
    "“{term}” is not a term of the search. `papertaste query` lists them; `term add` adds one.",
    "检索式中没有“{term}”。`papertaste query` 会列出现有的词；可用 `term add` 添加。",
)
WHICH_INTEREST = Text(
    "Say which interest the term is for, with --interest. `papertaste interest` lists them.",
    "请用 --interest 指定这个词属于哪个兴趣。`papertaste interest` 会列出所有兴趣。",
)
NOT_SEARCHED = Text(
    "Learned terms are not searched for {name}: it is set aside, or the search is pinned.",
    "{name} 目前不使用学到的检索词：它已被搁置，或检索式已固定。",
)
NOTHING_TO_RELEASE = Text(
    "“{term}” is not vetoed, locked or a filter.", "“{term}”没有被否决或锁定，也不是检索限定。"
)
