"""What programs may rely on. Additions pass; record them with `python tests/test_interfaces.py`."""

import dataclasses
import inspect
import pkgutil
import re
import tempfile
import typing
from importlib import import_module
from pathlib import Path

import anyio
import click

import papertaste
from papertaste.agent.server import build_server
from papertaste.cli import main
from papertaste.context.opening import Part
from papertaste.web.server import ACTIONS, PAGES
from papertaste.workspace.deferred import DeferredWorkspace

PINNED = Path(__file__).with_name("interfaces.txt")
PAGE_ONLY = """Verdict Marked InboxPaper Group Inbox SearchResults Overview InterestChange
    Rulebook QueryPreview TrackRecord""".split()


def members(owner, name):
    for key, member in (
        item for kind in owner.__mro__[:-1] if kind is not Part for item in vars(kind).items()
    ):
        member = getattr(member, "__func__", member)
        if key.startswith("_") and key != "__init__":
            continue
        if isinstance(member, property):
            yield f"python {name}.{key}"
        elif inspect.isfunction(member):
            yield f"python {name}.{key}"
            for position, parameter in enumerate(inspect.signature(member).parameters.values()):
                at = "" if parameter.kind is parameter.KEYWORD_ONLY else f" at {position}"
                needed = " required" if parameter.default is parameter.empty else ""
                yield from [f"python {name}.{key} {parameter.name}{at}{needed}"] * (
                    parameter.name != "self"
                )


def api():
    yield from (f"python {name}" for name in papertaste.__all__ if getattr(papertaste, name))
    yield from members(papertaste.Workspace, "Workspace")
    with tempfile.TemporaryDirectory() as folder:
        for name, part in inspect.getmembers(papertaste.Workspace.create(folder)):
            if isinstance(part, Part) and name != "reports":  # which only serves the page
                yield from members(type(part), f"Workspace.{name}")


def flags(group=main, path="command"):
    context = click.Context(group)
    for name in group.list_commands(context):
        command = group.get_command(context, name)
        yield f"{path} {name}"
        for parameter in command.params:
            if parameter.expose_value:
                yield from (
                    f"{path} {name} {flag}{' required' * parameter.required}"
                    for flag in parameter.opts
                )
        if isinstance(command, click.Group):
            yield from flags(command, f"{path} {name}")


def json_keys():
    """`--json` prints the fields of the results, and of whatever they hold."""
    names = (module.name for module in pkgutil.walk_packages(papertaste.__path__, "papertaste."))
    for module in (import_module(name) for name in names if name.endswith(".results")):
        for kind in vars(module).values():
            if getattr(kind, "__name__", "") not in PAGE_ONLY:
                yield from fields_within(kind)


def fields_within(kind):
    if isinstance(kind, type) and dataclasses.is_dataclass(kind) and kind is not papertaste.Text:
        for field in dataclasses.fields(kind):
            yield f"json {kind.__name__} {field.name}"
            yield from fields_within(field.type)
    for inner in typing.get_args(kind):
        yield from fields_within(inner)


def tools():
    server = build_server(DeferredWorkspace("unused"))
    for tool in anyio.run(server.list_tools):
        yield f"tool {tool.name}"
        required = tool.input_schema.get("required", ())
        for name in tool.input_schema["properties"]:
            yield f"tool {tool.name} {name}{' required' * (name in required)}"
        returned = (tool.output_schema or {}).get("properties", ())
        yield from (f"tool {tool.name} returns {name}" for name in returned)
    yield from (f"resource {resource.uri}" for resource in anyio.run(server.list_resources))


def promises():
    routes = [*(f"route GET {path}" for path in PAGES), *(f"route POST {path}" for path in ACTIONS)]
    return {*api(), *flags(), *json_keys(), *tools(), *routes}


def test_released_interfaces_keep_working():
    pinned, now = set(PINNED.read_text("utf-8").splitlines()), promises()
    assert len(pinned) > 500
    assert pinned - now - {f"{line} required" for line in now} == set()
    newly_required = (line for line in now - pinned if line.endswith(" required"))
    assert [
        line for line in newly_required if re.sub(r" \S+( at \d+)? required", "", line) in pinned
    ] == []


if __name__ == "__main__":
    PINNED.write_text("".join(f"{line}\n" for line in sorted(promises())), "utf-8", newline="\n")
