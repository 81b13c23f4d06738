"""Opening zip files with limits on their number of entries and unpacked size."""

import io
import struct
import zipfile
from pathlib import Path
from typing import IO

from papertaste.errors import PapertasteError
from papertaste.i18n import problems

MAX_PARTS = 10_000  # of an office document
_LONGEST_ENDING = 2**16 + 100  # the longest zip comment, plus the end records before it


def open_zip(file: IO[bytes], path: Path, limit: int) -> zipfile.ZipFile:
    """Open a zip file, or refuse it if it has more than `limit` entries.

    The count is read first, because `zipfile` loads the whole list of entries into memory.
    """
    file.seek(max(0, file.seek(0, io.SEEK_END) - _LONGEST_ENDING))
    ending = file.read()
    if (position := ending.rfind(b"PK\x05\x06")) >= 0 and len(ending) >= position + 12:
        (count,) = struct.unpack_from("<H", ending, position + 10)
        if position >= 76 and ending.startswith(b"PK\x06\x06", position - 76):  # Zip64 count
            (count,) = struct.unpack_from("<Q", ending, position - 44)
        if count > limit:
            raise PapertasteError(problems.TOO_MANY_PARTS(path=path, limit=limit))
    return zipfile.ZipFile(file)


def check_unpacked(size: int, limit: int, path: Path) -> None:
    if size > limit:
        raise PapertasteError(problems.UNPACKS_TOO_LARGE(path=path, size=limit >> 20))
