"""Invented papers for the tests. None of these studies, drugs or DOIs is real."""

from itertools import product

DRUGS = ("alvotan", "brexide", "corlapan", "dunezal", "elmirex", "fandolol")


def _strand(name, title, abstract, variants):
    return [
        {
            "title": title.format(drug=drug.capitalize(), variant=variant),
            "abstract": abstract.format(drug=drug, variant=variant, n=40 + 7 * n),
            "doi": f"10.5555/invented.{name}.{n}",
        }
        for n, (variant, drug) in enumerate(product(variants, DRUGS))
    ]


TRIALS = _strand(
    "trial",
    "{drug} in {variant} migraine: a randomised trial",
    "We randomly assigned {n} patients with {variant} migraine to {drug} or placebo. Headache days fell.",
    ("episodic", "chronic", "menstrual", "refractory", "vestibular"),
)
MICE = _strand(
    "mouse",
    "{drug} and {variant} in a mouse model of migraine",
    "Mice given {drug} showed less {variant} after a migraine trigger. Headache was scored in mice.",
    ("allodynia", "photophobia", "grimacing"),
)
ADHD = _strand(
    "adhd",
    "{variant} coaching for ADHD, programme {drug}X",
    "Pupils with attention deficit hyperactivity disorder (ADHD) had {variant} coaching at school.",
    ("Classroom", "Parent"),
)
SOIL = _strand(
    "soil",
    "Soil carbon under {variant}, site {drug}Y",
    "Soil carbon and nitrogen rose under {variant} in {n} field plots.",
    ("biochar", "grazing"),
)
REVIEWS = _strand(
    "review",
    "{drug} for migraine: a {variant} review",
    "This {variant} review sums up what is known of {drug} in migraine.",
    ("narrative",),
)
LUNG_CANCER = [
    {
        "title": f"{therapy}治疗晚期肺癌的生存分析",
        "abstract": f"观察{therapy}对晚期肺癌生存期的影响。",
    }
    for therapy in ("免疫疗法", "靶向药物", "放疗", "化疗", "消融")
]
DIABETES = [
    {"title": f"{habit}与糖尿病血糖控制", "abstract": f"探讨{habit}对糖尿病血糖的作用。"}
    for habit in ("运动", "饮食", "睡眠", "戒烟")
]
