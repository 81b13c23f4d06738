"""Finding which cue governs which phrase in a clause."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import groupby

from papertaste.papers.text import HAN
from papertaste.wishes.items import NAMES, Item
from papertaste.wishes.phrases import Phrase
from papertaste.wishes.scanning import Clause

_IN_A_PHRASE = (*NAMES, "gloss", "non", "or", "and", "comma", "of", "noun")
_CUES = "want exclude fewer praise blame not lack if only again over under self fine".split()
_AGAINST = ("exclude", "fewer", "blame")
# These are always said of what stands before them.
_BACKWARD = ("no place", "belong", "yes", "over my head", "clog", "flood", "clutter", "would be")
# Before a name, these turn "no use" into "no use for X": the paper lacks X.
_TOWARDS = ("对", "对于", "和", "跟", "与")


@dataclass(frozen=True)
class Force:
    """What the cues around a phrase do to it.

    `kind` is one of:
      "ask"      a request: "I want", "skip"
      "opinion"  praise or blame
      "compared" one side of "X rather than Y"
      "absent"   a bare "no" or "not"
      "lack"     it is missing, or wished for
      "again"    it describes the paper
      "self"     the reader speaks of themselves
      "spare"    it is only not to be excluded
      ""         there is no cue
    """

    kind: str = ""
    sign: int = 0
    only: bool = False
    cues: tuple[Item, ...] = ()
    trails: bool = False  # the cues stand after the phrase

    @property
    def words(self) -> str:
        return " ".join(cue.text for cue in self.cues)


@dataclass(frozen=True)
class Mention:
    phrase: Phrase
    force: Force
    leads: bool = False  # it stands before a cue that governs something else


def force_of(items: Sequence[Item]) -> Force:
    """Combine cues that stand together, such as "do not want any more"."""
    cues = tuple(item for item in items if item.role in _CUES)
    roles = [cue.role for cue in cues]
    base = Force(only="only" in roles and "not" not in roles, cues=cues)
    if "if" in roles or ("lack" in roles and not {"exclude", "fewer"} & set(roles)):
        return replace(base, kind="lack", sign=1, only=False)
    polar = [n for n, role in enumerate(roles) if role in (*_AGAINST, "want", "praise")]
    if not polar:
        return replace(base, **_without_polar_cue(roles))  # type: ignore[arg-type]
    against = [n for n in polar if roles[n] in _AGAINST]
    kind = "opinion" if all(roles[n] in ("praise", "blame") for n in polar) else "ask"
    deciding = against[-1] if against else polar[-1]
    # "Do not exclude" and 不要排除 are both double negations.
    negations = sum(cue.role == "not" or cue.text in ("不要", "stop") for cue in cues[:deciding])
    if against and negations % 2:
        return replace(base, kind="spare")
    trailing_no = not against and roles[-1] == "not" and not negations
    sign = -1 if against or negations % 2 or trailing_no else 1
    return replace(base, kind=kind, sign=sign, only=base.only and sign > 0)


def _without_polar_cue(roles: list[str]) -> dict[str, object]:
    if "fine" in roles:
        return {"kind": "spare"}
    if "not" in roles:
        # "We don't do X" is a request, and "no X" may only describe the paper.
        return {"kind": "ask" if "self" in roles else "absent", "sign": -1}
    if "over" in roles or "under" in roles:
        return {"kind": "compared", "sign": -1}
    if "self" in roles:
        return {"kind": "self", "sign": 1}
    return {"kind": "again"} if "again" in roles else {}


def mentions(clause: Clause) -> Iterator[Mention]:
    """Each phrase of a clause with its force.

    A phrase is governed by the cues before it. Cues that end the clause govern what precedes them,
    as in "bipolar no" and 综述不要.
    """
    parts = _parts(_with_inner_negations(clause.items))
    places = [n for n, (is_phrase, _) in enumerate(parts) if is_phrase]
    current = Force()
    for order, place in enumerate(places):
        start = places[order - 1] + 1 if order else 0
        end = places[order + 1] if order + 1 < len(places) else len(parts)
        before, after = (
            [item for _, items in parts[span] for item in items]
            for span in (slice(start, place), slice(place + 1, end))
        )
        items, own, following = parts[place][1], force_of(before), force_of(after)
        is_last = order + 1 == len(places)
        if own.cues and not (order and _looks_back(own, before)):
            current = own if own.kind or not current.kind else replace(current, only=own.only)
        elif order and own.cues and items[0].role == "comma":
            current = own  # "X would be welcome, Y too"
        elif order and (own.cues or any(item.role == "is" for item in before)):
            current = Force()
        force = current
        if following.cues and (is_last or _looks_back(following, after)):
            force = _with_trailing(force, following, items[0].text in _TOWARDS)
        elif any(cue.role == "over" for cue in following.cues) and not force.kind:
            force = Force("compared", 1, cues=following.cues)
        yield Mention(
            Phrase(items), force, leads=not force.cues and not is_last and bool(following.cues)
        )


def _looks_back(force: Force, items: Sequence[Item]) -> bool:
    """Whether cues between two phrases are said of the first: "X is useless in Y"."""
    after_is = any(item.role == "is" for item in items[:1]) and not HAN.search(items[0].text)
    return after_is or any(cue.text.startswith(_BACKWARD) for cue in force.cues)


def _with_trailing(force: Force, trailing: Force, towards: bool) -> Force:
    if towards and not force.cues and trailing.kind == "opinion" and trailing.sign < 0:
        return replace(trailing, kind="lack", sign=1)
    if force.kind == "lack":
        return force
    trailing = replace(trailing, trails=True)
    if trailing.kind == "absent" and trailing.words in ("isn't", "aren't"):
        trailing = replace(trailing, kind="opinion")  # "Prompt tricks aren't research"
    if trailing.kind in ("", "again", "self"):
        # "Hay fever only", "insulin again". A trailing "I" says little.
        kind = force.kind or ("" if trailing.kind == "self" else trailing.kind)
        return replace(
            force, kind=kind, only=force.only or trailing.only, cues=force.cues + trailing.cues
        )
    if force.sign < 0 and trailing.sign > 0:
        is_decided = force.kind in ("ask", "compared")
        return force if is_decided else replace(trailing, sign=-1, kind="absent")
    return replace(
        trailing,
        only=trailing.only or (force.only and trailing.sign > 0),
        cues=force.cues + trailing.cues,
    )


def _with_inner_negations(items: Sequence[Item]) -> list[Item]:
    """Mark the "without" of "exclude trials without placebo", which belongs to the phrase."""
    marked: list[Item] = []
    for n, item in enumerate(items):
        asked = any(other.role in ("exclude", "fewer", "want") for other in items[:n])
        named_next = any(other.role in NAMES for other in items[n + 1 : n + 3])
        after_noun = n > 0 and items[n - 1].role in (*NAMES, "noun", "of", "is")
        chinese = item.text in ("没有", "没", "缺乏", "缺少", "不涉及") and any(
            o.text == "的" for o in items[n:]
        )
        inner = (item.text in ("without", "lacking") and after_noun) or (
            chinese and (asked or force_of(items[n + 1 :]).kind == "ask")
        )
        inner = inner or (
            item.text in ("no", "not")
            and asked
            and after_noun
            and items[n - 1].role in ("of", "is")
        )
        prefers = item.text == "to" and any(o.text.startswith("prefer") for o in items[:n])
        if (item.text == "over" or prefers) and named_next and after_noun:
            item = Item("over", item.text)
        if item.text in ("for", "with") and any(other.role == "under" for other in items[:n]):
            item = Item("want", item.text)  # "swap X for Y"
        marked.append(Item("non", item.text) if inner and named_next else item)
    return marked


def _parts(items: Sequence[Item]) -> list[tuple[bool, list[Item]]]:
    """Runs of items, each with whether it is a phrase."""
    runs = (list(run) for _, run in groupby(items, lambda item: item.role in _IN_A_PHRASE))
    return [(bool(Phrase(run).names()), run) for run in runs]
