"""What the review page needs beside the reports: waiting comments, and search."""

from collections.abc import Iterator, Sequence

from papertaste.papers.model import Paper
from papertaste.store.database import Store
from papertaste.store.notes import Notes
from papertaste.store.records import stored_paper

_WAITING = "comment without a mark"
_TRANSLATION = (
    "(SELECT json_extract(value, '$') FROM notes WHERE topic = 'translation' AND key = papers.id)"
)
_COMMENTS = (
    "(SELECT group_concat(comment, ' ') FROM evidence_log WHERE subject = papers.id"
    " OR subject IN (SELECT id FROM papers AS part WHERE part.part_of = papers.id))"
)
_IN_A_REPORT = "id IN (SELECT coalesce(part_of, id) FROM listings JOIN papers ON id = paper_id)"


class InboxStore:
    def __init__(self, store: Store) -> None:
        self._sql, self._notes = store.connection.execute, Notes(store.connection)

    def waiting_comment(self, paper_id: str) -> str:
        """A comment is evidence only together with a mark, so until then it is kept here."""
        return self._notes.get(_WAITING, paper_id) or ""

    def save_waiting_comment(self, paper_id: str, comment: str) -> None:
        self._notes.set(_WAITING, paper_id, comment)

    def containing(
        self, words: Sequence[str], *, in_title: bool, reported: bool
    ) -> Iterator[tuple[Paper, str]]:
        """The papers that may hold all the words, the newest first, with the text kept beside each.

        It is a scan: that costs imports nothing, is never out of date, and finds any Chinese word.
        """
        own = "json_extract(record, '$.title')" if in_title else "record"
        beside = f"coalesce({_TRANSLATION}, '')"
        beside += "" if in_title else f" || ' ' || coalesce({_COMMENTS}, '')"
        conditions = ["part_of IS NULL", *[_IN_A_REPORT] * reported]
        conditions += [
            f"(record LIKE ?{n} AND {own} LIKE ?{n} OR {beside} LIKE ?{n})"
            for n in range(1, len(words) + 1)
        ]
        rows = self._sql(
            f"SELECT record, {beside} FROM papers WHERE {' AND '.join(conditions)}"
            " ORDER BY rowid DESC",
            list(map(_pattern, words)),
        )
        return ((stored_paper(record), text) for record, text in rows)


def _pattern(word: str) -> str:
    """LIKE ignores case in ASCII only, so any other letter that has a case matches anything."""
    return "%{}%".format("".join(c if c.isascii() or c.lower() == c.upper() else "_" for c in word))
