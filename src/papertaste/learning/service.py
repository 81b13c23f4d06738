"""View, rename, mute and retire interests."""

from papertaste.context.opening import Part
from papertaste.errors import PapertasteError
from papertaste.i18n import Text
from papertaste.learning import interests, viewing
from papertaste.learning.results import InterestChange, Overview
from papertaste.papers.text import shortened
from papertaste.reports.inbox import build_entries
from papertaste.reports.results import Group
from papertaste.taste.interest_messages import NO_SUCH_INTEREST
from papertaste.taste.model import DIRECTLY


class Interests(Part):
    """The reader's interests. Refer to an interest by its cluster's id or by its name."""

    def overview(self) -> Overview:
        """Return what has been learned. Unlike `Workspace.taste`, it writes no workbook."""
        with self._open() as context:
            beliefs = viewing.load_beliefs(context)
        evaluations = (
            evaluation
            for evaluation in beliefs.evaluations
            if not evaluation.withdrawn and evaluation.occasion != DIRECTLY
        )
        views = tuple(preference.view() for preference in beliefs.preferences)
        return Overview(beliefs.summary, views, tuple(evaluations), tuple(context.warnings))

    def papers(self, cluster_id: str) -> Group:
        """Return the papers in a cluster as last computed. Those with comments come first."""
        with self._open() as context:
            clusters = context.store.learning.clusters("named")
            record = next(
                (cluster for cluster in clusters if cluster.cluster_id == cluster_id), None
            )
            if not record:
                raise PapertasteError(NO_SUCH_INTEREST(name=shortened(cluster_id, 80)))
            papers = {p.id: p for p in map(context.store.library.get, record.subjects) if p}
            inbox_papers = build_entries(context, list(papers.values()))
            ordered = sorted(
                inbox_papers, key=lambda e: (not e.verdict.comment, -(e.verdict.score or 0))
            )
            return Group(Text(*record.name), tuple(ordered))

    def rename(self, name: str, new_name: str = "") -> InterestChange:
        """Rename an interest. With no new name, restore the learned name."""
        with self._open(exclusive=True) as context:
            return interests.rename(context, name, new_name)

    def mute(self, name: str) -> InterestChange:
        """Rank an interest's papers lower and reserve no places for them. It is still searched."""
        with self._open(exclusive=True) as context:
            return interests.silence(context, name, "mute")

    def retire(self, name: str) -> InterestChange:
        """Stop searching for and learning from an interest, until restored or 3 more are kept."""
        with self._open(exclusive=True) as context:
            return interests.silence(context, name, "retire")

    def restore(self, name: str) -> InterestChange:
        """Undo `mute` or `retire`."""
        with self._open(exclusive=True) as context:
            return interests.silence(context, name, None)
