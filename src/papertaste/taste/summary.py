"""The summary of what was learned, as statements that the reader can answer one by one."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace

from papertaste.i18n import COMMAS, LINES, NOTHING, QUOTED, SEMICOLONS, SENTENCES, Text
from papertaste.papers.identity import digest
from papertaste.papers.text import clean, folded, shortened
from papertaste.taste import summary_messages as messages
from papertaste.taste.messages import STATUSES
from papertaste.taste.model import DIRECTLY, Cluster, Evaluation
from papertaste.taste.preferences import described, tally

SMALL_GROUPS = "small-groups"  # what the statement that several clusters share is about
_SHARED_FROM = 4  # small groups
_RECALLED = 4  # remarks that had no effect


@dataclass(frozen=True)
class Statement:
    """One line of the summary. `about` is a cluster's id, `SMALL_GROUPS`, or empty for the whole."""

    text: Text
    about: str = ""
    label: Text = NOTHING  # the first words of `text`
    caveat: Text = NOTHING


def summarise(clusters: Sequence[Cluster], evaluations: Sequence[Evaluation]) -> list[Statement]:
    """State the current screening standard. Each cluster appears exactly once.

    The uncertain edge of an interest is told in that interest's statement.
    """
    lead = _lead(clusters)
    edges = {c.parent_id: c for c in clusters if c.parent_id and not c.trait}
    clusters = [cluster for cluster in clusters if cluster is not edges.get(cluster.parent_id)]
    standing = [one for one in evaluations if not one.withdrawn]
    evaluated = {name for one in standing for name in (one.about, *one.targets)}
    ordered = sorted(clusters, key=lambda c: (messages.LABELS.index(_label(c)), -len(c.evidence)))
    small = [c for c in ordered if _label(c) == messages.TOO_FEW and c.cluster_id not in evaluated]
    small = small if len(small) >= _SHARED_FROM else []
    shared = {cluster.cluster_id for cluster in small}
    singles = _told_apart(
        [_statement(c, edges.get(c.cluster_id)) for c in ordered if c.cluster_id not in shared]
    )
    return [
        Statement(lead),
        *singles,
        *([_shared_statement(small)] if small else []),
        *map(Statement, _notes(clusters)),
        *map(Statement, _recalled(standing, clusters)),
    ]


def joined(statements: Iterable[Statement]) -> Text:
    return LINES.join(statement.text for statement in statements)


def _lead(clusters: Sequence[Cluster]) -> Text:
    if count := sum(len(cluster.samples) for cluster in clusters):
        return messages.LEAD(count=count)
    return messages.NO_MARKS_YET if clusters else messages.NOTHING_YET


def _label(cluster: Cluster) -> Text:
    if cluster.retired:
        return messages.RETIRED
    if cluster.is_set_aside:
        return messages.PAUSED if cluster.paused else messages.MUTED
    if cluster.status == "ambiguous":
        return messages.UNCERTAIN
    if cluster.is_active and cluster.evidence:
        return messages.PRIORITY if cluster.is_liked else messages.DOWNRANK
    return messages.FOLLOWED if cluster.topics else messages.TOO_FEW


def _statement(cluster: Cluster, edge: Cluster | None) -> Statement:
    label, facts = _label(cluster), [tally(cluster) if cluster.evidence else messages.UNMARKED]
    if cluster.evidence and cluster.status == "tentative":
        facts.append(STATUSES[cluster.status])
    facts += [messages.EDGE(count=len(edge.drops))] if edge else []
    item = messages.ITEM(name=described(cluster), facts=messages.FACTS.join(facts))
    text = messages.STATEMENT(label=label, items=item)
    return Statement(
        text,
        cluster.cluster_id,
        label,
        SENTENCES.join([cluster.caveat, edge.caveat if edge else NOTHING]),
    )


def _told_apart(statements: Sequence[Statement]) -> list[Statement]:
    """A row is known by its words, so statements with the same words also give their ids."""
    counts = Counter(key for one in statements for key in set(map(row_key, one.text.both)))
    return [
        replace(one, text=SENTENCES.join([one.text, f"[{one.about}]"]))
        if any(counts[row_key(text)] > 1 for text in one.text.both)
        else one
        for one in statements
    ]


def _shared_statement(clusters: Sequence[Cluster]) -> Statement:
    items = SEMICOLONS.join(messages.ITEM(name=c.name, facts=tally(c)) for c in clusters)
    label = messages.SMALL_GROUPS
    return Statement(messages.STATEMENT(label=label, items=items), SMALL_GROUPS, label)


def _notes(clusters: Sequence[Cluster]) -> Iterator[Text]:
    if marked := [cluster for cluster in clusters if cluster.evidence]:
        unsettled = any(c.status in ("ambiguous", "needs_more_feedback") for c in marked)
        notes = [messages.NOTE_NOTHING_BARRED, *[messages.NOTE_UNSETTLED] * unsettled]
        yield messages.NOTE(items=SEMICOLONS.join(notes))


def _recalled(standing: Sequence[Evaluation], clusters: Sequence[Cluster]) -> Iterator[Text]:
    names = {cluster.cluster_id: cluster.name for cluster in clusters}

    def quoted(one: Evaluation) -> Text:
        words = shortened(one.text, 80)
        name = COMMAS.join(names.get(target, "") for target in one.targets if one.about)
        return messages.SAID_OF(words=words, name=name) if name else QUOTED(words=words)

    said = [one for one in standing if one.occasion != DIRECTLY]
    heeded = [one for one in said if one.acts and (not one.about or names.keys() & one.targets)]
    noted = [one for one in said if not one.acts][-_RECALLED:]
    for pattern, some in ((messages.HEEDED, heeded), (messages.NOTED, noted)):
        if some:
            yield pattern(items=SEMICOLONS.join(dict.fromkeys(map(quoted, some))))


def row_key(cell: str) -> str:
    """Identify a row of the summary sheet by its first line, which sorting does not change."""
    return digest(folded(clean(cell.strip().partition("\n")[0])), length=12)


def guess_about(cell: str, clusters: Sequence[Cluster]) -> str:
    """Tell what a row is about from its words alone, as when it was edited or written elsewhere.

    A cluster's row that names no present cluster gets an id that none has, so that what stands
    beside it is not taken for a remark on the whole.
    """
    labels = tuple(folded(text) for label in messages.LABELS for text in label.both)
    first, *others = [folded(line) for line in cell.strip().split("\n")]
    if first.startswith(tuple(map(folded, messages.SMALL_GROUPS.both))):
        return SMALL_GROUPS
    # Earlier workbooks have the whole summary in one cell.
    if not first.startswith(labels) or any(line.startswith(labels) for line in others):
        return ""
    words = first.partition(":")[2].strip()
    fitting = [
        cluster.cluster_id
        for cluster in clusters
        for name in map(folded, (*cluster.name.both, *described(cluster).both))
        if words.startswith((f"{name} (", f"{name}("))
    ]
    fitting = [name for name in fitting if name in words] or fitting
    return fitting[0] if len(set(fitting)) == 1 else f"row-{row_key(cell)}"
