"""Who was studied: people or animals, and people of what age."""

import re
from functools import lru_cache

from papertaste.papers.designs import ANIMALS, designs_of, whole
from papertaste.papers.facets.reading import (
    CACHED_PAPERS,
    count,
    decide,
    has_full_abstract,
    is_secondary,
    record_of,
    says,
)
from papertaste.papers.model import Paper

_CHILDREN = (
    r"child(?:ren|hood)?(?!(?:'s)?.(?:pugh|turcotte|class|grade|score|bearing|[abc]\b))"
    r"|kids|p(?:a)?ediatrics?|adolescen(?:ts?|ce)|infan(?:ts?|cy|tile)|neonat"
    r"(?:es?|al)"
    r"|newborns?|bab(?:y|ies)|toddlers?|preschool(?:ers)?|schoolchildren|boys?|girls?|teen"
    r"(?:ager)?s"
    r"|youths?|juveniles?|儿童|小儿|患儿|青少年|儿科|婴幼?儿|新生儿|幼儿|早产儿"
)
_ELDERLY = (
    r"elderly|elders|older (?:[a-z-]+ )?(?:adults?|people|patients|persons|women|men|individuals"
    r"|subjects)"
    r"|geriatric|(?:octo|nona)genarians|centenarians|nursing.home residents|seniors|(?<!中)老年"
    r"|老人"
)
_ADULTS = (
    r"adults?|adulthood|wom[ae]n|m[ae]n|veterans|(?:post|peri)?.?menopausal|middle.aged|workers"
    r"|employees"
    r"|(?:college|university|undergraduate|medical|nursing) students"
    r"|healthy (?:[a-z]+ )?volunteers|成年?人|妇女|孕妇|产妇|绝经|中老年|中年|大学生"
)
_PEOPLE = (
    r"(?:in|out)?patients?|participants|volunteers|subjects|respondents|people|persons|adults"
    r"|wom[ae]n|men"
    r"|children|adolescents|infants|students|患者|受试者|志愿者|患儿|病人|儿童"
)
_PATIENTS = r"(?:in|out)?patients?|participants|subjects|volunteers|患者|受试者|病人"
_HINTS_OF_YOUTH = (
    r"young(?:sters)?|school\w*|parent(?:s|al)|pupils|students|congenital|preterm|birth|f(?:o)?etal"
    r"|(?:pre)?pubert\w+|all ages|(?:month|week|day)s?.old|学生|先天"
)
_YEARS = r"(?:years?|yrs?|y)"
_N = r"(\d{1,3}(?:\.\d+)?)"
_TYPICAL_AGE = (
    rf"(?:mean|median|average)[^.;\d]{{0,14}} ages?(?![a-z]| (?:at|of) (?:onset"
    rf"|diagn))[^.;\d]{{0,32}}{_N}"
    rf"|(?:平均|中位)年龄[为约是( ]*{_N}|an? {_N}.years?.old"
)
_AGE_RANGE = (
    rf"(?:age[ds]?|年龄)[ ,:(]*(?:(?:rang[a-z]+|between|from|of|为|在)[ ,:]*){{0,2}}{_N}"
    rf"(?: {_YEARS})? ?(?:-|to|and|~|至) ?{_N}|{_N} ?(?:-|to|and|~) ?{_N}[ -]?"
    rf"(?:{_YEARS}[ -](?:old|of age)|岁)"
)
_LOWEST_AGE = (
    rf"(?:age[ds]?|年龄) ?(?:≥|>=?|> or =|over|above|at least) ?{_N}"
    rf"|aged? {_N}(?: {_YEARS})? (?:or|and) (?:older|over|above|more)"
    rf"|{_N} {_YEARS} (?:of age |old )?(?:or|and) (?:older|over|above)|{_N}岁及?以上"
)
_NOT_YEARS = re.compile(
    r"[^a-z;\u3400-\u9fff]{0,24}(?:sd[^a-z;]{0,9})?(?:mo|we?e?k|d\b|day|h|个?月|周|天)"
)
_CHILD_HEADINGS = {"child", "child, preschool", "infant", "infant, newborn"}
_ADULT_HEADINGS = {"adult", "young adult", "middle aged", "aged", "aged, 80 and over"}


def has_species(paper: Paper, species: str) -> bool | None:
    in_animals, in_people = "animal" in designs_of(paper), _in_people(paper)
    if species == "human":
        return False if in_animals else in_people or None
    if in_animals:
        return True
    record = record_of(paper)
    mixed = "animals" in record.indexing or says(f"{ANIMALS}|animals?", record.text)
    return False if in_people and not mixed else None


@lru_cache(maxsize=CACHED_PAPERS)
def _in_people(paper: Paper) -> bool:
    record, designs = record_of(paper), designs_of(paper)
    if "cell" in designs:
        return False
    if "humans" in record.indexing and "animals" not in record.indexing:
        return True
    return says(_PEOPLE, record.title) or count(_PEOPLE, record.text) >= (
        1 if designs & {"trial", "observational", "case", "systematic"} else 2
    )


def has_age(paper: Paper, group: str) -> bool | None:
    """Whether the study is of this age group. Not known for a study of both children and adults."""
    return _age_groups(paper)[group]


@lru_cache(maxsize=CACHED_PAPERS)
def _age_groups(paper: Paper) -> dict[str, bool | None]:
    if "animal" in designs_of(paper):
        return dict.fromkeys(("children", "adults", "elderly"), False)
    children = _is_of_children(paper)
    if children is None and _is_presumably_of_adults(paper):
        return {"children": None, "adults": True, "elderly": _is_of_elderly(paper)}
    return {
        "children": children,
        "adults": None if children is None else not children,
        "elderly": None if children is None else not children and _is_of_elderly(paper),
    }


def _is_of_children(paper: Paper) -> bool | None:
    """True for children, False for adults. The most reliable evidence is tried first."""
    record = record_of(paper)
    grown = f"{_ADULTS}|{_ELDERLY}"
    young_title, grown_title = says(_CHILDREN, record.title), says(grown, record.title)
    if young_title or grown_title:
        return decide(young_title, grown_title)
    young_index, grown_index = record.indexing & _CHILD_HEADINGS, record.indexing & _ADULT_HEADINGS
    if young_index or grown_index:
        return decide(young_index, grown_index)
    young, old = count(_CHILDREN, record.abstract), count(grown, record.abstract)
    if ages := [age for span in _stated_ages(record.abstract) for age in span]:
        return decide(min(ages) < 16 or young > 1, max(ages) > 21)
    if young >= 2 and young > 3 * old:
        return True
    return False if old and not young and _in_people(paper) else None


def _is_presumably_of_adults(paper: Paper) -> bool:
    """Whether a full abstract reports on patients and never mentions the young.

    Studies of children nearly always say so, and studies of adults often do not. This is enough
    for "adults: yes", but not for "children: no", which could hide a paper from a paediatrician.
    """
    record = record_of(paper)
    return (
        has_full_abstract(paper)
        and not is_secondary(paper)
        and not record.indexing & {"adolescent", *_CHILD_HEADINGS}
        and count(_PATIENTS, record.text) > 1
        and _in_people(paper)
        and not says(f"{_CHILDREN}|{_HINTS_OF_YOUTH}", f"{record.text} {paper.journal.casefold()}")
        and all(low >= 16 for low, _ in _stated_ages(record.abstract))
    )


def _is_of_elderly(paper: Paper) -> bool | None:
    record = record_of(paper)
    if says(_ELDERLY, record.title):
        return None if says("young(?:er)?|middle.aged|non.?elderly", record.title) else True
    spans = _stated_ages(record.abstract)
    if spans and min(low for low, _ in spans) >= 70:
        return True
    if any(low >= 60 and low != high for low, high in spans) and all(s[0] >= 60 for s in spans):
        return True
    if spans and any(low < 60 for low, _ in spans):
        return None if says(_ELDERLY, record.abstract) else False
    indexed = record.indexing & _ADULT_HEADINGS
    if indexed and indexed <= {"aged", "aged, 80 and over"}:
        return True
    if says(rf"\d+ (?:{_ELDERLY})", record.abstract) and not says("young(?:er)?", record.abstract):
        return True
    return False if indexed & {"adult", "young adult"} else None


@lru_cache(maxsize=1 << 6)
def _stated_ages(abstract: str) -> list[tuple[float, float]]:
    """The ages in years that an abstract gives, each as a lowest and a highest."""
    spans = []
    for pattern in (_TYPICAL_AGE, _AGE_RANGE, _LOWEST_AGE):
        for match in whole(pattern).finditer(abstract):
            numbers = [float(number) for number in match.groups() if number]
            in_years = re.search(rf"\d.?(?:{_YEARS}|岁)", match[0])
            if max(numbers) > 110 or (not in_years and _NOT_YEARS.match(abstract, match.end())):
                continue
            if pattern != _LOWEST_AGE:
                spans.append((min(numbers), max(numbers)))
            elif numbers[0] >= 16:
                spans.append((numbers[0], 100))
    return spans
