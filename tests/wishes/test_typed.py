"""Wishes that are handed over as JSON."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from papertaste import PapertasteError
from papertaste.wishes.naming import describe_wish, read_tags, write_tags
from papertaste.wishes.reading import read_statement
from papertaste.wishes.typed import read_typed

WORDS = "For migraine, no reviews of Heart Failure by Ada Example, funded by industry, under 1,000; 不要心衰"


def wish(match, direction="less", quote="no reviews", **more):
    return {"direction": direction, "quote": quote, "match": match, **more}


def tags(*items):
    return [(w.sign, write_tags(w)) for w in read_typed(list(items), WORDS).reading.wishes]


@pytest.mark.parametrize(
    ("words", "direction", "match"),
    [
        ("no reviews", "less", "Review[Design]"),
        ("more on Heart Failure", "more", "Heart Failure"),
        ("no small studies", "less", "small[n]"),
        ("no old papers", "less", "old[year]"),
        ("only randomised trials", "only", "randomised[design]"),
        ("不要药厂资助的", "less", '"药厂资助"[judgement]'),
        ("more papers by Ada Example", "more", '"Ada Example"[author]'),
    ],
)
def test_it_gives_the_same_wish_as_the_built_in_reader(words, direction, match):
    typed = read_typed([wish(match, direction, words)], words)
    assert typed.refusals == ()
    assert typed.reading.wishes == read_statement(words).wishes


def test_scopes_numbers_and_reordered_words():
    assert tags(
        wish("<1000[n] AND NOT english[la]", scope="migraine"),
        wish('"industry-funded"[judgement] OR 心衰', scope=""),
    ) == [
        (-1, '[within: migraine] [match: "<1000"[n] NOT english[la]]'),
        (-1, '[match: "industry-funded"[judgement] OR 心衰]'),
    ]


def test_a_negated_subject_turns_the_direction_round():
    assert tags(wish("NOT migraine", "more")) == [(-1, "[match: migraine]")]
    assert tags(wish("NOT migraine", "less")) == [(1, "[only] [match: migraine]")]


@pytest.mark.parametrize(
    ("item", "cause"),
    [
        (wish("cancer"), "“cancer” is not"),
        (wish('"heart attack"'), "“heart attack” is not"),
        (wish("migraine OR cancer"), "“cancer” is not"),
        (wish("心肌"), "“心肌” is not"),
        (wish('"of"'), "“of” is not"),
        (wish("migraine*"), "is not"),
        (wish('"Bo Sample"[au]'), "“Bo Sample” is not"),
        (wish('"poorly designed"[judgement]'), "is not"),
        (wish("animal[design]", quote="no mice"), "“no mice” is not"),
        (wish("animal[design]", quote="of"), "“of” is not"),
        (wish("animal[design]", quote=""), "is not"),
        (wish("<50[n]"), "“50” is not"),
        (wish("sloppy[design]"), "not a known study facet"),
        (wish("migraine[mh]"), "not a known study facet"),
        (wish("review[design]", scope="cancer"), "“cancer” is not"),
        (wish("review[design]", scope="adults[age]"), "scope must be a subject"),
        (wish("NOT migraine AND NOT heart"), "only what papers are not"),
        (wish("migraine OR NOT heart"), "only what papers are not"),
        (wish("(migraine"), "left out"),
        (wish(" OR ".join(f"a{n}" for n in range(13))), "12 terms"),
        (wish("reviews", "more"), "opposite"),
    ],
)
def test_a_bad_wish_is_left_out_and_the_others_stay(item, cause):
    typed = read_typed([wish("reviews"), item], WORDS)
    assert [write_tags(w) for w in typed.reading.wishes] == ["[match: reviews]"]
    (refusal,) = typed.refusals
    assert cause in refusal.en


@pytest.mark.parametrize(
    "value",
    [
        None,
        "no reviews",
        wish("migraine"),
        [wish("migraine", "bar")],
        [wish(7)],
        [{"direction": "less", "match": "migraine"}],
        [wish("migraine", scoep="heart")],
        [wish("migraine " * 100)],
        [wish("migraine")] * 13,
    ],
)
def test_a_value_of_the_wrong_shape_is_refused(value):
    with pytest.raises(PapertasteError, match="must be a list of objects"):
        read_typed(value, WORDS)


PIECES = """migraine "heart~failure" 心衰 review[design] <1000[n] old[year] Example[au] AND OR NOT ( )
    industry[judgement] " [ ] \ud800 {x} [match:""".split()
BOOLEANS = st.lists(st.sampled_from(PIECES), max_size=5).map(
    lambda pieces: " ".join(pieces).replace("~", " ")
)


@settings(max_examples=400)
@given(BOOLEANS, st.sampled_from(["more", "less", "only"]), st.none() | BOOLEANS)
def test_whatever_passes_can_be_stored_and_shown(match, direction, scope):
    typed = read_typed([wish(match, direction, scope=scope)], WORDS)
    assert len(typed.reading.wishes) + len(typed.refusals) == 1
    for passed in typed.reading.wishes:
        assert read_tags(write_tags(passed), passed.sign) == passed
        assert describe_wish(passed).zh.encode()
