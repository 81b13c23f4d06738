"""The words that readers type in a feedback cell, and their scores."""

import re

from papertaste.i18n import Text
from papertaste.papers.text import folded
from papertaste.wishes.tone import is_doubtful

UNCLEAR = 0

VERDICTS = {
    1: Text("keep", "保留"),
    -2: Text("drop", "丢弃"),
    2: Text("upgrade", "升级"),
    -1: Text("downgrade", "降级"),
}

_SYNONYMS = {
    2: "up|love|love it|must read|excellent|very relevant|highly relevant|important|+2|++"
    "|上调|提升|必读|重点|重要|很好|非常好|很相关|非常相关|高度相关|精读",
    1: "kept|keep it|yes|y|ok|okay|good|like|liked|include|relevant|useful|+|+1|✓|✔|√|👍"
    "|留|留下|要|是|好|相关|有用|喜欢|纳入|收藏|保存|可以|不错|感兴趣|想看|interesting",
    -1: "down|lower|low priority|less relevant|-1|下调|降低|降权|不太相关|次要",
    -2: "dropped|drop it|no|n|exclude|reject|remove|delete|discard|irrelevant|not relevant"
    "|dislike|bad|useless|-2|✗|✘|×|👎|不要|否|删除|删|排除|剔除|舍弃|放弃|弃|丢|不相关|无关"
    "|没用|无用|不保留|不喜欢|不需要|不感兴趣|不看|not interested",
}
_SCORES = {
    word: score
    for score, words in _SYNONYMS.items()
    for word in (*words.split("|"), *VERDICTS[score].both)
}


ALREADY_READ = Text("already read", "已读")
_READ_WORDS = {
    *ALREADY_READ.both,
    *"read|seen|read it|read before|读过|看过|已读过|已看过|读过了|看过了".split("|"),
}


def is_already_read(cell: str) -> bool:
    """Check for the mark "already read". Its score is UNCLEAR, since it is no verdict."""
    return folded(cell).strip(" .!。") in _READ_WORDS


def score_of(cell: str) -> int:
    """The score of a verdict, or UNCLEAR. A question mark or a bare digit is never guessed at."""
    text = re.sub(r"[\ufe0f_]", " ", folded(cell)).strip(" .,;:!。、'\"“”")
    if score := _SCORES.get(text) or _SCORES.get(text.replace(" ", "")):
        return score
    # "keep/保留" and "drop, a review" are still one verdict; "keep/drop" is none.
    first, *rest = (_SCORES.get(part.strip(), UNCLEAR) for part in re.split(r"[/(),;:]", text))
    return UNCLEAR if is_doubtful(text) or any(first * other < 0 for other in rest) else first
