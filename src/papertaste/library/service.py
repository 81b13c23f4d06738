"""Listing and undoing merges of duplicate records."""

from papertaste.context.opening import Part
from papertaste.errors import PapertasteError
from papertaste.i18n import COMMAS
from papertaste.library.results import Merge
from papertaste.papers import messages
from papertaste.store.library import Library
from papertaste.store.merges import MergeLink


class Merges(Part):
    def list(self) -> tuple[Merge, ...]:
        """Return every merge, oldest first, including those that were undone."""
        with self._open() as context:
            library = context.store.library
            return tuple(
                _describe_merge(library, link, link.undone) for link in library.merges.all()
            )

    def undo(self, name: str) -> Merge:
        """Separate two merged records permanently.

        `name` is the id of a merge, or identifies a paper that was merged only once.
        """
        with self._open(exclusive=True) as context, context.store.transaction():
            library = context.store.library
            library.merges.undo(link := _find_merge(library, name))
            return _describe_merge(library, link, undone=True)


def _merge_id(link: MergeLink) -> str:
    return f"m{link.number}"


def _describe_merge(library: Library, link: MergeLink, undone: bool) -> Merge:
    records = library.records.get(link.earlier), library.records.get(link.later)
    return Merge(_merge_id(link), link.reason, messages.REASONS[link.reason], records, undone)


def _find_merge(library: Library, name: str) -> MergeLink:
    links = library.merges.all()
    matches = [link for link in links if _merge_id(link) == name.strip().lower()]
    if not matches and (paper := library.named(name)):
        parts = {part.id for part in library.records.parts(paper.id)}
        matches = [link for link in links if link.earlier in parts and not link.undone]
    if not matches:
        raise PapertasteError(messages.NO_SUCH_MERGE(name=name))
    if len(matches) > 1:
        raise PapertasteError(
            messages.SEVERAL_MERGES(name=name, ids=COMMAS.join(map(_merge_id, matches)))
        )
    if matches[0].undone:
        raise PapertasteError(messages.ALREADY_UNDONE(id=_merge_id(matches[0])))
    return matches[0]
