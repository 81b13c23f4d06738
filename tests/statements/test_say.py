"""Saying a wish outright."""

import json
import subprocess
import sys

import pytest

from invented import ADHD, MICE, REVIEWS, SOIL, TRIALS
from papertaste import PapertasteError
from reader import jsonl, rate, run, scores


def test_a_wish_is_answered_with_its_effect_two_titles_and_its_undo(stocked, cli):
    rate(stocked, liked=TRIALS[:3] + REVIEWS[:1])
    said = cli("-C", stocked.root, "say", "no", "reviews", "--json")
    (wish,) = said["wishes"]
    assert (said["not_understood"], wish["direction"], wish["applied"]) == ([], "less", True)
    assert "lowers 6 of your 66 recent papers, and 1 of the 4 that you kept" in said["answer"]
    assert len({paper["title"] for paper in REVIEWS}.intersection(wish["examples"])) == 2
    assert f"papertaste wishes remove {wish['wish_id']}" in said["answer"]


@pytest.mark.parametrize(
    "words", ["no reviews, and more on vestibular migraine", "不要综述，多来点 vestibular 的"]
)
def test_several_wishes_reorder_at_once_and_bar_nothing(stocked, words):
    papers = [REVIEWS[0], TRIALS[24], TRIALS[0]]
    review, vestibular, other = scores(stocked, *papers)
    assert vestibular == other
    assert [wish.direction for wish in stocked.say(words).wishes] == ["less", "more"]
    after = scores(stocked, *papers)
    assert (0 < after[0] < review, after[1] > after[2]) == (True, True)


def test_a_moved_paper_quotes_the_readers_words(workspace):
    workspace.say("No reviews, please")
    trial, review = run(workspace, [REVIEWS[0], TRIALS[0]]).ranking
    assert (review.shown, review.barred, trial.doi) == (True, False, TRIALS[0]["doi"])
    assert "“No reviews, please”" in review.reason.en


@pytest.mark.parametrize("words", ["Good morning!", "今天天气不错"])
def test_what_is_not_understood_changes_nothing(stocked, words):
    said = stocked.say(words)
    assert (said.wishes, said.not_understood) == ((), (words,))
    assert "nothing was changed" in said.answer.en
    assert not (stocked.root / "user_profile").exists()


@pytest.mark.parametrize("words", [" \n", "no reviews, " * 10_000], ids=["blank", "huge"])
def test_nothing_and_too_much_are_refused(workspace, words):
    with pytest.raises(PapertasteError, match=r"Say (what|one or two)"):
        workspace.say(words)


def test_saying_it_twice_presses_no_harder(stocked):
    stocked.say("no reviews")
    once = scores(stocked, REVIEWS[0]), stocked.memory.profile()
    assert stocked.say("No review!").wishes[0].applied
    assert (scores(stocked, REVIEWS[0]), stocked.memory.profile()) == once


def test_saying_the_opposite_replaces_a_wish(stocked):
    stocked.say("no reviews")
    stocked.say("more reviews")
    assert [wish.direction for wish in stocked.wishes.all().wishes] == ["more"]


def test_a_wish_against_many_keeps_waits_until_the_reader_insists(stocked, cli):
    rate(stocked, liked=MICE[:2] + TRIALS[:3])
    before = scores(stocked, MICE[9])
    asked = cli("-C", stocked.root, "say", "no animal studies").stdout
    assert "Not applied" in asked
    assert "would lower 2 of the 5 papers that you kept" in asked
    assert "--anyway" in asked
    assert (stocked.wishes.all().wishes, scores(stocked, MICE[9])) == ((), before)
    cli("-C", stocked.root, "say", "no animal studies", "--anyway")
    assert scores(stocked, MICE[9]) < before


def test_a_wish_against_most_of_the_feed_is_asked_about(stocked):
    (wish,) = stocked.say("less migraine").wishes
    assert (wish.applied, wish.problem, stocked.wishes.all().wishes) == (False, "lowers_feed", ())


def test_a_new_subject_is_searched_and_a_dislike_never_narrows_the_search(stocked):
    assert "also looks for: soil AND carbon" in stocked.say("more on soil carbon").answer.en
    stocked.say("no reviews")
    assert stocked.query(offline=True).pack.own == ("migraine", "soil AND carbon")


def test_a_wish_for_one_interest_spares_the_others(stocked):
    other = {"title": "Coaching for ADHD: a narrative review", "abstract": ADHD[0]["abstract"]}
    stocked.say("more on ADHD")
    before = scores(stocked, REVIEWS[0], other)
    assert stocked.say("For migraine, no reviews").wishes[0].scope == "migraine"
    after = scores(stocked, REVIEWS[0], other)
    assert (after[0] < before[0], after[1]) == (True, before[1])


def test_a_chinese_workspace_is_answered_in_chinese_with_the_translation(chinese, cli):
    chinese.import_papers(jsonl(chinese, SOIL + TRIALS))
    answer = cli("-C", chinese.root, "say", "不要土壤").stdout
    assert "“土壤”按 soil 匹配" in answer
    assert "会降低 12 篇" in answer


FEEDBACK = """
import json, sys
from papertaste.cli import main
opened = []
sys.addaudithook(lambda event, details: event == "open" and opened.append(str(details[0])))
main(sys.argv[1:], standalone_mode=False)
print(json.dumps(["numpy" in sys.modules, any("cedict_" in path for path in opened)]))
"""


@pytest.mark.parametrize(
    ("score", "reason", "loads"),
    [
        (2, "Brilliant!", False),
        (-2, "早就读过了", False),
        (1, "挺有意思", False),
        (-2, "不要安慰剂和头痛", True),
    ],
)
def test_feedback_loads_numpy_and_the_dictionary_only_to_check_a_wish(
    stocked, score, reason, loads
):
    words = ["feedback", "paper", TRIALS[0]["doi"], "--score", str(score), "--reason", reason]
    command = [sys.executable, "-X", "utf8", "-c", FEEDBACK, "-C", stocked.root, *words]
    printed = subprocess.run(command, check=True, capture_output=True).stdout
    assert json.loads(printed.splitlines()[-1]) == [loads, loads]
