"""Reading an evaluation of the summary: its issue, the clusters that it names, and its wishes.

A statement either changes the ranking at once or suggests a rule, never both. So a suggestion
that is pending, rejected or undone leaves the ranking as it was.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import cast

from papertaste.boolean.match import applies
from papertaste.boolean.parse import parse
from papertaste.boolean.tree import Node, Term, all_of, any_of, negated, render
from papertaste.papers.designs import whole
from papertaste.papers.identity import digest
from papertaste.papers.text import clean, folded, shortened, terms
from papertaste.taste import mentions
from papertaste.taste.model import Adjustment, Cluster, Evaluation, Issue
from papertaste.taste.summary_messages import SET_ASIDE
from papertaste.wishes.effects import Checker
from papertaste.wishes.model import Wish
from papertaste.wishes.reading import read_statement
from papertaste.wishes.scanning import sentences
from papertaste.wishes.tone import is_doubtful, is_negated
from papertaste.wishes.words.cues import RULE_VERBS
from papertaste.wishes.words.summary_cues import (
    ALSO,
    REMOVE_STATEMENT,
    SHORT_ANSWERS,
    SUMMARY_CUES,
    THIS_ONE,
)

_CLINICAL = Wish(
    "only", parse("trial[design] OR observational[design] OR systematic[design] OR patient OR 患者")
)
_CLAUSE = re.compile(r"[,，]|\b(?:but|however)\b|但是?|不过", re.IGNORECASE)
_FILLER = re.compile(r"not interested in|any ?more|\b(?:i|am|is|that|this|my|in)\b|我")
_RULE_VERB = re.compile("|".join(RULE_VERBS.values()))
_MOST_STATEMENTS, _LONGEST, _MOST_READ = 50, 500, 10_000
_NEED_A_TARGET = ("retire", "split_suggested", "mark_ambiguous", "needs_more_feedback")
_WHOLE_INTEREST = 0.7  # a name that fits this share of an interest's keeps names all of it

_Cue = tuple[Issue, Adjustment, re.Match[str]]


def interpret(
    said: Evaluation, clusters: Sequence[Cluster], checker: Checker | None = None
) -> Iterator[Evaluation]:
    """Yield one record for each point in `said.text`. `said` tells where and when it was said.

    Words typed beside a statement are about its cluster, unless they clearly name another.

    A record that asks for a rule has the rule's section as its `wish`, and no `wish_match` yet.
    """
    read, unread = said.text[:_MOST_READ], clean(said.text[_MOST_READ:])
    statements = list(dict.fromkeys(_statements(read)))
    if unread:  # half a sentence may mean the opposite of the whole
        unread = "".join(statements[-1:]) + unread
        del statements[-1:]
    for text in statements[:_MOST_STATEMENTS]:
        points = _points(replace(said, text=text), clusters, checker or Checker())
        for number, point in enumerate(points):
            yield replace(point, id=_id(said, text + "+" * number))
    if rest := "; ".join(filter(None, [*statements[_MOST_STATEMENTS:], unread])):
        yield replace(said, text=rest, id=_id(said, rest))  # kept as a remark


def _id(said: Evaluation, text: str) -> str:
    row = [said.about] if said.about else []
    return f"meta-{digest(said.occasion, folded(text), *row, length=8)}"


def scope_of(clusters: Sequence[Cluster]) -> Node | None:
    """Return the subjects of some clusters as one Boolean."""
    trees = [c.topic_tree for c in clusters if c.topic_tree]
    trees += [Term(c.subject) for c in clusters if c.subject]
    return any_of(list({folded(render(tree)): tree for tree in trees}.values())) if trees else None


def scoped(wish: Wish, clusters: Sequence[Cluster]) -> Wish:
    """Confine a wish to some clusters. A further subject is wanted wherever it is found."""
    scope = scope_of(clusters)
    is_free = wish.direction == "more" and wish.kind == "subject"
    return replace(wish, scope=scope) if scope and not is_free else wish


def _statements(text: str) -> Iterator[str]:
    """Yield sentences, cut again where a further clause judges the summary or asks for a rule."""
    for sentence in sentences(text):
        start, has_point, position = 0, False, 0
        for cut in [*_CLAUSE.finditer(sentence), None]:
            clause = sentence[position : cut.start() if cut else None]
            makes_point = bool(_cue(clause)) or read_statement(clause[:_LONGEST]).asks_for_rule
            if makes_point and has_point:
                yield clean(_CLAUSE.sub(",", sentence[start:position])).strip(", ")
                start = position
            has_point, position = has_point or makes_point, cut.end() if cut else 0
        if any(map(str.isalnum, sentence[start:])):
            yield clean(sentence[start:])


def _cue(text: str, clusters: Sequence[Cluster] = ()) -> _Cue | None:
    """Find the words that judge the summary, with their issue and adjustment."""
    text = folded(text[:_LONGEST]).replace("_", " ")
    # The topic "missing data" does not say that something is missing.
    names = [place for c, place in mentions.names_in(text, clusters) if c.topics or c.renamed]
    for words, issue, adjustment in SUMMARY_CUES:
        for found in whole(words).finditer(text):
            if any(name.start() <= found.start() and found.end() <= name.end() for name in names):
                continue
            if is_doubtful(text) and issue != "other":
                return "other", "add_caveat", found
            if is_negated(text[: found.start()]):
                # "Not accurate" is a complaint; "not too broad" is no clear praise.
                return "other", "weaken" if issue == "accurate" else "add_caveat", found
            return cast(Issue, issue), cast(Adjustment, adjustment), found
    return None


def _short_answer(text: str) -> _Cue | None:
    for words, issue, adjustment in SHORT_ANSWERS:
        if found := re.fullmatch(words, folded(text).strip(" .!。")):
            return cast(Issue, issue), cast(Adjustment, adjustment), found
    return None


def _points(said: Evaluation, clusters: Sequence[Cluster], checker: Checker) -> list[Evaluation]:
    if said.about and (answer := _short_answer(said.text)):
        return [_adjustment(said, answer[0], answer[1], answer[2][0], clusters)]
    reading = read_statement(said.text[:_LONGEST])
    cue = _cue(said.text, clusters)
    # In "excluded too much", the verb of rules is part of a judgement.
    if reading.asks_for_rule and not (cue and _RULE_VERB.search(cue[2][0])):
        issue: Issue = "missing_priority" if reading.wishes[0].sign > 0 else "under_excluding"
        asking = replace(said, wish=reading.section, wish_words=shortened(said.text, 200))
        home = _home(said, reading.wishes[0], clusters)
        return [replace(_aimed(asking, [home] if home else []), issue=issue)]
    if cue:
        points = _judgements(said, *cue, clusters)
        if not said.about or any(point.focus for point in points):
            return points
        # "Accurate, but only adults" says two things. In "wrong, only adults" the wish says how.
        clause = "".join(_CLAUSE.split(cue[2].string[cue[2].end() :], maxsplit=1)[1:])
        asked = _checked(said, read_statement(clause.strip()).wishes, clusters, checker)
        wished = [point for point in asked if point.focus]
        return wished if wished and cue[1] == "weaken" else [*points, *wished]
    interest, rest = mentions.opening_name(folded(said.text[:_LONGEST]), clusters)
    if interest and (within := read_statement(rest)).wishes:
        said, reading = _aimed(said, [interest]), within
    if not reading.wishes and (also := whole(ALSO).match(text := folded(said.text[:_LONGEST]))):
        reading = read_statement(text[also.end() :], "more")
    return _checked(said, reading.wishes, clusters, checker) or [
        _adjustment(said, "other", "add_caveat", folded(said.text[:_LONGEST]), clusters)
    ]


def _checked(
    said: Evaluation, wishes: Sequence[Wish], clusters: Sequence[Cluster], checker: Checker
) -> list[Evaluation]:
    points = []
    for wish in wishes:
        point = _placed(said, wish, clusters)
        named = [cluster for cluster in clusters if cluster.cluster_id in point.targets]
        # One that fails the check keeps its focus, so that the answer can say what was held back.
        fails = checker.check(scoped(wish, named)).problem
        points.append(replace(point, adjustment="add_caveat") if fails else point)
    return points


def _aimed(said: Evaluation, clusters: Sequence[Cluster]) -> Evaluation:
    ids = tuple(cluster.cluster_id for cluster in clusters)
    return replace(said, targets=ids, affected=ids)


def _row(said: Evaluation, clusters: Sequence[Cluster]) -> Cluster | None:
    """Return the cluster that an evaluation was typed beside."""
    return next((c for c in clusters if said.about and c.cluster_id == said.about), None)


def _home(said: Evaluation, wish: Wish, clusters: Sequence[Cluster]) -> Cluster | None:
    """Return the interest that its row confines a wish to."""
    row = _row(said, clusters)
    if not row or wish.scope:
        return None
    if row.kind == "interest":
        return row
    # Beside "Ranked lower: animal studies", "only mice" does not ask for mice.
    if row.trait and wish.direction != "less":
        return None
    return next((cluster for cluster in clusters if cluster.cluster_id == row.parent_id), None)


def _placed(said: Evaluation, wish: Wish, clusters: Sequence[Cluster]) -> Evaluation:
    """Record a wish within the interest that its words name, or else that of its row."""
    if not said.about or wish.scope or said.targets not in ((), (said.about,)):
        return _with_wish(said, wish)
    if home := _home(said, wish, clusters):
        return _with_wish(_aimed(said, [home]), wish)
    return _adjustment(said, "other", "add_caveat", "", clusters)


def _with_wish(said: Evaluation, wish: Wish) -> Evaluation:
    """Record a wish as a narrowing or a broadening of the scope."""
    scope = [wish.scope] if wish.scope else []
    if wish.direction == "more":
        focus = all_of([wish.target, *scope])
        return replace(
            said,
            issue="missing_priority",
            adjustment="broaden_scope",
            focus=render(focus),
            confidence=0.5,
        )
    unwanted = all_of([*scope, wish.target if wish.sign < 0 else negated(wish.target)])
    issue: Issue = "under_excluding" if wish.sign < 0 else "too_broad"
    return replace(
        said,
        issue=issue,
        adjustment="narrow_scope",
        focus=render(negated(unwanted)),
        confidence=0.5,
    )


def _judgements(
    said: Evaluation,
    issue: Issue,
    adjustment: Adjustment,
    cue: re.Match[str],
    clusters: Sequence[Cluster],
) -> list[Evaluation]:
    """Read a statement that judges the summary, such as "migraine is too broad, only adults"."""
    before, after = cue.string[: cue.start()], cue.string[cue.end() :]
    if issue == "wrong_focus":

        def subject(words: str) -> str:
            words = _FILLER.sub(" ", whole(THIS_ONE).sub(" ", words))
            return whole(cue.re.pattern).sub(" ", words)

        named = subject(f"{before} {cue[0]} {after}")
        is_whole = not terms(subject(mentions.without_names(cue.string, clusters)))
        # Turning down "adult ADHD" must not retire "ADHD".
        parts = [
            w
            for w in read_statement(named, "less").wishes
            if not _is_an_interest(w, named, clusters)
        ]
        if parts and not is_whole and not any(c.cluster_id in cue.string for c in clusters):
            return [replace(_placed(said, wish, clusters), issue=issue) for wish in parts]
    wishes: Sequence[Wish] = [_CLINICAL] * (issue == "needs_more_clinical_focus")
    if issue in ("too_broad", "too_narrow", "missing_priority") and adjustment != "split_suggested":
        default = None if issue == "too_broad" else "more"
        wishes = read_statement(whole(ALSO).sub(" ", after).strip(" ,:"), default).wishes
    if not wishes:
        return [_adjustment(said, issue, adjustment, cue.string, clusters)]
    point = _adjustment(said, issue, "add_caveat", before, clusters)
    return [replace(_placed(point, wish, clusters), issue=issue) for wish in wishes]


def _is_an_interest(wish: Wish, words: str, clusters: Sequence[Cluster]) -> bool:
    def fits(cluster: Cluster) -> bool:
        single = [term for term in terms(words) if " " not in term]
        if not cluster.keeps:
            return wish.kind == "subject" and mentions.given_terms(cluster).issuperset(single)
        count = sum(applies(wish.target, sample.paper) for sample in cluster.keeps)
        is_called = all(
            mentions.fit(cluster, {term}) >= 2 and not term.isascii() for term in single
        )
        return count >= _WHOLE_INTEREST * len(cluster.keeps) or is_called

    return any(fits(cluster) for cluster in clusters if cluster.keeps or cluster.topics)


def _adjustment(
    said: Evaluation, issue: Issue, adjustment: Adjustment, words: str, clusters: Sequence[Cluster]
) -> Evaluation:
    """Record an adjustment of the clusters that some words name, or of all that it suits."""
    suited = [cluster for cluster in clusters if _suits(cluster, issue)]
    targets = [c for c in clusters if c.cluster_id in words] or mentions.best_named(words, suited)
    if row := _row(said, clusters):
        if adjustment == "split_suggested" or not mentions.names_others(words, row, targets):
            targets = [row]
            issue, adjustment = _beside(row, issue, adjustment, words)
            is_aside = any(said.summary.startswith(label.both) for label in SET_ASIDE)
            if is_aside and adjustment != "retire":
                adjustment = "add_caveat"  # agreeing that it is retired must not bring it back
    elif said.about and not targets:
        adjustment, suited = "add_caveat", []  # its row tells no one cluster
    if issue == "too_broad" and adjustment == "narrow_scope" and targets:
        adjustment = "split_suggested"
    if not targets and adjustment in _NEED_A_TARGET:
        adjustment = "add_caveat"  # too strong to apply to everything
    if adjustment == "split_suggested" and not any(cluster.keeps for cluster in targets):
        adjustment = "add_caveat"
    affected = targets or suited
    return replace(
        said,
        issue=issue,
        adjustment=adjustment,
        targets=tuple(cluster.cluster_id for cluster in targets),
        affected=tuple(cluster.cluster_id for cluster in affected),
        anchors=tuple(
            s.paper.id for c in targets for s in c.keeps if adjustment == "split_suggested"
        ),
        confidence=0.3 if adjustment == "add_caveat" else 0.8 if targets else 0.5,
    )


def _beside(
    row: Cluster, issue: Issue, adjustment: Adjustment, words: str
) -> tuple[Issue, Adjustment]:
    """The same words ask for different things beside papers that are raised and that are lowered."""
    if row.is_liked:
        if issue == "over_excluding":
            return issue, "broaden_scope"
        return issue, "add_caveat" if issue == "under_excluding" else adjustment
    if issue == "wrong_focus" and adjustment == "retire":
        # Having no interest in papers that rank lower is agreement.
        return (
            (issue, "retire") if re.search(REMOVE_STATEMENT, words) else ("accurate", "reinforce")
        )
    if issue == "too_broad" and adjustment == "narrow_scope":
        return "over_excluding", "weaken"
    is_unclear = issue == "wrong_focus" or adjustment in ("broaden_scope", "split_suggested")
    return issue, "add_caveat" if is_unclear else adjustment


def _suits(cluster: Cluster, issue: Issue) -> bool:
    if issue in ("over_excluding", "under_excluding"):
        return not cluster.is_liked
    return cluster.is_liked or issue in ("accurate", "other")
