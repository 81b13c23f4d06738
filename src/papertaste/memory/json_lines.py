"""Reading JSON Lines written by hand or by agents, with mixed encodings and loose types."""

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
    """Return the file's bytes, with UTF-16 converted to UTF-8. A missing file gives no bytes."""
    data = read_bytes(path, MAX_LOG_BYTES) if path.exists() else b""
    return read_text(path, MAX_LOG_BYTES).encode() if is_utf16(data) else data


def object_in(line: bytes, parse_float: Callable[[str], object] = float) -> dict[str, Any] | None:
    """Parse one line as a JSON object. Return None for a blank line, comment or code fence.

    Each line is decoded separately, because a shell may append lines in its own encoding.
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
    """Encode a record as one line of UTF-8 JSON, without a line break."""
    return json.dumps(record, ensure_ascii=False, separators=(",", ":")).encode(
        "utf-8", "backslashreplace"
    )


def text_of(value: object) -> str:
    """Convert any JSON value to one line of text. Lists are joined with semicolons."""
    if isinstance(value, list):
        return "; ".join(map(text_of, value))
    return "" if value is None else clean(str(value))


def whole_number(value: object) -> int | None:
    """Read 2, 2.0, "2" or "+2" as an integer. Return None for anything else."""
    match = re.fullmatch(r"([+-]?\d{1,9})(?:\.0+)?", text_of(value).replace("−", "-"))
    return int(match[1]) if match else None
