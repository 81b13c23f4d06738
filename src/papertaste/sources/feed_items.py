"""Converts an item of a journal's feed to a paper. Each publisher uses different fields."""

import html
import re
from collections.abc import Iterator
from urllib.parse import unquote

from papertaste.formats import people
from papertaste.papers.identity import normal_id, title_key
from papertaste.papers.model import Paper
from papertaste.papers.text import HAN, clean
from papertaste.sources.syndication import FeedEntry, day_of, names_of

_BREAK = re.compile(r"</?(?:p|div|br|h\d|li|tr|section)\b[^<>]*>", re.IGNORECASE)
_TAG = re.compile(r"</?[a-zA-Z][\w:]*(?:\s+[\w:-]+\s*=[^<>]*|\s*/?)>|<!--[^<>]*-->")
_DOI = re.compile(r"10\.\d{4,9}/[^\s?#&\"]+")
_TRACKING = re.compile(r"(?:utm_\w+|af|rss|dgcid|rft_dat|fc|ff)=")
_LABELLED = re.compile(r"(Publication date|Source|Author\(s\)|Authors|PMID): ?(.*)")
_CITATION = re.compile(
    r"(?:^|, )(?:Volume \d|Vol\. \d|Early ?View|Ahead of Print|Accepted Article|Published online)"
    r"|\b(?:doi|DOI): ?10\.\d"
)
_HEADING = re.compile(
    r"(?:abstract|summary|摘 ?要)(?:$|\s*[:：]\s*)|(?-i:(?:Abstract|ABSTRACT|Summary) (?=[A-Z]))",
    re.I,
)
_NO_ABSTRACT = re.compile(r"n/?a|none|no abstract(?: available)?|\W*", re.IGNORECASE)
_LONGEST_CITATION = 250


def item_to_paper(entry: FeedEntry, feed: FeedEntry) -> Paper:
    """Build a paper from a feed item. `feed` holds the fields of the feed itself."""
    title = plain_text(entry.get("title", ""))
    # Prefer the full text to the description, which is often a label or an excerpt.
    fields = [*(part.get("value", "") for part in entry.get("content", ())), entry.get("summary")]
    texts = [_paragraphs(field) for field in fields if field]
    labelled = {m[1]: m[2] for lines in texts for line in lines if (m := _LABELLED.fullmatch(line))}
    byline = next((lines[0] for lines in texts if lines and _is_byline(lines[0])), "")
    names = names_of(entry)
    day = day_of(entry)
    year = re.search(r"\b\d{4}\b", labelled.get("Publication date", ""))
    pages = (clean(entry.get(f"prism_{end}page", "")) for end in ("starting", "ending"))
    return Paper(
        title=title,
        abstract=max((_abstract(lines, title) for lines in texts), key=len, default=""),
        authors=_authors(names or [labelled.get("Author(s)") or labelled.get("Authors") or byline]),
        year=day.year if day else int(year[0]) if year else None,
        journal=_journal(entry, feed, labelled, title),
        url=_link(entry),
        volume=clean(entry.get("prism_volume", "")),
        issue=clean(entry.get("prism_number", "")),
        pages="-".join(filter(None, dict.fromkeys(pages))),
        doi=next(_ids(entry, "doi"), ""),
        pmid=next(_ids(entry, "pmid"), ""),
        arxiv_id=next(_ids(entry, "arxiv_id"), ""),
    )


def plain_text(markup: str) -> str:
    return " ".join(_paragraphs(markup))


def _paragraphs(markup: str) -> list[str]:
    """Split HTML or plain text into paragraphs without tags, keeping text such as "p<0.05"."""
    lines = (clean(html.unescape(_TAG.sub("", part))) for part in _BREAK.split(markup))
    return list(filter(None, lines))


def _is_byline(line: str) -> bool:
    return bool(re.fullmatch(r"(?:[^;\d]{2,40};)+", line))


def _abstract(lines: list[str], title: str) -> str:
    """Join the lines that are not labels, authors or citations. A repeated title is no abstract."""
    kept = (
        line[heading.end() :] if (heading := _HEADING.match(line)) else line
        for line in lines
        if not (_LABELLED.fullmatch(line) or _is_byline(line) or _NO_ABSTRACT.fullmatch(line))
        and not (len(line) < _LONGEST_CITATION and _CITATION.search(line))
    )
    text = clean(" ".join(kept))
    return "" if title_key(text) == title_key(title) else text


def _authors(lines: list[str]) -> tuple[str, ...]:
    names = list(filter(None, map(plain_text, lines)))
    if len(names) == 1 and re.search("[;；]", names[0]):
        names = re.split("[;；]", names[0])
    elif len(names) == 1 and not _is_inverted(names[0]):
        names = re.split("[,，、]| and ", names[0])
    names = [name for name in map(clean, names) if name and not name.startswith("et al")]
    # "Sample B" ends in an initial, but "Ping LIU" in a family name.
    initials_last = any(re.search(r" [A-Z]\.?$", name) for name in names)
    return tuple(people.from_inverted(n) if initials_last or "," in n else n for n in names)


def _is_inverted(line: str) -> bool:
    """Whether the line is one name written "Family, Given", and not two people."""
    halves = line.split(",")
    lone_word = any(len(half.split()) == 1 for half in halves)
    return len(halves) == 2 and not HAN.search(line) and (lone_word or line[0].islower())


def _journal(entry: FeedEntry, feed: FeedEntry, labelled: dict[str, str], title: str) -> str:
    names = (
        feed.get("prism_publicationname"),
        entry.get("prism_publicationname"),
        entry.get("dc_source"),
        labelled.get("Source", "").partition(", Volume")[0],
        re.sub(r"(?: Current Issue| Advance Access|-CNKI)$", "", feed.get("title", "")),
    )
    return next((text for name in names if name and (text := plain_text(name)) != title), "")


def _link(entry: FeedEntry) -> str:
    """Return the item's web link without tracking parameters."""
    link = clean(entry.get("link", ""))
    if not link.lower().startswith(("http://", "https://")):
        return ""
    base, _, query = link.partition("?")
    kept = "&".join(part for part in query.split("&") if not _TRACKING.match(part))
    return f"{base}?{kept}" if kept else base


def _ids(entry: FeedEntry, field: str) -> Iterator[str]:
    for name in ("prism_doi", "dc_identifier", "id", "link"):
        text = clean(entry.get(name, ""))
        if field == "doi":
            if "://" in text and (match := _DOI.search(unquote(text))):
                text = _strip_link_suffix(match[0])
            text = text.removeprefix("info:doi/")
        elif re.match(r"pubmed:|pmid:|oai:arXiv|https?:", text):  # a bare number could be anything
            text = re.sub(r"^pubmed:|^oai:arXiv\.org:|\?.*", "", text)
        else:
            continue
        if value := normal_id(field, text):
            yield value


def _strip_link_suffix(doi: str) -> str:
    """Remove what follows the DOI in a link, such as /full or a preprint's version."""
    doi = re.sub(r"/(?:full|abstract|pdf|meta|html)?$", "", doi)
    return re.sub(r"^(10\.(?:1101|64898)/[\d.]+)v\d+\S*", r"\1", doi)
