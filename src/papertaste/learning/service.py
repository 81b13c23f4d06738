"""View and change interests."""

from collections.abc import Iterator
from contextlib import contextmanager

from papertaste.context.opening import Part
from papertaste.errors import PapertasteError
from papertaste.i18n import Text
from papertaste.learning import interest_changes, viewing
from papertaste.learning.interests import Editor
from papertaste.learning.results import InterestChange, InterestList, Overview
from papertaste.papers.text import shortened
from papertaste.reports.inbox import build_entries
from papertaste.reports.results import Group
from papertaste.taste.interest_messages import NO_SUCH_INTEREST
from papertaste.taste.model import DIRECTLY
from papertaste.taste.preferences import preference_of


class Interests(Part):
    """The reader's interests. Refer to an interest by its id, its name or a part of its name."""

    def overview(self) -> Overview:
        """Return what has been learned. Unlike `Workspace.taste`, it writes no workbook."""
        with self._open() as context:
            beliefs = viewing.load_beliefs(context)
        evaluations = (
            evaluation
            for evaluation in beliefs.evaluations
            if not evaluation.withdrawn and evaluation.occasion != DIRECTLY
        )
        views = tuple(preference_of(cluster).view() for cluster in beliefs.clusters)
        return Overview(beliefs.summary, views, tuple(evaluations), tuple(context.warnings))

    def papers(self, cluster_id: str) -> Group:
        """Return the papers in a cluster as last computed. Those with comments come first."""
        with self._open() as context:
            clusters = context.store.learning.clusters("named")
            record = next(
                (cluster for cluster in clusters if cluster.cluster_id == cluster_id), None
            )
            if not record:
                for interest in viewing.load_beliefs(context).unmarked:
                    if interest.cluster_id == cluster_id:
                        return Group(interest.name, ())
                raise PapertasteError(NO_SUCH_INTEREST(name=shortened(cluster_id, 80)))
            papers = {p.id: p for p in map(context.store.library.get, record.subjects) if p}
            inbox_papers = build_entries(context, list(papers.values()))
            ordered = sorted(
                inbox_papers, key=lambda e: (not e.verdict.comment, -(e.verdict.score or 0))
            )
            return Group(Text(*record.name), tuple(ordered))

    def all(self) -> InterestList:
        """Return every interest, typed or discovered, with those that were set aside."""
        with self._open() as context:
            interests = viewing.load_beliefs(context).interests
        views = tuple(preference_of(interest).view() for interest in interests)
        return InterestList(views, tuple(context.warnings))

    def add(self, topic: str) -> InterestChange:
        """Follow a topic. It takes over the kept papers that fit it."""
        with self._edit() as editor:
            return editor.add(topic)

    def reword(self, name: str, topic: str) -> InterestChange:
        """Search for an interest by other words. It keeps its id and its papers."""
        with self._edit() as editor:
            return editor.reword(name, topic)

    def rename(self, name: str, new_name: str = "") -> InterestChange:
        """Rename an interest. With no new name, restore the learned name."""
        with self._edit() as editor:
            return editor.rename(name, new_name)

    def merge(self, name: str, other: str) -> InterestChange:
        """Give the first interest the topics, papers and share of the other."""
        with self._edit() as editor:
            return editor.merge(name, other)

    def split(self, name: str, words: str = "") -> InterestChange:
        """Make a new interest of the keeps that have these words. With none, split by subject."""
        with self._edit() as editor:
            return editor.split(name, words)

    def move(self, paper: str, name: str) -> InterestChange:
        """Move a kept paper to an interest."""
        with self._edit() as editor:
            return editor.move(paper, name)

    def share(self, name: str, percent: float | None) -> InterestChange:
        """Give an interest a percentage of each report. With None, its papers' scores decide."""
        with self._edit() as editor:
            return editor.share(name, percent)

    def mute(self, name: str) -> InterestChange:
        """Rank an interest's papers lower and reserve no places for them. It is still searched."""
        with self._edit() as editor:
            return editor.silence(name, "mute")

    def pause(self, name: str) -> InterestChange:
        """Stop searching for an interest and rank its papers low, until it is restored."""
        with self._edit() as editor:
            return editor.pause(name)

    def retire(self, name: str) -> InterestChange:
        """Stop searching for and learning from an interest, until restored or 3 more are kept."""
        with self._edit() as editor:
            return editor.silence(name, "retire")

    def remove(self, name: str) -> InterestChange:
        """Retire an interest, and delete its topics from the settings. Its marks stay."""
        with self._edit() as editor:
            return editor.remove(name)

    def restore(self, name: str) -> InterestChange:
        """Undo `mute`, `pause` or `retire`."""
        with self._edit() as editor:
            return editor.silence(name, None)

    def undo(self) -> InterestChange:
        """Undo the last change made here. The last 20 can be undone, one by one."""
        with self._open(exclusive=True) as context:
            return interest_changes.undo(context)

    @contextmanager
    def _edit(self) -> Iterator[Editor]:
        with self._open(exclusive=True) as context:
            yield Editor(context)
