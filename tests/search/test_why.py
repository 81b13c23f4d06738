import pytest

from invented import ADHD, MICE, TRIALS
from papertaste import Paper, PapertasteError
from papertaste.boolean.match import matches
from papertaste.boolean.parse import parse
from reader import day, write_rules


def finds(query, paper):
    return matches(parse(query), Paper(paper["title"], paper.get("abstract", "")))


def searching(pubmed):
    pubmed.matching = finds
    return pubmed


@pytest.fixture
def searched(workspace, pubmed):
    write_rules(workspace, "## Exclusion\n* animal studies\n")
    passing = {"title": "Pain clinics in winter", "abstract": "Some visitors had migraine."}
    searching(pubmed).add(day(-1), [TRIALS[0], passing, MICE[0], ADHD[0]])
    pubmed.add(day(-90), TRIALS[1:2])
    workspace.run(date=day(0), top=1)
    pubmed.add(day(1), TRIALS[2:3])
    return workspace


@pytest.mark.parametrize(
    ("name", "code", "words"),
    [
        ("1000", "shown", "report of 2026-01-05"),
        ("PMID: 1001", "rank", "ranked 2 of 3, and the report showed 1"),
        (f"https://doi.org/{MICE[0]['doi']}", "rule", "“animal studies”"),
        (ADHD[0]["doi"], "clause", "it lacks migraine"),
        ("1004", "date_window", "outside the days searched"),
        ("1005", "date_window", "after the last search"),
        ("10.5555/unknown", "not_in_pubmed", "no record"),
    ],
)
def test_why_names_what_lost_a_paper(searched, cli, name, code, words):
    answer = cli("-C", searched.root, "why", name, "--json")
    assert answer["codes"][0] == code
    assert words in " ".join(answer["reasons"])
    assert len(searched.papers()) == 3


def test_liking_a_missed_paper_repairs_the_query(searched, pubmed, cli):
    assert "--like" in cli("-C", searched.root, "why", "1003").stdout
    assert searched.why("1003", like=True).codes[-1] == "next_search_finds"
    pubmed.add(day(1), ADHD[1:2])
    assert ADHD[1]["doi"] in [paper.doi for paper in searched.run(date=day(2)).ranking]


@pytest.mark.parametrize(
    ("name", "words"), [("migraine", "not a paper's id"), ("4242", "not in your library")]
)
def test_why_explains_what_it_cannot_look_up(workspace, name, words):
    with pytest.raises(PapertasteError, match=words):
        workspace.why(name, offline=True)
