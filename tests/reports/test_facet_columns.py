"""Study facets in the report and on the page. The papers are invented."""

import httpx2
import pytest
from lxml import html

from reader import rows, run
from serving import served

TRIAL = {
    "title": "Zelvatan for migraine: a randomised trial",
    "abstract": "We assigned 120 children to zelvatan or placebo for 12 weeks. Children improved.",
}
SILENT = {"title": "Notes on migraine"}


@pytest.mark.parametrize(
    ("which", "headers", "cells"),
    [
        ("workspace", ("Study", "Participants"), ("RCT\nplacebo\n12 weeks", "children\nn = 120")),
        ("chinese", ("研究类型", "研究对象"), ("随机对照\n安慰剂对照\n12 周", "儿童\nn = 120")),
    ],
)
def test_the_report_shows_known_facets_and_leaves_the_rest_blank(request, which, headers, cells):
    report = run(request.getfixturevalue(which), [TRIAL, SILENT]).workbook
    shown = {tuple(row[header] or "" for header in headers) for row in rows(report)}
    assert shown == {cells, ("", "")}


def test_the_page_shows_facets_as_chips(workspace):
    run(workspace, [TRIAL, SILENT])
    with served(workspace.root) as url:
        page = html.fromstring(httpx2.get(url, trust_env=False).text)
    chips = page.xpath("//p[@class='facets']/span/text()")
    assert chips == ["RCT", "placebo", "children", "n = 120", "12 weeks"]
