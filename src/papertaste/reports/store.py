"""Database access for the review page: comments that have no mark yet, and search."""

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
        """Return the comment on an unmarked paper. It becomes evidence when the paper is marked."""
        return self._notes.get(_WAITING, paper_id) or ""

    def save_waiting_comment(self, paper_id: str, comment: str) -> None:
        self._notes.set(_WAITING, paper_id, comment)

    def find_candidates(
        self, words: Sequence[str], *, in_title: bool, reported: bool
    ) -> Iterator[tuple[Paper, str]]:
        """Yield papers that may contain all the words, newest first, with their extra text.

        The extra text is the translated title and, unless `in_title`, the comments. A table scan is
        used because it does not slow imports, is never out of date, and finds any Chinese word.
        """
        record_text = "json_extract(record, '$.title')" if in_title else "record"
        extra_text = f"coalesce({_TRANSLATION}, '')"
        extra_text += "" if in_title else f" || ' ' || coalesce({_COMMENTS}, '')"
        conditions = ["part_of IS NULL", *[_IN_A_REPORT] * reported]
        conditions += [
            f"(record LIKE ?{n} AND {record_text} LIKE ?{n} OR {extra_text} LIKE ?{n})"
            for n in range(1, len(words) + 1)
        ]
        rows = self._sql(
            f"SELECT record, {extra_text} FROM papers WHERE {' AND '.join(conditions)}"
            " ORDER BY rowid DESC",
            list(map(_pattern, words)),
        )
        return ((stored_paper(record), text) for record, text in rows)


def _pattern(word: str) -> str:
    """Build a LIKE pattern. LIKE ignores case only in ASCII, so other cased letters become `_`."""
    return "%{}%".format("".join(c if c.isascii() or c.lower() == c.upper() else "_" for c in word))
