"""Lists, adds and removes the sources of a workspace."""

from papertaste.context.opening import Part
from papertaste.errors import PapertasteError
from papertaste.files import filenames
from papertaste.i18n import COMMAS
from papertaste.search.store import SearchStore
from papertaste.settings import messages
from papertaste.settings.model import edit_sources, read_settings
from papertaste.sources.base import Followed
from papertaste.sources.messages import CANNOT_ADD
from papertaste.sources.registry import get_source
from papertaste.sources.results import SourceChange, SourceState
from papertaste.sources.source_list import group_words, parse_entry


class Sources(Part):
    def list(self) -> tuple[SourceState, ...]:
        """List the sources in the settings, each with its health at the last run."""
        with self._open() as context:
            states = SearchStore(context.store).states(SourceState)
            return tuple(
                states.get(entry.name) or SourceState(entry.name, entry.service)
                for entry in context.settings.followed
            )

    def add(self, *words: str) -> SourceChange:
        """Follow sources, written as in the settings: "pmc", "arxiv:cs.AI" or a feed's address."""
        path = self._open.root / filenames.SETTINGS
        wanted = dict.fromkeys(
            source for entry in group_words(words) for source in parse_entry(entry)
        )
        followed = read_settings(path).followed
        added = tuple(source for source in wanted if source not in followed)
        for source in added:
            if error := get_source(source.service).load_error:
                raise PapertasteError(CANNOT_ADD(cause=error))
        edit_sources(path, added, ())
        return SourceChange(tuple(source.name for source in added), (), self.list())

    def remove(self, *words: str) -> SourceChange:
        """Stop following a source, named as in `add` or `list`. Its papers stay in the library."""
        path = self._open.root / filenames.SETTINGS
        followed = read_settings(path).followed
        removed = tuple(
            dict.fromkeys(
                source for entry in group_words(words) for source in _find_followed(entry, followed)
            )
        )
        edit_sources(path, (), removed)
        return SourceChange((), tuple(source.name for source in removed), self.list())


def _find_followed(entry: str, followed: tuple[Followed, ...]) -> list[Followed]:
    """Find the followed sources that an entry names. A feed can be named by its host."""
    if exact := [source for source in followed if source.name == entry]:
        return exact
    if (
        len(on_host := [source for source in followed if source.address and source.host == entry])
        == 1
    ):
        return on_host
    parsed = [] if on_host or ("#" in entry and "/" not in entry) else parse_entry(entry)
    if not parsed or not set(parsed) <= set(followed):
        names = COMMAS.join(source.name for source in parsed if source not in followed) or entry
        known = COMMAS.join(source.name for source in followed) or "–"
        raise PapertasteError(messages.NOT_FOLLOWED(entry=names, known=known))
    return parsed
