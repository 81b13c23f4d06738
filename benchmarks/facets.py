"""Measure the study facets against NLM's indexers.

    python benchmarks/facets.py [--half tuning|held-out] FILE.jsonl[.gz] ...

Each line is a PubMed record with pmid, title, abstract, mesh and publication_types. The facets
are read with the indexing hidden, and the indexing then says what is true. Records with an even
PMID are the tuning half.
"""

import argparse
import gzip
import json
import time
from collections import Counter
from pathlib import Path

from papertaste.papers.facets import facet_labels, has_facet
from papertaste.papers.model import Paper

CHILD = {"Child", "Child, Preschool", "Infant", "Infant, Newborn"}
OLD = {"Aged", "Aged, 80 and over"}
YOUNGER_ADULT = {"Adult", "Young Adult"}
ADULT = {"Middle Aged", *YOUNGER_ADULT, *OLD}
BLIND = {"Double-Blind Method", "Single-Blind Method"}
BY_HEADING = {
    ("design", "retrospective"): {"Retrospective Studies"},
    ("design", "prospective"): {"Prospective Studies"},
    ("blinding", "blinded"): BLIND,
}
BY_TYPE = {
    ("design", "randomized"): {"Randomized Controlled Trial"},
    ("design", "systematic"): {"Systematic Review", "Meta-Analysis"},
    ("design", "case"): {"Case Reports"},
    ("design", "multicentre"): {"Multicenter Study"},
}


def indexed_facets(record):
    """What the indexers say of each facet. Facets that they leave open are left out."""
    mesh, types = set(record["mesh"]), set(record.get("publication_types", ()))
    truth = {facet: bool(mesh & headings) for facet, headings in BY_HEADING.items()}
    if types:
        truth |= {facet: bool(types & names) for facet, names in BY_TYPE.items()}
        if not truth["design", "systematic"]:
            truth["design", "review"] = "Review" in types
    if not {"Humans", "Animals"} <= mesh:
        truth["species", "human"] = "Humans" in mesh
        truth["species", "animal"] = "Animals" in mesh
    if bool(mesh & CHILD) != bool(mesh & ADULT):
        truth["age", "children"] = bool(mesh & CHILD)
        truth["age", "adults"] = bool(mesh & ADULT)
        # "Middle Aged" with "Aged" may be a study of people over 45 or over 60.
        if not (mesh & OLD and "Middle Aged" in mesh and not mesh & YOUNGER_ADULT):
            truth["age", "elderly"] = bool(mesh & OLD) and not mesh & YOUNGER_ADULT
    return truth


def read_records(paths, half):
    """The indexed records that have an abstract, each once."""
    records = {}
    for path in paths:
        with (gzip.open if path.suffix == ".gz" else open)(path, "rt", encoding="utf-8") as lines:
            for record in map(json.loads, lines):
                if record.get("mesh") and record.get("abstract") and record.get("pmid"):
                    records[int(record["pmid"])] = record
    remainders = {"tuning": (0,), "held-out": (1,), None: (0, 1)}[half]
    return [record for pmid, record in records.items() if pmid % 2 in remainders]


def share(part, whole):
    return f"{part / whole:.2f}" if whole else "-"


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("files", nargs="+", type=Path)
    parser.add_argument("--half", choices=("tuning", "held-out"))
    arguments = parser.parse_args()
    records = read_records(arguments.files, arguments.half)
    if not records:
        parser.error("no record has a pmid, an abstract and MeSH headings")
    tallies, start = {}, time.process_time()
    for record in records:
        paper = Paper(record["title"], record["abstract"])
        facet_labels(paper)
        for facet, truth in indexed_facets(record).items():
            tallies.setdefault(facet, Counter())[has_facet(paper, *facet), truth] += 1
    each = 1000 * (time.process_time() - start) / len(records)
    print(f"{len(records):,} records, {each:.1f} ms each for all facets\n")
    print(
        "| Facet | Records | Indexed yes | Precision of yes | Recall | Precision of no | Unknown |"
    )
    print("|---|---|---|---|---|---|---|")
    for (field, value), tally in sorted(tallies.items()):
        unknown = tally[None, True] + tally[None, False]
        positives = tally[True, True] + tally[False, True] + tally[None, True]
        figures = (
            share(tally[True, True], tally[True, True] + tally[True, False]),
            share(tally[True, True], positives),
            share(tally[False, False], tally[False, False] + tally[False, True]),
            share(unknown, tally.total()),
        )
        print(f"| `{value}[{field}]` | {tally.total():,} | {positives:,} | {' | '.join(figures)} |")


if __name__ == "__main__":
    main()
