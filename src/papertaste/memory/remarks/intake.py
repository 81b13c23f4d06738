"""Taking the feedback log into the evidence log. Every line goes this way, whoever wrote it."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from papertaste.context import Context
from papertaste.errors import PapertasteError
from papertaste.files import filenames
from papertaste.i18n import Text, problems
from papertaste.memory import messages
from papertaste.memory.remarks.arxiv_cache import cached_papers
from papertaste.memory.remarks.log import Bookmark, read_feedback
from papertaste.memory.remarks.model import Feedback, counted
from papertaste.memory.store import RemarkStore
from papertaste.papers.identity import digest, ids_in, normal_id
from papertaste.papers.model import Paper
from papertaste.store.library import Library
from papertaste.taste.evidence import CONVERSATION, Evidence, in_force

_NAMED_FAULTS = 3
_MOST_LOOKED_UP = 200
OWN_ID = re.compile(r"p-[a-z2-7]+", re.IGNORECASE)


def take_in(context: Context) -> int:
    """Bring the evidence into line with the file, inside a transaction. Tells how much is new."""
    index, path = RemarkStore(context.store), context.layout.feedback_log
    last = index.bookmark()
    if not path.exists():
        if last != Bookmark():
            index.detach()
            index.save_bookmark(Bookmark())
        return 0
    try:
        reading = read_feedback(path, last)
    except PapertasteError as error:
        warn(context, error.message)
        return 0
    report_faults(context, path, reading.bookmark.faults)
    if reading.bookmark != last:
        index.save_bookmark(reading.bookmark)
    changed = list(_changes(context, reading.records, index.lines_after(reading.after_line)))
    _report_deletion(context, changed, is_empty=not reading.after_line and not reading.records)
    concerned = [index.get(one.name if one.kind == "undo" else one.id) for one in changed]
    for one in filter(None, concerned):
        index.flag(one.id)
    papers = dict.fromkeys(one.subject for one in concerned if one and one.kind == "paper")
    return sum(_mirror(context, subject) for subject in papers)


def warn(context: Context, message: Text) -> None:
    """One piece of work may read a file several times, and tells of a fault once."""
    if message not in context.warnings:
        context.warnings.append(message)


def report_faults(context: Context, path: Path, faults: Sequence[tuple[int, Text]]) -> None:
    for line, cause in faults[:_NAMED_FAULTS]:
        warn(context, problems.AT_LINE(path=path, line=line, fault=messages.LINE_LEFT(cause=cause)))
    if (more := len(faults) - _NAMED_FAULTS) > 0:
        warn(context, problems.MORE_FAULTS(path=path, count=more))


def _report_deletion(context: Context, changed: Sequence[Feedback], *, is_empty: bool) -> None:
    """An editor's broken save looks just like a deletion. An empty file is told of until it is not."""
    index = RemarkStore(context.store)
    gone = [one for one in changed if not index.line_of(one.id)]
    edited = {(one.name, one.created_at) for one in set(changed).difference(gone)}
    if deleted := [one.id for one in gone if (one.name, one.created_at) not in edited]:
        index.note_deletion(deleted)
    if count := len(deleted) or (is_empty and len(index.last_deleted())):
        warn(context, messages.LINES_GONE(count=count, path=context.layout.feedback_log))


def _changes(
    context: Context, records: list[tuple[int, Feedback]], known: dict[str, int]
) -> Iterator[Feedback]:
    """Index the lines read, and give the records that are new or gone."""
    index = RemarkStore(context.store)
    read = {one.id: (line, one) for line, one in reversed(records)}
    # A line that is only a copy of an earlier one is not new.
    fresh = [(n, one) for n, one in records if one.id not in known and read[one.id][0] == n]
    fresh = [(line, one) for line, one in fresh if index.line_of(one.id) <= 0]
    unknown = {
        one.name
        for _, one in fresh
        if normal_id("arxiv_id", one.name) and not context.store.library.named(one.name)
    }
    cached = cached_papers(context.layout.root / filenames.ARXIV_CACHE, unknown)
    for line, one in fresh:
        subject = _paper_id(context.store.library, one, cached) if one.kind == "paper" else one.key
        index.add(one := replace(one, subject=subject), line)
        yield one
    for name, line in known.items():
        if name not in read:
            index.move(name, None)
            yield from filter(None, [index.get(name)])
        elif read[name][0] != line:
            index.move(name, read[name][0])


def known_paper(library: Library, name: str, title: str = "") -> Paper | None:
    """The library's paper of this name. A title alone must be that of just one."""
    if paper := library.named(name):
        return paper
    bare = bare_paper(name, title)
    if not ids_in(name) and len(alike := library.titled(bare.title)) == 1:
        return alike[0]
    return library.find(bare) if bare.title else None


def bare_paper(name: str, title: str = "") -> Paper:
    """All that is known of a paper that the library lacks."""
    if ids := ids_in(name):
        return Paper(title, **ids)  # type: ignore[arg-type]
    return Paper(title, id=name.lower()) if OWN_ID.fullmatch(name) else Paper(title or name)


def _paper_id(library: Library, one: Feedback, cached: dict[str, Paper]) -> str:
    paper, bare = known_paper(library, one.name, one.title), bare_paper(one.name, one.title)
    if not paper:
        return library.add(cached.get(one.name, bare))[0].id
    if bare.title and not paper.title:
        library.add(replace(paper, title=bare.title))
    return paper.id


def _mirror(context: Context, subject: str) -> int:
    """Each record is a source of its own, so that withdrawing it leaves the others standing."""
    memory, file = context.store.memory, context.layout.name_of(context.layout.feedback_log)
    everything = memory.evidence_on(subject)
    log = [item for item in everything if item.origin == CONVERSATION]
    logged: dict[str, Evidence] = {}
    for item in log:
        logged.pop(item.source_file, None)
        if item.score is not None:
            logged[item.source_file] = item
    wanted = {
        f"{file}#{one.id}": one for one in counted(RemarkStore(context.store).standing(subject))
    }
    for source in _overruled(everything) - logged.keys():
        wanted.pop(source, None)
    fresh = [
        Evidence(item.subject, None, CONVERSATION, context.now, source_file=source)
        for source, item in logged.items()
        if source not in wanted
    ]
    # After an edit higher up in the file, what follows is logged again: the latest verdict counts.
    kept, in_order = [source for source in logged if source in wanted], True
    for place, (source, one) in enumerate(wanted.items()):
        in_order = in_order and kept[place : place + 1] == [source]
        if not in_order:
            fresh.append(_evidence(one, source, max(0, RemarkStore(context.store).line_of(one.id))))
    memory.append(
        replace(item, evidence_id=f"ev-{digest(subject, item.source_file, item.score, place)}")
        for place, item in enumerate(fresh, len(log))
    )
    return len(fresh)


def _overruled(log: Sequence[Evidence]) -> set[str]:
    """The remarks from before a standing mark. Logged again on their return, they would outvote it."""
    marks = in_force(item for item in log if item.origin != CONVERSATION).values()
    last = max((log.index(mark) for mark in marks if mark.explicit), default=0)
    return {item.source_file for item in log[:last] if item.score is not None}


def _evidence(one: Feedback, source: str, line: int) -> Evidence:
    # A judged reading or citation check is indirect: it never outvotes a verdict on the paper.
    direct = not (one.implicit or one.aspect)
    return Evidence(
        one.subject,
        one.score,
        CONVERSATION,
        one.created_at,
        feedback=f"{one.score:+d}",
        comment=one.reason if direct else "",
        explicit=direct,
        source_file=source,
        source_row=line,
    )


def complete_papers(context: Context) -> None:
    """Ask PubMed and arXiv for the papers lately spoken of that are known only by an identifier."""
    from papertaste.sources.lookup import looked_up

    store = context.store
    recent = RemarkStore(store).recent(_MOST_LOOKED_UP)
    papers = filter(None, map(store.library.get, dict.fromkeys(one.subject for one in recent)))
    bare = [paper for paper in papers if not (paper.abstract or paper.authors)]
    completed = looked_up(context, bare)
    with store.transaction():
        for paper in set(completed) - set(bare):
            store.library.add(paper)
