"""Readings that replace the built-in one, and what a language model found of papers."""

import sqlite3
from collections.abc import Iterable, Mapping
from typing import NamedTuple

from papertaste.store.notes import Notes
from papertaste.wishes.model import Judged, Wish
from papertaste.wishes.naming import read_tags, write_tags


class Standing(NamedTuple):
    is_held_back: bool
    stopped_on: str = ""  # the day on which it was held back, if it applied until then


class WishStore:
    def __init__(self, connection: sqlite3.Connection) -> None:
        self._notes = Notes(connection)

    def readings(self) -> dict[str, tuple[Wish, ...]]:
        """Return the wishes of each comment, by its evidence id, that the reader or a model has set."""
        return {
            key: tuple(filter(None, (read_tags(tags, sign) for sign, tags in stored)))
            for key, stored in self._notes.all("readings").items()
        }

    def save_reading(self, key: str, wishes: Iterable[Wish]) -> None:
        self._notes.set("readings", key, [(wish.sign, write_tags(wish)) for wish in wishes])

    def standings(self) -> dict[str, Standing]:
        """Return where each wish from comments last stood, by its id."""
        stored = self._notes.all("standings")
        return {name: Standing(*value) for name, value in stored.items() if value}

    def save_standing(self, wish_id: str, standing: Standing | None) -> None:
        self._notes.set("standings", wish_id, standing)

    def judged(self) -> Judged:
        """Return, for each judgement, the papers that fit it with the words that show it."""
        return {
            words: {paper_id: quote for paper_id, quote in answers.items() if quote}
            for words, answers in self._notes.all("judged").items()
        }

    def verdicts(self, words: str) -> dict[str, str]:
        """Return the quote for each paper judged against some words, or "" if it does not fit."""
        return self._notes.get("judged", words) or {}

    def save_verdicts(self, paper_id: str, quotes: Mapping[str, str]) -> None:
        for words, quote in quotes.items():
            self._notes.set("judged", words, self.verdicts(words) | {paper_id: quote})

    def sent(self) -> set[str]:
        """Return the evidence ids of the comments that a model has answered, well or badly."""
        return set(self._notes.all("sent to model"))

    def mark_sent(self, evidence_id: str) -> None:
        self._notes.set("sent to model", evidence_id, True)

    def model_answer(self, key: str) -> object:
        """Return the typed wishes that a model gave for a statement, or None if it gave none yet."""
        return self._notes.get("model answers", key)

    def save_model_answer(self, key: str, value: object) -> None:
        self._notes.set("model answers", key, value)
