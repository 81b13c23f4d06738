"""Which papers a wish moves, and when it is held back. The papers are invented."""

import pytest

from papertaste import Paper
from papertaste.wishes.effects import Checker
from papertaste.wishes.grounding import Grounder
from papertaste.wishes.reading import read_statement
from papertaste.wishes.topics import read_topic
from papertaste.wishes.vocabulary import Vocabulary

SUBJECTS = {
    "eye": ("Timolol eye drops in glaucoma", "Timolol lowered intraocular pressure in glaucoma."),
    "gout": ("Allopurinol for gout pain", "Allopurinol lowered urate, and gout flares grew rare."),
    "asthma": ("Budesonide for asthma", "Inhaled budesonide eased wheezing in asthma."),
    "sleep": ("Melatonin for insomnia", "Melatonin shortened sleep latency in insomnia."),
    "opioid": ("Fentanyl for back pain", "Fentanyl patches eased back pain."),
}
FEED = [
    Paper(f"{title}, part {number}", abstract, id=f"{name}-{number}")
    for name, (title, abstract) in SUBJECTS.items()
    for number in range(12)
]
UNSAID = Paper("Timolol in glaucoma", "Timolol lowered intraocular pressure.", id="unsaid")
MENTION = Paper("Budesonide for asthma", "Wheezing in asthma eased. One had gout.", id="mention")
BY_AUTHOR = Paper("Melatonin for insomnia", authors=("Okafor, Ada",), id="by-author")
RECENT = [*FEED, UNSAID, MENTION, BY_AUTHOR]


def check(text, **known):
    (wish,) = read_statement(text).wishes
    return Checker(RECENT, **known).check(wish)


def moved(effect):
    return {paper.id.rsplit("-", 1)[0] if paper in FEED else paper.id for paper in effect.moved}


def test_a_subject_reaches_neighbours_that_do_not_name_it():
    assert moved(check("no eye drops")) == {"eye", "unsaid"}


def test_a_passing_mention_is_not_about_the_subject():
    assert moved(check("no gout")) == {"gout"}


def test_a_word_that_no_paper_has_does_not_widen_the_phrase():
    assert not check("no cancer pain").moved


@pytest.mark.parametrize(("text", "subject"), [("不要痛风", "gout"), ("多来点芬太尼", "opioid")])
def test_chinese_words_move_english_papers(text, subject):
    assert moved(check(text)) == {subject}


def test_an_unknown_word_is_not_guessed_and_the_reader_can_translate_it():
    assert check("不要布地奈德雾化").problem == "untranslated"
    glossary = (("布地奈德雾化", ("inhaled budesonide",)),)
    assert "asthma" in moved(check("不要布地奈德雾化", glossary=glossary))


@pytest.mark.parametrize("text", ["more papers by Okafor", "Okafor的文章多推一些"])
def test_an_author(text):
    assert moved(check(text)) == {"by-author"}


def test_a_wish_against_the_keeps_is_asked_about():
    keeps = [paper for paper in FEED if paper.id.startswith("gout")][:3]
    assert check("no gout", keeps=keeps).problem == "lowers_keeps"
    assert check("no asthma", keeps=keeps).problem == ""


@pytest.mark.parametrize(
    ("text", "problem"),
    [("no volcanoes", "no_paper"), ("no industry-funded papers", "needs_judgement")],
)
def test_a_wish_with_no_effect_says_so(text, problem):
    assert check(text).problem == problem


def test_an_unknown_facet_lowers_nothing():
    assert not check("只看成人").moved


def check_among(text, *titles):
    (wish,) = read_statement(text).wishes
    papers = [Paper(title, id=title) for title in titles]
    return Checker([*RECENT, *papers]).check(wish)


@pytest.mark.parametrize(
    ("text", "titles"),
    [
        ("不要免疫抑制治疗", ["Therapy with an enzyme inhibitor", "Immunity in winter"]),
        ("不要膝关节镜", ["Cyclooxygenase in the gut"]),
        ("不要扩心病", ["Anxiety at work"]),
        ("不要罗格列酮", []),
    ],
)
def test_a_compound_that_papers_do_not_bear_out_has_no_translation(text, titles):
    effect = check_among(text, *titles)
    assert (effect.problem, effect.translations) == ("untranslated", ((text[2:], ()),))


@pytest.mark.parametrize(
    ("text", "meant", "other"),
    [
        ("不要降压药", "Antihypertensive drugs", "A drug to reduce the pressure of deadlines"),
        ("不要基因多态性", "A gene polymorphism", "Character and nature"),
        ("不要1型", "Type 1 diabetes at school", "The angiotensin type 1 receptor"),
        ("more 2-bit weights", "Training with 2-bit weights", "Weights of bit-planes"),
        ("不要非糖尿病患者", "Kidneys of non-diabetic adults", "Kidneys in diabetes"),
    ],
)
def test_a_compound_moves_the_papers_that_it_means(text, meant, other):
    found = moved(check_among(text, meant, f"{meant}, part 2", other))
    assert meant in found
    assert other not in found


@pytest.mark.parametrize("title", ["The heart", "Decline of the mind", "Heart failure"])
def test_kept_papers_do_not_change_how_a_topic_is_translated(title):
    grounder = Grounder(Vocabulary([Paper(title)]), steady=True)
    topic = "高血压和心衰的药物治疗"
    assert read_topic(topic, grounder) == read_topic(topic, Grounder(Vocabulary([])))
    assert dict(grounder.words("心衰")) == {"心衰": ("heart failure",)}
