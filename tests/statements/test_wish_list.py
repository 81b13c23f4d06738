"""The one list of wishes: seeing, removing, rewording, confirming and translating them."""

import pytest

from invented import ADHD, MICE, REVIEWS, TRIALS
from papertaste import PapertasteError
from papertaste.memory.profile.model import Note
from reader import comment, jsonl, rate, scores, standards_file


def listed(workspace):
    return [(wish.source, wish.words) for wish in workspace.wishes.all().wishes]


def only_id(workspace):
    (wish,) = workspace.wishes.all().wishes
    return wish.wish_id


def write_profile(workspace, text):
    path = workspace.root / "user_profile" / "research_interests.local.md"
    path.parent.mkdir(exist_ok=True)
    path.write_text(text, "utf-8")
    return path


DOORS = {
    "statement": lambda workspace, words: workspace.say(words),
    "evaluation": lambda workspace, words: workspace.evaluate_summary(words),
    "rule": lambda workspace, words: workspace.add_rule(words),
}


def test_every_door_is_listed_with_the_readers_own_words(stocked, cli):
    assert "No wish is in force" in cli("-C", stocked.root, "wishes").stdout
    write_profile(stocked, "## Active Interests\n- classroom coaching\n")
    stocked.say("No reviews, please")
    stocked.evaluate_summary("只看成人")
    comment(stocked, (MICE[0], "drop", "只是动物实验"))
    stocked.add_rule("Exclude case reports")
    assert dict(listed(stocked)) == {
        "profile": "classroom coaching",
        "statement": "No reviews, please",
        "evaluation": "只看成人",
        "comment": "只是动物实验",
        "rule": "Exclude case reports",
    }
    printed = cli("-C", stocked.root, "wishes", "list").stdout
    for wish in cli("-C", stocked.root, "wishes", "--json")["wishes"]:
        assert wish["wish_id"] in printed
        assert wish["words"] in printed


@pytest.mark.parametrize("door", DOORS)
def test_removing_a_wish_restores_the_ranking_and_it_can_be_said_again(stocked, cli, door):
    papers = [REVIEWS[0], TRIALS[0], ADHD[0]]
    before = scores(stocked, *papers)
    for _ in range(2):
        DOORS[door](stocked, "no reviews")
        assert scores(stocked, *papers)[0] < before[0]
        cli("-C", stocked.root, "wishes", "remove", only_id(stocked))
        assert (listed(stocked), scores(stocked, *papers)) == ([], before)


def test_a_remembered_preference_can_be_removed_and_remembered_again(stocked):
    for _ in range(2):
        assert stocked.memory.remember("reviews", liked=False).promoted
        stocked.wishes.remove(only_id(stocked))
        assert listed(stocked) == []


def test_a_wish_from_several_doors_is_listed_once_and_removed_from_all(stocked):
    comment(stocked, (MICE[0], "drop", "no animal studies"))
    stocked.evaluate_summary("不要动物实验")
    stocked.say("No animal studies")
    stocked.wishes.remove(only_id(stocked))
    stocked.learn(stocked.root / "marks.xlsx")
    assert listed(stocked) == []


@pytest.mark.parametrize("door", ["workbook", "conversation"])
def test_removing_a_wish_keeps_the_verdict_that_it_came_with(stocked, door):
    if door == "workbook":
        comment(stocked, (MICE[0], "drop", "no animal studies"))
    else:
        assert stocked.memory.record("paper", MICE[0]["doi"], -2, "no animal studies").promoted
    stocked.wishes.remove(only_id(stocked))
    stocked.learn()
    (cluster,) = stocked.taste().clusters
    assert (listed(stocked), cluster.negative_evidence_count) == ([], 1)
    assert cluster.representative_comments == ("no animal studies",)
    assert "Lower interest" not in stocked.memory.profile()


def test_a_wrong_id_removes_none_of_the_others(stocked, cli):
    stocked.say("no reviews")
    error = cli("-C", stocked.root, "wishes", "remove", only_id(stocked), "wish-nope", status=1)
    assert "There is no wish wish-nope" in error.stderr
    assert listed(stocked) == [("statement", "no reviews")]


def test_the_readers_own_line_is_never_changed(stocked):
    text = "## Negative Preferences\n- reviews\n"
    path, wishes = write_profile(stocked, text), stocked.wishes
    for change in (wishes.remove, lambda name: wishes.edit(name, "no animal studies")):
        with pytest.raises(PapertasteError, match=path.name):
            change(only_id(stocked))
    assert path.read_text("utf-8") == text


@pytest.mark.parametrize("door", DOORS)
def test_editing_replaces_a_wish(stocked, cli, door):
    review, mouse = scores(stocked, REVIEWS[0], MICE[0])
    DOORS[door](stocked, "no reviews")
    cli("-C", stocked.root, "wishes", "edit", only_id(stocked), "no animal studies")
    assert [words for _, words in listed(stocked)] == ["no animal studies"]
    after = scores(stocked, REVIEWS[0], MICE[0])
    assert (after[0] >= review, after[1] < mouse) == (True, True)


@pytest.mark.parametrize(
    ("door", "words", "left"),
    [
        ("statement", "Good morning", "no reviews"),
        ("statement", "less migraine", "no reviews"),
        ("statement", "no reviews", "no reviews"),
        ("statement", "more reviews", "more reviews"),
        ("statement", "no industry-funded studies", "no industry-funded studies"),
        ("rule", "no reviews", "no reviews"),
        ("rule", "No reviews.", "no reviews"),
        ("rule", "Exclude reviews", "Exclude reviews"),
    ],
)
def test_an_edit_leaves_exactly_one_wish(stocked, door, words, left):
    DOORS[door](stocked, "no reviews")
    stocked.wishes.edit(only_id(stocked), words)
    assert listed(stocked) == [(door, left)]


def test_a_rule_that_two_lines_state_is_removed_from_both(stocked):
    stocked.add_rule("Exclude reviews")
    stocked.add_rule("排除综述")
    stocked.wishes.remove(only_id(stocked))
    assert stocked.sync_standards().rules == ()


def test_a_comment_that_was_held_back_acts_once_confirmed(stocked, cli):
    rate(stocked, liked=MICE[:2] + TRIALS[:2])
    comment(stocked, (MICE[2], "drop", "no animal studies"))
    (held,), before = stocked.wishes.all().wishes, scores(stocked, MICE[9])
    assert (held.applied, held.problem) == (False, "lowers_keeps")
    cli("-C", stocked.root, "wishes", "confirm", held.wish_id)
    assert [wish.applied for wish in stocked.wishes.all().wishes] == [True]
    assert scores(stocked, MICE[9]) < before


def test_confirming_a_rule_adds_no_wish_beside_it(stocked):
    stocked.add_rule("Exclude reviews")
    assert "already applies" in stocked.wishes.confirm(only_id(stocked)).confirmation.en
    assert listed(stocked) == [("rule", "Exclude reviews")]


def test_a_translation_is_corrected_once_for_wishes_rules_and_topics(stocked, cli, configure):
    cli("-C", stocked.root, "wishes", "translate", "鑫淼", "episodic")
    cli("-C", stocked.root, "wishes", "translate", "鑫淼", "vestibular, menstrual")
    (wish,) = stocked.say("不要鑫淼").wishes
    assert wish.translations == {"鑫淼": ("vestibular", "menstrual")}
    vestibular, episodic = scores(stocked, TRIALS[24], TRIALS[0])
    assert vestibular < episodic
    assert stocked.try_rule("排除鑫淼").match == "鑫淼 OR vestibular OR menstrual"
    configure(stocked, topics=("鑫淼",))
    assert stocked.query(offline=True).pack.own == ("vestibular OR menstrual",)


@pytest.mark.parametrize(("term", "english"), [("潮热", " , "), ("", "flushes"), ("a = b", "c")])
def test_half_a_translation_is_refused(workspace, term, english):
    with pytest.raises(PapertasteError, match="Give a term and its English"):
        workspace.wishes.translate(term, english)


def old_note(sign, words):
    text = f"2026-01-05: Interest in {words}. [match: {' AND '.join(words.split())}]"
    return Note.of(sign, words, text).markdown


OLD_NOTES = f"""## Active Interests
{old_note(1, "going reproduce weekend")}
{old_note(1, "placebo")}
{old_note(1, "classroom coaching")}

## Negative Preferences
{old_note(-1, "早就读过")}
"""


def test_junk_notes_are_pointed_out_and_not_rewritten(stocked, cli):
    path = write_profile(stocked, OLD_NOTES)
    junk = cli("-C", stocked.root, "wishes", "--json")["junk"]
    words = ("weekend", "placebo", "coaching", "早就读过")
    assert [word for line in junk for word in words if word in line] == [*words[:2], words[3]]
    assert all(path.name in line for line in junk)
    stocked.learn()
    assert path.read_text("utf-8") == OLD_NOTES


@pytest.mark.parametrize(
    ("words", "section"),
    [
        ("Exclude cancer pain", None),
        ("排除开放标签研究", None),
        ("* Prefer randomised trials in children", None),
        ("fewer reviews", None),
        ("menstrual migraine", "uncertain"),
        ("Small ones [match: <50[n]]", "downrank"),
    ],
)
def test_trying_a_rule_and_adding_it_use_the_same_value(workspace, cli, words, section):
    options = ["--as", section] * bool(section)
    tried = cli("-C", workspace.root, "standards", "try", words, *options, "--json")
    for _ in range(2):
        (added,) = cli("-C", workspace.root, "standards", "add", words, *options, "--json")["rules"]
        assert (added["section"], added["match"]) == (tried["section"], tried["match"])
        assert added["enforced"]


def test_an_added_rule_says_what_it_matches_and_bars_it(workspace, cli):
    workspace.import_papers(jsonl(workspace, TRIALS[:4] + MICE[:2]))
    answer = cli("-C", workspace.root, "standards", "add", "Exclude animal studies").stdout
    assert "matches 2 of your 6 recent papers" in answer
    assert f"wishes remove {only_id(workspace)}" in answer
    mouse, trial = scores(workspace, MICE[9], TRIALS[9])
    assert mouse == 0 < trial


def test_a_rule_that_cannot_be_enforced_is_not_added(workspace, cli):
    before = standards_file(workspace).read_bytes()
    error = cli("-C", workspace.root, "standards", "add", "Exclude all but trials", status=1).stderr
    assert "[match:" in error
    assert standards_file(workspace).read_bytes() == before
