"""Encodings and delimiters, in files that are too short or irregular for statistical guessing."""

import pytest

from papertaste.files.disk import read_text
from papertaste.files.sheet_text import read_text_sheet
from papertaste.formats.reading import read_papers
from papertaste.memory.json_lines import object_in

ENGLISH = "An invented line of English text.\n" * 500
TEXTS = [
    ("León", "cp1252"),
    ("Rüsselkäfer", "cp1252"),
    ("Crohn’s", "cp1252"),
    ("肺癌", "gbk"),
    ("篇幅或范围", "gbk"),
]


@pytest.mark.parametrize("padding", ["", ENGLISH], ids=["short", "long"])
@pytest.mark.parametrize(("word", "code_page"), TEXTS)
def test_one_word_is_enough_to_choose_the_encoding(tmp_path, word, code_page, padding):
    text = f'{padding}topics = ["{word}"]\n{padding}'
    for encoding in (code_page, "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be"):
        (path := tmp_path / encoding).write_bytes(text.encode(encoding))
        assert read_text(path) == text


@pytest.mark.parametrize(("word", "code_page"), TEXTS)
def test_a_line_of_a_log_is_decoded_like_a_file(word, code_page):
    assert object_in(f'{{"title": "{word}"}}'.encode(code_page)) == {"title": word}


def test_one_invalid_byte_does_not_garble_a_line_of_a_log():
    line = '{"title": "偏头痛的预防 caf'.encode() + b'\xe9"}'
    assert object_in(line) == {"title": "偏头痛的预防 café"}


@pytest.mark.parametrize("delimiter", ",;\t|，；")
def test_imports_and_reports_accept_the_same_delimiters(tmp_path, delimiter):
    text = "My list, 2026\nTitle¦Year\nSleep¦2024\nLight\n".replace("¦", delimiter)
    (path := tmp_path / "list.csv").write_text(text, "utf-8")
    papers = [(paper.title, paper.year) for _, paper in read_papers(path).papers]
    assert papers == [("Sleep", 2024), ("Light", None)]
    assert read_text_sheet(path, {"title": ["Title"]})[2] == ["Sleep", "2024"]
