"""Matching the names of authors and journals as people write them."""

import re
import unicodedata
from functools import lru_cache

from papertaste.papers.text import HAN

# Letters that Unicode does not split into a base letter and an accent.
_PLAIN_LETTERS = str.maketrans("øØłŁđĐı", "oOlLdDi", "'’")
_SUFFIXES = {"jr", "sr", "2nd", "3rd", "II", "III", "Jr", "Sr"}
_SMALL_WORDS = {"the", "of", "and", "in", "for", "on", "de", "la", "et", "fur", "und"}
_CONTRACTIONS = {"natl": "national", "intl": "international", "jpn": "japan", "dtsch": "deutsch"}


def _words(name: str) -> list[str]:
    """The words of a name, without accents and punctuation."""
    letters = unicodedata.normalize("NFKD", name.translate(_PLAIN_LETTERS))
    return re.findall(r"[^\W_]+", "".join(c for c in letters if not unicodedata.combining(c)))


@lru_cache(maxsize=1 << 15)
def _name_words(name: str) -> tuple[str, ...]:
    return tuple(word for word in _words(name) if word not in _SUFFIXES)


def _joined(words: tuple[str, ...]) -> str:
    return "".join(words).casefold()


def is_author(written: str, author: str) -> bool:
    """Whether "Smith", "Jane Smith", "Smith JA" or the like names an author, "Jane A Smith"."""
    wanted, name = _name_words(written), _name_words(_given_names_first(author))
    if not wanted or not name:
        return False
    if HAN.fullmatch(author):  # the family name comes first
        return _joined(wanted) in (author, author[0])
    for size in range(1, min(len(wanted), len(name)) + 1):
        readings = ((wanted[-size:], wanted[:-size]), (wanted[:size], wanted[size:]))
        for family, given in readings:
            if _joined(family) == _joined(name[-size:]) and _given_names_agree(given, name[:-size]):
                return True
    return False


def _given_names_first(author: str) -> str:
    """Turn "Smith, Jane" and "Smith JA", as some files have them, into the usual order."""
    found = re.fullmatch(r"(.+?)(?:, *(?!Jr|Sr)(.+)| (?!II)([A-Z]{1,3}))", author)
    return f"{found[2] or found[3]} {found[1]}" if found else author


def _given_names_agree(written: tuple[str, ...], given: tuple[str, ...]) -> bool:
    if not written or _joined(written) == _joined(given):
        return True
    return bool(given) and all(
        a == b or (a[0] == b[0] and 1 in (len(a), len(b)))
        for a, b in zip(_split_initials(written), _split_initials(given), strict=False)
    )


def _split_initials(words: tuple[str, ...]) -> list[str]:
    """Fold given names, with "JA" as "j" and "a"."""
    split = (word if word.isupper() and len(word) <= 3 else [word] for word in words)
    return [part.casefold() for parts in split for part in parts]


@lru_cache(maxsize=1 << 14)
def is_journal(written: str, journal: str) -> bool:
    """Whether a name, an abbreviation ("N Engl J Med") or an acronym ("NEJM") names a journal."""
    wanted, name = _journal_words(written), _journal_words(journal)
    if not wanted or not name:
        return False
    return _abbreviates(wanted, name) or _abbreviates(name, wanted)


def _journal_words(name: str) -> list[str]:
    """The words that count in a journal's name: not its subtitle, its place, or "the" and "of"."""
    title = re.split(r":| = |\s\(|(?i: of the united states| u ?s ?a$)", name)[0]
    return [word for word in map(str.casefold, _words(title)) if word not in _SMALL_WORDS]


def _abbreviates(short: list[str], full: list[str]) -> bool:
    if len(short) == 1:  # a name of one word is never shortened
        return short == full or (len(full) > 2 and short[0] == "".join(word[0] for word in full))
    return len(short) == len(full) and all(
        word.startswith(_CONTRACTIONS.get(part, part))
        for part, word in zip(short, full, strict=True)
    )
