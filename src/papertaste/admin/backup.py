"""What goes into a backup, and putting a restored workspace in its place."""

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

# Office's locks would make a restored report look open. The others are locks and drafts of ours.
_PASSING = (
    "~$*",
    ".~*",
    ".*.tmp",
    f"{filenames.PRIVATE}/*lock",
    f"{filenames.PRIVATE}/papertaste.db-*",
)
_STEM = "papertaste-backup"


def back_up(context: Context, given: Path) -> Backup:
    layout, root = context.layout, context.layout.root
    path = _target(context, given)
    found = (file for part in archive.PARTS for file in _files_in(root / part))
    sources = {layout.name_of(file): file for file in found if not any(map(file.match, _PASSING))}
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


def _target(context: Context, given: Path) -> Path:
    if given.is_dir() or (given.suffix.lower() != ".zip" and not given.exists()):
        usual = given / f"{_STEM}-{context.today}.zip"
        given = free_sibling(usual) if usual.exists() else usual
    if given.exists():
        raise PapertasteError(backup_messages.EXISTS(path=given))
    if part := archive.part_of(context.layout.name_of(given)):
        raise PapertasteError(backup_messages.INSIDE(path=given, folder=context.layout.root / part))
    return given


def _files_in(path: Path, above: tuple[Path, ...] = ()) -> Iterator[Path]:
    """Links are followed, since reports may live in a synced folder; but not round in a circle."""
    if path.is_file():
        yield path
    elif path.is_dir() and (real := path.resolve()) not in above:
        for child in sorted(path.iterdir()):
            yield from _files_in(child, (*above, real))


def restore(path: Path, root: Path) -> Restored:
    """Everything is unpacked and checked beside the folder, and then takes its name."""
    if root.exists() and (not root.is_dir() or any(root.iterdir())):
        raise PapertasteError(backup_messages.NOT_EMPTY(path=root))
    if root == Path.cwd().resolve():  # the shell would be left in a folder that is no more
        raise PapertasteError(backup_messages.CURRENT_FOLDER(path=root))
    (draft := root.with_name(f".{secrets.token_hex(6)}.tmp")).mkdir(parents=True)
    try:
        count = archive.unpack(path, draft)
        if not (database := Layout(draft, "en").database).is_file():
            raise PapertasteError(backup_messages.NOT_A_BACKUP(path=path))
        with open_store(database):  # refuses one that is damaged, foreign or newer
            pass
        if root.exists():
            root.rmdir()  # fails if something has been put there meanwhile
        draft.rename(root)
    finally:
        shutil.rmtree(draft, ignore_errors=True)
    return Restored(root, count)
