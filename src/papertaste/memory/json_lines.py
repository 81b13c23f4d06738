"""JSON Lines that agents and people write by hand, and so in any encoding and with loose types."""

import json
import re
from collections.abc import Callable
from pathlib import Path
from typing import Any

from papertaste.errors import PapertasteError
from papertaste.files.decoding import decode, is_utf16
from papertaste.files.disk import read_bytes, read_text
from papertaste.formats.messages import NOT_AN_OBJECT
from papertaste.papers.text import clean

MAX_LOG_BYTES = 256 * 2**20


def log_bytes(path: Path) -> bytes:
    """The file in an encoding whose lines can be told apart; empty if there is none."""
    data = read_bytes(path, MAX_LOG_BYTES) if path.exists() else b""
    return read_text(path, MAX_LOG_BYTES).encode() if is_utf16(data) else data


def object_in(line: bytes, parse_float: Callable[[str], object] = float) -> dict[str, Any] | None:
    """None for a blank line, a comment or a code fence.

    Each line is decoded alone: a shell appends in its own code page.
    """
    text = decode(line.strip(b"\0"))
    if text is None:
        raise PapertasteError(NOT_AN_OBJECT)
    text = re.sub(r",\s?}$", "}", text.strip("\ufeff\x1a\0 \t\r\n,"))
    if not text or text.startswith(("```", "//", "#")):
        return None
    try:
        value = json.loads(text, strict=False, parse_float=parse_float)
    except (ValueError, RecursionError):
        value = None
    if not isinstance(value, dict):
        raise PapertasteError(NOT_AN_OBJECT)
    return value


def line_of(record: dict[str, Any]) -> bytes:
    return json.dumps(record, ensure_ascii=False, separators=(",", ":")).encode(
        "utf-8", "backslashreplace"
    )


def text_of(value: object) -> str:
    if isinstance(value, list):
        return "; ".join(map(text_of, value))
    return "" if value is None else clean(str(value))


def whole_number(value: object) -> int | None:
    """2, 2.0, "2" and "+2" are all 2."""
    found = re.fullmatch(r"([+-]?\d{1,9})(?:\.0+)?", text_of(value).replace("−", "-"))
    return int(found[1]) if found else None
