"""Study facets: design, population, size and so on, read from a paper's words and indexing.

Each answer is yes (True), no (False) or not known (None). A facet can exclude a paper, so the
readers answer None unless the record gives evidence.
"""

from collections.abc import Callable

from papertaste.i18n import Text, verbatim
from papertaste.papers.facets import amounts, methods, names, population, publication
from papertaste.papers.facets.names import FIELDS, facet_name, is_facet
from papertaste.papers.model import Paper

__all__ = ["FIELDS", "facet_labels", "facet_name", "has_facet", "is_facet"]

_READERS: dict[str, Callable[[Paper, str], bool | None]] = {
    "design": methods.has_design,
    "blinding": methods.has_blinding,
    "control": methods.has_control,
    "species": population.has_species,
    "age": population.has_age,
    "la": publication.has_language,
    "preprint": publication.has_preprint_status,
    "code": lambda paper, _: publication.has_code(paper),
}
_NUMBERS: dict[str, Callable[[Paper], float | None]] = {
    "n": amounts.participants,
    "weeks": amounts.weeks,
    "year": lambda paper: paper.year,
}


def has_facet(paper: Paper, field: str, value: str) -> bool | None:
    """Whether the paper has this value of a facet. None if that is not known, or is no facet."""
    if not is_facet(field, value):
        return None
    if comparison := names.comparison(field, value):
        number = _NUMBERS[field](paper)
        return None if number is None else comparison.accepts(number)
    return _READERS[field](paper, names.canonical(field, value))


def facet_labels(paper: Paper) -> dict[str, Text]:
    """Short labels of what is known about a paper, by field, in the order of display.

    What goes without saying (in humans, in English, not a preprint) has no label.
    """
    labels: dict[str, Text] = {}
    for field, groups in names.LABELS.items():
        chosen = (
            next((text for value, text in group.items() if has_facet(paper, field, value)), "")
            for group in groups
        )
        labels[field] = Text(", ", "、").join(chosen)
    if count := amounts.participants(paper):
        labels["n"] = verbatim(f"n = {count:,}")
    if duration := amounts.weeks(paper):
        labels["weeks"] = names.duration_label(duration)
    if has_facet(paper, "la", "english") is False:
        labels["la"] = names.language_label(publication.languages(paper))
    return {field: labels[field] for field in FIELDS if labels.get(field)}
