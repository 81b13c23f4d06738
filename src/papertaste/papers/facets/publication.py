"""Facets of the publication: its language, whether it is a preprint, and whether it has code."""

import re
from functools import lru_cache

from papertaste.papers.facets.names import LANGUAGES
from papertaste.papers.facets.reading import CACHED_PAPERS, record_of, says
from papertaste.papers.model import Paper
from papertaste.papers.standing import is_preprint
from papertaste.papers.text import HAN

_BY_CODE = {code: name for name, (code, _) in LANGUAGES.items()}
_BY_CODE |= {"en": "english", "zh": "chinese", "zho": "chinese"}  # as reference managers write them
# PubMed puts a translated title in brackets. "[18F]FDG uptake [...]" is not one.
_TRANSLATED = re.compile(r"\[(?!PMID \d)(?:[^\[\]]|\[[^\[\]]*\])+\]\.?")
_CODE = (
    r"(?:github|gitlab)\.com/[\w.-]+/\w+|bitbucket\.org/\w+|4open\.science|codeocean\.com"
    r"|cran\.r-project\.org|pypi\.org|bioconductor\.org|(?:available|released) (?:on|at) github"
    r"|(?:codes?|codebase|implementation)(?:,? (?:and )?[a-z-]+){0,5} "
    r"(?:is|are|has been|have been) "
    r"(?:[a-z]+ ){0,2}(?:available|released|open.sourced?)"
    r"|we (?:[a-z]+ly |also )?(?:release|open.source) (?:[a-z-]+,? ){0,6}(?:code|codebase)"
    r"|代码已?(?:经|在.{1,20})?(?:开源|公开)"
)


@lru_cache(maxsize=CACHED_PAPERS)
def languages(paper: Paper) -> frozenset[str]:
    """The names of the languages that a paper is known to be written in."""
    words = re.findall(r"(?<![\w-])[a-z]+", paper.language.casefold())  # "en" of "en-GB"
    named = {_BY_CODE.get(word, word) for word in words} - {"und", "mul"}
    if known := {name for name in named if name in LANGUAGES or len(name) == 3}:
        return frozenset(known)
    if re.search(r"[\u3040-\u30ff]", paper.title + paper.abstract):
        return frozenset({"japanese"})
    if sum(map(len, HAN.findall(paper.title))) * 3 > len(paper.title):
        return frozenset({"chinese"})
    if paper.arxiv_id and says("the|of|and", record_of(paper).abstract):
        return frozenset({"english"})
    return frozenset()


def has_language(paper: Paper, language: str) -> bool | None:
    if known := languages(paper):
        return language in known
    translated = _TRANSLATED.fullmatch(paper.title) or "English Abstract" in paper.publication_types
    return False if translated and language == "english" else None


def has_preprint_status(paper: Paper, value: str) -> bool | None:
    if is_preprint(paper):
        return value == "yes"
    return value == "no" if paper.journal or paper.pmid else None


@lru_cache(maxsize=CACHED_PAPERS)
def has_code(paper: Paper) -> bool | None:
    """True if the record links to code or says that it is released. Never False."""
    return says(_CODE, record_of(paper).text) or None
