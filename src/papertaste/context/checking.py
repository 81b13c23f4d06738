"""The papers of a workspace against which wishes are checked."""

from papertaste.context import Context
from papertaste.settings.endpoints import has_model
from papertaste.taste.evidence import Sample, build_samples, in_force
from papertaste.wishes.effects import Checker
from papertaste.wishes.grounding import Grounder
from papertaste.wishes.model import Judged
from papertaste.wishes.vocabulary import Vocabulary

# These bound the work, however large the library grows.
RECENT_PAPERS, _LATEST_KEEPS = 400, 200


def load_checker(context: Context) -> Checker:
    """Load the latest papers of the library and the latest keeps."""
    store = context.store
    verdicts = in_force(store.learning.evidence())
    kept = [paper_id for paper_id, evidence in verdicts.items() if (evidence.score or 0) > 0]
    keeps = filter(None, map(store.library.get, kept[-_LATEST_KEEPS:]))
    return Checker(
        [paper for paper in store.library.latest(RECENT_PAPERS) if paper.title],
        [paper for paper in keeps if paper.title],
        context.settings.translations,
        load_judged(context),
    )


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
    """Return the grounder for searches. Only kept papers guide it, so a search stays steady."""
    store = context.store
    keeps = filter(None, map(store.library.get, store.learning.lately_kept(_LATEST_KEEPS)))
    return Grounder(Vocabulary(list(keeps)), context.settings.translations)
