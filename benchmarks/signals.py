"""Precision and recall of the phrase detector on labelled sentences.

    python benchmarks/signals.py FILE [--misses]

FILE is JSON Lines of {"text", "language", "label": "positive" | "negative" | "none"}. Each sentence
is read as the first message of a discussion. A call is right only with the right sign. Precision is
the share of calls that are right; recall is the share of positive and negative sentences called
rightly; an abstention is a positive or negative sentence on which no call was made.
"""

import argparse
import json
import sys
from pathlib import Path

from papertaste.memory.remarks.stance import stance_of

LABELS = {1: "positive", -1: "negative", 0: "none"}


def share(part, whole):
    return f"{part / whole:.3f} ({part}/{whole})" if whole else "-"


def row(name, cases):
    calls = [case for case in cases if case["called"] != "none"]
    signals = [case for case in cases if case["label"] != "none"]
    right = sum(case["called"] == case["label"] for case in calls)
    abstained = sum(case["called"] == "none" for case in signals)
    wrong_sign = len(signals) - right - abstained
    precision, recall = share(right, len(calls)), share(right, len(signals))
    return (
        name,
        len(cases),
        precision,
        recall,
        abstained,
        wrong_sign,
        len(calls) - right - wrong_sign,
    )


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("file", type=Path)
    parser.add_argument("--misses", action="store_true", help="list the sentences called wrongly")
    options = parser.parse_args()
    sys.stdout.reconfigure(encoding="utf-8")
    lines = options.file.read_text("utf-8-sig").splitlines()
    cases = [json.loads(line) for line in lines if line.strip()]
    for case in cases:
        if case["label"] not in LABELS.values():
            parser.error(f"unknown label {case['label']!r}")
        case["called"] = LABELS[stance_of(case["text"]).score]
    table = [
        ("language", "sentences", "precision", "recall", "abstained", "wrong sign", "false alarm")
    ]
    for language in sorted({case["language"] for case in cases}):
        table.append(row(language, [case for case in cases if case["language"] == language]))
    for cells in [*table, row("all", cases)]:
        print("".join(f"{cell!s:<17}" for cell in cells).rstrip())
    for case in cases if options.misses else ():
        if case["called"] != case["label"]:
            print(f"{case['label']} called {case['called']}: {case['text']}")


if __name__ == "__main__":
    main()
