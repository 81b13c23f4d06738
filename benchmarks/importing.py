"""How long `papertaste import` takes, and whether that grows in step with the file.

    python benchmarks/importing.py [--sizes 2000 20000] [--formats ris csv] [--liked]

The records are generated from a fixed seed: twelve-word titles, 200-word abstracts and six authors,
in made-up words whose frequencies fall off as those of real ones do. Each file is imported by the
command line into a new workspace, so the times include start-up. CPU time reads 0 on Windows.
"""

import argparse
import json
import os
import random
import subprocess
import sys
import tempfile
import time
from itertools import accumulate
from pathlib import Path

from papertaste.formats import bibtex, csl, delimited, json_records
from papertaste.formats.tagged import ris
from papertaste.papers.model import Paper

WRITERS = {
    "ris": ris.format_papers,
    "bibtex": bibtex.format_papers,
    "csl-json": csl.format_papers,
    "csv": lambda papers: delimited.format_papers(papers, "en"),
    "jsonl": json_records.format_papers,
}
SUBJECTS = 20


def generated(count):
    chance = random.Random(0)
    syllables = [one + other for one in "bdfgklmnprtvz" for other in "aeiou"]
    words = ["".join(chance.choices(syllables, k=chance.randint(2, 5))) for _ in range(30_000)]
    weights = list(accumulate(1 / rank for rank in range(1, len(words) + 1)))

    def text(length, subject):
        own = chance.choices(words[1000 + 30 * subject :][:30], k=length // 4)
        chosen = own + chance.choices(words, cum_weights=weights, k=length - len(own))
        return " ".join(chance.sample(chosen, length)).capitalize()

    return [
        Paper(
            title=text(12, number % SUBJECTS),
            abstract=text(200, number % SUBJECTS),
            authors=tuple(" ".join(chance.choices(words, k=2)).title() for _ in range(6)),
            year=chance.randint(1990, 2025),
            journal=f"Journal of {words[number % 300].title()}",
            doi=f"10.5555/generated.{number}",
            pmid=str(number + 1) if number % 2 else "",
            pages="10-19",
            keywords=tuple(chance.choices(words, k=4)),
        )
        for number in range(count)
    ]


def timed_import(content, count, options):
    """Seconds on the clock, and of CPU."""
    with tempfile.TemporaryDirectory() as folder:
        (file := Path(folder, "library")).write_bytes(content.encode())
        command = [sys.executable, "-m", "papertaste", "-C", folder, "--json"]
        subprocess.run([*command, "init"], check=True, capture_output=True)
        started, before = time.perf_counter(), os.times()
        done = subprocess.run(
            [*command, "import", file, "--offline", *options], check=True, capture_output=True
        )
        seconds, after = time.perf_counter() - started, os.times()
    if (added := json.loads(done.stdout)["added"]) != count:
        sys.exit(f"{added} of {count} records were imported")
    return seconds, sum(after[2:4]) - sum(before[2:4])


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--sizes", type=int, nargs="+", default=[2000, 20_000])
    parser.add_argument("--formats", nargs="+", choices=WRITERS, default=list(WRITERS))
    parser.add_argument("--liked", action="store_true", help="learn from the records too")
    asked = parser.parse_args()
    papers = generated(max(asked.sizes))
    print(f"{'format':10}{'records':>8}{'seconds':>9}{'CPU':>7}")
    for name in asked.formats:
        for size in asked.sizes:
            seconds, cpu = timed_import(
                WRITERS[name](papers[:size]), size, ["--liked"] * asked.liked
            )
            print(f"{name:10}{size:8,}{seconds:9.1f}{cpu:7.1f}", flush=True)


if __name__ == "__main__":
    main()
