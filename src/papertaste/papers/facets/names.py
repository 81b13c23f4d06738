"""The fields and values of study facets, and their names in both languages."""

import operator
import re
from functools import lru_cache
from typing import NamedTuple

from papertaste.i18n import Text
from papertaste.papers.designs import DESIGNS

FIELDS = (
    "design",
    "blinding",
    "control",
    "species",
    "age",
    "n",
    "weeks",
    "year",
    "la",
    "preprint",
    "code",
)

# Each language with PubMed's code for it and its Chinese name.
LANGUAGES = {
    "english": ("eng", "英文"),
    "chinese": ("chi", "中文"),
    "japanese": ("jpn", "日文"),
    "korean": ("kor", "韩文"),
    "german": ("ger", "德文"),
    "french": ("fre", "法文"),
    "spanish": ("spa", "西班牙文"),
    "portuguese": ("por", "葡萄牙文"),
    "italian": ("ita", "意大利文"),
    "russian": ("rus", "俄文"),
    "ukrainian": ("ukr", "乌克兰文"),
    "polish": ("pol", "波兰文"),
    "czech": ("cze", "捷克文"),
    "hungarian": ("hun", "匈牙利文"),
    "dutch": ("dut", "荷兰文"),
    "danish": ("dan", "丹麦文"),
    "norwegian": ("nor", "挪威文"),
    "swedish": ("swe", "瑞典文"),
    "turkish": ("tur", "土耳其文"),
    "arabic": ("ara", "阿拉伯文"),
    "persian": ("per", "波斯文"),
    "hebrew": ("heb", "希伯来文"),
}

_NAMES = {
    "design": {key: design.name for key, design in DESIGNS.items()}
    | {
        "retrospective": Text("retrospective studies", "回顾性研究"),
        "prospective": Text("prospective studies", "前瞻性研究"),
        "single-centre": Text("single-centre studies", "单中心研究"),
        "multicentre": Text("multicentre studies", "多中心研究"),
    },
    "blinding": {
        "blinded": Text("blinded studies", "盲法研究"),
        "open-label": Text("open-label studies", "开放标签研究"),
    },
    "control": {
        "placebo": Text("placebo-controlled studies", "安慰剂对照研究"),
        "head-to-head": Text("head-to-head comparisons", "头对头比较研究"),
        "controlled": Text("studies with a control group", "有对照组的研究"),
        "uncontrolled": Text("studies without a control group", "无对照组的研究"),
    },
    "species": {"human": Text("studies in humans", "人体研究"), "animal": DESIGNS["animal"].name},
    "age": {
        "children": DESIGNS["children"].name,
        "adults": Text("studies of adults", "成人研究"),
        "elderly": DESIGNS["elderly"].name,
    },
    "la": {
        name: Text(f"papers in {name.title()}", f"{chinese}文献")
        for name, (_, chinese) in LANGUAGES.items()
    },
    "preprint": {
        "yes": Text("preprints", "预印本"),
        "no": Text("formally published papers", "正式发表的文献"),
    },
    "code": {"yes": Text("papers with code", "公开代码的文献")},
}
_SPELLINGS = {
    "design": {
        "randomised": "randomized",
        "single-center": "single-centre",
        "multicenter": "multicentre",
    },
    "species": {"humans": "human", "animals": "animal"},
    "age": {"adult": "adults", "child": "children"},
    "la": {code: name for name, (code, _) in LANGUAGES.items()},
    "n": {"small": "<100", "large": ">=200"},
    "weeks": {"short": "<12", "long": ">=26"},
}
_SIGNS = {"<": operator.lt, "<=": operator.le, ">": operator.gt, ">=": operator.ge, "": operator.eq}
_COMPARISON_NAMES = {
    "n": {
        "<": Text("studies with fewer than {x:participant/participants}", "样本量小于 {x} 的研究"),
        "<=": Text("studies with at most {x:participant/participants}", "样本量不超过 {x} 的研究"),
        ">": Text("studies with more than {x:participant/participants}", "样本量大于 {x} 的研究"),
        ">=": Text("studies with at least {x:participant/participants}", "样本量至少为 {x} 的研究"),
        "": Text("studies with exactly {x:participant/participants}", "样本量为 {x} 的研究"),
    },
    "weeks": {
        "<": Text("studies lasting less than {x:week/weeks}", "为期不足 {x} 周的研究"),
        "<=": Text("studies lasting at most {x:week/weeks}", "为期不超过 {x} 周的研究"),
        ">": Text("studies lasting more than {x:week/weeks}", "为期超过 {x} 周的研究"),
        ">=": Text("studies lasting at least {x:week/weeks}", "为期至少 {x} 周的研究"),
        "": Text("studies lasting {x:week/weeks}", "为期 {x} 周的研究"),
    },
    "year": {
        "<": Text("papers published before {x}", "{x} 年之前发表的文献"),
        "<=": Text("papers published in {x} or earlier", "{x} 年及以前发表的文献"),
        ">": Text("papers published after {x}", "{x} 年之后发表的文献"),
        ">=": Text("papers published in {x} or later", "{x} 年及以后发表的文献"),
        "": Text("papers published in {x}", "{x} 年发表的文献"),
    },
}

# Labels for display. Of each group, the first value that a paper has is shown.
LABELS = {
    "design": (
        {
            "protocol": Text("protocol", "研究方案"),
            "systematic": Text("systematic review", "系统综述"),
            "guideline": Text("guideline", "指南"),
            "opinion": Text("editorial or letter", "述评或来信"),
            "randomized": Text("RCT", "随机对照"),
            "case": Text("case report", "病例报告"),
            "review": Text("review", "综述"),
            "trial": Text("trial", "临床试验"),
            "retrospective": Text("retrospective", "回顾性"),
            "observational": Text("observational", "观察性"),
            "cell": Text("in vitro", "体外实验"),
        },
        {"multicentre": Text("multicentre", "多中心")},
    ),
    "blinding": (
        {"blinded": Text("blinded", "盲法"), "open-label": Text("open-label", "开放标签")},
    ),
    "control": (
        {
            "placebo": Text("placebo", "安慰剂对照"),
            "head-to-head": Text("head-to-head", "头对头"),
        },
    ),
    "species": ({"animal": Text("animals", "动物")},),
    "age": (
        {
            "children": Text("children", "儿童"),
            "elderly": Text("older adults", "老年人"),
            "adults": Text("adults", "成人"),
        },
    ),
    "preprint": ({"yes": Text("preprint", "预印本")},),
    "code": ({"yes": Text("code available", "有代码")},),
}


class Comparison(NamedTuple):
    """A value of a numeric facet, such as "<50"."""

    sign: str
    limit: int

    def accepts(self, number: float) -> bool:
        return bool(_SIGNS[self.sign](number, self.limit))


@lru_cache(maxsize=1 << 10)
def canonical(field: str, value: str) -> str:
    """The standard spelling of a value: "<100" for "Small", "open-label" for "open label"."""
    value = value.casefold().replace("≥", ">=").replace("≤", "<=")
    value = ("" if field in _COMPARISON_NAMES else "-").join(value.split())
    return _SPELLINGS.get(field, {}).get(value, value)


@lru_cache(maxsize=1 << 10)
def comparison(field: str, value: str) -> Comparison | None:
    """Parse the value of a numeric facet. None if the field or the value is not numeric."""
    match = re.fullmatch(r"([<>]=?|)([0-9]{1,9})", canonical(field, value))
    return Comparison(match[1], int(match[2])) if match and field in _COMPARISON_NAMES else None


def is_facet(field: str, value: str) -> bool:
    """Whether `value[field]` names a facet."""
    return canonical(field, value) in _NAMES.get(field, ()) or bool(comparison(field, value))


def facet_values() -> dict[str, tuple[str, ...]]:
    """The values of each field that is not a number."""
    return {field: tuple(names) for field, names in _NAMES.items()}


def facet_name(field: str, value: str) -> Text:
    """The papers that have a facet, as a plural noun phrase. `is_facet` must accept the value."""
    if parsed := comparison(field, value):
        return _COMPARISON_NAMES[field][parsed.sign](x=parsed.limit)
    return _NAMES[field][canonical(field, value)]


def duration_label(weeks: float) -> Text:
    """A duration in the unit in which a researcher would give it."""
    if weeks >= 104:
        years = f"{round(weeks / 52, 1):g}"
        return Text(f"{years} years", f"{years} 年")
    if weeks != round(weeks) and weeks < 13 and abs(weeks * 7 - round(weeks * 7)) < 0.01:
        return Text("{x:day/days}", "{x} 天")(x=round(weeks * 7))
    return Text("{x:week/weeks}", "{x} 周")(x=max(1, round(weeks)))


def language_label(languages: frozenset[str]) -> Text:
    """The label of a paper that is not in English."""
    known = (Text(f"in {n.title()}", LANGUAGES[n][1]) for n in LANGUAGES if n in languages)
    return next(known, Text("not in English", "非英文"))
