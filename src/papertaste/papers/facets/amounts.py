"""The size and the duration of a study, read from its abstract."""

import re
from functools import lru_cache

from papertaste.papers.designs import designs_of
from papertaste.papers.facets.population import has_species
from papertaste.papers.facets.reading import CACHED_PAPERS, is_secondary, record_of
from papertaste.papers.model import Paper

_SMALL = (
    "one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen"
    " sixteen seventeen eighteen nineteen"
)
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
_VALUES = {word: n for n, word in enumerate(_SMALL.split(), 1)} | {
    word: 10 * n for n, word in enumerate(_TENS.split(), 2)
}
_NUMBER_WORD = "|".join([*_VALUES, "hundred", "thousand"])
_SPELLED = re.compile(
    rf"\b(?:{_NUMBER_WORD})\b(?:(?:[ -]|(?:(?<=hundred)|(?<=thousand)),? and )"
    rf"(?:{_NUMBER_WORD})\b)*"
)
_THOUSANDS = re.compile(r"(?<![\d.,])(?<!type )\d{1,3}(?:(?:,\d{3})+|(?: \d{3})+(?= [a-z]))(?!\d)")

_PEOPLE = (
    r"(?:in|out)?patients|participants|subjects|volunteers|adults|children|adolescents|infants"
    r"|neonates"
    r"|women|men|males|females|boys|girls|individuals|people|persons|respondents|students|veterans"
    r"|nurses|physicians|residents|mothers|parents|smokers|survivors|recipients|workers|cases"
    r"|controls"
    r"|parturients|pregnancies|migraineurs|hypertensives|diabetics|schizophrenics|users|youths"
    r"|twins"
)
_NOT_ALWAYS_PEOPLE = (
    "cases",
    "controls",
    "subjects",
    "workers",
    "twins",
    "parents",
)  # "test cases"
_NOT_A_MODIFIER = (
    r"of|in|to|and|or|for|the|with|per|among|on|from|were|was|than|by|at|all|when|that|million"
    r"|years?|months?|weeks?|days?|hours?|h|mg|percent|groups?|times"
)
_COUNT = re.compile(
    rf"(?<![\w.,/<>=≥≤-])(?<!type )(?<!stage )(?<!grade )(?<!phase )(?<!per )(?<!week )(\d{{1,8}}) "
    rf"(?:(?!(?:{_NOT_A_MODIFIER})\b)[a-z][a-z\d/-]*,? ){{0,4}}?(?:{_PEOPLE})\b"
    rf"|\b(?:{_PEOPLE}) \(n ?= ?(\d{{1,8}})[);,]|(?<![\d.])(\d{{1,8}}) ?(?:例|名)"
)
_TOTAL_BEFORE = re.compile(
    r"(?:total of|enrolled|recruited|included|randomi[sz]ed|assigned|共|纳入) ?$"
)
_PER_GROUP_BEFORE = re.compile(r"(?:each [a-z ]+|groups of|各|每组) ?$")
_PER_GROUP_AFTER = re.compile(r" (?:each|(?:in )?(?:each|per) (?:group|arm))\b")
_ALLOCATED = re.compile(r"(?<![\w.,/-])(\d{1,8}) were (?:enrolled|randomi[sz]ed|randomly|included)")
_GROUP_SIZE = re.compile(r"[(,;] ?n ?= ?(\d{1,8}) ?[);,]")
_PART_AFTER = re.compile(r" ?\(\d+(?:\.\d+)? ?%\)")

_WEEKS_IN = {
    "d": 1 / 7,
    "w": 1.0,
    "m": 52 / 12,
    "y": 52.0,
    "天": 1 / 7,
    "周": 1.0,
    "个": 52 / 12,
    "年": 52.0,
}
_SPAN = (
    r"(?<![\d.])(\d{1,3}(?:\.\d+)?)(?: ?(?:\+/-|±) ?[\d.]+)?[ -]?(days?|weeks?|wks?|months?"
    r"|years?)\b"
)
_DURATIONS = [
    re.compile(pattern)
    for pattern in (
        rf"follow(?:ed|.?up)(?:[ -]up)?(?: (?:period|time|duration|of|was|for|over|a|an|mean"
        rf"|median|average|up|to|at))*,? {_SPAN}",
        rf"{_SPAN}'?(?: of)?,? (?:(?!old|after|before|with|in|and|the)[a-z-]+,? ){{0,5}}?"
        rf"(?:follow.?up|trial|study|treatment|therapy|intervention)\b",
        rf"(?:treated|treatment|therapy|daily|day|placebo|received?|administered|given)\)?,? "
        rf"(?:for|over) {_SPAN}",
        rf"(?:lasted|lasting|for an? (?:mean|median|average|total)(?: period)? of) {_SPAN}",
        r"\bfor (\d{1,2}) (weeks)\b(?! (?:before|prior|or more|or longer))",
        rf"{_SPAN},? (?:double.blind|open.label|randomi[sz]ed|placebo.controlled|mortality)",
        rf"(?<!age )(?<!born )\b(?:after|at) {_SPAN}(?! (?:of age|of gestation|gestation|old))",
        r"(?:随访|疗程|治疗|干预|为期)(?:时间|期)?均?为? ?(\d{1,3}(?:\.\d+)?) ?(天|周|个月|年)",
    )
]


def _spelled_value(match: re.Match[str]) -> str:
    total = 0
    for word in re.findall(r"[a-z]+", match[0]):
        if word == "hundred":
            total += max(total % 1000, 1) * 100 - total % 1000
        elif word == "thousand":
            total = max(total, 1) * 1000
        elif word != "and" and total % 10:
            return match[0]  # two numbers in a row, as in "two four-week periods"
        else:
            total += _VALUES.get(word, 0)
    return str(total)


@lru_cache(maxsize=1 << 6)
def _with_digits(text: str) -> str:
    """The text with "forty-two" as "42" and "1,200" as "1200"."""
    text = _THOUSANDS.sub(lambda match: re.sub(r"\D", "", match[0]), text)
    return _SPELLED.sub(_spelled_value, text)


def _reports_a_study_of_people(paper: Paper) -> bool:
    return not is_secondary(paper) and not designs_of(paper) & {"animal", "cell"}


@lru_cache(maxsize=CACHED_PAPERS)
def participants(paper: Paper) -> int | None:
    """How many people took part, or None if the abstract does not say so clearly."""
    if not _reports_a_study_of_people(paper):
        return None
    text = _with_digits(record_of(paper).text)
    counts: list[int] = []
    for match in _COUNT.finditer(text):
        number = int(match[match.lastindex or 0])
        before = text[max(0, match.start() - 20) : match.start()]
        if match[0].endswith(_NOT_ALWAYS_PEOPLE) and not has_species(paper, "human"):
            continue
        if _PER_GROUP_BEFORE.search(before) or _PER_GROUP_AFTER.match(text, match.end()):
            continue
        if number > 1 and _TOTAL_BEFORE.search(before) and not counts:
            return number
        if number > 1 and not _PART_AFTER.match(text, match.end()):
            counts.append(number)
    counts += map(int, _ALLOCATED.findall(text))
    return max(*counts, _sum_of_arms(text) if "randomized" in designs_of(paper) else 0, 0) or None


def _sum_of_arms(text: str) -> int:
    """Add up the first list of group sizes, as in "drug (n = 36) or placebo (n = 34)"."""
    for sentence in text.split(". "):
        if len(sizes := [int(size) for size in _GROUP_SIZE.findall(sentence)]) > 1:
            return sizes[0] if sizes[0] == sum(sizes[1:]) and len(sizes) > 2 else sum(sizes)
    return 0


@lru_cache(maxsize=CACHED_PAPERS)
def weeks(paper: Paper) -> float | None:
    """The longest treatment or follow-up that the abstract states, in weeks."""
    if not _reports_a_study_of_people(paper) or "case" in designs_of(paper):
        return None
    text = _with_digits(record_of(paper).text)
    spans = (
        float(match[1]) * _WEEKS_IN[match[2][0]]
        for pattern in _DURATIONS
        for match in pattern.finditer(text)
    )
    return max((round(span, 3) for span in spans if span), default=None)
