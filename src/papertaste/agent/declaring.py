"""Turning a function over the facade into an MCP tool with a typed result."""

import functools
import inspect
import operator
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import is_dataclass
from datetime import date
from pathlib import Path
from types import UnionType
from typing import Any, TypeVar, get_args, get_origin, get_type_hints

from mcp.server import MCPServer
from mcp.server.mcpserver import Context
from mcp.server.mcpserver.exceptions import ToolError
from mcp.types import ToolAnnotations
from pydantic import create_model

from papertaste.errors import PapertasteError
from papertaste.i18n import Text, plain
from papertaste.workspace import Workspace

_Function = TypeVar("_Function", bound=Callable[..., object])

READS = ToolAnnotations(read_only_hint=True, open_world_hint=False)
LOOKS_UP = ToolAnnotations(read_only_hint=True, open_world_hint=True)
ADDS = ToolAnnotations(
    read_only_hint=False, destructive_hint=False, idempotent_hint=True, open_world_hint=False
)
COUNTS = ToolAnnotations(
    read_only_hint=False, destructive_hint=False, idempotent_hint=False, open_world_hint=False
)
CHANGES = ToolAnnotations(
    read_only_hint=False, destructive_hint=True, idempotent_hint=False, open_world_hint=False
)
FETCHES = ToolAnnotations(
    read_only_hint=False, destructive_hint=False, idempotent_hint=True, open_world_hint=True
)


@functools.cache
def _as_sent(kind: Any) -> Any:
    """The type that `plain` makes of a result's type."""
    if kind in (Text, Path, date):
        return str
    if isinstance(kind, type) and is_dataclass(kind):
        shape: dict[str, Any] = {
            name: (_as_sent(hint), ...) for name, hint in get_type_hints(kind).items()
        }
        return create_model(kind.__name__, **shape)
    if get_origin(kind) is tuple:
        return list[_as_sent(get_args(kind)[0])]  # type: ignore[misc]
    if get_origin(kind) is dict:
        return dict[str, _as_sent(get_args(kind)[1])]  # type: ignore[misc]
    if get_origin(kind) is UnionType:
        return functools.reduce(operator.or_, map(_as_sent, get_args(kind)))
    return kind


@contextmanager
def told_to_agent(workspace: Workspace, kind: type[Exception] = ToolError) -> Iterator[None]:
    """Only the SDK's own errors reach the client with their message."""
    try:
        yield
    except PapertasteError as error:
        raise kind(error.message.pick(workspace.likely_language)) from error


def shows_forms(ctx: Context) -> bool:
    offered = ctx.client_capabilities.elicitation if ctx.client_capabilities else None
    # A client that names no mode is from before there were modes, and means forms.
    return offered is not None and (offered.form is not None or offered.url is None)


def declarer(
    server: MCPServer, workspace: Workspace
) -> Callable[[ToolAnnotations], Callable[[_Function], _Function]]:
    """`tool(hints)` decorates a function that returns a result. Its docstring is for the agent."""

    def tool(hints: ToolAnnotations) -> Callable[[_Function], _Function]:
        def declare(function: _Function) -> _Function:
            signature = inspect.signature(function)
            sent = _as_sent(signature.return_annotation)

            @functools.wraps(function)
            def call(**arguments: object) -> object:
                with told_to_agent(workspace):
                    return sent(**plain(function(**arguments), workspace.likely_language))

            call.__signature__ = signature.replace(return_annotation=sent)  # type: ignore[attr-defined]
            call.__annotations__ = function.__annotations__ | {"return": sent}
            title = function.__name__.replace("_", " ").capitalize()
            server.tool(title=title, description=inspect.getdoc(function), annotations=hints)(call)
            return function

        return declare

    return tool
