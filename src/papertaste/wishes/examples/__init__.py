"""Model-written sentences that show how readers talk about what they want.

There is a file for each language and occasion: statements, comments on drops, and comments on keeps.
[+] stands for a thing that is wanted, [-] for one that is not, and [0] for one only mentioned.
Every other word is taken to be mere talk, so a sentence must not name a real subject.
"""

import re
from functools import cache
from importlib.resources import files
from typing import Literal

from papertaste.papers.text import folded

Occasion = Literal["statements", "drops", "keeps"]
OCCASIONS: tuple[Occasion, ...] = ("statements", "drops", "keeps")
SLOT = re.compile(r"\[([-+0])\]")


@cache
def sentences(language: str, occasion: Occasion) -> list[str]:
    text = (files(__name__) / f"{occasion}_{language}.txt").read_text("utf-8")
    return [folded(line) for line in text.splitlines()]
