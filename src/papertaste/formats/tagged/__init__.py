"""Parsing tagged formats such as RIS and MEDLINE, where each field starts with a tag."""

import re
from collections.abc import Iterator

Tags = dict[str, list[str]]


def split_records(
    text: str, pattern: re.Pattern[str], first: str, last: str | None = None
) -> Iterator[tuple[int, Tags]]:
    """Yield each record's first line number and its values by tag.

    `pattern` matches a tag at the start of a line, and the rest of the line is the value. Lines
    without a tag continue the value. A record ends at its `last` tag, at the next `first` tag or at
    the end of the file. Text between records is ignored.
    """
    start, values = 0, list[tuple[str, list[str]]]()
    for number, line in enumerate(text.split("\n"), 1):
        match = pattern.match(line)
        if not match:
            if values and (continuation := line.strip()):
                values[-1][1].append(continuation)
            continue
        tag = match[1]
        if values and tag in (first, last):
            yield start, _group_by_tag(values)
            values = []
        # In a format with an end tag, a record is recognised even without its first tag.
        if tag != last and (values or tag == first or (last and start)):
            start = start if values else number
            values.append((tag, [line[match.end() :].strip()]))
    if values:
        yield start, _group_by_tag(values)


def _group_by_tag(values: list[tuple[str, list[str]]]) -> Tags:
    tags: Tags = {}
    for tag, lines in values:
        tags.setdefault(tag, []).append("\n".join(lines).strip())
    return tags


def unwrap_lines(tags: Tags, keep: tuple[str, ...] = ()) -> Tags:
    """Join the wrapped lines of each value, except under the tags in `keep`."""
    return {
        tag: values if tag in keep else [value.replace("\n", " ") for value in values]
        for tag, values in tags.items()
    }
