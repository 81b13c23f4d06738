"""Opening a zip that may be far larger than it should be."""

import io
import struct
import zipfile
from pathlib import Path
from typing import IO

from papertaste.errors import PapertasteError
from papertaste.i18n import problems

MAX_PARTS = 10_000  # of an office document
_LONGEST_ENDING = 2**16 + 100  # a comment, and the records that stand before it


def open_zip(file: IO[bytes], path: Path, most: int) -> zipfile.ZipFile:
    """zipfile loads the whole list of entries, so their number is looked up first."""
    file.seek(max(0, file.seek(0, io.SEEK_END) - _LONGEST_ENDING))
    ending = file.read()
    if (at := ending.rfind(b"PK\x05\x06")) >= 0 and len(ending) >= at + 12:
        (count,) = struct.unpack_from("<H", ending, at + 10)
        if at >= 76 and ending.startswith(b"PK\x06\x06", at - 76):  # Zip64 counts further
            (count,) = struct.unpack_from("<Q", ending, at - 44)
        if count > most:
            raise PapertasteError(problems.TOO_MANY_PARTS(path=path, limit=most))
    return zipfile.ZipFile(file)


def check_unpacked(size: int, limit: int, path: Path) -> None:
    if size > limit:
        raise PapertasteError(problems.UNPACKS_TOO_LARGE(path=path, size=limit >> 20))
