"""Reading and writing files safely: bounded, atomic, and with errors that say what to do."""

import hashlib
import json
import os
import re
import secrets
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from itertools import count
from pathlib import Path

from papertaste.errors import PapertasteError
from papertaste.files.decoding import decode
from papertaste.i18n import problems

MAX_FILE_BYTES = 1024 * 2**20


class FileInUseError(PapertasteError):
    """Another program holds the file, or it is read-only."""


def read_bytes(path: Path, limit: int = MAX_FILE_BYTES) -> bytes:
    try:
        if path.stat().st_size > limit:
            raise PapertasteError(problems.FILE_TOO_LARGE(path=path, limit=limit >> 20))
        return path.read_bytes()
    except FileNotFoundError as error:
        raise PapertasteError(problems.FILE_MISSING(path=path)) from error
    except OSError as error:
        raise PapertasteError(problems.CANNOT_READ(path=path, cause=error.strerror)) from error


def read_text(path: Path, limit: int = MAX_FILE_BYTES) -> str:
    return text_of(read_bytes(path, limit), path)


def text_of(data: bytes, path: Path) -> str:
    """Text as editors save it: UTF-8, UTF-16, GBK or Windows-1252, with any line ending."""
    text = decode(data)
    # Text pasted from a PDF can bring a zero along; a file that is no text has many.
    if text is None or text.count("\0") * 500 > len(text):
        raise PapertasteError(problems.NOT_A_TEXT_FILE(path=path))
    return text.replace("\0", "").removeprefix("\ufeff").replace("\r\n", "\n").replace("\r", "\n")


def write_bytes(path: Path, data: bytes) -> None:
    """Replace a file in one step, so that nobody ever sees half of it."""
    with drafted(path, data):
        pass


def create(path: Path, data: bytes) -> None:
    """A new file, which is on the disk when this returns."""
    with path.open("xb") as out:
        out.write(data)
        out.flush()
        os.fsync(out.fileno())


def is_draft(path: Path) -> bool:
    return bool(re.fullmatch(r"\.[0-9a-f]{12}\.tmp", path.name))


@contextmanager
def drafted(path: Path, data: bytes) -> Iterator[Path]:
    """Give a finished draft, which takes the file's place when the block ends."""
    draft = path.with_name(f".{secrets.token_hex(6)}.tmp")
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        create(draft, data)
        yield draft
        try:
            draft.replace(path)
        except PermissionError as error:
            raise FileInUseError(problems.FILE_IN_USE(path=path)) from error
    except OSError as error:
        raise PapertasteError(problems.CANNOT_WRITE(path=path, cause=error.strerror)) from error
    finally:
        with suppress(OSError):
            draft.unlink()


def write_text(path: Path, text: str) -> None:
    write_bytes(path, text.encode("utf-8", "replace"))


def write_json(path: Path, value: object) -> None:
    write_text(path, json.dumps(value, ensure_ascii=False, indent=2) + "\n")


def fingerprint(path: Path) -> str:
    """Empty when the file cannot be read."""
    try:
        with path.open("rb") as file:
            return hashlib.file_digest(file, "sha256").hexdigest()
    except OSError:
        return ""


def fingerprint_of(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()


def is_open_elsewhere(path: Path) -> bool:
    """Whether Excel, Word, WPS or LibreOffice has left its lock beside the file.

    Only Windows refuses to replace an open file; elsewhere this is the one sign.
    """
    name = path.name
    locks = (f"~${name}", f"~${name[1:]}", f"~${name[2:]}", f".~{name}", f".~lock.{name}#")
    return any(path.with_name(lock).exists() for lock in locks)


def _numbered(path: Path) -> Iterator[Path]:
    return (path.with_stem(f"{path.stem} ({number})") for number in count(2))


def siblings(path: Path) -> list[Path]:
    """The numbered copies of a file that exist: "report (2).xlsx" and on, in order."""
    shape = re.compile(rf"{re.escape(path.stem)} \((\d+)\){re.escape(path.suffix)}")
    found = (shape.fullmatch(other.name) for other in path.parent.glob(f"*){path.suffix}"))
    return [path.with_name(m[0]) for m in sorted(filter(None, found), key=lambda m: int(m[1]))]


def free_sibling(path: Path) -> Path:
    return next(p for p in _numbered(path) if not p.exists() and not is_open_elsewhere(p))


def set_aside(path: Path) -> Path:
    """Keep a file's content under a numbered name, unless one of them has it already."""
    content = fingerprint(path)
    if same := next((p for p in siblings(path) if fingerprint(p) == content), None):
        return same
    write_bytes(copy := free_sibling(path), read_bytes(path))
    return copy
