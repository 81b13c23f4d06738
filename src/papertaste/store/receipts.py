"""Database notes that are saved together with a file. See `context.saving` for receipts."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager, nullcontext

from papertaste.store.database import Store
from papertaste.store.notes import Notes

NoteRow = tuple[str, str, str]  # topic, key and value
_TOPIC = "receipts"
_START_TRACKING = (
    "CREATE TEMP TABLE IF NOT EXISTS noted (topic, key, value)",
    """CREATE TEMP TRIGGER IF NOT EXISTS noting AFTER INSERT ON notes
        BEGIN INSERT INTO noted VALUES (new.topic, new.key, new.value); END""",
    "DELETE FROM noted",
)


class Receipts:
    def __init__(self, store: Store) -> None:
        self._store, self._connection = store, store.connection
        self._sql, self._notes = self._connection.execute, Notes(self._connection)

    @contextmanager
    def tracking_notes(self, receipt: str) -> Iterator[None]:
        """Save all of the block's notes or none, and track them. Works inside a transaction too."""
        with nullcontext() if self._connection.in_transaction else self._store.transaction():
            self._sql("SAVEPOINT noting")
            try:
                self.apply(receipt, ())
                for statement in _START_TRACKING:
                    self._sql(statement)
                yield
            except BaseException:
                if self._connection.in_transaction:  # a full disk may have ended it
                    self._sql("ROLLBACK TO noting")
                raise

    def tracked_notes(self) -> list[NoteRow]:
        """Return the notes written since `tracking_notes` began."""
        return self._sql("SELECT * FROM noted ORDER BY rowid").fetchall()

    def applied(self) -> set[str]:
        """Return the names of the receipts whose notes are in the database."""
        return set(self._notes.all(_TOPIC))

    def apply(self, receipt: str, rows: Iterable[NoteRow]) -> None:
        """Write a receipt's notes to the database, and mark the receipt as applied."""
        self._notes.set(_TOPIC, receipt, True)
        for row in rows:
            self._sql("INSERT OR REPLACE INTO notes VALUES (?, ?, ?)", row)

    def forget_all(self) -> None:
        self._sql("DELETE FROM notes WHERE topic = ?", (_TOPIC,))
