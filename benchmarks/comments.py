"""How many comments are read rightly, wrongly, or not at all.

    python benchmarks/comments.py benchmarks/comments_held_out.jsonl [--library PAPERS.jsonl] [--show]

Each line has a comment, its mark, the invented title of its paper, and the wishes that it should
and may give. The sentences are model-written and model-labelled. A comment is wrong if it gives
any other wish, and unread if it should give one and gives none. `--library` has real papers as
JSON Lines; with it, a subject that none of them has is dropped, as in a workspace.
"""

import argparse
import json
import re
from collections import Counter
from pathlib import Path

from papertaste import Paper
from papertaste.boolean.tree import Not, leaves, render
from papertaste.wishes.comments import read_comment
from papertaste.wishes.effects import Checker

OPPOSITES = {
    "small": "large",
    "short": "long",
    "old": "recent",
    "animal": "human",
    "open-label": "blinded",
    "uncontrolled": "controlled",
    "retrospective": "prospective",
    "single-centre": "multicentre",
    "non-english": "english",
    "volunteers": "patients",
}
OPPOSITES |= {second: first for first, second in OPPOSITES.items()}


def fits(label, wish, checker):
    direction, _, target = label.partition(" ")
    same_way = (direction == "more") == (wish.sign > 0)
    terms = list(leaves(checker.grounder.tree(wish.target)))
    kind, _, names = target.partition(":")
    if names or kind == "judgement":
        words = " ".join(term.text for term in terms).lower()
        roots = [word[:5] for word in re.findall(r"\w{2,}", names.lower())]
        is_named = not names or any(re.search(rf"\b{root}", words) for root in roots)
        return same_way and wish.kind == kind and is_named
    value = terms[0].field if terms[0].text == "yes" else terms[0].text
    value = f"non-{value}" if isinstance(wish.target, Not) else value
    return value == (target if same_way else OPPOSITES.get(target))


def outcome(row, checker):
    remark = read_comment(row["text"], row["score"], Paper(row["title"]))
    wishes = [
        w for w in remark.wishes if checker.check(w).problem not in ("no_paper", "untranslated")
    ]
    labels = row["expect"] + row["allowed"]
    is_wrong = any(not any(fits(label, wish, checker) for label in labels) for wish in wishes)
    if is_wrong or (remark.already_read and not row["already_read"]):
        return "wrong", wishes
    missed = (row["expect"] and not wishes) or (row["already_read"] and not remark.already_read)
    return "unread" if missed else "right", wishes


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("comments", type=Path)
    parser.add_argument("--library", type=Path)
    parser.add_argument("--show", action="store_true", help="print those that are not right")
    arguments = parser.parse_args()
    rows = list(map(json.loads, arguments.comments.read_text("utf-8").splitlines()))
    lines = arguments.library.read_text("utf-8").splitlines() if arguments.library else []
    texts = [(record["title"], record.get("abstract", "")) for record in map(json.loads, lines)]
    texts += [(row["title"], "") for row in rows] if texts else []
    checker = Checker([Paper(*text, id=str(number)) for number, text in enumerate(texts)])
    counts = Counter()
    for row in rows:
        name, wishes = outcome(row, checker)
        counts[name] += 1
        if arguments.show and name != "right":
            read = [f"{w.direction} {render(checker.grounder.tree(w.target))}" for w in wishes]
            print(f"{name:7}{row['score']:+} {row['text']}  {read}")
    print(
        f"{len(rows)} comments:",
        ", ".join(f"{counts[n]} {n}" for n in ("right", "wrong", "unread")),
    )


if __name__ == "__main__":
    main()
