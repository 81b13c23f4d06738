"""Registers a Python function as an MCP tool with a typed result."""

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
def _json_type(kind: Any) -> Any:
    """Return the type that a result of type `kind` has after `plain` converts it to JSON."""
    if kind in (Text, Path, date):
        return str
    if isinstance(kind, type) and is_dataclass(kind):
        shape: dict[str, Any] = {
            name: (_json_type(hint), ...) for name, hint in get_type_hints(kind).items()
        }
        return create_model(kind.__name__, **shape)
    if get_origin(kind) is tuple:
        return list[_json_type(get_args(kind)[0])]  # type: ignore[misc]
    if get_origin(kind) is dict:
        return dict[str, _json_type(get_args(kind)[1])]  # type: ignore[misc]
    if get_origin(kind) is UnionType:
        return functools.reduce(operator.or_, map(_json_type, get_args(kind)))
    return kind


@contextmanager
def report_errors(workspace: Workspace, kind: type[Exception] = ToolError) -> Iterator[None]:
    """Re-raise our errors as SDK errors, since only those reach the client with their text."""
    try:
        yield
    except PapertasteError as error:
        raise kind(error.message.pick(workspace.likely_language)) from error


def supports_forms(ctx: Context) -> bool:
    """Return whether the client can show forms to the user (MCP elicitation)."""
    offered = ctx.client_capabilities.elicitation if ctx.client_capabilities else None
    # Older clients name no mode, and support forms.
    return offered is not None and (offered.form is not None or offered.url is None)


def tool_decorator(
    server: MCPServer, workspace: Workspace
) -> Callable[[ToolAnnotations], Callable[[_Function], _Function]]:
    """Return a decorator `tool(hints)` that registers a function as a tool.

    The function's docstring becomes the description that the agent reads.
    """

    def tool(hints: ToolAnnotations) -> Callable[[_Function], _Function]:
        def declare(function: _Function) -> _Function:
            signature = inspect.signature(function)
            result_type = _json_type(signature.return_annotation)

            @functools.wraps(function)
            def call(**arguments: object) -> object:
                with report_errors(workspace):
                    return result_type(**plain(function(**arguments), workspace.likely_language))

            call.__signature__ = signature.replace(return_annotation=result_type)  # type: ignore[attr-defined]
            call.__annotations__ = function.__annotations__ | {"return": result_type}
            title = function.__name__.replace("_", " ").capitalize()
            server.tool(title=title, description=inspect.getdoc(function), annotations=hints)(call)
            return function

        return declare

    return tool
