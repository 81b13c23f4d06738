import pytest

from invented import MICE, TRIALS
from papertaste import PapertasteError
from papertaste.papers.facets import FIELDS
from papertaste.rules.markdown import StandardsLine, add_line, entries, remove_line
from papertaste.rules.model import rule_of
from papertaste.taste.evaluations import interpret
from papertaste.taste.model import Evaluation
from reader import mark, rate, rows, run, standards_file, trials_only, write_rules


@pytest.mark.parametrize(
    ("rule", "match"),
    [
        ("排除仅有动物实验的研究", "animal[design]"),
        ("排除仅有动物实验、没有人体数据的研究", "animal[design]"),
        ("排除病例报告、综述和述评", "case[design] OR review[design] OR opinion[design]"),
        ("排除针灸（acupuncture）研究", "针灸 OR acupuncture"),
        ("排除 CGRP 相关的综述", "cgrp AND review[design]"),
        ("优先关注儿童随机对照试验", "children[design] AND randomized[design]"),
        ("Prefer randomised trials in children", "randomized[design] AND children[design]"),
        ("Prefer trials over reviews", "trial[design]"),
        ("Rank observational studies lower", "observational[design]"),
        ("Animal studies should be excluded", "animal[design]"),
        ("Exclude animal studies unless they involve CGRP", "animal[design] NOT cgrp"),
        ("Exclude non-randomised trials", "trial[design] NOT randomized[design]"),
        ("Exclude skip metastasis", '"skip metastasis"'),
        ("Exclude studies in infants", "children[design] AND infant"),
        ("排除回顾性研究", "retrospective[design]"),
        ("Exclude zebrafish studies", "animal[design] AND zebrafish"),
        ("Exclude hepatitis A", '"hepatitis a"'),
        ("Exclude depression (adults)", "depression AND adults[age]"),
        ("Exclude type 2 diabetes, because I have read enough", '"type 2 diabetes"'),
        ("Gadgets ［match：wearable* OR “nerve stimulator”］。", 'wearable* OR "nerve stimulator"'),
        ("mouse AND migraine[ti]", "mouse AND migraine[ti]"),
    ],
)
def test_prose_is_understood(workspace, rule, match):
    assert workspace.try_rule(rule).match == match


@pytest.mark.parametrize(
    "rule",
    [
        "Exclude low-quality studies",
        "排除与课题无关的研究",
        "Do not exclude animal studies",
        "不要排除动物实验",
        "Only include trials",
        "Exclude all but trials",
        "Exclude studies that are neither trials nor reviews",
        "排除随机对照试验以外的研究",
        "排除非随机对照试验",
        "排除没有对照组的研究",
        "Exclude studies of migraine and diabetes",
        "Exclude acute or chronic pain",
        "Maybe exclude reviews",
        "Exclude studies only in adults",  # adults[age] would bar a study of all ages too
        "Exclude AS patients",
        "排除回顾性、单中心研究",
        "排除动物实验，除非涉及神经调控",
        "Exclude these [match: (a OR b]",
        "Exclude these [match: a or b]",
        "Exclude these [match: NOT harvard[ad]]",
    ],
)
def test_an_exclusion_is_never_guessed(workspace, rule):
    write_rules(workspace, f"## Exclusion\n\n* {rule}\n")
    cycle = run(workspace, TRIALS[:1] + MICE[:1])
    assert all(paper.shown for paper in cycle.ranking)
    (warning,) = cycle.warnings
    assert "screening_standards.md, line 3" in warning.en
    assert "Not enforced" in warning.en


def test_each_kind_of_rule_acts_and_is_named(workspace):
    write_rules(
        workspace,
        "## 优先关注\n* Prefer vestibular migraine\n## Downrank\n- chronic migraine\n"
        "## 严格排除\n1. 排除仅有动物实验的研究\n## Uncertain boundaries\n* menstrual migraine\n",
    )
    papers = [TRIALS[24], TRIALS[12], TRIALS[6], MICE[0]]
    cycle = run(workspace, papers)
    raised, flagged, lowered, barred = cycle.ranking
    assert [paper.doi for paper in cycle.ranking] == [paper["doi"] for paper in papers]
    assert "Raised by your rule “Prefer vestibular migraine”" in raised.reason.en
    assert "Borderline" in flagged.reason.en
    assert "Lowered by your rule “chronic migraine”" in lowered.reason.en
    assert (barred.grade, barred.shown) == ("D", False)
    assert barred.reason.zh == "按你的规则“排除仅有动物实验的研究”排除。"
    assert len(rows(cycle.workbook)) == 3


def test_chinese_words_reach_english_papers_through_the_dictionary(workspace):
    write_rules(workspace, "## 严格排除\n* 排除针灸研究\n")
    titles = ["针灸治疗偏头痛", "Acupuncture for migraine", "Yoga for migraine"]
    cycle = run(workspace, [{"title": title} for title in titles])
    assert {paper.title for paper in cycle.ranking if paper.barred} == set(titles[:2])
    assert cycle.warnings == ()


def test_chinese_words_with_no_sure_english_are_said_not_to_reach_english_papers(workspace):
    write_rules(workspace, "## 严格排除\n* 排除神经调控研究\n")
    papers = [{"title": "神经调控治疗偏头痛"}, {"title": "Neuromodulation for migraine"}]
    cycle = run(workspace, papers)
    assert [paper.title for paper in cycle.ranking if paper.barred] == [papers[0]["title"]]
    assert "not enforced on English papers" in cycle.warnings[0].en

    workspace.wishes.translate("神经调控", "neuromodulation")
    cycle = run(workspace)
    assert ([paper.barred for paper in cycle.ranking], cycle.warnings) == ([True, True], ())


@pytest.mark.parametrize(
    ("term", "remedy"),
    [
        ("harvard[ad]", ", ".join(f"[{field}]" for field in FIELDS)),
        ("teenagers[age]", "children, adults, elderly"),
        ("many[n]", "use a number"),
    ],
)
def test_a_term_that_cannot_be_matched_is_told_what_can(term, remedy):
    assert remedy in rule_of(f"These [match: {term}]", "exclusion").problem.en


def test_upstreams_markdown_with_its_old_markup(chinese):
    text = (
        "# 文献筛选标准\n\n本文件用于筛选。\n<!-- 提示：\n* 排除综述\n-->\n---\n## 一、优先关注的研究\n\n"
        '* <span style="color:#FF0000">优先关注随机对照试验</span>\n'
        '* <span style="color:#0000FF"><s>优先关注综述</s></span>\n\n---\n优先关注指南\n'
        "## 严格排除\n* 暂无\n## 本轮学习标注（5月）\n* 排除临床试验\n## 注意事项\n* 每周复核一次\n"
        "## 杂项\n* 排除述评\n"
    )
    standards_file(chinese).write_bytes(text.replace("\n", "\r\n").encode("gbk"))
    rules = chinese.sync_standards().rules
    assert [(rule.section, rule.text, rule.enforced) for rule in rules] == [
        ("priority", "优先关注随机对照试验", True),
        ("priority", "优先关注指南", True),
        ("other", "排除述评", False),
    ]


@pytest.mark.parametrize(
    "text",
    [
        "## 不要排除\n* 临床试验\n",
        "## Inclusion and exclusion criteria\n* trials\n",
        "## Exclusion\n### Exceptions (keep these)\n* trials\n",
        "## Exclusion\nAlways keep these:\n* trials\n",
        "## Exclusion\n* Exclude trials\n  in healthy volunteers\n",
        "## Exclusion\n* Exclude reviews, except:\n  * trials\n",
        "## 严格排除\n* 排除综述\n\n**优先关注**\n* 临床试验\n",
    ],
)
def test_the_shape_of_the_markdown_never_widens_an_exclusion(workspace, text):
    write_rules(workspace, text)
    assert not run(workspace, TRIALS[:1]).ranking[0].barred


def test_a_deleted_markdown_file_comes_back(workspace):
    write_rules(workspace, "## Exclusion\n* reviews\n")
    workspace.sync_standards()
    standards_file(workspace).unlink()
    result = workspace.sync_standards()
    assert ([rule.text for rule in result.rules], len(result.warnings)) == (["reviews"], 1)


def test_a_replay_counts_past_decisions_and_names_the_keeps_it_would_hide(workspace, cli):
    rate(workspace, liked=TRIALS[:7], disliked=MICE[:7])
    before = standards_file(workspace).read_bytes()
    shown = cli("-C", workspace.root, "standards", "try", "Exclude alvotan").stdout
    assert "Would have hidden 2 papers that you dropped, and 2 that you kept" in shown
    assert TRIALS[6]["title"] in shown
    assert standards_file(workspace).read_bytes() == before


@pytest.fixture
def suggested(workspace):
    rate(workspace, liked=TRIALS[:7], disliked=MICE[:4])
    return {one.type: one for one in workspace.sync_standards().suggestions}


def test_suggestions_come_from_clusters_with_their_replay(suggested):
    assert suggested.keys() == {"positive_preference", "hard_exclude"}
    exclusion = suggested["hard_exclude"]
    assert (
        exclusion.suggested_rule
        == "Exclude animal studies on migraine [match: migraine AND animal[design]]"
    )
    assert exclusion.requires_manual_review
    assert (len(exclusion.replay.dropped), exclusion.replay.kept) == (4, ())


def test_one_item_suggests_nothing_and_two_suggest_ranking_lower(workspace):
    mark(run(workspace, TRIALS[:1] + MICE[:1]).workbook, lambda title: (trials_only(title), "sure"))
    workspace.learn()
    assert workspace.sync_standards().suggestions == ()
    rate(workspace, disliked=MICE[1:2])
    assert [one.type for one in workspace.sync_standards().suggestions] == ["negative_preference"]


def test_rankings_are_identical_with_and_without_pending_suggestions(workspace, suggested):
    def ranking():
        cycle = run(workspace, TRIALS[7:12] + MICE[4:9])
        return cycle.pending_suggestions, [(p.id, p.score, p.grade, p.shown) for p in cycle.ranking]

    pending, with_them = ranking()
    for one in suggested.values():
        workspace.decide(one.suggestion_id, "reject")
    assert (pending, ranking()) == (2, (0, with_them))


def test_accepting_writes_the_rule_and_can_be_undone(workspace, suggested, cli):
    name, before = suggested["hard_exclude"].suggestion_id, standards_file(workspace).read_bytes()
    left = cli("-C", workspace.root, "standards", "accept", name, "--json")["suggestions"]
    assert name not in [one["suggestion_id"] for one in left]
    assert [paper.barred for paper in run(workspace, [TRIALS[9], MICE[9]]).ranking] == [False, True]
    with pytest.raises(PapertasteError, match="already accepted"):
        workspace.decide(name, "reject")

    assert name in cli("-C", workspace.root, "standards", "undo").stdout
    assert standards_file(workspace).read_bytes() == before
    assert name in cli("-C", workspace.root, "standards", "suggestions").stdout
    assert not any(paper.barred for paper in run(workspace).ranking)


def test_revising_writes_the_readers_words_under_the_heading_that_they_ask_for(
    workspace, suggested, cli
):
    name = suggested["hard_exclude"].suggestion_id
    cli("-C", workspace.root, "standards", "revise", name, " ", status=1)
    cli("-C", workspace.root, "standards", "revise", name, "Downrank mouse studies")
    assert "Downrank mouse studies" in cli("-C", workspace.root, "standards", "sync").stdout
    assert [rule.section for rule in workspace.sync_standards().rules] == ["downrank"]


def test_a_rejected_suggestion_does_not_return_in_other_words(workspace, suggested):
    workspace.decide(suggested["hard_exclude"].suggestion_id, "reject")
    rate(workspace, disliked=MICE[4:])
    again = workspace.evaluate_summary("Exclude mouse studies").suggestions
    assert [one.type for one in again] == ["positive_preference"]


def test_a_rule_that_matches_the_same_papers_retires_a_suggestion(workspace, suggested):
    write_rules(workspace, "## Exclusion\n* 不要小鼠 [match: mice]\n")
    assert [one.type for one in workspace.sync_standards().suggestions] == ["positive_preference"]


def test_a_damaged_suggestion_log_is_named_and_left(workspace, suggested):
    log = standards_file(workspace).with_name("standards_rule_suggestions_log.json")
    log.write_text('{"suggestions": [')
    assert log.name in run(workspace, TRIALS[9:10]).warnings[0].en
    assert log.read_text() == '{"suggestions": ['


def test_a_wrong_value_in_the_suggestion_log_is_named(workspace, suggested):
    log = standards_file(workspace).with_name("standards_rule_suggestions_log.json")
    log.write_text('{"suggestions": [{"id": "S", "rule_text": "x", "evidence_count": "many"}]}')
    assert "evidence_count" in run(workspace, TRIALS[9:10]).warnings[0].en


@pytest.mark.parametrize(
    "text",
    [
        "<!-- never closed\n* trials\n",
        "## Exclusion\n<!-- never closed\n* trials\n",
        "## Exclusion <!-- for later:\n* trials\n--> <!--\n* letters -->\n## Priority\n",
    ],
)
def test_a_new_rule_is_never_written_into_a_comment(text):
    written = add_line(text, StandardsLine("exclusion", "reviews"), "en")
    assert [entry.key for entry in entries(written)] == [("exclusion", "reviews")]


def test_removing_a_rule_does_not_uncover_a_comment():
    text = "## Exclusion\n* reviews <!-- and perhaps\n* trials\n-->\n"
    assert entries(remove_line(text, StandardsLine("exclusion", "reviews"))) == []


@pytest.mark.parametrize("tag", ["<s>", "<span #0000ff>", "<b "])
def test_a_flood_of_unclosed_tags_spoils_only_its_own_line(tag):
    assert entries(f"## Exclusion\n* {tag * 60_000}\n* reviews\n")[-1].text == "reviews"


def test_quotation_marks_around_no_word_are_not_called_a_rule():
    assert rule_of('Exclude " - "', "exclusion").tree is None


def test_standards_of_too_many_lines_are_refused(workspace):
    write_rules(workspace, "## Exclusion\n" + "* reviews\n" * 5000)
    with pytest.raises(PapertasteError, match="more than 5,000 lines"):
        workspace.sync_standards()


def test_the_end_of_a_huge_evaluation_is_kept_as_a_remark():
    said = Evaluation("Accurate. " + "so, " * 50_000 + "too broad", "once")
    first, rest = interpret(said, [])
    assert (first.issue, rest.issue) == ("accurate", "other")
    assert rest.text.endswith("too broad")
