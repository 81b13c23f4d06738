import re
import shlex
import subprocess
import sys
from pathlib import Path

import pytest

import papertaste

ROOT = Path(__file__).parent.parent
PAGES = [*ROOT.glob("README*.md"), *ROOT.glob("docs/*.md")]


def blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", page.read_text("utf-8"), re.S | re.M)


def test_the_generated_pages_are_current(tmp_path):
    subprocess.run([sys.executable, ROOT / "docs/generate.py", tmp_path], check=True)
    for name in ("commands.md", "settings.md"):
        fresh, committed = (
            (folder / name).read_text("utf-8") for folder in (tmp_path, ROOT / "docs")
        )
        assert fresh == committed, "run: python run.py docs"


def test_every_environment_variable_is_listed():
    source = "".join(path.read_text("utf-8") for path in ROOT.glob("src/**/*.py"))
    used = set(re.findall(r'"(PAPERTASTE_[A-Z_]+|[A-Z]+_API_KEY)"', source))
    page = (ROOT / "docs/settings.md").read_text("utf-8")
    assert "PAPERTASTE_HOME" in used
    assert [name for name in used if f"`{name}`" not in page] == []


@pytest.mark.parametrize("name", ["README.md", "README.zh.md"])
def test_the_readmes_offline_examples_print_what_they_show(name, cli):
    (session,) = blocks(ROOT / name, "console")
    steps = re.findall(r"^\$ papertaste (.*)\n((?:[^$].*\n)*)", session, re.M)
    assert len(steps) >= 3
    for words, shown in steps:
        printed = cli(*shlex.split(words)).stdout
        for line in shown.splitlines():
            assert line.removesuffix("…") in printed


def test_the_python_example_runs(tmp_path):
    (example,) = blocks(ROOT / "docs/api.md", "python")
    exec(example, {})
    assert list(tmp_path.glob("my-radar/**/daily_review.xlsx"))


def test_the_api_page_covers_the_exports_and_names_real_methods(workspace):
    page = (ROOT / "docs/api.md").read_text("utf-8")
    assert [name for name in papertaste.__all__ if not re.search(rf"`{name}\b", page)] == []
    methods = re.findall(r"^\| `(\w+)\(", page, re.M)
    parts = re.findall(r"^\| `([a-z]+)` \| ([^|]*)", page, re.M)
    assert methods
    assert parts
    assert [name for name in methods if not hasattr(workspace, name)] == []
    for part, cell in parts:
        names = re.findall(r"`(\w+)`", cell)
        assert [name for name in names if not hasattr(getattr(workspace, part), name)] == []


def test_the_architecture_page_names_real_paths_and_every_package():
    page, source = (ROOT / "docs/architecture.md").read_text("utf-8"), ROOT / "src/papertaste"
    paths = re.findall(r"`([\w./-]+(?:/|\.py|\.md|\.txt|\.toml))`", page)
    assert [
        path for path in paths if not (source / path).exists() and not (ROOT / path).exists()
    ] == []
    packages = {f"{path.parent.name}/" for path in source.glob("*/__init__.py")}
    assert packages - set(paths) == set()


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for target, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text("utf-8")):
        path = page.parent / target if target else page
        assert path.exists()
        if anchor:
            headings = re.findall(r"^#+ (.*)", path.read_text("utf-8"), re.M)
            assert anchor in [re.sub(r"[^\w -]", "", h).lower().replace(" ", "-") for h in headings]
