"""How well does the ranker find the papers that a systematic review included?

    python benchmarks/ranking.py REVIEW.csv... [--seeds 3] [--set scorer.penalty=2]...

Each CSV is in ASReview's format: a title, an abstract, and a label of 1 or 0. A simulated reader
starts with three included papers. The other records arrive in random order over ten cycles. In each
cycle the new records are ranked, and the reader marks the ten shown as the review's team did.

Average precision is the mean over the cycles that have an included paper. "Kept of shown" is the
share of the papers shown that were included. The baseline has a reader of its own, and ranks by
TF-IDF cosine to the mean of the papers kept so far. No workspace is made, and no file is written.
"""

import argparse
import csv
import random
import time
from collections.abc import Callable, Mapping, Sequence
from dataclasses import asdict, replace
from functools import partial
from pathlib import Path
from statistics import mean
from typing import NamedTuple

import numpy as np

from papertaste.papers.corpus import Corpus, normalise_rows
from papertaste.papers.model import Paper
from papertaste.ranking.assess import Criteria, assess
from papertaste.ranking.parameters import DEFAULTS, Parameters
from papertaste.ranking.selection import choose_top
from papertaste.taste.clusters import find_clusters
from papertaste.taste.evidence import Evidence, build_samples
from papertaste.taste.preferences import preference_of

TITLE_COLUMNS = ("title", "primary_title")
ABSTRACT_COLUMNS = ("abstract", "abstract note", "notes_abstract")
LABEL_COLUMNS = ("label_included", "included", "label", "final_included", "included_label")
LABELS = {"1": True, "1.0": True, "0": False, "0.0": False}
NO_LABEL = ("", "-1", "-1.0")
FIRST_KEEPS = 3
UNRATED_SAMPLE = 500  # as in a real cycle

Labels = Mapping[Paper, bool]
# Takes the new papers, the marks so far, earlier unmarked papers, and the size of the report.
# Returns the new papers with the best first, and the papers to show.
Method = Callable[[Sequence[Paper], Labels, Sequence[Paper], int], tuple[list[Paper], list[Paper]]]


class Quality(NamedTuple):
    average_precision: float
    kept_of_shown: float


def read_review(path: Path, label_column: str | None = None) -> dict[Paper, bool]:
    """Read the labelled records of a CSV. Rows with no label or no text are skipped."""
    with path.open(encoding="utf-8-sig", newline="") as file:
        reader = csv.DictReader(file, restval="")
        headings = {name.strip().lower(): name for name in reader.fieldnames or ()}

        def find_column(names: Sequence[str]) -> str:
            for name in names:
                if name.lower() in headings:
                    return headings[name.lower()]
            raise ValueError(f"line 1 needs a column named {' or '.join(names)}")

        title, abstract = find_column(TITLE_COLUMNS), find_column(ABSTRACT_COLUMNS)
        label = find_column([label_column] if label_column else LABEL_COLUMNS)
        labels = {}
        for number, row in enumerate(reader):
            value = row[label].strip()
            if value not in (*LABELS, *NO_LABEL):
                raise ValueError(f"line {reader.line_num}: {label} is {value!r}; use 1 or 0")
            if value in LABELS and (row[title] or row[abstract]):
                labels[Paper(row[title], row[abstract], id=f"{number:07}")] = LABELS[value]
    if sum(labels.values()) <= FIRST_KEEPS:
        raise ValueError(f"a replay needs more than {FIRST_KEEPS} records with the label 1")
    return labels


def override(parameters: Parameters, setting: str) -> Parameters:
    """Apply one setting such as `scorer.penalty=2`."""
    name, _, text = setting.partition("=")
    group_name, _, field = name.partition(".")
    if field not in asdict(parameters).get(group_name, {}):
        raise ValueError(f"there is no parameter {name!r}; --list shows them all")
    group = getattr(parameters, group_name)
    number_type = type(group).__annotations__[field]
    try:
        value = number_type(text)
    except ValueError:
        raise ValueError(f"{name} needs a value of type {number_type.__name__}") from None
    return replace(parameters, **{group_name: replace(group, **{field: value})})


def rank_with_papertaste(
    papers: Sequence[Paper],
    marks: Labels,
    unrated: Sequence[Paper],
    top: int,
    parameters: Parameters = DEFAULTS,
) -> tuple[list[Paper], list[Paper]]:
    """Cluster the marks, rank the papers and share the places, with no topics, rules or history."""
    log = [Evidence(paper.id, 1 if kept else -2, "workbook", "") for paper, kept in marks.items()]
    samples = build_samples(log, {paper.id: paper for paper in marks}, "en")
    preferences = [preference_of(cluster) for cluster in find_clusters(samples)]
    ranking = assess(papers, Criteria([], [], preferences, []), unrated, parameters=parameters)
    shown = choose_top(ranking, top, parameters.selection)
    return [entry.paper for entry in ranking], [entry.paper for entry in shown]


def make_baseline(all_papers: Sequence[Paper]) -> Method:
    """Build a method that ranks by TF-IDF cosine to the mean of the keeps, on single words."""
    corpus = Corpus(all_papers)
    vectors = (corpus.title + corpus.abstract)[:, : len(corpus.words)]
    idf = np.log(len(all_papers) / np.bincount(vectors.indices)[vectors.indices])
    vectors.data = (1 + np.log(vectors.data)) * idf
    normalise_rows(vectors)
    row_of = {paper: row for row, paper in enumerate(all_papers)}

    def rank(papers, marks, unrated, top):
        centroid = vectors[[row_of[paper] for paper in marks if marks[paper]]].mean(axis=0)
        scores = vectors @ centroid
        ranking = sorted(papers, key=lambda paper: -scores[row_of[paper]])
        return ranking, ranking[:top]

    return rank


def average_precision(included: Sequence[bool]) -> float:
    """Return the mean of the precision at each included paper of a ranking."""
    ranks = [rank for rank, is_included in enumerate(included, 1) if is_included]
    return mean(hits / rank for hits, rank in enumerate(ranks, 1))


def simulate(labels: Labels, method: Method, seed: int, cycles: int, top: int) -> Quality:
    """Simulate one reader. The same seed gives every method the same papers in the same order."""
    generator = random.Random(seed)
    first_keeps = generator.sample([paper for paper in labels if labels[paper]], FIRST_KEEPS)
    marks = dict.fromkeys(first_keeps, True)
    waiting = [paper for paper in labels if paper not in marks]
    generator.shuffle(waiting)
    unrated: list[Paper] = []
    precisions, kept = [], []
    for cycle in range(min(cycles, len(waiting))):
        papers = waiting[cycle::cycles]
        ranking, shown = method(papers, marks, unrated[-UNRATED_SAMPLE:], top)
        if any(labels[paper] for paper in papers):
            precisions.append(average_precision([labels[paper] for paper in ranking]))
        kept += [labels[paper] for paper in shown]
        marks |= {paper: labels[paper] for paper in shown}
        unrated += [paper for paper in papers if paper not in marks]
    return Quality(mean(precisions), mean(kept))


def measure(labels: Labels, method: Method, seeds: int, cycles: int, top: int) -> Quality:
    """Return the mean quality over several readers."""
    results = [simulate(labels, method, seed, cycles, top) for seed in range(seeds)]
    return Quality(*map(mean, zip(*results, strict=True)))


def print_table(reviews: Sequence[tuple[str, Labels]], method: Method, *design: int) -> None:
    print(
        "| Review | Records | Included | Average precision | Baseline | Kept of shown | Baseline |"
    )
    print("|---|---|---|---|---|---|---|")
    rows = []
    for name, labels in reviews:
        learned = measure(labels, method, *design)
        baseline = measure(labels, make_baseline(list(labels)), *design)
        rows.append([value for pair in zip(learned, baseline, strict=True) for value in pair])
        cells = " | ".join(f"{value:.3f}" for value in rows[-1])
        print(f"| {name} | {len(labels)} | {sum(labels.values())} | {cells} |", flush=True)
    if len(rows) > 1:
        cells = " | ".join(f"{mean(column):.3f}" for column in zip(*rows, strict=True))
        print(f"| Mean | | | {cells} |")


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("files", nargs="*", type=Path, metavar="REVIEW.csv")
    parser.add_argument("--label", help="the column of labels, if it is not one of the usual ones")
    parser.add_argument("--seeds", type=int, default=1, help="readers for each review")
    parser.add_argument("--cycles", type=int, default=10)
    parser.add_argument("--top", type=int, default=10, help="papers shown in each cycle")
    parser.add_argument("--set", action="append", default=[], metavar="GROUP.NAME=VALUE")
    parser.add_argument("--list", action="store_true", help="print the parameters and stop")
    options = parser.parse_args()

    parameters = DEFAULTS
    for setting in options.set:
        try:
            parameters = override(parameters, setting)
        except ValueError as error:
            parser.error(f"--set {setting}: {error}")
    if options.list:
        for group, values in asdict(parameters).items():
            print("\n".join(f"{group}.{name}={value}" for name, value in values.items()))
        return
    design = (options.seeds, options.cycles, options.top)
    if min(design) < 1:
        parser.error("--seeds, --cycles and --top must be at least 1")
    if not options.files:
        parser.error("give at least one CSV file")
    reviews = []
    for path in options.files:
        try:
            reviews.append((path.stem, read_review(path, options.label)))
        except UnicodeDecodeError:
            parser.error(f"{path}: the file is not UTF-8; save it as CSV in UTF-8")
        except (OSError, ValueError, csv.Error) as error:
            parser.error(f"{path}: {error}")

    started = time.perf_counter()
    print_table(reviews, partial(rank_with_papertaste, parameters=parameters), *design)
    print(f"\n{time.perf_counter() - started:.1f} s")


if __name__ == "__main__":
    main()
