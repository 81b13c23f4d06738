"""What a reader's words ask for."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Literal

from papertaste.boolean.tree import And, Node, Not, Term, all_of, leaves, render
from papertaste.i18n import Text
from papertaste.papers.identity import digest
from papertaste.papers.text import stems

Direction = Literal["more", "less", "only"]
TargetKind = Literal["subject", "facet", "author", "journal", "judgement"]

# The reader's own translations: each term with its English names.
Glossary = tuple[tuple[str, tuple[str, ...]], ...]
# What a language model found: for the words of a judgement, the ids of the papers that it fits,
# each with the words of its abstract that show it.
Judged = Mapping[str, Mapping[str, str]]

ABOUT = 0.5  # the degree from which a paper counts as concerned by a wish
RECENT_YEARS = 5
# The field of a term that only a person or a language model can judge, such as "industry-funded".
JUDGEMENT = "judgement"
HAS_CODE = Term("yes", "code")
_SUBJECT_FIELDS = ("", "all", "tw", "tiab", "ti", "ab", "mh", "majr")
_KINDS: dict[str, TargetKind] = {"au": "author", "ta": "journal", JUDGEMENT: "judgement"}


def kind_of(term: Term) -> TargetKind:
    field = term.field.partition(":")[0]
    return "subject" if field in _SUBJECT_FIELDS else _KINDS.get(field, "facet")


@dataclass(frozen=True)
class Wish:
    """A direction, and the papers that it is about.

    The target is a Boolean tree in the reader's own words. With a `scope`, the wish concerns only
    papers on that subject.
    """

    direction: Direction
    target: Node
    scope: Node | None = None

    @property
    def sign(self) -> int:
        return -1 if self.direction == "less" else 1

    @property
    def kind(self) -> TargetKind:
        """The kind of its target. Of several kinds, the one that says most about the wish."""
        kinds = set(map(kind_of, leaves(self.target)))
        order: tuple[TargetKind, ...] = ("judgement", "author", "journal", "subject", "facet")
        return next(kind for kind in order if kind in kinds)

    @property
    def key(self) -> str:
        """The same for wishes on the same papers, whatever their direction, case or plurals."""
        return digest(
            *(render(tree, _plain) for tree in (self.target, self.scope) if tree), length=8
        )

    @property
    def id(self) -> str:
        return f"wish-{digest(self.direction, self.key, length=6)}"

    def opposes(self, other: "Wish") -> bool:
        return self.sign != other.sign and self.key == other.key


def workable(wish: Wish) -> Wish:
    """Turn a wish against papers without code into one for papers with it.

    No paper is ever known to lack code, so the first could move none.
    """
    parts = wish.target.parts if isinstance(wish.target, And) else (wish.target,)
    if wish.direction == "less" and Not(HAS_CODE) in parts:
        rest = [part for part in (*parts, wish.scope) if part and part != Not(HAS_CODE)]
        return Wish("more", HAS_CODE, all_of(rest) if rest else None)
    is_only_code = wish.direction == "only" and wish.target == HAS_CODE
    return Wish("more", HAS_CODE, wish.scope) if is_only_code else wish


@dataclass(frozen=True)
class ActiveWish:
    """A wish in force. Its `weight`, from 0 to 1, says how sure it is."""

    wish: Wish
    words: str  # the reader's own
    weight: float = 1
    # "kept" and "dropped" are for a comment on such a paper. An "inferred" one quotes nobody.
    origin: Literal["said", "kept", "dropped", "inferred"] = "said"


def _plain(term: Term) -> str:
    words = " ".join(stems(term.text)) if kind_of(term) == "subject" else term.text.casefold()
    return f"{words}[{term.field}]"


@dataclass(frozen=True)
class Reading:
    """What was made of some words."""

    wishes: tuple[Wish, ...] = ()
    not_understood: tuple[str, ...] = ()  # the clauses that named something and gave no wish
    section: str = ""  # the kind of rule that it suits: "downrank" for "fewer reviews"
    asks_for_rule: bool = False  # it uses a verb of rules, as "Exclude reviews" does
    doubts: tuple[Text, ...] = ()  # why it is too unsure to bar a paper
    is_request: bool = True  # false if it only praises or blames
    retracted: tuple[Wish, ...] = ()  # what "forget what I said about" names


@dataclass(frozen=True)
class Remark:
    """What a comment says of the paper that it stands beside."""

    tone: int = 0  # 1 praise, -1 rejection, 0 neither or not sure
    wishes: tuple[Wish, ...] = ()
    already_read: bool = False

    @property
    def is_only_already_read(self) -> bool:
        return self.already_read and not self.wishes and self.tone >= 0
