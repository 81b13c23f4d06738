"""Weak context from Zotero for the papers marked in the last report, and for no others."""

import os

from papertaste.context import Blocker, Context
from papertaste.papers.identity import title_key
from papertaste.reports.intake import Intake
from papertaste.settings.model import Settings
from papertaste.sources import messages

_MOST_ASKED = 50


def plugin_address(settings: Settings) -> str:
    return os.environ.get("PAPERTASTE_ZOTERO_MCP_URL") or settings.zotero_mcp_url


def gather_context(context: Context, intake: Intake) -> tuple[int, list[Blocker]]:
    """Ask about each marked paper once. Tells how many were answered, and any fault."""
    settings, memory = context.settings, context.store.memory
    if not settings.zotero_context or not intake.selected:
        return 0, []
    known = memory.neighbours()
    marked = (
        row for row in intake.selected.rows if row.mark.feedback and not row.mark.already_learned
    )
    titles = [row.paper.title for row in marked if title_key(row.paper.title) not in ("", *known)]
    if not titles:
        return 0, []
    from papertaste.zotero.plugin import neighbours_of

    url = plugin_address(settings)
    found = neighbours_of(list(dict.fromkeys(titles))[:_MOST_ASKED], url, settings.zotero_timeout)
    for title, neighbours in found.titles.items():
        memory.save_neighbours(title_key(title), neighbours)
    if not found.fault:
        return len(found.titles), []
    code, cause = found.fault
    context.warnings.append(message := messages.ZOTERO_SKIPPED(cause=cause))
    return len(found.titles), [Blocker(code, message)]
