"""Notes that go with a file, and which receipts have had their notes entered."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager, nullcontext

from papertaste.store.database import Store
from papertaste.store.notes import Notes

Row = tuple[str, str, str]  # of the table of notes
_TOPIC = "receipts"
_WATCH = (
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
    def noting(self, receipt: str) -> Iterator[None]:
        """All of the block's notes or none, whether or not a transaction is already open."""
        with nullcontext() if self._connection.in_transaction else self._store.transaction():
            self._sql("SAVEPOINT noting")
            try:
                self.enter(receipt, ())
                for statement in _WATCH:
                    self._sql(statement)
                yield
            except BaseException:
                if self._connection.in_transaction:  # a full disk may have ended it
                    self._sql("ROLLBACK TO noting")
                raise

    def noted(self) -> list[Row]:
        """The notes made since `noting` began."""
        return self._sql("SELECT * FROM noted ORDER BY rowid").fetchall()

    def entered(self) -> set[str]:
        return set(self._notes.all(_TOPIC))

    def enter(self, receipt: str, rows: Iterable[Row]) -> None:
        self._notes.set(_TOPIC, receipt, True)
        for row in rows:
            self._sql("INSERT OR REPLACE INTO notes VALUES (?, ?, ?)", row)

    def forget_all(self) -> None:
        self._sql("DELETE FROM notes WHERE topic = ?", (_TOPIC,))
