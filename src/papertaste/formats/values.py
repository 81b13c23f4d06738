"""Lists in one value, and writing text so that it reads back the same."""

import re
from collections.abc import Sequence

from papertaste.papers.text import clean, without_markup

_PLAIN_DIVIDER = re.compile(r"[;；\n]")
_DIVIDER = re.compile(r"(&#?\w+)?;|[；\n]")
_ATTRIBUTES = r"""(?: [\w:-]+=["'][^<>]{0,300})? ?/?>"""
BLOCK_TAG = re.compile(rf"</?(?:p|div|br|h[1-6]|jats:(?:p|sec|title)){_ATTRIBUTES}", re.IGNORECASE)
_INLINE_TAG = re.compile(rf"</?(?:span|inf|sc|italic|bold|(?:jats|mml):\w+){_ATTRIBUTES}")


def unmarked(text: str) -> str:
    """One line, without the tags and entities that publishers and reference managers leave."""
    if "<" in text:
        text = _INLINE_TAG.sub("", BLOCK_TAG.sub(" ", text))
    return clean(without_markup(text) if "<" in text or "&" in text else text)


def items(value: str) -> list[str]:
    """The parts between semicolons or line breaks."""
    if "&" not in value:
        return [item for part in _PLAIN_DIVIDER.split(value) if (item := part.strip())]

    def divide(found: re.Match[str]) -> str:
        # The semicolon of "&amp;" divides nothing, but that of "R&D;" does.
        is_entity = without_markup(found[0]) != found[0]
        return found[0] if is_entity else f"{found[1] or ''}\n"

    parts = _DIVIDER.sub(divide, value).split("\n")
    return [item for part in parts if (item := part.strip())]


def keywords(value: str) -> list[str]:
    """As `items`, but where there is only one, commas divide it."""
    if _PLAIN_DIVIDER.search(value):
        return items(value)
    return [item for part in re.split(r"[,，、]", value) if (item := part.strip())]


def escaped(text: str) -> str:
    """Reading takes tags and entities out, so any that belong to the text are escaped."""
    text = clean(text)
    return text if unmarked(text) == text else text.replace("&", "&amp;").replace("<", "&lt;")


def escaped_item(text: str) -> str:
    """As `escaped`, and safe from being divided by `items`."""
    text = clean(text)
    if items(f"{text};") == [text] and ";" not in text:
        return escaped(text)
    return re.sub(r"[&<;；]", lambda mark: f"&#{ord(mark[0])};", text)


def joined(parts: Sequence[str]) -> str:
    """Escaped items as one value. A closing semicolon says that the commas divide nothing."""
    value = "; ".join(parts)
    return f"{value};" if len(parts) == 1 and re.search(r"[,，、]", value) else value


def listed(parts: Sequence[str]) -> str:
    return joined([escaped_item(part) for part in parts])
