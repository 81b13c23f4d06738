"""Finding mentions that a paper negates, such as "non-cancer pain" or "without diabetes"."""

import re
from functools import lru_cache

# The rest of a noun phrase, or of a list of them: up to a word that starts something else.
_ENDS = (
    r"(?:in|on|at|to|for|from|with|by|as|who|which|that|and|but|than|was|were|is|are|had|has|have"
    r"|did|do|does|can|may|will|the|after|before|during|among|between|versus|vs|using|[a-z]{3,}ing"
    r"|(?!advanced|related|associated|induced|diagnosed)[a-z]{3,}ed|of)\b"
)
_PHRASE = rf"(?:(?!{_ENDS})[a-z\d'-]+\b ?){{1,3}}"
_LIST = rf"{_PHRASE}(?:(?:, {_PHRASE}){{0,4}},? ?(?<= )n?or {_PHRASE})?"
_HISTORY = (
    r"(?:(?:a|any|known|prior|previous|past|clinical) )*(?:history|evidence|signs?|diagnosis) of "
)
_NEGATED = re.compile(
    # "Non-" and 非 negate one word, so "non-small cell lung cancer" still mentions lung cancer.
    r"\bnon[-‐‑– ](?P<word>[a-z]+)|\b(?P<free>[a-z]+)-free\b(?! survival)"
    rf"|\b(?:(?<!with or )(?<!with and )without|free (?:of|from)|excluding|other than) "
    rf"(?:{_HISTORY})?(?P<a>{_LIST})"
    rf"|\b(?:no {_HISTORY}|with no |(?:did|do) not have )(?P<b>{_LIST})"
    r"|\b(?:with|who had) (?P<c>(?:(?!with |were |was )[^.;:]){1,120}) (?:were|was|are) "
    r"(?:excluded|ineligible|not eligible)"
    r"|\b(?:we excluded|exclusion criteria(?: were| included|:)) (?P<d>[^.;]{1,200})"
    r"|非(?![常洲])(?P<e>[\u3400-\u9fff\d])"
    r"|(?:(?<![有或])无(?!论|法|效|痛|创|症状|显著|明显|统计)|(?<![或与和])不伴有?|未患有?|不合并"
    r"|没有)(?P<f>(?:(?![的患者组和与及])[\u3400-\u9fff\d]){1,6})"
    r"|排除(?:标准[为:]?)?(?P<g>[^。;,]{1,40})"
)
# A word in a web address is no mention either. The domain stays, so that a rule can name it.
_PATH = re.compile(r"(?:https?://[\w.-]+|\.(?:com|org|io|net|edu|co))(/[!-~]+)")
_SITE = re.compile(r"https?://([\w.-]+)\.[\w-]+\.[a-z]+\b")


@lru_cache(maxsize=1 << 12)
def negated_spans(text: str) -> tuple[tuple[int, int], ...]:
    """Return the start and end of each part of a folded text whose words are no mentions."""
    found = (*_NEGATED.finditer(text), *_PATH.finditer(text), *_SITE.finditer(text))
    return tuple(match.span(match.lastindex or 0) for match in found)
