import json
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

from invented import LUNG_CANCER, MICE, SOIL, TRIALS
from papertaste.settings.model import change_settings
from reader import audit_of, day, mark, rows, run, trials_only


class Plugin(BaseHTTPRequestHandler):
    """Answers as the Zotero MCP plugin does: plain JSON, one old protocol version, always HTTP 200."""

    def do_POST(self):
        request = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        if "id" not in request:
            return self.reply(202, None)
        info = {"name": "zotero-mcp", "version": "1.5.0"}
        answer = {
            "result": {
                "protocolVersion": "2024-11-05",
                "capabilities": {"tools": {}},
                "serverInfo": info,
            }
        }
        if request["method"] == "tools/call":
            self.server.calls.append(call := request["params"])
            answer = self.server.answers[call["name"]]
        if answer is None:
            return self.server.finished.wait(30)
        return self.reply(200, {"jsonrpc": "2.0", "id": request["id"]} | answer)

    def do_GET(self):
        self.reply(200, {"endpoint": "/mcp"})

    def do_DELETE(self):
        self.reply(405, None)

    def reply(self, status, value):
        body = json.dumps(value).encode() if value else b""
        self.send_response(status)
        for header in (
            ("Content-Type", "application/json"),
            ("Mcp-Session-Id", "s"),
            ("Content-Length", len(body)),
        ):
            self.send_header(*header)
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, *_):
        pass


def payload(value):
    return {"result": {"content": [{"type": "text", "text": json.dumps(value)}]}}


@pytest.fixture
def plugin(monkeypatch):
    server = ThreadingHTTPServer(("127.0.0.1", 0), Plugin)
    hits = [{"itemKey": "K", "title": SOIL[0]["title"], "score": 0.9}]
    server.answers = {
        "semantic_status": payload({"ready": True}),
        "semantic_search": payload({"data": hits}),
    }
    server.calls, server.finished = [], threading.Event()
    threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
    monkeypatch.setenv("PAPERTASTE_ZOTERO_MCP_URL", f"http://127.0.0.1:{server.server_port}/mcp")
    yield server
    server.finished.set()
    server.shutdown()
    server.server_close()


def enable(workspace, timeout=20):
    path = workspace.root / "papertaste.toml"
    text = path.read_text("utf-8").replace("zotero_context = false", "zotero_context = true")
    path.write_text(text.replace("zotero_timeout = 15", f"zotero_timeout = {timeout}"), "utf-8")


@pytest.fixture
def marked(workspace):
    report = run(workspace, TRIALS[:3] + MICE[:2]).workbook
    mark(report, lambda title: None if title == TRIALS[2]["title"] else trials_only(title))
    return workspace


def test_it_is_off_until_enabled_and_weak_when_on(marked, plugin):
    candidates = [TRIALS[9], MICE[9], SOIL[6], *LUNG_CANCER]
    without, clusters = run(marked, candidates, on=2), marked.taste().clusters
    assert plugin.calls == []

    enable(marked)
    marked.learn(date=day(2), dry_run=True)
    assert plugin.calls == []
    cycle = run(marked, on=2)
    status, *searches = plugin.calls
    assert (status["name"], status["arguments"]) == ("semantic_status", {})
    assert {call["arguments"]["query"] for call in searches} == {
        p["title"] for p in TRIALS[:2] + MICE[:2]
    }
    assert SOIL[0]["title"] in rows(cycle.workbook, "Evidence")[0]["Note"]

    assert (marked.taste().clusters, len(marked.papers())) == (clusters, 13)
    before, after = ({p.doi: p.score for p in item.ranking} for item in (without, cycle))
    assert 0 < after[SOIL[6]["doi"]] - before[SOIL[6]["doi"]] < 0.1
    assert cycle.ranking[0].doi == TRIALS[9]["doi"]
    run(marked, on=2)
    assert len(plugin.calls) == 5


@pytest.mark.parametrize(
    ("tool", "answer", "blocker"),
    [
        (
            "semantic_search",
            {"error": {"code": -32603, "message": "Embedding failed"}},
            "zotero_rpc_error",
        ),
        ("semantic_search", payload({"error": "No index"}), "zotero_tool_error"),
        ("semantic_search", payload({"success": False, "error": "Disabled"}), "zotero_tool_failed"),
        ("semantic_search", payload({"data": "nothing"}), "zotero_bad_reply"),
        ("semantic_status", payload({"ready": False, "message": "Indexing"}), "zotero_not_ready"),
        ("semantic_status", None, "zotero_timeout"),
    ],
)
def test_a_failure_is_a_named_blocker_and_learning_goes_on(marked, plugin, tool, answer, blocker):
    enable(marked, timeout=20 if answer else 0.3)
    plugin.answers[tool] = answer
    audit = audit_of(run(marked, TRIALS[9:10], on=2))
    assert (audit["blockers"], audit["new_evidence_count"]) == ([blocker], 4)


def test_a_closed_zotero_is_a_named_blocker(marked, plugin):
    enable(marked)
    plugin.shutdown()
    plugin.server_close()
    assert marked.learn(date=day(2)).audit["blockers"] == ["zotero_unreachable"]


def test_doctor_asks_whether_the_plugin_is_ready(workspace, plugin):
    workspace.sources.remove("pubmed")
    change_settings(workspace.root / "papertaste.toml", zotero_context=True)
    assert workspace.doctor().findings[-1].message.en == "Zotero's MCP plugin is ready."
    plugin.answers["semantic_status"] = payload({"ready": False, "message": "No index yet"})
    assert "No index yet" in workspace.doctor().findings[-1].message.en
    assert {call["name"] for call in plugin.calls} == {"semantic_status"}


def test_calls_to_the_plugin_are_logged(marked, plugin, caplog):
    enable(marked)
    caplog.set_level("INFO", "papertaste")
    marked.learn(date=day(2))
    assert caplog.text.count("Zotero plugin: semantic_") == len(plugin.calls) == 5
