"""screening_standards.md as entries under headings. Edits touch only the line concerned."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from papertaste.i18n import Language
from papertaste.papers.text import clean, folded
from papertaste.rules import messages
from papertaste.rules.kinds import EXCLUSION, KINDS

# A key of `KINDS`, or "notes", or "other" under an unknown heading, or "intro" before any heading.
Section = str
RULE_SECTIONS = tuple(KINDS)

BULLET = re.compile(
    r"\s*(?:[*+-]\s+|[*-](?=[\u3400-\u9fff])|[•·●＊－]\s*|\d{1,3}(?:[.)]\s+|[、．）]\s*))"
)
_HEADING = re.compile(r"\s{0,3}([#＃]{1,6})\s*(\S.*)")
# "Low priority" and "uncertain exclusions" name two kinds, and the weaker one is meant.
_HEADINGS = {
    **{
        kind.section: kind.heading_pattern
        for kind in sorted(KINDS.values(), key=lambda kind: (kind.raises, kind.bars, -kind.keeps))
    },
    "notes": r"注意|备注|\bnotes?\b|caveat",
}
_EXCEPTION = re.compile(
    r"never|\bnot\b|n't|inclu|except|unless|keep|不(?!确定)|勿|别|纳入|例外|除外|除非|保留"
)
_BELOW_ALL = 7
_DISCARDED_HEADING = "本轮学习标注"
# As in a viewer, what is struck through and never closed stays so: here, to the end of its line.
_HIDDEN = re.compile(
    r"<!--.*?(?:-->|\Z)|~~[^\n]*?~~|<(s|del|strike)\b[^<>\n]*>[^\n]*?(?:</\1>|$)"
    r"|<span(?=[^<>\n]*(?:#0000ff|line-through))[^\n]*?(?:</span>|$)",
    re.DOTALL | re.IGNORECASE | re.MULTILINE,
)
_MARKUP = re.compile(r"</?(?:span|font|b|i|u)\b[^<>]*>|\*\*|`", re.IGNORECASE)
_PLACEHOLDER = re.compile(r"\W*(?:暂无|无|none(?: yet)?|n/a)?\W*")


@dataclass(frozen=True)
class Entry:
    section: Section
    text: str
    line: int = 0
    is_heading: bool = False
    length: int = 1  # in lines

    @property
    def key(self) -> tuple[Section, str]:
        return self.section, wording(self.text)


def wording(text: str) -> str:
    """A line without differences of case, spacing or closing punctuation."""
    return folded(text).rstrip(" .,;!。")


def is_exception(heading: str) -> bool:
    return bool(_EXCEPTION.search(folded(heading)))


def section_named(heading: str) -> Section | None:
    text = folded(heading)
    if re.search(EXCLUSION.heading_pattern, text) and is_exception(text):
        return None  # "Never exclude", "Inclusion and exclusion criteria"
    return next((name for name, words in _HEADINGS.items() if re.search(words, text)), None)


def unbulleted(line: str) -> str:
    line = _MARKUP.sub("", line)
    bullet = BULLET.match(line)
    text = clean(line[bullet.end() :] if bullet else line)
    return "" if _PLACEHOLDER.fullmatch(folded(text)) else text


def outline(text: str) -> list[Entry]:
    """The headings and the lines under them, without comments, tips or old revision markup."""
    visible = _HIDDEN.sub(lambda found: "\n" * found[0].count("\n"), text)
    return list(_outline(visible.split("\n")))


def _outline(lines: list[str]) -> Iterator[Entry]:
    section: Section = "intro"
    depth, discarding = 0, False
    for number, length, line in _paragraphs(lines):
        if heading := _heading(line, section):
            level, title = heading
            discarding = _DISCARDED_HEADING in title
            if named := section_named(title):
                section, depth = named, level
            elif not depth or level <= depth or is_exception(title):
                section, depth = ("intro" if level == 1 else "other"), 0
            if not discarding:
                yield Entry(section, title, number, is_heading=True)
        elif not discarding and not line.lstrip().startswith(">") and (words := unbulleted(line)):
            stray = section == "intro" and BULLET.match(line)
            yield Entry("other" if stray else section, words, number, length=length)


def _heading(line: str, section: Section) -> tuple[int, str] | None:
    """People also head a list with a line in bold, or with one that ends in a colon."""
    if found := _HEADING.fullmatch(line):
        return len(found[1]), clean(_MARKUP.sub("", found[2]).rstrip("# "))
    title = unbulleted(line)
    if (
        re.fullmatch(r"\*\*[^*]{1,30}\*\*[:：]?", line.strip())
        and section_named(title)
        and _is_bare(title)
    ):
        return _BELOW_ALL, title
    return (_BELOW_ALL, title) if title.endswith((":", "：")) and section != "intro" else None


def _is_bare(title: str) -> bool:
    """ "Exclusion" is a heading, and "Exclude reviews" a rule."""
    names = (name for text in messages.SECTIONS.values() for name in text.both)
    return wording(title).rstrip(":") in map(wording, names)


def _paragraphs(lines: list[str]) -> Iterator[tuple[int, int, str]]:
    """Each line with its number and length, joined with those that continue or are nested in it."""
    start = 0
    while start < len(lines):
        text, end = lines[start], start + 1
        while (
            BULLET.match(lines[start]) and end < len(lines) and _continues(lines[start], lines[end])
        ):
            listed = BULLET.match(lines[end]) and not text.endswith((":", "："))
            text, end = f"{text.rstrip()}{',' if listed else ''} {unbulleted(lines[end])}", end + 1
        yield start + 1, end - start, text
        start = end


def _continues(first: str, line: str) -> bool:
    indented = len(line) - len(line.lstrip()) >= len(first) - len(
        first.lstrip()
    ) + 2 or line.startswith("\t")
    return bool(line.strip()) and (indented or line[0].islower())


def entries(text: str) -> list[Entry]:
    return [e for e in outline(text) if not e.is_heading and e.section != "intro"]


def template(language: Language) -> str:
    headings = (f"## {messages.SECTIONS[section].pick(language)}\n" for section in RULE_SECTIONS)
    lead = (
        f"# {messages.TITLE.pick(language)}\n\n<!--\n{messages.TEMPLATE_TIPS.pick(language)}\n-->\n"
    )
    return "\n".join([lead, *headings])


def _open_comment(lines: list[str]) -> list[str]:
    """The lines of a comment that these lines begin and do not end."""
    last = ["", *(found[0] for found in _HIDDEN.finditer("\n".join(lines)))][-1]
    return last.split("\n") if last.startswith("<!--") and "-->" not in last[4:] else []


def with_entry(text: str, entry: Entry, language: Language) -> str:
    """The text with a line added at the end of its section, unless it is there already."""
    if entry.key in {other.key for other in entries(text)}:
        return text
    lines = text.rstrip("\n").split("\n")
    lines += ["-->"] if _open_comment(lines) else []
    # "<!--" in a rule would hide the rest of the file.
    new = f"* {clean(entry.text).replace('<!--', '< !--')}"
    if within := [other for other in outline(text) if other.section == entry.section]:
        place = within[-1].line + within[-1].length - 1
        while _open_comment(lines[:place]):
            place = next(n for n in range(place, len(lines)) if "-->" in lines[n]) + 1
        lines.insert(place, f"\n{new}" if within[-1].is_heading else new)
    else:
        lines += ["", f"## {messages.SECTIONS[entry.section].pick(language)}", "", new]
    return "\n".join(lines) + "\n"


def without_entry(text: str, entry: Entry) -> str:
    lines = text.split("\n")
    for other in reversed(entries(text)):
        if other.key == entry.key:
            own = slice(other.line - 1, other.line - 1 + other.length)
            # Without its opening, what a comment hides would become rules.
            lines[own] = _open_comment(lines[own])
            around = lines[max(0, other.line - 2) : other.line]
            if around == ["", ""]:
                del lines[other.line - 1]
    return "\n".join(lines)
