"""The front matter of JATS articles, as PMC sends them."""

from collections.abc import Iterable

from lxml import etree

from papertaste.formats.pubmed_xml import Element
from papertaste.papers.identity import normal_id
from papertaste.papers.model import Paper
from papertaste.papers.text import clean

_BLOCKS = ("p", "title", "break", "surname", "given-names")
_ASIDES = ("fn", "tex-math", "object-id", "contrib-group")
_LINK = "{http://www.w3.org/1999/xlink}href"
_PUBLICATION_TYPES = {
    "case-report": "Case Reports",
    "correction": "Published Erratum",
    "editorial": "Editorial",
    "letter": "Letter",
    "preprint": "Preprint",
    "retraction": "Retraction of Publication",
    "review-article": "Review",
    "systematic-review": "Systematic Review",
}


def articles_in(root: Element) -> list[Paper]:
    """In any envelope, with or without a namespace."""
    return [
        _paper(article, meta)
        for article in root.iter("{*}article")
        for meta in _all(article, "front/article-meta")
    ]


def _paper(article: Element, meta: Element) -> Paper:
    ids = {one.get("pub-id-type"): _inner(one) for one in _all(meta, "article-id")[::-1]}
    number = next(filter(None, map(ids.get, ("pmcid", "pmc", "pmcaid", "pmc-uid"))), "")
    pmcid = normal_id("pmcid", "PMC" + number.removeprefix("PMC"))
    # Graphical abstracts, teasers and author summaries have a type.
    abstracts = sorted(_all(meta, "abstract"), key=lambda one: bool(one.get("abstract-type")))
    years = [int(year) for year in _texts(meta, "pub-date/year") if year.isdecimal()]
    kind = _PUBLICATION_TYPES.get(article.get("article-type", ""))
    return Paper(
        title=_first(meta, "title-group/article-title") or f"[{pmcid}]",
        abstract=_inner(abstracts[0]) if abstracts else "",
        authors=tuple(filter(None, map(_author, _all(meta, "contrib-group/contrib")))),
        year=min(years, default=None),
        journal=_first(article, "front/journal-meta//journal-title"),
        doi=normal_id("doi", ids.get("doi", "")),
        pmid=normal_id("pmid", ids.get("pmid", "")),
        pmcid=pmcid,
        publication_types=(kind,) if kind else (),
        volume=_first(meta, "volume"),
        issue=_first(meta, "issue"),
        pages="-".join(dict.fromkeys(_texts(meta, "fpage") + _texts(meta, "lpage")))
        or _first(meta, "elocation-id"),
        keywords=_texts(meta, "kwd-group/kwd"),
        versions=_related(meta, "preprint"),
        retracts=_related(meta, "retracted-article"),
    )


def _author(contributor: Element) -> str:
    if contributor.get("contrib-type", "author") != "author":
        return ""
    for path in ("name", "name-alternatives/name"):
        if (
            parts := _texts(contributor, f"{path}/given-names")[:1]
            + _texts(contributor, f"{path}/surname")[:1]
        ):
            return " ".join(parts)
    return _first(contributor, "collab") or _first(contributor, "string-name")


def _related(meta: Element, relation: str) -> tuple[str, ...]:
    fields = {"doi": "doi", "pubmed": "pmid", "pmc": "pmcid"}
    return tuple(
        f"{field}:{value}"
        for link in _all(meta, "related-article")
        if link.get("related-article-type") == relation
        and (field := fields.get(link.get("ext-link-type", "")))
        and (value := normal_id(field, link.get(_LINK, "")))
    )


def _all(parent: Element, path: str) -> list[Element]:
    return parent.findall("/".join(step and f"{{*}}{step}" for step in path.split("/")))


def _texts(parent: Element, path: str) -> tuple[str, ...]:
    return tuple(filter(None, map(_inner, _all(parent, path))))


def _first(parent: Element, path: str) -> str:
    return next(iter(_texts(parent, path)), "")


def _inner(element: Element) -> str:
    return clean("".join(_pieces(element)))


def _pieces(element: Element) -> Iterable[str]:
    yield element.text or ""
    for child in element:
        name = etree.QName(child).localname if isinstance(child.tag, str) else "fn"
        text = "" if name in _ASIDES or child.get("ref-type") == "fn" else "".join(_pieces(child))
        if name == "title":
            text = "" if text.strip().lower() in ("", "abstract") else text.rstrip(": ") + ":"
        yield f" {text} " if name in _BLOCKS else text
        yield child.tail or ""
