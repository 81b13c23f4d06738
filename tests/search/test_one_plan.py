import json
import re
import sqlite3
import tempfile
from contextlib import closing

import docx
import httpx2
import openpyxl
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from lxml import html

from invented import ADHD, MICE, SOIL, TRIALS
from papertaste import Paper, PapertasteError, Workspace
from papertaste.boolean.match import matches
from papertaste.boolean.parse import parse
from papertaste.files.layout import Layout
from reader import day, jsonl, mark, rate, run, standards_file
from serving import served


@pytest.fixture
def pubmed(pubmed):
    pubmed.matching = lambda query, paper: matches(
        parse(query), Paper(paper["title"], paper.get("abstract", ""))
    )
    return pubmed


def sent_by(workspace, pubmed, on, **options):
    pubmed.requests.clear()
    cycle = workspace.run(date=day(on), **options)
    return cycle, " OR ".join(f"({form['term']})" for form in pubmed.polls())


def word_text(workspace):
    return "\n".join(p.text for p in docx.Document(standards_file(workspace, ".docx")).paragraphs)


def page_text(workspace):
    with served(workspace.root) as url, httpx2.Client(trust_env=False) as client:
        page = html.fromstring(client.get(f"{url}/query").text)
    return page.get_element_by_id("content").text_content()


def workbook_text(cycle):
    return str([list(sheet.values) for sheet in openpyxl.load_workbook(cycle.workbook)])


STEPS = {
    "keep": lambda workspace, n: rate(workspace, liked=(ADHD + SOIL + TRIALS)[3 * n : 3 * n + 3]),
    "drop": lambda workspace, n: rate(workspace, disliked=MICE[n : n + 2]),
    "import": lambda workspace, n: workspace.import_papers(
        jsonl(workspace, [p | {"title": f"Zolvapant: {p['title']}", "doi": ""} for p in ADHD[n:]])
    ),
    "topic": lambda workspace, n: Workspace.create(workspace.root, topics=[f"sleep {n}"]),
    "learn": lambda workspace, n: workspace.learn(date=day(n)),
}


@settings(max_examples=6, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(
    st.lists(
        st.tuples(st.sampled_from(list(STEPS)), st.sampled_from(["query", "offline", "page", ""])),
        min_size=2,
        max_size=3,
    )
)
def test_the_plan_shown_is_the_plan_sent_or_the_run_says_so(pubmed, steps):
    pubmed.records = {}
    with tempfile.TemporaryDirectory() as folder:
        workspace = Workspace.create(f"{folder}/radar", language="en", topics=["migraine"])
        shown = workspace.query(date=day(0)).pack.pubmed
        for on, (step, look) in enumerate(steps):
            STEPS[step](workspace, on)
            if look == "page":
                shown = workspace.reports.query_preview().pack.pubmed
            elif look:
                shown = workspace.query(offline=look == "offline", date=day(on)).pack.pubmed
            pubmed.add(day(on), TRIALS[20 + 2 * on : 22 + 2 * on])
            cycle, sent = sent_by(workspace, pubmed, on)
            assert (sent == shown) == (cycle.revision is None)
            if look == "query" or (not look and step in ("import", "learn")):
                assert sent == shown
            assert sent == json.loads(cycle.query_pack.read_text("utf-8"))["pubmed"]
            assert sent in word_text(workspace)
            assert sent == (shown := workspace.reports.query_preview().pack.pubmed)


def test_unmarked_papers_do_not_change_a_search_that_was_shown(workspace, pubmed):
    rate(workspace, liked=TRIALS[:12])
    shown = workspace.query(date=day(0)).pack.pubmed
    near = [
        {"title": f"Zolvapant for migraine, part {n}", "abstract": TRIALS[n]["abstract"]}
        for n in range(4)
    ]
    workspace.import_papers(jsonl(workspace, near + TRIALS[12:] + SOIL))
    assert workspace.query(offline=True, date=day(1)).pack.pubmed == shown
    assert sent_by(workspace, pubmed, 2)[1] == shown


@pytest.mark.parametrize("learned_apart", [False, True])
def test_marks_revise_the_search_of_the_same_run_which_says_so(
    workspace, pubmed, cli, learned_apart
):
    first = workspace.run(files=[jsonl(workspace, ADHD[:5])], date=day(0))
    assert first.revision is None
    mark(first.workbook, lambda _: "keep")
    if learned_apart:
        workspace.learn(date=day(1))
    pubmed.add(day(1), ADHD[8:9])
    printed = cli("-C", workspace.root, "run", "--date", day(2)).stdout
    report = json.loads(max(workspace.root.rglob("26.1.7/*/run_report.json")).read_text("utf-8"))
    revision = report["revision"]
    assert any("adhd" in term.lower() for term in revision["added"])
    assert [paper["doi"] for paper in report["ranking"]] == [ADHD[8]["doi"]]
    assert revision["message"] in printed
    assert revision["message"].endswith("run --look-back 90")

    again = workspace.run(date=day(2))
    assert again.revision is None
    assert "The search was revised" in workbook_text(again)
    assert "The search was revised" not in workbook_text(workspace.run(date=day(4)))


def test_an_offline_run_leaves_the_revision_to_the_run_that_sends_it(workspace, pubmed, configure):
    workspace.run(date=day(0))
    configure(workspace, topics=["cluster headache"])
    assert run(workspace, on=1).revision is None
    revision = workspace.run(date=day(2)).revision
    assert (revision.added, revision.removed) == (("cluster headache",), ("migraine",))


def test_a_workspace_without_a_stored_plan_is_compared_with_its_last_run(workspace, pubmed):
    def forget():
        database = Layout(workspace.root, "en", None).database
        with closing(sqlite3.connect(database)) as connection, connection:
            connection.execute("DELETE FROM notes WHERE topic = 'query'")

    workspace.run(date=day(0))
    forget()
    assert workspace.run(date=day(1)).revision is None
    forget()
    Workspace.create(workspace.root, topics=["sleep"])
    assert workspace.run(date=day(2)).revision.added == ("sleep",)


def test_a_check_that_failed_is_made_by_the_next_run(workspace, pubmed, monkeypatch):
    rate(workspace, liked=ADHD[:5])
    with monkeypatch.context() as patch:
        patch.setenv("PAPERTASTE_EUTILS_URL", "no-service-in-this-test")
        assert workspace.query(date=day(0)).pack.weekly_hits is None
    cycle = workspace.run(date=day(1))
    assert json.loads(cycle.query_pack.read_text("utf-8"))["weekly_hits"] == 1


def test_looking_back_is_offered_with_a_wider_search_and_is_bounded(workspace, pubmed, configure):
    def is_offered():
        return "--look-back" in workspace.query(date=day(1)).explanation[-1].en

    configure(workspace, topics=["migraine", "sleep"])
    assert not is_offered()
    workspace.run(date=day(0))
    configure(workspace, topics=["migraine"])
    assert not is_offered()
    configure(workspace, topics=["migraine", "adhd"])
    assert is_offered()
    pubmed.add(day(-80), ADHD[:1])
    assert len(workspace.run(date=day(1), look_back=90).ranking) == 1
    assert workspace.run(date=day(2)).sources[0].window == (day(-2), day(2))
    for options in ({"look_back": 366}, {"look_back": 0}, {"look_back": 9, "offline": True}):
        with pytest.raises(PapertasteError, match="from 1 to 365 days"):
            workspace.run(**options)


def test_a_failed_look_back_is_not_said_to_be_repeated(workspace, pubmed):
    pubmed.faults["esearch"] = [(403, "")]
    warnings = workspace.run(date=day(0), look_back=60).warnings
    assert any("ask again for 60 days" in warning.en for warning in warnings)


def test_an_arxiv_reader_is_shown_the_query_that_arxiv_is_sent(workspace, arxiv, configure, cli):
    configure(workspace, sources=["arxiv"], query="trial* AND Headache[mh]")
    rate(workspace, liked=ADHD[:5] + TRIALS[:3])
    (shown,) = workspace.query(date=day(0)).queries
    assert shown.query == workspace.query(date=day(0)).pack.arxiv
    printed = cli("-C", workspace.root, "query", "--date", day(0)).stdout
    for text in (printed, word_text(workspace), page_text(workspace)):
        assert shown.query in text
        assert "PubMed" not in text.replace(str(workspace.root), "")
    arxiv.today = day(0)
    assert workspace.run(date=day(0)).revision is None
    assert arxiv.searches()[0].startswith(f"({shown.query}) AND submittedDate")


def test_a_reader_of_categories_is_told_that_nothing_is_searched(workspace, configure, cli):
    configure(workspace, sources=["arxiv:cs.AI"])
    for text in (cli("-C", workspace.root, "query").stdout, page_text(workspace)):
        assert "None of your sources is searched" in text
        assert "cat:cs.AI" in text


def test_the_exported_strategy_is_numbered_and_dated(tmp_path, pubmed, cli):
    query = "(apnea[tiab] OR Snoring[mh]) AND oximetry[tiab] NOT review[pt]"
    workspace = Workspace.create(tmp_path / "w", language="en", topics=["gout flare"], query=query)
    workspace.run(date=day(0))
    workspace.run(date=day(2))
    answer = cli("-C", workspace.root, "query", "--date", day(3), "--export", "s.md", "--json")
    text = (tmp_path / "s.md").read_text("utf-8")
    assert answer["exported"] == str(tmp_path / "s.md")
    assert re.findall(r"^ +#\d+ +(.*)", text, re.M) == [
        "gout flare",
        "apnea[tiab] OR Snoring[mh]",
        "oximetry[tiab]",
        "review[pt]",
        "#2 AND #3 NOT #4",
        "#1 OR #5",
    ]
    for words in ("## PubMed", "As of 2026-01-08", "covered 2025-12-06 to 2026-01-07"):
        assert words in text


def test_the_numbered_lines_of_a_learned_search_mean_the_same(chinese, tmp_path):
    rate(chinese, liked=ADHD[:5] + SOIL[:1] + TRIALS[:6])
    result = chinese.query(offline=True, export=tmp_path / "策略.txt")
    text, lines = result.exported.read_text("utf-8"), {}
    for number, line in re.findall(r"^ +(#\d+) +(.*)", text, re.M):
        lines[number] = re.sub(r"#\d+", lambda found: f"({lines[found[0]]})", line)
    assert parse([*lines.values()][-1]) == parse(result.pack.pubmed)
    assert "现行写法尚未运行" in text


def test_an_export_destroys_nothing(workspace, tmp_path):
    for path in (standards_file(workspace), tmp_path / "s.docx", tmp_path):
        with pytest.raises(PapertasteError):
            workspace.query(offline=True, export=path)
    (tmp_path / "notes.md").write_text("Mine", "utf-8")
    workspace.query(offline=True, export=tmp_path / "notes.md")
    assert "Mine" in [path.read_text("utf-8") for path in tmp_path.glob("notes*")]
