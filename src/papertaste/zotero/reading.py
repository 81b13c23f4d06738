"""Reading the reader's Zotero collections."""

import os
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from urllib.parse import quote

from papertaste.context import Context
from papertaste.errors import PapertasteError
from papertaste.formats import Batch
from papertaste.i18n import COMMAS
from papertaste.library.importing import take_in
from papertaste.library.results import Imported
from papertaste.papers.text import folded, shortened
from papertaste.sources.http import ATTEMPTS, Client, PassingError, ServiceError
from papertaste.zotero import messages
from papertaste.zotero.api import Access, Stored, ZoteroApi
from papertaste.zotero.items import Collection, CollectionData, Item, collections_of, paper_of

_LIKED = 1


@contextmanager
def zotero(context: Context, attempts: int = ATTEMPTS) -> Iterator[ZoteroApi]:
    access = Access.of(os.environ, context.settings.zotero_library)
    try:
        with Client(0, attempts=2 if access.is_local else attempts) as client:
            yield ZoteroApi(client, access, context.progress)
    except ServiceError as error:
        message = (
            messages.LOCAL_FAILED
            if access.is_local and isinstance(error, PassingError)
            else messages.FAILED
        )
        raise PapertasteError(message(library=access.library, cause=error.message)) from error


def collections(api: ZoteroApi) -> list[Collection]:
    return collections_of(api.read("collections", CollectionData))


def collection_named(name: str, known: Sequence[Collection]) -> Collection | None:
    """By its key, else its path, else its own name; as typed, else in any case."""
    for spelt in (str.strip, folded):
        for field in ("key", "path", "name"):
            found = [one for one in known if spelt(getattr(one, field)) == spelt(name)]
            if len(found) > 1:
                choices = COMMAS.join(f"{one.path} ({one.key})" for one in found)
                raise PapertasteError(messages.WHICH_COLLECTION(name=name, choices=choices))
            if found:
                return found[0]
    return None


def top_items(api: ZoteroApi, place: str = "", **query: str) -> list[Stored[Item]]:
    return api.read(f"{place}items/top", dict, sort="dateAdded", direction="asc", **query)


def import_collection(context: Context, name: str | None) -> Imported:
    """A collection with those inside it, or the whole library, as liked papers."""
    with zotero(context) as api:
        places, source = [""], f"Zotero {api.access.library}"
        if name is not None:
            known = collections(api)
            if not (chosen := collection_named(name, known)):
                raise PapertasteError(messages.NO_COLLECTION(name=shortened(name, 100)))
            inside = (one for one in known if chosen.key in (one.key, *one.parents))
            places = [f"collections/{quote(one.key, safe='')}/" for one in inside]
            source += f" {chosen.key}"
        items = {one.key: one.data for place in places for one in top_items(api, place)}
    works = [
        paper for item in items.values() if not item.get("deleted") and (paper := paper_of(item))
    ]
    titled = [paper for paper in works if paper.title]
    batch = Batch(format="zotero", skipped=len(works) - len(titled))
    if batch.skipped:
        batch.warnings.append(messages.UNTITLED(count=batch.skipped))
    if not works:
        batch.warnings.append(messages.NO_PAPERS)
    # What papertaste sent has its verdict already, which a plain "liked" must not replace.
    library, rated = context.store.library, context.store.library.rated()
    batch.papers = [
        (place, paper)
        for place, paper in enumerate(titled, 1)
        if not (paper.id and (ours := library.get(paper.id)) and ours.id in rated)
    ]
    return replace(take_in(context, batch, source, _LIKED), read=len(titled))
