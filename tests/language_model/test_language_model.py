"""The optional language model, against a stand-in whose answers are invented."""

import json
import threading

import pytest

from fake_model import FakeModel
from invented import MICE, TRIALS
from papertaste import PapertasteError
from reader import day, jsonl, mark, rate, run

KEY = "invented-key-0123"
FUNDING = "The study was paid for by Invented Pharma"
FUNDED = [paper | {"abstract": f"{paper['abstract']} {FUNDING}."} for paper in TRIALS[:2]]
# The built-in reader takes "whiskers" for a subject, or for nothing.
IDIOM = "enough of things with whiskers"
NO_ANIMALS = {"direction": "less", "quote": "things with whiskers", "match": "animal[design]"}


def wishes(*items):
    return json.dumps({"wishes": items})


def verdicts(data, quote=FUNDING):
    fits = FUNDING in data["abstract"]
    return json.dumps(
        [{"id": d["id"], "fits": fits, "quote": quote * fits} for d in data["descriptions"]]
    )


def sensible(data):
    if "abstract" in data:
        return verdicts(data)
    return wishes(NO_ANIMALS) if "whiskers" in data["words"] else wishes()


@pytest.fixture
def model(workspace, configure, monkeypatch, pubmed):
    with FakeModel(sensible) as server:
        monkeypatch.setenv("PAPERTASTE_MODEL_URL", server.url)
        monkeypatch.setenv("PAPERTASTE_MODEL_KEY", KEY)
        configure(workspace, model_name="tiny")
        yield server


def online(workspace, papers=(), on=0, **options):
    return workspace.run(files=[jsonl(workspace, papers)], date=day(on), **options)


def matches(result):
    return [(view.direction, view.match) for view in result.wishes]


def files(workspace):
    return {path: path.read_bytes() for path in workspace.root.rglob("*") if path.is_file()}


def scores(cycle):
    return {paper.title: paper.score for paper in cycle.ranking}


# Statements


def test_a_statement_is_read_once_and_a_preview_shows_that_reading(workspace, model):
    preview = workspace.say(IDIOM, preview=True)
    assert workspace.wishes.all().wishes == ()
    said = workspace.say(IDIOM)
    assert matches(said) == matches(preview) == [("less", "animal[design]")]
    assert matches(workspace.wishes.all()) == matches(said)
    assert "language model read" in said.answer.en
    (request,) = model.requests
    assert request[:2] == ("/v1/chat/completions", f"Bearer {KEY}")
    assert (request.body["model"], request.data) == ("tiny", {"words": IDIOM})


def test_a_preview_changes_no_file(workspace, cli):
    run(workspace, TRIALS[:3] + MICE[:3])
    before = files(workspace)
    preview = cli("-C", workspace.root, "say", "no animal studies", "--preview", "--json")
    assert files(workspace) == before
    assert preview["preview"]
    assert "nothing was changed" in preview["answer"]
    assert "To undo" not in preview["answer"]
    said = cli("-C", workspace.root, "say", "no animal studies", "--json")
    assert said["wishes"] == preview["wishes"]
    assert said["wishes"][0]["recent_papers_moved"] == 3


def test_a_caller_may_hand_over_its_own_reading(workspace, model):
    invented = NO_ANIMALS | {"match": "cancer"}
    refused = workspace.say(IDIOM, wishes=[invented])
    assert (refused.wishes, refused.not_understood) == ((), (IDIOM,))
    assert "“cancer” is not" in refused.warnings[0].en
    with pytest.raises(PapertasteError, match="must be a list"):
        workspace.say(IDIOM, wishes=NO_ANIMALS)
    assert workspace.wishes.all().wishes == ()
    workspace.say(IDIOM, wishes=[NO_ANIMALS, invented])
    assert matches(workspace.wishes.all()) == [("less", "animal[design]")]
    assert model.requests == []


def test_a_reading_that_goes_against_the_keeps_is_held_back(workspace, model):
    rate(workspace, liked=MICE[:4], disliked=TRIALS[:1])
    (view,) = workspace.say(IDIOM).wishes
    assert (view.applied, view.problem) == (False, "lowers_keeps")
    assert workspace.wishes.all().wishes == ()


@pytest.mark.parametrize(
    "answer",
    [
        f"<think>{wishes()}</think>Here:\n```json\n{wishes(NO_ANIMALS)}\n```",
        json.dumps([NO_ANIMALS]),
        json.dumps(NO_ANIMALS | {"scope": None}),
    ],
)
def test_the_json_is_found_in_what_models_write(workspace, model, answer):
    model.answer = lambda data: answer
    said = workspace.say(IDIOM)
    assert (matches(said), said.warnings) == ([("less", "animal[design]")], ())


def error(message):
    return json.dumps({"error": {"code": "invalid", "message": message}})


@pytest.mark.parametrize(
    ("answer", "words"),
    [
        ((400, error("enable_thinking must be set to false")), "“enable_thinking must be set"),
        ((401, error(f"Wrong key: {KEY}, or inve****0123")), "“Wrong key: …, or …”"),
        ((404, json.dumps({"error": "model 'tiny' not found"})), "model 'tiny' not found"),
        ((503, error("Loading model")), "HTTP 503: “Loading model”"),
        ((429, "Slow\x1b down"), "“Slow down”"),
        ((502, "<html>Bad gateway</html>"), "(HTTP 502)"),
        ((200, error("No credit left")), "No credit left"),
        ((200, "[]"), "garbled"),
        ("Certainly! You dislike reviews.", "not the JSON"),
        ('{"a":' * 3000, "not the JSON"),
        (wishes({"direction": "bar", "quote": "reviews", "match": "reviews"}), "not the JSON"),
        (wishes(NO_ANIMALS), "“things with whiskers” is not"),
    ],
)
def test_after_a_failure_the_built_in_reading_stands(workspace, model, answer, words):
    model.answer = lambda data: answer
    said = workspace.say("no reviews")
    assert matches(said) == [("less", "review[design]")]
    assert "language model read" not in said.answer.en
    (warning,) = said.warnings
    assert words in warning.en
    assert KEY not in warning.en + warning.zh


def test_a_model_that_finds_no_wish_leaves_the_built_in_reading(workspace, model):
    said = workspace.say("no reviews")
    assert (matches(said), said.warnings) == ([("less", "review[design]")], ())


def test_a_secret_in_the_address_is_not_repeated(workspace, model, monkeypatch):
    monkeypatch.setenv("PAPERTASTE_MODEL_URL", f"{model.url}/chat/completions?token=hidden-token")
    model.answer = lambda data: (404, f"No route for {model.requests[0].path}")
    (warning,) = workspace.say("no reviews").warnings
    assert "“No route for /v1/chat/completions?token=…”" in warning.en


# Settings and doctor


@pytest.mark.parametrize(
    "written", ["""'{"enable_thinking": false, "stream": true}'""", "{ enable_thinking = false }"]
)
def test_extra_fields_go_with_each_request(workspace, model, monkeypatch, written):
    monkeypatch.delenv("PAPERTASTE_MODEL_URL")
    (workspace.root / "papertaste.toml").write_text(
        f'model_url = "{model.url}"\nmodel_options = {written}\n', "utf-8"
    )
    workspace.say(IDIOM)
    body = model.requests[0].body
    assert body == {"enable_thinking": False, "stream": False, "messages": body["messages"]}


@pytest.mark.parametrize("options", ["enable_thinking: false", "[1]", '{"a": NaN}'])
def test_extra_fields_must_be_a_json_object(workspace, configure, options):
    with pytest.raises(PapertasteError, match="model_options: it must be a JSON object"):
        configure(workspace, model_options=options)


def test_doctor_tries_a_fixed_sentence(workspace, model, monkeypatch):
    def line(**options):
        findings = workspace.doctor(**options).findings
        (finding,) = (f for f in findings if "language model" in f.message.en)
        return f"{finding.level}: {finding.message.en}"

    assert "not tried" in line(offline=True)
    assert model.requests == []
    assert line().startswith("warning: The language model answers, but misreads")
    model.answer = lambda data: wishes({"direction": "less", "quote": "asthma", "match": "asthma"})
    assert line().startswith("ok: ")
    model.answer = lambda data: (401, error("Unknown key"))
    assert "Unknown key" in line()
    monkeypatch.delenv("PAPERTASTE_MODEL_URL")
    assert "until model_url is set" in line()


# Comments


def commented_report(workspace, comment=IDIOM):
    cycle = run(workspace, [*TRIALS[:3], MICE[0]])
    mark(cycle.workbook, lambda title: ("drop", comment) if "mouse" in title else "keep")


def test_a_new_comment_is_read_once_and_a_removed_wish_stays_removed(workspace, model):
    commented_report(workspace)
    online(workspace, on=2)
    listed = workspace.wishes.all()
    assert matches(listed) == [("less", "animal[design]")]
    assert listed.wishes[0].words == IDIOM
    workspace.wishes.remove(listed.wishes[0].wish_id)
    online(workspace, on=3)
    assert workspace.wishes.all().wishes == ()
    assert [request.data for request in model.requests] == [
        {"words": IDIOM, "mark": "dropped", "title": MICE[0]["title"]}
    ]


def test_a_comment_on_the_page_is_read_by_the_next_run_which_says_so(workspace, model):
    workspace.import_papers(jsonl(workspace, MICE[:1]), offline=True)
    workspace.reports.mark(MICE[0]["doi"], -2, IDIOM)
    assert model.requests == []
    cycle = workspace.run()
    assert matches(workspace.wishes.all()) == [("less", "animal[design]")]
    assert any(IDIOM in line.en and "animal" in line.en for line in cycle.changes)


@pytest.mark.parametrize(("answer", "requests"), [((503, ""), 2), ("Hello!", 1)])
def test_a_comment_is_sent_again_only_if_no_answer_came(workspace, model, answer, requests):
    commented_report(workspace, "no animal studies")
    model.answer = lambda data: answer
    (warning,) = online(workspace, on=2).warnings
    assert "1 comment was read without the language model" in warning.en
    assert matches(workspace.wishes.all()) == [("less", "animal[design]")]
    online(workspace, on=3)
    assert len(model.requests) == requests


def test_offline_work_and_old_comments_stay_on_this_computer(workspace, model):
    commented_report(workspace)
    workspace.say("nothing industry-funded", offline=True)
    workspace.learn(date=day(1), dry_run=True)
    run(workspace, TRIALS[3:6], on=2)
    online(workspace, on=12)
    assert model.requests == []


def test_a_text_that_is_refused_does_not_hold_up_the_others(workspace, model):
    cycle = run(workspace, MICE[:2])
    comments = iter(["something filtered", IDIOM])
    mark(cycle.workbook, lambda title: ("drop", next(comments)))
    model.answer = lambda data: (400, "") if "filtered" in data["words"] else sensible(data)
    (warning,) = online(workspace, on=2).warnings
    assert "1 comment was" in warning.en
    assert ("less", "animal[design]") in matches(workspace.wishes.all())


# Judging


def test_a_paper_that_fits_is_lowered_with_its_quote_and_never_barred(
    workspace, model, monkeypatch
):
    papers, titles = FUNDED + TRIALS[2:6], [paper["title"] for paper in FUNDED]
    (view,) = workspace.say("nothing industry-funded", offline=True).wishes
    assert (view.kind, view.applied) == ("judgement", True)
    cycle = online(workspace, papers)
    assert cycle.warnings == ()
    assert sorted(paper.title for paper in cycle.ranking[-2:]) == titles
    assert all(FUNDING in paper.reason.en and not paper.barred for paper in cycle.ranking[-2:])
    assert scores(online(workspace, papers)) == scores(cycle)
    assert len(model.requests) == 6
    assert FUNDING not in model.requests[0].body["messages"][0]["content"]

    monkeypatch.delenv("PAPERTASTE_MODEL_URL")
    assert workspace.wishes.all().wishes[0].problem == "needs_judgement"
    assert all(FUNDING not in paper.reason.en for paper in online(workspace, papers).ranking)


def test_a_wish_from_a_comment_is_judged_too(workspace, model):
    commented_report(workspace, "industry-funded")
    cycle = online(workspace, [TRIALS[8] | {"abstract": FUNDED[0]["abstract"]}, TRIALS[9]], on=2)
    assert FUNDING in cycle.ranking[-1].reason.en


@pytest.mark.parametrize("quote", ["Sponsored by a drug company", "The study", ""])
def test_a_verdict_without_a_true_quote_does_not_count(workspace, model, quote):
    workspace.say("nothing industry-funded", offline=True)
    unjudged = scores(run(workspace, FUNDED + TRIALS[2:4]))
    model.answer = lambda data: verdicts(data, quote)
    cycle = online(workspace)
    assert scores(cycle) == unjudged
    (warning,) = cycle.warnings
    assert "2 papers have no verdict" in warning.en
    assert online(workspace).warnings == ()
    assert len(model.requests) == 4


@pytest.mark.parametrize(("top", "judged"), [(3, 6), (40, 60)])
def test_only_the_leading_papers_are_judged(workspace, model, top, judged):
    papers = [
        {"title": f"Invented migraine study {n} of drug{n}", "doi": f"10.5555/invented.{n}"}
        for n in range(70)
    ]
    workspace.say("nothing industry-funded", offline=True)
    cycle = online(workspace, papers, top=top)
    assert [request.data["title"] for request in model.requests] == [
        paper.title for paper in cycle.ranking[:judged]
    ]


@pytest.mark.parametrize(("answer", "requests"), [((500, ""), 1), ((401, ""), 3), ("Hello!", 4)])
def test_a_broken_model_costs_a_run_few_requests_and_one_warning(
    workspace, model, answer, requests
):
    commented_report(workspace)
    workspace.say("nothing industry-funded", offline=True)
    model.answer = lambda data: answer
    cycle = online(workspace, TRIALS[3:9], on=2)
    (warning,) = cycle.warnings
    assert "1 comment was read without the language model. 6 papers have no verdict" in warning.en
    assert len(model.requests) == requests
    assert cycle.workbook.exists()


def test_a_model_that_never_answers_is_given_up_on(workspace, model, configure):
    workspace.say("nothing industry-funded", offline=True)
    configure(workspace, model_seconds=0.2)
    released = threading.Event()
    model.answer = lambda data: released.wait() and ""
    try:
        (warning,) = online(workspace, TRIALS[:4]).warnings
    finally:
        released.set()
    assert "4 papers have no verdict" in warning.en
    assert "raise model_seconds" in warning.en
    assert len(model.requests) <= 1
