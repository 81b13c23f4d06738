"""The text of a Word file as its reader sees it, with every tracked change accepted.

python-docx's own `.text` leaves out tracked insertions and content controls.
"""

from collections.abc import Iterator
from typing import Any

from docx.oxml.ns import qn

Element = Any  # python-docx's own subclasses of lxml's element

PARAGRAPH, TABLE = qn("w:p"), qn("w:tbl")
_WRAPPERS = {qn(f"w:{name}") for name in ("sdt", "sdtContent", "customXml", "ins", "moveTo")}
_GONE = {qn(f"w:{name}") for name in ("del", "moveFrom", "drawing", "pict", "object", "pPr")}
_SYMBOLS = {qn("w:tab"): " ", qn("w:br"): "\n", qn("w:cr"): "\n", qn("w:noBreakHyphen"): "-"}
_NOT_TEXT = [
    *(qn(f"w:{name}") for name in ("drawing", "pict", "object", "commentReference")),
    *(qn("w:footnoteReference"), qn("w:endnoteReference"), qn("m:oMath")),
]


def children(parent: Element, *tags: str) -> Iterator[Element]:
    """The children with these tags, looking through content controls and insertions."""
    for child in parent:
        if child.tag in _WRAPPERS:
            yield from children(child, *tags)
        elif child.tag in tags:
            yield child


def _switched_on(element: Element, *paths: str) -> bool:
    found = (element.find(path, {"w": qn("w:p")[1:-2]}) for path in paths)
    return any(one is not None and one.get(qn("w:val")) not in ("0", "false") for one in found)


def _pieces(element: Element) -> Iterator[str]:
    for child in element:
        if child.tag == qn("w:t"):
            yield child.text or ""
        elif child.tag in _SYMBOLS:
            yield _SYMBOLS[child.tag]
        elif child.tag not in _GONE and not _switched_on(
            child, "w:rPr/w:strike", "w:rPr/w:dstrike", "w:sdtPr/w:showingPlcHdr"
        ):
            yield from _pieces(child)


def text_of(paragraph: Element) -> str:
    """Struck-through words count as deleted."""
    return "".join(_pieces(paragraph))


def runs_on(paragraph: Element) -> bool:
    """Whether its paragraph mark is deleted, which joins it to the next one."""
    return _switched_on(paragraph, "w:pPr/w:rPr/w:del", "w:pPr/w:rPr/w:moveFrom")


def is_list_item(paragraph: Element) -> bool:
    return _switched_on(paragraph, "w:pPr/w:numPr/w:numId")


def has_more_than_text(element: Element) -> bool:
    """Pictures, text boxes, formulas, footnotes and comments in the margin."""
    return next(element.iter(*_NOT_TEXT), None) is not None


def grid_of(table: Element) -> list[list[str]]:
    def cell_text(cell: Element) -> str:
        parts = (text_of(p) + ("" if runs_on(p) else "\n") for p in children(cell, PARAGRAPH))
        return "".join(parts).strip()

    rows = (row for row in children(table, qn("w:tr")) if not _switched_on(row, "w:trPr/w:del"))
    return [[cell_text(cell) for cell in children(row, qn("w:tc"))] for row in rows]
