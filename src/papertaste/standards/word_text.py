"""Extract the text of a Word file, with every tracked change accepted.

python-docx's own `.text` leaves out tracked insertions and content controls.
"""

from collections.abc import Iterator
from typing import Any

from docx.oxml.ns import qn

Element = Any  # python-docx's own subclasses of lxml's element

PARAGRAPH, TABLE = qn("w:p"), qn("w:tbl")
_WRAPPERS = {qn(f"w:{name}") for name in ("sdt", "sdtContent", "customXml", "ins", "moveTo")}
_SKIPPED = {qn(f"w:{name}") for name in ("del", "moveFrom", "drawing", "pict", "object", "pPr")}
_SYMBOLS = {qn("w:tab"): " ", qn("w:br"): "\n", qn("w:cr"): "\n", qn("w:noBreakHyphen"): "-"}
_NOT_TEXT = [
    *(qn(f"w:{name}") for name in ("drawing", "pict", "object", "commentReference")),
    *(qn("w:footnoteReference"), qn("w:endnoteReference"), qn("m:oMath")),
]


def children(parent: Element, *tags: str) -> Iterator[Element]:
    """Yield the children with these tags, also those inside content controls and insertions."""
    for child in parent:
        if child.tag in _WRAPPERS:
            yield from children(child, *tags)
        elif child.tag in tags:
            yield child


def _is_enabled(element: Element, *paths: str) -> bool:
    settings = (element.find(path, {"w": qn("w:p")[1:-2]}) for path in paths)
    return any(
        setting is not None and setting.get(qn("w:val")) not in ("0", "false")
        for setting in settings
    )


def _text_pieces(element: Element) -> Iterator[str]:
    for child in element:
        if child.tag == qn("w:t"):
            yield child.text or ""
        elif child.tag in _SYMBOLS:
            yield _SYMBOLS[child.tag]
        elif child.tag not in _SKIPPED and not _is_enabled(
            child, "w:rPr/w:strike", "w:rPr/w:dstrike", "w:sdtPr/w:showingPlcHdr"
        ):
            yield from _text_pieces(child)


def text_of(paragraph: Element) -> str:
    """Return a paragraph's text. Struck-through words count as deleted."""
    return "".join(_text_pieces(paragraph))


def joins_next(paragraph: Element) -> bool:
    """Check whether the paragraph mark is deleted, which joins the paragraph to the next one."""
    return _is_enabled(paragraph, "w:pPr/w:rPr/w:del", "w:pPr/w:rPr/w:moveFrom")


def is_list_item(paragraph: Element) -> bool:
    return _is_enabled(paragraph, "w:pPr/w:numPr/w:numId")


def has_more_than_text(element: Element) -> bool:
    """Check for pictures, text boxes, formulas, footnotes and margin comments."""
    return next(element.iter(*_NOT_TEXT), None) is not None


def grid_of(table: Element) -> list[list[str]]:
    """Return a table's text by row and cell, without deleted rows."""

    def cell_text(cell: Element) -> str:
        parts = (text_of(p) + ("" if joins_next(p) else "\n") for p in children(cell, PARAGRAPH))
        return "".join(parts).strip()

    rows = (row for row in children(table, qn("w:tr")) if not _is_enabled(row, "w:trPr/w:del"))
    return [[cell_text(cell) for cell in children(row, qn("w:tc"))] for row in rows]
