"""The merges command: list and undo merges of duplicate records."""

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

import click

from papertaste.cli.app import Terminal, command, help_text, main, shared_options
from papertaste.i18n import NOTHING, Text, verbatim
from papertaste.papers import messages

if TYPE_CHECKING:
    from papertaste.library.results import Merge


@main.group(help=help_text(messages.HELP_MERGES))
@shared_options
def merges() -> None:
    pass


@command("list", messages.HELP_LIST, merges)
def list_(terminal: Terminal) -> None:
    result = terminal.workspace().merges.list()
    terminal.present(result, _merge_lines(result) if result else [messages.NO_MERGES])


@command("undo", messages.HELP_UNDO, merges)
@click.argument("name")
def undo(terminal: Terminal, name: str) -> None:
    result = terminal.workspace().merges.undo(name)
    terminal.present(result, [messages.PARTED, *_record_lines(result)])


def _merge_lines(result: Sequence["Merge"]) -> Iterator[Text]:
    for merge in result:
        heading = messages.UNDONE_MERGE if merge.undone else messages.MERGE
        yield from (heading(id=merge.id, reason=merge.explanation), *_record_lines(merge))
    if active_ids := [merge.id for merge in result if not merge.undone]:
        yield from (NOTHING, messages.HOW_TO_UNDO(id=active_ids[-1]))


def _record_lines(merge: "Merge") -> Iterator[Text]:
    for paper in merge.records:
        title = messages.flagged(paper.title, paper.retracted)
        yield verbatim("  ").join([f"    {paper.year or '    '}", title, paper.link])
