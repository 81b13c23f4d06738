"""Groups papers by subject, and names each group with words from its papers.

A term's weight comes from its use within a paper, with no IDF. In the library of a migraine
researcher, "migraine" is the most common word and is still the subject.
"""

from collections import Counter
from collections.abc import Sequence
from functools import lru_cache
from statistics import median

import numpy as np
from scipy import sparse
from scipy.cluster.hierarchy import fcluster, linkage
from scipy.spatial.distance import squareform

from papertaste.papers.corpus import Corpus, Flags, Floats, normalise_rows
from papertaste.papers.designs import DESIGNS, whole
from papertaste.papers.model import Paper
from papertaste.papers.text import (
    full_text,
    is_content,
    names_a_subject,
    spellings,
    subject_terms,
    terms,
)

# The mean cosine at which papers are on one subject. Unrelated abstracts give about 0.01.
SAME_SUBJECT = 0.04
_TITLE_WEIGHT = 3
_KEY_TERMS = 6
_MAX_CLUSTERED = 2000
_ANY_DESIGN = "|".join(design.called for design in DESIGNS.values())


@lru_cache(maxsize=1 << 17)
def names_a_design(term: str) -> bool:
    """Check whether a term contains the name of a study type."""
    return bool(whole(_ANY_DESIGN).search(term))


@lru_cache(maxsize=1 << 17)
def _is_subject(word: str) -> bool:
    return is_content(word) and names_a_subject(word) and not whole(_ANY_DESIGN).fullmatch(word)


def subject_columns(corpus: Corpus) -> Flags:
    """Flag the terms that can name a subject: no stop words, general words or study types."""
    return corpus.select_columns(_is_subject)


@lru_cache(maxsize=1 << 13)
def subject_of(paper: Paper) -> frozenset[str]:
    """Return the subject terms in a paper's title and abstract."""
    all_terms = {*terms(paper.title), *terms(paper.abstract)}
    return frozenset(term for term in all_terms if all(map(_is_subject, term.split())))


def profiles(corpus: Corpus) -> sparse.csr_array:
    """Return a unit vector of subject terms for each paper."""
    rows = corpus.abstract + _TITLE_WEIGHT * corpus.title.sign()
    weights = subject_columns(corpus) * np.where(corpus.is_pair, 0.5, 1)
    rows.data = np.sqrt(rows.data) * weights[rows.indices]
    rows.eliminate_zeros()
    return normalise_rows(rows)


def centre(papers: Sequence[Paper]) -> dict[str, float]:
    """Return the papers' centroid: the mean weight of each subject term."""
    corpus = Corpus(papers)
    weights = profiles(corpus).mean(axis=0)
    return {
        corpus.term(column): float(weights[column]) for column in np.flatnonzero(weights).tolist()
    }


def closeness(rows: sparse.csr_array, groups: Sequence[Sequence[int]]) -> Floats:
    """Return the mean cosine between each row of `profiles` and the members of each group."""
    owners = [index for index, group in enumerate(groups) for _ in group]
    members = [row for group in groups for row in group]
    shares = [1 / len(groups[owner]) for owner in owners]
    means = sparse.csr_array((shares, (owners, members)), (len(groups), rows.shape[0]))
    return np.asarray((rows @ (means @ rows).T).toarray())


def usual_closeness(own: Sequence[float]) -> float:
    """Return the median closeness of a group's papers to its other papers.

    `own` is each one's `closeness` to the whole group, which has at least two papers.
    """
    return median((len(own) * value - 1) / (len(own) - 1) for value in own)


def nearest_group(closeness: Floats) -> int | None:
    """Return the index of the closest group, or None if no group is on the same subject."""
    return int(closeness.argmax()) if closeness.max(initial=0) >= SAME_SUBJECT else None


def group_by_subject(papers: Sequence[Paper]) -> list[list[int]]:
    """Cluster papers by average linkage, and return the indexes of each cluster's papers."""
    if len(papers) < 2:
        return [[n] for n in range(len(papers))]
    rows = profiles(Corpus(papers))
    # Linkage takes quadratic time. In a large library, cluster a sample and then assign the rest.
    step = -(-len(papers) // _MAX_CLUSTERED)
    tree = linkage(_distances(rows[::step]), "average")
    by_label: dict[int, list[int]] = {}
    for position, label in enumerate(fcluster(tree, 1 - SAME_SUBJECT, "distance")):
        by_label.setdefault(int(label), []).append(position * step)
    groups = list(by_label.values())
    for position, cosines in enumerate(closeness(rows, groups) if step > 1 else ()):
        if position % step and (group_index := nearest_group(cosines)) is not None:
            groups[group_index].append(position)
        elif position % step:
            groups.append([position])
    return groups


def split_in_two(papers: Sequence[Paper], named: Sequence[str]) -> list[list[int]]:
    """Split papers into two groups of at least two, or return one group if that fails.

    Use the `named` term that divides them most evenly. If none does, use Ward's method.
    """
    everything, words = range(len(papers)), [set(terms(full_text(paper))) for paper in papers]
    options = [[n for n in everything if term in words[n]] for term in named]
    options = [part for part in options if 2 <= len(part) <= len(papers) - 2]
    if not options and len(papers) >= 4:
        tree = linkage(np.sqrt(_distances(profiles(Corpus(papers)))), "ward")
        options = [[n for n, label in enumerate(fcluster(tree, 2, "maxclust")) if label == 1]]
    part = min(options, key=lambda option: abs(2 * len(option) - len(papers)), default=[])
    if not 2 <= len(part) <= len(papers) - 2:
        return [list(everything)]
    return [part, sorted(set(everything) - set(part))]


def _distances(rows: sparse.csr_array) -> Floats:
    return np.asarray(squareform(np.clip(1 - (rows @ rows.T).toarray(), 0, 1), checks=False))


def key_terms(papers: Sequence[Paper]) -> list[str]:
    """Return the terms that the papers share, the most typical first, as the papers spell them."""
    weight = centre(papers)
    uses = Counter(term for paper in papers for term in subject_of(paper))
    titles = Counter(term for paper in papers for term in set(subject_terms(paper.title)))
    shared = [term for term in weight if uses[term] >= min(2, len(papers))]
    shared.sort(key=lambda term: (-weight[term] * (1 + 2 * titles[term] / len(papers)), term))
    chosen: list[str] = []
    for term in shared[: 10 * _KEY_TERMS]:
        if len(chosen) < _KEY_TERMS and " " not in term and not overlaps(term, chosen):
            chosen.append(_extend_to_phrase(term, uses, titles, chosen))
    spelling = spellings(
        (part for term in chosen for part in _split_phrase(term)),
        (text for paper in papers[:50] for text in (paper.title, paper.abstract)),
    )
    return [_spell_phrase(term, spelling) for term in chosen]


def overlaps(term: str, chosen: list[str]) -> bool:
    """Check whether a term shares a word with any chosen term."""
    return any(set(term.split()) & set(other.split()) for other in chosen)


def _extend_to_phrase(word: str, uses: Counter[str], titles: Counter[str], taken: list[str]) -> str:
    """Extend "heart" to "heart failure" if the papers mostly use the word in that phrase."""
    min_uses = 0.7 * uses[word]
    common = sorted((-n, pair) for pair, n in uses.items() if n >= min_uses and " " in pair)
    usual = [pair for _, pair in common if titles[pair] >= 0.6 * titles[word]]
    phrase = [word]
    for pair in usual * 2:
        first, second = pair.split()
        if len(phrase) == 3 or overlaps(pair, taken) or {first, second} <= set(phrase):
            continue
        if first == phrase[-1]:
            phrase.append(second)
        elif second == phrase[0]:
            phrase.insert(0, first)
    return " ".join(phrase)


def _split_phrase(phrase: str) -> list[str]:
    words = phrase.split()
    return [phrase] if len(words) < 3 else [" ".join(words[:2]), words[2]]


def _spell_phrase(phrase: str, spelling: dict[str, str]) -> str:
    parts = [spelling[part] for part in _split_phrase(phrase)]
    return (" " if parts[-1].isascii() else "").join(parts)
