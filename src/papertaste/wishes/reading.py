"""Reading a statement: a request, a rule, a line of the profile or a topic."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from functools import lru_cache
from itertools import zip_longest

from papertaste.boolean.tree import Node, all_of, any_of, leaves, negated
from papertaste.i18n import Text
from papertaste.papers.text import folded
from papertaste.wishes import messages
from papertaste.wishes.grammar import Force, Mention, force_of, mentions
from papertaste.wishes.items import NAMES, Item
from papertaste.wishes.leaning import leaning
from papertaste.wishes.model import Direction, Reading, Wish, kind_of, workable
from papertaste.wishes.phrases import Phrase
from papertaste.wishes.scanning import LONGEST, Clause, clauses_of
from papertaste.wishes.talk import without_talk
from papertaste.wishes.words.cues import MOVED_ON, RETRACTION, RULE_VERBS

PRIORITY, DOWNRANK, EXCLUSION = "priority", "downrank", "exclusion"
MOST_WISHES = 12  # in one statement
_HOW = r"怎么(?!样)|怎样|如何|^how (?:do|does|to|should)\b"
_HARMLESS = """please always should must have has had to by me ever now
    以后 今后 从此 统统 就 请 都 一律 严格 直接 了 把 将 有 做 进行 相对 适当""".split()


@lru_cache(maxsize=1 << 10)
def read_statement(
    text: str, default: Direction | None = None, *, literal: bool = False
) -> Reading:
    """Read the wishes in some words.

    A name with no cue takes the `default` direction, if there is one. With `literal`, a name keeps
    all its words, as a rule needs.
    """
    if not default and (back := re.fullmatch(RETRACTION, folded(text[:LONGEST]).strip(" .!。"))):
        named = read_statement(back[back.lastindex or 0], "more").wishes
        return Reading(not_understood=(text,), retracted=named)
    reader, clauses = _Reader(default, literal), clauses_of(text)
    # If nothing else is named, a word of talk may be the subject, as in "more on falls".
    plain = [] if default else without_talk(clauses)
    clauses = plain if any(clause.names for clause in plain) else clauses
    for clause in _joined(clauses if default else _in_the_present(clauses)):
        reader.read(clause)
    found = (_except(wish, reader.exceptions) for wish in reader.wishes)
    wishes = tuple(
        {wish.id: wish for wish in (found if literal else map(workable, found))}.values()
    )
    if len(text) > LONGEST or len(wishes) > MOST_WISHES:
        return Reading(not_understood=(text,), doubts=(messages.TOO_MUCH(most=MOST_WISHES),))
    return Reading(
        wishes,
        tuple(reader.unread) if wishes else (text,),
        *reader.section,
        tuple(reader.doubts),
        reader.is_request,
    )


def _except(wish: Wish, exceptions: list[Node]) -> Wish:
    return replace(wish, target=all_of([wish.target, *map(negated, exceptions)]))


def _in_the_present(clauses: list[Clause]) -> list[Clause]:
    """Leave out what the reader used to want. If they say that it is over, they want less of it."""
    kept = []
    for clause, following in zip_longest(clauses, clauses[1:]):
        if not clause.is_past:
            kept.append(clause)
        elif following and not following.has(*NAMES) and re.search(MOVED_ON, following.text):
            names = [item for item in clause.items if item.role in (*NAMES, "or", "and")]
            kept.append(replace(clause, items=[Item("fewer", "less"), *names]))
    return kept


def _joined(clauses: list[Clause]) -> list[Clause]:
    """Join a list that commas have cut, and a name with the verdict after it: "Reviews, no thanks"."""
    joined: list[Clause] = []
    for clause in clauses:
        last = joined[-1] if joined and clause.opener == "comma" else None
        is_list = last and last.has(*NAMES) and _is_bare(clause) and clause.has(*NAMES)
        names_first = clause.items[0].role in NAMES or not clause.has(*NAMES)
        awaited = last and _is_bare(last) and names_first and not _is_scope(last)
        introduced = last and not last.has(*NAMES) and _is_bare(clause)
        if last and (is_list or awaited or introduced):
            last.items += [Item("comma", ","), *clause.items]
            last.text += f", {clause.text}"
        else:
            joined.append(replace(clause, items=list(clause.items)))
    return joined


def _is_bare(clause: Clause) -> bool:
    return not force_of(clause.items).cues and not clause.has("is", "doubt")


def _is_scope(clause: Clause) -> bool:
    """Whether a clause only says which papers the next is about: "For migraine", 偏头痛方面."""
    first, last = clause.items[0].text, clause.items[-1].text
    framed = first in ("for", "in", "within", "on", "among", "对于", "关于") or last in (
        "方面",
        "领域",
    )
    return framed and _is_bare(clause) and clause.has("word", "exact")


@dataclass
class _Reader:
    default: Direction | None
    literal: bool
    wishes: list[Wish] = field(default_factory=list)
    unread: list[str] = field(default_factory=list)
    exceptions: list[Node] = field(default_factory=list)
    doubts: list[Text] = field(default_factory=list)
    section: tuple[str, bool] = ("", False)
    scope: Node | None = None
    is_request: bool = False

    def read(self, clause: Clause) -> None:
        self.scope = None if clause.opener == "stop" else self.scope
        if clause.opener == "because" and self.wishes:
            return
        if clause.opener == "unless" or clause.items[-1].text == "除外":
            self._read_exception(clause)
        elif _is_scope(clause) and not self.default:
            self.scope = any_of(Phrase(clause.items).alternatives())
        elif hedge := next((item for item in clause.items if item.role == "doubt"), None):
            self.doubts.append(messages.HEDGED(words=hedge.text))
            self._read_request(clause) if self.default else self.unread.append(clause.text)
        elif clause.opener != "although":
            self._read_request(clause)

    def _read_exception(self, clause: Clause) -> None:
        """Any one of an exception's names spares a paper, so that a misreading spares too many."""
        items = [item for item in clause.items if item.text != "除外"]
        names = [name.tree for name in Phrase(items).names()]
        self.exceptions += names
        if not names:
            self.doubts.append(messages.TWO_READINGS)

    def _read_request(self, clause: Clause) -> None:
        found, count = list(mentions(clause)), len(self.wishes)
        scope = self.scope
        for mention in found:
            mention.phrase.literal = self.literal
            direction = self._direction(mention.force)
            if clause.names and not (mention.leads and _names_facets(found[-1])):
                direction = _settled(direction, mention, clause)
            if not direction and _is_only_a_source(clause):
                direction = "more"  # "Papers by Okafor"
            trees = list(self._targets(mention))
            if mention.leads and trees and _names_facets(found[-1]):
                scope = any_of(trees)  # 偏头痛只看随机对照试验
            elif direction:
                self.is_request |= (
                    bool(trees)
                    and mention.force.kind != "opinion"
                    and bool(mention.force.cues or self.default)
                )
                self.wishes += [Wish(direction, tree, scope) for tree in trees]
                self.section = (
                    self.section if self.section[0] or not trees else _section(mention.force)
                )
            self.doubts += mention.phrase.doubts
        # A word that was passed over may change the meaning, as "all but" or 以外 does.
        skipped = [i for i in clause.items if i.role == "filler" and i.text not in _HARMLESS]
        # So may a second cue, as in "Exclude studies that are not trials".
        is_qualified = clause.has("exclude", "fewer") and clause.has("not", "only", "lack", "if")
        if skipped:
            self.doubts.append(messages.PASSED_OVER(words=skipped[0].text))
        if (
            is_qualified
            or len(found) != 1
            or clause.opener == "but"
            or clause.has("praise", "blame")
        ):
            self.doubts.append(messages.TWO_READINGS)
        if len(self.wishes) == count and clause.has("word", "exact", "facet"):
            self.unread.append(clause.text)

    def _direction(self, force: Force) -> Direction | None:
        if force.kind == "spare" or (
            self.default and any(c.role == "over" for c in force.cues) and force.sign < 0
        ):
            return None
        if force.kind == "lack" and self.default == "less":
            return None
        if force.kind == "again" or (force.kind == "self" and self.default):
            return self.default or (
                None if force.words.startswith(("只有", "仅有", "pure", "纯")) else "less"
            )
        if force.only and force.sign >= 0:
            return "less" if self.default == "less" and not force.kind else "only"
        return "more" if force.sign > 0 else "less" if force.sign < 0 else self.default

    def _targets(self, mention: Mention) -> Iterator[Node]:
        """General words alone, such as "safety", count only where they are asked for."""
        general = {name.tree for name in mention.phrase.names() if name.is_general}
        asked = (
            self.default
            or mention.force.kind in ("ask", "compared", "absent", "lack")
            or mention.force.only
        )
        for tree in mention.phrase.alternatives():
            if asked or not general.issuperset(leaves(tree)):
                yield tree


def _settled(direction: Direction | None, mention: Mention, clause: Clause) -> Direction | None:
    """Let the classifier correct the grammar, unless the grammar explains every word."""
    if mention.force.kind == "spare" or (
        direction and mention.force.kind == "ask" and clause.is_plain
    ):
        return direction
    if not direction and not force_of(clause.items).cues and re.search(_HOW, clause.text):
        return None  # a question about a subject asks for no papers
    sign = 0 if not direction or mention.leads else -1 if direction == "less" else 1
    is_firm = bool(sign) and (mention.force.kind in ("ask", "compared") or mention.force.only)
    settled = leaning(clause, mention.phrase.items, "statements").settle(sign, is_firm=is_firm)
    return (
        None if not settled else direction if settled == sign else "more" if settled > 0 else "less"
    )


def _is_only_a_source(clause: Clause) -> bool:
    """Whether all that was written is "papers by" an author, or the like."""
    fields = {term.field for item in clause.names if item.tree for term in leaves(item.tree)}
    rest = {item.role for item in clause.items} - {"exact", "noun", "of", "and", "or"}
    is_whole = not re.search(r"[,;?]|\bbut\b", clause.source)
    return is_whole and not rest and bool(fields) and fields <= {"au", "ta"}


def _names_facets(mention: Mention) -> bool:
    terms = (term for name in mention.phrase.names() for term in leaves(name.tree))
    return any(kind_of(term) == "facet" for term in terms)


def _section(force: Force) -> tuple[str, bool]:
    """The kind of rule that some cues suit, and whether they use a verb of rules."""
    if force.sign == 0 and not force.only:
        return "", False
    named = next((name for name, verbs in RULE_VERBS.items() if re.search(verbs, force.words)), "")
    if force.sign >= 0:
        return PRIORITY, named == PRIORITY
    is_mild = any(cue.role == "fewer" for cue in force.cues)
    return DOWNRANK if is_mild else EXCLUSION, named in (DOWNRANK, EXCLUSION)
