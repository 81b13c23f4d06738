"""Rules: the lines of the standards, each with the tree that enforces it or the reason for none."""

import re
from dataclasses import dataclass

from papertaste.boolean.match import is_matchable, matches
from papertaste.boolean.parse import parse
from papertaste.boolean.tree import And, Node, Not, Or, Term, leaves, render
from papertaste.errors import PapertasteError
from papertaste.i18n import NOTHING, QUOTED, Text
from papertaste.papers.designs import DESIGNS
from papertaste.papers.model import Paper
from papertaste.rules import messages
from papertaste.rules.kinds import KINDS, UNCERTAIN, RuleKind
from papertaste.rules.markdown import Section, entries
from papertaste.rules.prose import directive, understand, untranslated

MAX_PROSE = 500
_MATCH = re.compile(r"[\[［【]\s*(?:match|匹配)\s*[:：]", re.IGNORECASE)
_BOOLEAN = re.compile(r"\b(?:AND|OR|NOT)\b|\[\w+\]")


@dataclass(frozen=True)
class Rule:
    section: Section
    text: str
    line: int
    tree: Node | None
    problem: Text  # why it is not enforced, or only in part, with the remedy

    @property
    def kind(self) -> RuleKind:
        """A line under an unknown heading has no tree, so the kind that it gets here never acts."""
        return KINDS.get(self.section, UNCERTAIN)

    @property
    def words(self) -> str:
        """The rule as the reader would say it, without its Boolean."""
        return _MATCH.split(self.text)[0].strip() or self.text

    def applies_to(self, paper: Paper) -> bool:
        return self.tree is not None and matches(self.tree, paper)


def with_match(words: str, tree: Node) -> str:
    return f"{words} [match: {render(tree)}]"


def described(tree: Node) -> Text:
    """A tree in words, for a reader who does not read Boolean."""
    match tree:
        case Term(text, field):
            return (
                DESIGNS[text].name if field == "design" and text in DESIGNS else QUOTED(words=text)
            )
        case Not(part):
            return messages.NOT(part=described(part))
        case And(parts) | Or(parts):
            inner = [
                messages.GROUP(part=described(p)) if isinstance(p, And | Or) else described(p)
                for p in parts
            ]
            return (messages.AND if isinstance(tree, And) else messages.OR).join(inner)


def read_rules(markdown: str) -> list[Rule]:
    return [rule_of(e.text, e.section, e.line) for e in entries(markdown) if e.section != "notes"]


def rule_of(text: str, section: Section, line: int = 0) -> Rule:
    try:
        if section == "other":
            raise PapertasteError(messages.NO_SECTION)
        if len(parts := _MATCH.split(text, 1)) > 1:
            return Rule(section, text, line, _boolean(_closed(parts[1])), NOTHING)
        if _BOOLEAN.search(text) and not directive(text):
            return Rule(section, text, line, _boolean(text), NOTHING)
        if len(text) > MAX_PROSE:
            raise PapertasteError(messages.TOO_LONG(limit=MAX_PROSE))
        tree = understand(text, section)
        if not all(map(is_matchable, leaves(tree))):
            raise PapertasteError(messages.NO_TERMS)  # quotation marks around no word
    except PapertasteError as error:
        return Rule(section, text, line, None, messages.NOT_ENFORCED(cause=error.message))
    problem = messages.ONLY_CHINESE(words=chinese) if (chinese := untranslated(tree)) else NOTHING
    return Rule(section, text, line, tree, problem)


def _closed(text: str) -> str:
    text = text.rstrip(" .;。；")
    if not text.endswith(("]", "］", "】")):
        raise PapertasteError(messages.MATCH_NOT_CLOSED)
    return text[:-1]


def _boolean(text: str) -> Node:
    tree = parse(text)
    for term in leaves(tree):
        if not is_matchable(term):
            raise PapertasteError(
                messages.CANNOT_MATCH(term=render(term), designs=", ".join(DESIGNS))
            )
        if not term.field and term.text in ("and", "or", "not"):
            raise PapertasteError(
                messages.LOWER_CASE_OPERATOR(word=term.text, upper=term.text.upper())
            )
    return tree
