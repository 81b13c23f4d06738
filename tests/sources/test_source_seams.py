"""Where sources, the library and exports meet. Every paper here is invented."""

import pytest

from fake_sources import rss
from papertaste.papers.model import Paper
from papertaste.store.database import open_store
from reader import day, rate, run

TITLE = "Evening light exposure delays migraine onset in shift workers"
KEPT = {"title": TITLE, "authors": ["Bo Lind"], "year": 2024, "doi": "10.5555/light"}
ABSTRACT = " ".join(["We followed nurses through rotating schedules for a year."] * 12)


@pytest.mark.parametrize("title", ["", TITLE])
def test_a_stub_is_completed_when_pubmed_lists_it(workspace, pubmed, title):
    with open_store(workspace.root / ".papertaste/papertaste.db") as store, store.transaction():
        store.library.add(Paper(title, pmid="1000"))
    pubmed.add(day(0), [{"title": TITLE, "abstract": ABSTRACT}])
    assert not workspace.run(date=day(0)).ranking
    assert [(p.title, p.abstract) for p in workspace.papers()] == [(TITLE, ABSTRACT)]
    workspace.run(date=day(1))
    assert len(pubmed.forms("efetch")) == 1


def test_the_abstract_replaces_a_feeds_teaser(workspace, pubmed, publisher):
    item = {"title": TITLE, "description": "Lamps help, it seems.", "prism__doi": KEPT["doi"]}
    publisher.pages["/toc"] = rss([item])
    workspace.sources.add(f"{publisher.url}/toc")
    workspace.run(date=day(0))
    pubmed.add(day(1), [KEPT | {"abstract": ABSTRACT}])
    workspace.run(date=day(1))
    assert [paper.abstract for paper in workspace.papers()] == [ABSTRACT]


def test_a_feed_without_ids_shows_that_a_kept_paper_is_retracted(chinese, publisher, cli):
    rate(chinese, [KEPT])
    item = {"title": f"RETRACTED: {TITLE}", "dc__creator": "Bo Lind", "link": "https://j.example/1"}
    publisher.pages["/toc"] = rss([item])
    chinese.sources.remove("pubmed")
    chinese.sources.add(f"{publisher.url}/toc")
    cycle = chinese.run(date=day(0))
    assert ([update.kind for update in cycle.updates], cycle.ranking) == (["retracted"], ())
    assert "已被撤稿" in cli("-C", chinese.root, "why", "https://j.example/1").stdout


def test_a_notice_with_the_papers_own_title_is_not_that_paper(workspace):
    rate(workspace, [{"title": TITLE}])
    run(workspace, [{"title": TITLE, "pmid": "9", "retracts": ["pmid:8"]}])
    assert len(workspace.papers()) == 2


def test_a_later_topic_looks_back_in_pmc_and_biorxiv(workspace, pubmed, biorxiv):
    workspace.sources.add("pmc", "biorxiv")
    biorxiv.post(day(-6), 1, title="An invented preprint on vertigo")
    biorxiv.post(day(0), 2)
    workspace.run(date=day(0))
    path = workspace.root / "papertaste.toml"
    path.write_text(
        path.read_text("utf-8").replace('"migraine"]', '"migraine", "vertigo"]'), "utf-8"
    )
    assert len(workspace.run(date=day(1)).ranking) == 1
    workspace.run(date=day(2))
    terms = [form["term"] for form in pubmed.forms("esearch") if form["db"] == "pmc"]
    assert [term.rpartition(" ")[2][:10] for term in terms] == [
        f"{day(offset):%Y/%m/%d}" for offset in (-30, -29, -2)
    ]


def test_preprints_are_exported_with_their_authors_as_people(workspace, arxiv, biorxiv, tmp_path):
    arxiv.today = day(0)
    item = {
        "title": r"Schr\"{o}dinger bridges in $\v x$",
        "guid": "oai:arXiv.org:2601.00001v1",
        "arxiv__announce_type": "new",
        "dc__creator": r"Andr\'e Pe\~na (Nowhere (North), Earth), {\L}ukasz Dvo\v{r}{\'a}k",
    }
    arxiv.pages["/rss/cs.AI"] = rss([item])
    biorxiv.post(day(0), 1, abstract="BackgroundMigraine hurts. Methods40 mice. RESULTSNone. AIMS.")
    workspace.sources.remove("pubmed")
    workspace.sources.add("arxiv:cs.AI", "biorxiv")
    workspace.run(date=day(0))
    first, second = workspace.papers()
    assert first.title == r"Schrödinger bridges in $\v x$"
    assert second.abstract == "Background: Migraine hurts. Methods: 40 mice. RESULTS: None. AIMS."
    text = workspace.export(tmp_path / "all.bib").path.read_text("utf-8")
    assert "{Peña, André and Dvořák, Łukasz}" in text
    assert "{Example, A. and Sample, B.}" in text
