"""Sync the standards: apply the reader's edits and decisions, then write the updated files."""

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
from papertaste.rules.markdown import entries, parse_section, wording
from papertaste.rules.model import Rule, read_rules, rule_of
from papertaste.rules.replay import Replay, replay
from papertaste.search.current import CurrentPlan, current_plan
from papertaste.search.preview import word_lines
from papertaste.search.revisions import note_shown
from papertaste.settings.model import Settings, change_settings
from papertaste.standards import suggestions as deciding
from papertaste.standards.files import StandardsFiles, save_markdown, save_word, stamp
from papertaste.standards.merging import merge_word_edits
from papertaste.standards.proposing import propose_rules, update_suggestions
from papertaste.standards.results import RuleView, Standards, SuggestionView
from papertaste.standards.suggestion_log import SuggestionLog
from papertaste.standards.suggestions import Decision, Suggestion
from papertaste.standards.word_writer import WordContent
from papertaste.wishes.naming import describe

_COMPARISON_SAMPLE = (
    600  # how many unrated papers are used, with the rated ones, to compare two rules
)


@dataclass
class Draft:
    """The standards and suggestions in memory, while decisions are applied and before saving."""

    context: Context
    markdown: str
    suggestions: list[Suggestion]
    changes: list[Text] = field(default_factory=list)

    def find(self, name: str) -> Suggestion:
        matches = (
            suggestion
            for suggestion in self.suggestions
            if suggestion.suggestion_id.lower() == name.strip().lower()
        )
        if suggestion := next(matches, None):
            return suggestion
        raise PapertasteError(messages.UNKNOWN_ID(id=name))

    def put(self, new: Suggestion) -> None:
        """Replace the suggestion that has the same id, or append it."""
        ids = [suggestion.suggestion_id for suggestion in self.suggestions] + [new.suggestion_id]
        index = ids.index(new.suggestion_id)
        self.suggestions[index : index + 1] = [new]

    def decide(self, suggestion: Suggestion, decision: Decision) -> None:
        if suggestion.decided:
            raise PapertasteError(
                messages.ALREADY_DECIDED(id=suggestion.suggestion_id, status=suggestion.status)
            )
        if decision == "revise":
            _check_match(self.context, suggestion, suggestion.revised_rule)
        elif decision == "accept" and suggestion.revised_rule:
            self.context.warnings.append(messages.REVISION_UNUSED(id=suggestion.suggestion_id))
        turn = 1 + max(other.turn for other in self.suggestions)
        context = self.context
        suggestion, self.markdown = deciding.decide(
            suggestion, decision, self.markdown, context.settings.language, context.now
        )
        self.put(replace(suggestion, turn=turn))
        self.changes += (
            [messages.REJECTED(id=suggestion.suggestion_id)] if decision == "reject" else []
        )

    def undo(self, name: str | None) -> None:
        """Undo the decision on a suggestion. With no id, undo the latest decision."""
        decided = [
            suggestion
            for suggestion in ([self.find(name)] if name else self.suggestions)
            if suggestion.decided
        ]
        if not decided:
            raise PapertasteError(messages.NOTHING_TO_UNDO)
        suggestion, self.markdown = deciding.undo(
            max(decided, key=lambda suggestion: suggestion.turn), self.markdown
        )
        self.put(suggestion)
        self.changes.append(messages.PENDING_AGAIN(id=suggestion.suggestion_id))


@dataclass(frozen=True)
class Synced:
    rules: list[Rule]
    settings: Settings  # with any edits to the keyword table
    plan: CurrentPlan
    result: Standards


def sync(
    context: Context,
    files: StandardsFiles,
    learning: Learning,
    action: Callable[[Draft], None] | None = None,
    *,
    online: bool = False,
    afresh: bool = False,
) -> Synced:
    """Merge both files, apply decisions, update the suggestions and plan the next search.

    The Word file is rewritten last, so the reader's edits are saved elsewhere before they are
    cleared from it.
    """
    beliefs, log = learning.beliefs, _open_log(context, files, needed=action is not None)
    draft = Draft(context, _merge_word_rules(context, files), list(log.suggestions if log else ()))
    for row in files.edits.suggestions if files.edits and log else ():
        _apply_row(draft, row, files)
    if action:
        action(draft)
    save_markdown(files, draft.markdown)
    settings = _merge_word_keywords(context, files, draft.changes)

    rules = read_rules(draft.markdown, settings.translations)
    problems = [_describe_problem(rule, files) for rule in rules if rule.problem]
    context.warnings.extend(problems)
    plan = current_plan(
        replace(context, settings=settings), beliefs, rules, online=online, afresh=afresh
    )
    pending: list[tuple[Suggestion, Replay]] = []
    if log:
        proposed = list(
            propose_rules(
                beliefs.preferences, beliefs.evaluations, beliefs.samples, settings.language
            )
        )
        library = [s.paper for s in beliefs.samples] + context.store.library.unrated_sample(
            _COMPARISON_SAMPLE
        )
        log.save(
            suggestions := update_suggestions(
                draft.suggestions, proposed, rules, library, context.now
            )
        )
        pending = [
            (suggestion, replay(suggestion.rule, beliefs.samples))
            for suggestion in suggestions
            if suggestion.unresolved
        ]
        content = WordContent(
            language=settings.language,
            stamp=stamp(draft.markdown),
            problems=[
                messages.RULE_NEEDS_WORK(rule=rule.text, problem=rule.problem)
                for rule in rules
                if rule.problem
            ],
            keywords=settings.keywords,
            searches=list(word_lines(plan)),
            summary=beliefs.summary,
            suggestions=pending,
        )
        responses = [response.at("file") for response in learning.responses]
        save_word(context, files, draft.markdown, content, responses)
        note_shown(context, plan, surely_seen=False)
    result = Standards(
        markdown=files.markdown_path,
        word=files.word_path,
        rules=tuple(map(_rule_view, rules)),
        suggestions=tuple(_suggestion_view(*pair) for pair in pending),
        changes=(
            *learning.answers_at(context.door),
            *_describe_rule_changes(files.markdown, draft.markdown),
            *draft.changes,
        ),
        warnings=tuple(context.warnings),
    )
    return Synced(rules, settings, plan, result)


def _open_log(context: Context, files: StandardsFiles, *, needed: bool) -> SuggestionLog | None:
    """Open the suggestion log. If it is unreadable, warn, or raise when it is `needed`."""
    try:
        return SuggestionLog(files.folder / filenames.SUGGESTION_LOG)
    except PapertasteError as error:
        if needed:
            raise
        context.warnings.append(error.message)
        return None


def _merge_word_rules(context: Context, files: StandardsFiles) -> str:
    if not files.edits or files.edits.rules is None or files.base is None:
        return files.markdown
    markdown, conflicts = merge_word_edits(
        files.base, files.markdown, files.edits.rules, context.settings.language
    )
    places = {"markdown": filenames.STANDARDS, "word": filenames.STANDARDS_WORD}
    context.warnings.extend(messages.BOTH_EDITED(rule=entry.text, **places) for entry in conflicts)
    return markdown


def _merge_word_keywords(context: Context, files: StandardsFiles, changes: list[Text]) -> Settings:
    """Save edits to the Word keyword table in the settings. If both changed, keep both."""
    memo, in_settings = context.store.learning.word_file(), context.settings.keywords
    in_word = files.edits.keywords if files.edits else None
    base = memo.keywords if memo and files.base else None
    if in_word is None or in_word in (in_settings, base):
        return context.settings
    if in_settings and in_settings != base:
        in_word = in_settings | in_word
        context.warnings.append(
            messages.KEYWORDS_BOTH_EDITED(
                settings=filenames.SETTINGS, word=filenames.STANDARDS_WORD
            )
        )
    changes.append(messages.KEYWORDS_CHANGED)
    table = {f"{name}_keywords": words for name, words in asdict(in_word).items()}
    return change_settings(context.layout.root / filenames.SETTINGS, **table)


def _apply_row(draft: Draft, row: dict[str, str], files: StandardsFiles) -> None:
    """Apply a row of the Word suggestion table. Input that cannot be applied is kept as typed."""
    rule = clean(row["rule"])
    suggestion_id = clean(row["id"]) or f"SUG-{digest(wording(rule), length=6)}"
    known = next(
        (
            suggestion
            for suggestion in draft.suggestions
            if suggestion.suggestion_id == suggestion_id
        ),
        None,
    )
    if known and known.decided:
        return
    suggestion = known or Suggestion(suggestion_id, row["type"], rule)
    kind = _parse_type(row["type"]) or suggestion.type
    if (rule or suggestion.suggested_rule, kind) != (suggestion.suggested_rule, suggestion.type):
        _check_match(draft.context, suggestion, rule)
        suggestion = replace(
            suggestion,
            suggested_rule=rule or suggestion.suggested_rule,
            type=kind,
            feedback_source="reader",
        )
    status = deciding.parse_status(row["status"])
    typed_status = "" if status == "pending" else row["status"]
    draft.put(
        suggestion := replace(
            suggestion,
            revised_rule=clean(row["revised"]),
            note=row["note"],
            typed_status=typed_status,
        )
    )
    if status is None:
        draft.context.warnings.append(
            messages.UNKNOWN_STATUS(path=files.word_path, id=suggestion_id, status=typed_status)
        )
    elif status != "pending":
        try:
            draft.decide(suggestion, status)
        except PapertasteError as error:
            draft.context.warnings.append(error.message)


def _parse_type(cell: str) -> str:
    """Return the suggestion type for a cell that holds its code, its label or its heading."""
    for name, kind in SUGGESTED_KINDS.items():
        if cell in (name, *kind.suggestion_label.both) or parse_section(cell) == kind.section:
            return name
    return ""


def _check_match(context: Context, suggestion: Suggestion, typed: str) -> None:
    """Warn if a rule's words were edited but its [match: ...] part, which decides, was not."""
    old, new = suggestion.rule, rule_of(typed, suggestion.rule.section)
    if new.words != typed and new.tree == old.tree and wording(new.words) != wording(old.words):
        context.warnings.append(messages.MATCH_UNCHANGED(id=suggestion.suggestion_id))


def _describe_rule_changes(before: str, after: str) -> Sequence[Text]:
    old, new = ({entry.key: entry for entry in entries(text)} for text in (before, after))
    return [
        message(section=messages.SECTIONS[entry.section], rule=entry.text)
        for message, present, absent in (
            (messages.RULE_REMOVED, old, new),
            (messages.RULE_ADDED, new, old),
        )
        for key, entry in present.items()
        if key not in absent
    ]


def _describe_problem(rule: Rule, files: StandardsFiles) -> Text:
    words = shortened(rule.text, 80)
    return messages.RULE_PROBLEM(
        path=files.markdown_path, line=rule.line, rule=words, problem=rule.problem
    )


def _rule_view(rule: Rule) -> RuleView:
    match, meaning = (render(rule.tree), describe(rule.tree)) if rule.tree else (None, None)
    return RuleView(
        rule.section, rule.text, rule.line, bool(rule.tree), match, meaning, rule.problem or None
    )


def _suggestion_view(suggestion: Suggestion, replayed: Replay) -> SuggestionView:
    return SuggestionView(
        suggestion_id=suggestion.suggestion_id,
        type=suggestion.type,
        suggested_rule=suggestion.suggested_rule,
        status=suggestion.typed_status or "pending",
        evidence_count=suggestion.evidence_count,
        confidence=suggestion.confidence,
        requires_manual_review=suggestion.requires_manual_review,
        feedback_source=suggestion.feedback_source,
        replay=replayed,
    )
