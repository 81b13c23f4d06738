"""LaTeX in BibTeX's values, to plain text and back.

pylatexenc supplies the symbols. Its parser is not used: it is too slow for a library of
abstracts, and takes the bare % that many exports leave in them for the start of a comment.
"""

import re
import unicodedata
from functools import cache, lru_cache
from typing import Any

_ACCENTS = dict(
    zip(
        "`'^~=u.\"rHvdckb",
        "\u0300\u0301\u0302\u0303\u0304\u0306\u0307\u0308\u030a\u030b\u030c\u0323\u0327\u0328\u0331",
        strict=True,
    )
)
_SPELT_OUT = {
    "\\": "textbackslash",
    "{": "textbraceleft",
    "}": "textbraceright",
    "~": "textasciitilde",
    "^": "textasciicircum",
    "<": "textless",
    ">": "textgreater",
    "|": "textbar",
}
_SYMBOLS = {name: mark for mark, name in _SPELT_OUT.items()} | {"par": "\n", "textunderscore": "_"}
_SPACING = {"\\": "\n", ",": " ", ";": " ", ":": " "} | dict.fromkeys("-/!@()[]", "")
_LIGATURES = {"---": "—", "--": "–", "``": "“", "''": "”", "~": " ", "{": "", "}": ""}
_STYLES = frozenset(
    "it bf em rm sc sf tt sl itshape bfseries scshape upshape relax left right".split()
)

_COMMAND = r"\\(?P<word>[A-Za-z]+)(?P<argument>(?=\{[^}]))?|\\(?P<mark>.)|[{}]"
_MARKS = ("\\", "{", "}", "$", "~", "--", "``", "''")
_VERBATIM = re.compile(_COMMAND, re.DOTALL)
_TOKEN = re.compile(
    r"(?=[\\{}`'~-])(?:"
    r"\\(?P<accent>[`'^~=.\"]|[urHvdckb](?![A-Za-z])) ?\{?(?P<letter>\\[ij]\b ?|[^\W\d_])|"
    r"\\(?P<special>ss|aa|AA|ae|AE|oe|OE|[oOlLi]) |"  # the space only ends the command
    rf"{_COMMAND}|---?|``|''|(?<=[^\s\d(=<>])~(?=\S))",  # "~5 mg" and "5~10" are meant as typed
    re.DOTALL,
)
# Prices are no formula: "$5 or $10", "$5-$10".
_FORMULA = re.compile(r"(?<!\\)\$(?!\s|\d[^$]{0,300}\$\d)([^$]{1,300})(?<![\s\\])\$")
_LETTER = r"(?:\\[ij]\b|[A-Za-z])"
_ACCENTED = rf"""\\(?:[`'^~=."]|[urHvdck](?=[{{ ]) ?)(?:\{{{_LETTER}\}}|{_LETTER})"""
_ACCENT_OR_FORMULA = re.compile(rf"\$[^$]{{0,300}}\$|\{{{_ACCENTED}\}}|{_ACCENTED}")


def with_accents(text: str) -> str:
    """Only the accented letters are read, for text whose formulas should stay as typed."""
    return _ACCENT_OR_FORMULA.sub(lambda m: m[0] if m[0][0] == "$" else to_text(m[0]), text)


def to_text(latex: str) -> str:
    if not any(map(latex.__contains__, _MARKS)):
        return latex
    if "$" in latex:
        latex = _FORMULA.sub(lambda m: re.sub(r"(?<!\\)_|(?<![\\\d])\^", "", m[1]), latex)
    return _TOKEN.sub(_token, latex)


def to_address(latex: str) -> str:
    """For links and identifiers, in which dashes and tildes are themselves."""
    return _VERBATIM.sub(_token, latex)


def _token(found: re.Match[str]) -> str:
    parts = found.groupdict()
    if accent := parts.get("accent"):
        return unicodedata.normalize("NFC", parts["letter"].strip("\\ ") + _ACCENTS[accent])
    if word := parts.get("special") or parts["word"]:
        is_styling = parts["argument"] is not None or word in _STYLES
        return _symbol(word) or ("" if is_styling else word)
    if mark := parts["mark"]:
        return _SPACING.get(mark, mark)
    return _LIGATURES[found[0]]


@lru_cache(maxsize=4096)
def _symbol(word: str) -> str:
    if word in _SYMBOLS:
        return _SYMBOLS[word]
    text = getattr(_macros().get_macro_spec(word), "simplify_repl", None)
    return text if isinstance(text, str) and "%" not in text else ""  # "%s" takes an argument


@cache
def _macros() -> Any:
    from pylatexenc import latex2text  # type: ignore[import-untyped]

    return latex2text.get_default_latex_context_db()


def from_text(text: str) -> str:
    """Letters stay as they are, for biber and every reference manager read UTF-8."""
    text = re.sub(r"[\\{}~^<>|&%$#_]", _escape, text)
    return re.sub(r"([-`'])(?=\1)", r"\1{}", text)


def from_address(text: str) -> str:
    return re.sub(r"[\\{}]", _escape, text)


def _escape(mark: re.Match[str]) -> str:
    return f"\\{_SPELT_OUT[mark[0]]}{{}}" if mark[0] in _SPELT_OUT else f"\\{mark[0]}"
