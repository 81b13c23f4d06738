"""The next search as it stands, for showing.

Nothing here waits for a run, asks a service or writes one of the reader's files.
"""

from collections.abc import Sequence

from papertaste.context import Context
from papertaste.learning.viewing import (
    Latest,
    load_beliefs,
)
from papertaste.memory.profile.file import read_profile
from papertaste.rules.model import Rule
from papertaste.search.building import SAMPLE, build_query
from papertaste.search.model import QueryPack
from papertaste.search.results import QueryPreview
from papertaste.search.store import SearchStore
from papertaste.search.topics import topic_warnings

_PACK = Latest[QueryPack]()


def query_preview(context: Context, rules: Sequence[Rule]) -> QueryPreview:
    now, store = load_beliefs(context), context.store
    grounds = (
        now,
        rules,
        context.settings,
        read_profile(context).text,
        store.library.unrated_sample(SAMPLE),
        SearchStore(store).knowledge(context.today),
        SearchStore(store).terms_before(context.today),
    )
    pack = _PACK.get(grounds) or _PACK.keep(
        grounds, build_query(context, now, rules, online=False).pack
    )
    return QueryPreview(pack, (*context.warnings, *topic_warnings(context)))
