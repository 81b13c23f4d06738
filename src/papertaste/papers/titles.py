"""Whether records that share no identifier are one paper: a title, and what corroborates it."""

import re
import unicodedata
from difflib import SequenceMatcher

from papertaste.papers.identity import is_distinctive, title_key
from papertaste.papers.model import Paper
from papertaste.papers.standing import is_notice, is_preprint, retraction_targets
from papertaste.papers.stop_words import GRAMMAR
from papertaste.papers.text import HAN, stem

_YEARS_TO_PUBLICATION = range(-1, 6)
_SELF_EVIDENT_TITLE_BYTES = 32
_SHORTEST_ABSTRACT_WORDS = 12
_INDEXED_WORDS = 4
# Shares of words in common.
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
# What tells the papers of a series apart: "Part II", "3-year results", "study protocol", "(下)".
_INSTALMENT = re.compile(
    r"(?<![\w-])(?:\d+(?![\w])|[ivx]{1,4}(?![\w-])|protocol\b)|(?<=part )\w+"
    r"|(?<=[(之第])[一二三四五六七八九十上中下]"
)
_NUMERALS = {
    name: str(number)
    for names in ("i ii iii iv v vi vii viii ix x", "one two three four five six")
    for number, name in enumerate(names.split(), 1)
}


def _plain(text: str) -> str:
    if text.isascii():
        return text.lower()
    letters = unicodedata.normalize("NFKD", text).casefold()
    return re.sub("[\u2010-\u2015\u2212]", "-", re.sub("[\u0300-\u036f]", "", letters))


def _words(text: str) -> set[str]:
    """The content words; of Chinese, each pair of characters."""
    text = _plain(text)
    pairs = {run[n : n + 2] for run in HAN.findall(text) for n in range(len(run) - 1)}
    return {stem(word) for word in _WORD.findall(text) if word not in GRAMMAR} | pairs


def _overlap(one: set[str], other: set[str]) -> float:
    return 2 * len(one & other) / (len(one) + len(other) or 1)


def _surname(author: str) -> str:
    """Of "Ana Silva", "Silva, Ana" or "Silva AM"."""
    words = author.partition(",")[0].replace(".", " ").split()
    while len(words) > 1 and len(words[-1]) < 4 and (words[-1].isupper() or words[-1] == "Jr"):
        words.pop()
    return title_key(words[-1]) if words else ""


def rewording_keys(paper: Paper) -> list[str]:
    """Keys of which a reworded title is likely to keep one. Long words are the rarer ones."""
    if not paper.authors:
        return []
    longest = sorted(_words(paper.title), key=lambda word: (-len(word), word))[:_INDEXED_WORDS]
    surname = _surname(paper.authors[0])
    return [f"{surname} {word}" for word in longest]


def _authors_agree(one: Paper, other: Paper) -> bool | None:
    """None when it cannot be told, as between a name in Chinese and one in pinyin."""
    if not (one.authors and other.authors and _same_script(one.authors[0], other.authors[0])):
        return None
    first = [set(re.findall(r"[^\W\d_]{2,}", _plain(p.authors[0]))) for p in (one, other)]
    mine, theirs = ([_surname(name) for name in paper.authors] for paper in (one, other))
    if mine[0] == theirs[0] or (mine[0] in first[1] and theirs[0] in first[0]):
        return True
    shared = set(mine) & set(theirs)  # the order may have changed, or the first be misspelt
    return len(shared) > 1 and _overlap(set(mine), set(theirs)) >= 1 / 2


def _same_script(one: str, other: str) -> bool:
    return bool(HAN.search(one)) == bool(HAN.search(other))


def _abstracts_agree(one: Paper, other: Paper) -> bool | None:
    mine, theirs = _words(one.abstract), _words(other.abstract)
    shorter = min(len(mine), len(theirs))
    if shorter < _SHORTEST_ABSTRACT_WORDS or not _same_script(one.abstract, other.abstract):
        return None
    share = len(mine & theirs) / shorter  # a feed may give only the beginning
    return True if share >= _SAME_ABSTRACT else False if share < _OTHER_ABSTRACT else None


def _places_agree(one: Paper, other: Paper) -> bool | None:
    """By volume, issue and first page."""
    mine, theirs = (
        [re.findall(r"[1-9]\d*", part)[:1] for part in (paper.volume, paper.issue, paper.pages)]
        for paper in (one, other)
    )
    if any(a and b and a != b for a, b in zip(mine, theirs, strict=True)):
        return False
    return True if mine[0] and theirs[0] and mine[2] and theirs[2] else None


def _speaks_for_itself(title: str) -> bool:
    long = len(title_key(title).encode()) >= _SELF_EVIDENT_TITLE_BYTES
    return long and not _ROUTINE.search(title)


def are_duplicates(one: Paper, other: Paper) -> bool:
    """Whether two records describe the same publication."""
    if title_key(one.title) != title_key(other.title) or not title_key(one.title):
        return False
    if bool(retraction_targets(one)) != bool(retraction_targets(other)):
        return False  # a notice may bear the very title of the paper that it retracts
    if one.year and other.year and abs(one.year - other.year) > 1:
        return False
    authors, place = _authors_agree(one, other), _places_agree(one, other)
    if authors is False or place is False or (abstracts := _abstracts_agree(one, other)) is False:
        return False
    if abstracts or place:
        return True
    if authors:
        return is_distinctive(one.title) and not _ROUTINE.search(one.title)
    return _speaks_for_itself(one.title)


def became(preprint: Paper, article: Paper) -> bool:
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
    mine, theirs = _words(preprint.title), _words(article.title)
    if abstracts:
        # A group's papers resemble each other, so the more one has changed, the less the other may.
        titles = _overlap(mine, theirs)
        texts = _overlap(_words(preprint.abstract), _words(article.abstract))
        return titles >= _REWORDED_TITLE and (titles + texts) / 2 >= _REWORDED_PAPER
    # With no abstracts to compare, a word may be added or respelt but not exchanged.
    removed, added = _lacking(mine, theirs), _lacking(theirs, mine)
    if (removed and added) or not is_distinctive(article.title):
        return False
    return 1 - len(removed | added) / (len(mine) + len(theirs) or 1) >= _BARELY_REWORDED_TITLE


def _lacking(words: set[str], among: set[str]) -> set[str]:
    """The words that are not there in any spelling, such as "tumor" for "tumour"."""

    def respelt(word: str, other: str) -> bool:
        return word[:3] == other[:3] and SequenceMatcher(None, word, other).ratio() >= 0.88

    return {word for word in words - among if not any(respelt(word, other) for other in among)}


def _are_siblings(one: Paper, other: Paper) -> bool:
    """Parts of a series, or one study done "in men" and again "in women"."""

    def instalment(paper: Paper) -> set[str]:
        return {_NUMERALS.get(mark, mark) for mark in _INSTALMENT.findall(_plain(paper.title))}

    def has_own_subject(paper: Paper, sibling: Paper) -> bool:
        subjects = _words(paper.title) & _words(paper.abstract)
        return bool(_lacking(subjects, _words(f"{sibling.title} {sibling.abstract}")))

    if instalment(one) != instalment(other):
        return True
    return has_own_subject(one, other) and has_own_subject(other, one)


def titles_differ(one: Paper, other: Paper) -> bool:
    """Whether two full titles in one language have next to nothing in common."""
    if one.title == other.title or is_preprint(one) or not _same_script(one.title, other.title):
        return False
    full = is_distinctive(one.title) and is_distinctive(other.title)
    return full and _overlap(_words(one.title), _words(other.title)) < _OTHER_TITLE


def are_chapters(one: Paper, other: Paper) -> bool:
    """Whether records with one DOI are different parts of the book or supplement that it names."""
    if one.title == other.title or not _same_script(one.title, other.title) or is_preprint(one):
        return False
    if _overlap(_words(one.title), _words(other.title)) >= _REWORDED_TITLE:
        return False
    return _authors_agree(one, other) is False or _places_agree(one, other) is False
