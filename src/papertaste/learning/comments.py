"""Answering comments: what was read in them, and what that moves."""

from collections.abc import Iterator, Sequence

from papertaste.i18n import QUOTED, SEMICOLONS, Text
from papertaste.papers.text import shortened
from papertaste.taste.evidence import Sample
from papertaste.taste.model import Cluster
from papertaste.wishes import messages
from papertaste.wishes.effects import Checker
from papertaste.wishes.model import Wish
from papertaste.wishes.results import answer_with_remedies, view_of

_MOST_ANSWERED, _MOST_QUOTED = 12, 5


def answer_comments(
    new: Sequence[Sample], clusters: Sequence[Cluster], checker: Checker
) -> Iterator[Text]:
    """Yield a line for each wish in some new comments, and one for the comments with none."""
    active = {cluster.wish.id for cluster in clusters if cluster.wish and cluster.is_active}
    words: dict[Wish, str] = {}
    for sample in new:
        words |= dict.fromkeys(sample.remark.wishes, sample.evidence.comment)
    for wish, comment in list(words.items())[:_MOST_ANSWERED]:
        view = view_of(checker.check(wish), comment, "comment", applied=wish.id in active)
        yield messages.YOU_WROTE(words=shortened(comment, 80), answer=answer_with_remedies([view]))
    if len(words) > _MOST_ANSWERED:
        yield messages.MORE_WISHES(count=len(words) - _MOST_ANSWERED)
    if read := sum(sample.already_read for sample in new):
        yield messages.ALREADY_READ(count=read)
    idle = [
        s.evidence.comment
        for s in new
        if s.evidence.comment and not (s.remark.wishes or s.already_read)
    ]
    if idle:
        quoted = SEMICOLONS.join(
            QUOTED(words=shortened(text, 40)) for text in list(dict.fromkeys(idle))[:_MOST_QUOTED]
        )
        yield messages.NO_WISH_IN(count=len(idle), quoted=quoted)
