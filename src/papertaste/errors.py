"""Faults that a user can mend. Anything else is a bug, and is left to surface."""

from papertaste.i18n import Text


class PapertasteError(Exception):
    """Its `message` names the file, the cause and the remedy, in both languages."""

    def __init__(self, message: Text) -> None:
        super().__init__(message.en)
        self.message = message
