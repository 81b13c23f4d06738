"""What a reader does with files."""

import json
import shutil
import subprocess
from datetime import date, timedelta
from itertools import count

import openpyxl
import pytest

MONDAY = date(2026, 1, 5)
_numbers = count()


def day(offset):
    return MONDAY + timedelta(offset)


def jsonl(workspace, papers):
    path = workspace.root.parent / f"papers{next(_numbers)}.jsonl"
    path.write_text("".join(json.dumps(p, ensure_ascii=False) + "\n" for p in papers), "utf-8")
    return path


def run(workspace, papers=(), on=0, **options):
    return workspace.run(files=[jsonl(workspace, papers)], offline=True, date=day(on), **options)


def rate(workspace, liked=(), disliked=()):
    workspace.import_papers(jsonl(workspace, liked), liked=True)
    workspace.import_papers(jsonl(workspace, disliked), liked=False)
    return workspace.taste().clusters


def comment(workspace, *marks):
    """Learn from a workbook with a row for each paper, its mark and any comment."""
    body = [[paper["title"], paper["abstract"], *mark] for paper, *mark in marks]
    header = ["title", "abstract", "feedback", "comment"]
    return workspace.learn(workbook(workspace.root / "marks.xlsx", header, *body))


def scores(workspace, *papers):
    """Rank papers without adding them to the library, and return their scores in the same order."""
    ranking = workspace.memory.rank(files=[jsonl(workspace, papers)], offline=True).ranking
    by_title = {item.title: item.score for item in ranking}
    return [by_title[paper["title"]] for paper in papers]


def rows(path, sheet=0):
    book = openpyxl.load_workbook(path)
    header, *body = (book.worksheets[sheet] if isinstance(sheet, int) else book[sheet]).values
    return [dict(zip(header, row, strict=True)) for row in body]


def mark(path, verdict_for, sheet=0):
    """Fill in each row with `verdict_for(title)`: a word, or a word and a comment."""
    book = openpyxl.load_workbook(path)
    page = book.worksheets[sheet]
    headers = [cell.value for cell in page[1]]
    column = next(n for n, name in enumerate(headers) if name in ("Feedback", "反馈"))
    for row in page.iter_rows(min_row=2):
        verdict = verdict_for(row[0].value)
        for offset, value in enumerate(verdict if isinstance(verdict, tuple) else [verdict]):
            row[column + offset].value = value
    book.save(path)


def trials_only(title):
    return "keep" if "trial" in title else "drop"


def workbook(path, *body, sheet="每日反馈", **other_sheets):
    path.parent.mkdir(parents=True, exist_ok=True)
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, content in ({sheet: body} | other_sheets).items():
        page = book.create_sheet(name)
        for row in content:
            page.append(row)
    book.save(path)
    return path


def audit_of(cycle):
    return json.loads(cycle.audit.read_text("utf-8"))


def resave_with_libreoffice(path, scratch):
    program = shutil.which("soffice") or pytest.skip("LibreOffice is not installed")
    profile = f"-env:UserInstallation={(scratch / 'office').as_uri()}"
    convert = ["--headless", "--convert-to", path.suffix[1:], "--outdir", scratch / "resaved", path]
    subprocess.run([program, profile, *convert], check=True, capture_output=True, timeout=120)
    shutil.move(scratch / "resaved" / path.name, path)


def standards_file(workspace, suffix=".md"):
    (folder,) = (
        path.parent for path in workspace.root.glob("research_os/*/screening_standards.md")
    )
    return folder / f"screening_standards{suffix}"


def write_rules(workspace, text):
    standards_file(workspace).write_text(text, "utf-8")


def summary_sheet(book):
    return next(book[name] for name in ("Current standards", "当前筛选标准摘要") if name in book)


def evaluate(path, text, beside=""):
    """Type beside the first row of the summary that starts with `beside`."""
    book = openpyxl.load_workbook(path)
    body = summary_sheet(book).iter_rows(min_row=2)
    next(row for row in body if row[0].value.startswith(beside))[1].value = text
    book.save(path)
