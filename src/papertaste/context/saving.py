"""Saving a file together with what is remembered of it, wherever the work may be cut short.

A file and the database cannot change in one step. So a receipt that holds the notes is written
just before the file is replaced, and whoever next opens the workspace enters any that were lost.
"""

import secrets
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

import msgspec

from papertaste.context import Context
from papertaste.files import disk
from papertaste.files.filenames import PRIVATE, PROFILE, RECEIPT, RESEARCH
from papertaste.store.receipts import Receipts, Row

_ABANDONED_AFTER_SECONDS = 3600


@dataclass(frozen=True)
class _Receipt:
    file: str
    draft: str
    before: str  # the file's fingerprint
    notes: list[Row]

    def took_effect(self, root: Path) -> bool:
        """The draft's going tells it even if the reader has edited the file since."""
        path = root / self.file
        return not path.with_name(self.draft).exists() and disk.fingerprint(path) != self.before


@contextmanager
def saving(context: Context, path: Path, data: bytes) -> Iterator[None]:
    """Replace the file when the block ends. Its notes are kept if, and only if, that succeeds."""
    receipts = Receipts(context.store)
    place = context.layout.database.with_name(f".{time.time_ns()}-{secrets.token_hex(4)}{RECEIPT}")
    with receipts.noting(place.name):
        yield
        try:
            with disk.drafted(path, data) as draft:
                name = context.layout.name_of(path)
                receipt = _Receipt(name, draft.name, disk.fingerprint(path), receipts.noted())
                disk.create(place, msgspec.json.encode(receipt))
        except Exception:
            with suppress(OSError):
                place.unlink()
            raise


def settle_receipts(context: Context) -> None:
    """Whoever saves holds a transaction throughout, so none that is met here is half done."""
    receipts = Receipts(context.store)
    # The first turn enters the notes; only once they are committed may the second drop a receipt.
    while _waiting(context):
        with context.store.transaction():
            entered = receipts.entered()
            for place in _waiting(context):
                receipt = None if place.name in entered else _read(place)
                if receipt and receipt.took_effect(context.layout.root):
                    receipts.enter(place.name, receipt.notes)
                else:
                    place.unlink()
            if not _waiting(context):
                receipts.forget_all()


def _waiting(context: Context) -> list[Path]:
    return sorted(context.layout.database.parent.glob(f"*{RECEIPT}"))


def _read(place: Path) -> _Receipt | None:
    try:
        return msgspec.json.decode(disk.read_bytes(place), type=_Receipt)
    except msgspec.DecodeError:  # cut short, so its file was not yet replaced
        return None


def clear_drafts(context: Context) -> None:
    """Remove what killed processes left. A fresh draft may be that of one still at work."""
    root, long_ago = context.layout.root, time.time() - _ABANDONED_AFTER_SECONDS
    below = (path for part in (PRIVATE, PROFILE, RESEARCH) for path in (root / part).rglob("*.tmp"))
    for draft in filter(disk.is_draft, [*root.glob("*.tmp"), *below]):
        with suppress(OSError):
            if draft.stat().st_mtime < long_ago:
                draft.unlink()
