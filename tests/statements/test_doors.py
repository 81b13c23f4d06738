"""Words that were once misread, each through its own door. All the papers are invented."""

import pytest

from invented import ADHD, DRUGS, MICE, REVIEWS, SOIL, TRIALS
from papertaste import Workspace
from reader import comment, evaluate, jsonl, rate, run, scores


def study(kind, abstract="", drug="alvotan", **more):
    return {"title": f"{drug.capitalize()} in migraine: {kind}", "abstract": abstract, **more}


def pair(wanted, unwanted):
    """Make one pair of studies to mark and another, with other drugs, to rank."""
    return [[study(*wanted, drug=drug), study(*unwanted, drug=drug)] for drug in DRUGS[:2]]


def gap(workspace, wanted, unwanted):
    first, second = scores(workspace, wanted, unwanted)
    return first - second


def wishes(workspace):
    return [(wish.direction, wish.match) for wish in workspace.wishes.all().wishes]


def barred(workspace, *papers):
    return [score == 0 for score in scores(workspace, *papers)]


RCT = ("a randomised trial", "We randomly assigned 300 patients to the drug or placebo.")
COHORT = ("a cohort study", "In this retrospective cohort, 300 patients took the drug.")
OPEN = ("an open-label trial", "In this open-label, single-arm trial, 300 patients took the drug.")
SMALL = ("a small trial", "We randomly assigned 12 patients to the drug or placebo.")
CHILDREN = ("a trial in children", "We enrolled 300 children aged 6 to 12 years.")
ADULTS = ("a trial in adults", "We enrolled 300 adults aged 30 to 60 years.")
KINETICS = ("pharmacokinetics in children", "We measured the pharmacokinetics in 30 children.")
DOSES = ("a dose-finding study", "This dose-finding study compared four doses in 300 patients.")


@pytest.mark.parametrize(
    ("words", "wanted", "unwanted"),
    [
        ("I wish this were an RCT", RCT, COHORT),
        ("没有安慰剂对照", RCT, OPEN),
        ("样本量太小了，才12个人", RCT, SMALL),
        ("not interested in pharmacokinetics", CHILDREN, KINETICS),
        ("剂量探索", RCT, DOSES),
        ("adults, not my population", CHILDREN, ADULTS),
    ],
)
def test_a_reason_for_a_drop_helps_more_than_the_drop_alone(stocked, words, wanted, unwanted):
    (_, dropped), later = pair(wanted, unwanted)
    comment(stocked, (dropped, "drop"))
    silent = gap(stocked, *later)
    comment(stocked, (dropped, "drop", words))
    assert gap(stocked, *later) > silent
    (cluster,) = stocked.taste().clusters
    assert (cluster.kind, cluster.status) == ("reason", "tentative")
    assert stocked.sync_standards().suggestions == ()


def test_a_dislike_of_pharmacokinetics_is_none_of_children(stocked):
    comment(stocked, (study(*KINETICS), "drop", "not interested in pharmacokinetics"))
    assert wishes(stocked) == [("less", "pharmacokinetics")]
    assert gap(stocked, study(*CHILDREN), study(*ADULTS)) == pytest.approx(0, abs=0.05)


def test_four_drops_for_one_reason_are_explained_by_it(stocked):
    keeps = [(study(*CHILDREN, drug=drug), "keep") for drug in DRUGS[:3]]
    drops = [(study(*ADULTS, drug=drug), "drop", "adults, not my population") for drug in DRUGS[:4]]
    comment(stocked, *keeps, *drops)
    interest, reason = stocked.taste().clusters
    assert (interest.status, interest.negative_evidence_count) == ("stable", 0)
    assert (reason.name.en, reason.status, reason.evidence_count) == (
        "studies of adults",
        "stable",
        4,
    )


def test_a_stable_wish_for_what_drops_lack_reaches_the_profile_as_an_interest(stocked):
    marks = [(study(*COHORT, drug=drug), "drop", "I wish this were an RCT") for drug in DRUGS[:3]]
    comment(stocked, *marks)
    assert "Stronger interest in randomised trials" in stocked.memory.profile()
    assert stocked.memory.brief().dislikes == ()


def test_a_wish_on_a_keep_raises_its_like(stocked):
    (kept, _), later = pair(RCT, SMALL)
    comment(stocked, (kept, "keep"))
    silent = gap(stocked, *later)
    comment(stocked, (kept, "keep", "more large RCTs like this"))
    assert gap(stocked, *later) > silent


@pytest.mark.parametrize(
    "mark", [("drop", "早就读过了"), ("drop", "read it already"), ("already read",), ("已读",)]
)
def test_already_read_teaches_no_dislike(stocked, mark):
    rate(stocked, liked=ADHD[:2])
    before = stocked.taste().clusters
    audit = comment(stocked, *((paper, *mark) for paper in TRIALS[:4])).audit
    assert (audit["already_read_samples"], audit["negative_feedback_samples"]) == (4, 0)
    assert (stocked.taste().clusters, wishes(stocked)) == (before, [])


def test_already_read_in_conversation_teaches_no_dislike(stocked):
    for paper in TRIALS[:3]:
        recorded = stocked.memory.record("paper", paper["doi"], -2, "早就读过了")
        assert "already read" in recorded.confirmation.en
    assert (stocked.taste().clusters, stocked.memory.profile()) == ((), "")


def test_an_idle_remark_is_no_lasting_interest(stocked):
    words = "I am going to reproduce it this weekend"
    recorded = stocked.memory.record("paper", TRIALS[0]["doi"], 2, words)
    assert (recorded.recorded, recorded.promoted, wishes(stocked)) == (True, False, [])


def test_questions_on_papers_are_no_interest_in_a_word_of_much_of_the_feed(stocked):
    papers = [
        {"title": f"LLM agents for {task} {n}", "doi": f"10.5555/invented.{task}.{n}"}
        for task in ("chess", "law")
        for n in range(24)
    ]
    stocked.import_papers(jsonl(stocked, papers))
    for paper in (papers[0], papers[-1]):
        for question in ("How do they train the LLM?", "Could we extend this LLM to my data?"):
            result = stocked.memory.check_turn("paper", paper["doi"], question)
        assert (result.score, result.implicit) == (1, True)
    assert (wishes(stocked), stocked.memory.profile()) == ([], "")


def test_a_wish_that_needs_judgement_lowers_nothing_and_is_handed_to_agents(stocked):
    papers = [study("a benchmark", "We build a benchmark and a new method."), TRIALS[0]]
    before = scores(stocked, *papers)
    told = stocked.memory.remember("benchmark-only papers", liked=False).confirmation.en
    assert "Not enforced" in told
    assert scores(stocked, *papers) == before
    assert "benchmark-only" in stocked.memory.brief().not_enforced[0]


def test_a_dislike_of_a_field_says_what_it_moves_even_if_that_is_nothing(stocked):
    assert "No effect" in stocked.say("less medical").answer.en
    assert (
        "moves none of your 66" in stocked.memory.remember("medical", liked=False).confirmation.en
    )
    scans = [study(f"medical imaging of the {part}") for part in ("brain", "neck")]
    stocked.import_papers(jsonl(stocked, scans))
    assert stocked.wishes.all().wishes[0].recent_papers_moved == 2
    assert gap(stocked, TRIALS[0], scans[0]) > 0.1


def test_a_remembered_dislike_of_most_of_the_feed_is_held_back(stocked):
    recorded = stocked.memory.remember("migraine", liked=False)
    assert (recorded.promoted, wishes(stocked)) == (False, [])
    assert "Is that what you meant?" in recorded.warnings[0].en


def test_two_things_joined_by_and_are_each_disliked(stocked):
    papers = [study("a survey"), study("a position paper"), study("a new method")]
    stocked.memory.remember("surveys and position papers", liked=False)
    survey, position, method = scores(stocked, *papers)
    assert max(survey, position) < method


@pytest.mark.parametrize(
    ("words", "field"),
    [
        ("papers by Ada Invented", {"authors": ["Invented, Ada", "Bo Madeup"]}),
        ("papers published in Invented Neurology", {"journal": "Invented Neurology"}),
    ],
)
def test_an_author_or_a_journal_can_be_liked(stocked, words, field):
    theirs, other = study(*RCT, **field), study(*RCT, drug="brexide", authors=["Cy Invented"])
    stocked.import_papers(jsonl(stocked, [theirs, other]))
    assert stocked.memory.remember(words).wishes[0].recent_papers_moved == 1
    assert gap(stocked, theirs, other) > 0.05


def test_a_chinese_rule_bars_english_papers_and_spares_those_that_do_not_say(workspace):
    workspace.add_rule("排除开放标签研究")
    assert barred(workspace, study(*OPEN), study(*RCT), study("a trial")) == [True, False, False]


@pytest.mark.parametrize(
    ("rule", "fitting", "unknown"),
    [
        ("Small [match: <100[n]]", SMALL, "a trial"),
        ("Not of children [match: migraine NOT children[age]]", ADULTS, "a trial"),
        ("Not blinded [match: migraine NOT blinded[blinding]]", OPEN, "a trial"),
    ],
)
def test_an_unknown_facet_bars_nothing(workspace, rule, fitting, unknown):
    workspace.add_rule(rule, "exclusion")
    assert barred(workspace, study(*fitting), study(unknown)) == [True, False]


@pytest.mark.parametrize(
    ("rule", "meant", "spared"),
    [
        ("Exclude cancer pain", "opioids for cancer pain", "opioids for chronic non-cancer pain"),
        ("Exclude diabetes", "adults with diabetes", "adults without diabetes"),
        ("Exclude studies of missing data", "imputing missing data", "sharing data"),
        ("Exclude studies of St. John's wort", "use with St. John's wort", "ST elevation"),
    ],
)
def test_a_suggested_exclusion_bars_what_it_names_once_accepted(workspace, rule, meant, spared):
    papers = study(meant), study(spared)
    (suggestion,) = workspace.evaluate_summary(rule).suggestions
    assert (suggestion.type, barred(workspace, *papers)) == ("hard_exclude", [False, False])
    workspace.decide(suggestion.suggestion_id, "accept")
    assert barred(workspace, *papers) == [True, False]


@pytest.mark.parametrize("words", ["Prefer hypertension", "降权综述", "Exclude animal studies"])
def test_a_pending_rejected_or_undone_suggestion_leaves_the_ranking_as_it_was(workspace, words):
    papers = [study("patients with hypertension"), REVIEWS[0], MICE[0], TRIALS[0], SOIL[0]]
    before = scores(workspace, *papers)
    name = workspace.evaluate_summary(words).suggestions[0].suggestion_id
    assert scores(workspace, *papers) == before
    workspace.decide(name, "accept")
    assert scores(workspace, *papers) != before
    workspace.undo_decision(name)
    assert scores(workspace, *papers) == before
    workspace.decide(name, "reject")
    assert (scores(workspace, *papers), wishes(workspace)) == (before, [])


@pytest.mark.parametrize(
    ("words", "wanted", "unwanted"),
    [
        ("只看成人", ADULTS, CHILDREN),
        (
            "1型糖尿病不看",
            ("type 2 diabetes", "We followed 300 patients with type 2 diabetes."),
            ("type 1 diabetes", "We followed 300 patients with type 1 diabetes."),
        ),
    ],
)
def test_an_evaluation_in_the_report_acts_on_the_next_one(chinese, words, wanted, unwanted):
    first, later = pair(wanted, unwanted)
    evaluate(run(chinese, first).workbook, words)
    cycle = run(chinese, later, on=2)
    best, worst = cycle.ranking
    assert [best.title, worst.title] == [paper["title"] for paper in later]
    assert (best.grade in "AB", worst.grade in "CD", worst.barred) == (True, True, False)
    assert cycle.pending_suggestions == 0


@pytest.mark.parametrize(
    ("topic", "search", "title"),
    [
        ("偏头痛", "migraine", "Naps in migraine"),
        (
            "I work on long-term memory for LLM agents",
            '"long-term" AND memory AND llm AND agents',
            "Long-term memory in LLM agents",
        ),
    ],
)
def test_a_chinese_topic_and_a_sentence_are_searched(tmp_path, pubmed, topic, search, title):
    workspace = Workspace.create(tmp_path / "radar", language="en", topics=[topic])
    workspace.run()
    assert [form["term"] for form in pubmed.polls()] == [search]
    assert gap(workspace, {"title": title}, SOIL[0]) > 0.3


def test_a_label_that_the_papers_never_use_stands_for_what_they_share(stocked):
    ward = "Patients with a tumour and {} took the drug."
    dropped = [
        study(f"{kind} tumour", ward.format(kind), drug)
        for kind, drug in (("bone", "alvotan"), ("lung", "brexide"))
    ]
    comment(stocked, *((paper, "drop", "oncology patients") for paper in dropped))
    later = study("skin tumour", ward.format("a rash"), "fandolol")
    (ranked,) = run(stocked, [later], on=4).ranking
    assert "Lowered, as you said “oncology patients”" in ranked.reason.en


def test_a_comment_can_repeat_a_reason_that_was_retired(stocked):
    comment(stocked, (MICE[0], "drop", "animal study"))
    (reason,) = stocked.taste().clusters
    stocked.interests.retire(reason.cluster_id)
    comment(stocked, *((paper, "drop", "animal study") for paper in MICE[:2]))
    assert [(c.evidence_count, c.retired) for c in stocked.taste().clusters] == [(2, True)]
