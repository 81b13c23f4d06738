import os
import string
import subprocess
import sys
from importlib import import_module
from pathlib import Path
from pkgutil import walk_packages

import pytest

import papertaste
from invented import MICE, TRIALS
from papertaste import Text, Workspace
from papertaste.settings.model import Settings, read_settings
from reader import day, jsonl, mark, rows, trials_only


@pytest.mark.parametrize(
    ("language", "learned"), [("en", "Learned 6 new marks"), ("zh", "学到 6 条新反馈")]
)
def test_a_whole_cycle(cli, pubmed, tmp_path, language, learned):
    where = ("-C", tmp_path / "radar")
    pubmed.add(day(0), TRIALS[:3] + MICE[:3])
    pubmed.add(day(2), TRIALS[3:5] + MICE[3:5])
    assert cli(*where, "init", "--language", language, "--topic", "migraine", "--json")[
        "root"
    ] == str(where[1])
    first = cli(*where, "run", "--date", day(0), "--json")
    assert {"id", "doi", "title", "grade", "score", "shown"} <= first["ranking"][0].keys()
    mark(first["workbook"], trials_only)
    second = cli(*where, "run", "--date", day(2), "--top", 2)
    assert learned in second.stdout
    assert "mouse" not in second.stdout
    assert "PubMed" in second.stderr
    assert [c["status"] for c in cli(*where, "taste", "--json")["clusters"]] == ["stable", "stable"]
    assert "migraine" in cli("taste", *where).stdout
    assert len(cli(*where, "papers", "--json")) == 10
    assert "daily_review" in cli(*where, "learn", "--date", day(4)).stdout.replace(
        "隔日报", "daily_review"
    )


@pytest.mark.parametrize("language", ["en", "zh"])
def test_the_demo_learns_and_leaves_a_report_to_mark(cli, tmp_path, language):
    demo = cli("demo", tmp_path / "demo", "--language", language, "--json")
    assert demo["kept_of_shown"][-1] > demo["kept_of_shown"][0]
    assert not any(list(row.values())[2] for row in rows(demo["workbook"]))
    assert all("Invented" in paper.abstract for paper in Workspace(demo["root"]).papers())
    assert "demo" in cli("demo", tmp_path / "demo", status=1).stderr


def test_the_workspace_is_found(cli, tmp_path, monkeypatch):
    assert Path(cli("init", "--json")["root"]).is_relative_to(tmp_path / "home")
    near = Workspace.create(tmp_path / "near").root
    (near / "deep").mkdir()
    monkeypatch.chdir(near / "deep")
    assert Workspace().root == near
    monkeypatch.setenv("PAPERTASTE_HOME", str(Workspace.create(tmp_path / "named").root))
    assert Workspace().root.name == "named"


def test_file_arguments_are_relative_to_the_current_folder(cli, workspace):
    name = jsonl(workspace, TRIALS[:2]).name
    assert cli("-C", workspace.root, "import", name, "--liked", "--json")["added"] == 2


def test_init_follows_the_locale_and_keeps_what_is_there(cli, tmp_path, monkeypatch):
    monkeypatch.setenv("LANG", "zh_CN.UTF-8")
    (tmp_path / ".gitignore").write_text("mine")
    cli("-C", tmp_path, "init", "--topic", "migraine")
    settings = tmp_path / "papertaste.toml"
    settings.write_text(settings.read_text("utf-8") + "# 我的笔记\n", "utf-8")
    cli("-C", tmp_path, "init", "--topic", "ADHD", "--topic", "migraine")
    text = settings.read_text("utf-8")
    assert all(part in text for part in ('language = "zh"', '["migraine", "ADHD"]', "# 我的笔记"))
    assert (tmp_path / ".gitignore").read_text().splitlines()[:2] == ["mine", ".papertaste/"]


@pytest.mark.parametrize(
    ("settings", "words"),
    [
        ('topcs = ["a"]', "Did you mean “topics”"),
        ("top = 0", "from 1 to 1000"),
        ("topics = [“migraine”]", "line 1: “ is a curly"),
        ("\ntop ＝ 5", "line 2: ＝ is a curly or full-width"),
        ("top\u3000= 5", "full-width or non-breaking space"),
        ("pin_query = True", "write true, in lower case"),
        ('pin_query = "ture"', "Did you mean “true”"),
        ("language = en", "needs quotes"),
        ('language = "fr"', "one of en, zh"),
        ('language = "Chinse"', "Did you mean “chinese”"),
        ('smtp_security = "startls"', "Did you mean “starttls”"),
        ('sources = ["pubmd"]', "Did you mean “pubmed”"),
        ("top = 5\ntop = 6\n", "line 2: this setting also appears earlier"),
        (r'desktop_review_root = "D:\Users"', "Use single quotes"),
        (r'desktop_review_root = "D:\new"', "Use single quotes"),
        ("[settings]\ntop = 5", "no sections"),
        ('smtp_password = "x"', "environment variables"),
        ('language = "ZH"\ntop = 五', "第 2 行"),
        pytest.param("topics = " + "[" * 9999, "nested too deeply", id="nested"),
        pytest.param("a." * 9999 + "a = 1", "nested too deeply", id="dotted"),
        pytest.param("top = " + "9" * 9999, "line 1", id="digits"),
        pytest.param("#" * 2**20 + "\n", "limit of 1 MB", id="large"),
        ('query = "(a OR b"', "“(” is not closed"),
        ('topics = ["of the"]', "no word to search for"),
    ],
)
def test_a_wrong_setting_is_explained(cli, workspace, settings, words):
    (workspace.root / "papertaste.toml").write_text(settings, "utf-8")
    message = cli("-C", workspace.root, "run", "--json", status=1)["error"]
    assert words in message
    assert "papertaste.toml" in message


@pytest.mark.parametrize(
    ("language", "encoding"),
    [("ZH", "utf-8-sig"), ("zh-CN", "utf-16"), ("ｚｈ", "gbk"), ("中文", "gbk")],
)
def test_settings_as_people_save_them(workspace, language, encoding):
    text = f"""# 我的设置
        language = " {language} "
        top = "３０"
        pin_query = "Yes"
        smtp_security = "TLS"
        mail_to = ""
    """
    (path := workspace.root / "papertaste.toml").write_text(text, encoding, newline="\r\n")
    assert read_settings(path) == Settings(
        language="zh", top=30, pin_query=True, smtp_security="tls"
    )


def test_chinese_arguments_where_the_locale_is_ascii(tmp_path):
    locale = {"LC_ALL": "POSIX", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
    words = ["-C", "雷达", "init", "--language", "zh", "--topic", "偏头痛"]
    done = subprocess.run(
        [sys.executable, "-m", "papertaste", *words], capture_output=True, env=os.environ | locale
    )
    assert str(tmp_path / "雷达") in done.stdout.decode()
    assert read_settings(tmp_path / "雷达/papertaste.toml").topics == ("偏头痛",)


def test_exit_statuses(cli, workspace, tmp_path):
    assert "papertaste init" in cli("-C", tmp_path / "nowhere", "run", status=1).stderr
    assert "gone.jsonl" in cli("-C", workspace.root, "run", "--from", "gone.jsonl", status=1).stderr
    cli("-C", workspace.root, "import", "x", "--liked", "--disliked", status=2)
    (tmp_path / "bad.xlsx").write_text("text")
    audit = cli("-C", workspace.root, "learn", "bad.xlsx", "--json", status=1)
    assert audit["blockers"] == ["workbook_unreadable"]


def test_small_commands_load_no_heavy_library_and_print_utf8(chinese):
    script = (
        "import sys; from papertaste.cli import main; main(['papers'], standalone_mode=False);"
        "sys.exit(str({'numpy', 'sklearn', 'httpx2', 'xlsxwriter', 'rjieba'} & set(sys.modules)))"
    )
    environment = os.environ | {"PYTHONIOENCODING": "cp1252"}
    done = subprocess.run(
        [sys.executable, "-c", script], capture_output=True, cwd=chinese.root, env=environment
    )
    assert done.stderr.strip() == b"set()"
    assert "文献库" in done.stdout.decode()


def test_the_public_api():
    assert [getattr(papertaste, name).__name__ for name in papertaste.__all__] == papertaste.__all__


def test_both_languages_have_the_same_blanks():
    def blanks(text):
        return {field for _, field, _, _ in string.Formatter().parse(text) if field}

    names = (module.name for module in walk_packages(papertaste.__path__, "papertaste."))
    modules = [import_module(name) for name in names if not name.endswith("__main__")]
    texts = [
        value for module in modules for value in vars(module).values() if isinstance(value, Text)
    ]
    assert len(texts) > 100
    assert [text for text in texts if blanks(text.en) != blanks(text.zh)] == []
