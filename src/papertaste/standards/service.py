"""What the reader can do with the standards and the query between cycles."""

from collections.abc import Callable
from dataclasses import replace

from papertaste.context import Context
from papertaste.errors import PapertasteError
from papertaste.files import filenames
from papertaste.learning.beliefs import current_beliefs, learn, save_book
from papertaste.learning.viewing import marked_papers
from papertaste.papers.text import clean
from papertaste.reports.intake import Intake
from papertaste.rules import messages
from papertaste.rules.kinds import EXCLUSION
from papertaste.rules.markdown import Section, unbulleted
from papertaste.rules.model import read_rules, rule_of
from papertaste.rules.prose import directive
from papertaste.rules.replay import Replay, replay
from papertaste.search.building import save_pack
from papertaste.search.explaining import readable
from papertaste.search.results import NextQuery
from papertaste.search.topics import topic_warnings
from papertaste.standards.files import read_standards
from papertaste.standards.results import Rulebook, Standards
from papertaste.standards.suggestion_log import SuggestionLog
from papertaste.standards.suggestions import Decision
from papertaste.standards.sync import Draft, Synced, sync
from papertaste.taste.model import Evaluation


def _synced(
    context: Context,
    evaluation: str = "",
    action: Callable[[Draft], None] | None = None,
    *,
    online: bool = False,
) -> Synced:
    found = read_standards(context)
    said = [Evaluation(evaluation, str(context.today), source_file="command")] if evaluation else []
    learning = learn(context, Intake(), [*found.evaluations(context), *said])
    if learning.heard:
        save_book(context, learning.beliefs)
    return sync(context, found, learning, action, online=online)


def sync_standards(
    context: Context, evaluation: str = "", action: Callable[[Draft], None] | None = None
) -> Standards:
    return _synced(context, evaluation, action).result


def next_query(context: Context, *, offline: bool) -> NextQuery:
    """The standards are synced first, since the keyword table and accepted rules shape the query."""
    pack = _synced(context, online=not offline).query.pack
    warnings = (*context.warnings, *topic_warnings(context.settings))
    return NextQuery(pack, save_pack(context, pack), tuple(readable(pack)), warnings)


def decide(context: Context, name: str, decision: Decision, revised_rule: str) -> Standards:
    def action(draft: Draft) -> None:
        one = draft.find(name)
        draft.decide(replace(one, revised_rule=clean(revised_rule) or one.revised_rule), decision)

    return sync_standards(context, action=action)


def undo(context: Context, name: str | None) -> Standards:
    memory = context.store.memory
    if not name or not name.startswith("meta-"):
        return sync_standards(context, action=lambda draft: draft.undo(name))
    one = next((one for one in memory.evaluations() if one.id == name and not one.withdrawn), None)
    if not one:
        raise PapertasteError(messages.NOTHING_TO_UNDO)
    memory.save_evaluations([replace(one, withdrawn=True)])
    save_book(context, current_beliefs(context))
    message = messages.EVALUATION_WITHDRAWN(words=one.text)
    return sync_standards(context, action=lambda draft: draft.done.append(message))


def try_rule(context: Context, text: str, section: Section | None) -> Replay:
    rule = rule_of(unbulleted(text), section or directive(text) or EXCLUSION.section)
    return replay(rule, marked_papers(context))


def rulebook(context: Context) -> Rulebook:
    found, samples = read_standards(context), marked_papers(context)
    try:
        suggestions = SuggestionLog(found.folder / filenames.SUGGESTION_LOG).suggestions
    except PapertasteError as error:
        context.warnings.append(error.message)
        suggestions = []
    return Rulebook(
        tuple(read_rules(found.markdown)),
        tuple((one, replay(one.rule, samples)) for one in suggestions if one.unresolved),
        tuple(sorted((one for one in suggestions if one.decided), key=lambda one: -one.turn)),
        tuple(context.warnings),
    )
