"""Reading a PubMed XML file. Each record is parsed alone, so a bad one affects no other."""

import re
from collections.abc import Iterator

from lxml import etree

from papertaste.formats import messages
from papertaste.formats.pubmed_xml import UNREAD_DTD, papers_in, parse_xml
from papertaste.formats.records import RawRecord

_START = re.compile(r"<(Pubmed(?:Book)?Article)[\s>]")
_SET = UNREAD_DTD + '<set xmlns:mml="http://www.w3.org/1998/Math/MathML">{}</set>'


def read_records(text: str) -> Iterator[RawRecord]:
    line, counted = 1, 0
    for start in _START.finditer(text):
        line += text.count("\n", counted, start.start())
        counted = start.start()
        following = _START.search(text, start.end())
        rest = text[counted : following.start() if following else None]
        record, closing, _ = rest.partition(f"</{start[1]}>")
        try:
            root = parse_xml(_SET.format(record + closing).encode())
        except etree.XMLSyntaxError:
            yield RawRecord(line, messages.BROKEN_XML)
        else:
            yield from (RawRecord(line, paper) for paper in papers_in(root))
