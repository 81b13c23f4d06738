"""The `serve` command, and the `interest` commands."""

import sys
from typing import TYPE_CHECKING

import click

from papertaste.cli.app import Terminal, command, help_text, main, shared_options
from papertaste.i18n import page
from papertaste.taste import interest_messages

if TYPE_CHECKING:
    from papertaste.learning.results import InterestChange

_DEFAULT_PORT = 8765


@command("serve", page.HELP_SERVE)
@click.option(
    "--port",
    type=click.IntRange(0, 65535),
    default=_DEFAULT_PORT,
    metavar="N",
    help=help_text(page.HELP_PORT(port=_DEFAULT_PORT)),
)
@click.option("--no-browser", is_flag=True, help=help_text(page.HELP_NO_BROWSER))
def serve(terminal: Terminal, port: int, no_browser: bool) -> None:
    from papertaste.web.server import PageServer
    from papertaste.web.site import Site

    site = Site(terminal.root)
    terminal.language = site.language
    server = PageServer(site, port)
    terminal.present({"url": server.url, "root": site.root}, [page.SERVING(url=server.url)])
    server.run(open_browser=not no_browser and sys.stdout.isatty())


@main.group(help=help_text(interest_messages.HELP_INTEREST))
@shared_options
def interest() -> None:
    pass


def _present(terminal: Terminal, change: "InterestChange") -> None:
    terminal.present(change, [change.confirmation], change.warnings)


@command("rename", interest_messages.HELP_RENAME, interest)
@click.argument("name", metavar="ID")
@click.argument("new_name", metavar="[NAME]", default="")
def rename(terminal: Terminal, name: str, new_name: str) -> None:
    _present(terminal, terminal.workspace().interests.rename(name, new_name))


@command("mute", interest_messages.HELP_MUTE, interest)
@click.argument("name", metavar="ID")
def mute(terminal: Terminal, name: str) -> None:
    _present(terminal, terminal.workspace().interests.mute(name))


@command("retire", interest_messages.HELP_RETIRE, interest)
@click.argument("name", metavar="ID")
def retire(terminal: Terminal, name: str) -> None:
    _present(terminal, terminal.workspace().interests.retire(name))


@command("restore", interest_messages.HELP_RESTORE, interest)
@click.argument("name", metavar="ID")
def restore(terminal: Terminal, name: str) -> None:
    _present(terminal, terminal.workspace().interests.restore(name))
