"""Where papers come from."""

from papertaste.context.opening import Part
from papertaste.errors import PapertasteError
from papertaste.files import filenames
from papertaste.i18n import COMMAS
from papertaste.search.store import SearchStore
from papertaste.settings import messages
from papertaste.settings.model import edit_sources, read_settings
from papertaste.sources.results import SourceChange, SourceState
from papertaste.sources.source_list import Followed, entries_of, followed_in


class Sources(Part):
    def list(self) -> tuple[SourceState, ...]:
        """The sources in the settings, each with its health at the last run."""
        with self._open() as context:
            states = SearchStore(context.store).states(SourceState)
            return tuple(
                states.get(entry.name) or SourceState(entry.name, entry.service)
                for entry in context.settings.followed
            )

    def add(self, *words: str) -> SourceChange:
        """Follow "pmc", "arxiv:cs.AI", "biorxiv:neuroscience", a feed's address and the like."""
        path = self._open.root / filenames.SETTINGS
        wanted = dict.fromkeys(one for entry in entries_of(words) for one in followed_in(entry))
        followed = read_settings(path).followed
        added = tuple(one for one in wanted if one not in followed)
        edit_sources(path, added, ())
        return SourceChange(tuple(one.name for one in added), (), self.list())

    def remove(self, *words: str) -> SourceChange:
        """Stop following a source, named as for `add` or as `list` names it. Its papers stay."""
        path = self._open.root / filenames.SETTINGS
        followed = read_settings(path).followed
        removed = tuple(
            dict.fromkeys(one for entry in entries_of(words) for one in _named(entry, followed))
        )
        edit_sources(path, (), removed)
        return SourceChange((), tuple(one.name for one in removed), self.list())


def _named(entry: str, followed: tuple[Followed, ...]) -> list[Followed]:
    if exact := [one for one in followed if one.name == entry]:
        return exact
    if len(on_host := [one for one in followed if one.address and one.host == entry]) == 1:
        return on_host
    meant = [] if on_host or ("#" in entry and "/" not in entry) else followed_in(entry)
    if not meant or not set(meant) <= set(followed):
        names = COMMAS.join(one.name for one in meant if one not in followed) or entry
        known = COMMAS.join(one.name for one in followed) or "–"
        raise PapertasteError(messages.NOT_FOLLOWED(entry=names, known=known))
    return meant
