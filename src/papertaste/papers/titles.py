"""Matching records that share no identifier, by title, authors, abstract and pages."""

import re
import unicodedata
from difflib import SequenceMatcher

from papertaste.papers.identity import is_distinctive, title_key
from papertaste.papers.model import Paper
from papertaste.papers.standing import is_notice, is_preprint, retraction_targets
from papertaste.papers.stop_words import GRAMMAR
from papertaste.papers.text import HAN, stem

_YEARS_TO_PUBLICATION = range(-1, 6)
_SPECIFIC_TITLE_BYTES = 32
_SHORTEST_ABSTRACT_WORDS = 12
_INDEXED_WORDS = 4
# Thresholds for the share of words that two texts have in common.
_SAME_ABSTRACT, _OTHER_ABSTRACT = 0.6, 0.3
_REWORDED_TITLE, _BARELY_REWORDED_TITLE, _OTHER_TITLE = 0.6, 0.85, 0.3
_REWORDED_PAPER = 0.78

_WORD = re.compile(r"[^\W_\u3400-\u9fff]+")
_ROUTINE = re.compile(
    r"\b(?:editor(?:ial)?s?|preface|foreword|letters?|reply|response to the|(?:this|special) issue"
    r"|acknowledge?ments?|reviewers|abstracts|proceedings|contents|announcements?|annual report"
    r"|president'?s?)\b|编者按|卷首语|稿约|征稿|读者来信",
    re.IGNORECASE,
)
# Words that mark the parts of a series: "Part II", "3-year results", "study protocol", "(下)".
_SERIES_MARKER = re.compile(
    r"(?<![\w-])(?:\d+(?![\w])|[ivx]{1,4}(?![\w-])|protocol\b)|(?<=part )\w+"
    r"|(?<=[(之第])[一二三四五六七八九十上中下]"
)
_NUMERALS = {
    name: str(number)
    for names in ("i ii iii iv v vi vii viii ix x", "one two three four five six")
    for number, name in enumerate(names.split(), 1)
}


def _fold(text: str) -> str:
    if text.isascii():
        return text.lower()
    letters = unicodedata.normalize("NFKD", text).casefold()
    return re.sub("[\u2010-\u2015\u2212]", "-", re.sub("[\u0300-\u036f]", "", letters))


def _words(text: str) -> set[str]:
    """Return the stemmed content words. For Chinese, return each pair of adjacent characters."""
    text = _fold(text)
    pairs = {run[n : n + 2] for run in HAN.findall(text) for n in range(len(run) - 1)}
    return {stem(word) for word in _WORD.findall(text) if word not in GRAMMAR} | pairs


def _overlap(words: set[str], other: set[str]) -> float:
    """Return the Dice coefficient of two sets, from 0 (nothing shared) to 1 (equal)."""
    return 2 * len(words & other) / (len(words) + len(other) or 1)


def _surname(author: str) -> str:
    """Return the normalised surname from "Ana Silva", "Silva, Ana" or "Silva AM"."""
    words = author.partition(",")[0].replace(".", " ").split()
    while len(words) > 1 and len(words[-1]) < 4 and (words[-1].isupper() or words[-1] == "Jr"):
        words.pop()
    return title_key(words[-1]) if words else ""


def rewording_keys(paper: Paper) -> list[str]:
    """Return index keys for finding a paper whose title was reworded.

    Each key is the first author's surname and one of the title's longest words. Long words are
    rarer, and a reworded title usually keeps at least one.
    """
    if not paper.authors:
        return []
    longest = sorted(_words(paper.title), key=lambda word: (-len(word), word))[:_INDEXED_WORDS]
    surname = _surname(paper.authors[0])
    return [f"{surname} {word}" for word in longest]


def _authors_agree(paper: Paper, other: Paper) -> bool | None:
    """Whether the authors match. None if unknown, as for a name in Chinese and one in pinyin."""
    if not (paper.authors and other.authors and _same_script(paper.authors[0], other.authors[0])):
        return None
    first_authors = [set(re.findall(r"[^\W\d_]{2,}", _fold(p.authors[0]))) for p in (paper, other)]
    surnames, other_surnames = (
        [_surname(name) for name in record.authors] for record in (paper, other)
    )
    if surnames[0] == other_surnames[0] or (
        surnames[0] in first_authors[1] and other_surnames[0] in first_authors[0]
    ):
        return True
    # The order may have changed, or the first name in the list may be misspelt.
    shared = set(surnames) & set(other_surnames)
    return len(shared) > 1 and _overlap(set(surnames), set(other_surnames)) >= 1 / 2


def _same_script(text: str, other: str) -> bool:
    return bool(HAN.search(text)) == bool(HAN.search(other))


def _abstracts_agree(paper: Paper, other: Paper) -> bool | None:
    """Whether the abstracts match. None if they are too short or the overlap is unclear."""
    words, other_words = _words(paper.abstract), _words(other.abstract)
    shorter = min(len(words), len(other_words))
    if shorter < _SHORTEST_ABSTRACT_WORDS or not _same_script(paper.abstract, other.abstract):
        return None
    share = len(words & other_words) / shorter  # a feed may give only the beginning
    return True if share >= _SAME_ABSTRACT else False if share < _OTHER_ABSTRACT else None


def _pages_agree(paper: Paper, other: Paper) -> bool | None:
    """Whether the volume, issue and first page match. None if too few are known."""
    numbers, other_numbers = (
        [re.findall(r"[1-9]\d*", part)[:1] for part in (record.volume, record.issue, record.pages)]
        for record in (paper, other)
    )
    if any(a and b and a != b for a, b in zip(numbers, other_numbers, strict=True)):
        return False
    return True if numbers[0] and other_numbers[0] and numbers[2] and other_numbers[2] else None


def _is_specific(title: str) -> bool:
    """Whether a title is specific enough to identify a paper with no other evidence."""
    long = len(title_key(title).encode()) >= _SPECIFIC_TITLE_BYTES
    return long and not _ROUTINE.search(title)


def are_duplicates(paper: Paper, other: Paper) -> bool:
    """Whether two records describe the same publication."""
    if title_key(paper.title) != title_key(other.title) or not title_key(paper.title):
        return False
    if bool(retraction_targets(paper)) != bool(retraction_targets(other)):
        return False  # a notice may have the same title as the paper that it retracts
    if paper.year and other.year and abs(paper.year - other.year) > 1:
        return False
    authors, pages = _authors_agree(paper, other), _pages_agree(paper, other)
    if authors is False or pages is False or (abstracts := _abstracts_agree(paper, other)) is False:
        return False
    if abstracts or pages:
        return True
    if authors:
        return is_distinctive(paper.title) and not _ROUTINE.search(paper.title)
    return _is_specific(paper.title)


def was_published_as(preprint: Paper, article: Paper) -> bool:
    """Whether a preprint was published as this article, perhaps years later and reworded."""
    if preprint.year and article.year and article.year - preprint.year not in _YEARS_TO_PUBLICATION:
        return False
    authors = _authors_agree(preprint, article)
    if authors is False or is_notice(preprint) != is_notice(article):
        return False
    abstracts = _abstracts_agree(preprint, article)
    if title_key(preprint.title) == title_key(article.title):
        return bool(abstracts or (authors and is_distinctive(article.title)))
    if not authors or abstracts is False or _are_siblings(preprint, article):
        return False
    words, other_words = _words(preprint.title), _words(article.title)
    if abstracts:
        # One team's papers are often alike, so title and abstract together must be very similar.
        title_overlap = _overlap(words, other_words)
        abstract_overlap = _overlap(_words(preprint.abstract), _words(article.abstract))
        return (
            title_overlap >= _REWORDED_TITLE
            and (title_overlap + abstract_overlap) / 2 >= _REWORDED_PAPER
        )
    # With no abstracts to compare, a word may be added or spelt differently, but not replaced.
    removed, added = _missing_words(words, other_words), _missing_words(other_words, words)
    if (removed and added) or not is_distinctive(article.title):
        return False
    return 1 - len(removed | added) / (len(words) + len(other_words) or 1) >= _BARELY_REWORDED_TITLE


def _missing_words(words: set[str], among: set[str]) -> set[str]:
    """Return the words that are not in `among`, even in a variant spelling ("tumor", "tumour")."""

    def is_variant(word: str, other: str) -> bool:
        return word[:3] == other[:3] and SequenceMatcher(None, word, other).ratio() >= 0.88

    return {word for word in words - among if not any(is_variant(word, other) for other in among)}


def _are_siblings(first: Paper, second: Paper) -> bool:
    """Whether two papers are parts of a series, or similar studies ("in men", "in women")."""

    def series_markers(paper: Paper) -> set[str]:
        return {_NUMERALS.get(mark, mark) for mark in _SERIES_MARKER.findall(_fold(paper.title))}

    def has_own_subject(paper: Paper, sibling: Paper) -> bool:
        subjects = _words(paper.title) & _words(paper.abstract)
        return bool(_missing_words(subjects, _words(f"{sibling.title} {sibling.abstract}")))

    if series_markers(first) != series_markers(second):
        return True
    return has_own_subject(first, second) and has_own_subject(second, first)


def titles_differ(paper: Paper, other: Paper) -> bool:
    """Whether two full titles in the same language have almost no words in common."""
    if (
        paper.title == other.title
        or is_preprint(paper)
        or not _same_script(paper.title, other.title)
    ):
        return False
    full = is_distinctive(paper.title) and is_distinctive(other.title)
    return full and _overlap(_words(paper.title), _words(other.title)) < _OTHER_TITLE


def are_chapters(paper: Paper, other: Paper) -> bool:
    """Whether records with the same DOI are different parts of one book or supplement."""
    if (
        paper.title == other.title
        or not _same_script(paper.title, other.title)
        or is_preprint(paper)
    ):
        return False
    if _overlap(_words(paper.title), _words(other.title)) >= _REWORDED_TITLE:
        return False
    return _authors_agree(paper, other) is False or _pages_agree(paper, other) is False
