"""The next search as it stands, for showing.

Nothing here waits for a run, asks a service or writes one of the reader's files.
"""

from collections.abc import Iterator, Sequence

from papertaste.context import Context
from papertaste.i18n import Text
from papertaste.learning.viewing import load_beliefs
from papertaste.rules.model import Rule
from papertaste.search import plan_messages as messages
from papertaste.search.current import CurrentPlan, current_plan
from papertaste.search.explaining import readable
from papertaste.search.results import QueryPreview
from papertaste.search.revisions import look_back_offer, note_shown
from papertaste.search.topics import topic_warnings


def query_preview(context: Context, rules: Sequence[Rule]) -> QueryPreview:
    plan = current_plan(context, load_beliefs(context), rules)
    note_shown(context, plan)
    warnings = tuple(dict.fromkeys((*context.warnings, *topic_warnings(context))))
    return QueryPreview(
        plan.pack, warnings, plan.queries, plan.is_used, look_back_offer(context, plan)
    )


def explanation(plan: CurrentPlan) -> Iterator[Text]:
    """Explain the terms, for the terminal and the Word file, unless no source uses them."""
    yield from readable(plan.pack) if plan.is_used else [messages.UNUSED]


def word_lines(plan: CurrentPlan) -> Iterator[Text]:
    for one in plan.queries:
        yield messages.PREVIEW[one.use](source=one.source, query=one.query, label=one.label)
    if not plan.queries:
        yield messages.NO_QUERY
    yield from explanation(plan)
