"""How a study was done: its design, its blinding and its control group."""

from functools import lru_cache

from papertaste.papers.designs import designs_of
from papertaste.papers.facets.population import has_age, has_species
from papertaste.papers.facets.reading import (
    CACHED_PAPERS,
    decide,
    has_full_abstract,
    is_secondary,
    record_of,
    says,
)
from papertaste.papers.model import Paper

_NOT = r"(?<!non-)(?<!non )(?<!not )(?<!no )(?<!without )(?<!without a )(?<![非无未])"
_OTHERS = r"(?![\w ,-]{0,45}(?:trials|studies|(?:is|are) (?:needed|required|warranted)))"
_RETROSPECTIVE = r"retrospective(?:ly)?(?! regist)|chart review|回顾性"
_PROSPECTIVE = rf"prospective(?:ly)?(?! (?:collected|maintained|regist|valid)){_OTHERS}|前瞻性"
_MULTICENTRE = (
    rf"multi.?(?:cent(?:er|re|ric)|site|institutional|national){_OTHERS}|多中心"
    r"|(?:at|in|from|across) (?:[2-9]|\d{2,3}|two|three|four|five|six|seven|eight|nine|ten) "
    r"(?:[a-z-]+ ){0,2}(?:cent(?:er|re)s|hospitals|clinics|(?:study|clinical) sites)"
)
_SINGLE_CENTRE = (
    r"(?:single|mono|uni).?(?:cent(?:er|re|ric)|institution(?:al)?)|单中心|[我本]院"
    r"|(?:at|in|from) (?:our|a single|one) (?:[a-z-]+ ){0,3}"
    r"(?:cent(?:er|re)|hospital|institution|clinic)"
)
_BLINDED = (
    rf"(?:double|single|triple|observer|assessor|investigator|rater).?"
    rf"(?:blind(?:ed|ly)?|masked){_OTHERS}"
    rf"|double.dummy|{_NOT}(?:blinded|masked),? (?:[a-z-]+,? ){{0,3}}(?:trial|study)|[双单三]盲"
)
_OPEN = (
    rf"open.label(?:l?ed)?{_OTHERS}|(?:un|non.?)(?:blind(?:ed)?|masked)|开放(?:标签|性试验|试验)"
    rf"|非盲"
    r"|(?:an|this|randomi[sz]ed,?) open,? (?:[a-z-]+,? ){0,4}(?:trial|study)"
)
_PLACEBO = (
    rf"{_NOT}(?:placebos?(?!.controlled[\w ,-]{{0,30}}(?:trials|studies))|sham.controlled|安慰剂)"
)
_HEAD_TO_HEAD = (
    r"head.to.head|active.(?:controlled|comparator)|double.dummy|non.?inferiority|头对头"
    r"|阳性药?物?对照|非劣效"
)
_COMPARED = r"versus|vs|compar(?:ison|ative|ing|ed)|比较|对比"
_INACTIVE = (
    r"(?:usual|standard|routine) (?:of )?care|as usual|wait(?:ing)?.?list|no treatment"
    r"|control group"
)
_CONTROLLED = (
    rf"{_NOT}(?:control (?:group|arm|subjects)s?|(?:matched|healthy) controls|case.control"
    r"|controlled (?:clinical )?(?:trial|study)|对照组|病例对照)"
)
_UNCONTROLLED = (
    r"single.(?:arm|group)|non.?comparative|(?:uncontrolled|non.?controlled),? (?:[a-z-]+,? )?"
    r"(?:trial|study)"
    r"|(?:no|without a|lack of a) control group|单臂|[无未]设?对照"
)
_NOT_RANDOMIZED = rf"non.?randomi[sz]ed{_OTHERS}|quasi.experimental|非随机"

_SECONDARY = {"systematic", "review", "opinion", "guideline"}
_STUDIES = {"trial", "observational", "case", "animal", "cell"}
# For each design, the designs that a paper cannot have at the same time.
_RULED_OUT_BY = {
    "randomized": _SECONDARY | (_STUDIES - {"trial"}),
    "trial": _SECONDARY | (_STUDIES - {"trial"}),
    "observational": _SECONDARY | {"randomized", "animal", "cell"},
    "systematic": _STUDIES | {"review", "opinion"},
    "review": _STUDIES | {"systematic"},
    "case": _SECONDARY | {"trial", "observational", "animal", "cell"},
    "cell": {"trial", "observational", "case"},
    "opinion": _STUDIES | {"systematic"},
    "guideline": _STUDIES,
    "protocol": _STUDIES | _SECONDARY,
    "volunteers": {"case", "animal", "cell"},
}


def has_design(paper: Paper, design: str) -> bool | None:
    if design in ("children", "elderly"):
        return has_age(paper, design)
    if design == "animal":
        return has_species(paper, design)
    if design in ("retrospective", "prospective"):
        return _is_either(paper, _is_prospective(paper), design == "prospective")
    if design in ("single-centre", "multicentre"):
        return _is_either(paper, _is_multicentre(paper), design == "multicentre")
    designs = designs_of(paper)
    if design in designs:
        return True
    if design == "randomized" and says(f"{_NOT_RANDOMIZED}|{_UNCONTROLLED}", record_of(paper).text):
        return False
    return False if designs.intersection(_RULED_OUT_BY.get(design, ())) else None


def _is_either(paper: Paper, answer: bool | None, wanted: bool) -> bool | None:
    """Judge one of two opposite values. A review has neither."""
    if is_secondary(paper):
        return False
    return None if answer is None else answer == wanted


@lru_cache(maxsize=CACHED_PAPERS)
def _is_prospective(paper: Paper) -> bool | None:
    record = record_of(paper)
    backward = "retrospective studies" in record.indexing or says(_RETROSPECTIVE, record.text)
    forward = "prospective studies" in record.indexing or says(_PROSPECTIVE, record.text)
    return decide(forward or "randomized" in designs_of(paper), backward)


@lru_cache(maxsize=CACHED_PAPERS)
def _is_multicentre(paper: Paper) -> bool | None:
    record = record_of(paper)
    several = "multicenter study" in record.indexing or says(_MULTICENTRE, record.text)
    return decide(several, says(_SINGLE_CENTRE, record.text))


def has_blinding(paper: Paper, value: str) -> bool | None:
    answer = _is_blinded(paper)
    if answer is None and _is_no_experiment(paper):
        return False
    return None if answer is None else answer == (value == "blinded")


@lru_cache(maxsize=CACHED_PAPERS)
def _is_blinded(paper: Paper) -> bool | None:
    if is_secondary(paper):
        return None
    record = record_of(paper)
    by_title = decide(says(_BLINDED, record.title), says(_OPEN, record.title))
    if by_title is not None:
        return by_title
    indexed = record.indexing & {"double-blind method", "single-blind method"}
    return decide(indexed or says(_BLINDED, record.text), says(_OPEN, record.text))


def _is_no_experiment(paper: Paper) -> bool:
    designs = designs_of(paper)
    return is_secondary(paper) or (
        bool(designs & {"observational", "case"}) and "trial" not in designs
    )


def has_control(paper: Paper, value: str) -> bool | None:
    return _controls(paper).get(value)


@lru_cache(maxsize=CACHED_PAPERS)
def _controls(paper: Paper) -> dict[str, bool | None]:
    if is_secondary(paper):
        return {}  # a meta-analysis may well be about placebo-controlled trials
    record, designs = record_of(paper), designs_of(paper)
    placebo = "placebos" in record.indexing or says(_PLACEBO, record.text)
    randomized = "randomized" in designs
    controlled = decide(
        placebo or randomized or says(_CONTROLLED, record.text),
        "case" in designs or says(_UNCONTROLLED, record.text),
    )
    if controlled is False:
        return {"placebo": False, "head-to-head": False, "controlled": False, "uncontrolled": True}
    active = "trial" in designs and (
        says(_HEAD_TO_HEAD, record.text)
        or (says(_COMPARED, record.title) and not placebo and not says(_INACTIVE, record.text))
    )
    # A trial that had a placebo says so in its abstract.
    no_placebo = _is_no_experiment(paper) or (randomized and has_full_abstract(paper))
    return {
        "placebo": True if placebo else False if no_placebo or active else None,
        "head-to-head": active or None,
        "controlled": controlled,
        "uncontrolled": False if controlled else None,
    }
