"""A small workspace in which everything is pending at once, and what a run should make of it."""

import json
import os
import re
import shutil
import sqlite3
import time
import zipfile
from collections import Counter
from contextlib import closing

import docx
from python_calamine import CalamineWorkbook

from faults import attempt
from invented import ADHD, MICE, TRIALS
from papertaste import PapertasteError, Workspace
from reader import day, evaluate, mark, rate, run, standards_file, trials_only, write_rules

NEW = TRIALS[10:14] + MICE[7:9]
_TIME = re.compile(r"\d{4}-\d\d-\d\d(T[\d:+-]+)?|\w+ -->")  # a note's seal covers its date


def _append(path, *records):
    path.parent.mkdir(exist_ok=True)
    with path.open("a", encoding="utf-8") as file:
        file.writelines(json.dumps(record) + "\n" for record in records)


def _edit_word(workspace):
    document = docx.Document(path := standards_file(workspace, ".docx"))
    next(p for p in document.paragraphs if not p.text).add_run("Too many reviews")
    rule = next(p for p in document.paragraphs if p.text == "Exclude editorials")
    rule.insert_paragraph_before("Exclude case reports", rule.style)
    header, first, *_ = next(t for t in document.tables if len(t.columns) > 4).rows
    column = [cell.text.lower() for cell in header.cells].index("status")
    first.cells[column].text = "accept"
    document.save(path)


def prepare(root, pubmed):
    workspace = Workspace.create(root, language="en", topics=["migraine"])
    write_rules(
        workspace, "## Priority\n\n* Prefer trials\n\n## Exclusion\n\n* Exclude editorials\n"
    )
    rate(workspace, liked=TRIALS[:6], disliked=MICE[:4])
    doubted = workspace.memory.add_idea("Weather as a trigger").idea.idea_id
    taken_back = workspace.memory.record("idea", doubted, -1, "hard to measure").feedback_id
    report = run(workspace, TRIALS[6:9] + MICE[4:6]).workbook
    mark(report, trials_only)
    evaluate(report, "Accurate, but focus more on clinical studies")
    _edit_word(workspace)
    said = {"schema_version": 1, "created_at": "2026-01-06T10:00:00+00:00", "score": 1}
    _append(
        root / "user_profile/ideas.local.jsonl",
        {"idea_id": "diary", "title": "A headache diary for trials", "status": "proposed"},
        {"idea_id": "sleep", "title": "Sleep as a trigger"},
    )
    _append(
        root / "user_profile/feedback.local.jsonl",
        said | {"kind": "idea", "idea_id": "diary", "reason": "feasible"},
        said | {"kind": "idea", "idea_id": "sleep", "score": -2, "reason": "done before"},
        said | {"kind": "undo", "withdraws": taken_back},
        said | {"doi": TRIALS[0]["doi"], "score": 2, "reason": "More trials like this"},
        said | {"title": ADHD[0]["title"], "score": -2, "reason": "No more ADHD coaching"},
    )
    pubmed.add(day(2), NEW)
    return workspace


def _broken(path):
    """Whether a file is not whole, as far as its format can tell."""
    try:
        if path.suffix in (".xlsx", ".docx"):
            with zipfile.ZipFile(path) as archive:
                return bool(archive.testzip())
        if path.suffix in (".json", ".jsonl", ".md", ".html", ".toml"):
            text = path.read_text("utf-8")
            for part in {".json": [text], ".jsonl": text.splitlines()}.get(path.suffix, ()):
                json.loads(part)
            return not text.endswith(("\n", "</html>"))
    except (ValueError, zipfile.BadZipFile):
        return True
    return False


def titles_in(report):
    rows = CalamineWorkbook.from_path(report).get_sheet_by_index(0).to_python()
    return [row[0] for row in rows[1:]]


def _lines(text):
    return Counter(_TIME.sub("", text).splitlines())


def _state(workspace, cycle):
    """All that must not depend on whether an earlier run was cut short."""
    root = workspace.root
    with closing(sqlite3.connect(root / ".papertaste/papertaste.db")) as database:
        state = {
            name: Counter(database.execute(query))
            for name, query in {
                "database": "PRAGMA integrity_check",
                "marks": "SELECT subject, score, origin, comment FROM evidence_log",
                "evaluations": "SELECT record ->> 'text', record ->> 'withdrawn' FROM evaluations",
                "papers": "SELECT record ->> 'title' FROM papers",
                "listings": "SELECT paper_id, shown_as FROM listings",
            }.items()
        }
    word = docx.Document(standards_file(workspace, ".docx"))
    log = standards_file(workspace).with_name("standards_rule_suggestions_log.json")
    texts = {
        "rules": standards_file(workspace),
        "last synced": log.with_name(".screening_standards.last_synced.md"),
        "ideas": root / "user_profile/ideas.local.jsonl",
        "feedback": root / "user_profile/feedback.local.jsonl",
        "profile": root / "user_profile/research_interests.local.md",
    }
    kept = [path for path in root.rglob("*") if path.is_file()]
    # The earlier audit, and the Word file's record of the last changes, tell of the broken run.
    return state | {
        **{name: _lines(path.read_text("utf-8")) for name, path in texts.items()},
        "suggestions": Counter(
            (one["suggested_rule"], one["status"])
            for one in json.loads(log.read_text("utf-8"))["suggestions"]
        ),
        "Word file": Counter(p.text for p in word.paragraphs if "Preserved" in p.text),
        "copies": Counter(p.name for p in kept if re.search(r"\(\d+\)\.(xlsx|docx)", p.name)),
        "drafts": Counter(".tmp" for path in kept if path.suffix == ".tmp"),
        "warnings": Counter(warning.en for warning in cycle.warnings),
        "report": Counter(titles_in(cycle.workbook)),
    }


class Trials:
    """Each trial starts from a fresh copy, spoils one run, and lets the next run finish."""

    def __init__(self, folder, pubmed):
        self.workspace, self._saved = prepare(folder / "radar", pubmed), folder / "saved"
        shutil.copytree(self.workspace.root, self._saved)
        self.expected = {on: self._next_run(on) for on in (4, 2)}
        # A run that was spoilt only after it had told of its papers must leave the same as this.
        self.after_a_whole_run = {4: self._next_run(4, afresh=False)}
        self._next_run(2)
        self.after_a_whole_run[2] = self._next_run(2, afresh=False)
        _, self.steps = self._spoilt_run(None)

    def _reset(self):
        shutil.rmtree(self.workspace.root)
        shutil.copytree(self._saved, self.workspace.root)

    def _next_run(self, on, afresh=True):
        if afresh:
            self._reset()
        return _state(self.workspace, self.workspace.run(date=day(on)))

    def _spoilt_run(self, fault):
        self._reset()
        return attempt(lambda: self.workspace.run(date=day(2)), self.workspace.root, fault)

    def harm(self, fault, on):
        """What is wrong after the fault and a further run: on the same day (2) or a later (4)."""
        ending, _ = self._spoilt_run(fault)
        harm = {} if ending in ("done", "refused", "killed") else {"traceback": ending}
        files = [path for path in self.workspace.root.rglob("*") if path.is_file()]
        if broken := [path.name for path in files if _broken(path)]:
            harm["half written"] = broken
        for draft in (path for path in files if path.suffix == ".tmp"):
            os.utime(draft, (time.time() - 7200,) * 2)
        was_told = ending == "done" or self._papers_were_recorded()
        try:
            state = self._next_run(on, afresh=False)
        except PapertasteError as error:
            return harm | {"next run": error.message.en}
        if fault.kind == "locked" and str(self.steps[fault.at]) == "replace daily_review.xlsx":
            # A locked report is rightly written under the next number.
            state["copies"]["daily_review (2).xlsx"] -= 1
            state["warnings"] = Counter(w.replace(" (2)", "") for w in state["warnings"])
        expected, whole = self.expected[on], self.after_a_whole_run[on]
        if was_told:
            if ending == "refused" and on == 4 and state["report"] != expected["report"]:
                harm["never reported"] = "the run said that it failed, and the next left them out"
            expected = whole
        for name, wanted in expected.items():
            lost, more = wanted - state[name], state[name] - wanted
            if name == "warnings":  # which of the two reports is named as unmarked may differ
                lost, more = [], [w for w in more if w not in whole[name]]
            if lost or more:
                harm[name] = {"lost": list(lost), "more": list(more)}
        return harm

    def _papers_were_recorded(self):
        """Asked of a copy, so that it is the next run that meets any journal left behind."""
        copy = self._saved.with_name("peek")
        shutil.rmtree(copy, ignore_errors=True)
        shutil.copytree(self.workspace.root / ".papertaste", copy)
        with closing(sqlite3.connect(copy / "papertaste.db")) as database:
            found = database.execute("SELECT 1 FROM listings WHERE day = ?", (str(day(2)),))
            recorded = bool(found.fetchone())
        reports = self.workspace.root.glob("research_os/reviews/*/26.1.7/daily_review.xlsx")
        return recorded and [sorted(titles_in(one)) for one in reports] == [
            sorted(self.expected[2]["report"])
        ]
