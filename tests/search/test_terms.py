"""The terms of a search: blocks, steadiness and the reader's choices. The papers are invented."""

import random
from itertools import product

import pytest

from invented import MICE, SOIL, TRIALS
from papertaste import Paper, PapertasteError, Workspace
from papertaste.boolean.match import matches
from papertaste.boolean.parse import parse
from papertaste.search.concepts import with_spellings
from papertaste.search.model import Concept
from reader import day, jsonl, rate


def finds(workspace, title):
    return matches(parse(workspace.query(offline=True).pack.pubmed), Paper(title))


def terms(workspace):
    return {view.term: view for view in workspace.query(offline=True).pack.terms}


def trial(drug, condition, aside=""):
    return {
        "title": f"{drug} in {condition}{aside}",
        "abstract": f"This vexapril treats {condition}. Like torvapril, it lowered swelling.",
    }


@pytest.fixture
def on_a_class(tmp_path):
    workspace = Workspace.create(tmp_path, language="en", topics=["vexaprils"])
    drugs, conditions = ("Dolapril", "Mezapril"), ("heart failure", "gout", "renal edema")
    rate(workspace, liked=[trial(*pair) for pair in product(drugs, conditions)])
    return workspace


def test_a_class_gains_its_drugs_and_not_the_conditions_that_they_treat(on_a_class):
    found = [
        finds(on_a_class, t)
        for t in ("Mezapril in cats", "Torvapril tried", "Diet in heart failure")
    ]
    assert found == [True, True, False]


def test_each_concept_of_a_topic_is_a_required_block_with_both_spellings(tmp_path):
    workspace = Workspace.create(tmp_path, language="en", topics=["vexaprils for edema"])
    rate(workspace, liked=[trial(drug, "edema") for drug in ("Dolapril", "Mezapril", "Korapril")])
    titles = ("Dolapril in oedema", "Dolapril in cats", "Walking for edema")
    assert [finds(workspace, title) for title in titles] == [True, False, False]
    assert (terms(workspace)["dolapril"].concept, terms(workspace)["edema"].concept) == (1, 2)


def test_liked_papers_add_no_word_that_only_goes_with_the_topic(tmp_path, pubmed):
    workspace = Workspace.create(tmp_path, language="en", topics=["bowel inflammation"])
    pubmed.mesh = [["Bowel Inflammation"], ["Vexing Colitis"], ["Mindfulness"]]
    pubmed.trees = {
        "Bowel Inflammation": "C06.1",
        "Vexing Colitis": "C06.1.2",
        "Mindfulness": "F04",
    }
    titles = [
        f"{what} in {condition}"
        for what in ("Mindfulness", "Cognitive therapy", "A qualitative study of sleep")
        for condition in ("bowel inflammation", "vexing colitis")
    ]
    rate(
        workspace, liked=[{"title": t, "abstract": "They had bowel inflammation."} for t in titles]
    )
    workspace.query()
    strays = ("Mindfulness at work", "Cognitive therapy for falls", "A qualitative study of music")
    assert [finds(workspace, title) for title in (*strays, "Diet in vexing colitis")] == [
        False
    ] * 3 + [True]


def test_a_term_stays_until_there_is_a_reason_and_the_reason_is_told(on_a_class, pubmed):
    on_a_class.run(date=day(0))
    before = set(terms(on_a_class))
    rate(on_a_class, liked=[trial("Zubapril", f"gout of type {n}") for n in range(12)])
    assert set(terms(on_a_class)) == before | {"zubapril"}

    on_a_class.terms.veto("Dolapril")
    pack = on_a_class.query(offline=True, date=day(2)).pack
    assert [reason.en for reason in pack.why_removed] == ["dolapril left, as you vetoed it."]


def test_a_veto_an_added_term_and_their_release(on_a_class, cli):
    def term(*words):
        return cli("-C", on_a_class.root, "term", *words).stdout

    assert "has left the search" in term("veto", "mezapril")
    assert "also finds any paper with “gout flare*”" in term("add", "gout", "flare*")
    titles = ("Mezapril in cats", "Diet and gout flares")
    assert [finds(on_a_class, title) for title in titles] == [False, True]
    term("release", "mezapril")
    term("release", "gout flare*")
    assert [finds(on_a_class, title) for title in titles] == [True, False]


def test_a_locked_term_outlasts_its_evidence(on_a_class):
    on_a_class.terms.lock("dolapril")
    on_a_class.terms.lock("mezapril")
    on_a_class.terms.release("mezapril")
    rate(
        on_a_class,
        disliked=[{"title": p.title, "abstract": p.abstract} for p in on_a_class.papers()],
    )
    assert set(terms(on_a_class)) == {"dolapril"}


@pytest.mark.parametrize(
    ("change", "words"),
    [
        (("add", "a[ti] OR b"), "cannot be a term"),
        (("add", "gout OR edema"), "cannot be a term"),
        (("add", "痛风"), "cannot be a term"),
        (("lock", "zebrafish"), "not a term of the search"),
        (("release", "zebrafish"), "not vetoed"),
        (("filter", "only good"), "only randomized"),
    ],
)
def test_a_choice_that_cannot_be_made_changes_nothing(on_a_class, change, words):
    before = (on_a_class.root / "papertaste.toml").read_bytes()
    with pytest.raises(PapertasteError, match=words):
        getattr(on_a_class.terms, change[0])(change[1])
    assert (on_a_class.root / "papertaste.toml").read_bytes() == before


def test_a_wish_is_offered_as_a_filter_with_its_cost(workspace):
    rate(workspace, liked=TRIALS[:9] + MICE[:1])
    workspace.say("only randomised trials")
    (offer,) = workspace.query(offline=True).pack.filters
    assert "misses 1 of your 10 kept papers" in offer.en
    assert finds(workspace, MICE[5]["title"])

    assert "misses 1 of your 10" in workspace.terms.filter("only randomized").confirmation.en
    assert [finds(workspace, paper["title"]) for paper in (MICE[5], TRIALS[20])] == [False, True]


def test_keeps_that_share_a_method_and_no_subject_are_found(tmp_path):
    rng = random.Random(0)

    def word():
        return "".join(rng.choices("bcdfghjklmpqrtvwxz", k=9))

    def paper(method):
        subject = [word() for _ in range(40)]
        return {"title": " ".join(subject[:6]), "abstract": f"{' '.join(subject)}. {method}"}

    workspace = Workspace.create(tmp_path, language="en")
    others = [
        paper(rng.choice(["Physicians agreed.", "Reminders exist.", "So."])) for _ in range(300)
    ]
    workspace.import_papers(jsonl(workspace, others))
    rate(workspace, liked=[paper("Reminders went to the physicians.") for _ in range(10)])
    titles = ("Reminders for physicians in any field", "Physicians in any field")
    assert [finds(workspace, title) for title in titles] == [True, False]


def test_a_thin_day_gives_a_short_report_that_says_so(workspace, pubmed):
    pubmed.add(day(-1), TRIALS[:2] + SOIL[:5])  # the fake sends them all, as a feed would
    cycle = workspace.run(date=day(0), top=5)
    assert [paper.shown for paper in cycle.ranking] == [True] * 2 + [False] * 5
    assert "of 7 new papers, 2 had to do with your interests" in cycle.note.en


def test_merged_topics_keep_their_own_blocks(on_a_class):
    on_a_class.interests.add("soil carbon")
    rate(on_a_class, liked=SOIL[:4])
    on_a_class.interests.merge("vexaprils", "soil")
    titles = ("Mezapril in cats", "Soil carbon in Peru", "Soil and gout")
    assert [finds(on_a_class, title) for title in titles] == [True, True, False]


def test_a_chinese_topic_has_blocks_too(tmp_path):
    workspace = Workspace.create(tmp_path, language="zh", topics=["水肿的针灸"])
    papers = [
        f"Acupuncture and {other} for edema, part {n}"
        for other in ("massage", "rest")
        for n in range(3)
    ]
    rate(workspace, liked=[{"title": title} for title in papers])
    titles = ("Acupuncture for oedema", "Acupuncture for gout", "Massage for stress")
    assert [finds(workspace, title) for title in titles] == [True, False, False]


@pytest.mark.parametrize("seed", range(4))
def test_building_the_search_again_changes_nothing(tmp_path, pubmed, seed):
    rng = random.Random(seed)
    papers = [
        trial(*pair) for pair in product(("Dolapril", "Mezapril", "Korapril"), ("gout", "edema"))
    ]
    papers = rng.sample(papers + TRIALS[:9] + MICE[:4] + SOIL[:4], 20)
    workspace = Workspace.create(
        tmp_path, language="en", topics=["migraine prevention"][: seed % 2]
    )
    workspace.import_papers(jsonl(workspace, papers[13:]))
    rate(workspace, liked=papers[:10], disliked=papers[10:13])
    assert len({workspace.query().pack.pubmed for _ in range(3)}) == 1


@pytest.mark.parametrize(
    ("words", "others"),
    [
        ("hypoglycemi*", ["hypoglycaemi*"]),
        ("oedema", ["edema"]),
        ("tumor*", ["tumour*"]),
        ("colorectal cancer", []),
        ("mathematics", []),
        ("schema", []),
        ("academia", []),
        ("phytoestrogen*", []),
    ],
)
def test_only_real_spellings_are_added(words, others):
    assert list(with_spellings(Concept(words, (words,))).words) == [words, *others]
