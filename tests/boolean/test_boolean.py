import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from papertaste import Paper, PapertasteError
from papertaste.boolean.match import matches
from papertaste.boolean.parse import parse
from papertaste.boolean.tree import Term, all_of, any_of, leaves, negated, render

TYPED = st.text(st.sampled_from([*'ab "“＂[]［()*\\:-\n肺']), min_size=1) | st.sampled_from(
    ["OR", "a OR b"]
)
TERMS = st.builds(Term, TYPED, st.sampled_from(["", "tiab", "mh", "tiab:~2"])).filter(
    lambda t: t.text
)
TREES = st.recursive(
    TERMS,
    lambda inner: (
        st.builds(negated, inner)
        | st.builds(all_of, st.lists(inner, min_size=1, max_size=3))
        | st.builds(any_of, st.lists(inner, min_size=1, max_size=3))
    ),
    max_leaves=10,
)


@settings(max_examples=200)
@given(TREES)
def test_rendering_then_parsing_gives_the_same_tree(tree):
    assert parse(render(tree)) == tree


@settings(max_examples=200)
@given(st.text(max_size=30).filter(lambda typed: Term(typed).text))
def test_nothing_typed_into_a_term_changes_the_structure(typed):
    tree = all_of([any_of([Term(typed, "tiab"), Term("x", "mh")]), negated(Term("y", "ti"))])
    assert [term.field for term in leaves(parse(render(tree)))] == ["tiab", "mh", "ti"]


PAPER = Paper(
    "Case reports of PD-1 blockade", "晚期肺癌。Two therapies failed.", mesh=("Lung Neoplasms",)
)


@pytest.mark.parametrize(
    ("query", "expected"),
    [
        ("blockade OR zebra AND yak", False),  # left to right, as on PubMed
        ("blockade OR (zebra AND yak)", True),
        ("blockade NOT failed", False),
        ('"case report" therapy', True),
        ('"case report"[tiab]', False),
        ("therap*[tiab] AND pd-1[Title]", True),
        ("therapies[ti]", False),
        ('"blockade case"[ti:~4]', True),
        ('"lung neoplasms"[mh]', True),
        ("肺癌 AND case[design]", True),
        ("block", False),
    ],
)
def test_matching(query, expected):
    assert matches(parse(query), PAPER) == expected


@pytest.mark.parametrize(
    ("query", "words"),
    [
        ("a AND", "a term is missing"),
        ("a) b", "character 2"),
        ('a "b', "has no matching pair"),
        ("(" * 5000 + "a", "nest more than"),
        ("a OR b AND c " * 500, "nest more than"),
        ("a " * 20_000, "longer than"),
    ],
    ids=range(6),
)
def test_faults_are_named(query, words):
    with pytest.raises(PapertasteError, match=words):
        parse(query)


@pytest.mark.parametrize(
    ("query", "expected"),
    [
        ('"blockade case reports"[ti:~3]', True),  # any order, and the gaps count together
        ('"case of blockade"[ti:~2]', False),
        ('"blockade therapies"[tiab:~9]', False),  # not from the title into the abstract
        ("b*o*k*e[ti]", True),
        ("b*k*o*e[ti]", False),
    ],
)
def test_proximity_and_inner_wildcards(query, expected):
    assert matches(parse(query), PAPER) == expected


@pytest.mark.parametrize("query", ['"a a a a a a a a a b"[tiab:~99]', "a*" * 30 + "b"])
def test_terms_that_could_fail_in_countless_ways_are_answered(query):
    assert not matches(parse(query), Paper("a" * 60, "a " * 400))


def test_a_very_long_list_is_one_flat_group():
    assert len(parse(" OR ".join(f"w{n}" for n in range(2000))).parts) == 2000
