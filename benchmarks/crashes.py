"""What is lost or doubled when a run is killed, or cannot write.

    python benchmarks/crashes.py [kills] [random] [refusals] [--random 200] [--seed 0]

A workspace has marks, evaluations, a rule, a decision, remarks, ideas and new papers all pending
(tests/support/pending.py). A run is killed before each write and at random lines, and each write is refused
in turn: disk full, file locked, folder read-only (tests/support/faults.py). The next run follows, by turns
on the same day and two days later, and its outcome is compared with that of an undisturbed run.
"""

import argparse
import os
import random
import sys
import tempfile
import time
from collections import Counter
from pathlib import Path
from unittest.mock import patch

sys.path.insert(0, str(Path(__file__).parents[1] / "tests" / "support"))

from fake_pubmed import FakePubMed
from faults import kills, random_kills, refusals
from pending import Trials

SERIES = ("kills", "random", "refusals")


def measure(trials, name, faults):
    harmed, kinds = 0, Counter()
    for number, fault in enumerate(faults):
        on = (2, 4)[number % 2]
        if harm := trials.harm(fault, on):
            print(f"  {fault} before {trials.steps[fault.at]}, day {on}: {harm}", flush=True)
            harmed += 1
            kinds.update(harm.keys())
    print(f"{name}: {harmed} of {len(faults)} trials did harm {dict(kinds) or ''}", flush=True)
    return harmed


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("series", nargs="*", default=SERIES)
    parser.add_argument("--random", type=int, default=200)
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()
    with (
        tempfile.TemporaryDirectory() as folder,
        FakePubMed() as pubmed,
        patch.dict(os.environ, PAPERTASTE_EUTILS_URL=pubmed.url),
        patch.object(time, "sleep"),
    ):
        pubmed.handle_error = lambda *_: None  # a killed run hangs up
        trials = Trials(Path(folder).resolve(), pubmed)
        steps = trials.steps
        print(f"A run takes {len(steps)} steps, {sum(s.lasting for s in steps)} of them writes.")
        faults = {
            "kills": [fault for fault in kills(steps) for _ in range(2)],
            "random": random_kills(steps, options.random, random.Random(options.seed)),
            "refusals": refusals(steps),
        }
        return sum(measure(trials, name, faults[name]) for name in options.series) > 0


if __name__ == "__main__":
    sys.exit(main())
