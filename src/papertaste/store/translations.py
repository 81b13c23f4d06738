"""Cached Chinese translations of titles, so that each is translated only once."""

import sqlite3
from collections.abc import Iterable, Mapping

from papertaste.store.notes import Notes


class Translations:
    def __init__(self, connection: sqlite3.Connection) -> None:
        self._notes = Notes(connection)

    def of(self, paper_ids: Iterable[str]) -> dict[str, str]:
        return {
            paper_id: title
            for paper_id in paper_ids
            if (title := self._notes.get("translation", paper_id))
        }

    def save(self, titles: Mapping[str, str]) -> None:
        for paper_id, title in titles.items():
            self._notes.set("translation", paper_id, title)
