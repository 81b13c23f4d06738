"""Authors' names. The library has them as PubMed's records do: "Ada B Lovelace"."""

import re
from functools import lru_cache

from papertaste.formats.values import escaped_item, items
from papertaste.papers.text import HAN

_INITIALS = re.compile(r"(?:[A-Z]\.?-?){1,3}")
_SUFFIX = re.compile(r"[JS]r\.?|II|III|IV|2nd|3rd")
_BODY = re.compile(
    r"\b(?:group|team|consortium|collaborat\w+|committee|investigators|network|society|association"
    r"|organi[sz]ation|institute|university|council|cent(?:er|re)s?|study|for|of|the|and)\b",
    re.IGNORECASE,
)


def from_parts(family: str, given: str, suffix: str = "") -> str:
    if HAN.fullmatch(family) and HAN.fullmatch(given):
        return family + given
    return " ".join(filter(None, (given, family, suffix)))


@lru_cache(maxsize=1 << 14)  # the same people write many of a library's papers
def from_inverted(name: str) -> str:
    """Read "Lovelace, Ada" or "Lovelace AB". As in EndNote, a closing comma keeps a name whole."""
    if name.endswith(","):
        return name[:-1]
    family, *rest = (part.strip() for part in name.split(","))
    if not rest:
        family, _, initials = name.rpartition(" ")
        is_person = family and _INITIALS.fullmatch(initials) and not _BODY.search(family)
        return from_parts(family, initials) if is_person else name
    given = [part for part in rest if not _SUFFIX.fullmatch(part)]
    if len(given) != 1 or _BODY.search(family):
        return name
    return from_parts(family, given[0], " ".join(part for part in rest if part != given[0]))


def parts_of(name: str) -> tuple[str, str] | None:
    """The family and given names, if this plainly is a person's name."""
    words = name.split(" ")
    if not 2 <= len(words) <= 5 or not re.fullmatch(r"(?:[^\W\d_]|[ .'’-])+", name):
        return None
    if _BODY.search(name) or HAN.search(name):
        return None
    if _INITIALS.fullmatch(words[-1]) or _SUFFIX.fullmatch(words[-1]):
        return None
    # A particle such as "van" opens the family name.
    cut = next((n for n, word in enumerate(words) if n and word.islower()), len(words) - 1)
    return " ".join(words[cut:]), " ".join(words[:cut])


def inverted(name: str) -> str:
    """The form that other programs expect, and that `from_inverted` undoes."""
    name = escaped_item(name)
    form = ", ".join(parts_of(name) or [name])
    return form if from_inverted(form) == name else f"{name},"


def names_in(value: str) -> list[str]:
    """The names in one cell, divided by semicolons, by "and", or by commas as in PubMed's CSV."""
    if re.search(r"[;；\n]", value):
        return items(value)
    parts = [part.strip() for part in re.split(r"[,，、]", value) if part.strip()]
    if len(parts) > 1 and all(HAN.fullmatch(part) and len(part) > 1 for part in parts):
        return parts
    people = [name for part in parts for name in re.split(r"(?:^| )and ", part) if name]
    if len(people) > 1 and all(" " in name for name in people) and not _is_one_name(people):
        # PubMed's initials have no full stops, and its list ends in one.
        return people if "." in people[0] else [*people[:-1], people[-1].removesuffix(".")]
    halves = value.split(" and ")
    return halves if all("," in half for half in halves) else items(value)


def _is_one_name(parts: list[str]) -> bool:
    """As "van de Schoot, Rens A" is, and "Study Group for Sleep and Shift Work"."""
    first = parts[0].split()
    opens_with_particle = first[0].islower() and not _INITIALS.fullmatch(first[-1])
    return len(parts) == 2 and (opens_with_particle or bool(_BODY.search(parts[0])))
