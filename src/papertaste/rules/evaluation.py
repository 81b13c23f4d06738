"""Reading the reader's own words on the summary: the issue, its target, and the adjustment."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from papertaste.boolean.match import matches
from papertaste.boolean.tree import Node, render
from papertaste.errors import PapertasteError
from papertaste.papers.designs import designs_named, whole
from papertaste.papers.identity import digest
from papertaste.papers.text import clean, folded, shortened, subject_terms, terms
from papertaste.rules.kinds import KINDS
from papertaste.rules.markdown import Section
from papertaste.rules.prose import directive, understand, untranslated
from papertaste.taste.comments import is_doubtful, is_negated, tone
from papertaste.taste.model import Adjustment, Cluster, Evaluation, Issue

# The first cue that a clause holds decides, so the more particular come first.
_CUES: tuple[tuple[str, Issue, Adjustment], ...] = (
    (
        r"no longer (?:interested|follow|need|work|care)\w*|not interested (?:in .{1,40})?any ?more"
        r"|retire|forget about|stop (?:following|showing|recommending)"
        r"|不再(?:关注|需要|研究|感兴趣|做)"
        r"|不做了|停止关注|^停用",
        "wrong_focus",
        "retire",
    ),
    (
        r"split(?!-)|separate (?:topics|interests|subjects)|two different|lumped"
        r"|拆分|拆开|分开|混在一起|两个方向",
        "too_broad",
        "split_suggested",
    ),
    (r"it depends|mixed feelings|undecided|看情况|不一定|拿不准|不好说", "other", "mark_ambiguous"),
    (
        r"too (?:early|soon)|too few marks|not enough (?:evidence|marks|feedback)|needs? more feedback"
        r"|为时尚早|太早|再看看|再观察|(?:证据|反馈)(?:不足|太少)|需要更多反馈",
        "other",
        "needs_more_feedback",
    ),
    (
        r"over.?exclud\w+|too (?:strict|harsh)|exclud\w+ too (?:much|many)"
        r"|(?:do not|don't|should not|shouldn't|never|stop) (?:be )?(?:exclud|down.?rank)\w*"
        r"|过度排除|排除得?(?:过度|[过太]多)|太严格?|(?:不要|不该|不应该?|别)(?:排除|降权)",
        "over_excluding",
        "weaken",
    ),
    (r"under.?exclud\w+|too lenient|排除得?不[足够]|太宽松", "under_excluding", "reinforce"),
    (
        r"more clinical(?! trials)|clinical focus|too (?:basic|preclinical)|偏向?临床|侧重临床|太(?:偏)?基础",
        "needs_more_clinical_focus",
        "narrow_scope",
    ),
    (
        r"too (?:broad|wide|general|vague)|[太过]于?(?:宽泛?|泛|笼统|广)",
        "too_broad",
        "narrow_scope",
    ),
    (r"too (?:narrow|specific|limited)|[太过]于?(?:狭?窄|局限)", "too_narrow", "broaden_scope"),
    (
        r"wrong (?:focus|emphasis|direction)|focus is (?:wrong|off)|not (?:my|the) (?:focus|priority)"
        r"|(?:重点|方向)(?:错了?|不对|偏了)|不是(?:我的)?重点",
        "wrong_focus",
        "weaken",
    ),
    (
        r"missing(?: priority)?|misses|left out|缺少(?:重点)?|漏掉?了?|遗漏",
        "missing_priority",
        "broaden_scope",
    ),
    (r"inaccurate|incorrect|wrong|不对|有误|错了|不准(?!确)", "other", "weaken"),
    (
        r"accurate|correct|spot on|(?:is|looks|that's) (?:right|good)|准确|正确|很准|没错|很好|符合",
        "accurate",
        "reinforce",
    ),
)
_ONLY = whole(
    r"only(?: want| interested in)?|limit(?: it)? to|只(?:关注|需要|想看|要|看)|限于|聚焦于?"
)
_ALSO = whole(
    r"also(?: want| include| follow| like)?|add|missing(?: priority)?|misses"
    r"|缺少(?:重点)?|漏掉?了?|遗漏|增加|加上|补充|[也还](?:想看|关注|需要|要)"
)
_WISHES: dict[Section, tuple[Issue, Adjustment]] = {
    "exclusion": ("under_excluding", "reinforce"),
    "downrank": ("under_excluding", "reinforce"),
    "priority": ("missing_priority", "broaden_scope"),
}
_CLINICAL = "trial[design] OR observational[design] OR systematic[design] OR patient OR 患者"
_SENTENCE = re.compile(r"[;；。!！\n]|\.(?:\s|$)|(?<=[?？])")
_CLAUSE = re.compile(r"[,，]|\b(?:but|however)\b|但是?|不过", re.IGNORECASE)
_MOST_STATEMENTS, _LONGEST, _MOST_READ = 50, 500, 10_000


def interpret(said: Evaluation, clusters: Sequence[Cluster]) -> Iterator[Evaluation]:
    """One record for each statement in `said.text`, which carries where and when it was said."""
    read, unread = said.text[:_MOST_READ], clean(said.text[_MOST_READ:])
    statements = list(dict.fromkeys(_statements(read)))
    if unread:  # half a sentence may mean the opposite of the whole
        unread = "".join(statements[-1:]) + unread
        del statements[-1:]
    rest = "; ".join(filter(None, [*statements[_MOST_STATEMENTS:], unread]))  # kept as a remark
    for text in statements[:_MOST_STATEMENTS]:
        yield _interpreted(replace(said, text=text, id=_id(said, text)), clusters)
    if rest:
        yield replace(said, text=rest, id=_id(said, rest))


def _id(said: Evaluation, text: str) -> str:
    return f"meta-{digest(said.occasion, folded(text), length=8)}"


def _statements(text: str) -> Iterator[str]:
    """Sentences, cut again where a further clause makes a point of its own."""
    for sentence in _SENTENCE.split(text):
        start, has_point, position = 0, False, 0
        for cut in [*_CLAUSE.finditer(sentence), None]:
            clause = sentence[position : cut.start() if cut else None]
            makes_point = bool(
                _cue(clause) or (_asks(folded(clause)) and not _ONLY.search(folded(clause)))
            )
            if makes_point and has_point and not re.match(r"\s*(?:keep|保留)", clause):
                yield clean(_CLAUSE.sub(",", sentence[start:position])).strip(", ")
                start = position
            has_point, position = has_point or makes_point, cut.end() if cut else 0
        if any(map(str.isalnum, sentence[start:])):
            yield clean(sentence[start:])


def _cue(text: str) -> tuple[Issue, Adjustment] | None:
    text = folded(text[:_LONGEST]).replace("_", " ")
    for words, issue, adjustment in _CUES:
        if found := whole(words).search(text):
            if is_doubtful(text) and issue != "other":
                return "other", "add_caveat"
            if is_negated(text[: found.start()]):
                # "Not accurate" is a complaint; "not too broad" is no clear praise.
                return "other", "weaken" if issue == "accurate" else "add_caveat"
            return issue, adjustment
    return None


def _interpreted(one: Evaluation, clusters: Sequence[Cluster]) -> Evaluation:
    text = folded(one.text[:_LONGEST]).replace("_", " ")
    asks = _asks(text)
    issue, adjustment = _cue(text) or ("other", "add_caveat")
    if not _cue(text) and not is_doubtful(text):
        if _ONLY.match(re.sub(r"^(?:i |我|请)(?=only want|only interested|只)", "", text)):
            issue, adjustment = "too_broad", "narrow_scope"
        elif asks or _ALSO.match(text):
            issue, adjustment = _WISHES[asks or "priority"]
    marker = {"narrow_scope": _ONLY, "broaden_scope": _ALSO}.get(adjustment)
    found = marker.search(text) if marker else None
    about, wanted = (text[: found.start()], text[found.end() :]) if found else (text, "")
    if issue == "missing_priority" and not found:
        about, wanted = "", text
    focus = _tree(wanted, "priority")
    match = _CLINICAL if issue == "needs_more_clinical_focus" else render(focus) if focus else ""

    targets = _targets(about, issue, clusters)
    if issue == "wrong_focus" and (turned_down := _not_an_interest(one, text, clusters)):
        return turned_down
    if issue == "too_broad" and adjustment == "narrow_scope" and targets and not match:
        adjustment = "split_suggested"
    if not targets and adjustment in (
        "retire",
        "split_suggested",
        "mark_ambiguous",
        "needs_more_feedback",
    ):
        adjustment = "add_caveat"  # too strong to apply to everything
    if not targets and issue == "under_excluding" and asks:
        adjustment = "add_caveat"  # it names something new, which only a rule can turn down
    affected = targets or [cluster for cluster in clusters if _in_scope(cluster, issue)]
    one = replace(
        one,
        issue=issue,
        adjustment=adjustment,
        targets=tuple(cluster.cluster_id for cluster in targets),
        affected=tuple(cluster.cluster_id for cluster in affected),
        anchors=tuple(
            s.paper.id for c in targets for s in c.keeps if adjustment == "split_suggested"
        ),
        focus=match,
        confidence=0.3 if adjustment == "add_caveat" else 0.8 if targets else 0.5,
    )
    return _with_wish(one, asks, focus)


def _asks(text: str) -> Section | None:
    """The kind of rule that a clause asks for. "Keep up the good work" asks for none."""
    if is_doubtful(text) or (tone(text) > 0 and not designs_named(text)):
        return None
    return directive(text) or ("priority" if re.search(r"want more|多看", text) else None)


def _not_an_interest(one: Evaluation, text: str, clusters: Sequence[Cluster]) -> Evaluation | None:
    """Turning down "adult ADHD" must not retire "ADHD": a part of an interest becomes a suggestion."""
    cues = "|".join(words for words, issue, _ in _CUES if issue == "wrong_focus")
    named = re.sub(r"not interested in|any ?more|\b(?:is|am|that|this|my)\b", " ", text)
    named = whole(cues).sub(" ", named)
    if not terms(named) or any(cluster.cluster_id in text for cluster in clusters):
        return None
    tree = _tree(named, "downrank")
    for cluster in clusters:
        share = sum(bool(tree and matches(tree, s.paper)) for s in cluster.keeps)
        if cluster.keeps and (share >= 0.7 * len(cluster.keeps) or _is_called(cluster, named)):
            return None
    wish = (
        {
            "wish": KINDS["downrank"].suggestion_type,
            "wish_words": shortened(one.text, 200),
            "wish_match": render(tree),
        }
        if tree
        else {}
    )
    return replace(one, issue="wrong_focus", **wish)  # type: ignore[arg-type]


def _is_called(cluster: Cluster, words: str) -> bool:
    return all(
        _named(cluster, {term}) >= 2 and not term.isascii()
        for term in terms(words)
        if " " not in term
    )


def _with_wish(one: Evaluation, asks: Section | None, focus: Node | None) -> Evaluation:
    """An evaluation that asks for a rule gets one suggested, in the reader's own words."""
    tree = None
    if one.issue == "missing_priority":
        asks, tree = "priority", focus
    elif one.issue == "under_excluding" and asks:
        tree = _tree(one.text, asks)
    if not tree or not asks:
        return one
    return replace(
        one,
        wish=KINDS[asks].suggestion_type,
        wish_words=shortened(one.text, 200),
        wish_match=render(tree),
    )


def _tree(text: str, section: Section) -> Node | None:
    """The papers that some words describe, if English abstracts can be held to that."""
    words = re.sub(
        r"\b(?:i|we)(?: would|'d)? (?:want|like|need)\b|希望|想[要看]|我", " ", folded(text)
    )
    words = re.sub(r"\b(?:still|more)\b|还是|更多|多看到?|一些|还", " ", words)
    try:
        tree = understand(words[:_LONGEST], section)
    except PapertasteError:
        return None
    return None if untranslated(tree) else tree


def _in_scope(cluster: Cluster, issue: Issue) -> bool:
    if issue in ("over_excluding", "under_excluding"):
        return cluster.kind != "interest"
    return cluster.kind == "interest" or issue in ("accurate", "other")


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
        set(subject_terms(s.evidence.title_translation)) | s.remark.terms for s in cluster.samples
    ]
    usual = any(2 * sum(term in words for words in own) >= max(len(own), 3) for term in said)
    leading = any(said.intersection(subject_terms(term)) for term in cluster.key_terms[:3])
    others = any(said.issuperset(terms(term)) for term in cluster.key_terms[3:])
    return 3 if subject else 2 if leading or usual else int(others)
