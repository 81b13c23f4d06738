"""What a remark is about, beyond its one paper: a topic, a method, a study type or a style."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import lru_cache
from typing import Literal

from papertaste.papers.designs import designs_named, whole
from papertaste.papers.stop_words import GRAMMAR
from papertaste.papers.text import HAN, folded, names_a_subject, stem, tokens
from papertaste.taste.comments import OPINION, clauses, is_negated, opinions

_LONGEST = 4  # words in a theme
# Words of talk about papers, which say nothing of what a paper is about.
_TALK = frozenset(
    """
    paper article preprint study work idea result approach method technique direction topic kind
    sort type thing stuff area field line project research interest author user figure fig table
    section appendix page equation reading read close citation check summary recommendation current
    currently really highly quite pretty truly definitely totally absolutely exactly clearly
    directly actually simply extremely super honestly probably want wanted need needed prefer see
    show send give get got make made think thought feel look looking seem seemed say said know use
    used using find found try recommend recommending suggest suggesting suggested stop keep mind
    remember profile update add please thank thanks never again anymore future lot bit way new novel
    nice fine ok okay yes well best better worse don doesn didn isn wasn aren won ve ll re let wrote
    written writing based related connect connection fit match matche lovely wow today later time
    care focus core main whole enough overall stable preference treat advisor supervisor colleague
    friend already seen anything everything something nothing right wrong correct asked ask question
    thesis dissertation grant proposal deadline meeting week month tomorrow talk slide journal club
    lab group student proof argument derivation explanation discussion presentation plot abstract
    title clean clear long short hard easy follow full close precisely exact especially
    论文 文章 文献 工作 想法 点子 方向 课题 研究 方法 结果 作者 用户 思路 东西 内容 领域 主题
    话题 类型 目前 当前 现在 正在 最近 以后 今后 真的 确实 完全 特别 十分 正好 直接 高度 觉得
    感觉 认为 推荐 记住 看到 再也 永远 不想 不要 想要 需要 喜欢 兴趣 相关 关注 谢谢 这样 那种
    一类 一篇 导师 档案 偏好 实在
    """.split()
)
# Faults and merits that papers on any topic can have, each under one name.
_STYLES = {
    "generic": r"(?:too )?generic|too (?:general|vague|broad)|太泛|泛泛|空泛|太笼统",
    r"incremental": r"incremental|derivative$|no novelty|nothing new|lacks novelty|缺乏创新"
    r"|没有?新意|小修小补",
    "swap": r"(?:just |only |merely )?swap\w*(?: \w+){0,4}|换汤不换药|(?:只是)?换了?一?个\w{1,6}",
    "toy": r"toy (?:model|example|problem)s?|玩具模型",
    r"small-sample": r"(?:small|tiny) samples?(?: size)?|sample(?: size)? (?:is )?too small"
    r"|underpowered|样本量?太?[小少]|小样本",
    r"unvalidated": r"(?:no|without|lacks) (?:\w+ )?(?:experiments?|validation|baselines?)"
    r"|(?:没有|缺[乏少])(?:实验|验证)",
    "leaderboard": r"(?:leaderboard|benchmark|sota).chasing|chasing (?:leaderboard|benchmark)s?|刷榜|刷点",
    "theoretical": r"(?:too|purely) theoretical|纯理论|太理论",
}
_STYLE = [(key, whole(words)) for key, words in _STYLES.items()]
_WISH = whole(
    r"i (?:\w+ )?(?:want|need|prefer|work on|care about)|rather|instead|我(?:想要|需要|更|只|做的是|关心)"
)
# Names that hold a lone letter or a number: "T cells", "vitamin D", "IL-6", "type 2".
_NAME = re.compile(
    r"(?<![a-z0-9'’.-])(type [1-9]|(?:vitamin|hepatitis|influenza) a|[a-z]{2,}-\d{1,2}(?![-.]\d)"
    r"|[b-hj-z](?=[ -][a-z]{3}| ?[\u3400-\u9fff])|[b-hj-z](?<=[a-z]{3} .)(?!\.[a-z]))(?![a-z0-9'’])",
    re.IGNORECASE,
)
_OCCUPATION = whole(r"(?:working|focus(?:ed|ing)) on|studying")  # but "working memory" is a theme
_UNWANTED = whole(r"never|no more|stop|(?:don't|do not) \w+|不要|不想|别再?")


@dataclass(frozen=True)
class Theme:
    """Themes with the same `key` are one theme, however they are spelled."""

    key: tuple[str, ...]
    words: str
    kind: Literal["phrase", "design", "style"] = "phrase"

    @property
    def subject_words(self) -> int:
        if self.kind != "phrase":
            return 1
        count = sum(names_a_subject(word) and not is_label(word) for word in self.key)
        return count and count + any(map(is_label, self.key))

    def parts(self) -> Iterator["Theme"]:
        """Itself, and each shorter phrase within it that still names a subject."""
        if self.kind != "phrase":
            yield self
            return
        written = self.words.split() if len(self.words.split()) == len(self.key) else self.key
        for size in range(min(len(self.key), _LONGEST), 0, -1):
            for start in range(len(self.key) - size + 1):
                part = Theme(
                    self.key[start : start + size], " ".join(written[start : start + size])
                )
                if part.subject_words:
                    yield part


@lru_cache(maxsize=1 << 11)
def parts_of(themes: tuple[Theme, ...]) -> Mapping[tuple[str, ...], Theme]:
    return {part.key: part for theme in themes for part in theme.parts()}


def spoken(words: str) -> str:
    """A theme's words as they are written: Chinese has no spaces."""
    return re.sub(r"(?<=[\u3400-\u9fff]) (?=[\u3400-\u9fff])", "", words)


def is_label(word: str) -> bool:
    """A letter or a number, which is at most part of a name."""
    return word.isdigit() or (len(word) == 1 and word.isascii())


@lru_cache(maxsize=1 << 11)
def phrases(text: str) -> tuple[Theme, ...]:
    """The runs of words between grammar, punctuation and small talk that name a subject."""
    runs: list[list[str]] = [[]]
    # Every second piece is a name, whose words all count.
    for place, piece in enumerate(_NAME.split(text)):
        for token in tokens(piece):
            word = stem(token)
            ordinary = word.isdigit() or word in GRAMMAR or word in _TALK
            if place % 2 or (word.isalnum() and len(word) > 1 and not ordinary):
                runs[-1].append(token.lower() if token.istitle() and len(token) > 1 else token)
            elif runs[-1]:
                runs.append([])
    found = (Theme(tuple(map(stem, run)), " ".join(run)) for run in runs)
    return tuple(theme for theme in found if theme.subject_words)


@lru_cache(maxsize=1 << 11)
def themes_in(reason: str, sign: int) -> tuple[Theme, ...]:
    """The themes that a reason gives for a verdict in this direction."""
    found: list[Theme] = []
    for clause in clauses(reason):
        voiced = list(opinions(clause))
        wished = sign < 0 and not voiced and _WISH.search(clause) and not _UNWANTED.search(clause)
        if wished or any(tone * sign < 0 for tone in voiced):
            continue  # a concession, or what was wanted instead
        named = [("style", key, m) for key, words in _STYLE for m in words.finditer(clause)]
        named += [("design", key, m) for key, m in designs_named(clause)]
        rest = clause
        for kind, key, words in named:
            if not is_negated(clause[: words.start()]) or _UNWANTED.search(clause):
                found.append(
                    Theme((f"{kind}:{key}",), words[0], "style" if kind == "style" else "design")
                )
            rest = rest.replace(words[0], ",")
        # "Not about X" says what the paper lacks, and nothing against X.
        rest = re.sub(
            r"\b(?:not about|nothing (?:to do with|on)|lacks?|without)\b.*|(?:不涉及|缺少|不是).*",
            "",
            rest,
        )
        if not re.search(
            r"\b(?:(?:ir|un|not )rel\w+|nothing to do) (?:to|with)\b|[和与跟].*(?:无关|不相关|没关系)",
            clause,
        ):
            found += phrases(OPINION.sub(",", _OCCUPATION.sub(",", rest)))
    return tuple({theme.key: theme for theme in found}.values())


def named_theme(words: str) -> tuple[Theme, ...]:
    """A theme that the caller spelled out: it counts even if its words are all ordinary ones."""
    found = themes_in(words, 0)
    key = tuple(stem(token) for token in tokens(folded(words)) if token.isalnum())
    return found or ((Theme(key, words, "style"),) if key else ())


def stands_alone(theme: Theme) -> bool:
    """Whether a phrase from titles alone is specific enough to be called a theme."""
    word = theme.words
    return (
        theme.subject_words > 1
        or (word.isupper() and len(word) > 2)
        or (bool(HAN.fullmatch(word)) and len(word) > 2)
    )
