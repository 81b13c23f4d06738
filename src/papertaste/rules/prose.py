"""Turning a rule in ordinary English or Chinese into a Boolean tree.

A rule is read as any wish is. An exclusion is refused, with the reason, if the reading has a doubt.
"""

from typing import NoReturn

from papertaste.boolean.tree import And, Node, Not, Or, Term, all_of, any_of, leaves, render
from papertaste.errors import PapertasteError
from papertaste.i18n import SENTENCES, Text
from papertaste.papers.text import HAN
from papertaste.rules import messages
from papertaste.rules.kinds import KINDS, RuleKind
from papertaste.wishes.grounding import Grounder, as_words
from papertaste.wishes.messages import EITHER_OR_BOTH, NEEDS_JUDGEMENT, TWO_READINGS
from papertaste.wishes.model import HAS_CODE, JUDGEMENT, Glossary, Reading, Wish
from papertaste.wishes.naming import describe
from papertaste.wishes.reading import read_statement
from papertaste.wishes.scanning import glosses
from papertaste.wishes.vocabulary import Vocabulary


def directive(text: str) -> str | None:
    """Return the section that a sentence asks for by its own words, whatever its heading."""
    return read_statement(text).section or None


def understand(text: str, kind: RuleKind, glossary: Glossary = ()) -> tuple[Node, str]:
    """Return the papers that a rule is about, and any Chinese in it that has no translation.

    Raise an error that says why if the rule is not clear.
    """
    reading = read_statement(text, "less" if kind.direction < 0 else "more", literal=True)
    if not reading.wishes:
        _refuse(reading.doubts[0] if reading.doubts else messages.NO_TERMS)
    _check_section(reading, kind)
    targets = list(map(_target, reading.wishes))
    tree = any_of(targets)
    if judgement := next((term for term in leaves(tree) if term.field == JUDGEMENT), None):
        _refuse(NEEDS_JUDGEMENT(words=judgement.text))
    # A rule must mean the same tomorrow, so the library has no say in its translation.
    grounder = Grounder(Vocabulary([]), glossary + glosses(text), sure_only=kind.bars)
    chinese_only = next(filter(None, (untranslated(grounder.tree(t)) for t in targets)), "")
    if not kind.bars:
        return as_words(grounder.tree(tree)), chinese_only
    if any(Not(HAS_CODE) in _parts(target) for target in targets):
        raise PapertasteError(messages.CODE_IS_NEVER_ABSENT)
    if reading.doubts:
        _refuse_with_readings(reading.doubts[0], targets, grounder)
    if not _has_footing(tree):
        _refuse(messages.ONLY_ABSENCE)
    tree = grounder.tree(tree)
    if chinese := next(filter(None, map(untranslated, _exceptions(tree))), ""):
        _refuse(messages.CHINESE_EXCEPTION(words=chinese))
    return tree, chinese_only


def untranslated(tree: Node) -> str:
    """Return the first Chinese term that has no English as its alternative, if there is one."""
    match tree:
        case Term(text, field):
            return text if HAN.search(text) and not field else ""
        case Not(part):
            return untranslated(part)
        case And(parts):
            return next(filter(None, map(untranslated, parts)), "")
        case Or(parts):
            chinese = list(map(untranslated, parts))
            return chinese[0] if all(chinese) else ""


def _refuse(cause: Text) -> NoReturn:
    raise PapertasteError(messages.with_remedy(cause))


def _refuse_with_readings(doubt: Text, targets: list[Node], grounder: Grounder) -> NoReturn:
    """Offer the Boolean of each way in which a rule can be read."""
    if doubt not in (EITHER_OR_BOTH, TWO_READINGS):
        _refuse(doubt)
    readings = [any_of(targets)]
    readings += [all_of(targets)] * (doubt == EITHER_OR_BOTH and len(targets) > 1)
    offers = [
        messages.IF_YOU_MEAN(name=describe(tree), match=render(grounder.tree(tree)))
        for tree in readings
        if _has_footing(tree)
    ]
    if len(offers) < 2:
        offers.append(messages.OTHERWISE_SPELL_OUT if offers else messages.SPELL_OUT)
    raise PapertasteError(SENTENCES.join([doubt, *offers]))


def _parts(tree: Node) -> tuple[Node, ...]:
    return tree.parts if isinstance(tree, And) else (tree,)


def _check_section(reading: Reading, kind: RuleKind) -> None:
    opposite = any(wish.sign * kind.direction < 0 for wish in reading.wishes)
    milder = kind.bars and reading.section and not KINDS[reading.section].bars
    if opposite or milder:
        raise PapertasteError(messages.WRONG_SECTION(section=kind.heading))


def _target(wish: Wish) -> Node:
    return all_of([wish.target, *filter(None, [wish.scope])])


def _has_footing(tree: Node) -> bool:
    """Check that a paper must have something to match, and not merely lack something."""
    if isinstance(tree, And | Or):
        return (any if isinstance(tree, And) else all)(map(_has_footing, tree.parts))
    return not isinstance(tree, Not)


def _exceptions(tree: Node) -> list[Node]:
    if isinstance(tree, And | Or):
        return [found for part in tree.parts for found in _exceptions(part)]
    return [tree.part] if isinstance(tree, Not) else []
