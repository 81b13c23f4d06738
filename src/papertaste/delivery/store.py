"""What is remembered of unattended work: translated titles, the latest digest, and days searched."""

import sqlite3
from collections.abc import Iterable, Mapping
from datetime import date

import msgspec

from papertaste.delivery.digest import Digest
from papertaste.store.notes import Notes


class Deliveries:
    def __init__(self, connection: sqlite3.Connection) -> None:
        self._notes = Notes(connection)

    def translations(self, paper_ids: Iterable[str]) -> dict[str, str]:
        return {one: title for one in paper_ids if (title := self._notes.get("translation", one))}

    def save_translations(self, titles: Mapping[str, str]) -> None:
        for paper_id, title in titles.items():
            self._notes.set("translation", paper_id, title)

    def digest(self) -> Digest | None:
        stored = self._notes.get("digest", "latest")
        return msgspec.convert(stored, Digest) if stored else None

    def save_digest(self, digest: Digest) -> None:
        self._notes.set("digest", "latest", msgspec.to_builtins(digest))

    def mailed(self, day: date) -> set[str] | None:
        """What that day's mail told of; None if there was no mail."""
        items = self._notes.get("mailed", str(day))
        return None if items is None else set(items)

    def save_mailed(self, day: date, items: Iterable[str]) -> None:
        self._notes.set("mailed", str(day), sorted({*(self.mailed(day) or ()), *items}))

    def attempts(self, day: date) -> list[bool]:
        """For each online run of that day, whether it reached a source."""
        return list(self._notes.get("attempts", str(day)) or ())

    def save_attempt(self, day: date, reached: bool) -> None:
        self._notes.set("attempts", str(day), [*self.attempts(day), reached])
