"""Finds tasks with similar names, so that a new task can borrow their lessons."""

from collections.abc import Iterable

from papertaste.papers.stop_words import GRAMMAR
from papertaste.tasks.model import Task
from papertaste.tasks.text_matching import stem_words

# Words about timing are ignored: "daily backup" and "daily report" are unrelated tasks.
_TIMING_WORDS = frozenset(
    """
    hourly daily nightly weekly monthly quarterly yearly annual morning evening cron job task run
    每日 每天 每周 每月 每年 每晚 季度 年度 月度 定时 任务
    """.split()
)
_MIN_SIMILARITY = 0.5


def find_similar_tasks(name: str, others: Iterable[Task]) -> list[Task]:
    """Return the tasks whose names share at least half their words with `name`, best first."""
    name_words = _subject_words(name)

    def similarity(other: Task) -> float:
        other_words = _subject_words(other.name)
        return 2 * len(name_words & other_words) / (len(name_words) + len(other_words) or 1)

    similar = (other for other in others if similarity(other) >= _MIN_SIMILARITY)
    return sorted(similar, key=lambda other: (similarity(other), other.streak), reverse=True)


def _subject_words(name: str) -> set[str]:
    return {word for word in stem_words(name) if not word.isdigit()} - _TIMING_WORDS - GRAMMAR
