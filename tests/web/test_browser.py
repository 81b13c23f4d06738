"""The review page in Chromium, which is found through CHROMIUM or on the PATH."""

import os
import shutil
import threading
from contextlib import ExitStack
from datetime import date

import pytest
from playwright.sync_api import expect, sync_playwright

from invented import ADHD, MICE, TRIALS
from papertaste import Workspace
from reader import mark, rate, run, standards_file
from serving import served

expect.set_options(timeout=30_000)


@pytest.fixture(scope="module")
def browser():
    names = (os.environ.get("CHROMIUM"), "chromium", "chromium-browser", "google-chrome")
    program = next(filter(None, map(shutil.which, filter(None, names))), None)
    if not program:
        stop = pytest.fail if os.environ.get("BROWSER_TESTS_REQUIRED") else pytest.skip
        stop("Chromium is not installed")
    with sync_playwright() as playwright:
        # No name resolves, so the browser can reach nothing but the test's own server.
        only_loopback = "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"
        yield playwright.chromium.launch(
            executable_path=program, args=[only_loopback, "--no-proxy-server"]
        )


@pytest.fixture
def visit(browser):
    """Opens a workspace's page. An error in a script, or a breach of the policy, fails the test."""
    errors = []
    with ExitStack() as stack:

        def opened(root, path="/"):
            url = stack.enter_context(served(root))
            permissions = ["clipboard-read", "clipboard-write"]
            context = stack.enter_context(
                browser.new_context(base_url=url, permissions=permissions)
            )
            page = context.new_page()
            page.on("pageerror", errors.append)
            page.on(
                "console",
                lambda message: "Security Policy" in message.text and errors.append(message.text),
            )
            page.goto(path)
            return page

        yield opened
    assert errors == []


def button(place, name):
    return place.get_by_role("button", name=name, exact=True)


def verdicts(workspace):
    return [(e.verdict.score, e.verdict.comment) for e in workspace.reports.inbox().entries]


def test_first_visit_with_a_topic(visit, pubmed, tmp_path):
    pubmed.add(date.today(), TRIALS[:3])
    seen, answer = threading.Event(), pubmed.answer
    pubmed.answer = lambda *request: seen.wait(30) and answer(*request)
    page = visit(tmp_path / "new")
    page.get_by_label("Topics").fill("migraine")
    button(page, "Get my first report").click()
    expect(page.locator("#steps")).to_contain_text("planning the search")
    seen.set()
    expect(page.locator(".paper")).to_have_count(3)
    expect(page.locator(".paper h3 mark").first).to_have_text("migraine")


def test_first_visit_in_chinese_with_a_dropped_export(visit, pubmed, tmp_path):
    pubmed.add(date.today(), ADHD[6:8])
    page = visit(tmp_path / "新建")
    button(page, "中文").click()

    def drop(text):
        expect(page.locator(".drop")).to_be_visible()
        page.wait_for_load_state()
        files = page.evaluate_handle(
            "text => { const d = new DataTransfer(); d.items.add(new File([text], '我的文库.ris'));"
            " return d }",
            text,
        )
        page.dispatch_event(".drop", "drop", {"dataTransfer": files})
        button(page, "生成第一期报告").click()

    drop("%PDF-1.7\0")
    expect(page.get_by_role("alert")).to_contain_text("我的文库.ris")
    page.get_by_role("link", name="返回收件箱").click()
    drop(
        "".join(
            f"TY  - JOUR\nTI  - {p['title']}\nAB  - {p['abstract']}\nER  - \n" for p in ADHD[:4]
        )
    )
    expect(page.get_by_text("已导入 4 篇你喜欢的文献")).to_be_visible()
    expect(page.locator(".paper")).to_have_count(2)
    assert Workspace(tmp_path / "新建").language == "zh"


def test_marking_commenting_and_undoing_by_keyboard(visit, workspace):
    cycle = run(workspace, TRIALS[:4])
    mark(cycle.workbook, lambda title: "keep" if title == cycle.ranking[3].title else None)
    page = visit(workspace.root)
    expect(page.locator("#tally")).to_have_text("1 of 4 marked")
    page.keyboard.type("21c3 mice, 太少\n34a")
    expect(page.locator(".paper").last).to_have_attribute("data-score", "-2")
    expect(page.locator(".abstract").last).to_be_visible()
    expect(page.locator("#finished")).to_be_visible()
    assert verdicts(workspace) == [(1, ""), (2, ""), (-1, "3 mice, 太少"), (-2, "")]

    page.keyboard.type("uu")
    expect(page.locator("#tally")).to_have_text("3 of 4 marked")
    expect(page.locator(".paper output").last).to_have_text("Marked in the workbook")
    assert verdicts(workspace)[2:] == [(None, "3 mice, 太少"), (1, "")]

    page.reload()
    expect(page.locator(".current .comment")).to_have_value("3 mice, 太少")
    page.keyboard.type("ku")
    expect(page.locator("#tally")).to_have_text("2 of 4 marked")
    page.keyboard.type("/太少\n")
    expect(page.locator(".paper")).to_have_count(1)


def test_a_comment_is_answered_beside_its_paper_and_no_mark_waits_for_that(visit, workspace):
    run(workspace, MICE[:3])
    page = visit(workspace.root)
    first, held = page.locator(".paper").first, []
    page.route("**/answers?*", lambda route: held.append(route))
    page.keyboard.type("conly in mice\n452")
    expect(page.locator("#finished")).to_be_visible()
    expect(first.locator(".answer")).to_have_text("Reading your comment…")
    expect(button(page, "Already read").nth(1)).to_have_attribute("aria-pressed", "true")
    assert [e.verdict.choice for e in workspace.reports.inbox().entries] == [-2, "read", 1]

    page.unroute("**/answers?*")  # which lets the held request go
    expect(first.locator(".answer")).to_contain_text("Understood: less of mouse studies")
    button(first, "Remove this wish").click()
    expect(first.locator(".answer")).to_contain_text("only the mark counts")
    expect(page.locator("#tally")).to_have_text("3 of 3 marked")
    assert verdicts(workspace)[0] == (-2, "only in mice")
    assert workspace.wishes.all().wishes == ()


def test_a_failed_save_is_shown_and_can_be_tried_again(visit, workspace):
    run(workspace, TRIALS[:2])
    page = visit(workspace.root)
    first, settings = page.locator(".paper").first, workspace.root / "papertaste.toml"
    page.route("**/mark", lambda route: route.abort())
    button(first, "Keep").click()
    expect(page.get_by_role("alert")).to_contain_text("does not answer")
    expect(first.locator("output")).to_have_text("Not saved")
    expect(button(first, "Keep")).to_have_attribute("aria-pressed", "false")

    page.unroute("**/mark")
    sound = settings.read_bytes()
    settings.write_text("top = ", "utf-8")
    button(page, "Try again").click()
    expect(page.get_by_role("alert")).to_contain_text("papertaste.toml")
    settings.write_bytes(sound)
    page.keyboard.press("r")
    expect(page.get_by_role("alert")).to_be_hidden()
    assert verdicts(workspace) == [(1, ""), (None, "")]

    page.route("**/mark", lambda route: route.abort())
    page.keyboard.type("cnever mind\n")
    expect(page.get_by_role("alert")).to_be_visible()
    page.keyboard.press("u")
    expect(page.get_by_role("alert")).to_be_hidden()
    expect(first.locator(".comment")).to_have_value("")

    page.keyboard.press("4")
    expect(page.get_by_role("alert")).to_be_visible()
    page.unroute("**/mark")
    page.keyboard.press("/")
    page.keyboard.press("Escape")
    page.keyboard.press("1")
    expect(page.locator("#finished")).to_be_visible()
    assert verdicts(workspace) == [(-2, ""), (2, "")]


def test_marks_lead_to_a_rule_that_the_next_cycle_follows(visit, workspace, pubmed):
    run(workspace, [*TRIALS[:6], *MICE[:6]])
    page = visit(workspace.root)
    for title in page.locator(".paper h3").all_inner_texts():
        page.keyboard.press("2" if "trial" in title else "4")
    expect(page.locator("#finished")).to_be_visible()
    page.get_by_role("link", name="Rules").click()
    button(page, "Update from my latest marks").click()
    suggestion = page.locator("#suggestions article", has_text="Exclude")
    expect(suggestion).to_contain_text("6 papers that you dropped, and none that you kept")
    button(suggestion, "Accept").click()
    expect(page.locator("#rules")).to_contain_text("Exclusion")
    assert "Exclude" in standards_file(workspace).read_text("utf-8")

    pubmed.add(date.today(), [*TRIALS[6:9], *MICE[6:9]])
    page.get_by_role("link", name="Inbox").click()
    button(page, "Get new papers").click()
    expect(page.get_by_text("lists 3 of 6 new papers")).to_be_visible()
    expect(page.locator(".paper h3")).to_contain_text(["trial"] * 3)
    page.get_by_role("link", name="Earlier").click()
    expect(page.locator("#tally")).to_have_text("12 of 12 marked")


def test_taste_and_query_in_a_narrow_window(visit, workspace):
    rate(workspace, TRIALS[:5])
    run(workspace, TRIALS[5:6])
    page = visit(workspace.root, "/taste")
    page.set_viewport_size({"width": 340, "height": 700})
    page.get_by_label("Is this right?").fill("accurate")
    button(page, "Send evaluation").click()
    expect(page.get_by_role("status")).to_contain_text("reinforced")
    page.get_by_text("Change", exact=True).click()
    page.get_by_label("Name").fill("My trials")
    page.keyboard.press("Enter")
    expect(page.locator(".cluster h3")).to_have_text("My trials")
    page.get_by_role("link", name="Papers and remarks").click()
    expect(page.locator(".paper")).to_have_count(5)

    page.goto("/query")
    button(page, "Copy").first.click()
    expect(button(page, "Copied")).to_be_visible()
    assert (
        page.evaluate("navigator.clipboard.readText()") == workspace.query(offline=True).pack.pubmed
    )
    page.get_by_label("DOI, PMID").fill(TRIALS[5]["doi"])
    button(page, "Explain").click()
    expect(page.locator("#why")).to_contain_text("2026-01-05")
    for path in ("/", "/taste", "/rules", "/query", "/progress"):
        page.goto(path)
        assert page.evaluate("document.documentElement.scrollWidth") <= 340, path
