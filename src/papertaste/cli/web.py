"""The `serve` command."""

import sys

import click

from papertaste.cli.app import Terminal, command, help_text
from papertaste.i18n import page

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
