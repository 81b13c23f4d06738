"""Bringing the Word file's edits into the Markdown, and telling what changed since the last sync."""

from collections.abc import Iterator, Sequence
from difflib import SequenceMatcher
from typing import Literal

from papertaste.i18n import Language
from papertaste.rules.markdown import Entry, entries, outline, with_entry, without_entry, wording

Revision = Literal["same", "added", "removed"]


def merged(
    base: str, markdown: str, in_word: Sequence[Entry], language: Language
) -> tuple[str, list[Entry]]:
    """The Markdown with Word's edits to `base` applied, and the entries that both sides changed.

    Nothing that either side wrote is dropped: of two edits to one line, both stay.
    """
    before, ours, theirs = (
        {entry.key: entry for entry in side} for side in (entries(base), entries(markdown), in_word)
    )
    contested = [
        entry
        for key, entry in before.items()
        if key not in ours
        and key not in theirs
        and any(
            new[0] == entry.section and new not in before for new in ours.keys() ^ theirs.keys()
        )
    ]
    for key in before.keys() - theirs.keys():
        markdown = without_entry(markdown, before[key])
    for key, entry in theirs.items():
        if key not in before:
            markdown = with_entry(markdown, entry, language)
    return markdown, contested


def revisions(base: str, markdown: str) -> Iterator[tuple[Entry, Revision]]:
    """The standards in order, with each line that was removed where it used to stand."""
    old, new = outline(base), outline(markdown)
    before, after = [
        [(entry.section, wording(entry.text)) for entry in side] for side in (old, new)
    ]
    for change, start, end, first, last in SequenceMatcher(
        None, before, after, autojunk=False
    ).get_opcodes():
        if change != "equal":
            yield from ((entry, "removed") for entry in old[start:end] if not entry.is_heading)
        yield from ((entry, "same" if change == "equal" else "added") for entry in new[first:last])
