"""The research profile as people write it."""

import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from papertaste.boolean.tree import render
from papertaste.memory.profile.model import Note, Profile
from papertaste.memory.profile.wishes import profile_wishes
from papertaste.wishes.grounding import as_words

SOIL_NOT_PEAT = [(1, "soil AND carbon"), (-1, "peat")]


def read(text):
    """Return each wish's sign and words. A line that gives no wish has the sign 0."""
    return [
        read
        for line in profile_wishes(Profile(text, "en"))
        for read in [(w.sign, render(as_words(w.target))) for w in line.wishes] or [(0, line.text)]
    ]


@pytest.mark.parametrize(
    ("likes", "dislikes"),
    [
        ("Active Interests\n---", "Negative Preferences\n---"),
        ("My current interests, in short\n======", "What I avoid\n------"),
        ("**Active Interests**", "**Negative Preferences:**"),
        ("## Active Interests", "Negative Preferences:"),
        ("## Active Interests", "### Things I dislike"),
        ("# Research Interests", "# Negative Preferences"),
        ("＃＃当前兴趣", "【负面偏好】"),
        ("#当前兴趣", "不感兴趣："),
        ("## Active Interests\n#soil", "## Negative Preferences ##"),
        ("## Active Interests\n### Negative emissions", "## Negative Preferences"),
        ("## Active Interests\n### Avoidance of tillage", "## Negative Preferences"),
        ("## Active Interests\n- TODO: more", "<!-- never closed\n## Negative Preferences"),
    ],
)
def test_headings_however_they_are_set_off(likes, dislikes):
    assert read(f"{likes}\n- soil carbon\n\n{dislikes}\n- peat\n") == SOIL_NOT_PEAT


@pytest.mark.parametrize(
    ("lines", "meant"),
    [
        ("- soil\n  carbon", SOIL_NOT_PEAT[:1]),
        ("soil carbon\n---", SOIL_NOT_PEAT[:1]),
        ("- e.g. soil carbon", SOIL_NOT_PEAT[:1]),
        ("- Soil carbon, but not interested in peat", SOIL_NOT_PEAT),
        ("- I like soil carbon; please avoid peat", SOIL_NOT_PEAT),
        ("- crops that avoid drought", [(1, "crops AND avoid AND drought")]),
        ("- conflict of interest in farming", [(1, "conflict AND interest AND farming")]),
    ],
)
def test_a_line_means_what_its_writer_meant(lines, meant):
    assert read(f"## Active Interests\n{lines}\n") == meant


NOTE = Note.of(1, "spin glass", "2026-01-05: Spin glasses. [match: spin AND glasses]")
PIECES = [
    *("## Active Interests", "Negative Preferences:", "### 不喜欢", "#", "---", "====", "```"),
    *(
        "<!--",
        "-->",
        "~~",
        "- ",
        "  ",
        "\n",
        "\n",
        "\n\n",
        "> ",
        "soil",
        "avoid ",
        "我对",
        "感兴趣",
    ),
    *("[match: ", "]", "(", '"', " AND ", "<!-- papertaste ", "+x; abcd -->"),
]


@given(st.lists(st.sampled_from(PIECES) | st.text(max_size=3), max_size=30).map("".join))
@example("## Active Interests\n- soil <!-- for\nnow -->\n")
@example("## Active Interests\n<!-- never closed\n")
@example("## Active Interests<!--\n-->### 不喜欢")
def test_a_note_added_to_any_profile_steers_and_changes_no_other_line(text):
    profile = Profile(text, "en")
    own = list(filter(None, profile.text.split("\n")))
    profile.add(NOTE, "interests")
    assert (1, "spin AND glasses") in read(profile.text)
    profile.remove(next(note for note in profile.notes if note.text == NOTE.text))
    after = list(filter(None, profile.text.split("\n")))
    assert after in (own, [*own, "## Active Interests"])


def test_a_note_is_known_after_an_editor_made_its_spaces_no_break():
    (note,) = Profile(NOTE.markdown.replace(" ", "\xa0"), "en").notes
    assert note == NOTE
