import re
import tempfile
from datetime import date

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from fake_sources import rss
from invented import ADHD, MICE, TRIALS
from papertaste import Paper, PapertasteError, Workspace
from papertaste.boolean.match import matches
from papertaste.boolean.parse import parse
from reader import day, rate, write_rules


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
    assert searched.why("1003", like=True).codes[-1] == "finds_similar"
    pubmed.add(day(1), ADHD[1:2])
    assert ADHD[1]["doi"] in [paper.doi for paper in searched.run(date=day(2)).ranking]


@pytest.mark.parametrize(
    ("name", "words"), [("migraine", "not a paper's id"), ("4242", "not in your library")]
)
def test_why_explains_what_it_cannot_look_up(workspace, name, words):
    with pytest.raises(PapertasteError, match=words):
        workspace.why(name, offline=True)


def said(answer):
    return " ".join(reason.en for reason in answer.reasons)


def test_an_old_paper_comes_only_by_looking_back(searched, cli):
    answer = cli("-C", searched.root, "why", "1004", "--date", day(1), "--json")
    assert answer["codes"][-1] == "look_back"
    assert "will not fetch it" in answer["reasons"][-1]
    assert TRIALS[1]["doi"] not in [paper.doi for paper in searched.run(date=day(1)).ranking]
    days = answer["reasons"][-1].split()[-1]
    cycle = cli("-C", searched.root, "run", "--look-back", days, "--date", day(3), "--json")
    assert [paper["doi"] for paper in cycle["ranking"]] == [TRIALS[1]["doi"]]


def test_looking_back_is_offered_only_if_it_would_help(searched, pubmed):
    pubmed.add(day(-400), TRIALS[3:4])
    pubmed.add(day(-90), ADHD[1:2])
    ancient, unmatched = (searched.why(name, date=day(1)) for name in ("1006", "1007"))
    assert (ancient.codes[-1], unmatched.codes[-1]) == ("too_old", "next_search_misses")
    assert "--look-back" not in said(ancient) + said(unmatched)


def test_a_paper_in_the_library_is_not_said_to_be_coming(searched):
    assert "not fetched again" in said(searched.why("1000", date=day(1)))


def test_a_source_that_is_not_followed_brings_nothing(searched, configure):
    configure(searched, sources=["arxiv:cs.AI"])
    answer = searched.why("1005", date=day(1))
    assert answer.codes == ("source", "grade", "next_search_misses")
    assert "will not fetch it" in said(answer)


def test_a_term_that_only_pubmed_can_judge_gives_no_promise(tmp_path, pubmed):
    workspace = Workspace.create(tmp_path / "w", language="en", query="migraine AND medline[sb]")
    pubmed.add(day(0), TRIALS[:1])
    assert workspace.why("1000", date=day(0)).codes[-1] == "next_search_unsure"


def test_a_preprint_is_explained_by_its_own_server(workspace, biorxiv, pubmed, configure):
    def why(number):
        answer = workspace.why(f"10.64898/2026.01.01.{number:06}", date=day(1))
        assert "PubMed" not in said(answer)
        return answer.codes[0], answer.codes[-1]

    biorxiv.post(day(-40), 1)
    biorxiv.post(day(-1), 2, title="Tides on Mars")
    assert why(1) == ("source", "next_search_misses")
    configure(workspace, sources=["pubmed", "biorxiv"])
    workspace.run(date=day(0))
    biorxiv.post(day(1), 3)
    assert [why(number) for number in (1, 2, 3, 4)] == [
        ("date_window", "look_back"),
        ("clause", "next_search_misses"),
        ("date_window", "next_search_finds"),
        ("not_in_biorxiv", "not_in_biorxiv"),
    ]
    assert len(workspace.run(date=day(1), look_back=48).ranking) == 2
    configure(workspace, sources=["biorxiv:neuroscience"])
    assert why(2) == ("category", "next_search_misses")


def test_pubmed_is_not_blamed_for_a_feed(workspace, publisher, pubmed, configure):
    configure(workspace, sources=[f"{publisher.url}/toc"])
    item = {
        "title": "Migraine on Mars",
        "link": "https://journal.example/1",
        "description": "High.",
    }
    publisher.pages["/toc"] = rss([item])
    workspace.run(date=day(0))
    assert workspace.why(item["link"]).codes == ("shown", "grade")
    for name in ("10.5555/gone", "https://journal.example/2"):
        assert workspace.why(name).codes == ("not_in_feeds",)


@settings(max_examples=8, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(
    entered=st.lists(st.integers(-45, 5) | st.integers(-370, 5), min_size=4, max_size=4),
    earlier_run=st.sampled_from([None, -6, 0, 4]),
    liked=st.sampled_from([[], ADHD[:3], MICE[:3]]),
    liked_first=st.booleans(),
    wait=st.integers(0, 6),
)
def test_a_paper_said_to_be_coming_then_comes(
    pubmed, entered, earlier_run, liked, liked_first, wait
):
    papers = dict(enumerate([TRIALS[9], TRIALS[10], ADHD[9], MICE[9]], 1000))
    searching(pubmed).records = {}

    def until(today):
        known = zip(papers.items(), entered, strict=True)
        pubmed.records = {str(n): (day(on), paper) for (n, paper), on in known if on <= today}

    with tempfile.TemporaryDirectory() as folder:
        workspace = Workspace.create(f"{folder}/radar", language="en", topics=["migraine"])
        rate(workspace, liked if liked_first else [])
        if earlier_run is not None:
            until(earlier_run)
            workspace.run(date=day(earlier_run))
        rate(workspace, [] if liked_first else liked)
        until(5)
        answers = [workspace.why(str(pmid), date=day(5)) for pmid in papers]
        last_words = {one.paper.doi: (one.codes[-1], one.reasons[-1].en) for one in answers}
        deadlines = re.findall(r"a run by (\S+)", " ".join(map(said, answers)))
        today = min([day(5 + wait), *map(date.fromisoformat, deadlines)])

        def told(code):
            return {doi for doi, (given, _) in last_words.items() if given == code}

        had = {paper.doi for paper in workspace.papers()}
        workspace.run(date=today)
        assert {paper.doi for paper in workspace.papers()} - had == told("next_search_finds")
        if days := [int(last_words[doi][1].split()[-1]) for doi in told("look_back")]:
            workspace.run(date=day(5) if max(days) == 365 else today, look_back=max(days))
            assert told("look_back") <= {paper.doi for paper in workspace.papers()}


def test_why_names_a_pause(searched):
    searched.interests.pause("migraine")
    answer = searched.why("1005")
    assert "set_aside" in answer.codes
    assert "--like" not in " ".join(reason.en for reason in answer.reasons)
