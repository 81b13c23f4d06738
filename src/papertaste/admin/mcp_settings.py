"""Adds a server to an MCP client's settings file, without changing anything else in it."""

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
        """Return the server's entry, or None."""

    def with_server(self, name: str, entry: Mapping[str, Any]) -> str:
        """Return the file's text with these keys set in the server's entry."""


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
        merged = self._servers.get(name, {}) | dict(entry)
        wanted = self._before | {self._KEY: self._servers | {name: merged}}
        # TOML has many ways to spell a table, so an edit is used only if it reads back right.
        for edit in (self._append_table, self._edit_table):
            try:
                if tomllib.loads(text := edit(name, entry)) == wanted:
                    return text
            except (ValueError, TOMLKitError):
                continue
        raise PapertasteError(agent_messages.WRONG_SHAPE(path=self._path, key=self._KEY))

    def _append_table(self, name: str, entry: Mapping[str, Any]) -> str:
        table = tomlkit.dumps({self._KEY: {name: dict(entry)}})
        gap = "\n" if self._text.endswith("\n") else "\n\n"
        return self._text + gap + table if self._text else table

    def _edit_table(self, name: str, entry: Mapping[str, Any]) -> str:
        document: Any = tomlkit.parse(self._text)
        if name in self._servers:
            document[self._KEY][name].update(entry)
        else:
            document[self._KEY][name] = dict(entry)
        return tomlkit.dumps(document)


class _Json:
    """A JSON file that may have comments and trailing commas, as editors allow."""

    _KEY = "mcpServers"

    def __init__(self, path: Path, text: str) -> None:
        self._text = (
            text if _to_strict_json(text).strip() else text + "\n" * bool(text.strip()) + "{}\n"
        )
        self._servers = _servers(path, json.loads(_to_strict_json(self._text)), self._KEY)

    def server(self, name: str) -> object:
        return self._servers.get(name)

    def with_server(self, name: str, entry: Mapping[str, Any]) -> str:
        if name not in self._servers:
            return _with_value(self._text, [self._KEY, name], entry)
        text = self._text
        for key, value in entry.items():
            text = _with_value(text, [self._KEY, name, key], value)
        return text


def _to_strict_json(text: str) -> str:
    """Replace comments and trailing commas with spaces, so that all positions stay the same."""

    def blank(match: re.Match[str]) -> str:
        return match[0] if match[0].startswith('"') else re.sub(r".", " ", match[0])

    text = re.sub(rf"{_STRING}|//[^\n]*|/\*[\s\S]*?\*/", blank, text)
    return re.sub(rf"{_STRING}|,(?=\s*[\]}}])", blank, text)


def _members(strict: str, opening: int) -> dict[str, tuple[int, int]]:
    """Return the start and end of each value in the object that begins at `opening`."""
    decode, spans = json.JSONDecoder().raw_decode, {}

    def skip_gap(position: int) -> int:
        gap = _GAP.match(strict, position)
        return gap.end() if gap else position

    position = skip_gap(opening + 1)
    while strict[position] != "}":
        key, end = decode(strict, position)
        _, end = decode(strict, start := skip_gap(end))
        spans[key], position = (start, end), skip_gap(end)
    return spans


def _with_value(text: str, keys: list[str], value: object) -> str:
    """Set the value at a path of keys, using the file's indentation."""
    strict = _to_strict_json(text)
    indented = re.search(r'(?m)^([ \t]+)"', strict)
    unit = indented[1] if indented else "  "

    def dump(item: object, depth: int) -> str:
        return json.dumps(item, ensure_ascii=False, indent=unit).replace("\n", "\n" + unit * depth)

    start = end = strict.index("{")
    for depth, key in enumerate(keys, 1):
        members = _members(strict, start)
        if key in members:
            start, end = members[key]
            continue
        for inner in reversed(keys[depth:]):
            value = {inner: value}
        # Insert it first, so that no comma is needed before an existing comment.
        closing = "," if members else "\n" + unit * (depth - 1)
        member = f"\n{unit * depth}{json.dumps(key)}: {dump(value, depth)}{closing}"
        return text[: start + 1] + member + text[start + 1 :]
    return text[:start] + dump(value, len(keys)) + text[end:]
