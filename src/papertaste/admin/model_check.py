"""The check of the language model for `doctor`."""

from collections.abc import Iterator

from papertaste.admin.results import Finding
from papertaste.boolean.tree import Term
from papertaste.context import Context
from papertaste.errors import PapertasteError
from papertaste.language_model import messages
from papertaste.language_model.reading import find_wishes, validated
from papertaste.language_model.session import open_session
from papertaste.settings.secrets_file import environment_of
from papertaste.wishes.model import Wish

_TRIAL_SENTENCE, _ITS_WISH = "Fewer papers on asthma, please", Wish("less", Term("asthma"))


def check_model(context: Context, *, offline: bool) -> Iterator[Finding]:
    """Have the model read one fixed sentence. A fault is a warning, since a run goes on without it."""
    try:
        environment_of(context.layout.root)  # the address may be in a file that cannot be read
    except PapertasteError as error:
        yield Finding("settings", "warning", error.message)
        return
    with open_session(context) as session:
        if not session:
            if context.settings.model_name:
                yield Finding("settings", "warning", messages.NO_ADDRESS)
            return
        if offline:
            yield Finding("settings", "ok", messages.NOT_TRIED)
            return
        try:
            typed = validated(find_wishes(session, _TRIAL_SENTENCE), _TRIAL_SENTENCE)
        except PapertasteError as error:
            yield Finding("sources", "warning", messages.UNUSABLE(cause=error.message))
            return
    if typed.reading.wishes == (_ITS_WISH,):
        yield Finding("sources", "ok", messages.WORKS)
    else:
        yield Finding("sources", "warning", messages.MISREADS(words=_TRIAL_SENTENCE))
