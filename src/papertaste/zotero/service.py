"""The reader's Zotero library."""

from papertaste.context.opening import Part
from papertaste.library.results import Imported
from papertaste.zotero import reading, sending
from papertaste.zotero.messages import USUAL_COLLECTION
from papertaste.zotero.results import Sent, ZoteroCollection


class Zotero(Part):
    """A collection is named by its name, its path ("Thesis/Methods") or its key."""

    def collections(self) -> tuple[ZoteroCollection, ...]:
        with self._open() as context, reading.zotero(context) as api:
            found = reading.collections(api)
        return tuple(ZoteroCollection(one.key, one.name, one.path, one.items) for one in found)

    def import_papers(self, collection: str | None) -> Imported:
        """Take in a collection and those inside it as liked papers; with None, the whole library."""
        with self._open(exclusive=True) as context:
            return reading.import_collection(context, collection)

    def send(
        self, collection: str = USUAL_COLLECTION, *, dry_run: bool = False, again: bool = False
    ) -> Sent:
        """Add the kept papers that Zotero lacks; with `again`, also those deleted from it."""
        with self._open(exclusive=True) as context:
            return sending.send(context, collection, dry_run=dry_run, again=again)
