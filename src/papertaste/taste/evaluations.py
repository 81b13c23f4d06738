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
from papertaste.boolean.tree import all_of, negated, render
from papertaste.papers.designs import designs_named, whole
from papertaste.papers.identity import digest
from papertaste.papers.text import clean, folded, shortened, subject_terms, terms
from papertaste.taste.model import Adjustment, Cluster, Evaluation, Issue
from papertaste.wishes.effects import Checker
from papertaste.wishes.model import Wish
from papertaste.wishes.reading import read_statement
from papertaste.wishes.scanning import sentences
from papertaste.wishes.tone import is_doubtful, is_negated
from papertaste.wishes.words.cues import RULE_VERBS
from papertaste.wishes.words.summary_cues import ALSO, SUMMARY_CUES

_CLINICAL = Wish(
    "only", parse("trial[design] OR observational[design] OR systematic[design] OR patient OR 患者")
)
_CLAUSE = re.compile(r"[,，]|\b(?:but|however)\b|但是?|不过", re.IGNORECASE)
_RULE_VERB = re.compile("|".join(RULE_VERBS.values()))
_MOST_STATEMENTS, _LONGEST, _MOST_READ = 50, 500, 10_000
_NEED_A_TARGET = ("retire", "split_suggested", "mark_ambiguous", "needs_more_feedback")
_WHOLE_INTEREST = 0.7  # a name that fits this share of an interest's keeps names all of it


def interpret(
    said: Evaluation, clusters: Sequence[Cluster], checker: Checker | None = None
) -> Iterator[Evaluation]:
    """Yield one record for each point in `said.text`. `said` tells where and when it was said.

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
    return f"meta-{digest(said.occasion, folded(text), length=8)}"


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


def _cue(text: str) -> tuple[Issue, Adjustment, re.Match[str]] | None:
    """Find the words that judge the summary, with their issue and adjustment."""
    text = folded(text[:_LONGEST]).replace("_", " ")
    for words, issue, adjustment in SUMMARY_CUES:
        if found := whole(words).search(text):
            if is_doubtful(text) and issue != "other":
                return "other", "add_caveat", found
            if is_negated(text[: found.start()]):
                # "Not accurate" is a complaint; "not too broad" is no clear praise.
                return "other", "weaken" if issue == "accurate" else "add_caveat", found
            return cast(Issue, issue), cast(Adjustment, adjustment), found
    return None


def _points(said: Evaluation, clusters: Sequence[Cluster], checker: Checker) -> list[Evaluation]:
    reading = read_statement(said.text[:_LONGEST])
    cue = _cue(said.text)
    # In "excluded too much", the verb of rules is part of a judgement.
    if reading.asks_for_rule and not (cue and _RULE_VERB.search(cue[2][0])):
        issue: Issue = "missing_priority" if reading.wishes[0].sign > 0 else "under_excluding"
        return [
            replace(said, issue=issue, wish=reading.section, wish_words=shortened(said.text, 200))
        ]
    if cue:
        return _judgements(said, *cue, clusters)
    if not reading.wishes and (also := whole(ALSO).match(text := folded(said.text[:_LONGEST]))):
        reading = read_statement(text[also.end() :], "more")
    points = []
    for wish in reading.wishes:
        point = _with_wish(said, wish)
        # One that fails the check keeps its focus, so that the answer can say what was held back.
        points.append(
            replace(point, adjustment="add_caveat") if checker.check(wish).problem else point
        )
    return points or [
        _adjustment(said, "other", "add_caveat", folded(said.text[:_LONGEST]), clusters)
    ]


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
        named = re.sub(
            r"not interested in|any ?more|\b(?:i|am|is|that|this|my|in)\b|我",
            " ",
            f"{before} {cue[0]} {after}",
        )
        named = whole(cue.re.pattern).sub(" ", named)
        # Turning down "adult ADHD" must not retire "ADHD".
        parts = [
            w
            for w in read_statement(named, "less").wishes
            if not _is_an_interest(w, named, clusters)
        ]
        if parts and not any(cluster.cluster_id in cue.string for cluster in clusters):
            return [replace(_with_wish(said, wish), issue=issue) for wish in parts]
    wishes: Sequence[Wish] = [_CLINICAL] * (issue == "needs_more_clinical_focus")
    if issue in ("too_broad", "too_narrow", "missing_priority") and adjustment != "split_suggested":
        default = None if issue == "too_broad" else "more"
        wishes = read_statement(whole(ALSO).sub(" ", after).strip(" ,:"), default).wishes
    if not wishes:
        return [_adjustment(said, issue, adjustment, cue.string, clusters)]
    point = _adjustment(said, issue, "add_caveat", before, clusters)
    return [replace(_with_wish(point, wish), issue=issue) for wish in wishes]


def _is_an_interest(wish: Wish, words: str, clusters: Sequence[Cluster]) -> bool:
    def fits(cluster: Cluster) -> bool:
        count = sum(applies(wish.target, sample.paper) for sample in cluster.keeps)
        chinese = [term for term in terms(words) if " " not in term]
        is_called = all(_named(cluster, {term}) >= 2 and not term.isascii() for term in chinese)
        return count >= _WHOLE_INTEREST * len(cluster.keeps) or is_called

    return any(fits(cluster) for cluster in clusters if cluster.keeps)


def _adjustment(
    said: Evaluation, issue: Issue, adjustment: Adjustment, words: str, clusters: Sequence[Cluster]
) -> Evaluation:
    """Record an adjustment of the clusters that some words name, or of all that it suits."""
    targets = _targets(words, issue, clusters)
    if issue == "too_broad" and adjustment == "narrow_scope" and targets:
        adjustment = "split_suggested"
    if not targets and adjustment in _NEED_A_TARGET:
        adjustment = "add_caveat"  # too strong to apply to everything
    affected = targets or [cluster for cluster in clusters if _in_scope(cluster, issue)]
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


def _in_scope(cluster: Cluster, issue: Issue) -> bool:
    if issue in ("over_excluding", "under_excluding"):
        return not cluster.is_liked
    return cluster.is_liked or issue in ("accurate", "other")


def _targets(text: str, issue: Issue, clusters: Sequence[Cluster]) -> list[Cluster]:
    """The clusters that a statement names best: by id, study type, or the words of their names."""
    if by_id := [cluster for cluster in clusters if cluster.cluster_id in text]:
        return by_id
    said = set(terms(text)) | {f"[{key}]" for key, _ in designs_named(text)}
    scores = [(_named(c, said), c) for c in clusters if _in_scope(c, issue)]
    best = max((score for score, _ in scores), default=0)
    return [cluster for score, cluster in scores if score == best > 0]


def _named(cluster: Cluster, said: set[str]) -> int:
    subject = bool(said.intersection(terms(cluster.subject)))
    if trait := cluster.trait:
        key = f"[{trait.key}]" if trait.kind == "design" else trait.key
        return 4 + subject if key in said else 0
    # A Chinese reader may use the words of the translated titles, or of their own comments.
    own = [
        set(subject_terms(f"{s.evidence.title_translation}. {s.evidence.comment}"))
        for s in cluster.evidence
    ]
    usual = any(2 * sum(term in words for words in own) >= max(len(own), 3) for term in said)
    leading = any(said.intersection(subject_terms(term)) for term in cluster.key_terms[:3])
    others = any(said.issuperset(terms(term)) for term in cluster.key_terms[3:])
    return 3 if subject else 2 if leading or usual else int(others)
