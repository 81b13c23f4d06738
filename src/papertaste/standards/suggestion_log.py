"""standards_rule_suggestions_log.json: every suggestion made, and what became of it."""

import json
from collections.abc import Sequence
from dataclasses import asdict, fields
from pathlib import Path
from typing import Any

import msgspec

from papertaste.errors import PapertasteError
from papertaste.files.disk import read_text, write_json
from papertaste.rules import messages
from papertaste.standards.suggestions import Suggestion

_LATER_NAMES = {
    "suggestion_id": "id",
    "suggested_rule": "rule_text",
    "example_items": "evidence_titles",
}


class SuggestionLog:
    """Fields that other tools wrote are written back as they were."""

    def __init__(self, path: Path) -> None:
        self._path = path
        try:
            self._content = json.loads(read_text(path)) if path.exists() else {"suggestions": []}
            self.suggestions = list(map(_suggestion, self._content["suggestions"]))
        except (ValueError, LookupError, TypeError, AttributeError, RecursionError) as error:
            raise PapertasteError(messages.LOG_UNREADABLE(path=path, cause=error)) from error

    def save(self, suggestions: Sequence[Suggestion]) -> None:
        """Suggestions keep their places, and new ones follow."""
        if list(suggestions) != self.suggestions:
            old = self._content["suggestions"]
            records = [
                (old[n] if n < len(old) else {}) | _record(s) for n, s in enumerate(suggestions)
            ]
            write_json(self._path, self._content | {"suggestions": records})


def _suggestion(record: dict[str, Any]) -> Suggestion:
    values = {
        f.name: record.get(f.name) or record.get(_LATER_NAMES.get(f.name, ""))
        for f in fields(Suggestion)
    }
    examples = values["example_items"] or ()
    values["example_items"] = [
        item if isinstance(item, str) else json.dumps(item) for item in examples
    ]
    values["confidence"] = str(values["confidence"] or "")
    given = {name: value for name, value in values.items() if value}
    return msgspec.convert({"type": ""} | given, Suggestion, strict=False)


def _record(suggestion: Suggestion) -> dict[str, Any]:
    return asdict(suggestion) | {
        "requires_manual_review": suggestion.requires_manual_review,
        "suggestion_hash": suggestion.suggestion_hash,
    }
