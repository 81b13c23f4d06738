"""Parses and edits research_interests.local.md: the user's own lines, and added notes.

A note ends in an HTML comment, which distinguishes it from the user's lines. Only notes are ever
changed.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Literal

from papertaste.i18n import Language
from papertaste.memory import messages
from papertaste.papers.identity import digest
from papertaste.papers.text import clean, folded
from papertaste.rules.markdown import BULLET, strip_bullet

Section = Literal["interests", "prior_work", "methods", "keywords", "dislikes", "log", "other"]

_HEADINGS: dict[Section, str] = {
    "dislikes": r"negative|dislike|not interested|\bavoid\b|负[面向]|不感兴趣|不喜欢",
    "log": r"feedback|反馈",
    "prior_work": r"prior|past|former|previous|以往|过往|既往|过去",
    "methods": r"method|skill|方法|技能",
    "keywords": r"keyword|关键词",
    "interests": r"(?:active|current) (?:research )?interest|^(?:research )?interests$|兴趣$|^当前兴趣",
}
# A line that is only a section's name is a heading, whatever its formatting.
_NAMES = re.compile(
    r"(?:(?:my )?(?:(?:active|current) )?(?:research )?interests|negative preferences|dislikes"
    r"|not interested(?: in)?|(?:topics |things )?to avoid|avoid|prior work(?: themes)?"
    r"|methods (?:and|&) skills|keywords|feedback log|当前兴趣|研究兴趣|负面偏好|不感兴趣|不喜欢"
    r"|以往工作|方法与技能|关键词|反馈记录|[ /()])+"
)
_HEADING = re.compile(r"\s{0,3}([#＃]{1,6})(\s*)(\S.*)")
_NEGATIVE_TOPIC = re.compile(r"negative (?!pref|interest|signal)\w|负[面向](?!偏好)\w")
_UNDERLINE = re.compile(r"\s{0,3}(?:-{3,}|={3,})\s*")
_MAX_HEADING_LENGTH = 100
_MARK = re.compile(r"<!--\spapertaste\s")
_SIGNATURE = re.compile(r"(?P<sign>[+-])(?P<key>[^;]*); (?P<check>\w+) -->\s*")
_STRUCK = re.compile(r"~~(?P<text>.*)~~ ?(?P<fate>.*)")
_CITED = re.compile(r"(?:fb|cl)-[a-z2-7]{8}")
# A comment that is never closed hides only its own line, or it would hide every later note.
_HIDDEN = re.compile(
    r"<!--(?:(?:(?!<!--).)*?-->|[^\n]*)|~~[^\n]*?~~|^```.*?^```", re.DOTALL | re.MULTILINE
)


@dataclass(frozen=True)
class Note:
    """A dated line that papertaste added to the profile."""

    sign: int
    key: str  # its theme's words, or its cluster's id
    text: str
    check: str  # a digest of the text as it was written
    fate: str = ""  # why it is struck out; empty while the note applies
    line: int = 0

    @classmethod
    def of(cls, sign: int, key: str, text: str) -> "Note":
        return cls(sign, key, text, digest(text, length=4))

    @property
    def name(self) -> str:
        return f"{'+' if self.sign > 0 else '-'}{self.key}"

    @property
    def evidence(self) -> list[str]:
        """The ids of the feedback or clusters that the note cites."""
        return _CITED.findall(self.text)

    @property
    def superseded_by(self) -> list[str]:
        return _CITED.findall(self.fate)

    @property
    def is_edited(self) -> bool:
        return digest(self.text, length=4) != self.check

    @property
    def markdown(self) -> str:
        body = f"~~{self.text}~~ {self.fate}".strip() if self.fate else self.text
        return f"- {body} <!-- papertaste {self.name}; {self.check} -->"


@dataclass(frozen=True)
class Shelved:
    """A note that was removed with its evidence, and is kept in case the evidence returns."""

    note: Note
    section: Section


def quotable(words: str) -> str:
    """Make a user's words safe to quote in a note, by removing markup and ids."""
    text = re.sub(r"<!--|-->|~~", " ", words).translate(str.maketrans("[]［］【】", "()()()"))
    return clean(_CITED.sub("…", text))


class Profile:
    """The profile's text, with methods that add, strike out and remove notes."""

    def __init__(self, text: str, language: Language) -> None:
        self._lines = text.split("\n") if text.strip() else _template(language)
        self._language = language
        self.as_read = text
        self.changed = False

    @property
    def text(self) -> str:
        return "\n".join(self._lines)

    @property
    def notes(self) -> list[Note]:
        marked = ((n, line) for n, line in enumerate(self._lines) if _MARK.search(line))
        return [note for number, line in marked if (note := _parse_note(line, number))]

    def entries(self) -> Iterator[tuple[Section, str, bool]]:
        """Yield (section, text, is_note) for each statement that is not struck out or hidden."""
        statements: list[tuple[Section, list[str], bool]] = []
        open_item = -1  # the line that would continue the user's last bullet point
        for number, section, line, is_heading in _outline(self.text):
            is_note = bool(_MARK.search(self._lines[number]))
            is_struck = is_note and "~~" in self._lines[number]
            is_other = is_heading or line.lstrip().startswith(("#", ">", "|"))
            if is_struck or is_other or not (words := strip_bullet(line)):
                continue
            bulleted = bool(BULLET.match(line))
            if number == open_item and line[0].isspace() and not (bulleted or is_note):
                statements[-1][1].append(words)
                open_item += 1
            else:
                statements.append((section, [words], is_note))
                open_item = number + 1 if bulleted and not is_note else -1
        return ((section, " ".join(parts), is_note) for section, parts, is_note in statements)

    def section_of(self, note: Note) -> Section:
        return next(section for number, section, *_ in _outline(self.text) if number == note.line)

    def add(self, note: Note, section: Section) -> None:
        """Add a note at the end of a section, and create the section if needed."""
        within = [
            (number, is_heading)
            for number, line_section, line, is_heading in _outline(self.text)
            if line_section == section and line.strip()
        ]
        if within and not self._opens_long_comment(within[-1][0]):
            last, is_heading = within[-1]
            self._lines[last + 1 : last + 1] = [*[""] * is_heading, note.markdown]
        else:
            self._lines += [""] * bool(self._lines[-1]) + [
                _heading(section, self._language),
                "",
                note.markdown,
                "",
            ]
        self.changed = True

    def put_back(self, shelved: Shelved) -> None:
        """Restore a note to its old line if that is still among its section's notes, or add it."""
        note = shelved.note
        taken = next((other for other in self.notes if other.line == note.line), None)
        if taken and self.section_of(taken) == shelved.section:
            self._lines.insert(note.line, note.markdown)
            self.changed = True
        else:
            self.add(note, shelved.section)

    def strike(self, note: Note, fate: str) -> None:
        """Strike out a note, giving `fate` as the reason. An empty `fate` restores the note."""
        self._lines[note.line] = replace(note, fate=fate).markdown
        self.changed = True

    def remove(self, note: Note) -> None:
        # Also remove the blank line that was added with the first note of a section.
        alone = self._lines[note.line - 1 : note.line + 2 : 2] == ["", ""]
        del self._lines[note.line - alone : note.line + 1]
        self.changed = True

    def _opens_long_comment(self, number: int) -> bool:
        """Return whether a comment opens on this line and closes on a later one."""
        end = len("\n".join(self._lines[: number + 1]))
        return any(match.start() < end < match.end() for match in _HIDDEN.finditer(self.text))


@lru_cache(maxsize=2)  # one remark asks for it several times
def _outline(text: str) -> tuple[tuple[int, Section, str, bool], ...]:
    """Return (number, section, visible text, is_heading) for each line."""
    lines = _HIDDEN.sub(lambda match: "\n" * match[0].count("\n"), text).split("\n")
    section: Section = "other"
    depth, heading, outline = 0, None, []
    for number, (line, below) in enumerate(zip(lines, [*lines[1:], ""], strict=True)):
        underlines = bool(heading and _UNDERLINE.fullmatch(line))
        if heading := _parse_heading(line, below):
            level, title, named = *heading, _section_named(heading[1])
            # "### Tensor methods" or "### Negative results" under Active Interests is part of it.
            starts_dislikes = named == "dislikes" and not _NEGATIVE_TOPIC.search(folded(title))
            if section == "other" or level <= depth or starts_dislikes:
                is_title = (
                    level == 1 and "research" in folded(title) and not _is_section_name(title)
                )
                section = "other" if is_title else named
                depth = level if level > 1 else 6
        outline.append((number, section, line, bool(heading) or underlines))
    return tuple(outline)


def _parse_heading(line: str, below: str) -> tuple[int, str] | None:
    """Return the level and title if the line is a heading.

    A section's name is also a heading when it is bold, is followed by a colon, or stands alone.
    """
    if marked := _HEADING.fullmatch(line):
        is_tag = not marked[2] and len(marked[1]) == 1 and not _is_section_name(marked[3])
        return None if is_tag else (len(marked[1]), marked[3][:_MAX_HEADING_LENGTH])
    if len(line) > _MAX_HEADING_LENGTH or BULLET.match(line) or not any(map(str.isalpha, line)):
        return None
    # Three dashes under a line usually mean a horizontal rule, not a heading.
    underlined = _UNDERLINE.fullmatch(below) and below.strip() != "---"
    return (2, line) if underlined or _is_section_name(line) else None


def _is_section_name(title: str) -> bool:
    return bool(_NAMES.fullmatch(folded(title[:_MAX_HEADING_LENGTH]).strip("#*_:【】 ")))


def _section_named(title: str) -> Section:
    text = folded(title).strip("#*_:【】 ")
    return next((name for name, words in _HEADINGS.items() if re.search(words, text)), "other")


@lru_cache(maxsize=1 << 12)
def _parse_note(line: str, number: int) -> Note | None:
    # Some editors save spaces as no-break ones.
    body, _, signature = line.replace("\xa0", " ").rpartition("<!-- papertaste ")
    if not (match := _SIGNATURE.fullmatch(signature)):
        return None
    body = re.sub(r"^\s*[-*+] ", "", body).removesuffix(" ")
    struck = _STRUCK.fullmatch(body)
    text, fate = (struck["text"], struck["fate"] or " ") if struck else (body, "")
    return Note(1 if match["sign"] == "+" else -1, match["key"], text, match["check"], fate, number)


def _heading(section: str, language: Language) -> str:
    # Always include the English name, because agents' instructions refer to it.
    name = messages.SECTIONS[section]
    return f"## {name.zh} / {name.en}" if language == "zh" else f"## {name.en}"


def _template(language: Language) -> list[str]:
    lead = [
        f"# {messages.PROFILE_TITLE.pick(language)}",
        "",
        f"<!-- {messages.PROFILE_TIPS.pick(language)} -->",
        "",
    ]
    return lead + [
        line for section in messages.SECTIONS for line in (_heading(section, language), "")
    ]
