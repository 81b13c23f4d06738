"""The review page over plain HTTP: its guard, its errors, and text that must stay text."""

import json
import subprocess
import sys
import time
from datetime import date

import httpx2
import pytest
from lxml import html

from invented import MICE, TRIALS
from papertaste import Workspace
from reader import rate, run, standards_file, write_rules
from serving import served

PAGES = ("/", "/search?q=migraine", "/taste", "/rules?try=exclude+mice", "/query", "/progress")
MARKUP = '<img src=x onerror="alert(1)">'


@pytest.fixture
def client(workspace):
    with (
        served(workspace.root) as url,
        httpx2.Client(base_url=url, headers={"Origin": url}, trust_env=False) as client,
    ):
        yield client


def text_of(reply):
    return html.fromstring(reply.text).get_element_by_id("content").text_content()


def wait_for_the_run(client):
    while client.get("/run/state").json()["running"]:
        time.sleep(0.02)


def test_only_the_page_itself_may_write(workspace, client):
    change = {"paper": run(workspace, TRIALS[:1]).ranking[0].id, "score": 1}
    for headers in (
        {"Origin": "https://elsewhere.invalid"},
        {"Origin": "http://127.0.0.1:1"},
        {"Origin": "null"},
        {"Host": "elsewhere.invalid", "Origin": "http://elsewhere.invalid"},
        {"Host": "localhost.elsewhere.invalid", "Origin": "http://localhost.elsewhere.invalid"},
    ):
        assert client.post("/mark", json=change, headers=headers).status_code == 403
    origin = client.headers.pop("Origin")
    assert client.post("/mark", json=change).status_code == 403
    assert client.get("/", headers={"Host": "elsewhere.invalid"}).status_code == 403
    for use, status in (("image", 403), ("iframe", 403), ("document", 200)):
        headers = {"Sec-Fetch-Site": "cross-site", "Sec-Fetch-Dest": use}
        assert client.get("/", headers=headers).status_code == status
    assert workspace.reports.inbox().entries[0].verdict.score is None
    assert client.post("/mark", json=change, headers={"Origin": origin}).json()["score"] == 1


def test_bad_requests_get_a_message(workspace, client):
    name = run(workspace, TRIALS[:1]).ranking[0].id
    for body in (
        b"",
        b"\xff",
        b"[]",
        json.dumps({"paper": name}),
        '{"paper": "\\ud800", "score": 1}',
    ):
        reply = client.post("/mark", content=body)
        assert reply.status_code == 400 and reply.json()["error"]
    assert client.post("/mark", content=b" " * (2**20 + 1)).status_code == 413
    assert "no page" in text_of(client.get("/report/yesterday"))
    assert "no report for 2001-01-01" in text_of(client.get("/report/2001-01-01"))
    assert "No interest is called" in text_of(client.get("/taste/cl-gone"))
    assert client.get("/search?q=%00%ED%A0%80").status_code == 200
    assert client.get("/static/%2e%2e/site.py").status_code == 404
    assert client.post("/language", data={"back": "//elsewhere.invalid"}).headers["location"] == "/"
    (workspace.root / "papertaste.toml").write_text("top = ", "utf-8")
    assert "papertaste.toml" in text_of(client.get("/"))


def test_a_refused_form_keeps_what_was_typed(workspace, client):
    (cluster,) = rate(workspace, TRIALS[:4])
    form = {"do": "rename", "id": cluster.cluster_id, "name": "长" * 121}
    reply = client.post("/taste", data=form)
    assert reply.status_code == 400
    assert "at most 120" in text_of(reply) and form["name"] in reply.text


@pytest.mark.parametrize("language", ["en", "zh"])
def test_text_stays_text_on_every_page(workspace, client, language):
    odd = {"journal": MARKUP, "authors": [MARKUP], "url": "javascript:alert(1)", "doi": ""}
    papers = [p | odd | {k: f"{p[k]} {MARKUP}" for k in ("title", "abstract")} for p in TRIALS[:4]]
    write_rules(workspace, f"## Priority\n- {MARKUP}\n")
    for paper in run(workspace, papers).ranking:
        workspace.reports.mark(paper.id, 1, MARKUP)
    cluster_id = workspace.taste().clusters[0].cluster_id
    workspace.interests.rename(cluster_id, MARKUP)
    workspace.memory.add_idea(MARKUP)
    workspace.tasks.good("weekly notes", f"Quote {MARKUP}")
    client.cookies["papertaste_language"] = language
    for path in (*PAGES, f"/taste/{cluster_id}"):
        reply = client.get(path)
        page = html.fromstring(reply.text)
        assert MARKUP in text_of(reply), path
        assert path != "/progress" or f"Quote {MARKUP}" in text_of(reply)
        assert page.get("lang").startswith(language)
        assert not page.xpath("//*[@onerror or @style] | //script[not(@src)]")
        assert all(link.startswith(("/", "#", "https://")) for link in page.xpath("//@href"))
        assert all(source.startswith("/static/") for source in page.xpath("//@src"))
        assert "default-src 'none'" in reply.headers["content-security-policy"]


def test_the_words_that_mattered_are_highlighted_as_whole_words(workspace, client):
    Workspace.create(workspace.root, topics=["beta blockers therapy"])
    run(workspace, [{"title": "Beta-blocker therapies, not betaine"}])
    marked = html.fromstring(client.get("/").text).xpath("//h3//mark/text()")
    assert marked == ["Beta", "blocker", "therapies"]


def test_an_empty_workspace_has_every_page_and_asks_no_service(client, pubmed):
    assert [client.get(path).status_code for path in PAGES] == [200] * len(PAGES)
    assert pubmed.requests == []


def test_looking_makes_no_workspace(tmp_path):
    with served(tmp_path / "new") as url, httpx2.Client(base_url=url, trust_env=False) as client:
        for path in PAGES:
            assert "What do you follow?" in text_of(client.get(path, follow_redirects=True))
        assert "Name a topic or" in text_of(client.post("/start", headers={"Origin": url}))
    assert not (tmp_path / "new").exists()


def test_suggestions_are_revised_rejected_and_taken_back(workspace, client):
    def post(**form):
        return text_of(client.post("/rules", data=form, follow_redirects=True))

    rate(workspace, TRIALS[:8], MICE[:6])
    post(do="sync")
    first, second = (
        suggestion.suggestion_id for suggestion, _ in workspace.reports.rulebook().pending[:2]
    )
    post(do="revise", id=first, rule="Exclude case reports")
    post(do="reject", id=second)
    assert "Exclude case reports" in standards_file(workspace).read_text("utf-8")
    assert [suggestion.status for suggestion in workspace.reports.rulebook().decided] == [
        "rejected",
        "revised",
    ]
    post(do="undo", id=first)
    assert workspace.reports.rulebook().rules == ()


def test_serve_prints_its_address_and_a_taken_port_is_explained(workspace, cli):
    words = [sys.executable, "-m", "papertaste", "-C", workspace.root, "serve", "--port", "0"]
    with subprocess.Popen(words, stdout=subprocess.PIPE, text=True) as process:
        try:
            url = next(word for word in process.stdout.readline().split() if "://" in word)
            assert url.startswith("http://127.0.0.1:")
            assert httpx2.get(url, trust_env=False, timeout=30).status_code == 200
            port = httpx2.URL(url).port
            assert "--port" in cli("-C", workspace.root, "serve", "--port", port, status=1).stderr
        finally:
            process.terminate()


def test_the_query_separates_the_profiles_searches_from_the_readers_own(workspace, client):
    remembered = workspace.memory.remember("spin glasses")
    profile = next(workspace.root.rglob("research_interests.local.md"))
    profile.write_text(
        f"## Active Interests\n- soil carbon\n\n{profile.read_text('utf-8')}", "utf-8"
    )
    page = text_of(client.get("/query"))
    assert "Yours, always searched: migraine" in page
    assert "From your profile: soil AND carbon" in page
    assert f"by a note in your profile [{remembered.feedback_id}]: spin AND glasses" in page


def test_a_failed_run_is_reported_once_wherever_the_reader_is(client):
    for path in ("/rules", "/run"):
        client.post("/start", files={"file": ("broken.ris", b"%PDF-1.7\0")})
        wait_for_the_run(client)
        assert "broken.ris" in text_of(client.get(path))
        assert "broken.ris" not in text_of(client.get("/rules"))


def test_a_second_run_counts_the_papers_that_the_inbox_shows(workspace, client, pubmed):
    (workspace.root / "papertaste.toml").write_text('topics = ["migraine"]\ntop = 2\n', "utf-8")
    pubmed.add(date.today(), TRIALS[:8])
    for paper in workspace.run().ranking[:2]:
        workspace.reports.mark(paper.id, -2)
    pubmed.add(date.today(), MICE[:4])
    client.post("/run")
    wait_for_the_run(client)
    listed = len(workspace.reports.inbox().entries)
    assert listed > 2 and f"lists {listed} of" in text_of(client.get("/"))


def test_a_rule_that_was_tried_can_be_proposed_and_accepted(workspace, client):
    def press(reply, verb):
        (form,) = html.fromstring(reply.text).xpath(f"//form[.//button[@value='{verb}']]")
        return client.post("/rules", data={**form.fields, "do": verb}, follow_redirects=True)

    assert "propose" not in client.get("/rules?try=mice").text
    proposed = press(client.get("/rules?try=排除病例报告"), "propose")
    assert "from your own words" in text_of(proposed)
    press(proposed, "accept")
    (rule,) = workspace.reports.rulebook().rules
    assert (rule.section, rule.words) == ("exclusion", "排除病例报告")
