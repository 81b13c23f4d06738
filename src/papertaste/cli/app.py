"""What all commands share: opening the workspace, common options, and printing errors."""

import atexit
import functools
import gc
import io
import json
import logging
import os
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING, Any, NoReturn

import click

from papertaste.cli import messages
from papertaste.errors import PapertasteError
from papertaste.files import filenames
from papertaste.i18n import Language, Text, plain, problems, system_language

if TYPE_CHECKING:
    from papertaste.workspace import Workspace


def help_text(text: Text) -> str:
    """Return help in the system's language, because it is shown before a workspace is opened."""
    return text.pick(system_language())


@dataclass
class Terminal:
    """The common options of a command, and its output."""

    root: Path | None = None
    as_json: bool = False
    verbose: bool = False
    language: Language = field(default_factory=system_language)

    def workspace(self) -> "Workspace":
        from papertaste.workspace import Workspace

        workspace = Workspace(self.root, progress=self.progress)
        self.language = workspace.likely_language  # for an error in the settings
        self.language = workspace.language
        return workspace

    def progress(self, text: Text) -> None:
        click.secho(text.pick(self.language), err=True, dim=True)

    def present(self, result: object, lines: Iterable[Text], warnings: Iterable[Text] = ()) -> None:
        """Print one JSON value, or the lines. Warnings go to stderr either way."""
        for warning in warnings:
            click.secho(
                problems.WARNING(message=warning).pick(self.language), err=True, fg="yellow"
            )
        if self.as_json:
            click.echo(json.dumps(plain(result, self.language), ensure_ascii=False, indent=2))
        else:
            for line in lines:
                click.echo(line.pick(self.language))

    def fail(self, message: Text, result: object) -> NoReturn:
        click.secho(problems.ERROR(message=message).pick(self.language), err=True, fg="red")
        self.present(result, ())
        sys.exit(1)


@contextmanager
def _log_to_stderr() -> Iterator[None]:
    """Show papertaste's own log. Other libraries stay silent: httpx logs URLs that contain keys."""
    logger, handler = logging.getLogger("papertaste"), logging.StreamHandler(sys.stderr)
    handler.setFormatter(logging.Formatter("%(asctime)s %(message)s", "%H:%M:%S"))
    level, propagate = logger.level, logger.propagate
    logger.addHandler(handler)
    logger.setLevel(logging.INFO)
    logger.propagate = False  # a handler that a library put on the root would repeat each line
    try:
        yield
    finally:
        logger.removeHandler(handler)
        logger.setLevel(level)
        logger.propagate = propagate


def shared_options(function: Callable[..., None]) -> Callable[..., None]:
    """Add -C, --json and --verbose, which are accepted before or after a command's name."""

    def remember(context: click.Context, option: click.Parameter, value: object) -> None:
        if value:
            setattr(context.ensure_object(Terminal), str(option.name), value)

    shared: dict[str, Any] = {"expose_value": False, "callback": remember}
    folder = click.Path(file_okay=False, path_type=Path)
    root = click.option(
        "-C", "root", type=folder, metavar="DIR", help=help_text(messages.HELP_ROOT), **shared
    )
    as_json = click.option(
        "--json", "as_json", is_flag=True, help=help_text(messages.HELP_JSON), **shared
    )
    verbose = click.option(
        "-v", "--verbose", is_flag=True, help=help_text(messages.HELP_VERBOSE), **shared
    )
    return root(as_json(verbose(function)))


def _can_encode_chinese(encoding: str) -> bool:
    return bool(filenames.REVIEWS.zh.encode(encoding, "ignore"))


def _restart_in_utf8() -> None:
    """Restart Python in UTF-8 mode if it cannot decode Chinese arguments and file names."""
    if not _can_encode_chinese(sys.getfilesystemencoding()) and "utf8" not in sys._xoptions:
        os.execv(sys.executable, [sys.executable, "-X", "utf8", *sys.orig_argv[1:]])


def _use_utf8_streams() -> None:
    """Switch the streams to UTF-8, unless a terminal already shows Chinese (as with GBK)."""
    for stream in (sys.stdin, sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            keep_encoding = stream.isatty() and _can_encode_chinese(stream.encoding)
            with suppress(io.UnsupportedOperation):  # it has been read from already
                stream.reconfigure(
                    encoding=stream.encoding if keep_encoding else "utf-8", errors="replace"
                )


_COMMAND_MODULES = """
    agent backup cycle delivery interests library memory merges progress sources standards tasks terms web
    wishes zotero
""".split()


class _Main(click.Group):
    """The main command group. It imports a command's module only when that command is needed."""

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        for module in sorted(_COMMAND_MODULES, key=lambda name: not name.startswith(cmd_name)):
            if cmd_name not in self.commands:
                import_module(f"papertaste.cli.{module}")
        return super().get_command(ctx, cmd_name)

    def list_commands(self, ctx: click.Context) -> list[str]:
        for module in _COMMAND_MODULES:
            import_module(f"papertaste.cli.{module}")
        return super().list_commands(ctx)

    def main(self, *args: Any, **kwargs: Any) -> Any:
        if not args and kwargs.keys() <= {"prog_name"}:  # run as a program, not called by one
            _restart_in_utf8()
            atexit.register(gc.freeze)  # skip a slow garbage collection at exit
        _use_utf8_streams()
        os.environ.setdefault(
            "OPENBLAS_NUM_THREADS", "1"
        )  # threads do not help with small matrices
        gc.set_threshold(200_000)  # collect rarely: a run makes millions of small objects
        return super().main(*args, **kwargs)


@click.group(
    cls=_Main,
    help=help_text(messages.HELP_MAIN),
    context_settings={"help_option_names": ["-h", "--help"]},
)
@click.version_option(package_name="papertaste")
@shared_options
def main() -> None:
    pass


def command(
    name: str, help: Text, group: click.Group = main
) -> Callable[[Callable[..., None]], click.Command]:
    """Declare a command, whose function takes the `Terminal` first."""

    def declare(function: Callable[..., None]) -> click.Command:
        @functools.wraps(function)
        def guarded(**options: object) -> None:
            context = click.get_current_context()
            terminal = context.ensure_object(Terminal)
            if terminal.verbose:
                context.with_resource(_log_to_stderr())
            try:
                function(terminal, **options)
            except PapertasteError as error:
                terminal.fail(error.message, {"error": error.message})

        return group.command(name, help=help_text(help))(shared_options(guarded))

    return declare
