"""What readers call the facets of a study."""

import re
from collections.abc import Callable
from dataclasses import dataclass

from papertaste.papers.designs import DESIGNS, part_named

_PEOPLE = r"(?:\w+ )?(?:patients|participants|subjects|people|volunteers|cases|pts)"
_FOLLOW_UP = r"(?:follow.?up|duration|fu)"
_FEW = r"(?:[1-9]\d?|three|four|five|six|seven|eight|nine|ten|twelve|twenty|a (?:dozen|handful of|few))"
_BELOW = r"(?:fewer than|less than|under|below|before|older than|pre-?|<|≤|少于|小于|低于|不到|不足|短于)"
_ABOVE = r"(?:more than|at least|over|above|after|since|>=?|≥|多于|大于|超过|至少|不少于)"
# No noun follows, as one does in "code generation".
_NAME_ENDS = (
    r"(?! (?!(?:first|please|only|again|should|would|higher|whenever|when|rank|come|from|that"
    r"|more|before|rather|instead|anywhere)\b)[a-z]{4})"
)
_WEEKS_IN = {"week": 1, "周": 1, "month": 4.33, "个月": 4.33, "year": 52, "年": 52}


@dataclass(frozen=True)
class FacetName:
    """`merit` is 1 for what nobody minds in a study, -1 for what nobody wishes for, and else 0."""

    pattern: str
    boolean: str | Callable[[str], str]  # or a function of the words found
    merit: int = 0
    vague: bool = False  # its threshold is ours, so it is too unsure to bar a paper


def _compared(field: str) -> Callable[[str], str]:
    """Make a function that turns "fewer than 50 patients" into `<50[n]`."""

    def boolean(words: str) -> str:
        number = int(re.findall(r"\d+", words)[0])
        if field == "weeks":
            number = round(number * next(n for unit, n in _WEEKS_IN.items() if unit in words))
        below = re.search(f"{_BELOW}|以下|以内|[以之]?前", words.replace("不少于", ""))
        above = re.search(r"more than|over|above|after|>(?!=)|多于|大于|超过", words)
        sign = "<=" if "≤" in words else "<" if below else ">" if above else ">="
        return f"{sign}{number}[{field}]"

    return boolean


def _design(key: str) -> Callable[[str], str]:
    def boolean(words: str) -> str:
        part = part_named(words)
        return f"{key}[design] AND ({part})" if part else f"{key}[design]"

    return boolean


_MERITS = {"randomized": 1, "trial": 1}

# Of two names of equal length, the first counts.
FACET_NAMES = (
    FacetName(
        r"(?:double|single|triple).?blind(?:ed|ing)?|blind(?:ed|ing)|[双单]盲(?:法|试验)?|盲法|设盲",
        "blinded[blinding]",
        1,
    ),
    FacetName(
        r"open.label|unblinded|non.?blinded|开放(?:标签|性|试验)|非双?盲",
        "open-label[blinding]",
        -1,
    ),
    FacetName(
        r"placebo(?:.control(?:led)?| arm| group)?|安慰剂(?:对照)?组?", "placebo[control]", 1
    ),
    FacetName(
        r"head.to.head|active.(?:comparator|control(?:led)?)s?|头对头(?:比较|试验)?|阳性药?对照",
        "head-to-head[control]",
        1,
    ),
    FacetName(
        r"uncontrolled(?= (?:stud|trial|series)|\W|$)|single.arm|单臂|无对照",
        "uncontrolled[control]",
        -1,
    ),
    FacetName(
        r"control (?:group|arm)s?|controls|comparators?|controlled(?= stud| trial)|对照组?",
        "controlled[control]",
        1,
    ),
    FacetName(
        r"(?<!mendelian )randomi[sz]ation|(?<!孟德尔)随机(?:化|分组)?(?![化森过点抽数游梯矩变场]|应变)",
        "randomized[design]",
        1,
    ),
    FacetName(
        r"non.?randomi[sz]ed(?: controlled| clinical)* trials?",
        "trial[design] NOT randomized[design]",
        -1,
    ),
    FacetName(r"non.?randomi[sz]ed|非随机(?:对照)?(?:试验)?", "NOT randomized[design]", -1),
    FacetName(
        r"animal (?:studies|experiments) (?:with no|without) (?:human|clinical) data"
        r"|动物实验[、,且而]?(?:没有|无|缺乏)(?:人体|临床)(?:数据|证据|验证)",
        "animal[design]",
    ),
    FacetName(
        r"retrospective(?:ly)?|(?:chart|record|case.note)s? reviews?|回顾性|病历回顾|回顾(?=研究|分析)",
        "retrospective[design]",
        -1,
    ),
    FacetName(
        r"dose.(?:finding|ranging|escalation)|剂量(?:探索|爬坡|递增|范围)",
        '"dose finding" OR "dose ranging" OR "dose escalation"',
    ),
    FacetName(
        r"cross.?over(?= stud| trial| design)|交叉(?:试验|设计|研究)", 'crossover OR "cross over"'
    ),
    FacetName(r"prospective(?:ly)?|前瞻性?", "prospective[design]", 1),
    FacetName(
        r"single.(?:cent(?:er|re)|site|institution)"
        r"|(?:one|a single) (?:hospital|cent(?:er|re)|site)(?:'s experience)?|单中心|一家医院",
        "single-centre[design]",
        -1,
    ),
    FacetName(r"multi.?(?:cent(?:er|re)|site)|多中心", "multicentre[design]", 1),
    FacetName(
        r"real.world(?: (?:data|evidence))?|registry|registries|真实世界(?:数据|证据)?",
        "observational[design]",
    ),
    FacetName(
        r"cochrane(?: reviews?)?|metas?(?![a-z -])|meta(?=[\u3400-\u9fff])", "systematic[design]"
    ),
    FacetName(r"surveys?(?: papers?)?(?! of | data)", "review[design] OR survey[ti]"),
    FacetName(
        r"position papers?|perspectives|viewpoints?|opinions|观点(?:文章|类)|评论(?:文章)?",
        "opinion[design] OR position[ti]",
    ),
    FacetName(
        r"(?:primary|original) (?:stud(?:y|ies)|research|data|papers?|articles?)|原始(?:研究|文献)"
        r"|原创性?研究",
        "NOT review[design]",
    ),
    FacetName(
        r"anecdot(?:es?|al)|case stud(?:y|ies)|(?:one|a single) patient|个例", "case[design]"
    ),
    FacetName(
        r"(?<=只是|只有|仅是|仅有)一?个?方案|(?<=just a |only a )protocol(?! [a-z]{4})",
        "protocol[design]",
    ),
    FacetName(r"letters? to the editor|读者来信", "opinion[design]"),
    FacetName(r"health economics|卫生经济学|药物经济学", "economic[design]"),
    FacetName(r"test.tube|petri dish|in a dish|细胞水平|离体|体外(?![循膜冲受])", "cell[design]"),
    FacetName(r"non.?human|lab animals|guinea.pigs?|豚鼠|兔子|动物身上", "animal[design]"),
    FacetName(
        r"humans|human (?:data|stud(?:y|ies)|subjects|trials?)|(?<=in )(?:human|people|man)"
        r"|(?:actual|real) (?:patients|people)|人体(?:数据|试验|研究)?|临床研究",
        "human[species]",
        1,
    ),
    FacetName(
        r"p(?:a)?eds|kid|teens?|teenagers?|youths?|toddlers?|babies|minors"
        r"|(?:school)?(?:boys|girls)|schoolchildren"
        r"|under.1[68]s?|小孩子?|孩子|小朋友|婴?幼儿|婴儿|未成年人?|学龄前?儿童|1[68]岁以下",
        "children[design]",
    ),
    FacetName(r"adults?|grown.?ups|over.18s?|成年?人|18岁以上", "adults[age]"),
    FacetName(
        r"seniors|(?:very )?old(?:er)? (?:people|persons|patients|folks?)|the (?:old|aged)|geriatrics"
        r"|over.[678][05]s?|[6-9]\d.year.olds"
        r"|老人|高龄(?:老人)?|[678][05]岁以上",
        "elderly[design]",
    ),
    FacetName(r"volunteers|健康人|志愿者", "volunteers[design]"),
    FacetName(
        rf"(?:(?:n|sample size|样本量?) ?(?:of )?{_BELOW} ?\d{{1,6}}[例人]?"
        rf"|{_BELOW} ?\d{{1,6}} ?(?:{_PEOPLE}|[例人]))"
        rf"|(?:n|sample size|样本量?) ?(?:of )?{_ABOVE} ?\d{{1,6}}[例人]?"
        rf"|{_ABOVE} ?\d{{1,6}} ?(?:{_PEOPLE}|[例人])"
        r"|\d{1,6} ?[例人]以[上下]",
        _compared("n"),
    ),
    FacetName(
        rf"(?:(?:{_FOLLOW_UP}|随访(?:时间)?) ?(?:of )?)(?:{_BELOW}|{_ABOVE}) ?\d{{1,3}} ?(?:weeks?"
        rf"|months?|years?|周|个月|年)"
        rf"|(?:{_BELOW}|{_ABOVE}) ?\d{{1,3}} ?(?:weeks?|months?|years?)(?: of)? {_FOLLOW_UP}"
        rf"|(?:{_BELOW}|{_ABOVE}) ?\d{{1,3}} ?(?:weeks?|周)",
        _compared("weeks"),
    ),
    FacetName(
        rf"(?:published )?(?:{_BELOW}|{_ABOVE}) ?(?:19|20)\d\d|(?:19|20)\d\d ?年?[以之]?[前后来](?:发表)?",
        _compared("year"),
    ),
    FacetName(
        r"(?:small|tiny)(?: (?:samples?(?: sizes?)?|n|numbers)|(?= stud| trial| rct| cohort"
        r"| series| pilot|\W|$)(?!.[a-z]))"
        r"|(?:small|tiny)(?= (?:stud|trial|rct|cohort|series|pilot|open|single|random))"
        rf"|(?:sample(?: size)?|n) (?:is |was )?(?:\w+ )?(?:too )?(?:small|tiny|low)|under.?powered"
        rf"|too few {_PEOPLE}"
        rf"|n ?= ?[1-9]\d?(?!\d)|(?<![\d,.]){_FEW} {_PEOPLE}"
        r"|小样本|(?:样本量?|例数|人数|病例数)\w{0,3}?(?:[小少]|不够|不足)"
        r"|(?<![\d百千万])(?:[1-9]\d?|[二三四五六七八九十几]{1,3})[来多]?(?:个人|个病人|例|名患者)",
        "small[n]",
        -1,
        vague=True,
    ),
    FacetName(
        r"(?:large|big|huge)r?(?:.scale| (?:samples?(?: sizes?)?|n)|(?= (?:stud|trial|rct|cohort"
        r"|random|multi|prosp))|(?=[,.!]|$))"
        r"|well.powered|大样本量?|大规模(?=\w{0,4}(?:研究|试验|队列|rct))"
        r"|大型(?=\w{0,4}(?:研究|试验|队列|rct))|样本量?\w{0,2}大|[上几十数两一][千万]多?[人例]"
        r"|(?:thousands of|\d{1,3},\d{3}) (?:patients|participants|people)",
        "large[n]",
        1,
        vague=True,
    ),
    FacetName(
        rf"short(?:er)?(?:.term)? {_FOLLOW_UP}"
        rf"|{_FOLLOW_UP} (?:is |was )?(?:\w+ )?(?:too )?(?:short|brief)|too short"
        r"|short(?:.term)?(?= stud| trial)|(?:随访|观察)(?:时间|期)?\w{0,2}(?:短|不够)"
        r"|短期(?:随访|(?=研究|试验))"
        r"|(?<![\d-])(?:[1-8]|one|two|three|four|six|eight|a few) weeks?"
        r"(?! ago| before| old)(?: of follow.?up)?"
        r"|(?:随访|观察)了?[一两二三四六八几1-8](?:周|个?星期)",
        "short[weeks]",
        -1,
        vague=True,
    ),
    FacetName(
        rf"long(?:er)?(?:.term)? {_FOLLOW_UP}|long(?:er)?.term(?= (?:stud|trial|data|outcome|result))"
        rf"|(?:\d\d?|two|three|five|ten|twenty).years?(?: of)? {_FOLLOW_UP}"
        r"|长期随访|随访了?[两三五十几\d]+年|随访(?:时间)?(?:\w{0,2}长|\w{1,2}年)|[长远]期(?=研究|试验|结局|数据|疗效)",
        "long[weeks]",
        1,
        vague=True,
    ),
    FacetName(
        r"too old|out.?dated|out of date|ancient|obsolete|superseded"
        r"|old(?:er)?(?= paper| stud| work| stuff| trial)"
        r"|(?<=from )19\d\d|(?:[2-9]\d|twenty|thirty) years old(?= (?:paper|stud))"
        r"|[二三四几2-9][十\d]多?年前|上个?世纪|[七八九789][十0]年代|太[老旧]|过时|陈旧|老文[献章]|年代久远",
        "old[year]",
        -1,
        vague=True,
    ),
    FacetName(
        r"(?:recent|newer|latest|newest)(?= paper| stud| work| stuff| trial| research| one)"
        r"|最新(?=的?(?:研究|文|论文))|近[几两三五]年",
        "recent[year]",
        1,
        vague=True,
    ),
    FacetName(
        r"non.?english|foreign.language"
        r"|(?:(?<=in )|(?<=read ))(?:german|french|russian|spanish|japanese|italian|polish"
        r"|portuguese)(?! [a-z]{4})"
        r"|非英[文语]|[德法俄日韩][文语]",
        "NOT english[la]",
        -1,
    ),
    FacetName(
        r"english(?:.language)?(?! [a-z]{4})|english(?= paper| article| only)|英文(?:文献)?",
        "english[la]",
        1,
    ),
    FacetName(
        r"chinese.language|(?<=in )chinese(?! [a-z]{4})|中文(?=文[献章]|论文|的)", "chinese[la]"
    ),
    FacetName(r"pre-?prints?|unreviewed|预印本", "yes[preprint]"),
    FacetName(r"peer.reviewed|正式发表|同行评[审议]过", "no[preprint]", 1),
    FacetName(
        rf"(?:open.source|released?|public|available|with|shares?|no) code{_NAME_ENDS}(?<!no code)"
        rf"|(?<=no )code{_NAME_ENDS}"
        r"|(?<=without )code|code (?:is )?(?:available|released?|link)|github(?: links?| repos?)?"
        r"|open.sourced?|(?<=no )repo(?:sitory)?|code (?:is|are) (?:public|open|out)"
        r"|(?<=[有带放附没无])代码|开源(?:代码)?|代码(?:开源|公开)",
        "yes[code]",
        1,
    ),
    FacetName(r"closed.source|代码[也都]?[不没未]有?(?:开源|公开|放出?)|闭源", "NOT yes[code]", -1),
    *(
        FacetName(design.called, _design(key), _MERITS.get(key, 0))
        for key, design in DESIGNS.items()
    ),
)
