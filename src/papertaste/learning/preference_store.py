"""Keeping screening_preferences.xlsx up to date, and restoring from it."""

from collections import defaultdict
from dataclasses import replace
from pathlib import Path

from papertaste.context import Blocker, Context
from papertaste.context.saving import saving
from papertaste.errors import PapertasteError
from papertaste.files import disk
from papertaste.files.filenames import PREFERENCES
from papertaste.i18n import problems
from papertaste.learning.preference_book import StoredEvidence, read_preference_book
from papertaste.taste.evidence import Evidence
from papertaste.taste.model import ClusterRecord


def _not_as_written(context: Context, path: Path) -> bool:
    written = context.store.memory.as_written(context.layout.name_of(path))
    return path.exists() and disk.fingerprint(path) != written


def restore(context: Context) -> tuple[int, list[Blocker]]:
    """Take in any evidence that the file holds and the database lacks; tell how much."""
    path, memory = context.layout.kept_file(PREFERENCES), context.store.memory
    if not _not_as_written(context, path):
        return 0, []
    try:
        stored, evaluations = read_preference_book(path)
    except PapertasteError as error:
        context.warnings.append(error.message)
        blockers = [Blocker("preference_store_unreadable", error.message)]
        if not memory.evidence():
            blockers.append(Blocker("preference_not_loaded", problems.PREFERENCES_NOT_LOADED))
        return 0, blockers
    known = {evaluation.id for evaluation in memory.evaluations()}
    memory.save_evaluations(one for one in evaluations if one.id not in known)
    restored = _lacking(context, stored)
    memory.append(item for item, _ in restored)
    members: dict[str, list[Evidence]] = defaultdict(list)
    for item, cluster_id in restored:
        members[cluster_id].append(item)
    records = [
        ClusterRecord(
            cluster_id,
            "interest" if any(item.direction == "positive" for item in items) else "dislike",
            tuple(item.subject for item in items),
        )
        for cluster_id, items in members.items()
        if cluster_id
    ]
    memory.save_clusters("named", [*records, *memory.clusters("named")])
    return len(restored), []


def _lacking(context: Context, stored: list[StoredEvidence]) -> list[tuple[Evidence, str]]:
    log = context.store.memory.evidence()
    known = {item.evidence_id for item in log}
    latest = {item.subject: item.created_at for item in log}
    lacking = []
    for one in stored:
        if one.evidence.evidence_id not in known:
            known.add(one.evidence.evidence_id)
            library = context.store.library
            paper = library.get(one.paper.id) or library.add(one.paper)[0]
            # Appending it would let an older verdict outvote one given since.
            if one.evidence.created_at >= latest.get(paper.id, ""):
                lacking.append((replace(one.evidence, subject=paper.id), one.cluster_id))
    return lacking


def save(context: Context, content: bytes) -> Path | None:
    """Write the file, first setting aside a version that someone else made. None if it is open."""
    path = context.layout.kept_file(PREFERENCES)
    try:
        if disk.is_open_elsewhere(path):
            raise disk.FileInUseError(problems.FILE_IN_USE(path=path))
        if _not_as_written(context, path):
            copy = disk.set_aside(path)
            context.warnings.append(problems.STORE_SET_ASIDE(path=path, copy=copy.name))
        with saving(context, path, content):
            name = context.layout.name_of(path)
            context.store.memory.save_written(name, disk.fingerprint_of(content))
    except disk.FileInUseError:
        context.warnings.append(problems.STORE_IS_OPEN(path=path))
        return None
    return path
