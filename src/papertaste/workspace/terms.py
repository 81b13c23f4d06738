"""Change single terms of the search."""

from collections.abc import Iterator
from contextlib import contextmanager

from papertaste.context.opening import Part
from papertaste.search.choosing import Chooser
from papertaste.search.results import TermChange
from papertaste.standards.files import current_rules


class Terms(Part):
    """The reader's choices of search terms. `release` undoes each of them."""

    def veto(self, term: str) -> TermChange:
        """Keep a term out of the learned search."""
        with self._choose() as chooser:
            return chooser.veto(term)

    def add(self, term: str, interest: str = "") -> TermChange:
        """Add a term to an interest's search, and lock it. With one interest, none need be named."""
        with self._choose() as chooser:
            return chooser.add(term, interest)

    def lock(self, term: str) -> TermChange:
        """Keep a term that is in the search, whatever later marks say."""
        with self._choose() as chooser:
            return chooser.lock(term)

    def filter(self, name: str) -> TermChange:
        """Limit every search by study type, as in "only randomized" or "no animal"."""
        with self._choose() as chooser:
            return chooser.filter(name)

    def release(self, term: str) -> TermChange:
        """Undo a veto, a lock, an added term or a filter."""
        with self._choose() as chooser:
            return chooser.release(term)

    @contextmanager
    def _choose(self) -> Iterator[Chooser]:
        with self._open(exclusive=True) as context:
            yield Chooser(context, current_rules(context))
