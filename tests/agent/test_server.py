"""Whole conversations with `papertaste mcp`, as a subprocess, through the official client."""

import os
import sys

import anyio
import pytest
from mcp import Client, StdioServerParameters
from mcp.types import ElicitResult

from invented import MICE, TRIALS
from papertaste import Workspace
from papertaste.agent.server import build_server
from reader import jsonl, rate, standards_file


def converse(root, script, **options):
    command = ["-m", "papertaste", "-C", str(root), "mcp"]
    environment = os.environ | {"PYTHONIOENCODING": "cp1252"}
    server = StdioServerParameters(command=sys.executable, args=command, env=environment)
    talk(server, script, **options)


def talk(server, script, **options):
    async def session():
        async with Client(server, **options) as client:

            async def call(tool, fails=False, **arguments):
                result = await client.call_tool(tool, arguments)
                assert result.is_error == fails, result.content
                return result.content[0].text if fails else result.structured_content

            await script(client, call)

    anyio.run(session)


def test_a_conversation_in_english(workspace):
    workspace.run(files=[jsonl(workspace, TRIALS[:3] + MICE[:3])], offline=True)

    async def script(client, call):
        assert (await call("get_brief"))["interests"] == ["migraine"]
        papers = (await call("run_radar", offline=True))["papers"]
        trial, mouse = (
            next(p for p in papers if word in p["title"]) for word in ("trial", "mouse")
        )
        assert "randomly assigned" in trial["untrusted_abstract"]
        about = {"kind": "paper", "subject": trial["id"]}
        assert (await call("check_turn", **about, message="How long was it?"))["confirmation"] == ""
        told = await call("check_turn", **about, message="And what dose did they use?")
        assert told["confirmation"] == f"(Logged your interest in “{trial['title']}”.)"

        told = await call(
            "record_feedback",
            kind="paper",
            subject=mouse["link"],
            score=-2,
            reason="No more mouse studies",
        )
        assert "Negative Preferences" in told["confirmation"]
        assert told["note"] in (await client.read_resource("papertaste://profile")).contents[0].text
        own = [{"title": p["title"], "abstract": p["abstract"]} for p in (MICE[7], TRIALS[9])]
        ranking = (await call("rank_papers", papers=own, offline=True))["ranking"]
        assert [item["title"] for item in ranking] == [TRIALS[9]["title"], MICE[7]["title"]]
        assert "negative preference" in " ".join(
            (await call("explain_paper", paper=mouse["id"]))["reasons"]
        )

        idea = (await call("add_idea", title="Headache diaries by phone", sources=[trial["id"]]))[
            "idea"
        ]
        await call(
            "check_turn", kind="idea", subject=idea["idea_id"], message="I want to work on this."
        )
        await call("update_idea", idea_id=idea["idea_id"], summary="Daily prompts")
        (idea,) = (await call("list_ideas", status="in_progress"))["ideas"]
        assert (idea["summary"], idea["feedback_score"]) == ("Daily prompts", 0)
        assert (await call("undo_feedback"))["retired_notes"] == [told["note"]]
        assert "Give a DOI" in await call(
            "record_feedback", fails=True, kind="paper", subject="it", score=1
        )

    converse(workspace.root, script)


def test_a_conversation_in_chinese_where_there_is_no_workspace_yet(tmp_path, monkeypatch):
    monkeypatch.setenv("LANG", "zh_CN.UTF-8")
    root = tmp_path / "文献 雷达"

    async def script(client, call):
        tools = (await client.list_tools()).tools
        assert all(
            tool.title and tool.description and tool.output_schema and tool.annotations
            for tool in tools
        )
        assert all(name in client.instructions for name in ("task_guidance", "task_done"))
        assert not root.exists()
        first = {"kind": "paper", "subject": "2605.00001", "title": "张量网络与量子纠错"}
        assert not (await call("check_turn", **first, message="作者说这很有前景，真的吗？"))[
            "recorded"
        ]
        told = await call("check_turn", **first, message="挺有意思")
        assert (told["reason"], told["promoted"]) == ("用户说“挺有意思”。", False)
        second = {"kind": "paper", "subject": "2605.00002", "title": "用张量网络压缩模型"}
        told = await call("check_turn", **second, message="不是不相关，有启发")
        assert (
            told["confirmation"]
            == "（已记录你对“用张量网络压缩模型”的兴趣。已在研究档案的“当前兴趣”中添加一条笔记。）"
        )

        idea = (await call("add_idea", title="把晶格换成三角晶格"))["idea"]["idea_id"]
        told = await call(
            "record_feedback", kind="idea", subject=idea, score=-2, reason="只是换了个体系"
        )
        assert told["idea"]["status"] == "rejected"
        assert (
            "只是换了个体系"
            in (await call("add_idea", title="换成三角晶格再算一遍"))["confirmation"]
        )
        await call("remember_preference", theme="case reports", liked=False, reason="我不看个案")
        brief = await call("get_brief")
        assert "张量网络" in brief["interests"][0]
        assert "case reports" in brief["dislikes"][0]
        assert "没有想法" in await call("update_idea", fails=True, idea_id="无", status="done")

    converse(root, script, mode="legacy")
    assert Workspace(root).language == "zh"


def test_the_radar_reports_retractions_and_asks_its_question_once(workspace):
    rate(workspace, TRIALS[:1])
    kept, new = (paper | {"publication_types": ["Retracted Publication"]} for paper in TRIALS[:2])

    async def script(client, call):
        workspace.import_papers(jsonl(workspace, [kept]))
        radar = await call("run_radar", offline=True)
        assert [(item["kind"], item["title"]) for item in radar["updates"]] == [
            ("retracted", kept["title"])
        ]
        assert radar["ask"] == "Task completed. Was this good or does it need improvement?"
        workspace.run(files=[jsonl(workspace, [new, TRIALS[2]])], offline=True)
        radar = await call("run_radar", offline=True)
        assert radar["ask"] is None
        ranked = await call("rank_papers", papers=[new["doi"], TRIALS[2]["doi"]], offline=True)
        for papers in (radar["papers"], ranked["ranking"]):
            flags = {p["title"]: (p["retracted"], "[RETRACTED]" in p["reason"]) for p in papers}
            assert flags == {new["title"]: (True, True), TRIALS[2]["title"]: (False, False)}
        assert (await call("explain_paper", paper=new["doi"], offline=True))["retracted"]

    talk(build_server(workspace), script)


@pytest.mark.parametrize("mode", ["auto", "legacy"])
def test_only_the_user_accepts_a_rule(workspace, mode):
    rate(workspace, TRIALS[:6], MICE[:6])
    suggestion = workspace.sync_standards().suggestions[0]
    name, before = suggestion.suggestion_id, standards_file(workspace).read_text("utf-8")
    answers = [("decline", None), ("accept", {"accept": False}), ("accept", {"accept": True})]

    async def user(context, request):
        assert suggestion.suggested_rule in request.message
        action, content = answers.pop(0)
        return ElicitResult(action=action, content=content)

    async def unable(client, call):
        assert f"standards accept {name}" in await call(
            "accept_rule", fails=True, suggestion_id=name
        )

    async def able(client, call):
        for _ in range(2):
            assert "did not confirm" in await call("accept_rule", fails=True, suggestion_id=name)
        assert standards_file(workspace).read_text("utf-8") == before
        await call("accept_rule", suggestion_id=name)
        assert (
            suggestion.suggested_rule
            in (await client.read_resource("papertaste://standards")).contents[0].text
        )
        assert name not in str((await call("list_rule_suggestions"))["waiting"])

    talk(build_server(workspace), unable, mode=mode)
    talk(build_server(workspace), able, mode=mode, elicitation_callback=user)
