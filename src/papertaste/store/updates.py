"""Publications and retractions of known papers, and the day when each was reported."""

import sqlite3
from collections.abc import Iterable
from datetime import date

from papertaste.papers.standing import Update, UpdateKind


class UpdateLog:
    def __init__(self, connection: sqlite3.Connection) -> None:
        self._sql = connection.execute

    def note(self, paper_id: str, kind: UpdateKind) -> None:
        self._sql("INSERT OR IGNORE INTO updates VALUES (?, ?, NULL)", (paper_id, kind))

    def due(self, day: date) -> list[tuple[str, UpdateKind]]:
        """Return the updates not yet reported, and those already in this day's report."""
        return self._sql(
            "SELECT paper_id, kind FROM updates JOIN papers ON id = paper_id"
            " WHERE part_of IS NULL AND (told_on IS NULL OR told_on = ?)"
            " ORDER BY kind DESC, papers.rowid",
            (str(day),),
        ).fetchall()

    def record_reported(self, day: date, updates: Iterable[Update]) -> None:
        """Record that this day's report contained these updates."""
        for update in updates:
            self._sql(
                "UPDATE updates SET told_on = ? WHERE paper_id = ? AND kind = ?",
                (str(day), update.paper.id, update.kind),
            )
