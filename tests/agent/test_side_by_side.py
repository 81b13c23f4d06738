"""A run, the MCP server and the page, each in its own process, on one workspace."""

import json
import subprocess
import sys
import threading
from contextlib import contextmanager
from datetime import date

import httpx2

from invented import MICE, TRIALS
from reader import jsonl
from test_server import converse


@contextmanager
def started(workspace, *words):
    command = [sys.executable, "-m", "papertaste", "-C", workspace.root, *words, "--json"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, encoding="utf-8") as process:
        try:
            yield process
        finally:
            process.kill()


def test_nothing_said_during_a_run_is_refused_or_lost(workspace, pubmed):
    old = workspace.run(files=[jsonl(workspace, TRIALS[:3] + MICE[:3])], offline=True).ranking
    marked, discussed = [p.id for p in old[:3]], [p.id for p in old[3:]]
    pubmed.add(date.today(), TRIALS[3:8])
    fetching, go_on, efetch = threading.Event(), threading.Event(), pubmed.efetch

    def held(form):
        fetching.set()
        go_on.wait(60)
        return efetch(form)

    pubmed.efetch, turns = held, []

    async def script(_, call):
        async def turn():
            number = len(turns)
            turns.append(number)
            score = (1, -1)[number // 3 % 2]
            reply = page.post("/mark", json={"paper": marked[number % 3], "score": score})
            assert reply.json()["score"] == score
            about = {"kind": "paper", "subject": discussed[number % 3]}
            assert (await call("record_feedback", **about, score=1, reason=f"point {number}"))[
                "recorded"
            ]
            await call("add_idea", title=f"Idea number {number}")
            assert page.get("/").status_code == 200

        await turn()
        with started(workspace, "run") as run:
            while not fetching.is_set() and run.poll() is None:
                await turn()
            await turn()  # the run now holds the workspace's lock, and waits for PubMed
            assert run.poll() is None
            go_on.set()
            printed = []
            reader = threading.Thread(target=lambda: printed.append(run.stdout.read()))
            reader.start()
            while reader.is_alive():
                await turn()
            assert run.wait() == 0
        titles = {paper["title"] for paper in json.loads(printed[0])["ranking"]}
        assert titles >= {paper["title"] for paper in TRIALS[3:8]}

    with started(workspace, "serve", "--port", "0") as server:
        url = json.loads("".join(iter(server.stdout.readline, "}\n")) + "}")["url"][:-1]
        with httpx2.Client(
            base_url=url, headers={"Origin": url}, trust_env=False, timeout=60
        ) as page:
            converse(workspace.root, script)

    workspace.run(offline=True)
    assert [i.title for i in workspace.memory.ideas().ideas] == [f"Idea number {n}" for n in turns]
    log = (workspace.root / "user_profile/feedback.local.jsonl").read_text("utf-8").splitlines()
    assert [json.loads(line)["reason"] for line in log] == [f"point {n}" for n in turns]
    verdicts = {item.paper.id: item.verdict.score for item in workspace.reports.inbox().entries}
    assert {name: verdicts[name] for name in marked} == {
        marked[n % 3]: (1, -1)[n // 3 % 2] for n in turns
    }
