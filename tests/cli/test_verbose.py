import json
import logging
import re

import pytest
from click.testing import CliRunner

from invented import MICE, TRIALS
from papertaste.cli import main
from reader import day, jsonl, mark, trials_only


def steps(result):
    """Map each logged step to its counts."""
    return dict(re.findall(r"^[\d:]{8} ([\w ]+): \d+\.\d\d s,? ?(.*)$", result.stderr, re.M))


def test_a_cycle_logs_its_steps_and_no_secret(cli, workspace, pubmed, monkeypatch, caplog):
    monkeypatch.setenv("NCBI_API_KEY", "invented-secret-key")
    caplog.set_level(logging.INFO, "httpx2")
    pubmed.add(day(0), TRIALS[:3] + MICE[:3])
    result = cli("-C", workspace.root, "run", "--date", day(0), "--top", 4, "-v")
    assert steps(result)["fetch papers"] == "sources=1, new=6"
    assert steps(result)["rank papers"] == "papers=6, shown=4"
    assert "rank papers" not in result.stdout
    assert "invented-secret-key" not in result.output
    assert "HTTP Request" not in result.stderr


def test_learning_logs_its_steps(cli, workspace):
    cycle = workspace.run(files=[jsonl(workspace, TRIALS[:3] + MICE[:3])], offline=True)
    mark(cycle.workbook, trials_only)
    logged = steps(cli("-C", workspace.root, "learn", "--verbose"))
    assert logged["read marked reports"] == "files=1, marks=6"
    assert logged["log evidence"] == "new=6, restored=0, total=6"


@pytest.mark.parametrize(("before", "after"), [(["-v"], []), ([], ["-v"]), (["-v"], ["-v"])])
def test_an_import_is_logged_once_and_json_stays_clean(workspace, cli, before, after):
    words = ["-C", str(workspace.root), "import", str(jsonl(workspace, TRIALS[:2])), "--liked"]
    result = CliRunner().invoke(main, [*before, *words, "--json", *after])
    assert json.loads(result.stdout)["added"] == 2
    assert steps(result)["add to library"] == "papers=2, new_marks=2"
    assert result.stderr.count("add to library") == 1
    assert steps(cli(*words)) == {}


def test_a_failed_step_is_logged_as_failed(cli, workspace):
    result = cli("-C", workspace.root, "import", "missing.ris", "-v", status=1)
    assert "read import file: failed after" in result.stderr
