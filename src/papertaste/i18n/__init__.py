"""Text in Chinese and English, and the messages that several packages share.

Code passes `Text` values, which hold both languages. The language is chosen only on output.
"""

import locale
import os
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, fields, is_dataclass
from string import Formatter
from typing import Any, Literal

Language = Literal["en", "zh"]


@dataclass(frozen=True, slots=True)
class Text:
    """A phrase in both languages. Call it to fill in its `{fields}`."""

    en: str
    zh: str

    def __call__(self, **arguments: object) -> "Text":
        def fill(language: Language) -> str:
            values = {name: localised(value, language) for name, value in arguments.items()}
            return _Plurals().format(self.pick(language), **values)

        return Text(fill("en"), fill("zh"))

    def __str__(self) -> str:
        return self.en

    def __bool__(self) -> bool:
        return bool(self.en or self.zh)

    @property
    def both(self) -> tuple[str, str]:
        return self.en, self.zh

    def pick(self, language: Language) -> str:
        return self.zh if language == "zh" else self.en

    def join(self, parts: Iterable["Text | str"]) -> "Text":
        texts = [part if isinstance(part, Text) else verbatim(part) for part in parts if part]
        return Text(self.en.join(t.en for t in texts), self.zh.join(t.zh for t in texts))


class _Plurals(Formatter):
    """`{count:paper/papers}` gives "1 paper" or "2 papers"."""

    def format_field(self, value: Any, format_spec: str) -> str:
        if "/" not in format_spec:
            return format(value, format_spec)
        singular, plural = format_spec.split("/")
        return f"{value:,} {singular if value == 1 else plural}"


def verbatim(text: str) -> Text:
    """Wrap text that is the same in both languages, such as a paper's title."""
    return Text(text, text)


def localised(value: object, language: Language) -> object:
    """Return a `Text` in the given language, and any other value unchanged."""
    return value.pick(language) if isinstance(value, Text) else value


def plain(value: object, language: Language) -> Any:
    """Convert a result to JSON types, with each `Text` in the given language."""
    if value is None or isinstance(value, str | int | float):
        return value
    if isinstance(value, Text):
        return value.pick(language)
    if is_dataclass(value):
        return {f.name: plain(getattr(value, f.name), language) for f in fields(value)}
    if isinstance(value, Mapping):
        return {key: plain(item, language) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [plain(item, language) for item in value]
    return str(value)  # paths and dates


def system_language() -> Language:
    """Return "zh" if the system's locale is Chinese, and otherwise "en"."""
    locales = (os.environ.get(name) for name in ("LC_ALL", "LC_MESSAGES", "LANG"))
    name = next(filter(None, locales), None) or locale.getlocale()[0] or ""
    return "zh" if name.lower().startswith(("zh", "chinese")) else "en"


NOTHING = verbatim("")
COMMAS = Text(", ", "、")
SEMICOLONS = Text("; ", "；")
SENTENCES = Text(" ", "")
LINES = verbatim("\n")
QUOTED = Text("“{words}”", "“{words}”")
