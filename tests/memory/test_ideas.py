import json

import pytest

from reader import day


def ideas_file(workspace):
    return workspace.root / "user_profile" / "ideas.local.jsonl"


@pytest.mark.parametrize(
    ("steps", "status", "score"),
    [
        ([1], "proposed", 1),
        ([1, 1], "promising", 2),
        ([-1, 2], "promising", 1),
        ([-1], "proposed", -1),
        ([-1, -1], "rejected", -2),
        ([1, -2], "rejected", -1),
        ([-2, 1], "rejected", -1),
        ([-2, 2], "promising", 0),
        (["rejected", 2], "rejected", 2),
        (["in_progress", -2], "in_progress", -2),
        (["done", 2], "done", 2),
        (["in_progress", "rejected"], "rejected", 0),
        ([(1, "I want to work on it")], "in_progress", 1),
        ([(1, "我打算做这个")], "in_progress", 1),
        ([(1, "I might work on it if there is time")], "proposed", 1),
        ([(0, "We have finished it")], "done", 0),
        ([(0, "It is not finished")], "proposed", 0),
        ([(0, "还没做完")], "proposed", 0),
        ([(-1, "Let's drop this idea"), 2], "rejected", 1),
        ([(-1, "Don't drop this idea yet")], "proposed", -1),
        ([1, -2, "undo"], "proposed", 1),
        ([2, "in_progress", "undo"], "in_progress", 0),
        ([(-1, "放弃这个"), "undo"], "proposed", 0),
        ([(1, "feasible"), (1, "Feasible.")], "proposed", 1),
    ],
)
def test_status_rules(workspace, steps, status, score):
    memory = workspace.memory
    name = memory.add_idea("Magic in monitored circuits").idea.idea_id
    for number, step in enumerate(steps):
        if step == "undo":
            memory.undo()
        elif isinstance(step, str):
            memory.update_idea(name, status=step)
        else:
            memory.record(
                "idea", name, *(step if isinstance(step, tuple) else (step, f"point {number}"))
            )
    (idea,) = memory.ideas().ideas
    assert (idea.status, idea.feedback_score) == (status, score)


def test_refining_keeps_provenance_and_scores_nothing(cli, workspace):
    def idea(*words):
        return cli("-C", workspace.root, "idea", *words, "--json")

    added = idea(
        "add",
        "--title",
        "Short slug",
        "--summary",
        "Use qubits",
        "--source",
        "arXiv:2605.00001",
        "--date",
        day(0),
    )
    assert added["idea_id"] == "2026-01-05-2605-00001-short-slug"
    for _ in range(2):
        idea(
            "update",
            added["idea_id"],
            "--summary",
            "Use qutrits",
            "--source",
            "10.5555/x",
            "--notes",
            "From a chat",
        )
    assert not idea("add", "--title", "short slug")["created"]
    (refined,) = idea("list")
    assert [line[12:] for line in refined["notes"].splitlines()][:2] == [
        "From a chat",
        "summary was “Use qubits”",
    ]
    assert (refined["source_arxiv_ids"], refined["source_papers"]) == (
        ["2605.00001"],
        ["10.5555/x"],
    )
    assert list(ideas_file(workspace).parent.iterdir()) == [ideas_file(workspace)]
    wrong = cli("-C", workspace.root, "idea", "update", added["idea_id"][:-1], status=1)
    assert f"Did you mean {added['idea_id']}" in wrong.stderr


@pytest.mark.parametrize(
    ("rejected", "alike", "unlike"),
    [
        (
            "Neural decoders for surface codes",
            "Decoding the surface code with a neural net",
            "Neural scaling laws",
        ),
        ("用张量网络压缩语言模型", "基于张量网络的大语言模型压缩", "语言习得的脑成像"),
    ],
)
def test_a_new_idea_like_a_rejected_one_is_flagged_with_the_reason(
    workspace, rejected, alike, unlike
):
    memory = workspace.memory
    memory.record("idea", memory.add_idea(rejected).idea.idea_id, -2, "Done to death")
    assert not memory.add_idea(unlike).resembles_rejected
    saved = memory.add_idea(alike, liked=True)
    assert [(item.title, item.reason) for item in saved.resembles_rejected] == [
        (rejected, "Done to death")
    ]
    assert (saved.idea.status, saved.idea.feedback_score) == ("proposed", 1)
    assert len(memory.ideas().ideas) == 3


def test_an_agents_own_files_are_adopted_without_counting_twice(workspace):
    path = ideas_file(workspace)
    path.parent.mkdir()
    own = {"idea_id": "old", "title": "Old", "feedback_score": "1", "priority": 2, "mine": [1]}
    path.write_text(f'not json\n{json.dumps(own)}\n{{"idea_id": "other" }}\n')
    line = {"created_at": "2026-05-21T10:00:00+08:00", "kind": "idea", "idea_id": "old", "score": 1}
    lines = [line, line | {"idea_id": "other", "score": -2}]
    path.with_name("feedback.local.jsonl").write_text("\n".join(map(json.dumps, lines)))
    told = workspace.memory.record("idea", "old", 1, "still good")
    assert "line 1" in told.warnings[0].en
    broken, old, other = path.read_text().splitlines()
    assert broken == "not json"
    assert json.loads(old) == own | {
        "feedback_score": 2,
        "status": "promising",
        "feedback": "still good",
    }
    assert json.loads(other)["status"] == "rejected"


def test_feedback_on_an_unknown_idea_is_kept_with_a_warning(workspace):
    told = workspace.memory.record("idea", "not-saved", 1)
    assert told.recorded
    assert "no idea “not-saved”" in told.warnings[0].en
    assert not ideas_file(workspace).exists()


@pytest.mark.parametrize("words", ["Let's drop this idea.", "Never suggest this again.", "放弃吧"])
def test_a_rejection_at_the_end_of_a_turn_is_confirmed_once_and_can_be_undone(workspace, words):
    memory = workspace.memory
    told = memory.check_turn("idea", memory.add_idea("Swap the lattice").idea.idea_id, words)
    assert (told.idea.status, told.idea.feedback) == ("rejected", words)
    assert told.confirmation.en.count("(") == 1
    assert memory.undo().idea.status == "proposed"
