"""Instructions that depend on where the reader is, such as how to undo something."""

from dataclasses import dataclass
from typing import Literal

from papertaste.i18n import NOTHING, Text

# A door is a way to use papertaste. "file" is the workbook and the Word file.
Door = Literal["terminal", "page", "agent", "file"]


@dataclass(frozen=True)
class Instruction:
    """An instruction for each door. It is empty for the page if the page shows a button."""

    terminal: Text
    page: Text = NOTHING
    agent: Text = NOTHING
    file: Text = NOTHING

    def __call__(self, **arguments: object) -> "Instruction":
        return Instruction(**{door: text(**arguments) for door, text in vars(self).items()})

    def at(self, door: Door) -> Text:
        text: Text = getattr(self, door)
        return text
