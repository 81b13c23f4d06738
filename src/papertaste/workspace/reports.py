"""The reports as a page shows them, and the marks made there.

None of this waits for a run, asks a service or writes one of the reader's files.
"""

import datetime

from papertaste.context.opening import Part
from papertaste.i18n import Language
from papertaste.learning.results import TrackRecord
from papertaste.reports import inbox, marking
from papertaste.reports.results import Found, Inbox, Marked
from papertaste.search.results import QueryPreview
from papertaste.standards.results import Rulebook


class Reports(Part):
    def inbox(self, day: datetime.date | None = None) -> Inbox:
        """A day's report, by default the latest, with its marks from wherever they were made."""
        with self._open() as context:
            return inbox.inbox(context, day)

    def mark(self, paper: str, score: int, comment: str | None = None) -> Marked:
        """Upgrade (2), keep (1), downgrade (-1) or drop (-2). Its comment stays unless given."""
        with self._open() as context:
            return marking.mark(context, paper, score, comment)

    def comment(self, paper: str, text: str) -> Marked:
        """On a paper with no mark, the comment waits for one."""
        with self._open() as context:
            return marking.mark(context, paper, None, text)

    def undo(self, paper: str) -> Marked:
        """Take back the paper's last mark or comment from here; what it had before counts again."""
        with self._open() as context:
            return marking.undo(context, paper)

    def search(self, words: str, *, reported: bool = False) -> Found:
        """Papers with all the words, from the library or only from those that a report listed."""
        with self._open() as context:
            return inbox.search(context, words, reported=reported)

    def topics(self) -> tuple[str, ...]:
        with self._open() as context:
            return context.settings.topics

    def rulebook(self) -> Rulebook:
        """The rules, and the suggestions as the last sync left them, replayed on today's marks."""
        from papertaste.standards.service import rulebook

        with self._open() as context:
            return rulebook(context)

    def query_preview(self) -> QueryPreview:
        """The next search, with the counts that PubMed has given so far."""
        from papertaste.search.preview import query_preview
        from papertaste.standards.files import current_rules

        with self._open() as context:
            return query_preview(context, current_rules(context))

    def track_record(self, language: Language | None = None) -> TrackRecord:
        """The progress with its chart, and the ideas."""
        from papertaste.learning.viewing import track_record

        with self._open() as context:
            return track_record(context, language or context.settings.language)
