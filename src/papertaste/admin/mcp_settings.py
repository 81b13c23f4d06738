"""Adding a server to an MCP client's settings, and leaving every other character as it is."""

import json
import re
import tomllib
from collections.abc import Mapping
from pathlib import Path
from typing import Any, Protocol

import tomlkit
from tomlkit.exceptions import TOMLKitError

from papertaste.admin import agent_messages
from papertaste.errors import PapertasteError

_STRING = r'"(?:[^"\\\n]|\\.)*"'
_GAP = re.compile(r"[\s,:]*")


class McpSettings(Protocol):
    def server(self, name: str) -> object:
        """That server's entry, or None."""

    def with_server(self, name: str, entry: Mapping[str, Any]) -> str:
        """The file's text with those keys set in the server's entry."""


def parse_settings(path: Path, text: str) -> McpSettings:
    toml = path.suffix == ".toml"
    try:
        return _Toml(path, text) if toml else _Json(path, text)
    except (ValueError, RecursionError) as error:
        format = "TOML" if toml else "JSON"
        raise PapertasteError(
            agent_messages.UNPARSED(path=path, format=format, cause=error)
        ) from error


def _servers(path: Path, document: object, key: str) -> dict[str, Any]:
    servers = document.get(key, {}) if isinstance(document, dict) else None
    if not isinstance(servers, dict):
        raise PapertasteError(agent_messages.WRONG_SHAPE(path=path, key=key))
    return servers


class _Toml:
    _KEY = "mcp_servers"

    def __init__(self, path: Path, text: str) -> None:
        self._path, self._text, self._before = path, text, tomllib.loads(text)
        self._servers = _servers(path, self._before, self._KEY)

    def server(self, name: str) -> object:
        return self._servers.get(name)

    def with_server(self, name: str, entry: Mapping[str, Any]) -> str:
        whole = self._servers.get(name, {}) | dict(entry)
        wanted = self._before | {self._KEY: self._servers | {name: whole}}
        # TOML has many ways to spell a table, so an edit is used only if it reads back right.
        for edit in (self._appended, self._edited):
            try:
                if tomllib.loads(text := edit(name, entry)) == wanted:
                    return text
            except (ValueError, TOMLKitError):
                continue
        raise PapertasteError(agent_messages.WRONG_SHAPE(path=self._path, key=self._KEY))

    def _appended(self, name: str, entry: Mapping[str, Any]) -> str:
        table = tomlkit.dumps({self._KEY: {name: dict(entry)}})
        gap = "\n" if self._text.endswith("\n") else "\n\n"
        return self._text + gap + table if self._text else table

    def _edited(self, name: str, entry: Mapping[str, Any]) -> str:
        document: Any = tomlkit.parse(self._text)
        if name in self._servers:
            document[self._KEY][name].update(entry)
        else:
            document[self._KEY][name] = dict(entry)
        return tomlkit.dumps(document)


class _Json:
    """JSON as editors allow it, with comments and trailing commas."""

    _KEY = "mcpServers"

    def __init__(self, path: Path, text: str) -> None:
        self._text = text if _strict(text).strip() else text + "\n" * bool(text.strip()) + "{}\n"
        self._servers = _servers(path, json.loads(_strict(self._text)), self._KEY)

    def server(self, name: str) -> object:
        return self._servers.get(name)

    def with_server(self, name: str, entry: Mapping[str, Any]) -> str:
        if name not in self._servers:
            return _with_value(self._text, [self._KEY, name], entry)
        text = self._text
        for key, value in entry.items():
            text = _with_value(text, [self._KEY, name, key], value)
        return text


def _strict(text: str) -> str:
    """The text with comments and trailing commas blanked out. Nothing in it moves."""

    def blank(found: re.Match[str]) -> str:
        return found[0] if found[0].startswith('"') else re.sub(r".", " ", found[0])

    text = re.sub(rf"{_STRING}|//[^\n]*|/\*[\s\S]*?\*/", blank, text)
    return re.sub(rf"{_STRING}|,(?=\s*[\]}}])", blank, text)


def _members(strict: str, opening: int) -> dict[str, tuple[int, int]]:
    """Where each value starts and ends, in the object that opens there."""
    decode, spans = json.JSONDecoder().raw_decode, {}

    def past_gap(place: int) -> int:
        gap = _GAP.match(strict, place)
        return gap.end() if gap else place

    place = past_gap(opening + 1)
    while strict[place] != "}":
        key, end = decode(strict, place)
        _, end = decode(strict, start := past_gap(end))
        spans[key], place = (start, end), past_gap(end)
    return spans


def _with_value(text: str, keys: list[str], value: object) -> str:
    strict = _strict(text)
    indented = re.search(r'(?m)^([ \t]+)"', strict)
    unit = indented[1] if indented else "  "

    def written(item: object, depth: int) -> str:
        return json.dumps(item, ensure_ascii=False, indent=unit).replace("\n", "\n" + unit * depth)

    start = end = strict.index("{")
    for depth, key in enumerate(keys, 1):
        members = _members(strict, start)
        if key in members:
            start, end = members[key]
            continue
        for inner in reversed(keys[depth:]):
            value = {inner: value}
        # Put first, so that no comma has to be slipped in before someone's comment.
        closing = "," if members else "\n" + unit * (depth - 1)
        member = f"\n{unit * depth}{json.dumps(key)}: {written(value, depth)}{closing}"
        return text[: start + 1] + member + text[start + 1 :]
    return text[:start] + written(value, len(keys)) + text[end:]
