"""Saving a file and its database notes together, even if the process is interrupted.

A file and the database cannot change in one atomic step. So the notes are also written to a small
file, the receipt, just before the file is replaced. If the process stops before the database
commits, the next command restores the notes from the receipt.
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
from papertaste.store.receipts import NoteRow, Receipts

_ABANDONED_AFTER_SECONDS = 3600


@dataclass(frozen=True)
class _Receipt:
    file: str
    draft: str
    before: str  # the file's fingerprint before the save
    notes: list[NoteRow]

    def took_effect(self, root: Path) -> bool:
        """Whether the file was replaced: its temporary file is gone and its content has changed."""
        path = root / self.file
        return not path.with_name(self.draft).exists() and disk.fingerprint(path) != self.before


@contextmanager
def saving(context: Context, path: Path, data: bytes) -> Iterator[None]:
    """Replace the file when the block ends. Keep notes from the block only if that succeeds."""
    receipts = Receipts(context.store)
    receipt_path = context.layout.database.with_name(
        f".{time.time_ns()}-{secrets.token_hex(4)}{RECEIPT}"
    )
    with receipts.tracking_notes(receipt_path.name):
        yield
        try:
            with disk.replacing(path, data) as draft:
                name = context.layout.name_of(path)
                receipt = _Receipt(
                    name, draft.name, disk.fingerprint(path), receipts.tracked_notes()
                )
                disk.create(receipt_path, msgspec.json.encode(receipt))
        except Exception:
            with suppress(OSError):
                receipt_path.unlink()
            raise


def settle_receipts(context: Context) -> None:
    """Restore the notes of interrupted saves, and delete the receipts.

    A save holds a transaction until it ends, so no receipt seen here belongs to a running save.
    """
    receipts = Receipts(context.store)
    # The first pass commits the notes. Only then does the second pass delete their receipts.
    while _receipt_paths(context):
        with context.store.transaction():
            applied = receipts.applied()
            for receipt_path in _receipt_paths(context):
                receipt = None if receipt_path.name in applied else _read_receipt(receipt_path)
                if receipt and receipt.took_effect(context.layout.root):
                    receipts.apply(receipt_path.name, receipt.notes)
                else:
                    receipt_path.unlink()
            if not _receipt_paths(context):
                receipts.forget_all()


def _receipt_paths(context: Context) -> list[Path]:
    return sorted(context.layout.database.parent.glob(f"*{RECEIPT}"))


def _read_receipt(receipt_path: Path) -> _Receipt | None:
    try:
        return msgspec.json.decode(disk.read_bytes(receipt_path), type=_Receipt)
    except msgspec.DecodeError:  # the receipt is incomplete, so its file was not yet replaced
        return None


def clear_drafts(context: Context) -> None:
    """Delete old temporary files left by killed processes. Recent ones may still be in use."""
    root, cutoff = context.layout.root, time.time() - _ABANDONED_AFTER_SECONDS
    nested = (
        path for part in (PRIVATE, PROFILE, RESEARCH) for path in (root / part).rglob("*.tmp")
    )
    for draft in filter(disk.is_draft, [*root.glob("*.tmp"), *nested]):
        with suppress(OSError):
            if draft.stat().st_mtime < cutoff:
                draft.unlink()
