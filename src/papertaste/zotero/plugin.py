"""Similar items in the reader's Zotero library, through the Zotero MCP plugin's semantic search."""

import json
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

import anyio
import httpx2
from mcp import Client, MCPError
from mcp.client.streamable_http import streamable_http_client
from mcp.types import CallToolResult, TextContent

from papertaste.i18n import Text
from papertaste.papers.identity import title_key
from papertaste.papers.text import HAN, clean, shortened
from papertaste.sources import messages

_NEIGHBOURS = 3
_LEAST_SCORE = 0.3  # as advertised; left out, the plugin uses 0.1


@dataclass
class Neighbours:
    """What was found before any fault, which is named by a code and a message."""

    titles: dict[str, list[str]] = field(default_factory=dict)
    fault: tuple[str, Text] | None = None


class _PluginError(Exception):
    def __init__(self, code: str, words: object) -> None:
        self.fault = code, messages.ZOTERO_SAID(words=shortened(clean(str(words)), 200))


def neighbours_of(titles: Sequence[str], url: str, timeout: float) -> Neighbours:
    found = Neighbours()
    try:
        anyio.run(_search, titles, url, timeout, found)
    except Exception as error:  # the SDK's task groups wrap whatever went wrong
        while isinstance(error, ExceptionGroup):
            error = error.exceptions[0]
        found.fault = found.fault or _fault(error, timeout)
    return found


def _fault(error: Exception, timeout: float) -> tuple[str, Text]:
    if isinstance(error, _PluginError):
        return error.fault
    if isinstance(error, TimeoutError | httpx2.TimeoutException):
        return "zotero_timeout", messages.ZOTERO_TIMED_OUT(seconds=timeout)
    return "zotero_unreachable", messages.ZOTERO_UNREACHABLE


async def _search(titles: Sequence[str], url: str, timeout: float, found: Neighbours) -> None:
    with anyio.fail_after(timeout) as patience:
        async with (
            httpx2.AsyncClient(
                timeout=None, trust_env=False
            ) as http,  # no proxy for a local plugin
            Client(
                streamable_http_client(url, http_client=http),
                mode="legacy",
                validate_tool_results=False,
            ) as client,
        ):
            status = await _call(client, "semantic_status", {})
            if not status.get("ready"):
                raise _PluginError("zotero_not_ready", status.get("message", "not ready"))
            for title in titles:
                patience.deadline = anyio.current_time() + timeout
                language = "zh" if HAN.search(title) else "en"
                question = {
                    "query": title,
                    "topK": _NEIGHBOURS + 1,
                    "minScore": _LEAST_SCORE,
                    "language": language,
                }
                found.titles[title] = _titles(
                    await _call(client, "semantic_search", question), title
                )


async def _call(client: Client, tool: str, arguments: dict[str, Any]) -> dict[str, Any]:
    """The plugin fails in three ways, all under HTTP 200, and two of them look like success."""
    try:
        payload = _payload(await client.call_tool(tool, arguments))
    except MCPError as error:
        raise _PluginError("zotero_rpc_error", error) from error
    if payload.get("success") is False:
        raise _PluginError("zotero_tool_failed", payload.get("error", "failed"))
    if payload.get("error"):
        raise _PluginError("zotero_tool_error", payload["error"])
    return payload


def _payload(result: CallToolResult) -> dict[str, Any]:
    text = next((part.text for part in result.content if isinstance(part, TextContent)), "")
    try:
        payload = json.loads(text)
    except ValueError:
        payload = None
    if not isinstance(payload, dict):
        raise _PluginError("zotero_bad_reply", text)
    return payload


def _titles(payload: dict[str, Any], own: str) -> list[str]:
    hits = payload.get("data")
    if not isinstance(hits, list) or not all(isinstance(hit, dict) for hit in hits):
        raise _PluginError("zotero_bad_reply", payload)
    titles = (shortened(clean(str(hit.get("title") or "")), 300) for hit in hits)
    return [title for title in titles if title_key(title) not in ("", title_key(own))][:_NEIGHBOURS]
