"""The results of feedback on recurring tasks."""

from dataclasses import dataclass

from papertaste.i18n import Text
from papertaste.tasks import messages
from papertaste.tasks.model import Kind, Severity, Status


@dataclass(frozen=True)
class Question:
    """`name` is also the argument that takes the answer. With no options, it is free text."""

    name: str
    text: Text
    options: dict[str, Text]


@dataclass(frozen=True)
class OpenIssue:
    id: int
    why: Text
    how: Text
    what: Text
    severity: Severity
    iterations: int
    cap: int
    repeated: bool
    research: Text | None
    remedies: tuple[Text, ...]


@dataclass(frozen=True)
class Standing:
    context: str
    completions: int
    streak: int
    target: int
    learned: bool
    issues: tuple[OpenIssue, ...]

    @property
    def headline(self) -> Text:
        pattern = messages.STANDING_LEARNED if self.learned else messages.STANDING
        return pattern(name=self.context, streak=self.streak, target=self.target)


@dataclass(frozen=True)
class Reply(Standing):
    """`ask` is what to say to the user now, and `questions` is the same as data."""

    ask: Text | None
    questions: tuple[Question, ...]
    notes: tuple[Text, ...]
    summary: Text | None = None  # what an issue taught, when it has reached its cap


@dataclass(frozen=True)
class LessonView:
    id: int
    context: str
    kind: Kind
    status: Status
    text: Text
    times: int
    said_at: str
    superseded_by: int | None


@dataclass(frozen=True)
class Guidance(Standing):
    """`lessons` are those in the brief. With `borrowed_from`, they are that task's."""

    brief: Text
    lessons: tuple[LessonView, ...]
    borrowed_from: str | None
    ask: None = None  # nothing is ever asked before a task
