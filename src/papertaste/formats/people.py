"""Reading and writing authors' names. The library stores them as "Ada B Lovelace"."""

import re
from functools import lru_cache

from papertaste.formats.values import escape_item, split_items
from papertaste.papers.text import HAN

_INITIALS = re.compile(r"(?:[A-Z]\.?-?){1,3}")
_SUFFIX = re.compile(r"[JS]r\.?|II|III|IV|2nd|3rd")
_ORGANISATION = re.compile(
    r"\b(?:group|team|consortium|collaborat\w+|committee|investigators|network|society|association"
    r"|organi[sz]ation|institute|university|council|cent(?:er|re)s?|study|for|of|the|and)\b",
    re.IGNORECASE,
)


def from_parts(family: str, given: str, suffix: str = "") -> str:
    """Join the parts of a name. A Chinese name has the family name first and no space."""
    if HAN.fullmatch(family) and HAN.fullmatch(given):
        return family + given
    return " ".join(filter(None, (given, family, suffix)))


@lru_cache(maxsize=1 << 14)  # the same people write many of a library's papers
def from_inverted(name: str) -> str:
    """Read "Lovelace, Ada" or "Lovelace AB". A name that ends in a comma is not reordered."""
    if name.endswith(","):
        return name[:-1]
    family, *rest = (part.strip() for part in name.split(","))
    if not rest:
        family, _, initials = name.rpartition(" ")
        is_person = family and _INITIALS.fullmatch(initials) and not _ORGANISATION.search(family)
        return from_parts(family, initials) if is_person else name
    given = [part for part in rest if not _SUFFIX.fullmatch(part)]
    if len(given) != 1 or _ORGANISATION.search(family):
        return name
    return from_parts(family, given[0], " ".join(part for part in rest if part != given[0]))


def split_name(name: str) -> tuple[str, str] | None:
    """Return the family and given names, or None unless this is clearly a person's name."""
    words = name.split(" ")
    if not 2 <= len(words) <= 5 or not re.fullmatch(r"(?:[^\W\d_]|[ .'’-])+", name):
        return None
    if _ORGANISATION.search(name) or HAN.search(name):
        return None
    if _INITIALS.fullmatch(words[-1]) or _SUFFIX.fullmatch(words[-1]):
        return None
    # A particle such as "van" starts the family name.
    cut = next((n for n, word in enumerate(words) if n and word.islower()), len(words) - 1)
    return " ".join(words[cut:]), " ".join(words[:cut])


def to_inverted(name: str) -> str:
    """Write a name as "Lovelace, Ada" for other programs. `from_inverted` reverses this."""
    name = escape_item(name)
    form = ", ".join(split_name(name) or [name])
    return form if from_inverted(form) == name else f"{name},"


def split_names(value: str) -> list[str]:
    """Split a list of names at semicolons, at "and", or at commas as in PubMed's CSV."""
    if re.search(r"[;；\n]", value):
        return split_items(value)
    parts = [part.strip() for part in re.split(r"[,，、]", value) if part.strip()]
    if len(parts) > 1 and all(HAN.fullmatch(part) and len(part) > 1 for part in parts):
        return parts
    people = [name for part in parts for name in re.split(r"(?:^| )and ", part) if name]
    if len(people) > 1 and all(" " in name for name in people) and not _is_one_name(people):
        # PubMed's initials have no full stops, so a final one only ends the list.
        return people if "." in people[0] else [*people[:-1], people[-1].removesuffix(".")]
    halves = value.split(" and ")
    return halves if all("," in half for half in halves) else split_items(value)


def _is_one_name(parts: list[str]) -> bool:
    """Whether two parts are one name, as in "van de Schoot, Rens A" or "Group for A and B"."""
    first = parts[0].split()
    starts_with_particle = first[0].islower() and not _INITIALS.fullmatch(first[-1])
    return len(parts) == 2 and (starts_with_particle or bool(_ORGANISATION.search(parts[0])))
