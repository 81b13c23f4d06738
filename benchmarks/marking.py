"""How long the review page takes to answer a mark, with a large library.

    python benchmarks/marking.py [--papers 20000] [--rated 1000] [--marks 100]

It imports invented papers, some of them liked, and runs one cycle. The report is then edited, so
that each mark must also read it. It starts `papertaste serve` and times whole requests over
loopback; the marks are timed while the workspace's lock is held, as it is during a run.
"""

import argparse
import json
import random
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import httpx2
import openpyxl
from filelock import FileLock

from papertaste import Workspace

TARGET_MS = 100
chance = random.Random(0)
WORDS = ["".join(chance.choices("bcdfglmnprtvaeiou", k=7)) for _ in range(8000)]
CHINESE = ["肺癌", "免疫", "治疗", "糖尿病", "血糖", "预后", "队列", "睡眠"]


def written(path, numbers):
    def paper(number):
        title = chance.choices(WORDS, k=9) + chance.sample(CHINESE, 2) * (number % 20 == 0)
        abstract = " ".join(chance.choices(WORDS, k=200))
        return {"title": " ".join(title), "abstract": abstract, "pmid": str(number + 1)}

    path.write_text("".join(f"{json.dumps(paper(n))}\n" for n in numbers), "utf-8")
    return path


def fill(folder, papers, rated):
    workspace, file = Workspace.create(folder / "radar", topics=WORDS[:1]), folder / "papers.jsonl"
    workspace.import_papers(written(file, range(rated, papers)), offline=True)
    workspace.import_papers(written(file, range(rated)), liked=True, offline=True)
    cycle = workspace.run(files=[written(file, range(papers, papers + 200))], offline=True)
    book = openpyxl.load_workbook(cycle.workbook)
    book.worksheets[0]["C2"] = "keep"
    book.save(cycle.workbook)
    return workspace, [paper.id for paper in cycle.ranking if paper.shown]


def timed(label, requests):
    times = []
    for request in requests:
        start = time.perf_counter()
        request().raise_for_status()
        times.append(1000 * (time.perf_counter() - start))
    high = sorted(times)[int(0.95 * len(times))]
    middle = statistics.median(times)
    print(f"{label:<22} median {middle:6.1f} ms   p95 {high:6.1f}   most {max(times):6.1f}")
    return high


def measure(client, workspace, names, count):
    def posts(change):
        for n in range(count):
            body = {"paper": names[n % len(names)]} | change(n // len(names))
            yield lambda body=body: client.post("/mark", json=body)

    def gets(path):
        return [lambda: client.get(path)] * 5

    timed("first page", gets("/")[:1])
    with FileLock(workspace.root / ".papertaste/lock"):
        high = timed("mark", posts(lambda turn: {"score": (-2, 2)[turn % 2]}))
        timed("undo", posts(lambda turn: {"undo": True}))
        comment = {"paper": names[0], "score": -2, "comment": f"not interested in {WORDS[9]}"}
        timed("mark with a comment", [lambda: client.post("/mark", json=comment)])
        timed("its answer", gets(f"/answers?paper={names[0]}"))
        timed("inbox", gets("/"))
        timed("search, one word", gets(f"/search?q={WORDS[5]}"))
        timed("search, no match", gets("/search?q=zzzz"))
        timed("search, Chinese", gets("/search?q=肺癌免疫"))
        for path in ("/taste", "/rules", "/query", "/progress"):
            timed(f"{path}, first view", gets(path)[:1])
    return high


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    for name, usual in (("papers", 20_000), ("rated", 1000), ("marks", 100)):
        parser.add_argument(f"--{name}", type=int, default=usual)
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        workspace, names = fill(Path(folder), options.papers, options.rated)
        words = [sys.executable, "-m", "papertaste", "-C", workspace.root, "serve", "--port", "0"]
        with subprocess.Popen([*words, "--json"], stdout=subprocess.PIPE, text=True) as server:
            try:
                url = json.loads("".join(iter(server.stdout.readline, "}\n")) + "}")["url"][:-1]
                settings = {"headers": {"Origin": url}, "trust_env": False, "timeout": 120}
                with httpx2.Client(base_url=url, **settings) as client:
                    high = measure(client, workspace, names, options.marks)
            finally:
                server.terminate()
    print(f"A mark in under {TARGET_MS} ms (p95): {'met' if high < TARGET_MS else 'MISSED'}")
    return high >= TARGET_MS


if __name__ == "__main__":
    sys.exit(main())
