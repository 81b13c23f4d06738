"""Finding the English word that a Chinese name imitates, as 芬太尼 does "fentanyl".

Most names of drugs are borrowed by their sound, and few are in a general dictionary.
"""

import re
from difflib import SequenceMatcher
from functools import lru_cache

from papertaste.wishes.dictionary import is_ordinary, syllables, words_in
from papertaste.wishes.vocabulary import Vocabulary

_ALIKE, _LEAD = 0.72, 0.08  # the best must sound this alike, and lead the next by this much
_VERY_ALIKE = 0.85  # if the characters hold an ordinary word, as 膝关节镜 does
# Letters that stand for one another in such names, as patterns with the letter that they become.
_PINYIN = (("ng", "n"), ("[zcs]h|[zcsxq]", "s"), ("j", "k"))
_ENGLISH = (
    ("ph", "f"),
    ("th", "t"),
    ("c(?=[eiy])|z", "s"),
    ("x", "ks"),
    ("ch|[cq]", "k"),
    ("e$", ""),
)
_BOTH = (
    ("r", "l"),
    ("d", "t"),
    ("b", "p"),
    ("g", "k"),
    ("[vw]", "f"),
    ("[yei]+", "i"),
    ("[ou]+", "o"),
    ("h", ""),
    (r"(.)\1", r"\1"),
)


def sounds_like(chinese: str, vocabulary: Vocabulary) -> str:
    """The subject of some paper that these characters clearly sound like, or nothing."""
    if not 3 <= len(chinese) <= 6 or not all(spoken := syllables(chinese)):
        return ""
    sound = _sound("".join(spoken), _PINYIN)
    likeness = {
        word: SequenceMatcher(None, sound, other).ratio()
        for word in vocabulary.subjects
        if len(word) >= 7 and (other := _sound(word, _ENGLISH))[:1] == sound[:1]
    }
    best, second, *_ = [*sorted(likeness.values(), reverse=True), 0, 0]
    has_meaning = any(len(word) > 1 and is_ordinary(word) for word in words_in(chinese))
    least = max(_VERY_ALIKE if has_meaning else _ALIKE, second + _LEAD)
    return max(likeness, key=likeness.__getitem__) if best >= least else ""


@lru_cache(maxsize=1 << 14)
def _sound(word: str, spellings: tuple[tuple[str, str], ...]) -> str:
    for pattern, letter in (*spellings, *_BOTH):
        word = re.sub(pattern, letter, word)
    return word
