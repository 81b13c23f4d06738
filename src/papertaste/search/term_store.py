"""Remembers each interest's terms between searches, and why any left."""

import msgspec

from papertaste.i18n import Text
from papertaste.search.model import Role
from papertaste.search.planning import Plan
from papertaste.store.database import Store
from papertaste.store.notes import Notes

_MOST_REMEMBERED = 100


class TermStore:
    def __init__(self, store: Store) -> None:
        self._notes = Notes(store.connection)

    def terms(self) -> dict[str, dict[str, Role]]:
        """Return the role of each term, by the interest's id and the term's name."""
        return msgspec.convert(self._notes.get("query", "terms") or {}, dict[str, dict[str, Role]])

    def reasons(self) -> dict[str, Text]:
        return msgspec.convert(self._notes.get("query", "left") or {}, dict[str, Text])

    def save(self, plan: Plan, reasons: dict[str, Text]) -> None:
        """Save a plan's terms. Those of an interest that it does not search wait for its return."""
        live = {b.interest.cluster_id: {c.name: c.role for c in b.clauses} for b in plan.blocks}
        for key, value in (("terms", self.terms() | live), ("left", self.reasons() | reasons)):
            latest = dict(list(value.items())[-_MOST_REMEMBERED:])
            self._notes.set("query", key, msgspec.to_builtins(latest))
