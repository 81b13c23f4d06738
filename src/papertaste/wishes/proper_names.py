"""Finding the authors and journals in a reader's words. Capital letters tell where a name ends."""

import re

_NAME = r"[A-ZÀ-Þ][A-Za-zÀ-ž'’-]*(?<!'s)(?<!’s)(?![A-Za-z0-9])"
_PERSON = rf"{_NAME}(?:\.? (?:(?:van|von|de|der|den|da|di|le|la) )*{_NAME}){{0,2}}"
_TITLE = rf"{_NAME}(?: (?:(?:of|and|the|in) )*{_NAME})*"
_PAPERS = r"(?i:papers?|work|articles?|written|authored)"
_NO_VERB = r"(?<![A-Za-z])(?!(?:Follow|More|No|Less|Skip|Show|Track|Prefer|Exclude|Love)\b)"
_JOINER = r"(?:and|or|on|please|in|are|is|the|an?|my|our|some)\b"
# Words that only a journal's name has, and the few journals that are known by one word.
_OF_A_JOURNAL = (
    r"Journal|Annals|Archives|Proceedings|Transactions|Letters|Reviews|Lancet|Nature|JAMA|NEJM|BMJ"
    r"|PNAS|PLo[Ss]|PLOS|BMC|eLife|Frontiers in"
)
_IN_CHINESE = {
    "柳叶刀(?:杂志)?": "Lancet",
    "新英格兰(?:医学)?(?:杂志|期刊)?(?!地区)": "NEJM",
    "美国医学会杂志": "JAMA",
    "英国医学杂志": "BMJ",
    "自然杂志|(?<=《)自然(?=》)": "Nature",
    "(?<![\u3400-\u9fff])科学杂志|(?<=《)科学(?=》)": "Science",
}
# Each pattern has the group `name`. All that it matches is replaced by the name.
_PATTERNS = (
    ("ta", r"《(?P<name>[^《》]{2,80})》"),
    ("ta", rf"(?:(?i:published in|appear\w* in|journals?) |期刊|杂志)(?:the )?(?P<name>{_TITLE})"),
    ("ta", rf"{_NO_VERB}(?P<name>{_TITLE}) ?(?:(?:[这那][个本])?杂志|期刊|上(?:面|发表)?的)"),
    (
        "ta",
        rf"(?:The )?{_NO_VERB}(?!Reviews\b|Letters\b|Proceedings\b(?! of)|Journal\b(?! of))"
        rf"(?P<name>(?:(?!The )[A-Z]\w+ (?=Journal of))?(?:{_OF_A_JOURNAL})(?![A-Za-z])"
        rf"(?: (?:(?:of|the) )*{_NAME})*)",
    ),
    (
        "au",
        rf"(?:(?:{_PAPERS}|(?i:anything|everything|studies)) (?:by|from) |\bby |作者是?"
        rf"|(?<=[Mm]ore )from |(?<=[Nn]othing )from )(?:Prof |Dr )?(?P<name>{_PERSON})",
    ),
    (
        "au",
        rf"{_PAPERS} by (?!{_JOINER})(?P<name>[^\W\d_]+(?:[ -](?!{_JOINER})[^\W\d_]+){{0,2}})",
    ),
    (
        "au",
        rf"{_NO_VERB}(?P<name>{_PERSON})(?:['’]s (?:group|lab|work|papers?|team)| et al| writes| publishes"
        r"| (?:has |have )?(?:published|written|puts? out)| (?:group|lab)\b"
        r"| ?(?:等人|团队|课题组|(?:那个?)?组(?=的)|那个?组|老师|教授|写的|发的))",
    ),
)


def proper_names(text: str) -> list[tuple[int, int, str, str]]:
    """Return each name with its span and its field, "au" or "ta". The last in the text is first."""
    names = [
        (*found.span(), english, "ta")
        for chinese, english in _IN_CHINESE.items()
        for found in re.finditer(f"《(?:{chinese})》|(?<!《)(?:{chinese})", text)
    ]
    for tag, pattern in _PATTERNS:
        for found in re.finditer(pattern, text):
            if all(found.end() <= start or end <= found.start() for start, end, *_ in names):
                names.append((*found.span(), found["name"], tag))
    return sorted(names, reverse=True)
