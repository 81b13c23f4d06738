"""Comments on marked papers, read into wishes. The papers are invented."""

import pytest

from papertaste import Paper
from papertaste.boolean.tree import render
from papertaste.wishes.comments import read_comment

PAPER = Paper(
    "Troglitazone for gout in children: a retrospective study",
    "We reviewed the charts of 14 children with gout who took troglitazone.",
)


def read(comment, score):
    wishes = read_comment(comment, score, PAPER).wishes
    return [f"{wish.direction} {render(wish.target)}" for wish in wishes]


@pytest.mark.parametrize(
    ("comment", "wishes"),
    [
        ("I wish this were an RCT", ["more randomized[design]"]),
        ("没有安慰剂对照", ["more placebo[control]"]),
        ("样本量太小了，才12个人", ["less small[n]"]),
        ("not interested in pharmacokinetics", ["less pharmacokinetics"]),
        ("adults, not my population", ["less adults[age]"]),
        ("gout again", ["less gout"]),
        ("痛风？？跟我有什么关系", ["less 痛风"]),
        ("Rheumatology patients", ["less rheumatology"]),
        ("says nothing about kidney function", ['more "kidney function"']),
        ("gout, I need psoriasis", ["less gout", "more psoriasis"]),
        ("gout rather than psoriasis", ["less gout", "more psoriasis"]),
        ("psoriasis rather than gout is what I care about", ["more psoriasis", "less gout"]),
        ("我要的是银屑病，不是痛风", ["more 银屑病", "less 痛风"]),
        ("把老年人都排除了", ["more elderly[design]"]),
        ("troglitazone was withdrawn, why bother", ["less troglitazone"]),
        ("gout isn't something I handle", ["less gout"]),
        ("tidy, but what I need is prospective data", ["more prospective[design]"]),
    ],
)
def test_reasons_for_a_drop(comment, wishes):
    assert read(comment, -2) == wishes


@pytest.mark.parametrize(
    ("comment", "wishes"),
    [
        ("more large RCTs like this", ["more large[n]", "more randomized[design]"]),
        ("设计不错，可惜随访太短", ["less short[weeks]"]),
        ("finally something on gout", ["more gout"]),
        ("虽然是动物实验，但很有启发", []),
    ],
)
def test_wishes_on_a_keep(comment, wishes):
    assert read(comment, 1) == wishes


@pytest.mark.parametrize(
    ("comment", "score"),
    [
        ("I am going to reproduce it this weekend", 2),
        ("I will try it, they released code", 1),
        ("下周组会讲这篇", 1),
        ("学校没买这个库", -1),
        ("Good question, terrible methods", -1),
        ("没什么新意", -1),
    ],
)
def test_idle_remarks_ask_for_nothing(comment, score):
    assert read(comment, score) == []


@pytest.mark.parametrize("comment", ["早就读过了", "already read it", "去年开题时就精读过"])
def test_already_read_is_no_dislike(comment):
    assert read_comment(comment, -2, PAPER).is_only_already_read


def test_not_yet_read_is_not_already_read():
    assert not read_comment("还没读过", -2, PAPER).already_read


@pytest.mark.parametrize(
    ("comment", "title", "wishes"),
    [
        ("这是评论不是原始研究", "Gout today", ["less opinion[design] OR position[ti]"]),
        ("只是方案，还没有结果", "Gout today", ["less protocol[design]"]),
        ("抑郁症归心理科", "Depression in gout", ["less 抑郁症"]),
        ("完全不相干", "Gout and unrelated things", []),
        (
            "clinical application again",
            "Agents for clinical notes",
            ['less "clinical application"'],
        ),
    ],
)
def test_what_a_drop_is_said_to_be(comment, title, wishes):
    paper = Paper(title, "We gave 40 patients a drug. " * 30)
    found = read_comment(comment, -2, paper).wishes
    assert [f"{wish.direction} {render(wish.target)}" for wish in found] == wishes


def test_a_facet_that_the_reader_denies_is_not_disliked():
    paper = Paper("Gout in a randomised trial", "We randomly assigned 40 patients. " * 30)
    wishes = read_comment("这是评论不是原始研究", -2, paper).wishes
    assert [render(wish.target) for wish in wishes] == ["opinion[design] OR position[ti]"]
