"""The reader's own choices of search terms and filters. They are kept in the settings."""

import re
from collections.abc import Sequence
from dataclasses import replace

from papertaste.context import Context
from papertaste.errors import PapertasteError
from papertaste.files import filenames
from papertaste.i18n import NOTHING, SENTENCES, Text
from papertaste.learning.beliefs import current_beliefs
from papertaste.learning.interests import find_interest
from papertaste.papers.text import folded, shortened
from papertaste.rules.model import Rule
from papertaste.search import term_messages as messages
from papertaste.search.current import current_plan
from papertaste.search.filters import FILTERS
from papertaste.search.messages import UNKNOWN_FILTER
from papertaste.search.model import QueryPack, TermView
from papertaste.search.results import TermChange
from papertaste.search.survey import is_same_term
from papertaste.settings.model import change_settings

LONGEST_TERM = 80
_TERM = re.compile(r"[a-z0-9][a-z0-9 +'-]*?(?:(?<=\w{4})\*)?")  # PubMed needs four letters before *


class Chooser:
    """Makes one choice, and answers from the search that results."""

    def __init__(self, context: Context, rules: Sequence[Rule]) -> None:
        self._context, self._rules, self._beliefs = context, rules, current_beliefs(context)

    def veto(self, words: str) -> TermChange:
        term, before = _checked(words), self._pack()
        after = self._save(term, vetoed=[term])
        is_gone = [t.query for t in before.terms] != [t.query for t in after.terms]
        is_own = any(term.rstrip("*") in folded(query) for query in after.own)
        said = (messages.VETOED if is_gone else messages.VETOED_AHEAD)(term=term)
        return self._result(
            SENTENCES.join([said, messages.STILL_YOURS if is_own else NOTHING]), term
        )

    def lock(self, words: str) -> TermChange:
        pack = self._pack()
        if not (view := _find(pack, _checked(words))):
            raise PapertasteError(messages.NOT_IN_SEARCH(term=words))
        name = next(block.name for block in pack.blocks if block.cluster_id == view.cluster_id)
        self._save(view.term, locked=[f"{view.cluster_id}: {view.term}"])
        return self._result(messages.LOCKED(term=view.term, name=name), view.term)

    def add(self, words: str, name: str) -> TermChange:
        term, followed = _checked(words), [c for c in self._beliefs.interests if c.is_followed]
        if not name and len(followed) != 1:
            raise PapertasteError(messages.WHICH_INTEREST)
        interest = find_interest(self._beliefs, name) if name else followed[0]
        if not interest.is_followed or self._context.settings.pin_query:
            raise PapertasteError(messages.NOT_SEARCHED(name=interest.name))
        view = _find(self._save(term, locked=[f"{interest.cluster_id}: {term}"]), term)
        said = messages.LOCKED if view and view.concept else messages.ADDED
        return self._result(said(term=term, name=interest.name), term)

    def filter(self, words: str) -> TermChange:
        if (
            name := " ".join(folded(words).replace("randomised", "randomized").split())
        ) not in FILTERS:
            raise PapertasteError(
                UNKNOWN_FILTER(name=shortened(words, 80), known=", ".join(FILTERS))
            )
        pack = self._save(name, filters=[name])
        return self._result(pack.filters[len(self._context.settings.search_filters) - 1], name)

    def release(self, words: str) -> TermChange:
        term, before = " ".join(folded(words).split()), self._context.settings
        self._save(term)
        if self._context.settings == before:
            raise PapertasteError(messages.NOTHING_TO_RELEASE(term=shortened(words, 80)))
        return self._result(messages.RELEASED(term=term))

    def _save(
        self,
        term: str,
        vetoed: Sequence[str] = (),
        locked: Sequence[str] = (),
        filters: Sequence[str] = (),
    ) -> QueryPack:
        """Replace whatever was chosen for a term by these entries, and return the new search."""
        settings = self._context.settings
        lists = {
            "vetoed_terms": (settings.vetoed_terms, vetoed),
            "locked_terms": (settings.locked_terms, locked),
            "search_filters": (settings.search_filters, filters),
        }
        changed: dict[str, list[str]] = {}
        for key, (old, added) in lists.items():
            new = [*(e for e in old if not is_same_term(e.rpartition(":")[2], term)), *added]
            changed |= {key: new} if new != list(old) else {}
        if changed:
            path = self._context.layout.root / filenames.SETTINGS
            self._context = replace(self._context, settings=change_settings(path, **changed))
        return self._pack()

    def _pack(self) -> QueryPack:
        return current_plan(self._context, self._beliefs, self._rules).pack

    def _result(self, said: Text, term: str = "") -> TermChange:
        undo = messages.HOW_TO_RELEASE(term=term) if term else NOTHING
        return TermChange(self._pack(), SENTENCES.join([said, undo]), tuple(self._context.warnings))


def _checked(words: str) -> str:
    term = " ".join(folded(words).strip('"“” ').split())
    is_boolean = bool({"AND", "OR", "NOT"} & set(words.split()))
    if is_boolean or len(term) > LONGEST_TERM or not _TERM.fullmatch(term):
        raise PapertasteError(messages.BAD_TERM(term=shortened(words, 80), limit=LONGEST_TERM))
    return term


def _find(pack: QueryPack, term: str) -> TermView | None:
    learned = (view for view in pack.terms if view.cluster_id and view.role != "exclusion")
    return next((view for view in learned if is_same_term(view.term, term)), None)
