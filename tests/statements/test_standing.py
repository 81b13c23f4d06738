"""What is said of a wish stays true as marks, papers and further words arrive."""

import pytest

from invented import ADHD, MICE, REVIEWS, SOIL, TRIALS
from papertaste import Paper
from papertaste.context import checking
from papertaste.rules.model import rule_of
from reader import comment, jsonl, rate, run, scores


def standing(workspace):
    return {(w.direction, w.source): w.applied for w in workspace.wishes.all().wishes}


def reason_for(workspace, paper):
    (ranked,) = workspace.memory.rank(files=[jsonl(workspace, [paper])], offline=True).ranking
    return ranked.reason.en


def test_a_wish_that_was_asked_about_waits_however_many_keeps_arrive(stocked):
    rate(stocked, liked=MICE[:2] + TRIALS[:2])
    comment(stocked, (MICE[2], "drop", "no animal studies"))
    rate(stocked, liked=TRIALS[2:12])
    (held,) = stocked.wishes.all().wishes
    assert (held.applied, held.problem, held.can_confirm) == (False, "unconfirmed", True)
    assert "no animal studies" not in reason_for(stocked, MICE[9])
    stocked.wishes.confirm(held.wish_id)
    assert "no animal studies" in reason_for(stocked, MICE[9])


def test_the_reader_is_told_when_a_wish_becomes_held_back(stocked):
    comment(stocked, (MICE[2], "drop", "no animal studies"))
    rate(stocked, liked=MICE[:2])
    assert "This wish no longer applies" in str(comment(stocked, (TRIALS[0], "keep", "")))


def test_a_theme_from_titles_is_called_inferred_and_presses_lightly(stocked):
    stocked.import_papers(jsonl(stocked, SOIL[:3]))
    for paper in SOIL[:2]:
        answer = stocked.memory.record("paper", paper["title"], score=1, reason="surprising")
    assert "Inferred from the titles" in answer.confirmation.en
    assert standing(stocked) == {("more", "inferred"): True}
    assert "you said" not in reason_for(stocked, SOIL[5])
    before = scores(stocked, SOIL[5])
    stocked.say("more on soil carbon")
    assert standing(stocked) == {("more", "statement"): True}
    assert scores(stocked, SOIL[5]) > before


def test_the_papers_of_the_latest_report_are_recent(workspace, monkeypatch):
    monkeypatch.setattr(checking, "RECENT_PAPERS", 3)
    run(workspace, REVIEWS[:2] + ADHD[:5])
    workspace.import_papers(jsonl(workspace, SOIL[:4]))
    assert workspace.say("no reviews").wishes[0].recent_papers_moved == 2


def test_a_comment_that_names_no_paper_says_when_it_will_apply(stocked):
    comment(stocked, (TRIALS[0], "drop", "no more volcanoes"))
    assert "It will apply once" in str(comment(stocked, (TRIALS[1], "drop", "no more glaciers")))


SAY = {
    "statement": lambda workspace, words: workspace.say(words),
    "evaluation": lambda workspace, words: workspace.evaluate_summary(words),
    "comment": lambda workspace, words: comment(workspace, (REVIEWS[0], "drop", words)),
}


@pytest.mark.parametrize("first", SAY)
@pytest.mark.parametrize("then", ["statement", "evaluation"])
def test_a_later_statement_outweighs_the_opposite_wish(stocked, first, then):
    SAY[first](stocked, "no more reviews")
    assert "This outweighs your earlier “no more reviews”" in str(
        SAY[then](stocked, "more reviews")
    )
    assert [key for key, applied in standing(stocked).items() if applied] == [("more", then)]
    reason = reason_for(stocked, REVIEWS[3])
    assert "“more reviews”" in reason
    assert "no more reviews" not in reason


def test_a_statement_can_be_said_again_after_it_was_outweighed(stocked):
    stocked.say("no more reviews")
    stocked.evaluate_summary("more reviews")
    stocked.say("no more reviews")
    assert standing(stocked) == {("less", "statement"): True}


def test_a_translation_applies_the_evaluation_that_lacked_it(stocked):
    stocked.evaluate_summary("鑫淼相关的请往前排")
    assert standing(stocked) == {}
    assert "鑫淼相关的请往前排" in stocked.wishes.translate("鑫淼", "vestibular").confirmation.en
    assert standing(stocked) == {("more", "evaluation"): True}


def test_an_untranslated_statement_says_to_say_it_again_and_names_the_missing_word(stocked):
    answer = stocked.say("不要偏头痛的鑫淼").answer.en
    assert "say it again" in answer
    assert "wishes translate 鑫淼" in answer


def test_forgetting_a_wish_is_no_dislike(stocked):
    (wish,) = stocked.say("more on ADHD").wishes
    said = stocked.say("forget what I said about ADHD")
    assert f"wishes remove {wish.wish_id}" in said.answer.en
    assert standing(stocked) == {("more", "statement"): True}
    assert "no such wish" in stocked.say("forget what I said about gout").answer.en


def test_a_bare_name_of_an_author_is_not_searched_as_a_subject(stocked):
    stocked.import_papers(jsonl(stocked, [SOIL[0] | {"authors": ["Ada Okafor"]}]))
    said = stocked.say("more ada okafor")
    assert [wish.kind for wish in said.wishes] == ["author"]
    assert "next search" not in said.answer.en


def test_a_reason_quotes_a_comment_once_and_says_that_its_paper_was_dropped(stocked):
    comment(stocked, (MICE[0], "drop", "I wish this were a randomised trial with placebo"))
    reason = reason_for(stocked, TRIALS[0])
    assert reason.count("I wish this were") == 1
    assert "as you dropped another paper" in reason


@pytest.mark.parametrize("text", ["Never show me anything on medical imaging", "以后排除研究方案"])
def test_plain_rules_are_enforced(text):
    assert not rule_of(text, "exclusion").problem


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("Exclude robotics and driving", "[match: robotics OR driving]"),
        ("Exclude robotics and driving", "[match: robotics AND driving]"),
        ("Exclude papers without code", "none is known to lack it"),
    ],
)
def test_a_refused_rule_says_what_to_write(text, words):
    assert words in rule_of(text, "exclusion").problem.en


@pytest.mark.parametrize(
    ("text", "paper"),
    [
        ("Exclude surveys", Paper("Agents in Law: An Expert-Review Case Study")),
        ("Exclude robotics", Paper("Sorting", "See https://example.org/acme-robotics/sort.")),
        ("Exclude robotics", Paper("Sorting", "See https://acme-robotics.example.org.")),
    ],
)
def test_a_rule_passes_over_a_word_in_another_sense(text, paper):
    assert not rule_of(text, "exclusion").applies_to(paper)
