"""标题翻译, against a stand-in model. Its translations are invented."""

import json

import openpyxl
import pytest

from fake_model import FakeModel
from invented import LUNG_CANCER, TRIALS
from reader import audit_of, day, jsonl, mark, rows, run


def chinese_for(title):
    return f"译文（{title}）"


def items(asked):
    return [{"id": item["id"], "zh": chinese_for(item["title"])} for item in asked]


def dumps(value):
    return json.dumps(value, ensure_ascii=False)


@pytest.fixture
def model(chinese, configure, monkeypatch, pubmed):
    with FakeModel(lambda asked: dumps(items(asked))) as server:
        monkeypatch.setenv("PAPERTASTE_TRANSLATION_URL", f"{server.url}/")
        monkeypatch.setenv("PAPERTASTE_TRANSLATION_KEY", "invented-key")
        configure(chinese, translation_model="tiny")
        yield server


def translate(workspace, papers=TRIALS[:3]):
    cycle = workspace.run(files=[jsonl(workspace, papers)], date=day(0))
    return cycle, {row["英文标题"]: row.get("标题翻译") for row in rows(cycle.workbook)}


def test_it_is_off_by_default(workspace, model):
    cycle = workspace.run(files=[jsonl(workspace, TRIALS[:1])])
    assert "标题翻译" not in rows(cycle.workbook)[0]
    assert model.requests == []


def test_titles_are_translated_once_and_come_back_with_the_marks(chinese, model):
    cycle, titles = translate(chinese, TRIALS[:12] + LUNG_CANCER[:1])
    assert titles.pop(LUNG_CANCER[0]["title"]) == LUNG_CANCER[0]["title"]
    assert titles == {paper["title"]: chinese_for(paper["title"]) for paper in TRIALS[:12]}
    assert chinese_for(TRIALS[0]["title"]) in cycle.digest.read_text("utf-8")
    assert model.requests[0][:2] == ("/v1/chat/completions", "Bearer invented-key")
    assert model.requests[0].body["model"] == "tiny"
    translate(chinese)
    assert [len(request.data) for request in model.requests] == [10, 2]
    offline = run(chinese, TRIALS[12:13], top=30)
    assert sum("译文" in row["标题翻译"] for row in rows(offline.workbook)) == 12
    mark(offline.workbook, lambda title: "保留")
    assert audit_of(run(chinese, on=2))["missing_translation_count"] == 1


ANSWERS = {
    "fenced": lambda asked: f"好的：\n```json\n{json.dumps(items(asked), indent=2)}\n```\n以上。",
    "reordered, with a stranger": lambda asked: dumps(
        [{"id": "p-0", "zh": "多余"}, *items(asked)[::-1]]
    ),
    "wrapped": lambda asked: dumps({"translations": items(asked)}),
    "a mapping": lambda asked: dumps({item["id"]: item["zh"] for item in items(asked)}),
    "other keys": lambda asked: dumps(
        [item | {"译名": chinese_for(item["title"])} for item in asked]
    ),
    "thinking": lambda asked: (
        f"<think>{dumps({asked[0]['id']: '草稿'})}</think>{dumps(items(asked))}"
    ),
    "cut short": lambda asked: dumps([*items(asked)[:2], {"id": asked[-1]["id"], "zh": "半截"}])[
        :-4
    ],
    "one missing": lambda asked: dumps(items(asked)[:2]),
    "lines": lambda asked: "\n".join(f"- **{item['id']}**：{item['zh']}" for item in items(asked)),
    "parts": lambda asked: [{"type": "text", "text": dumps(items(asked))}],
}


@pytest.mark.parametrize("shape", ANSWERS)
def test_what_models_return_is_matched_by_id(chinese, model, shape):
    model.answer = ANSWERS[shape]
    cycle, titles = translate(chinese)
    assert titles == {paper["title"]: chinese_for(paper["title"]) for paper in TRIALS[:3]}
    assert cycle.warnings == ()


@pytest.mark.parametrize(
    ("answer", "words"),
    [
        (lambda asked: (401, "bad key invented-key"), "HTTP 401"),
        (lambda asked: (503, ""), "HTTP 503"),
        (lambda asked: (200, "<html>"), "garbled"),
        (lambda asked: (200, '{"choices": []}'), "garbled"),
        (lambda asked: None, "no Chinese title"),
        (dumps, "no Chinese title"),
        (lambda asked: dumps([item["zh"] for item in items(asked)]), "no Chinese title"),
        (lambda asked: '{"a":' * 3000, "no Chinese title"),
    ],
)
def test_a_failure_leaves_the_english_title(chinese, model, answer, words):
    working, model.answer = model.answer, answer
    cycle, titles = translate(chinese)
    assert list(titles) == list(titles.values())
    (warning,) = cycle.warnings
    assert "3 titles stay in English" in warning.en
    assert words in warning.en
    assert "invented-key" not in cycle.run_report.read_text("utf-8")
    model.answer = working
    assert all("译文" in title for title in translate(chinese)[1].values())


def test_a_translation_stays_text(chinese, model):
    model.answer = lambda asked: dumps({item["id"]: "=1+1\x0b<b>粗</b>" for item in asked})
    cycle, _ = translate(chinese)
    cell = openpyxl.load_workbook(cycle.workbook).worksheets[0]["B2"]
    assert (cell.data_type, cell.value) == ("s", "=1+1 <b>粗</b>")
    assert "&lt;b&gt;粗" in cycle.digest.read_text("utf-8")


def test_a_translator_is_sent_no_statement_comment_or_abstract(chinese, model):
    cycle, _ = translate(chinese)
    chinese.say("不要药厂资助的")
    mark(cycle.workbook, lambda title: ("丢弃", "样本量太小"))
    chinese.run(files=[jsonl(chinese, TRIALS[3:6])], date=day(2))
    assert {key for request in model.requests for item in request.data for key in item} == {
        "id",
        "title",
    }


@pytest.mark.parametrize(
    ("model_at", "has_key", "has_options"),
    [("nowhere", False, True), ("the same address", True, True), ("another", False, False)],
)
def test_the_models_key_and_options_go_to_no_other_service(
    chinese, model, configure, monkeypatch, model_at, has_key, has_options
):
    monkeypatch.delenv("PAPERTASTE_TRANSLATION_KEY")
    monkeypatch.setenv("PAPERTASTE_MODEL_KEY", "model-key")
    url = {"nowhere": "", "the same address": model.url, "another": f"{model.url}/other"}[model_at]
    configure(chinese, model_url=url, model_options='{"enable_thinking": false}')
    translate(chinese)
    (request,) = model.requests
    assert request.authorization == ("Bearer model-key" if has_key else None)
    assert ("enable_thinking" in request.body) == has_options
