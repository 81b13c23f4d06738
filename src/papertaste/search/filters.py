"""Limiting a search to some study types, and what that would cost in kept papers."""

from collections.abc import Iterator, Sequence

from papertaste.boolean.match import matches
from papertaste.boolean.parse import parse
from papertaste.boolean.tree import Node, Term, any_of, negated
from papertaste.i18n import Text
from papertaste.papers.designs import DESIGNS
from papertaste.papers.model import Paper
from papertaste.papers.text import shortened
from papertaste.search import messages
from papertaste.wishes.model import Wish

# Only what a title or PubMed's own typing declares: an abstract may mention anything.
DECLARED = {
    "animal": "mouse[ti] OR mice[ti] OR murine[ti] OR rat[ti] OR rats[ti]",
    "cell": '"in vitro"[ti] OR "cell line*"[ti]',
    "case": '"case reports"[pt] OR "case report"[ti]',
    "opinion": "editorial[pt] OR letter[pt] OR comment[pt]",
    "review": '(review[pt] OR review[ti]) NOT (systematic[ti] OR "meta analysis"[ti])',
    "systematic": '"systematic review"[ti] OR "meta analysis"[ti]',
    "observational": '"observational study"[pt] OR cohort[ti] OR retrospective[ti]',
    "guideline": "guideline[pt] OR guideline*[ti]",
    "protocol": '"study protocol"[ti]',
    "economic": '"cost effectiveness"[ti]',
    "children": "children[ti] OR pediatric[ti] OR paediatric[ti]",
    "elderly": 'elderly[ti] OR "older adults"[ti]',
    "volunteers": '"healthy volunteers"[ti] OR "healthy subjects"[ti]',
}
# To require a type, any sign of it counts: a new record has no publication type yet.
_MENTIONED = {
    "randomized": '"randomized controlled trial"[pt] OR random*[tiab] OR placebo[tiab] OR trial[ti]',
    "trial": '"clinical trial"[pt] OR trial*[tiab] OR random*[tiab] OR placebo[tiab]',
    "systematic": '"systematic review"[tiab] OR "meta analys*"[tiab] OR "systematic review"[pt]',
    "review": "review[pt] OR review*[ti] OR overview[ti]",
    "observational": '"observational study"[pt] OR observational[tiab] OR cohort*[tiab]'
    ' OR retrospective*[tiab] OR "case control"[tiab] OR "cross sectional"[tiab] OR regist*[tiab]',
    "guideline": "guideline[pt] OR guideline*[ti] OR consensus[ti] OR recommendation*[ti]",
    "economic": "cost*[tiab] OR economic*[tiab]",
}
FILTERS = (*(f"only {key}" for key in _MENTIONED), *(f"no {key}" for key in DECLARED))


def filter_trees(filters: Sequence[str]) -> list[Node]:
    """Return what each search must also satisfy. Of the types that are required, any one will do."""
    known = [name.split() for name in filters if name in FILTERS]
    required = [parse(_MENTIONED[key]) for how, key in known if how == "only"]
    unwanted = [negated(parse(DECLARED[key])) for how, key in known if how == "no"]
    return [any_of(required), *unwanted] if required else unwanted


def describe_filters(
    filters: Sequence[str], wishes: Sequence[Wish], keeps: Sequence[Paper]
) -> Iterator[Text]:
    """Tell the cost of the filters in force, and offer those that suit the reader's wishes and keeps."""
    for name in filters:
        if name in FILTERS:
            yield messages.FILTER_ON(
                filter=name_filter(name), cost=_cost(_lost(name, filters, keeps), keeps)
            )
        else:
            yield messages.UNKNOWN_FILTER(name=name, known=", ".join(FILTERS))
    wished = (
        f"{'only' if wish.sign > 0 else 'no'} {wish.target.text}"
        for wish in wishes
        if isinstance(wish.target, Term) and wish.target.field == "design" and not wish.scope
    )
    for name in dict.fromkeys(wished):
        is_new = name in FILTERS and name not in filters
        if is_new and 2 * len(lost := _lost(name, [*filters, name], keeps)) <= len(keeps):
            cost = _cost(lost, keeps)
            yield messages.FILTER_OFFERED(filter=name_filter(name), cost=cost, name=name)


def name_filter(name: str) -> Text:
    how, key = name.split()
    return (messages.ONLY_DESIGN if how == "only" else messages.NO_DESIGN)(design=DESIGNS[key].name)


def _lost(name: str, filters: Sequence[str], keeps: Sequence[Paper]) -> list[Paper]:
    together = (
        [one for one in filters if one.startswith("only")] if name.startswith("only") else [name]
    )
    (tree,) = filter_trees(together)
    return [paper for paper in keeps if not matches(tree, paper)]


def _cost(lost: Sequence[Paper], keeps: Sequence[Paper]) -> Text:
    if not lost:
        return messages.COSTS_NOTHING(count=len(keeps))
    return messages.COSTS(lost=len(lost), count=len(keeps), title=shortened(lost[-1].title, 70))
