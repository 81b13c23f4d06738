"""The words with which readers judge the summary of what was learned."""

# Each pattern has the issue that it reports and the adjustment that it asks for.
# The first cue that a clause holds decides, so the more particular come first.
SUMMARY_CUES = (
    (
        r"no longer (?:interested|follow|need|work|care)\w*|not interested (?:in .{1,40})?any ?more"
        r"|retire|forget about|stop following"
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
        r"(?<!of )(?<!on )(?<!with )missing(?: priority)?|misses|left out|缺少(?:重点)?|漏掉了?|漏了|遗漏",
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
# What follows these is wanted beside what the summary has.
ALSO = r"also(?: want| include| follow| like)?|add|增加|加上|补充|[也还](?:想看|关注|需要|要)"
# Beside one statement of the summary, a word is enough. These must be all that is written.
SHORT_ANSWERS = (
    (
        r"yes|ok(?:ay)?|right|true|good|fine|agreed?|keep(?: it| this)?|[✓✔√]"
        r"|对的?|是的?|好的?|可以|同意|没问题|保留",
        "accurate",
        "reinforce",
    ),
    (r"no|false|not (?:right|true|really)|disagree|[✗✘×]|错|否|不是|不同意", "other", "weaken"),
    (
        r"not (?:interested|for me)|不感兴趣|没兴趣|不(?:想?看|要|需要|关注)了?",
        "wrong_focus",
        "retire",
    ),
    (r"(?:remove|delete)(?: it| this)?|删除|删掉|去掉", "wrong_focus", "retire"),
)
# Of the words that retire something, these speak of the statement. The others speak of its papers.
REMOVE_STATEMENT = r"retire|forget about|remove|delete|停用|删除|删掉|去掉"
# Words that only point at a statement.
THIS_ONE = (
    r"(?:this|that|these|those|the) (?:one|topic|subject|area|field|interest|paper)s?|it|these|those"
    r"|[这那该此][个一些类]?(?:方向|主题|课题|领域|话题|方面|文献|条|项)|[这那][个些类]|了"
)
