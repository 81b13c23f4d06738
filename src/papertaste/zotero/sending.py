"""Sending the kept papers to a Zotero collection. Only new items and notes are ever written."""

import re
import secrets
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Literal
from urllib.parse import quote

from papertaste.context import Context
from papertaste.errors import PapertasteError
from papertaste.i18n import Text
from papertaste.learning import preference_store
from papertaste.papers.model import Paper
from papertaste.papers.text import clean, shortened
from papertaste.ranking.messages import GRADES
from papertaste.ranking.model import grade_of
from papertaste.sources.http import ServiceError
from papertaste.taste.evidence import Evidence, in_force
from papertaste.taste.verdicts import VERDICTS
from papertaste.zotero import items, messages
from papertaste.zotero.api import MOST_WRITTEN, Written, ZoteroApi
from papertaste.zotero.reading import collection_named, collections, top_items, zotero
from papertaste.zotero.results import Sent, SentPaper

_LONGEST_COLLECTION_NAME = 255

State = Literal["sent", "present", "removed", "failed"]


@dataclass
class _Kept:
    paper: Paper
    verdict: Evidence
    state: State = "sent"
    key: str = ""
    is_ours: bool = True  # papertaste made its item, and so may put a note under it
    fault: Text | None = None

    def view(self) -> SentPaper:
        return SentPaper(self.paper.id, self.paper.title, self.key or None, self.fault)


def send(context: Context, name: str, *, dry_run: bool, again: bool) -> Sent:
    if not 0 < len(name := clean(name)) <= _LONGEST_COLLECTION_NAME:
        raise PapertasteError(messages.BAD_NAME(limit=_LONGEST_COLLECTION_NAME))
    kept = _kept(context)
    with zotero(context) as api:
        if not (api.access.key or api.access.is_local or dry_run):
            raise ServiceError(messages.NO_KEY)
        known = collections(api)
        target = collection_named(name, known)
        if not target and re.fullmatch(rf"(?=.*\d)[{items.KEY_LETTERS}]{{8}}", name):
            raise PapertasteError(messages.NO_COLLECTION(name=name))
        sender = _Sender(context, api, again)
        if kept:
            sender.locate(kept)
        new = [one for one in kept if one.state == "sent"]
        if new and not dry_run:
            sender.send_papers(new, target.key if target else _create_collection(api, name, known))
        uncommented = sender.uncommented(kept)
        comments = len(uncommented) if dry_run else sender.send_comments(uncommented)

    def those(state: State) -> tuple[SentPaper, ...]:
        return tuple(one.view() for one in kept if one.state == state)

    return Sent(
        collection=target.path if target else name,
        created_collection=bool(new) and not target,
        dry_run=dry_run,
        sent=those("sent"),
        comments=comments,
        present=those("present"),
        removed=those("removed"),
        failed=tuple(one.view() for one in kept if one.fault),
        warnings=tuple(context.warnings),
    )


def _kept(context: Context) -> list[_Kept]:
    with context.store.transaction():
        preference_store.restore(context)
        papers, verdicts = context.store.library.rated(), in_force(context.store.memory.evidence())
    return [
        _Kept(papers[subject], verdict)
        for subject, verdict in verdicts.items()
        if verdict.direction == "positive" and subject in papers
    ]


def _create_collection(api: ZoteroApi, path: str, known: Sequence[items.Collection]) -> str:
    """In "Thesis/New", Thesis is the parent if there is such a collection."""
    above, _, name = path.rpartition("/")
    parent = collection_named(above, known) if above and name else None
    collection = {
        "key": items.key_for(secrets.token_hex()),
        "name": name if parent else path,
        "parentCollection": parent.key if parent else False,
    }
    (written,) = api.create("collections", [collection])
    if written.fault:
        raise ServiceError(
            messages.COLLECTION_NOT_MADE(name=shortened(path, 100), cause=written.fault)
        )
    return written.key


class _Sender:
    def __init__(self, context: Context, api: ZoteroApi, again: bool) -> None:
        self._context, self._api, self._library = context, api, context.store.library
        self._earlier = set() if again else self._library.sent.to(api.access.library)
        self._outage: Text | None = None

    def locate(self, kept: Sequence[_Kept]) -> None:
        """Zotero itself is asked what it has, so no memory of ours is needed to avoid a duplicate."""
        waiting = {one.paper.id: one for one in kept}
        for item in top_items(self._api, includeTrashed="1"):
            if not (record := items.paper_of(item.data)):
                continue
            paper = (record.id and self._library.get(record.id)) or self._library.find(record)
            if paper and (one := waiting.pop(paper.id, None)):
                one.state, one.key = "present", item.key
                one.is_ours = bool(record.id) and not item.data.get("deleted")
        for paper_id, one in waiting.items():
            if (paper_id, "") in self._earlier:
                one.state = "removed"

    def send_papers(self, new: Sequence[_Kept], collection: str) -> None:
        objects = [items.item_of(one.paper, collection, self._labels(one)) for one in new]
        for one, written in zip(new, self._create(objects), strict=True):
            one.key, one.fault, one.is_ours = written.key, written.fault, written.is_new
            one.state = "failed" if written.fault else "sent" if written.is_new else "present"
        self._record([(one.paper.id, "") for one in new if one.key])

    def _labels(self, one: _Kept) -> list[str]:
        labels = [VERDICTS[one.verdict.score or 1]]
        arrivals = self._context.store.arrivals
        if (arrival := arrivals.of(one.paper.id)) and arrival.day:
            labels.append(GRADES[arrivals.grade_shown(one.paper.id) or grade_of(arrival.score)])
        if one.paper.retracted:
            labels.append(messages.RETRACTED_TAG)
        return [label.pick(self._context.settings.language) for label in labels]

    def uncommented(self, kept: Sequence[_Kept]) -> list[_Kept]:
        return [
            one
            for one in kept
            if one.verdict.comment.strip() and one.is_ours
            if one.state == "sent" or (one.state == "present" and not self._has_note(one))
        ]

    def _has_note(self, one: _Kept) -> bool:
        if (one.paper.id, one.verdict.comment) in self._earlier or self._outage:
            return True  # after an outage it is left to the next send
        note = items.note_of(one.verdict.comment, one.key)
        children = self._api.read(f"items/{quote(one.key, safe='')}/children", dict)
        return any(c.key == note["key"] or c.data.get("note") == note["note"] for c in children)

    def send_comments(self, kept: Sequence[_Kept]) -> int:
        results = list(self._create([items.note_of(one.verdict.comment, one.key) for one in kept]))
        for one, written in zip(kept, results, strict=True):
            one.fault = messages.COMMENT_NOT_SENT(cause=written.fault) if written.fault else None
        self._record([(one.paper.id, one.verdict.comment) for one in kept if not one.fault])
        return sum(written.is_new for written in results)

    def _create(self, objects: Sequence[items.Item]) -> Iterator[Written]:
        """Once Zotero has failed a whole request, the rest are not tried."""
        for start in range(0, len(objects), MOST_WRITTEN):
            batch = objects[start : start + MOST_WRITTEN]
            try:
                results = [] if self._outage else self._api.create("items", batch)
            except ServiceError as error:
                results, self._outage = [], error.message
            yield from results or [Written(fault=self._outage)] * len(batch)

    def _record(self, sendings: list[tuple[str, str]]) -> None:
        with self._context.store.transaction():
            self._library.sent.record(self._api.access.library, sendings)
