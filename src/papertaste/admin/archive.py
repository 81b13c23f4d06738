"""Writes and unpacks a backup: an ordinary zip of a workspace's files, with a manifest."""

import os
import secrets
import shutil
import sys
import zipfile
import zlib
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path, PurePosixPath

import msgspec

from papertaste.admin import backup_messages
from papertaste.errors import PapertasteError
from papertaste.files import filenames
from papertaste.files.zips import open_zip
from papertaste.i18n import problems

MAX_FILES, MAX_BYTES = 100_000, 20 * 2**30
_MAX_LIST_BYTES = 32 * 2**20
_MANIFEST, _FORMAT = "papertaste-backup.json", 1
# All that papertaste writes or reads in a workspace, which may share its folder with a project.
PARTS = (
    *(filenames.SETTINGS, ".gitignore", filenames.PRIVATE, filenames.RESEARCH, filenames.PROFILE),
    *(filenames.RENAMED_RESEARCH, filenames.REVIEWS.zh, filenames.ARXIV_CACHE),
)


class _Manifest(msgspec.Struct):
    format: int
    # Exact modification times, which a zip rounds. If two reports disagree, the later one wins.
    modified: dict[str, int] = {}


def part_of(name: str) -> str | None:
    """Return the item of `PARTS` that contains this path, or None."""
    return next((part for part in PARTS if PurePosixPath(name).is_relative_to(part)), None)


def write_archive(path: Path, sources: Mapping[str, Path]) -> None:
    """Write the zip atomically. `sources` maps each name in the zip to a file."""
    stats = {name: source.stat() for name, source in sources.items()}
    _check_size(path, len(stats), sum(stat.st_size for stat in stats.values()))
    manifest = _Manifest(_FORMAT, {name: stat.st_mtime_ns for name, stat in stats.items()})
    path.parent.mkdir(parents=True, exist_ok=True)
    temporary = path.with_name(f".{secrets.token_hex(6)}.tmp")
    try:
        with temporary.open("xb") as out:
            with zipfile.ZipFile(
                out, "w", zipfile.ZIP_DEFLATED, strict_timestamps=False
            ) as archive:
                archive.writestr(_MANIFEST, msgspec.json.encode(manifest))
                for name, source in sources.items():
                    archive.write(source, name)
            out.flush()
            os.fsync(out.fileno())
        temporary.replace(path)
    finally:
        temporary.unlink(missing_ok=True)


def unpack(path: Path, folder: Path) -> int:
    """Check every name and size, then fill an empty folder. Returns the number of files."""
    with _open_backup(path) as archive:
        modified = _read_manifest(path, archive).modified
        entries = [entry for entry in archive.infolist() if entry.filename != _MANIFEST]
        size = sum(entry.file_size for entry in entries)  # zipfile reads no more than is declared
        _check_size(path, len(entries), size)
        if size > shutil.disk_usage(folder).free:
            raise PapertasteError(backup_messages.NO_ROOM(path=path, megabytes=size >> 20))
        for entry in entries:
            if not _is_safe(entry.filename) or entry.filename not in modified:
                raise PapertasteError(backup_messages.UNSAFE_NAME(path=path, name=entry.filename))
            if entry.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
                raise PapertasteError(
                    backup_messages.NOT_A_BACKUP(path=path)
                )  # other methods have no limit on the unpacked size
        if missing := modified.keys() - {entry.filename for entry in entries}:
            raise PapertasteError(backup_messages.DAMAGED(path=path, cause=min(missing)))
        for entry in entries:
            target, modified_ns = folder / entry.filename, modified[entry.filename]
            try:
                target.parent.mkdir(parents=True, exist_ok=True)
                with archive.open(entry) as packed, target.open("xb") as out:
                    shutil.copyfileobj(packed, out)
                    out.flush()
                    os.fsync(out.fileno())
            except (FileExistsError, NotADirectoryError) as error:
                raise PapertasteError(
                    backup_messages.UNSAFE_NAME(path=path, name=entry.filename)
                ) from error
            os.utime(target, ns=(modified_ns, modified_ns))
    return len(entries)


@contextmanager
def _open_backup(path: Path) -> Iterator[zipfile.ZipFile]:
    if not path.is_file():
        raise PapertasteError(problems.FILE_MISSING(path=path))
    try:
        with path.open("rb") as file:
            if file.read(2) != b"PK":
                raise PapertasteError(backup_messages.NOT_A_BACKUP(path=path))
            with open_zip(file, path, MAX_FILES) as archive:
                yield archive
    # zipfile raises RuntimeError for an encrypted entry.
    except (
        zipfile.BadZipFile,
        zlib.error,
        EOFError,
        RuntimeError,
        ValueError,
        OverflowError,
    ) as error:
        raise PapertasteError(backup_messages.DAMAGED(path=path, cause=error)) from error


def _read_manifest(path: Path, archive: zipfile.ZipFile) -> _Manifest:
    entry = archive.NameToInfo.get(_MANIFEST)
    if not entry or entry.compress_type != zipfile.ZIP_DEFLATED:
        raise PapertasteError(backup_messages.NOT_A_BACKUP(path=path))
    with archive.open(entry) as packed:
        manifest = msgspec.json.decode(packed.read(_MAX_LIST_BYTES), type=_Manifest)
    if manifest.format > _FORMAT:
        raise PapertasteError(backup_messages.NEWER(path=path))
    if filenames.SETTINGS not in manifest.modified:
        raise PapertasteError(backup_messages.NOT_A_BACKUP(path=path))
    return manifest


def _check_size(path: Path, count: int, size: int) -> None:
    if count >= MAX_FILES or size > MAX_BYTES:  # the manifest is a file too
        raise PapertasteError(
            backup_messages.TOO_LARGE(path=path, files=MAX_FILES, gigabytes=MAX_BYTES >> 30)
        )


def _is_safe(name: str) -> bool:
    """Whether a name in the zip stays inside the folders that papertaste uses."""
    segments = name.split("/")
    if sys.platform == "win32" and any(map(_is_unsafe_on_windows, segments)):
        return False
    return bool(part_of(name)) and not {"", ".", ".."}.intersection(segments)


def _is_unsafe_on_windows(segment: str) -> bool:
    return bool({"\\", ":"}.intersection(segment)) or segment != segment.rstrip(". ")
