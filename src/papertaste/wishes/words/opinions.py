"""The everyday words of praise and rejection, as patterns over folded text.

Workbook comments and conversation share them. Many also have a technical sense ("solid tumours",
"weak coupling"), and those count only where they can be nothing but a judgement.
"""

_WORK = (
    r"(?:stud(?:y|ies)|papers?|work|trials?|design|methods?|methodology|evidence|quality|data|fit"
    r"|ideas?|results?|approach|analysis|read|find|stuff|one|suggestions?|recommendations?|picks?"
    r"|directions?|contribution|argument|experiments?|evaluation|writing|job|catch|match|trick"
    r"|review|preprint|article|proof|derivation|piece|summary|reading|point|insight|angle|choice)"
)
_CLOSES = rf"(?= ?$| (?:and|to me|for (?:me|us|my|our)|honestly|overall|though|indeed|{_WORK})\b)"
_NOT_TECHNICAL = (
    r"(?! (?:prognos|outcome|respon|tolerab|approximation|agreement|initiali|sampl|feature|variable"
    r"|parameter|local|minim|quantum number|information|token|context|donor|input|factor|role))"
)
_MINE = (
    r"(?:my|our) (?:\w+ )?(?:own |current )?(?:work|research|interests?|projects?|thesis|topic"
    r"|field|area|needs|problem|direction|dissertation|line of \w+)"
)
_WODE = (
    r"我们?(?:组|自己|现在|目前|最近|正在|在|手头)*做?的?(?:研究)?"
    r"(?:兴趣|方向|课题|工作|研究|领域|项目|需求|问题|东西)"
)
_DEGREE = r"(?:很|挺|非常|特别|太|真|蛮|好|超|相当|比较|有点儿?|有些|十分|够|(?<=不))"

PRAISE = "|".join(
    [
        r"relevant|useful|interest(?:ing|ed)|great(?! (?:deal|many))|excellent|helpful",
        rf"important{_NOT_TECHNICAL}|promising|valuable|convinc(?:ing|ed)|nice(?:ly done)?|on.topic"
        r"|must.read|no problem",
        rf"good{_NOT_TECHNICAL}|worth(?:while)?|lov(?:e[ds]?|ing|ely)",
        r"fascinat(?:ing|ed)|intrigu(?:ing|ed)|excit(?:ing|es me)|impress(?:ive|ed)|insightful",
        r"inspir(?:ing|es me|ed me)|brilliant|fantastic|wonderful|amazing|awesome|superb|terrific",
        r"outstanding(?! (?:question|problem|issue))|compelling|persuasive|illuminating|enlightening",
        r"thought.provoking|eye.opening|refreshing|ingenious|clever|elegant|beautiful|neat|gem",
        r"appeal(?:ing|s to me)|enjoy(?:ed|ing|able)?|informative|instructive|groundbreaking",
        r"delightful|stunning|gorgeous|remarkable|handy|actionable|spot.on|keeper|gold ?mine",
        r"(?:first|top).(?:rate|notch)|game.changer|well.(?:done|written|designed|argued|executed)",
        r"(?<=i )(?:(?:really|quite|do|actually|definitely|absolutely) )?(?:liked?(?! to)|dig|adore)",
        r"(?:really|quite) liked?|^liked?(?= (?:it|this(?: one| paper| idea)?|that)$)|fan of",
        r"(?:excited|enthusiastic) (?:about|by|to)|(?<=i'm )(?:so |really )?(?:excited|sold|hooked)",
        rf"(?:solid|strong|cool|perfect|smart|rigorous|original|creative|fresh|sound|feasible){_CLOSES}",
        r"(?:right )?up my (?:alley|street)|my (?:cup of tea|(?:kind|sort) of \w+)|(?:has|have) legs",
        r"(?:has|have|shows?|see) (?:\w+ ){0,3}(?:potential(?= ?$| here| for)|promise|merit)|thumbs.up|👍",
        r"(?:exactly|just|precisely) (?:what|the (?:kind|sort|type) of \w+(?: that)?) (?:i|we)(?:'ve|'m)?",
        r"(?<!for )(?<!to )what (?:i|we)(?:'ve| have|'m| am| was| were)?(?: been)? "
        r"(?:looking for|after|need(?:ed)?)",
        r"(?:caught|catches|piqued|grabbed|got) my (?:eye|attention|interest|curiosity)",
        r"(?:connects?|relate[sd]|ties?|fits?|aligns?|speaks|matches|overlaps|applies|applicable|close)"
        rf"(?: \w+){{0,3}} {_MINE}",
        r"more (?:papers |ideas )?(?:like|of) th(?:is|ese)(?: one)?(?: please)?$|blew my mind|blown away",
        r"learn(?:ed|t) a lot|(?:onto|to) my reading list|deserves (?:a |an |more |some )",
        r"(?:gave|gives|giving) me (?:\w+ ){0,3}ideas?|(?:nails|nailed) it|hits? the (?:mark|spot)",
        r"(?:see|imagine) (?:myself|us) (?:using|trying|building|citing)",
        r"(?:keen|eager|dying) (?:to|on)|going to work(?= ?$| out| for)",
        r"can't wait|couldn't put it down|won me over|winner|made my day|breakthrough|masterpiece",
        r"(?:big|real|major|huge|genuine) (?:step forward|advance|contribution|deal|help)|fun (?:to )?read",
        r"(?:joy|pleasure) to read|breath of fresh air|food for thought|on the right track|on point",
        r"(?:i'll|i will|i'm|i am|i) (?:definitely |certainly |absolutely )?(?:going to |want to |must )?"
        r"(?:cit(?:e|ing)|sav(?:e|ing)|bookmark(?:ed|ing)?|keep(?:ing)?|steal(?:ing)?) (?:it|this)",
        r"definitely (?:going to |want to |be )?(?:read|try|use|cite|follow)|(?:i|we) (?:can|could) borrow",
        r"(?:i|we) (?:can|could) (?:\w+ly )?use (?:this|that|it)"
        r"|could (?:\w+ly )?work(?= ?$| for (?:me|us))",
        r"(?:solves|answers|addresses|helps|could help|would help)(?: \w+){0,4} (?:i've|i have"
        r"|i was|my|me)",
        r"resonates|(?:got|gets|has) me thinking"
        r"|opens up (?:\w+ ){0,3}(?:possibilities|directions|avenues)",
        r"highly recommend|high.quality|phenomenal|marvell?ous|splendid|stellar|exceptional(?! points?)",
        r"(?:exactly|precisely) the \w+ (?:i|we) (?:want|need)"
        r"|matters (?:a lot )?(?:to|for) (?:me|my|us|our)",
        rf"(?:innovative|inventive|thorough|careful|stimulating|engaging|timely|lucid|slick|fun){_CLOSES}",
        r"(?<=i )(?:really )?appreciate (?:how|the|their)|glad you (?:found|sent|showed|flagged)|applaud",
        r"(?:(?<=n't )|(?<=not ))(?:really )?(?:(?:impress|excite|convince|grab) me|use (?:any of )?this"
        r"|going anywhere|follow from|add up|make (?:much )?sense|bother(?! me)|go anywhere"
        r"|reliable|credible|believable|believe (?:it|this|the)|into (?:this|it|that)|keen|recommend"
        r"|see (?:any|much) (?:value|point|use|novelty)|what i (?:meant|wanted|had in mind)|think much of"
        r"|a (?:fit|match)|seeing the|my (?:style|interest|priority)|get the (?:hype|appeal|point))",
        r"(?:(?<=n't )|(?<=not ))(?:really )?(?:liked?|want|buy(?:ing)?|trust|care|need (?:this|that|it)"
        r"|for me|sold|(?:new|novel)(?= ?$| at all| enough)|interest me|help me|work for me|hold up"
        r"|add (?:much|anything)|see the (?:point|value|appeal|novelty)"
        r"|my (?:topic|field|area|focus|thing))",
        r"相关(?=[的了啊呀 ]*$|的?文[献章])|有用(?![到过户])|有点儿?(?:意思|东西|用)|有意思|感兴趣(?!区)"
        r"|有兴趣|有趣",
        r"有(?:点|些|所|很大的?)?(?:启发性?|帮助)"
        r"|有(?:很[高大]的?|什么|啥)?(?:参考|借鉴|实用|研究|应用)?(?:价值|意义)",
        r"重要(?!性)|值得(?!商榷|怀疑|注意)|喜欢|不错(?!过)|没问题|不[要能容]错过|实用(?!性)|靠谱|巧妙",
        r"(?<![最只刚正恰友良偏爱你您做准备问越更])好(?![像多几转说的吧奇久比在处坏让了不于])|(?<=太)好了",
        r"有(?:点|些)?(?:新意|创意|前景|前途|潜力|搞头|戏|说服力|深度|洞见|看头|收获|吸引力|亮点)",
        r"精彩|惊艳|漂亮|优雅|扎实|出色|优秀|厉害|新颖|精妙|绝了|神作|佳作|必读|看好|信服|给力|过瘾|干货",
        rf"{_DEGREE}(?:棒|赞|妙|牛|酷|香|严谨|可行|可信|吸引[我人]|对口|契合|合适|认可|欣赏|满意|期待)",
        r"眼前一亮|耳目一新|受益匪浅|受.{0,2}启发|醍醐灌顶|茅塞顿开|拍案叫绝|大开眼界|大有可为|收获[很颇]",
        r"(?:启发|帮助|价值|潜力|参考意义)(?:很|挺|非常|蛮|特别)[大高]|给了?我.{0,5}(?:启发|灵感|思路)",
        r"可以做(?=[的啊呀一下做 ]*$)|可以(?:借鉴|试试|一试|深挖|跟进)|用得[上着]|能用上|帮了?大忙|点赞",
        r"[正就]是我.{0,4}(?:要|找|需)|[合对]我的?(?:胃口|口味)|正合我意|我的菜|多(?:推荐?|来)[点些几一]",
        rf"(?:符合|契合|贴合|贴近|切中){_WODE}|(?<=不)想[要看读做]"
        r"|(?<=不是)我的(?:研究)?(?:方向|领域|课题)",
        r"[让令]我?人?[很挺]?(?:兴奋|激动|惊喜|着迷|振奋)|印象深刻|质量[很挺真极]高|[太真]强(?=[了啊 ]*$)",
        r"好好(?:读|看|研究|学习)|[要想得](?:精读|细读|仔细[读看])|收藏了|先收藏|码住|爱了|宝藏"
        r"|好文|多推荐",
        r"(?:解决|解答|回答)了?我.{0,6}(?:问题|困惑|疑问|难题)|推荐得[很真挺太]准|打开了?.{0,3}思路|有奔头",
        r"[很真挺太](?:有料|有想法|开眼|解渴|及时|清晰|透彻|独到|到位|聪明|机智|可以)|别出心裁|独具匠心",
        r"想(?:试试|试一下|跟进|深入了解)|迫不及待|强烈推荐|对路|说到.{0,3}心坎|学到了?[很不]"
        r"|有道理|牛[啊逼]",
        r"[很挺蛮]好(?=的[啊呀 ]*$)|[很挺蛮](?:新|接近)(?=[的啊 ]*$)|可以继续(?:跟进|做|挖)"
        r"|(?<=不是)我(?:关心|关注)",
        r"(?<=不)(?:够充分|够深入|够新|认同|成立|现实|感冒|可靠)",
        r"(?<=[很挺度常])(?:吻合|贴近|搭)(?=[的啊 ]*$)|(?<=不是)我想?要|(?<=不)(?:适合我|买账|搭)",
    ]
)
REJECTION = "|".join(
    [
        rf"(?:irrelevant|unrelated){_NOT_TECHNICAL}|useless|(?<!my )bad{_NOT_TECHNICAL}"
        r"|bor(?:ing|ed|es me)|flawed|junk|rubbish|pointless",
        r"off.topic|outdated|out of scope|no use|dislike[sd]?|hated?|terrible|awful|horrible|dreadful",
        r"un(?:interest(?:ing|ed)|important|convinc(?:ing|ed)|helpful|impress(?:ive|ed)|original"
        r"|inspir(?:ing|ed)|exciting|remarkable|promising|readable|realistic|workable|persuasive)",
        r"disappoint(?:ing|ed|ment)|underwhelm(?:ing|ed)|over(?:hyped|rated|sold|blown|claim(?:s|ed))",
        r"mediocre|sloppy|tedious|worthless|meaningless|garbage|trash|nonsense|crap|meh|lame|bland",
        r"lacklust(?:er|re)|forgettable|half.baked|hand.?wavy|gimmick(?:y)?|rehash(?:ed)?|bogus|shoddy",
        r"far.fetched|impractical|infeasible|implausible|misleading|dead.end|non.?starter|let.?down|dud",
        r"(?:poor|weak|dull|shallow|superficial|incremental|derivative|trivial|generic|flimsy|shaky"
        rf"|vague|stale|contrived|dubious|questionable|silly|hype|mess|thin){_CLOSES}",
        r"too (?:small|old|basic|general|narrow|broad|generic|vague|simplistic|theoretical|niche"
        r"|obvious|speculative|incremental|shallow|applied|far from)|poorly (?:written|done|designed)",
        r"wast(?:e of|ed my|ing my) (?:my |\w+ )?(?:time|effort|afternoon)|old (?:news|hat|wine)",
        r"nothing (?:really |much )?(?:new|special|novel|original"
        r"|to (?:do with (?:me|my|what)|write home))",
        r"(?:no|little|zero|lacks?|lacking)(?: any| real| in)? (?:novelty|value|interest|merit|relevance"
        r"|substance|rigou?r|originality|depth|insight)|(?:could|couldn't) care less|lost interest",
        r"leaves me cold|falls? (?:flat|short|apart)|misses the (?:point|mark)|can't stand|thumbs.down|👎",
        r"(?:sick|tired) of|fed up|(?:hard|i'll|i will) pass|pass on th|no thanks|does nothing for me",
        r"(?:stop|quit|don't|never) (?:recommend|send|show|suggest)(?:ing)?|(?:skip|drop|scrap|ditch"
        r"|forget)(?: about)? (?:it|this|that)(?: one| paper| idea)?$|no more (?:of th\w+|papers|ideas)",
        rf"(?:outside|far from)(?: of)? {_MINE}|done to death|reinvents the wheel|rather not|sucks",
        r"yet another|a joke|(?:been|already) done (?:before|many|years|already)"
        r"|gave up (?:halfway|on|after)",
        r"leaves (?:a lot|much) to be desired|nothing (?:here )?for me|put me to sleep|slog|snake oil",
        r"(?:full of|riddled with) (?:holes|errors|mistakes)|ridiculous|absurd|laughable|atrocious|abysmal",
        r"(?:just|mere|pure|all|like) (?:hype|marketing|buzzwords|fluff)|off the mark|way off"
        r"|cherry.picked",
        r"low.(?:quality|effort|priority)|subpar|second.rate|run.of.the.mill|beside the point|who cares",
        r"(?:complete|total) miss|going nowhere|never (?:going to )?work|won't (?:work|fly)|count me out",
        r"a stretch$|^pass$|yawn|expected (?:more|better)|wrong (?:field|topic|area|direction)",
        r"(?:novelty|contribution|value|relevance) (?:is|seems) (?:\w+ )?(?:minimal|limited|marginal|low)",
        r"无关|不相干|毫不相[干关]|没用(?![到过])|无用|无聊|跑题|偏题|灌水|垃圾|不要(?!错过|紧)|不需要|讨厌"
        r"|(?:很|太|较|质量|真|挺)差(?!异)",
        r"没有?(?:什么|啥|多大|太大|多少|任何|一点)?(?:参考|实际|实用)?"
        r"(?:意思|兴趣|价值|意义|关系|帮助|新意|创新|启发|亮点|说服力|前途|搞头|新东西|营养|收获)",
        r"[毫全]无(?:新意|价值|意义|用处|亮点|兴趣|帮助|启发|创新|关系|说服力)|没(?:什么|啥|多大)用"
        r"|没[劲戏]",
        r"(?:缺乏|缺少|看不[出到])有?(?:什么|啥|任何)?(?:新意|创新|说服力|深度|价值|意义|亮点)",
        rf"太[小少旧老水泛浅空偏]|{_DEGREE}(?:水(?![平果])|烂|扯|弱(?=[了的啊 ]*$)|一般|普通|粗糙"
        r"|空泛|牵强)",
        r"(?:意义|价值|关系|帮助|用处|兴趣|启发|贡献|新意|创新[性点]?|说服力|可行性|相关[度性]|重要性)"
        r"(?:都|也|并)?(?:不[大高强足够]|有限|[较很太偏]?[低差弱])",
        r"失望|乏味|无趣|枯燥|平庸|肤浅|老套|俗套|糟糕|离谱|鸡肋|噱头|水文|敷衍|反感|一般般"
        r"|不怎么样|不咋[地样]",
        r"不行(?=[的啊了吧 ]*$)|行不通|站不住脚|经不起推敲|浪费.{0,3}时间|炒冷饭|换汤不换药"
        r"|老生常谈|新瓶装?旧酒",
        r"平平无奇|乏善可陈|漏洞百出|一无是处|不知所云|华而不实|夸大其词|言过其实|不过如此|不敢恭维"
        r"|不切实际",
        r"跳过(?=[吧它这了 ]|$)|算了(?=[吧 ]*$)|八竿子打不着|风马牛不相及|早就?有人做|做烂了|烂大街"
        r"|白[看读]了",
        r"离我.{0,8}[太很较挺点]远|差得?[太很]远|差点意思|[太很]乱|一塌糊涂|莫名其妙|胡扯|扯淡|忽悠"
        r"|凑数|拼凑|硬伤",
        r"不[用必](?:看|读)了|没(?:什么|啥)(?:特别|可[看取]|好[看说]|东西|干货|内容)|过时|陈旧"
        r"|[很太]空(?![间气白])|空洞",
        r"(?:用处?|意思|价值|新意|兴趣|帮助|关系)[都也]没有?|不是一回事|方向不对|没有?道理|没眼看",
        r"[读看]不下去|提不起兴趣|看不上|用不[上着]|不沾边|不搭边|别再?(?:给我)?推"
        r"|不用再(?:给我)?推|没必要[看读做]",
    ]
)
