"""A cycle as one completion of the recurring task `radar`."""

from papertaste.context import Context
from papertaste.files.layout import find_root
from papertaste.i18n import LINES, Text
from papertaste.tasks import messages
from papertaste.tasks.model import RADAR
from papertaste.tasks.steps import complete


def radar_done(context: Context) -> Text | None:
    """The question to put under the run's output, if one is due. A date is one event."""
    with context.store.transaction():
        ask = complete(context, RADAR, context.today.isoformat()).ask
    if not ask:
        return None
    root = context.layout.root
    task = "papertaste task" if find_root(None) == root else f'papertaste -C "{root}" task'
    answers = messages.HOW_TO_ANSWER(good=f"{task} good {RADAR}", improve=f"{task} improve {RADAR}")
    return LINES.join([ask, answers])
