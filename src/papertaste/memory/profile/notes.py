"""Carrying new and withdrawn feedback over to the ideas and the profile."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property, lru_cache

from papertaste.context import Context
from papertaste.errors import PapertasteError
from papertaste.i18n import Text
from papertaste.memory import messages
from papertaste.memory.ideas.book import open_ideas, retally
from papertaste.memory.ideas.log import IdeaLog
from papertaste.memory.profile import wording
from papertaste.memory.profile.file import read_profile, saving_profile
from papertaste.memory.profile.model import Note, Section, Shelved
from papertaste.memory.profile.promotion import Condition, Promotion, Said, promotion
from papertaste.memory.remarks.intake import warn
from papertaste.memory.remarks.model import Feedback, verdict
from papertaste.memory.store import RemarkStore
from papertaste.papers.text import shortened, subject_terms
from papertaste.taste.evidence import CONVERSATION
from papertaste.taste.model import Cluster

RECENT = 200  # the records that are searched for a pattern
_MOST_AT_ONCE = 20  # a log that is adopted whole does not flood the profile
_KEPT_TITLES = 300
# A server weighs the same recent records for every remark; each works out its themes once.
_said = lru_cache(maxsize=2 * RECENT)(Said)


@dataclass
class Settled:
    written: list[tuple[Note, Section, Condition]] = field(default_factory=list)
    retired: list[Note] = field(default_factory=list)


def settle(context: Context, clusters: Sequence[Cluster] | None = None) -> Settled:
    """Call it inside a transaction. A file that cannot be written is tried again the next time."""
    index = RemarkStore(context.store)
    pending = index.take_pending()
    if not pending and clusters is None:
        return Settled()
    editor = _Editor(context)
    try:
        if ideas := {one.subject for one in pending if one.kind == "idea"}:
            retally(context, editor.ideas, ideas)
        editor.follow(pending)
        if clusters is not None:
            editor.follow_clusters(clusters)
        with saving_profile(context, editor.profile):
            for name, noted in editor.noted.items():
                index.save_noted(name, noted)
            if editor.shelf_changed:
                index.save_shelf(editor.shelf)
    except PapertasteError as error:
        warn(context, error.message)
        for one in pending:
            index.flag(one.id)
        return Settled()
    return editor.done


class _Editor:
    def __init__(self, context: Context) -> None:
        self.context, self.index = context, RemarkStore(context.store)
        self.profile = read_profile(context)
        self.noted: dict[str, bool] = {}
        self.done = Settled()
        self.shelf_changed = False

    @cached_property
    def shelf(self) -> list[Shelved]:
        return self.index.shelf()

    @cached_property
    def ideas(self) -> IdeaLog:
        return open_ideas(self.context)

    @cached_property
    def recent(self) -> list[Said]:
        """The verdict on each subject lately spoken of, the oldest first."""
        by_subject: dict[tuple[str, str], list[Feedback]] = {}
        for one in self.index.recent(RECENT):
            place = one.subject, one.aspect
            by_subject[place] = [*by_subject.pop(place, []), one]
        return list(map(self._with_subject, filter(None, map(verdict, by_subject.values()))))

    @cached_property
    def cherished(self) -> set[str]:
        store = self.context.store
        kept = filter(None, map(store.library.get, store.memory.lately_kept(_KEPT_TITLES)))
        own = (line for section, line, _ in self.profile.entries() if section == "interests")
        texts = [*self.context.settings.topics, *own, *(paper.title for paper in kept)]
        return {term for text in texts for term in subject_terms(text)}

    def _with_subject(self, one: Feedback) -> Said:
        if one.kind == "paper" and (paper := self.context.store.library.get(one.subject)):
            return _said(one, paper.title, paper.abstract)
        if one.kind == "idea" and (idea := self.ideas.ideas.get(one.subject)):
            return _said(one, idea.title, idea.summary)
        return _said(one, one.title)

    def follow(self, changed: Sequence[Feedback]) -> None:
        gone = {one.id for one in changed if not self.index.stands(one.id)}
        subjects = {one.subject for one in changed}
        back = self._put_back({one.id for one in changed} - gone)
        shaken = list(self._retire(gone, subjects))
        fresh = {one.id for one in changed[-_MOST_AT_ONCE:]} - gone - back
        # What is left of a note's evidence may still earn one.
        fresh.update(name for note in shaken for name in note.evidence)
        for place, said in enumerate(self.recent if fresh else ()):
            if said.feedback.id in fresh:
                self._consider(said, self.recent[:place])

    def _put_back(self, arrived: set[str]) -> set[str]:
        """Return to the profile the notes whose evidence is all there again, and give its ids."""
        due = [
            one
            for one in self.shelf
            if arrived.intersection(one.note.evidence)
            and all(map(self.index.stands, one.note.evidence))
        ]
        for one in sorted(due, key=lambda one: one.note.line):
            self.shelf.remove(one)
            self.shelf_changed = True
            note, present = one.note, self.profile.notes
            if struck := next((other for other in present if other.text == note.text), None):
                self.profile.strike(struck, note.fate)
            elif note.fate or all(other.fate or other.name != note.name for other in present):
                self.profile.put_back(one)
            if not note.fate:
                self._supersede(note)
                self.noted[note.name] = True
        return {name for one in due for name in one.note.evidence}

    def _retire(self, gone: set[str], subjects: set[str]) -> Iterator[Note]:
        """Take back the notes whose evidence was withdrawn, or reversed by a later verdict."""
        reversed_by = {}
        for subject in subjects:
            records = self.index.standing(subject)
            for one in records:
                last = verdict([other for other in records if other.aspect == one.aspect])
                if last and last.sign * one.sign < 0:
                    reversed_by[one.id] = last.id
        # From the foot of the file up, so that removing a line moves none that is yet to come.
        for note in reversed(self.profile.notes):
            if gone.intersection(note.evidence):
                self._withdraw(note)
                yield note
            elif note.fate and gone.intersection(note.superseded_by):
                self.profile.strike(note, "")
                self.noted[note.name] = True
            elif not note.fate and (
                later := [reversed_by[n] for n in note.evidence if n in reversed_by]
            ):
                self._strike(
                    note, messages.SUPERSEDED(day=self.context.today, ids=", ".join(later))
                )
                yield note

    def _withdraw(self, note: Note) -> None:
        if all(one.note.text != note.text for one in self.shelf):
            self.shelf.append(Shelved(note, self.profile.section_of(note)))
            self.shelf_changed = True
        if note.is_edited:  # the reader's words stay in sight
            self._strike(note, messages.WITHDRAWN(day=self.context.today))
            return
        self.profile.remove(note)
        if not note.fate:
            self.noted[note.name] = False
            self.done.retired.append(note)

    def _strike(self, note: Note, fate: Text) -> None:
        self.profile.strike(note, fate.pick(self.context.settings.language))
        self.noted[note.name] = False
        self.done.retired.append(note)

    def _consider(self, said: Said, earlier: Sequence[Said]) -> None:
        found = promotion(said, earlier)
        if found and len(found.support) > 1 and said.feedback.sign < 0:
            found = promotion(said, earlier, self.cherished)
        if not found:
            return
        context = self.context
        note = wording.note_for(found, context.today, context.settings.language)
        standing = [other for other in self.profile.notes if not other.fate]
        self._supersede(note)
        if not self._is_written(note, found, standing):
            section = wording.section_for(found)
            self._add(note, section)
            self.done.written.append((note, section, found.condition))
            if line := wording.own_line(self.profile, note, -note.sign):
                warn(
                    context,
                    messages.OWN_LINE_DIFFERS(
                        words=shortened(line, 80), path=context.layout.interests
                    ),
                )

    def _supersede(self, note: Note) -> None:
        fate = messages.SUPERSEDED(day=self.context.today, ids=", ".join(note.evidence))
        for other in self.profile.notes:
            if not other.fate and other.sign != note.sign and wording.same_theme(note, other):
                self._strike(other, fate)

    def _is_written(self, note: Note, found: Promotion, standing: Sequence[Note]) -> bool:
        if found.condition in ("asked_to_remember", "never_again"):
            return any(other.name == note.name for other in standing)
        covered = any(wording.covers(other, note) for other in standing)
        return (
            covered
            or self._was_noted(note)
            or bool(wording.own_line(self.profile, note, note.sign))
        )

    def _was_noted(self, note: Note) -> bool:
        return self.noted.get(note.name, self.index.was_noted(note.name))

    def _add(self, note: Note, section: Section) -> None:
        self.profile.add(note, section)
        self.noted[note.name] = True

    def follow_clusters(self, clusters: Sequence[Cluster]) -> None:
        context = self.context
        stable = {
            cluster.cluster_id: cluster
            for cluster in clusters
            if cluster.status == "stable"
            and cluster.is_active
            and any(sample.evidence.origin != CONVERSATION for sample in cluster.samples)
        }
        notes = {note.key: note for note in self.profile.notes if note.key.startswith("cl-")}
        for name, note in notes.items():
            if name not in stable and not note.fate:
                self._strike(note, messages.NO_LONGER_STABLE(day=context.today))
            elif name in stable and note.fate and not self._was_noted(note):
                self.profile.strike(note, "")
                self.noted[note.name] = True
        for name, cluster in stable.items():
            note = wording.cluster_note(cluster, context.today, context.settings.language)
            if name not in notes and not self._was_noted(note):
                self._add(note, "interests" if note.sign > 0 else "dislikes")
