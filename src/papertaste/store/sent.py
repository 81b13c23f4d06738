"""What was sent to a Zotero library, so that items the reader deletes are not sent again."""

import sqlite3
from collections.abc import Iterable

SentItem = tuple[str, str]  # a paper's id, and a comment on it; "" stands for the paper itself


class SentLog:
    def __init__(self, connection: sqlite3.Connection) -> None:
        self._sql = connection.execute

    def to(self, destination: str) -> set[SentItem]:
        """Return the papers and comments that were sent to this library."""
        rows = self._sql(
            "SELECT coalesce(part_of, id), comment FROM sent JOIN papers ON id = paper_id"
            " WHERE destination = ?",
            (destination,),
        )
        return set(rows)

    def record(self, destination: str, items: Iterable[SentItem]) -> None:
        for item in items:
            self._sql("INSERT OR IGNORE INTO sent VALUES (?, ?, ?)", (destination, *item))
