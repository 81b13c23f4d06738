"""Invented papers for the demo. No study, figure or journal here is real."""

from dataclasses import dataclass
from itertools import product
from random import Random


@dataclass(frozen=True)
class Strand:
    """A line of research. Each pairing of `first` and `second` makes one paper."""

    name: str
    title: str
    abstract: str
    first: tuple[str, ...]
    second: tuple[str, ...]


_DRUGS = ("velotrapan", "nurogepant", "caldesartan", "orimezumab", "tessaline", "brivanolol")

STRANDS = (
    Strand(
        "prevention",
        "{A} for the prevention of {b} migraine: a randomised controlled trial",
        "We randomly assigned {n} adults with {b} migraine to {a} or placebo for 24 weeks. Monthly"
        " migraine days fell by {x} more with {a}, and there was less headache. The"
        " treatment was well tolerated.",
        _DRUGS,
        ("episodic", "chronic", "menstrual", "vestibular"),
    ),
    Strand(
        "animals",
        "{A} alters {b} in a mouse model of migraine",
        "In {n} mice given nitroglycerin to provoke migraine-like behaviour, {a} changed {b} by {x}"
        " fold. Knockout mice showed no response, which points to a trigeminal pathway in migraine.",
        _DRUGS,
        (
            "cortical spreading depression",
            "trigeminal firing",
            "dural inflammation",
            "light aversion",
        ),
    ),
    Strand(
        "cases",
        "Migraine with {a} after {b}: a case report",
        "We report a case of migraine with {a} that began {x} weeks after {b}. Imaging was normal,"
        " and the headache resolved without a clear explanation.",
        ("prolonged aura", "hemiplegia", "visual snow", "transient amnesia"),
        ("diving", "dental surgery", "a long flight", "vaccination"),
    ),
    Strand(
        "shift work",
        "{A} for insomnia and sleep loss in shift-working {b}",
        "Night shifts disturb circadian rhythm. Among {n} {b} with insomnia, {a} lengthened daytime"
        " sleep by {x} tenths of an hour on actigraphy, and lessened fatigue during shift work.",
        (
            "timed light exposure",
            "melatonin",
            "planned napping",
            "online counselling",
            "forward rotation",
        ),
        ("nurses", "paramedics", "air-traffic controllers", "miners"),
    ),
    Strand(
        "devices",
        "Sleep staging from {a} signals with {b}",
        "We train {b} to label sleep stages from {a} signals. On {n} recordings the classifier's"
        " accuracy rose by {x} points, and it runs on a low-power chip.",
        ("radar", "smartwatch", "mattress sensor", "earbud", "microphone"),
        ("transformers", "convolutional networks", "gradient boosting", "contrastive learning"),
    ),
    Strand(
        "elsewhere",
        "Soil {a} under {b}",
        "Across {n} field plots, {b} raised soil {a} by {x} percent over three growing seasons.",
        ("carbon", "nitrogen", "moisture", "fungal diversity"),
        ("cover crops", "rotational grazing", "biochar", "reduced tillage"),
    ),
)


def invented_papers() -> list[tuple[str, dict[str, object]]]:
    """Return each paper with the name of its strand, in a shuffled but fixed order."""
    random = Random(7)
    papers: list[tuple[str, dict[str, object]]] = []
    for strand in STRANDS:
        for a, b in product(strand.first, strand.second):
            words = {"a": a, "A": a.capitalize(), "b": b}
            figures = {"n": random.randrange(40, 600), "x": random.randrange(2, 9)}
            paper: dict[str, object] = {
                "title": strand.title.format(**words),
                "abstract": f"[Invented] {strand.abstract.format(**words, **figures)}",
                "journal": "Invented sample, not a real paper",
                "year": 2026,
            }
            papers.append((strand.name, paper))
    random.shuffle(papers)
    return papers
