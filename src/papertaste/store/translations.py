"""Paper titles in Chinese, kept so that each is translated once."""

import sqlite3
from collections.abc import Iterable, Mapping

from papertaste.store.notes import Notes


class Translations:
    def __init__(self, connection: sqlite3.Connection) -> None:
        self._notes = Notes(connection)

    def of(self, paper_ids: Iterable[str]) -> dict[str, str]:
        return {one: title for one in paper_ids if (title := self._notes.get("translation", one))}

    def save(self, titles: Mapping[str, str]) -> None:
        for paper_id, title in titles.items():
            self._notes.set("translation", paper_id, title)
