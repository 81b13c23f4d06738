"""Records that were taken for one paper."""

from papertaste.context.opening import Part
from papertaste.errors import PapertasteError
from papertaste.i18n import COMMAS
from papertaste.library.results import Merge
from papertaste.papers import messages
from papertaste.store.library import Library
from papertaste.store.merges import Link


class Merges(Part):
    def list(self) -> tuple[Merge, ...]:
        """Every merge, the oldest first, with those that were undone."""
        with self._open() as context:
            library = context.store.library
            return tuple(_merge(library, link, link.undone) for link in library.merges.all())

    def undo(self, name: str) -> Merge:
        """Part two records for good. `name` is a merge's id, or names a paper merged once."""
        with self._open(exclusive=True) as context, context.store.transaction():
            library = context.store.library
            library.merges.undo(link := _named(library, name))
            return _merge(library, link, undone=True)


def _id(link: Link) -> str:
    return f"m{link.number}"


def _merge(library: Library, link: Link, undone: bool) -> Merge:
    records = library.records.get(link.earlier), library.records.get(link.later)
    return Merge(_id(link), link.reason, messages.REASONS[link.reason], records, undone)


def _named(library: Library, name: str) -> Link:
    links = library.merges.all()
    found = [link for link in links if _id(link) == name.strip().lower()]
    if not found and (paper := library.named(name)):
        parts = {part.id for part in library.records.parts(paper.id)}
        found = [link for link in links if link.earlier in parts and not link.undone]
    if not found:
        raise PapertasteError(messages.NO_SUCH_MERGE(name=name))
    if len(found) > 1:
        raise PapertasteError(messages.SEVERAL_MERGES(name=name, ids=COMMAS.join(map(_id, found))))
    if found[0].undone:
        raise PapertasteError(messages.ALREADY_UNDONE(id=_id(found[0])))
    return found[0]
