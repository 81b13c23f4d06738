"""Model-written, model-labelled messages on which the phrase detector was tuned."""

POSITIVE = """
This is really interesting.
Very promising, definitely worth looking at.
This connects to my interests.
Oh wow, that's a clever trick.
I quite like the second paper.
Not bad at all.
It's not uninteresting, actually.
The sample is small, but the design is excellent.
My advisor called it boring, but I think it's brilliant.
Much better than the generic ones you sent yesterday.
This is exactly what I was looking for!
That one is right up my alley.
I didn't expect much, but it turned out to be really useful.
Although the writing is sloppy, the idea is elegant.
Interesting! How do they train it?
Could we extend this to fermionic systems?
Give me some research ideas based on it.
How would I apply this to my own cohort?
I can see myself using this.
This could be really useful for my thesis.
I'm definitely going to read this one carefully.
Great find, thanks!
Now that's a paper.  Loved it.
I can't say I dislike it.
Honestly one of the best papers I've read this year.
This is a big step forward for the field.
I'm keen to try this approach.
That's a really cool result.
No doubt this is valuable.
I couldn't put it down.
The ablations are thorough and the baselines are strong.
Please send me more like this.
It fits my project perfectly.
I've never seen such an elegant proof.
This is not only rigorous but also fun to read.
This one's a winner.
I was sceptical at first, but it won me over.
I'm saving this one for journal club.
What a lovely paper.
It solves exactly the problem I've been stuck on.
这篇挺有意思的。
有启发，值得看。
这个方向可以做。
和我的兴趣相关。
这篇不错，先收藏了。
不是不相关，其实挺有用的。
虽然样本量小，但是设计很巧妙。
导师说一般，不过我觉得很有价值。
比昨天推荐的那些好多了。
这正是我要找的！
能不能把这个方法推广到三维体系？
这个思路太棒了
写得真好，受益匪浅。
这篇文章对我的课题很有帮助。
我很喜欢这个想法。
不得不说，这个工作做得很漂亮。
这个结果让我很兴奋。
跟我的研究方向高度相关。
这篇我要好好读一下。
以后多推荐这类文章。
有点意思，他们是怎么训练的？
这个方法正好能解决我的问题。
这篇质量很高。
并非没有价值。
这个想法很有潜力，我想试试。
太强了，这个证明。
这篇推荐得很准。
"""
NEGATIVE = """
Not relevant to me.
This is boring.
I don't find this very convincing.
Too generic; just swapping the physical system is not interesting.
Nice figures, but the whole thing is pointless.
I doubt this is useful.
I'm not convinced.
That has nothing to do with my research.
Meh. Nothing new here.
What a waste of time.
Everyone says it's great, but I found it disappointing.
Please stop recommending papers like this.
I don't really care about mouse studies.
Not my cup of tea.
I wouldn't call this promising.
It's hardly groundbreaking.
This isn't what I'm looking for.
I don't think this idea is going to work.
The evidence is pretty thin and the claims are overblown.
Skip this one.
I don't see how this helps my work.
This one didn't impress me.
Not worth reading.
I'm not a fan of this approach.
Yet another incremental benchmark paper.
The method is fine but the experiments are a joke.
I can't use any of this.
This has been done before.
I gave up halfway through.
Their conclusions don't follow from the data.
I don't think it's worth my time.
It doesn't look particularly useful.
没什么意思。
这篇和我的方向没关系。
不太感兴趣。
想法不错，但是实验太水了。
感觉就是换汤不换药。
别再推荐这种文章了。
我不觉得这个有什么价值。
看完很失望。
这个想法行不通。
对我没什么帮助。
谈不上有新意。
大家都说好，但我觉得很一般。
不值得读。
这篇跳过吧。
我不看好这个方向。
结论不可靠。
这不是我想要的。
跟我的课题八竿子打不着。
写得太乱了，看不下去。
这种东西早就有人做过了。
这篇就算了吧。
我对动物实验不感冒。
实验做得不够扎实。
离我的研究太远了。
样本量太小，结论不可信。
论证不严谨，我不太满意。
这个结果很难让人信服。
It's way too theoretical for what I need.
"""
NEITHER = """
What dataset did they use?
Is this paper interesting?
Do you think it's worth reading?
If it replicates, it would be very useful.
The authors claim their method is promising.
My colleague said this was brilliant.
The abstract says "a remarkable and useful advance".
I'm not sure it is relevant.
I'm sceptical about these numbers.
No problem, take your time.
Good morning! Anything new today?
Great, now summarise the third one.
They study weak coupling in solid tumours.
List the important results.
It might be useful, hard to say.
I was hoping it would be interesting.
Sounds too good to be true.
Interesting, but it's only in mice.
It's neither good nor bad.
The model performs badly on long inputs.
I haven't read it yet.
I would like to see the abstract.
They measure the interest rate.
The patients had poor outcomes.
The loss is the negative log likelihood.
I need to read it before I can say whether it's good.
Thanks.
The paper is titled "A Beautiful Theory of Useless Things".
It was published in March.
Reviewer 2 thought it was trivial.
They remove irrelevant features before training.
The region of interest is the hippocampus.
I had a terrible night, so keep it short.
Unless the code is released, it's useless.
Oh great, another transformer.
Let me know when you find something useful.
The excited state decays quickly.
Okay, got it.
这篇用的是什么数据集？
这篇值得看吗？
这个方法有没有用？
如果能复现的话，那就很有价值。
作者声称这个方法很有前景。
师兄说这篇很不错。
我不确定它是否相关。
我对这个结果持怀疑态度。
好的，继续。
没问题，你慢慢来。
帮我总结一下重要的结论。
也许有用吧，不好说。
他们研究的是相关性分析。
我还没看。
这篇论文发表在三月。
摘要里写着“具有重要意义”。
不好意思，刚才发错了。
模型在长文本上表现较差。
今天天气不错。
他们去掉了无关变量。
不要用英文回答。
感兴趣区域是海马体。
等我看完再说好不好。
谈不上好，也谈不上差。
"""

LABELLED = {
    sentence: score
    for score, block in ((1, POSITIVE), (-1, NEGATIVE), (0, NEITHER))
    for sentence in block.strip().splitlines()
}
