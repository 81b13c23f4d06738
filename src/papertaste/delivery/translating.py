"""标题翻译: each listed paper's title in Chinese, asked for once."""

from collections.abc import Sequence

from papertaste.context import Context
from papertaste.delivery import messages
from papertaste.delivery.translator import Translator
from papertaste.errors import PapertasteError
from papertaste.papers.model import Paper
from papertaste.papers.text import HAN
from papertaste.settings.secrets_file import TRANSLATION_KEY, environment_of
from papertaste.sources.http import Client, address

# Few enough for a local model to answer in time. What it skipped is asked for in smaller batches.
_BATCH_SIZES = (10, 3)
_MOST_EMPTY_ANSWERS = 3


def translations(
    context: Context, papers: Sequence[Paper], *, offline: bool
) -> dict[str, str] | None:
    """By paper id; None when translation is off. A failure is only a warning."""
    if not context.settings.translation_model:
        return None
    memory = context.store.translations
    known = memory.of(paper.id for paper in papers)
    waiting = {
        paper.id: paper.title
        for paper in papers
        if paper.title and paper.id not in known and not HAN.search(paper.title)
    }
    if offline or not waiting:
        return known
    context.progress(messages.TRANSLATING(count=len(waiting)))
    cause = messages.NO_TRANSLATION_IN_REPLY
    try:
        _translate(context, waiting)
    except PapertasteError as error:
        cause = error.message
    new = memory.of(waiting)
    if left := len(waiting) - len(new):
        context.warnings.append(messages.NOT_TRANSLATED(count=left, cause=cause))
    return known | new


def _translate(context: Context, titles: dict[str, str]) -> None:
    settings, memory = context.settings, context.store.translations
    environment = environment_of(context.layout.root)
    url = address(environment, "TRANSLATION", settings.translation_url)
    key, empty = environment.get(TRANSLATION_KEY, "").strip(), 0
    with Client(0, attempts=2) as client:
        translator = Translator(client, url, settings.translation_model, key)
        for size in _BATCH_SIZES:
            done = memory.of(titles)
            waiting = [item for item in titles.items() if item[0] not in done]
            for start in range(0, len(waiting), size):
                found = translator.translate(dict(waiting[start : start + size]))
                memory.save(found)
                empty = 0 if found else empty + 1
                if empty == _MOST_EMPTY_ANSWERS:
                    return
