import pytest

from papertaste import Paper
from papertaste.boolean.tree import leaves
from papertaste.papers.designs import designs_of
from papertaste.taste.verdicts import score_of
from papertaste.wishes.comments import read_comment
from papertaste.wishes.tone import tone


@pytest.mark.parametrize(
    ("score", "cells"),
    [
        (2, ["upgrade", "升级", "Must read!"]),
        (1, ["keep", " KEEP. ", "ｋｅｅｐ", "保留。", "保 留", "keep/保留", "✔️"]),
        (-1, ["downgrade", "降级", "不太相关"]),
        (-2, ["drop", "丢弃", "不要", "not relevant", "drop, a review"]),
        (0, ["keep, maybe", "maybe", "keep?", "keep/drop", "1", "待定", "-"]),
    ],
)
def test_verdict_words(score, cells):
    assert {cell: score_of(cell) for cell in cells} == dict.fromkeys(cells, score)


@pytest.mark.parametrize(
    ("expected", "comments"),
    [
        (1, ["very useful", "not bad", "No problem", "not irrelevant", "small, but useful"]),
        (1, ["不是不相关", "不错", "非常相关", "挺有意思", "不是没用", "不要错过"]),
        (
            -1,
            [
                "not relevant",
                "I don't think this is useful",
                "good study but off topic",
                "isn’t helpful",
            ],
        ),
        (
            -1,
            [
                "不相关",
                "不太相关",
                "没什么帮助也不感兴趣",
                "和我的课题无关",
                "设计很好，但是不相关",
            ],
        ),
        (
            -1,
            ["not directly relevant", "no longer relevant", "less relevant", "far from convincing"],
        ),
        (
            -1,
            [
                "neither relevant nor useful",
                "不直接相关",
                "相关度不高",
                "不再感兴趣",
                "没有参考价值",
            ],
        ),
        (
            0,
            [
                "solid tumours",
                "weak opioids",
                "月经相关偏头痛",
                "不好说",
                "not for us to call useful",
            ],
        ),
        (0, ["", "poor prognosis", "not sure it is relevant", "relevant?", "interesting but mice"]),
        (
            0,
            [
                "好像是综述",
                "相关性分析",
                "不知道有没有用",
                "是否相关",
                "I want trials",
                "只对临床试验感兴趣",
            ],
        ),
    ],
)
def test_tone_understands_negation_and_abstains_in_doubt(expected, comments):
    assert {comment: tone(comment) for comment in comments} == dict.fromkeys(comments, expected)


@pytest.mark.parametrize(
    ("comment", "designs"),
    [
        ("nice trial, but only in mice", {"animal": "less"}),
        ("不要动物实验", {"animal": "less"}),
        ("no more mouse studies please", {"animal": "less"}),
        ("not an RCT", {"randomized": "more"}),
        ("I want trials", {"trial": "more"}),
        ("不是随机对照试验，只是个案", {"randomized": "more", "case": "less"}),
    ],
)
def test_a_drops_comment_tells_what_the_paper_is_from_what_was_wanted(comment, designs):
    wishes = read_comment(comment, -2, Paper("Naps in mice")).wishes
    named = [(term, wish) for wish in wishes for term in leaves(wish.target)]
    assert {term.text: wish.direction for term, wish in named if term.field == "design"} == designs


@pytest.mark.parametrize(
    ("paper", "designs"),
    [
        (Paper("A randomized trial of naps"), {"randomized", "trial"}),
        (Paper("Naps: a meta-analysis of randomized trials"), {"systematic"}),
        (Paper("Naps", "Rats were randomly assigned to naps."), {"animal"}),
        (Paper("Naps in mice", "We also studied 30 patients."), set()),
        (Paper("Naps", mesh=("Animals",)), {"animal"}),
        (Paper("Naps", publication_types=("Case Reports",)), {"case"}),
        (Paper("午睡对大鼠记忆的影响"), {"animal"}),
        (Paper("Heart rate during naps"), set()),
    ],
)
def test_study_types(paper, designs):
    assert designs_of(paper) == designs
