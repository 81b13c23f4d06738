"""A few real cycles on invented papers, with a simulated reader marking each report."""

import csv
import io
import json
import tempfile
from collections.abc import Callable, Mapping
from datetime import date, timedelta
from pathlib import Path

from papertaste.cycle.results import Demo
from papertaste.demo.samples import invented_papers
from papertaste.errors import PapertasteError
from papertaste.files.disk import write_text
from papertaste.files.workbook_reader import read_sheets
from papertaste.i18n import NOTHING, Language, Text, problems, terminal
from papertaste.reports import messages
from papertaste.taste.verdicts import VERDICTS
from papertaste.workspace import Workspace

_CYCLES = 4
_SHOWN = 8
_LIKED = 2
_VERDICTS_BY_STRAND = {
    "prevention": (1, terminal.DEMO_PRAISE),
    "shift work": (1, NOTHING),
    "animals": (-2, terminal.DEMO_ANIMALS),
    "cases": (-1, terminal.DEMO_CASE),
    "devices": (-2, NOTHING),
    "elsewhere": (-2, NOTHING),
}


def run_demo(folder: Path | None, language: Language, progress: Callable[[Text], None]) -> Demo:
    """Create a workspace in an empty or temporary folder, and run the demo in it."""
    root = (folder or Path(tempfile.mkdtemp(prefix="papertaste-demo-"))).resolve()
    if root.exists() and (root.is_file() or any(root.iterdir())):
        raise PapertasteError(problems.DEMO_NEEDS_EMPTY_FOLDER(root=root))
    workspace = Workspace.create(root, language=language, topics=["migraine"])
    papers = invented_papers()
    verdicts = {str(paper["title"]): _VERDICTS_BY_STRAND[strand] for strand, paper in papers}
    progress(terminal.DEMO_BEGINS)
    liked = [(strand, paper) for strand, paper in papers if strand == "shift work"][:_LIKED]
    workspace.import_papers(_write_papers(root, "liked", liked), liked=True)
    papers = [pair for pair in papers if pair not in liked]
    shares = []
    for number in range(_CYCLES):
        day = date.today() - timedelta(2 * (_CYCLES - 1 - number))
        file = _write_papers(root, str(day), papers[number::_CYCLES])
        cycle = workspace.run(files=[file], offline=True, date=day, top=_SHOWN)
        kept = sum(verdicts[paper.title][0] > 0 for paper in cycle.ranking if paper.shown)
        progress(terminal.DEMO_CYCLE(day=day, kept=kept, shown=_SHOWN))
        shares.append(kept / _SHOWN)
        if number < _CYCLES - 1:  # the last report is left for the user to mark
            _mark_report(cycle.workbook, verdicts, language)
    return Demo(root, cycle.workbook, cycle.summary, tuple(shares))


def _write_papers(root: Path, name: str, papers: list[tuple[str, dict[str, object]]]) -> Path:
    file = root / "invented_papers" / f"{name}.jsonl"
    write_text(file, "".join(f"{json.dumps(paper)}\n" for _, paper in papers))
    return file


def _mark_report(path: Path, verdicts: Mapping[str, tuple[int, Text]], language: Language) -> None:
    """Mark the report's papers, and save the marks beside it as CSV for the next cycle to read."""
    headers, *rows = read_sheets(path)[messages.FEEDBACK_SHEET.pick(language)]
    columns = (messages.TITLE, messages.FEEDBACK, messages.COMMENT, messages.ID)
    title_column = headers.index(messages.TITLE.pick(language))
    id_column = headers.index(messages.ID.pick(language))
    output = io.StringIO()
    writer = csv.writer(output)
    writer.writerow(column.pick(language) for column in columns)
    for number, row in enumerate(rows):
        score, remark = verdicts[row[title_column]]
        comment = remark.pick(language) if number % 2 else ""
        feedback = VERDICTS[score].pick(language)
        writer.writerow([row[title_column], feedback, comment, row[id_column]])
    write_text(path.with_suffix(".csv"), "\ufeff" + output.getvalue())
