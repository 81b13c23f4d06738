"""Chooses the files for a backup, and moves a restored workspace into place."""

import secrets
import shutil
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory

from papertaste.admin import archive, backup_messages
from papertaste.admin.results import Backup, Restored
from papertaste.context import Context
from papertaste.errors import PapertasteError
from papertaste.files import filenames
from papertaste.files.disk import free_sibling
from papertaste.files.layout import Layout
from papertaste.settings.secrets_file import secrets_path
from papertaste.store.database import open_store

# Lock files and temporary files are skipped. Office's locks would make a restored report look open.
_TEMPORARY = (
    "~$*",
    ".~*",
    ".*.tmp",
    f"{filenames.PRIVATE}/*lock",
    f"{filenames.PRIVATE}/papertaste.db-*",
)
_STEM = "papertaste-backup"


def back_up(context: Context, target: Path) -> Backup:
    """Write the workspace's files and a copy of its database to a zip, without the secrets."""
    layout, root = context.layout, context.layout.root
    path = _choose_target(context, target)
    files = (file for part in archive.PARTS for file in _files_in(root / part))
    sources = {layout.name_of(file): file for file in files if not any(map(file.match, _TEMPORARY))}
    # Editors leave copies, such as secrets.env.bak.
    private = [name for name in sources if name.startswith(layout.name_of(secrets_path(root)))]
    sources = {name: file for name, file in sources.items() if name not in private}
    with TemporaryDirectory() as scratch:
        context.store.copy_to(copy := Path(scratch) / layout.database.name)
        archive.write_archive(path, sources | {layout.name_of(layout.database): copy})
    others = [
        other.name
        for other in sorted(root.iterdir())
        if other.name not in archive.PARTS and other != path and not other.name.startswith(_STEM)
    ]
    return Backup(path, len(sources), (*private, *others))


def _choose_target(context: Context, target: Path) -> Path:
    """Choose the path of the zip. It must be new, and outside the folders that are backed up."""
    if target.is_dir() or (target.suffix.lower() != ".zip" and not target.exists()):
        default = target / f"{_STEM}-{context.today}.zip"
        target = free_sibling(default) if default.exists() else default
    if target.exists():
        raise PapertasteError(backup_messages.EXISTS(path=target))
    if part := archive.part_of(context.layout.name_of(target)):
        raise PapertasteError(
            backup_messages.INSIDE(path=target, folder=context.layout.root / part)
        )
    return target


def _files_in(path: Path, parents: tuple[Path, ...] = ()) -> Iterator[Path]:
    """Yield the files below a path. Links are followed, for synced folders, but loops are skipped."""
    if path.is_file():
        yield path
    elif path.is_dir() and (real := path.resolve()) not in parents:
        for child in sorted(path.iterdir()):
            yield from _files_in(child, (*parents, real))


def restore(path: Path, root: Path) -> Restored:
    """Unpack and check a backup in a temporary folder, and then rename that folder to `root`."""
    if root.exists() and (not root.is_dir() or any(root.iterdir())):
        raise PapertasteError(backup_messages.NOT_EMPTY(path=root))
    if root == Path.cwd().resolve():  # the shell would be left in a deleted folder
        raise PapertasteError(backup_messages.CURRENT_FOLDER(path=root))
    (temporary := root.with_name(f".{secrets.token_hex(6)}.tmp")).mkdir(parents=True)
    try:
        count = archive.unpack(path, temporary)
        if not (database := Layout(temporary, "en").database).is_file():
            raise PapertasteError(backup_messages.NOT_A_BACKUP(path=path))
        with open_store(database):  # refuses one that is damaged, foreign or newer
            pass
        if root.exists():
            root.rmdir()  # fails if something has been put there meanwhile
        temporary.rename(root)
    finally:
        shutil.rmtree(temporary, ignore_errors=True)
    return Restored(root, count)
