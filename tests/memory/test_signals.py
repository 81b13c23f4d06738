"""The phrase detector, and the check at the end of a turn."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from papertaste.memory.remarks.stance import stance_of
from reader import day
from sentences import LABELLED

PAPER = "2605.22603"


def test_the_tuning_sentences():
    assert {s: called for s in LABELLED if (called := stance_of(s).score) != LABELLED[s]} == {}


@given(
    st.sampled_from([s for s in LABELLED if not set(s) & set('"“”')]),
    st.sampled_from(['"{}"', "> {}", "「{}」"]),
)
def test_nothing_quoted_is_the_users_own_view(sentence, marks):
    assert stance_of(marks.format(sentence)).score == 0


@pytest.mark.parametrize(
    ("messages", "outcomes", "standing"),
    [
        (["What is magic here?"], ["no_signal"], None),
        (["What is magic here?"] * 2, ["no_signal", "repeated"], None),
        (["What is magic?", "Why?", "And with noise?"], ["no_signal", "recorded", "repeated"], "+1"),
        (["这里的魔法指什么", "为什么会恢复？"], ["no_signal", "recorded"], "+1"),
        (["I'm sceptical. What is the baseline?", "How many runs?"], ["no_signal"] * 2, None),
        (["What is magic?", "Why?", "Hmm, sounds fishy."], ["no_signal", "recorded", "withdrawn"], None),
        (["Interesting.", "Actually it's not convincing.", "Why?", "How?"],
         ["recorded"] * 2 + ["repeated"] * 2, "-1"),
        (["Never show me toy models again."], ["recorded"], "-2"),
    ],
)  # fmt: skip
def test_a_discussion_leaves_at_most_one_score(workspace, messages, outcomes, standing):
    memory = workspace.memory
    result = [memory.check_turn("paper", PAPER, message) for message in messages]
    assert [item.outcome for item in result] == outcomes
    assert [bool(item.confirmation) for item in result] == [
        o in ("recorded", "withdrawn") for o in outcomes
    ]
    if standing == "-2":
        assert (result[-1].condition, result[-1].implicit) == ("never_again", False)
    else:
        assert [line.split()[2] for line in memory.brief().recent_feedback] == [standing] * bool(
            standing
        )


def test_the_reason_states_only_what_was_observed(workspace):
    workspace.memory.check_turn("paper", PAPER, "How does it work?")
    assert workspace.papers() == []
    result = workspace.memory.check_turn("paper", PAPER, "Could we extend it to qudits?")
    assert (result.score, result.implicit) == (1, True)
    assert result.reason.startswith("User asked 2 follow-up questions; asked about extensions")


def test_a_paper_known_only_by_its_title_has_one_discussion(workspace):
    for message in ("Promising!", "No, it is useless."):
        workspace.memory.check_turn("paper", "Sudden death of entanglement", message)
    workspace.memory.undo()
    assert workspace.memory.brief().recent_feedback == ()


def test_questions_on_other_subjects_or_other_days_do_not_add_up(workspace):
    asked = [(PAPER, "Why?", 0), ("2605.00001", "How?", 0), (PAPER, "When?", 3)]
    result = [
        workspace.memory.check_turn("paper", name, text, date=day(on)) for name, text, on in asked
    ]
    assert not any(item.recorded for item in result)


def test_questions_do_not_outweigh_a_verdict_or_an_undo(workspace):
    memory = workspace.memory
    memory.record("paper", PAPER, -1)
    assert [memory.check_turn("paper", PAPER, text).recorded for text in ("Why?", "How?")] == [
        False
    ] * 2
    assert memory.check_turn("paper", "2605.00001", "Promising!").recorded
    memory.undo()
    assert not memory.check_turn("paper", "2605.00001", "How was it trained?").recorded
