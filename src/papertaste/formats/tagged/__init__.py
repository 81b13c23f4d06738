"""The shape that RIS, MEDLINE and their kin share: a tag opens a line, and other lines go on."""

import re
from collections.abc import Iterator

Tags = dict[str, list[str]]


def records(
    text: str, tagged: re.Pattern[str], first: str, last: str | None = None
) -> Iterator[tuple[int, Tags]]:
    """Each record with its line. `tagged` matches a tag, and the value is the rest of the line.

    A record ends at its `last` tag, the next `first` one or the end of the file, and what stands
    between records is passed over. A value keeps its line breaks.
    """
    start, values = 0, list[tuple[str, list[str]]]()
    for number, line in enumerate(text.split("\n"), 1):
        found = tagged.match(line)
        if not found:
            if values and (more := line.strip()):
                values[-1][1].append(more)
            continue
        tag = found[1]
        if values and tag in (first, last):
            yield start, _by_tag(values)
            values = []
        # Where records have a last tag, one that has lost its first can still be told.
        if tag != last and (values or tag == first or (last and start)):
            start = start if values else number
            values.append((tag, [line[found.end() :].strip()]))
    if values:
        yield start, _by_tag(values)


def _by_tag(values: list[tuple[str, list[str]]]) -> Tags:
    tags: Tags = {}
    for tag, lines in values:
        tags.setdefault(tag, []).append("\n".join(lines).strip())
    return tags


def unwrapped(tags: Tags, but: tuple[str, ...] = ()) -> Tags:
    """For formats that wrap long lines, in which a line break divides nothing."""
    return {
        tag: values if tag in but else [value.replace("\n", " ") for value in values]
        for tag, values in tags.items()
    }
