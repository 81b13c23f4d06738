"""Ranking quality on invented papers, replayed by `benchmarks/ranking.py`."""

import csv
import importlib.util
import random
import subprocess
import sys
from pathlib import Path

import pytest

SCRIPT = Path(__file__).parents[2] / "benchmarks" / "ranking.py"
spec = importlib.util.spec_from_file_location("ranking_benchmark", SCRIPT)
benchmark = importlib.util.module_from_spec(spec)
spec.loader.exec_module(benchmark)


def write_invented_review(path, size=400):
    """Write papers in made-up words, of which a fifth are wanted.

    All papers are on one subject, and draw most of their words from one vocabulary. A few words
    come from two lists of cues. Every paper uses both lists, but prefers the list of its own class.
    """
    generator = random.Random(0)
    syllables = [consonant + vowel for consonant in "bdfgklmnprtvz" for vowel in "aiou"]
    words = ["".join(generator.choices(syllables, k=3)) + "x" for _ in range(640)]
    shared, cues = words[:600], {True: words[600:620], False: words[620:]}
    frequencies = [1 / rank for rank in range(1, len(shared) + 1)]
    with path.open("w", encoding="utf-8", newline="") as file:
        writer = csv.writer(file)
        writer.writerow(["title", "abstract", "label_included"])
        for number in range(size):
            wanted = number % 5 == 0
            text = generator.choices(shared, frequencies, k=50)
            text += [
                generator.choice(cues[wanted == (generator.random() < 0.85)]) for _ in range(8)
            ]
            generator.shuffle(text)
            writer.writerow([" ".join(text[:8]), "Invented. " + " ".join(text[8:]), int(wanted)])
    return path


def run_benchmark(*arguments):
    command = [sys.executable, SCRIPT, *arguments]
    return subprocess.run(command, capture_output=True, encoding="utf-8")


def test_wanted_papers_rank_high_among_papers_with_much_the_same_words(tmp_path):
    labels = benchmark.read_review(write_invented_review(tmp_path / "invented.csv"))
    quality = benchmark.measure(labels, benchmark.rank_with_papertaste, seeds=3, cycles=5, top=16)
    # The ranker gives 0.87 and 0.78, the baseline 0.79 and 0.68, and a random order about 0.2.
    assert quality.average_precision > 0.83
    assert quality.kept_of_shown > 0.74


def test_average_precision_matches_a_worked_example():
    assert benchmark.average_precision([False, True, True, False]) == pytest.approx(7 / 12)


def test_a_changed_parameter_changes_the_ranker_and_not_the_baseline(tmp_path):
    review = write_invented_review(tmp_path / "invented.csv", size=100)
    usual, changed = (
        run_benchmark(review, "--cycles", "2", *extra).stdout.splitlines()[2].split(" | ")
        for extra in ([], ["--set", "scorer.curve_slope=-3"])
    )
    assert usual[1:3] == ["100", "20"]
    assert float(changed[3]) < float(usual[3])
    assert changed[4] == usual[4]


@pytest.mark.parametrize(
    ("text", "option", "message"),
    [
        ("title,abstract\n", "--top=5", "review.csv: line 1 needs a column named label_included"),
        ("Title,Abstract,included\na,b,maybe\n", "--top=5", "line 2: included is 'maybe'"),
        ("", "--set=scorer.penalti=2", "no parameter 'scorer.penalti'"),
    ],
)
def test_the_benchmark_explains_bad_input(tmp_path, text, option, message):
    (tmp_path / "review.csv").write_text(text, "utf-8")
    result = run_benchmark(tmp_path / "review.csv", option)
    assert result.returncode == 2 and message in result.stderr
