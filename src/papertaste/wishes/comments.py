"""Reading a comment on a marked paper.

The mark and the paper settle most of what grammar leaves open. On a drop, a thing that the paper
has is unwanted, and a thing that it is said to lack is wanted.
"""

import re
from collections.abc import Iterator
from functools import lru_cache

from papertaste.boolean.match import holds
from papertaste.boolean.tree import Not, Term, leaves
from papertaste.papers.model import Paper
from papertaste.papers.text import folded, tokens
from papertaste.wishes.grammar import Force, force_of, mentions
from papertaste.wishes.grounding import presence
from papertaste.wishes.model import Glossary, Remark, Wish, kind_of
from papertaste.wishes.phrases import Name
from papertaste.wishes.reading import MOST_WISHES
from papertaste.wishes.scanning import LONGEST, NAMES, Clause, clauses_of
from papertaste.wishes.tone import tone
from papertaste.wishes.words.cues import ALREADY_READ

# How much a paper must say of a subject to have it, and to be about it.
_HAS, _IS_ABOUT = 0.3, 0.7
_TRIAL = Term("trial", "design")


@lru_cache(maxsize=1 << 13)
def read_comment(comment: str, score: int, paper: Paper, glossary: Glossary = ()) -> Remark:
    """The tone of a comment, and the wishes that explain a verdict of this score."""
    if not comment:
        return Remark()
    comment = comment[:LONGEST]
    wishes: dict[str, Wish] = {}
    for name, force, clause in _named(clauses_of(comment), score) if score else ():
        if sign := _sign(name, force, clause, score, _presence(name, paper, glossary)):
            tree, sign = (
                (name.tree.part, -sign)
                if isinstance(name.tree, Not) and kind_of(next(leaves(name.tree))) != "facet"
                else (name.tree, sign)
            )
            wish = Wish("more" if sign > 0 else "less", tree)
            wishes.setdefault(wish.key, wish)
    already_read = bool(re.search(ALREADY_READ, folded(comment).strip(" .!。")))
    return Remark(tone(comment), tuple(wishes.values())[:MOST_WISHES], already_read)


def _named(clauses: list[Clause], score: int) -> Iterator[tuple[Name, Force, Clause]]:
    for clause, following in zip(clauses, [*clauses[1:], None], strict=True):
        if clause.has("doubt") and not clause.has("if"):
            continue
        # In "oncology, not my field", the verdict stands in a clause of its own.
        verdict = (
            force_of(following.items)
            if following and not following.has(*NAMES[::2], "facet")
            else Force()
        )
        adopts = (
            verdict.kind == "ask"
            and verdict.sign * score > 0
            and following
            and following.opener == "comma"
        )
        for mention in mentions(clause):
            force = verdict if adopts and mention.force.kind in ("", "again") else mention.force
            names = mention.phrase.names()
            for name in names:
                if name.tree != _TRIAL or len(names) == 1:
                    yield name, force, clause


def _presence(name: Name, paper: Paper, glossary: Glossary) -> float | None:
    """How far the paper is what the name says, from 0 to 1. None if that is not known."""
    if all(kind_of(term) == "subject" for term in leaves(name.tree)):
        if paper.title or paper.abstract:
            return presence(name.tree, paper, glossary)
        return None
    verdict = holds(name.tree, paper)
    return None if verdict is None else float(verdict)


def _sign(name: Name, force: Force, clause: Clause, score: int, present: float | None) -> int:
    """1 for more, -1 for less, and 0 when in doubt."""
    is_subject = any(
        kind_of(term) == "subject" and not term.field for term in leaves(name.tree)
    ) and not any(kind_of(term) == "facet" for term in leaves(name.tree))
    if force.kind == "spare" or (
        clause.conceded
        and force.kind != "ask"
        and not (force.kind == "opinion" and force.sign * score > 0)
    ):
        return 0
    if is_subject and present is None:
        # Of a paper known only by its id, a name of several words is taken to be true.
        words = len(tokens(next(leaves(name.tree)).text))
        present = float(
            words > 1 and not name.is_general and force.kind not in ("ask", "lack", "absent")
        )
    if (
        name.is_general
        and (force.kind not in ("ask", "lack") or len(next(leaves(name.tree)).text.split()) < 2)
        and (present or 0) < _IS_ABOUT
    ):
        return 0
    if is_subject:
        return _sign_of_subject(force, score, present or 0)
    sign = _sign_of_facet(force, score, name.merit, present)
    # Nobody asks for smaller samples, unless in so many words.
    return 0 if sign * name.merit < 0 and force.kind != "ask" else sign


def _sign_of_subject(force: Force, score: int, present: float) -> int:
    if force.kind == "ask":
        # Asking for more of what the dropped paper is about is sarcasm or a misreading.
        return 0 if score < 0 < force.sign and present >= _IS_ABOUT else force.sign
    if score > 0:
        praised = force.kind in ("", "self", "again", "compared") or (
            force.kind == "opinion" and force.sign > 0
        )
        return int(praised and present >= _IS_ABOUT)
    if force.kind == "lack":
        return int(present < _IS_ABOUT)
    if force.kind == "absent":
        if present < _IS_ABOUT:
            return 1
        return -1 if force.words in ("no", "别") else 0
    if force.kind in ("self", "compared") and present < _HAS:
        return 1
    if force.kind == "opinion" and force.sign > 0:
        return 0
    return -int(present >= _HAS)


def _sign_of_facet(force: Force, score: int, merit: int, present: float | None) -> int:
    if force.kind in ("ask", "compared"):
        return 0 if score < 0 < force.sign and present and merit <= 0 else force.sign
    if force.kind == "opinion":
        return force.sign if force.sign * score > 0 or merit < 0 else 0
    if force.kind in ("absent", "lack"):
        if merit:
            return merit if score < 0 or force.kind == "lack" else 0
        if score > 0:
            return 0
        return -1 if present and force.kind == "absent" else 1
    if force.kind == "self" and score < 0 and not present:
        return 1
    if score > 0:
        return 0 if merit < 0 or present == 0 else 1
    return -1
