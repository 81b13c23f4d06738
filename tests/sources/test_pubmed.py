import json

import pytest

from invented import TRIALS
from papertaste import Workspace
from papertaste.formats.pubmed_xml import papers_in, parse_xml
from reader import day, jsonl, rows


def windows(pubmed):
    return [(f["datetype"], f["mindate"], f["maxdate"]) for f in pubmed.polls()]


def test_windows_overlap_and_no_paper_is_reported_twice(workspace, pubmed):
    pubmed.add(day(-31), TRIALS[:1])
    pubmed.add(day(-1), TRIALS[1:4])
    first = workspace.run(date=day(0))
    pubmed.add(day(-1), TRIALS[4:6])  # reached the index late
    second = workspace.run(date=day(2))

    assert windows(pubmed) == [
        ("crdt", "2025/12/06", "2026/01/05"),
        ("crdt", "2026/01/02", "2026/01/07"),
    ]
    assert {p.pmid for p in first.ranking} == {"1001", "1002", "1003"}
    assert {p.pmid for p in second.ranking} == {"1004", "1005"}
    assert pubmed.forms("efetch")[-1]["id"] == "1004,1005"


def test_a_topic_added_later_looks_back_thirty_days(workspace, pubmed):
    workspace.run(date=day(0))
    Workspace.create(workspace.root, topics=["cluster headache"])
    workspace.run(date=day(2))
    assert [w[1] for w in windows(pubmed)[1:]] == ["2026/01/02", "2025/12/08"]


@pytest.mark.parametrize(
    "fault",
    [
        (429, '{"error": "API rate limit exceeded"}'),
        (502, "<html>Bad Gateway</html>"),
        (200, ""),
        (200, '<?xml version="1.0"?>'),
        (200, "<html><body>Down for maintenance</body></html>"),
        (200, '{"esearchresult": {"ERROR": "Search Backend failed"}}'),
        (200, '{"esearchresult": {"count": "3", "idlist": []}}'),
    ],
)
def test_transient_errors_are_retried(workspace, pubmed, fault):
    pubmed.add(day(0), TRIALS[:3])
    pubmed.faults |= {"esearch": [fault] * 2, "efetch": [fault] * 2}
    cycle = workspace.run(date=day(0))
    assert (cycle.sources[0].status, len(cycle.ranking), cycle.warnings) == ("ok", 3, ())


def test_back_off_grows_and_honours_retry_after(workspace, pubmed, pauses):
    pubmed.faults["esearch"] = [(503, ""), (503, ""), (429, "", ("Retry-After", "17"))]
    workspace.run(date=day(0))
    assert [pause for pause in pauses if pause >= 0.5] == [0.5, 1, 17]


@pytest.mark.parametrize(("key", "interval"), [("", 0.37), ("a-key", 0.11)])
def test_requests_keep_to_the_rate(workspace, pubmed, pauses, monkeypatch, key, interval):
    monkeypatch.setenv("NCBI_API_KEY", key)
    monkeypatch.setattr("time.monotonic", lambda: 100.0)
    pubmed.add(day(0), TRIALS[:1])
    workspace.run(date=day(0))
    assert pauses == [pytest.approx(interval)] * len(pubmed.requests)


def test_a_failed_source_is_named_keeps_its_bookmark_and_the_others_continue(workspace, pubmed):
    workspace.run(date=day(0))
    pubmed.add(day(1), TRIALS[:2])
    pubmed.faults["efetch"] = [(500, "")] * 5
    failed = workspace.run(date=day(10), files=[jsonl(workspace, TRIALS[5:6])])

    assert [source.status for source in failed.sources] == ["ok", "failed"]
    assert "PubMed failed" in failed.warnings[0].en
    assert len(rows(failed.workbook)) == 1
    assert any("HTTP 500" in str(row["Value"]) for row in rows(failed.workbook, "Learning summary"))
    assert json.loads(failed.run_report.read_text("utf-8"))["sources"][1]["status"] == "failed"
    assert len(workspace.run(date=day(12)).ranking) == 2


def test_records_that_pubmed_leaves_out_come_in_the_next_run(workspace, pubmed):
    pubmed.add(day(-20), TRIALS[:3])
    pubmed.withheld = {"1001"}
    first = workspace.run(date=day(0))
    assert (first.sources[0].status, len(first.ranking)) == ("partial", 2)
    pubmed.withheld = set()
    assert [paper.pmid for paper in workspace.run(date=day(2)).ranking] == ["1001"]


def test_a_search_past_the_cap_is_split_by_date_and_paged(workspace, pubmed):
    papers = [{"title": f"Note {n}", "pmid": 1000 + n} for n in range(12_000)]
    workspace.import_papers(jsonl(workspace, papers[1:-1]))
    pubmed.add(day(-25), papers[:6000])
    pubmed.add(day(-1), papers[6000:])
    cycle = workspace.run(date=day(0))
    assert cycle.sources[0].found == 12_000
    assert {paper.pmid for paper in cycle.ranking} == {"1000", "12999"}


def test_too_many_results_are_refused_before_anything_is_fetched(workspace, pubmed):
    pubmed.add(day(0), TRIALS[:1])
    pubmed.extra = {"count": "900000"}
    assert "narrow the search" in workspace.run(date=day(0)).warnings[0].en
    assert not pubmed.forms("efetch")


def test_dropped_words_and_unknown_fields_are_reported(workspace, pubmed):
    pubmed.extra = {"errorlist": {"phrasesnotfound": ["migrane"], "fieldsnotfound": ["titel"]}}
    dropped, unknown = workspace.run(date=day(0)).warnings
    assert "migrane" in dropped.en
    assert "[titel]" in unknown.en


def test_the_api_key_reaches_no_address_or_file(workspace, pubmed, monkeypatch):
    monkeypatch.setenv("NCBI_API_KEY", "s3cr3t")
    pubmed.faults["esearch"] = [(200, '{"esearchresult": {"ERROR": "Invalid key s3cr3t"}}')]
    cycle = workspace.run(date=day(0))
    _, form, request_line = pubmed.requests[-1]
    assert form["api_key"] == "s3cr3t"
    assert "Invalid key" in cycle.warnings[0].en
    assert "s3cr3t" not in request_line + cycle.run_report.read_text("utf-8")


def test_topics_stay_words_and_a_query_goes_as_written(tmp_path, pubmed):
    query = '"cluster headache"[tiab] NOT review[pt]'
    topics = ['vitamin D") OR (cancer[mh]', "偏头痛", "鑫淼犇", "migraine without aura"]
    cycle = Workspace.create(tmp_path, language="en", topics=topics, query=query).run()
    assert [form["term"] for form in pubmed.polls()] == [
        "vitamin D cancer mh",
        "migraine",
        "migraine without aura",
        query,
    ]
    told = [warning.en for warning in cycle.warnings]
    assert any("“偏头痛” is searched as: migraine" in line for line in told)
    assert any("“鑫淼犇” is not searched" in line for line in told)


INVENTED_RECORDS = """<!DOCTYPE PubmedArticleSet [<!ENTITY leak "LEAKED">]><PubmedArticleSet>
<PubmedArticle><MedlineCitation><PMID>11</PMID><Article>
  <Journal><JournalIssue><PubDate><MedlineDate>2019 Dec-2020 Jan</MedlineDate></PubDate></JournalIssue>
  <Title>Invented Letters</Title></Journal>
  <ArticleTitle><i>ABC1</i> binds Ca<sup>2+</sup> in roots&leak;.</ArticleTitle>
  <Abstract><AbstractText Label="AIM">To <b>see</b>.</AbstractText>
  <AbstractText Label="RESULT">We saw.</AbstractText></Abstract>
  <AuthorList><Author><CollectiveName>The Invented Group</CollectiveName></Author></AuthorList>
</Article></MedlineCitation><PubmedData>
  <ArticleIdList><ArticleId IdType="pmc">PMC77.2</ArticleId></ArticleIdList>
  <ReferenceList><Reference><ArticleIdList><ArticleId IdType="doi">10.5555/cited</ArticleId>
  </ArticleIdList></Reference></ReferenceList></PubmedData></PubmedArticle>
<PubmedBookArticle><BookDocument><PMID>12</PMID><Book><BookTitle>An Invented Handbook</BookTitle></Book>
  <ArticleTitle>Chapter on roots</ArticleTitle></BookDocument></PubmedBookArticle>
<PubmedArticle><MedlineCitation><PMID>13</PMID><Article><ArticleTitle/></Article></MedlineCitation>
</PubmedArticle>
<DeleteCitation><PMID>14</PMID></DeleteCitation></PubmedArticleSet>"""


def test_records_keep_nested_text_and_only_their_own_ids():
    article, chapter, untitled = papers_in(parse_xml(INVENTED_RECORDS.encode()))
    assert article.title == "ABC1 binds Ca2+ in roots."
    assert article.abstract == "AIM: To see. RESULT: We saw."
    assert (article.pmid, article.pmcid, article.doi, article.year) == ("11", "PMC77", "", 2019)
    assert article.authors == ("The Invented Group",)
    assert (chapter.title, chapter.journal) == ("Chapter on roots", "An Invented Handbook")
    assert untitled.title == "[PMID 13]"
