"""The papers of a workspace against which wishes are checked."""

from collections.abc import Sequence

from papertaste.context import Context
from papertaste.settings.endpoints import has_model
from papertaste.taste.evidence import Sample, build_samples, in_force
from papertaste.wishes.effects import Checker
from papertaste.wishes.grounding import Grounder
from papertaste.wishes.model import Judged
from papertaste.wishes.vocabulary import Vocabulary

# These bound the work, however large the library grows.
RECENT_PAPERS, _LATEST_KEEPS = 400, 200
_LATEST_REPORTS, _LATEST_COMMENTS, _MOST_REPORTS = 3, 100, 8


def load_checker(context: Context) -> Checker:
    """Load the latest papers of the library, those of the latest reports, and the latest keeps."""
    store = context.store
    verdicts = in_force(store.learning.evidence())
    kept = [paper_id for paper_id, evidence in verdicts.items() if (evidence.score or 0) > 0]
    keeps = filter(None, map(store.library.get, kept[-_LATEST_KEEPS:]))
    recent = {paper.id: paper for paper in store.library.latest(RECENT_PAPERS)}
    commented = [paper_id for paper_id, evidence in verdicts.items() if evidence.comment]
    for paper_id in _lately_reported(context, commented[-_LATEST_COMMENTS:]):
        if paper_id not in recent and (paper := store.library.get(paper_id)):
            recent[paper_id] = paper
    return Checker(
        [paper for paper in recent.values() if paper.title],
        [paper for paper in keeps if paper.title],
        context.settings.translations,
        load_judged(context),
        {name for name, standing in store.wishes.standings().items() if standing.is_held_back},
    )


def _lately_reported(context: Context, commented: Sequence[str]) -> list[str]:
    """Return the papers of the latest reports, and of those that had the papers commented on."""
    arrivals = context.store.arrivals
    theirs = (one.day for name in reversed(commented) for one in arrivals.listings_of(name)[-1:])
    days = list(dict.fromkeys([*arrivals.report_days()[:_LATEST_REPORTS], *theirs]))
    return [listing.paper_id for day in days[:_MOST_REPORTS] for listing in arrivals.listed_on(day)]


def load_comments(context: Context) -> list[Sample]:
    """Load the marks in force that have a comment, with what was read in each."""
    store, settings = context.store, context.settings
    marks = [mark for mark in in_force(store.learning.evidence()).values() if mark.comment]
    papers = {mark.subject: paper for mark in marks if (paper := store.library.get(mark.subject))}
    return build_samples(
        (mark for mark in marks if mark.subject in papers),
        papers,
        settings.language,
        settings.translations,
        store.wishes.readings(),
    )


def load_judged(context: Context) -> Judged | None:
    """Return the language model's verdicts. With no model set up, earlier ones do not count."""
    is_set_up = has_model(context.settings, context.layout.root)
    return context.store.wishes.judged() if is_set_up else None


def search_grounder(context: Context) -> Grounder:
    """Return the grounder for searches. Kept papers only fill the dictionary's gaps."""
    store = context.store
    keeps = filter(None, map(store.library.get, store.learning.lately_kept(_LATEST_KEEPS)))
    return Grounder(Vocabulary(list(keeps)), context.settings.translations, steady=True)
