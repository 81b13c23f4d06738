"""Turning a rule in ordinary English or Chinese into a Boolean tree.

Words that are not understood are still required of a paper, so a misreading makes a rule match too
little, never too much. Where even that is not safe, the rule is refused with the reason.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import groupby

from papertaste.boolean.parse import parse
from papertaste.boolean.tree import And, Node, Not, Or, Term, all_of, any_of, leaves, negated
from papertaste.errors import PapertasteError
from papertaste.papers.designs import designs_named, part_named, whole
from papertaste.papers.stop_words import GRAMMAR
from papertaste.papers.text import HAN, folded, subject_terms, tokens
from papertaste.rules import messages
from papertaste.rules.markdown import Section
from papertaste.taste.comments import is_negated

_DIRECTIVES: dict[Section, str] = {
    "exclusion": r"(?:strictly )?exclud(?:e|ed|ing)|omit|skip|ignore|hide|drop|remove|reject"
    r"|leave out|filter out|(?:never|do not|don't) (?:show|include|want|recommend)|^no(?: more)?"
    r"|(?:严格|直接|一律)?(?:排除|剔除)掉?|禁止|去掉|屏蔽|不(?:要(?!排除|降权)|需要|看|纳入|推荐|考虑)",
    "downrank": r"down.?rank(?:ed)?"
    r"|(?:rank(?:ed)? )?lower$|rank lower|lower (?:the )?priority|de-?prioriti[sz]e|demote|fewer(?! than)"
    r"|too many|(?:相对|适当)?降权|降低.?(?:优先级|权重)"
    r"|少(?:推荐|一些|一点|来点)|减少|靠后|往后[排放]|太多了?",
    "priority": r"prefer(?:red)?|prioriti[sz]ed?|favou?r|focus on|rank higher|keep|include|^more"
    r"|优先(?:关注|纳入|推荐|考虑)?|重点关注|关注|多(?:推荐|一些|一点|来点)|保留|纳入|只[要看]",
}
_DIRECTIVE = whole("|".join(f"(?P<{name}>{words})" for name, words in _DIRECTIVES.items()))
_OPENERS = {"please", "always", "never", "don't", "want", "i'd"}
_COMPARISON = re.compile(r"(?:\b(?:over|rather than|instead of)\b|而不是|而非).*")
_ONLY = whole("only|solely|purely|仅|只有|单纯")
_EXCEPTION = whole(
    r"unless|except(?: for)?|other than|but (?:keep|not)|(?<![排剔])除非|但(?:是)?(?:保留|不排除)|除了"
)
_TRAILING_EXCEPTION = re.compile(r"[,(;]\s*但?([^,(;]+)除外")
_ASIDE = re.compile(
    r"\((?:e\.?g\.?|such as|for example|例如|比如|如)[^()]*\)|(?:\b(?:because|since they)\b|因为).*"
)
# "Animal studies" already means those without people in them.
_NO_PEOPLE = re.compile(
    r"(?:(?:and |with )?(?:without|no) (?:any )?(?:human|clinical|patient)s?"
    r"|[且而]?(?:没有|缺乏|无|不含|未涉及)(?:人体|临床|人群|患者))"
    r"(?: (?:data|participants|subjects|evidence)|数据|证据|研究|验证)?"
)
_JUDGEMENT = whole(
    r"(?:low|high|poor|good).quality|poorly \w+|well.designed|weak|(?:ir|un)?rel(?:evant|ated)"
    r"|off.topic|small(?!.(?:cell|molecule|vessel|intestin|bowel))|large(?!.(?:cell|vessel|language))"
    r"|old|outdated|recent|important|interesting|(?:fewer|less|more|older) than \d+|[<>≤≥] ?\d+"
    r"|(?:before|after|since) \d{4}|impact factor|predatory|non.english"
    r"|[低高]质量|质量[低差高]|无关|不相关|[小大]样本|样本量\w?|过时|陈旧|最新|重要|有价值|有意义"
    r"|[少小大多]于\d+|\d{4}年|影响因子"
)
_HEDGE = whole(
    r"maybe|perhaps|possibly|consider|usually|if|when|mostly|可能|也许|酌情|如果|一般|尽量|\?"
)
_ROLES = {
    "or": r"or|nor|[,/、]|或者?",
    "and": r"and|as well as|以及|及|和|与",
    "not": r"not|non|no|without|lacking|非(?!小细胞)|没有|不含|不涉及|缺乏|缺少|无",
    "of": r"in|on|of|with|about|for|using|involving|that|which|among|from|的|中|在|且|关于|涉及|针对",
    "noun": r"stud(?:y|ies)|papers?|articles?|research|literature|work|reports?|experiments?|models?"
    r"|only|purely|pure|solely|always|please|show|me|use|used|done|based|related|^rank"
    r"|involves?|mentions?|contains?|everything|anything|an?|the|all|any|are|is|were|was|be|been"
    r"|should|must|they|it|these|those|have|has|had|to|by|their|its|i|we"
    r"|有|含有?|包含|是|都|这类|这些|对|为|了|将|把|被|等|我"
    r"|研究|文献|文章|论文|实验|模型|仅有|仅仅|仅|只有|只是|单纯|纯|相关|有关|方面|类|请|所有|全部|进行|做",
}
_ROLE = {name: re.compile(words) for name, words in _ROLES.items()}


@dataclass(frozen=True)
class _Piece:
    role: str  # "term", "quoted", "gloss" (in brackets), "design", "unread", or a key of _ROLES
    text: str = ""
    part: str = ""  # a Boolean, where only a part of a design is named


def directive(text: str) -> Section | None:
    """What a sentence asks for by its own words, whatever heading it stands under."""
    found = next(_directives(folded(text)), None)
    return next((name for name in _DIRECTIVES if found and found[name]), None)


def _directives(text: str) -> Iterator[re.Match[str]]:
    """In "exclude skip metastasis" only the first verb commands: English ones open or close a clause."""
    for found in _DIRECTIVE.finditer(text):
        before = re.split(r"[,;.:]|\bbut\b", text[: found.start()])[-1]
        opens = all(word in GRAMMAR or word in _OPENERS for word in before.split())
        closes = found[0].endswith(("ed", "lower")) and not re.match(
            r" *[a-z]", text[found.end() :]
        )
        if opens or closes or not found[0].isascii():
            yield found


def understand(text: str, section: Section) -> Node:
    """The papers that a rule is about. Raises an error that says why when that is not clear."""
    words = _ASIDE.sub(" ", folded(text).replace("“", '"').replace("”", '"'))
    words = _TRAILING_EXCEPTION.sub(r" 除非\1", words)
    main, *exceptions = _EXCEPTION.split(words)
    main = _without_directives(main, section)
    if {"animal", "cell"} & {key for key, _ in designs_named(main)}:
        main = _NO_PEOPLE.sub(" ", main)
    if section == "exclusion" and (hedge := _HEDGE.search(main)):
        raise PapertasteError(messages.HEDGED(words=hedge[0]))
    if section in ("priority", "uncertain"):
        # Raising a few papers too many does no harm.
        main = _JUDGEMENT.sub(" ", _COMPARISON.sub("", main))
    parts = [part for part in re.split(r"[;。]|\.(?:\s|$)", main) if any(map(str.isalnum, part))]
    if not parts:
        raise PapertasteError(messages.NO_TERMS)
    tree = any_of(_clause(part, section == "exclusion") for part in parts)
    spared = [_generous(_clause(part, False)) for part in exceptions]
    if chinese := next(filter(None, map(untranslated, spared)), ""):
        raise PapertasteError(messages.CHINESE_EXCEPTION(words=chinese))
    return all_of([tree, *map(negated, spared)])


def untranslated(tree: Node) -> str:
    """The first Chinese term with no English word as its alternative, if there is one."""
    match tree:
        case Term(text):
            return text if HAN.search(text) else ""
        case Not(part):
            return untranslated(part)
        case And(parts) | Or(parts):
            words = [part for part in parts if isinstance(part, Term) and part.field != "design"]
            glossed = isinstance(tree, Or) and any(word.text.isascii() for word in words)
            found = (untranslated(part) for part in parts if not (glossed and part in words))
            return next(filter(None, found), "")


def _generous(exception: Node) -> Node:
    """In an exception it is the other way round: any one of its words spares a paper."""
    if isinstance(exception, And) and all(
        isinstance(p, Term) and not p.field for p in exception.parts
    ):
        return any_of(exception.parts)
    return exception


def _without_directives(text: str, section: Section) -> str:
    for found in reversed(list(_directives(text))):
        before = text[: found.start()]
        raises = bool(found["priority"]) != (
            is_negated(before) or before.endswith(("不要", "别", "不应", "不应该"))
        )
        opposite = section != "uncertain" and raises != (section == "priority")
        if opposite or (section == "exclusion" and found["downrank"]):
            raise PapertasteError(
                messages.WRONG_SECTION(words=found[0], section=messages.SECTIONS[section])
            )
        text = f"{text[: found.start()]} {text[found.end() :]}"
    return text


def _clause(text: str, strict: bool) -> Node:
    if judgement := _JUDGEMENT.search(text):
        raise PapertasteError(messages.NEEDS_JUDGEMENT(words=judgement[0]))
    pieces = list(_pieces(text))
    if strict and any(piece.role == "unread" for piece in pieces):
        raise PapertasteError(
            messages.TWO_READINGS
        )  # "all but trials", "neither trials nor reviews"
    pieces = [piece for piece in pieces if piece.role != "unread"]
    choices = _split(pieces, "or", "and")
    if not choices:
        raise PapertasteError(messages.NO_TERMS)
    if sum(len(_split(choice, "of")) > 1 for choice in choices) > 1:
        # "Trials in children or reviews of adults": each alternative is complete in itself.
        if strict:
            raise PapertasteError(messages.TWO_READINGS)
        tree = any_of(all_of(_item(i, strict) for i in _split(c, "of")) for c in choices)
    else:
        tree = all_of(_alternatives(group, strict) for group in _split(pieces, "of"))
    only = _ONLY.search(text)
    if strict and only and not any(term.field == "design" for term in leaves(tree)):
        raise PapertasteError(messages.NEEDS_JUDGEMENT(words=only[0]))  # a mention is not "only"
    if strict and not _has_footing(tree):
        raise PapertasteError(messages.ONLY_ABSENCE)
    return tree


def _has_footing(tree: Node) -> bool:
    if isinstance(tree, And | Or):
        return (any if isinstance(tree, And) else all)(map(_has_footing, tree.parts))
    return not isinstance(tree, Not)


def _alternatives(group: list[_Piece], strict: bool) -> Node:
    items = _split(group, "or", "and")
    if len(items) > 1 and any(piece.role == "not" for piece in group):
        raise PapertasteError(messages.TWO_READINGS)
    if strict and len(items) > 1:
        roles = [{piece.role for piece in item} - {"noun"} for item in items]
        joined = {piece.role for piece in group} & {"or", "and"}
        # "Migraine and diabetes" may mean both at once; "acute or chronic pain" shares its noun.
        both_at_once = joined == {"and"} and any("design" not in found for found in roles)
        general = any(p.role == "term" and not subject_terms(p.text) for i in items for p in i[-1:])
        shared_noun = roles[-1] == {"design", "term"} and items[0][-1].role == "design"
        # "Retrospective, single-centre studies" are one kind of study, not two.
        only_commas = all(piece.text in (",", "、") for piece in group if piece.role in joined)
        adjectives = only_commas and {"design"} in roles and {"term"} in roles
        if both_at_once or general or shared_noun or adjectives:
            raise PapertasteError(messages.TWO_READINGS)
    return any_of(_item(item, strict) for item in items)


def _item(pieces: list[_Piece], strict: bool) -> Node:
    """Words that stand together, all of which are wanted."""
    nodes: list[Node] = []
    negate = False
    for piece in pieces:
        if piece.role == "not":
            negate = True
        elif piece.role == "gloss" and nodes:
            nodes[-1] = any_of([nodes[-1], Term(piece.text)])
        elif piece.role == "design":
            node = all_of(
                [Term(piece.text, "design"), *([parse(piece.part)] if piece.part else [])]
            )
            nodes.append(negated(node) if negate else node)
            negate = False
        elif piece.role != "noun":
            if negate:  # an abstract that does not say "controls" may well have had them
                raise PapertasteError(messages.NEEDS_ABSENCE(words=piece.text))
            whole_phrase = strict or piece.role != "term"
            nodes.append(all_of(map(Term, [piece.text] if whole_phrase else piece.text.split())))
    return all_of(nodes)


def _split(pieces: list[_Piece], *roles: str) -> list[list[_Piece]]:
    """The runs between pieces of these roles, leaving out any that name nothing."""
    runs = [list(run) for cut, run in groupby(pieces, lambda p: p.role in roles) if not cut]
    found: list[list[_Piece]] = []
    carried: list[_Piece] = []
    for run in runs:
        if any(piece.role in ("term", "quoted", "design", "gloss") for piece in run):
            found.append(carried + run)
            carried = []
        else:
            carried += [piece for piece in run if piece.role == "not"]
    if carried:
        raise PapertasteError(messages.TWO_READINGS)
    return found


def _pieces(text: str) -> Iterator[_Piece]:
    for position, part in enumerate(
        re.split(r'("[^"]+"|(?<=[\u3400-\u9fff]) ?\([a-z][a-z0-9 -]{1,40}\))', text)
    ):
        if position % 2 and not designs_named(part):
            yield _Piece("quoted" if part[0] == '"' else "gloss", part.strip()[1:-1])
            continue
        part = re.sub(r"[()]", " of ", part)  # a bracket qualifies what it follows
        part = re.sub(r"non-?(?=random)|非(?=随机)", " not ", part)
        start = 0
        for key, name in designs_named(part):
            yield from _words(part[start : name.start()])
            yield _Piece("design", key, part_named(name[0]))
            if key == "randomized" and "trial" in name[0] and part[: name.start()].endswith("not "):
                yield _Piece("design", "trial")  # a non-randomised trial is still a trial
            start = name.end()
        yield from _words(part[start:])


def _words(text: str) -> Iterator[_Piece]:
    found = re.findall(
        r"as well as|[a-z0-9α-ω]+(?:[-'][a-z0-9α-ω]+)*|[\u3400-\u9fff]+|[^\W_]+|[,/、]", text
    )
    words = [word for run in found for word in (_chinese_words(run) if HAN.match(run) else [run])]
    roles: list[tuple[str, str]] = []
    for word in words:
        in_a_name = (
            len(word) == 1
            and word.isascii()
            and word.isalpha()
            and roles[-1:]
            and roles[-1][0] == "term"
        )
        roles.append(("term" if in_a_name else _role(word), word))  # "hepatitis A", "phase I"
    for (role, chinese), run in groupby(roles, lambda pair: (pair[0], bool(HAN.match(pair[1])))):
        yield _Piece(role, ("" if chinese else " ").join(word for _, word in run))


def _chinese_words(run: str) -> list[str]:
    parts = re.split("(不涉及|不含|仅有|仅仅|只有|的|研究|文献)", run)
    return [word for n, part in enumerate(parts) for word in ([part] if n % 2 else tokens(part))]


def _role(word: str) -> str:
    named = next((name for name, pattern in _ROLE.items() if pattern.fullmatch(word)), None)
    return named or ("unread" if word in GRAMMAR or word in ("以外", "之外", "outside") else "term")
