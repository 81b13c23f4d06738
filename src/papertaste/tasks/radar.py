"""Records each run of the radar as a completion of the recurring task `radar`."""

from papertaste.context import Context
from papertaste.files.layout import find_root
from papertaste.i18n import LINES, Text
from papertaste.tasks import messages
from papertaste.tasks.model import RADAR
from papertaste.tasks.recording import complete


def radar_done(context: Context) -> Text | None:
    """Record today's run, and return the feedback question if one is due.

    Several runs on the same date count as one completion.
    """
    with context.store.transaction():
        ask = complete(context, RADAR, context.today.isoformat()).ask
    if not ask:
        return None
    root = context.layout.root
    task = "papertaste task" if find_root(None) == root else f'papertaste -C "{root}" task'
    answers = messages.HOW_TO_ANSWER(good=f"{task} good {RADAR}", improve=f"{task} improve {RADAR}")
    return LINES.join([ask, answers])
