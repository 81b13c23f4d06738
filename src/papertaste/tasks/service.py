"""Feedback on recurring tasks."""

from collections.abc import Iterator
from contextlib import contextmanager

from papertaste.context import Context
from papertaste.context.opening import Part
from papertaste.errors import PapertasteError
from papertaste.files import filenames
from papertaste.settings.model import change_settings, read_settings
from papertaste.tasks import messages, steps, views
from papertaste.tasks.model import CAPS, Entry, Lesson, Severity, Task
from papertaste.tasks.results import Guidance, LessonView, Question, Reply, Standing
from papertaste.tasks.store import TaskStore

_REVIEWED = 5  # of each task; nobody remembers older outputs well enough to judge them


class Tasks(Part):
    """A task is named by its context, such as "weekly report". Case and spacing do not count.

    Nothing here takes the workspace's lock: each change is one short transaction.
    """

    @contextmanager
    def _changing(self, *, keep: bool = True) -> Iterator[Context]:
        with self._open() as opened, opened.store.transaction(keep=keep):
            yield opened

    def done(self, context: str, event: str | None = None) -> Reply:
        """Record a completion. The same `event` is recorded, and asked about, only once."""
        with self._changing() as opened:
            return steps.complete(opened, context, event)

    def due(self, context: str, event: str | None = None) -> tuple[Question, ...]:
        """What `done` would ask, and then `good`. Nothing is recorded."""
        with self._changing(keep=False) as opened:
            first = steps.complete(opened, context, event).questions
            return first and first + steps.approve(opened, context, "", None).questions

    def good(self, context: str, liked: str = "", *, completion: int | None = None) -> Reply:
        """Approve a completion, by default the last. A second call only adds what was good."""
        with self._changing() as opened:
            return steps.approve(opened, context, liked, completion)

    def improve(
        self,
        context: str,
        why: str = "",
        how: str = "",
        what: str = "",
        *,
        example: str = "",
        severity: Severity | None = None,
        completion: int | None = None,
        dry_run: bool = False,
    ) -> Reply:
        """Record a complaint. Each answer is an option or free text; with none, they are asked for."""
        if severity is not None and severity not in CAPS:
            raise PapertasteError(messages.BAD_SEVERITY(word=severity))
        with self._changing(keep=not dry_run) as opened:
            return steps.complain(opened, context, (why, how, what), example, severity, completion)

    @staticmethod
    def question(name: str) -> Question:
        """One of verdict, liked, why, how, what, example and severity."""
        return views.question(name)

    def guidance(self, context: str) -> Guidance:
        """The brief to read before doing the task."""
        with self._open() as opened:
            return views.guidance(opened, steps.find(opened, context))

    def unanswered(self) -> list[Entry]:
        """Each task's latest completions since its last answer, oldest first."""
        with self._open() as opened:
            log, target = TaskStore(opened.store), opened.settings.good_approval_target
            return [
                entry
                for task in log.all()
                for entry in log.history(task, _REVIEWED, "done", "done_quietly")
                if entry.completion > task.answered
                and (entry.what == "done" or task.streak < target)
            ]

    def skip(self, context: str, completion: int) -> None:
        """Take a completion off the unanswered ones, with no verdict."""
        with self._changing() as opened:
            steps.skip(opened, context, completion)

    def contexts(self) -> list[Standing]:
        with self._open() as opened:
            return [views.standing(opened, task) for task in TaskStore(opened.store).all()]

    def history(self, context: str, limit: int = 50) -> list[Entry]:
        """The latest completions and answers, oldest first."""
        with self._open() as opened:
            return TaskStore(opened.store).history(_known_task(opened, context), limit)

    def lessons(self, context: str | None = None) -> list[LessonView]:
        """One task's lessons or all tasks', including the superseded ones."""
        with self._open() as opened:
            log = TaskStore(opened.store)
            tasks = log.all() if context is None else [_known_task(opened, context)]
            return [views.lesson_view(task, one) for task in tasks for one in log.lessons(task)]

    def edit(self, lesson_id: int, text: str) -> LessonView:
        """Reword a lesson. For an issue, the text replaces how it should improve."""
        with self._changing() as opened:
            task, lesson = _known_lesson(opened, lesson_id)
            text = steps.sample(text) if lesson.kind == "example" else steps.remark(text)
            if not text:
                raise PapertasteError(messages.BLANK_LESSON(id=lesson_id))
            book = steps.notebook(opened, task)
            lesson = book.reword(lesson, text)
            TaskStore(opened.store).save_lessons(task, book.changed.values())
            return views.lesson_view(task, lesson)

    def forget(self, lesson_id: int) -> LessonView:
        """Remove a lesson, and return what it said."""
        with self._changing() as opened:
            task, lesson = _known_lesson(opened, lesson_id)
            TaskStore(opened.store).forget(lesson)
            return views.lesson_view(task, lesson)

    def target(self, approvals: int | None = None) -> int:
        """How many approvals in a row count as learned. Give a number to change it."""
        path = self._open.root / filenames.SETTINGS
        if approvals is None:
            return read_settings(path).good_approval_target
        return change_settings(path, good_approval_target=approvals).good_approval_target


def _known_task(opened: Context, context: str) -> Task:
    task = steps.find(opened, context)
    if not task.completions:
        raise PapertasteError(messages.UNKNOWN_TASK(name=task.name))
    return task


def _known_lesson(opened: Context, lesson_id: int) -> tuple[Task, Lesson]:
    if found := TaskStore(opened.store).lesson(lesson_id):
        return found
    raise PapertasteError(messages.UNKNOWN_LESSON(id=lesson_id))
