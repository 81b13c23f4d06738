"""BibTeX and BibLaTeX."""

import logging
import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping

from bibtexparser import model
from bibtexparser.middlewares.names import split_multiple_persons_names
from bibtexparser.splitter import Splitter

from papertaste.formats import latex, messages, notes, people
from papertaste.formats.records import Entry, Fields
from papertaste.formats.values import escaped, items, keywords, listed
from papertaste.papers.model import Paper
from papertaste.papers.text import clean, subject_terms

# Faults are told with their lines, in the reader's language, and need no second telling.
logging.getLogger("bibtexparser").addHandler(logging.NullHandler())

_TEXTS = {
    "title": ("title", "booktitle"),
    "abstract": ("abstract",),
    "year": ("year", "date"),
    "journal": ("journal", "journaltitle", "booktitle"),
    "volume": ("volume",),
    "issue": ("number", "issue"),
    "notes": ("note", "annote", "annotation"),
}
_ADDRESSES = {
    "doi": ("doi",),
    "pmid": ("pmid", "pubmed_id", "pubmed-id", "pubmed"),
    "pmcid": ("pmcid", "pmc"),
    "arxiv_id": ("arxiv", "arxivid"),
    "url": ("url",),
    "links": ("howpublished", "ee"),
}
_ARCHIVES = {"arxiv": "arxiv_id", "pubmed": "pmid", "pmid": "pmid", "pmcid": "pmcid"}
_INHERITED = ("year", "date", "booktitle", "journal", "journaltitle")
_COMMENTED_OUT = re.compile(r"^[ \t]*%[ \t%]*(?:@|[\w-]+ *=|\}$).*", re.MULTILINE)
_ODD_TYPE = re.compile(r"^[ \t]*@\w+[ -][\w -]{1,30}\{", re.MULTILINE)
_WHOLE_NAME = re.compile(r"\{(?:[^{}]|\{\})*\}")
_NO_KEY = re.compile(r"^[ \t]*@(?!string|comment|preamble)\w+ *\{(?=\s*[\w-]+\s*=)", re.I | re.M)


def entries(text: str) -> Iterator[Entry]:
    # Reference managers write entries that the splitter would pass over or refuse.
    text = _NO_KEY.sub(r"\g<0>,", _ODD_TYPE.sub("@misc{", _COMMENTED_OUT.sub("", text)))
    strings: dict[str, str] = {}
    found: list[tuple[int, dict[str, str] | None]] = []
    by_key = {}
    for block in Splitter(text).split().blocks:
        line = (block.start_line or 0) + 1
        while inner := getattr(block, "ignore_error_block", None):
            block = inner  # a key or a field that is given twice does no harm here
        if isinstance(block, model.String):
            strings[block.key.lower()] = _value(block.value, strings)
        elif isinstance(block, model.Entry):
            by_key[block.key.lower()] = values = _values(block, strings)
            found.append((line, values))
        elif isinstance(block, model.ParsingFailedBlock):
            found.append((line, None))
    for line, own in found:
        if own is None:
            yield Entry(line, messages.BROKEN_ENTRY)
            continue
        parent = by_key.get(own["crossref"].lower(), {}) if "crossref" in own else {}
        yield Entry(line, _fields({k: parent[k] for k in _INHERITED if k in parent} | own))


def _values(entry: model.Entry, strings: Mapping[str, str]) -> dict[str, str]:
    values: dict[str, str] = {}
    for field in entry.fields:
        name = field.key.rpartition("\n")[2].strip().lower()  # a comment may stand before it
        if value := _value(field.value, strings):
            repeated = name == "keywords" and name in values
            values[name] = f"{values[name]}; {value}" if repeated else values.get(name, value)
    return values


def _value(written: str, strings: Mapping[str, str]) -> str:
    """Without its braces or quotes, with @string names filled in and the parts around # joined."""
    parts = map(str.strip, _around_hashes(written) if "#" in written else [written])
    return "".join(
        part[1:-1] if part.startswith(("{", '"')) else strings.get(part.lower(), part)[:1000]
        for part in parts
    ).strip()


def _around_hashes(written: str) -> Iterator[str]:
    depth, quoted, start = 0, False, 0
    for mark in re.finditer(r'(?<!\\)[{}"#]', written):
        depth += {"{": 1, "}": -1}.get(mark[0], 0)
        if not depth and mark[0] == '"':
            quoted = not quoted
        elif not depth and not quoted and mark[0] == "#":
            yield written[start : mark.start()]
            start = mark.end()
    yield written[start:]


def _fields(values: Mapping[str, str]) -> Fields:
    fields = {
        field: [decode(values[name]) for name in names if name in values]
        for aliases, decode in ((_TEXTS, latex.to_text), (_ADDRESSES, latex.to_address))
        for field, names in aliases.items()
    }
    if "title" in values and "subtitle" in values:
        fields["title"] = [latex.to_text(f"{values['title']}: {values['subtitle']}")]
    names = _names(clean(values.get("author", "")))
    fields["authors"] = [author for name in names if name != "others" for author in _authors(name)]
    fields["pages"] = [latex.to_text(re.sub("-+", "-", values.get("pages", "")))]
    words = values.get("author_keywords") or values.get("keywords", "")
    fields["keywords"] = keywords(clean(latex.to_text(words)))
    kind = values.get("document_type", "")
    fields["publication_types"] = items(latex.to_text(kind))
    eprint = latex.to_address(values.get("eprint", ""))
    archive = latex.to_text(values.get("eprinttype") or values.get("archiveprefix", "")).lower()
    if archive in _ARCHIVES:
        fields[_ARCHIVES[archive]].append(eprint)
    elif re.fullmatch(r"(?i:arxiv:)?\d{4}\.\d{4,5}(?:v\d+)?", eprint):
        fields["arxiv_id"].append(eprint)
    return fields


def _names(value: str) -> list[str]:
    if "{" in value or "\\" in value or "~" in value:
        return split_multiple_persons_names(value)
    return re.split(" (?i:and) ", value)  # the same, and many times faster


def _authors(name: str) -> list[str]:
    if _WHOLE_NAME.fullmatch(name):  # braces keep a name whole
        return [latex.to_text(name)]
    return [people.from_inverted(one) for one in items(latex.to_text(name))]


def written(papers: Iterable[Paper]) -> str:
    used: Counter[str] = Counter()
    blocks = []
    for paper in papers:
        used[key := _key(paper)] += 1
        blocks.append(_entry(paper, key if used[key] == 1 else f"{key}-{used[key]}"))
    return "\n".join(blocks)


def _key(paper: Paper) -> str:
    """As in "lovelace2024migraine". Only ASCII is safe in a key."""
    author = paper.authors[0] if paper.authors else ""
    family = (people.parts_of(author) or author.split() or [""])[0]
    word = next(iter(subject_terms(paper.title[:100])), "")
    key = unicodedata.normalize("NFKD", f"{family}{paper.year or ''}{word}").lower()
    key = re.sub(r"[^a-z0-9]", "", key)
    return key if key[:1].isalpha() else paper.id or "paper"


def _entry(paper: Paper, key: str) -> str:
    def text(value: str) -> str:
        return latex.from_text(escaped(value))

    # Styles put titles in lower case, so braces keep the capitals of "CGRP" and "mRNA".
    words = ((word, latex.from_text(word)) for word in escaped(paper.title).split(" "))
    unplaced = [field for field in notes.HOMELESS if field not in ("pmid", "pmcid", "arxiv_id")]
    values = {
        "title": " ".join(tex if w[1:] == w[1:].lower() else f"{{{tex}}}" for w, tex in words),
        "author": " and ".join(map(_author, paper.authors)),
        "year": str(paper.year or ""),
        "journal": text(paper.journal),
        "volume": text(paper.volume),
        "number": text(paper.issue),
        "pages": re.sub(r"(?<=\d)-(?=\w)", "--", text(paper.pages)),
        "doi": latex.from_address(paper.doi),
        "pmid": paper.pmid,
        "pmcid": paper.pmcid,
        "eprint": paper.arxiv_id,
        "archiveprefix": "arXiv" if paper.arxiv_id else "",
        "url": latex.from_address(clean(paper.url)),
        "keywords": latex.from_text(listed(paper.keywords)),
        "abstract": text(paper.abstract),
        # Unlike `note`, this is not printed in a list of references.
        "annote": "\n".join(map(latex.from_text, notes.written(paper, unplaced))),
    }
    lines = "".join(f"  {name} = {{{value}}},\n" for name, value in values.items() if value)
    return f"@{'article' if paper.journal else 'misc'}{{{key},\n{lines}}}\n"


def _author(name: str) -> str:
    form = people.inverted(name)
    is_person = people.parts_of(name) and not form.endswith(",")
    return latex.from_text(form) if is_person else f"{{{latex.from_text(escaped(name))}}}"
