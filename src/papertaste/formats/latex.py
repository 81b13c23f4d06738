"""Converting the LaTeX in BibTeX values to plain text, and back.

pylatexenc supplies the symbols. Its parser is not used: it is too slow for a library of abstracts,
and it reads an unescaped %, which many exports contain, as the start of a comment.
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
_NAMED_CHARACTERS = {
    "\\": "textbackslash",
    "{": "textbraceleft",
    "}": "textbraceright",
    "~": "textasciitilde",
    "^": "textasciicircum",
    "<": "textless",
    ">": "textgreater",
    "|": "textbar",
}
_SYMBOLS = {name: mark for mark, name in _NAMED_CHARACTERS.items()} | {
    "par": "\n",
    "textunderscore": "_",
}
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
    rf"{_COMMAND}|---?|``|''|(?<=[^\s\d(=<>])~(?=\S))",  # "~5 mg" and "5~10" stay unchanged
    re.DOTALL,
)
# Prices are not formulas: "$5 or $10", "$5-$10".
_FORMULA = re.compile(r"(?<!\\)\$(?!\s|\d[^$]{0,300}\$\d)([^$]{1,300})(?<![\s\\])\$")
_LETTER = r"(?:\\[ij]\b|[A-Za-z])"
_ACCENTED = rf"""\\(?:[`'^~=."]|[urHvdck](?=[{{ ]) ?)(?:\{{{_LETTER}\}}|{_LETTER})"""
_ACCENT_OR_FORMULA = re.compile(rf"\$[^$]{{0,300}}\$|\{{{_ACCENTED}\}}|{_ACCENTED}")


def with_accents(text: str) -> str:
    """Convert only the accented letters, and leave formulas as they are."""
    return _ACCENT_OR_FORMULA.sub(lambda m: m[0] if m[0][0] == "$" else to_text(m[0]), text)


def to_text(latex: str) -> str:
    """Convert LaTeX to plain text."""
    if not any(map(latex.__contains__, _MARKS)):
        return latex
    if "$" in latex:
        latex = _FORMULA.sub(lambda m: re.sub(r"(?<!\\)_|(?<![\\\d])\^", "", m[1]), latex)
    return _TOKEN.sub(_convert_token, latex)


def to_address(latex: str) -> str:
    """Convert the LaTeX in a link or an identifier. Dashes and tildes stay unchanged."""
    return _VERBATIM.sub(_convert_token, latex)


def _convert_token(match: re.Match[str]) -> str:
    parts = match.groupdict()
    if accent := parts.get("accent"):
        return unicodedata.normalize("NFC", parts["letter"].strip("\\ ") + _ACCENTS[accent])
    if word := parts.get("special") or parts["word"]:
        is_styling = parts["argument"] is not None or word in _STYLES
        return _symbol(word) or ("" if is_styling else word)
    if mark := parts["mark"]:
        return _SPACING.get(mark, mark)
    return _LIGATURES[match[0]]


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
    """Escape LaTeX's special characters. Other letters stay, since biber reads UTF-8."""
    text = re.sub(r"[\\{}~^<>|&%$#_]", _escape, text)
    return re.sub(r"([-`'])(?=\1)", r"\1{}", text)


def from_address(text: str) -> str:
    """Escape the backslashes and braces in a link or an identifier."""
    return re.sub(r"[\\{}]", _escape, text)


def _escape(mark: re.Match[str]) -> str:
    return f"\\{_NAMED_CHARACTERS[mark[0]]}{{}}" if mark[0] in _NAMED_CHARACTERS else f"\\{mark[0]}"
