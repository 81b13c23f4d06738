"""Study facets, and rules' conditions over them. All the papers are invented."""

import pytest

from papertaste.boolean.match import applies, holds, is_matchable, matches
from papertaste.boolean.parse import parse
from papertaste.formats.pubmed_xml import papers_in, parse_xml
from papertaste.papers.facets import facet_labels, facet_name, has_facet, is_facet
from papertaste.papers.model import Paper

TRIAL = Paper(
    "Zelvatan for migraine: a multicentre, double-blind, randomised trial",
    "One hundred and twenty-four patients (mean age 54 years) were randomly assigned to zelvatan"
    " or placebo for 12 weeks. Nausea occurred in 9 patients (7%).",
    year=2021,
)
CHINESE = Paper(
    "泽伐坦治疗小儿偏头痛的回顾性分析", "回顾性分析我院收治的86例患儿,年龄6~12岁,随访6个月。"
)
MICE = Paper("Zelvatan in mice", "Adult mice were randomly assigned to zelvatan or saline.")
REVIEW = Paper("Zelvatan: a systematic review", "We searched for trials; 900 patients took part.")
SILENT = Paper("Zelvatan and migraine", pmid="1")


@pytest.mark.parametrize(
    ("paper", "answer", "conditions"),
    [
        (TRIAL, True, "randomized[design] multicentre[design] prospective[design] human[species]"),
        (TRIAL, True, "blinded[blinding] placebo[control] controlled[control] adults[age]"),
        (TRIAL, True, "124[n] >=124[n] 12[weeks] >2020[year]"),
        (TRIAL, False, "review[design] animal[design] children[age] elderly[design] small[n]"),
        (TRIAL, False, "open-label[blinding] uncontrolled[control] short[weeks] <2021[year]"),
        (TRIAL, None, "english[la] yes[code] yes[preprint] economic[design]"),
        (CHINESE, True, "retrospective[design] single-centre[design] children[age] 86[n]"),
        (CHINESE, True, "long[weeks] chinese[la]"),
        (CHINESE, False, "adults[age] english[la] randomized[design]"),
        (MICE, True, "animal[species] animal[design]"),
        (MICE, False, "human[species] adults[age] trial[design]"),
        (REVIEW, False, "trial[design] randomized[design]"),
        (REVIEW, None, "large[n]"),
        (SILENT, None, "randomized[design] adults[age] human[species] <50[n] english[la]"),
        (SILENT, None, "blinded[blinding] placebo[control] short[weeks] <2000[year]"),
    ],
)
def test_a_facet_is_yes_no_or_unknown(paper, answer, conditions):
    terms = conditions.split()
    assert all(is_matchable(parse(term)) for term in terms)
    assert {term: holds(parse(term), paper) for term in terms} == dict.fromkeys(terms, answer)


@pytest.mark.parametrize(
    ("abstract", "groups"),
    [
        ("Patients aged 18-65 years took part.", {"adults"}),
        ("We studied 40 patients aged 65 years or older.", {"adults", "elderly"}),
        ("The mean age was 81 years.", {"adults", "elderly"}),
        ("The mean age was 30 months.", set()),
        ("We studied 30 patients aged 4 to 11 years.", {"children"}),
        ("We studied 30 patients aged 4 to 70 years.", set()),
        ("Patients in Child-Pugh class B or Child-Pugh class C took part.", set()),
    ],
)
def test_age_groups(abstract, groups):
    paper = Paper("Zelvatan", abstract)
    assert {g for g in ("children", "adults", "elderly") if has_facet(paper, "age", g)} == groups


def test_a_full_abstract_that_never_mentions_the_young_is_of_adults_but_bars_no_child_study():
    paper = Paper("Zelvatan", "Patients took zelvatan and kept a diary of their headaches. " * 12)
    assert has_facet(paper, "age", "adults") is True
    assert has_facet(paper, "age", "children") is None


@pytest.mark.parametrize(
    ("abstract", "size"),
    [
        ("A total of 1,204 women were enrolled.", 1204),
        ("We enrolled 33 147 patients, including 650 men.", 33147),
        ("Patients were randomized to zelvatan (n = 36) or placebo (n = 34).", 70),
        ("There were 20 patients in each group.", None),
        ("The benchmark has 500 test cases.", None),
        ("Type 2 diabetic patients took 50 mg in patients' homes.", None),
    ],
)
def test_the_sample_size_is_the_whole_study(abstract, size):
    label = facet_labels(Paper("Zelvatan", abstract)).get("n")
    assert (label and label.en) == (size and f"n = {size:,}")


def test_language_code_and_preprint():
    xml = b"""<Set><PubmedArticle><MedlineCitation><PMID>1</PMID><Article>
    <ArticleTitle>Zelvatan</ArticleTitle><Language>ger</Language></Article></MedlineCitation>
    </PubmedArticle></Set>"""
    (german,) = papers_in(parse_xml(xml))
    assert (has_facet(german, "la", "german"), has_facet(german, "la", "english")) == (True, False)
    translated = Paper("[Zelvatan in migraine].")
    assert has_facet(translated, "la", "english") is False
    assert has_facet(translated, "la", "chinese") is None
    assert has_facet(Paper("[18F]FDG uptake in [11C]"), "la", "english") is None
    preprint = Paper("Agents", "Our code is publicly available.", arxiv_id="2601.00001")
    assert holds(parse("yes[code] AND yes[preprint]"), preprint) is True


def test_facets_have_names_and_other_values_are_refused():
    assert facet_name("n", "<50").both == (
        "studies with fewer than 50 participants",
        "样本量小于 50 的研究",
    )
    assert facet_name("year", ">=2020").en == "papers published in 2020 or later"
    assert not any(is_facet(*pair) for pair in [("n", "many"), ("age", "<5"), ("code", "no")])


@pytest.mark.parametrize(
    ("condition", "strictly", "loosely"),
    [
        ("NOT adults[age]", None, True),
        ("migraine AND adults[age]", None, False),
        ("migraine OR adults[age]", True, True),
        ("asthma AND adults[age]", False, False),
        ("asthma OR adults[age]", None, False),
    ],
)
def test_an_unknown_facet_decides_nothing(condition, strictly, loosely):
    assert holds(parse(condition), SILENT) is strictly
    assert applies(parse(condition), SILENT) is loosely


@pytest.mark.parametrize(
    ("term", "text"),
    [
        ('"cancer pain"', "Opioids for chronic non-cancer pain"),
        ("diabetes", "Adults without diabetes"),
        ("diabetes", "Adults without hypertension, stroke or type 2 diabetes"),
        ("diabetes", "They had no history of diabetes."),
        ("cancer", "Patients with cancer were excluded."),
        ('"small cell lung cancer"', "Non-small cell lung cancer"),
        ("癌", "慢性非癌性疼痛"),
        ("糖尿病", "无糖尿病的患者"),
    ],
)
def test_a_negated_mention_matches_a_search_but_not_a_rule(term, text):
    assert matches(parse(term), Paper(text))
    assert holds(parse(term), Paper(text)) is False


@pytest.mark.parametrize(
    ("term", "text"),
    [
        ('"lung cancer"', "Non-small cell lung cancer"),
        ("lymphoma", "Non-Hodgkin lymphoma"),
        ('"non-cancer pain"', "Chronic non-cancer pain"),
        ("cancer", "Cancer and non-cancer pain"),
        ("diabetes", "Adults with and without diabetes"),
        ("diabetes", "Weight loss without surgery in diabetes"),
        ("diabetes", "Of adults with diabetes, those with cancer were excluded."),
        ("肺癌", "非小细胞肺癌"),
        ("糖尿病", "无高血压的糖尿病患者"),
    ],
)
def test_a_negation_reaches_no_further_than_its_phrase(term, text):
    assert holds(parse(term), Paper(text)) is True


def test_authors_are_found_as_people_write_them():
    paper = Paper("Zelvatan", authors=("Jane A Smith", "José van der Müller", "张伟"))
    right = ["Smith", "Jane Smith", "Smith J", "Smith JA", "J Smith", "J. A. Smith", "Smith, Jane"]
    right += ["muller", "van der Muller J", "Jose Muller", "张伟"]
    wrong = ["Jane", "John Smith", "Smith JB", "Smith K", "Jose Smith", "Smit", "伟"]
    assert [name for name in right + wrong if holds(parse(f'"{name}"[au]'), paper)] == right


@pytest.mark.parametrize(
    ("written", "journal", "answer"),
    [
        ("Lancet", "Lancet (London, England)", True),
        ("The Lancet", "The Lancet. Neurology", False),
        ("Lancet Neurol", "The Lancet. Neurology", True),
        ("N Engl J Med", "The New England journal of medicine", True),
        ("NEJM", "The New England journal of medicine", True),
        ("New England Journal of Medicine", "N Engl J Med", True),
        ("Cephalalgia", "Cephalalgia : an international journal of headache", True),
        ("Headache", "Cephalalgia : an international journal of headache", False),
        ("Nature", "Nature medicine", False),
    ],
)
def test_a_journal_is_matched_by_its_whole_name(written, journal, answer):
    assert holds(parse(f'"{written}"[ta]'), Paper("Zelvatan", journal=journal)) is answer
