"""The workbook's answers to comments and evaluations, and the mark "already read"."""

import re

import docx
import openpyxl
import pytest

from invented import MICE, TRIALS
from reader import audit_of, day, evaluate, mark, rows, run, standards_file


def in_turn(*marks):
    marks = iter(marks)
    return lambda _: next(marks, None)


def wishes_in_force(workspace):
    return [wish.words for wish in workspace.wishes.all().wishes if wish.applied]


@pytest.mark.parametrize("learned_first", [False, True])
def test_the_next_report_answers_and_its_remedies_work(workspace, learned_first):
    first = run(workspace, [*TRIALS[:2], *MICE[:2]]).workbook
    mark(first, lambda title: ("drop", "only in mice") if "mouse" in title else ("keep", "thanks"))
    evaluate(first, "no case reports")
    if learned_first:
        workspace.learn(date=day(0))
    second = run(workspace, TRIALS[2:3], on=2).workbook
    evaluation, comment, idle = (list(row.values()) for row in rows(second, "Your comments"))
    assert comment[0] == "only in mice" and "lowers 2 of your 4 recent papers" in comment[1]
    numbers = [str(n) for n, row in enumerate(rows(first), 2) if "mouse" in row["Title"]]
    assert f"26.1.5/daily_review.xlsx, row {', '.join(numbers)}" in comment[2]
    assert "no wish in 2 comments" in idle[1] and "less of case reports" in evaluation[1]

    mark(first, lambda title: ("drop", None) if "mouse" in title else "keep")
    evaluate(second, re.search("“(.*)”", evaluation[2])[1])
    third = run(workspace, on=4).workbook
    assert wishes_in_force(workspace) == []
    assert [list(row.values())[1] for row in rows(third, "Your comments")] == [
        "Withdrew your evaluation “no case reports”."
    ]
    assert "Your comments" not in openpyxl.load_workbook(run(workspace, on=6).workbook)


def test_an_evaluation_is_undone_in_the_word_file(chinese):
    def write(text):
        document = docx.Document(path)
        start = [paragraph.text for paragraph in document.paragraphs].index("评价")
        document.paragraphs[start + 2].text = text
        document.save(path)
        chinese.sync_standards()
        return "\n".join(paragraph.text for paragraph in docx.Document(path).paragraphs)

    path = run(chinese, MICE[:2]).standards
    assert path == standards_file(chinese, ".docx")
    answer = write("不看动物实验")
    assert wishes_in_force(chinese) == ["不看动物实验"] and "papertaste standards" not in answer
    assert "已撤回" in write(re.search("“(撤销 .*?)”", answer)[1])
    assert wishes_in_force(chinese) == []


def test_already_read_is_neither_a_keep_nor_a_drop(chinese):
    first = run(chinese, TRIALS[:4]).workbook
    mark(first, in_turn("保留", "已读", ("丢弃", "早就读过了"), "丢弃"))
    again = run(chinese)
    assert not [warning for warning in again.warnings if "无法识别" in warning.zh]
    assert sorted(row["反馈"] for row in rows(again.workbook)) == ["丢弃", "丢弃", "保留", "已读"]
    audit = audit_of(again)
    counts = [audit[f"{kind}_feedback_samples"] for kind in ("positive", "negative", "ambiguous")]
    assert (counts, audit["already_read_samples"]) == ([1, 1, 0], 2)
    (tally,) = chinese.progress().cycles
    assert (tally.shown, tally.marked, tally.kept, tally.already_read) == (4, 2, 1, 2)
    assert sum(cluster.negative_evidence_count for cluster in chinese.taste().clusters) == 1


def test_already_read_on_the_page_replaces_a_mark_and_keeps_its_comment(workspace):
    name, reports = run(workspace, TRIALS[:1]).ranking[0].id, workspace.reports
    reports.mark(name, -2)
    assert reports.mark(name, "read").verdict.already_read
    assert not reports.mark(name, "read").logged
    assert reports.comment(name, "at journal club").verdict.choice == "read"
    assert workspace.taste().clusters == ()
    reports.undo(name)
    assert reports.undo(name).verdict.choice == -2
