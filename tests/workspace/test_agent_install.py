import json
import os
import re
import shutil
import tomllib

import anyio
import pytest
from mcp import Client, StdioServerParameters

from papertaste import Workspace
from papertaste.workspace import agent_setup
from papertaste.workspace.agent_setup import install_agent

SKILL = ".claude/skills/task-feedback/SKILL.md"


@pytest.fixture
def project(tmp_path, monkeypatch):
    (folder := tmp_path / "我的 project").mkdir()
    monkeypatch.chdir(folder)
    return folder


def saved(project, name, text, encoding="utf-8"):
    (path := project / name).parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(text.encode(encoding))
    return path


def snapshot(folder):
    return {p: (p.read_bytes(), p.stat().st_mtime_ns) for p in folder.rglob("*") if p.is_file()}


def test_install_writes_a_server_that_starts_and_then_changes_nothing(cli, project, tmp_path):
    where = ("-C", tmp_path / "文献 radar", "agent", "install")
    planned = cli(*where, "--dry-run", "--json")
    assert snapshot(tmp_path) == {}
    assert cli(*where, "--json")["files"] == planned["files"]
    before = snapshot(tmp_path)
    assert {one["action"] for one in cli(*where, "--json")["files"]} == {"unchanged"}
    assert snapshot(tmp_path) == before

    entry = json.loads((project / ".mcp.json").read_bytes())["mcpServers"]["papertaste"]
    cursor = json.loads((project / ".cursor/mcp.json").read_bytes())["mcpServers"]
    codex = tomllib.loads((project / ".codex/config.toml").read_text("utf-8"))["mcp_servers"]
    assert cursor["papertaste"]["args"] == codex["papertaste"]["args"] == entry["args"]
    for folder in (".claude", ".agents", ".cursor"):
        copied = {path.parent.name for path in project.glob(f"{folder}/skills/*/SKILL.md")}
        assert copied == {path.name for path in agent_setup.SKILLS.iterdir()}
    for name, key in (("feedback", "score"), ("ideas", "idea_id")):
        lines = (where[1] / f"user_profile/{name}.example.jsonl").read_text("utf-8").splitlines()
        assert {key in json.loads(line) and "Invented" in line for line in lines} == {True}

    saved(project, "click.py", "raise SystemExit('the project shadowed a library')")
    launch = {"command": entry["command"], "args": entry["args"], "env": entry.get("env")}

    async def tools():
        async with Client(StdioServerParameters(**launch, cwd=project)) as client:
            return {tool.name for tool in (await client.list_tools()).tools}

    named = set(re.findall(r"`(task_\w+)`", (project / SKILL).read_text("utf-8")))
    assert len(named) == 4
    assert named <= anyio.run(tools)


def test_skills_are_in_the_agent_skills_format():
    for folder in agent_setup.SKILLS.iterdir():
        text = (folder / "SKILL.md").read_text("utf-8")
        assert re.match(rf"---\nname: {folder.name}\ndescription: .{{1,1024}}\n", text)


def test_the_clients_in_use_are_the_default(workspace, project):
    (project / ".cursor").mkdir()
    assert install_agent(workspace.root).clients == ("cursor",)
    assert install_agent(workspace.root, clients=["codex"]).clients == ("codex",)


@pytest.mark.parametrize(
    ("name", "text"),
    [
        (".cursor/mcp.json", ""),
        (".cursor/mcp.json", "// nothing yet"),
        (".cursor/mcp.json", '{"other": [1, {"mcpServers": 2}], "mcpServers": { }}'),
        (".cursor/mcp.json", '{\r\n\t"theme": "暗色" // mine\r\n}\r\n'),
        (
            ".cursor/mcp.json",
            '/* { */ {"mcpServers": { // 我的\n "a": {"url": "http://x/*,}"},\n},}',
        ),
        (".codex/config.toml", '# mine\nmodel = "x" # why'),
        (".codex/config.toml", '[mcp_servers.a]\r\ncommand = "a" # 我的\r\n\r\n[tui]\r\nx = 1\r\n'),
        (".codex/config.toml", 'mcp_servers = { a = { command = "a" } } # inline\n'),
        (".codex/config.toml", 'mcp_servers.a.command = "a"\nmodel = "x"\n'),
    ],
)
def test_existing_settings_and_comments_are_kept(workspace, project, name, text):
    path = saved(project, name, text)
    assert install_agent(workspace.root).files[0].action == "updated"
    after = iter(path.read_bytes().decode())
    assert all(character in after for character in text)  # the edit only inserted
    assert install_agent(workspace.root).files[0].action == "unchanged"


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "gbk"])
def test_settings_in_any_encoding_are_read(workspace, project, encoding):
    path = saved(project, ".mcp.json", '{"note": "我的服务器"}', encoding)
    install_agent(workspace.root)
    assert json.loads(path.read_text("utf-8"))["note"] == "我的服务器"


@pytest.mark.skipif(os.name == "nt", reason="needs links and modes")
def test_a_private_linked_settings_file_stays_so(workspace, project, tmp_path):
    (real := saved(tmp_path, "dotfiles/mcp.json", "{}")).chmod(0o600)
    (project / ".mcp.json").symlink_to(real)
    install_agent(workspace.root)
    assert ("papertaste" in real.read_text("utf-8"), real.stat().st_mode & 0o777) == (True, 0o600)


@pytest.mark.parametrize(
    ("name", "text", "words"),
    [
        (".mcp.json", '{\n"mcpServers": {“a”}}', "line 2"),
        (".mcp.json", '{"mcpServers": []}', "mcpServers"),
        (".codex/config.toml", "model = ", "not valid TOML"),
    ],
)
def test_unreadable_settings_are_left_alone(cli, workspace, project, name, text, words):
    path = saved(project, name, text)
    options = ("--for", "claude", "--for", "codex")
    message = cli("-C", workspace.root, "agent", "install", *options, status=1).stderr
    assert all(part in message for part in (str(path), words, "was not changed"))
    assert path.read_text("utf-8") == text
    assert (project / SKILL).exists()


def test_our_server_follows_the_workspace_and_the_users_own_stays(workspace, project, tmp_path):
    own = saved(project, ".mcp.json", '{"mcpServers": {"papertaste": {"command": "uvx"}}}')
    install_agent(workspace.root, clients=["codex", "cursor"])
    codex = project / ".codex/config.toml"
    codex.write_text(codex.read_text("utf-8").replace("= 900", "= 77 # mine"), "utf-8")
    moved = Workspace.create(tmp_path / "moved").root
    actions = {one.path.name: one.action for one in install_agent(moved).files}
    assert [actions[name] for name in (own.name, codex.name)] == ["kept", "updated"]
    assert "= 77 # mine" in codex.read_text("utf-8")
    cursor = json.loads((project / ".cursor/mcp.json").read_bytes())
    assert cursor["mcpServers"]["papertaste"]["args"][-2] == str(moved)


def test_a_new_version_replaces_a_skill_unless_it_was_edited(workspace, project, monkeypatch):
    install_agent(workspace.root)
    edited = saved(project, SKILL, "my own way")
    newer = shutil.copytree(agent_setup.SKILLS, workspace.root / "newer")
    saved(newer, "task-feedback/SKILL.md", "version 2")
    monkeypatch.setattr(agent_setup, "SKILLS", newer)
    assert [one.path for one in install_agent(workspace.root).files if one.reason] == [edited]
    assert edited.read_text() == "my own way"
    assert (project / SKILL.replace(".claude", ".cursor")).read_text() == "version 2"
