"""Syncing the standards: the reader's edits and decisions in, new suggestions and the Word file out."""

from collections.abc import Callable, Sequence
from dataclasses import asdict, dataclass, field, replace

from papertaste.boolean.tree import render
from papertaste.context import Context
from papertaste.errors import PapertasteError
from papertaste.files import filenames
from papertaste.i18n import Text
from papertaste.learning.beliefs import Learning
from papertaste.papers.identity import digest
from papertaste.papers.text import clean, shortened
from papertaste.rules import messages
from papertaste.rules.kinds import SUGGESTED_KINDS
from papertaste.rules.markdown import entries, section_named, wording
from papertaste.rules.model import Rule, described, read_rules, rule_of
from papertaste.rules.replay import Replay, replay
from papertaste.search.building import Query, build_query
from papertaste.search.explaining import readable
from papertaste.settings.model import Settings, change_settings
from papertaste.standards import suggestions as deciding
from papertaste.standards import word_messages
from papertaste.standards.files import StandardsFiles, save_markdown, save_word, stamp
from papertaste.standards.merging import merged
from papertaste.standards.proposing import proposals, updated
from papertaste.standards.results import RuleView, Standards, SuggestionView
from papertaste.standards.suggestion_log import SuggestionLog
from papertaste.standards.suggestions import Decision, Suggestion
from papertaste.standards.word_writer import WordContent

_COMPARED = 600  # unrated papers on which two rules are compared, beside the rated ones


@dataclass
class Draft:
    """The standards and the suggestions while decisions are applied, before anything is saved."""

    context: Context
    markdown: str
    suggestions: list[Suggestion]
    done: list[Text] = field(default_factory=list)

    def find(self, name: str) -> Suggestion:
        found = (
            one for one in self.suggestions if one.suggestion_id.lower() == name.strip().lower()
        )
        if one := next(found, None):
            return one
        raise PapertasteError(messages.UNKNOWN_ID(id=name))

    def put(self, new: Suggestion) -> None:
        names = [one.suggestion_id for one in self.suggestions] + [new.suggestion_id]
        place = names.index(new.suggestion_id)
        self.suggestions[place : place + 1] = [new]

    def decide(self, one: Suggestion, decision: Decision) -> None:
        if one.decided:
            raise PapertasteError(messages.ALREADY_DECIDED(id=one.suggestion_id, status=one.status))
        if decision == "revise":
            _check_match(self.context, one, one.revised_rule)
        elif decision == "accept" and one.revised_rule:
            self.context.warnings.append(messages.REVISION_UNUSED(id=one.suggestion_id))
        turn = 1 + max(other.turn for other in self.suggestions)
        context = self.context
        one, self.markdown = deciding.decide(
            one, decision, self.markdown, context.settings.language, context.now
        )
        self.put(replace(one, turn=turn))
        self.done += [messages.REJECTED(id=one.suggestion_id)] if decision == "reject" else []

    def undo(self, name: str | None) -> None:
        """Take back the decision on a suggestion; with no name, the latest decision."""
        decided = [one for one in ([self.find(name)] if name else self.suggestions) if one.decided]
        if not decided:
            raise PapertasteError(messages.NOTHING_TO_UNDO)
        one, self.markdown = deciding.undo(max(decided, key=lambda one: one.turn), self.markdown)
        self.put(one)
        self.done.append(messages.PENDING_AGAIN(id=one.suggestion_id))


@dataclass(frozen=True)
class Synced:
    rules: list[Rule]
    settings: Settings  # with any edits to the keyword table
    query: Query
    result: Standards


def sync(
    context: Context,
    found: StandardsFiles,
    learning: Learning,
    action: Callable[[Draft], None] | None = None,
    *,
    online: bool = False,
) -> Synced:
    """Each file is saved before the one that its content came from is cleared."""
    now, log = learning.beliefs, _log(context, found, needed=action is not None)
    draft = Draft(context, _with_word_edits(context, found), list(log.suggestions if log else ()))
    for row in found.edits.suggestions if found.edits and log else ():
        _apply_row(draft, row, found)
    if action:
        action(draft)
    save_markdown(found, draft.markdown)
    settings = _with_word_keywords(context, found, draft.done)

    rules = read_rules(draft.markdown)
    problems = [_problem(rule, found) for rule in rules if rule.problem]
    context.warnings.extend(problems)
    query = build_query(replace(context, settings=settings), now, rules, online=online)
    pending: list[tuple[Suggestion, Replay]] = []
    if log:
        proposed = list(proposals(now.preferences, now.evaluations, now.samples, settings.language))
        library = [s.paper for s in now.samples] + context.store.library.unrated_sample(_COMPARED)
        log.save(suggestions := updated(draft.suggestions, proposed, rules, library, context.now))
        pending = [(one, replay(one.rule, now.samples)) for one in suggestions if one.unresolved]
        content = WordContent(
            language=settings.language,
            stamp=stamp(draft.markdown),
            problems=[
                messages.RULE_NEEDS_WORK(rule=r.text, problem=r.problem) for r in rules if r.problem
            ],
            keywords=settings.keywords,
            searches=[
                word_messages.QUERY_PREVIEW(query=query.pack.pubmed or "–"),
                *readable(query.pack),
            ],
            summary=now.summary,
            suggestions=pending,
        )
        save_word(context, found, draft.markdown, content, learning.responses)
    result = Standards(
        markdown=found.markdown_path,
        word=found.word_path,
        rules=tuple(map(_rule_view, rules)),
        suggestions=tuple(_suggestion_view(*pair) for pair in pending),
        changes=(*learning.responses, *_rule_changes(found.markdown, draft.markdown), *draft.done),
        warnings=tuple(context.warnings),
    )
    return Synced(rules, settings, query, result)


def _log(context: Context, found: StandardsFiles, *, needed: bool) -> SuggestionLog | None:
    try:
        return SuggestionLog(found.folder / filenames.SUGGESTION_LOG)
    except PapertasteError as error:
        if needed:
            raise
        context.warnings.append(error.message)
        return None


def _with_word_edits(context: Context, found: StandardsFiles) -> str:
    if not found.edits or found.edits.rules is None or found.base is None:
        return found.markdown
    markdown, contested = merged(
        found.base, found.markdown, found.edits.rules, context.settings.language
    )
    places = {"markdown": filenames.STANDARDS, "word": filenames.STANDARDS_WORD}
    context.warnings.extend(messages.BOTH_EDITED(rule=entry.text, **places) for entry in contested)
    return markdown


def _with_word_keywords(context: Context, found: StandardsFiles, done: list[Text]) -> Settings:
    memo, ours = context.store.memory.word_file(), context.settings.keywords
    theirs = found.edits.keywords if found.edits else None
    base = memo.keywords if memo and found.base else None
    if theirs is None or theirs in (ours, base):
        return context.settings
    if ours and ours != base:
        theirs = ours | theirs
        context.warnings.append(
            messages.KEYWORDS_BOTH_EDITED(
                settings=filenames.SETTINGS, word=filenames.STANDARDS_WORD
            )
        )
    done.append(messages.KEYWORDS_CHANGED)
    table = {f"{name}_keywords": words for name, words in asdict(theirs).items()}
    return change_settings(context.layout.root / filenames.SETTINGS, **table)


def _apply_row(draft: Draft, row: dict[str, str], found: StandardsFiles) -> None:
    """Act on a row of the Word table. Whatever cannot be acted on stays as it was typed."""
    rule = clean(row["rule"])
    name = clean(row["id"]) or f"SUG-{digest(wording(rule), length=6)}"
    known = next((one for one in draft.suggestions if one.suggestion_id == name), None)
    if known and known.decided:
        return
    one = known or Suggestion(name, row["type"], rule)
    kind = _type_named(row["type"]) or one.type
    if (rule or one.suggested_rule, kind) != (one.suggested_rule, one.type):
        _check_match(draft.context, one, rule)
        one = replace(
            one, suggested_rule=rule or one.suggested_rule, type=kind, feedback_source="reader"
        )
    meant = deciding.status_meant(row["status"])
    typed = "" if meant == "pending" else row["status"]
    draft.put(
        one := replace(
            one, revised_rule=clean(row["revised"]), note=row["note"], typed_status=typed
        )
    )
    if meant is None:
        draft.context.warnings.append(
            messages.UNKNOWN_STATUS(path=found.word_path, id=name, status=typed)
        )
    elif meant != "pending":
        try:
            draft.decide(one, meant)
        except PapertasteError as error:
            draft.context.warnings.append(error.message)


def _type_named(cell: str) -> str:
    """The suggestion type that a cell names, by its code, its label or its heading."""
    for name, kind in SUGGESTED_KINDS.items():
        if cell in (name, *kind.suggestion_label.both) or section_named(cell) == kind.section:
            return name
    return ""


def _check_match(context: Context, one: Suggestion, typed: str) -> None:
    """Warn when a rule was reworded around the Boolean that decides for it."""
    old, new = one.rule, rule_of(typed, one.rule.section)
    if new.words != typed and new.tree == old.tree and wording(new.words) != wording(old.words):
        context.warnings.append(messages.MATCH_UNCHANGED(id=one.suggestion_id))


def _rule_changes(before: str, after: str) -> Sequence[Text]:
    old, new = ({entry.key: entry for entry in entries(text)} for text in (before, after))
    return [
        pattern(section=messages.SECTIONS[entry.section], rule=entry.text)
        for pattern, here, there in (
            (messages.RULE_REMOVED, old, new),
            (messages.RULE_ADDED, new, old),
        )
        for key, entry in here.items()
        if key not in there
    ]


def _problem(rule: Rule, found: StandardsFiles) -> Text:
    words = shortened(rule.text, 80)
    return messages.RULE_PROBLEM(
        path=found.markdown_path, line=rule.line, rule=words, problem=rule.problem
    )


def _rule_view(rule: Rule) -> RuleView:
    match, meaning = (render(rule.tree), described(rule.tree)) if rule.tree else (None, None)
    return RuleView(
        rule.section, rule.text, rule.line, bool(rule.tree), match, meaning, rule.problem or None
    )


def _suggestion_view(one: Suggestion, replayed: Replay) -> SuggestionView:
    return SuggestionView(
        suggestion_id=one.suggestion_id,
        type=one.type,
        suggested_rule=one.suggested_rule,
        status=one.typed_status or "pending",
        evidence_count=one.evidence_count,
        confidence=one.confidence,
        requires_manual_review=one.requires_manual_review,
        feedback_source=one.feedback_source,
        replay=replayed,
    )
