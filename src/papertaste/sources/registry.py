"""Finds sources: the modules in `builtin`, and plugins in the `papertaste.sources` entry points.

Small commands read the settings too, so each step here loads no more than it needs.
"""

from collections.abc import Iterator
from functools import cache
from importlib import import_module
from importlib.util import find_spec

from papertaste.i18n import COMMAS, Text
from papertaste.sources import builtin
from papertaste.sources.base import FEED, SourceType
from papertaste.sources.dialects import Dialect


def _sources_in(module: str) -> tuple[SourceType, ...]:
    return tuple(getattr(import_module(f"{builtin.__name__}.{module}"), "SOURCES", ()))


@cache
def builtin_sources() -> dict[str, SourceType]:
    """Return the built-in sources by name, in alphabetical order with feeds last."""
    from pkgutil import iter_modules

    modules = iter_modules(builtin.__path__)
    sources = [source for module in modules for source in _sources_in(module.name)]
    return {s.name: s for s in sorted(sources, key=lambda s: (s.name == FEED, s.name))}


@cache
def plugin_sources() -> dict[str, SourceType]:
    """Load the installed plugins. A broken plugin becomes a source that reports its error."""
    from papertaste.sources.plugins import load_plugins

    return load_plugins(reserved=builtin_sources())


def find_builtin(name: str) -> SourceType | None:
    """Find a built-in source, trying the module of the same name before all the others."""
    if name.isidentifier() and name[0] != "_" and find_spec(f"{builtin.__name__}.{name}"):
        for source in _sources_in(name):
            if source.name == name:
                return source
    return builtin_sources().get(name)


def get_source(name: str) -> SourceType:
    """Return the source of an entry that has been parsed already."""
    return find_builtin(name) or plugin_sources()[name]


def all_sources() -> Iterator[SourceType]:
    """Yield the built-in sources and then the plugins, which are loaded only if reached."""
    yield from builtin_sources().values()
    yield from plugin_sources().values()


def source_names() -> list[str]:
    """Return the names that can be written in the settings."""
    return [source.name for source in all_sources() if source.name != FEED]


def builtin_dialects() -> dict[str, Dialect]:
    """Return the query syntax of each built-in source that has one, by the source's name."""
    return {name: source.dialect for name, source in builtin_sources().items() if source.dialect}


def example_entries() -> Text:
    """List an example entry of each built-in source, in TOML's quotes."""
    sources = builtin_sources().values()
    return COMMAS.join(f'"{source.example or source.name}"' for source in sources)
