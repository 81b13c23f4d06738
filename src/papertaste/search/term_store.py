"""Remembers each interest's terms between searches, and why any left."""

from collections.abc import Mapping

import msgspec

from papertaste.i18n import Text
from papertaste.search.model import Role
from papertaste.search.planning import Plan
from papertaste.store.database import Store
from papertaste.store.notes import Notes

_MOST_REMEMBERED = 100
Terms = dict[str, dict[str, Role]]  # each term's role, by its interest's id and its name


class TermStore:
    def __init__(self, store: Store) -> None:
        self._notes = Notes(store.connection)

    def terms(self, evidence: str) -> Terms:
        """Return the terms from before this evidence, which is a digest of the marks and the library.

        So building the search again from the same evidence gives the same search.
        """
        stored: object = self._notes.get("query", "terms") or ("", {}, {})
        known, earlier, latest = msgspec.convert(stored, tuple[str, Terms, Terms])
        return earlier if evidence == known else latest

    def reasons(self) -> dict[str, Text]:
        return msgspec.convert(self._notes.get("query", "left") or {}, dict[str, Text])

    def save(self, evidence: str, plan: Plan, reasons: dict[str, Text]) -> None:
        """Save a plan's terms. Those of an interest that it does not search wait for its return."""
        earlier = self.terms(evidence)
        live = {b.interest.cluster_id: {c.name: c.role for c in b.clauses} for b in plan.blocks}
        self._notes.set("query", "terms", [evidence, earlier, _latest(earlier | live)])
        self._notes.set("query", "left", msgspec.to_builtins(_latest(self.reasons() | reasons)))


def _latest(values: Mapping[str, object]) -> dict[str, object]:
    return dict(list(values.items())[-_MOST_REMEMBERED:])
