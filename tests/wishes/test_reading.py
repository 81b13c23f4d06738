"""Statements, read into wishes."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from papertaste.boolean.tree import render
from papertaste.wishes.naming import describe, read_tags, write_tags
from papertaste.wishes.reading import read_statement


def read(text):
    return [f"{wish.direction} {render(wish.target)}" for wish in read_statement(text).wishes]


@pytest.mark.parametrize(
    ("text", "wishes"),
    [
        ("Show me more on gout", ["more gout"]),
        ("I could live without another gout study", ["less gout"]),
        ("Gout is someone else's job", ["less gout"]),
        ("Gout only, no psoriasis", ["only gout", "less psoriasis"]),
        ("Gout in, psoriasis out", ["more gout", "less psoriasis"]),
        ("Gout rather than psoriasis", ["more gout", "less psoriasis"]),
        ("Gout would be welcome, tophi especially", ["more gout", "more tophi"]),
        ("I don't want any more gout or psoriasis", ["less gout", "less psoriasis"]),
        ("I manage gout", ["more gout"]),
        ("多来点痛风的", ["more 痛风"]),
        ("痛风的就别推了", ["less 痛风"]),
        ("利尿剂的能不能少点", ["less 利尿剂"]),
        ("低血糖不能不关注", ["more 低血糖"]),
        ("1型糖尿病不看", ["less 1型糖尿病"]),
        ("不良反应的多来点", ["more 不良反应"]),
    ],
)
def test_subjects(text, wishes):
    assert read(text) == wishes


@pytest.mark.parametrize(
    ("text", "wishes"),
    [
        ("no reviews", ["less review[design]"]),
        ("只看成人", ["only adults[age]"]),
        (
            "I trust blinded trials, not chart reviews",
            ["more blinded[blinding]", "less retrospective[design]"],
        ),
        ("skip studies with fewer than 50 patients", ['less "<50"[n]']),
        ("Primary studies only", ["only NOT review[design]"]),
        (
            "no surveys and position papers",
            ["less review[design] OR survey[ti]", "less opinion[design] OR position[ti]"],
        ),
        ("more papers by Okafor", ["more Okafor[au]"]),
        ("Follow Okafor's lab", ["more Okafor[au]"]),
        ("more Lancet papers", ["more Lancet[ta]"]),
        ("JAMA的多推一些", ["more JAMA[ta]"]),
        ("no benchmark-only papers", ['less "benchmark-only"[judgement]']),
    ],
)
def test_facets_authors_and_journals(text, wishes):
    assert read(text) == wishes


@pytest.mark.parametrize("text", ["For gout, only RCTs", "痛风只看随机对照试验"])
def test_a_wish_for_one_interest(text):
    (wish,) = read_statement(text).wishes
    assert (wish.direction, render(wish.target)) == ("only", "randomized[design]")
    assert render(wish.scope) in ("gout", "痛风")


@pytest.mark.parametrize(
    "text",
    ["hello there", "Do not exclude reviews", "不要排除综述", "maybe less gout, not sure", "gout"],
)
def test_words_that_ask_for_nothing_are_handed_back(text):
    reading = read_statement(text)
    assert not reading.wishes
    assert reading.not_understood == (text,)


def test_the_part_that_was_not_understood_is_named():
    reading = read_statement("No reviews. The moon is cheese.")
    assert len(reading.wishes) == 1
    assert reading.not_understood == ("the moon is cheese",)


PIECES = """no more only not but unless gout reviews RCTs by Okafor , . ( ) " 《 》 不要 只看 痛风 的 和 除外
    多来点 rather than without non- 12 patients < n= \ue000 [ ] is I if""".split()


@given(st.lists(st.sampled_from(PIECES), max_size=12).map(" ".join) | st.text(max_size=40))
def test_any_words_give_wishes_that_survive_storage(text):
    reading = read_statement(text)
    assert reading.wishes or reading.not_understood
    for wish in reading.wishes:
        assert read_tags(write_tags(wish), wish.sign).id == wish.id


@pytest.mark.parametrize(
    ("text", "wishes"),
    [
        ("stop showing me papers without code", ["more yes[code]"]),
        ("不要没有代码的", ["more yes[code]"]),
        ("papers with code first please", ["more yes[code]"]),
        ("more papers with code generation", ['more "code generation"']),
        ("柳叶刀和新英格兰的优先", ["more Lancet[ta]", "more NEJM[ta]"]),
        ("keep an eye on whatever Ada Okafor publishes", ['more "Ada Okafor"[au]']),
        ("papers by Ada Okafor", ['more "Ada Okafor"[au]']),
        ("I used to love RAG but I've moved on", ["less rag"]),
        ("I used to work on gout, now I do psoriasis", ["more psoriasis"]),
        ("以前关注痛风，现在不看了", ["less 痛风"]),
        ("forget what I said about gout", []),
        ("没有对照组的就算了", ["less NOT controlled[control]"]),
        ("曲格列酮就别再推了，罗格列酮可以", ["less 曲格列酮"]),
        ("no gout, psoriasis is fine", ["less gout"]),
        ("肾功能不全的病人怎么用药", []),
        ("肾功能不全的多来点", ["more 肾功能不全"]),
        ("今天门诊累死了", []),
        ("高血压的可以少一点", ["less 高血压"]),
        ("2000年以前的太老了", ['less "<2000"[year]']),
        ("非糖尿病患者的研究少来点", ["less 非糖尿病"]),
        ("药厂资助的我信不过", ["less 药厂资助[judgement]"]),
        ("too few papers on long context", ['more "long context"']),
        ("you keep sending me reviews", ["less review[design]"]),
    ],
)
def test_turns_of_phrase(text, wishes):
    assert read(text) == wishes


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("more meta-analyses", "meta-analyses"),
        ("no surveys", "reviews and surveys"),
        ("no mouse studies of gout", "mouse studies and “gout”"),
    ],
)
def test_a_wish_is_named_without_its_boolean(text, name):
    (wish,) = read_statement(text).wishes
    assert describe(wish.target).en == name
