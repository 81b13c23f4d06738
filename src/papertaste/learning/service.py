"""Renaming, muting and retiring interests."""

from papertaste.context.opening import Part
from papertaste.errors import PapertasteError
from papertaste.i18n import Text
from papertaste.learning import interests, viewing
from papertaste.learning.results import InterestChange, Overview
from papertaste.papers.text import shortened
from papertaste.reports.inbox import entries
from papertaste.reports.results import Group
from papertaste.taste.interest_messages import NO_SUCH_INTEREST
from papertaste.taste.model import DIRECTLY


class Interests(Part):
    """An interest is named by its cluster's id, or by its name."""

    def overview(self) -> Overview:
        """What has been learned. Unlike `Workspace.taste`, it never touches the reader's files."""
        with self._open() as context:
            now = viewing.believed(context)
        said = (one for one in now.evaluations if not one.withdrawn and one.occasion != DIRECTLY)
        views = tuple(preference.view() for preference in now.preferences)
        return Overview(now.summary, views, tuple(said), tuple(context.warnings))

    def papers(self, cluster_id: str) -> Group:
        """The papers and remarks behind a cluster as it was last worked out; remarks first."""
        with self._open() as context:
            known = context.store.memory.clusters("named")
            record = next((one for one in known if one.cluster_id == cluster_id), None)
            if not record:
                raise PapertasteError(NO_SUCH_INTEREST(name=shortened(cluster_id, 80)))
            papers = {p.id: p for p in map(context.store.library.get, record.subjects) if p}
            found = entries(context, list(papers.values()))
            ordered = sorted(found, key=lambda e: (not e.verdict.comment, -(e.verdict.score or 0)))
            return Group(Text(*record.name), tuple(ordered))

    def rename(self, name: str, new_name: str = "") -> InterestChange:
        """With no new name, the learned one returns."""
        with self._open(exclusive=True) as context:
            return interests.rename(context, name, new_name)

    def mute(self, name: str) -> InterestChange:
        """Its papers rank lower and claim no places until it is restored. It is still searched."""
        with self._open(exclusive=True) as context:
            return interests.silence(context, name, "mute")

    def retire(self, name: str) -> InterestChange:
        """It is no longer searched or learned from, until it is restored or gains three keeps."""
        with self._open(exclusive=True) as context:
            return interests.silence(context, name, "retire")

    def restore(self, name: str) -> InterestChange:
        """The way back from being muted or retired."""
        with self._open(exclusive=True) as context:
            return interests.silence(context, name, None)
