"""Building the query pack, with a few questions to PubMed about its terms."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from datetime import timedelta
from pathlib import Path

from papertaste.boolean.tree import render
from papertaste.context import Context
from papertaste.files.disk import write_json
from papertaste.files.filenames import QUERY_PACK
from papertaste.i18n import plain
from papertaste.learning.beliefs import Beliefs
from papertaste.rules.model import Rule
from papertaste.search import messages
from papertaste.search.concordance import Concordance
from papertaste.search.exclusions import exclusions
from papertaste.search.explaining import explain
from papertaste.search.model import Knowledge, QueryPack, Recall
from papertaste.search.planning import Plan, Planner
from papertaste.search.store import SearchStore
from papertaste.search.topics import own_searches, profile_searches
from papertaste.sources.eutils import Eutils
from papertaste.sources.http import OutOfRequestsError, ServiceError
from papertaste.sources.lookup import eutils
from papertaste.sources.registry import builtin_dialects
from papertaste.taste.phrases import natural

MOST_REQUESTS = 40  # a day, retries included
_MOST_LOOK_UPS = 12
_KEPT_FOR_THE_TOTAL = 2
_ROUNDS = 4
# These bound the work, however long the history: papers rated and unrated, and keeps an interest.
SAMPLE, _LATEST_KEEPS = 1000, 100
_MANY_KEEPS, _RECALL_LASTS = 30, timedelta(7)
_YEAR = timedelta(weeks=52)


@dataclass(frozen=True)
class Query:
    plan: Plan
    pack: QueryPack


def planner_for(context: Context, beliefs: Beliefs, rules: Sequence[Rule]) -> Planner:
    settings = context.settings
    interests = [
        c for c in beliefs.clusters if c.keeps and c.is_followed and not settings.pin_query
    ]
    age = {sample.paper.id: -place for place, sample in enumerate(beliefs.samples)}
    firm = ([s.paper.id for s in cluster.keeps if not s.contradicted] for cluster in interests)
    searched = {
        name for names in firm for name in sorted(names, key=age.__getitem__)[:_LATEST_KEEPS]
    }
    keeps = [sample.paper for sample in beliefs.samples if sample.paper.id in searched]
    rated = [sample.paper for sample in beliefs.samples[-SAMPLE:]]
    library = [*rated, *keeps, *context.store.library.unrated_sample(SAMPLE)]
    has_learned = any(len(cluster.keeps) > 1 for cluster in interests)
    followed = {topic for c in beliefs.interests if c.is_followed for topic in c.topics}
    has_floor = settings.topics_as_floor or not has_learned
    own = own_searches(context, [t for t in settings.topics if t in followed and has_floor])
    own += [] if settings.pin_query else profile_searches(context, own)
    unwanted = list(exclusions(beliefs.clusters, rules))
    return Planner(own, interests, keeps, unwanted, Concordance(library if keeps else []))


def build_query(
    context: Context, beliefs: Beliefs, rules: Sequence[Rule], *, online: bool
) -> Query:
    memory, planner = SearchStore(context.store), planner_for(context, beliefs, rules)
    if online and any(one.service == "pubmed" for one in context.settings.followed):
        _check(context, planner)
    knowledge = memory.knowledge(context.today)
    plan, former = planner.plan(knowledge), memory.terms_before(context.today)
    pinned, recall = context.settings.pin_query, _recall(context, planner, knowledge)
    return Query(
        plan,
        explain(
            planner, plan, knowledge, beliefs.samples, former, pinned, recall, builtin_dialects()
        ),
    )


def _recall(context: Context, planner: Planner, knowledge: Knowledge) -> Recall:
    """Measuring it builds four more queries, and a few more keeps among many hardly move it."""
    memory, keeps = SearchStore(context.store), len(planner.keeps)
    if measured := memory.recall():
        day, then, recall = measured
        is_recent = timedelta(0) <= context.today - day < _RECALL_LASTS
        if is_recent and _MANY_KEEPS <= then <= keeps < 2 * then:
            return recall
    memory.save_recall(context.today, keeps, recall := planner.held_out_recall(knowledge))
    return recall


def _check(context: Context, planner: Planner) -> None:
    """Answers are saved as they come. A fault only leaves terms unchecked, which the pack says."""
    memory, today = SearchStore(context.store), context.today
    with eutils(context, MOST_REQUESTS - memory.requests_made(today)) as service:
        try:
            with service.client.sparing(_KEPT_FOR_THE_TOTAL), suppress(OutOfRequestsError):
                _check_terms(context, planner, service)
            whole = planner.plan(memory.knowledge(today)).pubmed
            if whole and whole not in memory.knowledge(today, fresh_only=True).weekly_hits:
                with suppress(OutOfRequestsError):
                    _count(context, service, whole)
        except ServiceError as error:
            context.warnings.append(messages.CHECK_FAILED(cause=error.message))
        memory.save_requests_made(today, MOST_REQUESTS - int(service.client.budget))


def _check_terms(context: Context, planner: Planner, service: Eutils) -> None:
    """A term found too broad gives way to others, which are then checked in their turn."""
    memory, today = SearchStore(context.store), context.today
    look_ups = _MOST_LOOK_UPS
    for turn in range(_ROUNDS):
        fresh, wanted = (
            memory.knowledge(today, fresh_only=True),
            planner.plan(memory.knowledge(today)).wanted,
        )
        if wanted and not turn:
            context.progress(messages.CHECKING)
        named = (
            concept.name
            for clause in wanted
            if clause.role != "rescue"
            for concept in clause.concepts
        )
        if names := [name for name in dict.fromkeys(named) if name not in fresh.descriptors][
            :look_ups
        ]:
            look_ups -= len(names)
            found = service.mesh_terms(names)
            for name in names:
                own = (terms for terms in found if name in map(natural, terms))
                memory.save_descriptor(today, name, next(own, []))
            wanted = planner.plan(memory.knowledge(today)).wanted
        queries = [
            query for clause in wanted if (query := render(clause.tree)) not in fresh.weekly_hits
        ]
        if not queries:
            return
        for query in dict.fromkeys(queries):
            _count(context, service, query)


def _count(context: Context, service: Eutils, query: str) -> None:
    hits = service.search(query, (context.today - _YEAR, context.today), 0, 0)
    SearchStore(context.store).save_count(
        context.today, query, round(hits.count / 52, 1), hits.notices
    )


def save_pack(context: Context, pack: QueryPack) -> Path:
    path = context.layout.pipeline(context.today) / QUERY_PACK
    write_json(path, plain(pack, context.settings.language))
    return path
