"""The columns of a table of papers."""

from papertaste.i18n import Text

# The columns of an export, in order. "ID" is last: Excel misreads a CSV file that starts with it.
COLUMNS = {
    "title": Text("Title", "标题"),
    "authors": Text("Authors", "作者"),
    "year": Text("Year", "年份"),
    "journal": Text("Journal", "期刊"),
    "volume": Text("Volume", "卷"),
    "issue": Text("Issue", "期"),
    "pages": Text("Pages", "页码"),
    "doi": Text("DOI", "DOI"),
    "pmid": Text("PMID", "PMID"),
    "pmcid": Text("PMCID", "PMCID"),
    "arxiv_id": Text("arXiv ID", "arXiv ID"),
    "url": Text("URL", "链接"),
    "abstract": Text("Abstract", "摘要"),
    "keywords": Text("Keywords", "关键词"),
    "mesh": Text("MeSH", "主题词"),
    "publication_types": Text("Publication types", "文献类型"),
    "versions": Text("Other versions", "其他版本"),
    "retracts": Text("Retracts", "撤稿对象"),
    "id": Text("ID", "ID"),
}
CONTINUED = Text(" (continued)", "（续）")

# Headers used by Zotero, PubMed, Scopus, Embase, Web of Science, CNKI and people, best first.
OTHER_HEADERS = {
    "title": "Article Title|Document Title|Paper Title|Item Title|Primary Title|English Title|Titles"
    "|英文标题|题名|题目|篇名|文献标题|论文标题|论文题目|文章标题|中文标题|Title-题名|Original Title",
    "authors": "Author Names|Author|Author-作者|著者|First Author|第一作者",
    "year": "Publication Year|Pub Year|年|发表年份|出版年|Year-年|Publication Date|Date of Publication"
    "|Published|Date|发表时间|发表日期|出版日期|PubTime-发表时间",
    "journal": "Source Title|Publication Title|Journal/Book|Journal Name|Journal Title|Journal/Source"
    "|Secondary Title|Publication|Venue|期刊/来源|期刊名称|刊名|文献来源|Source-文献来源|Source|来源",
    "volume": "Vol|卷号|Volume-卷",
    "issue": "期号|Period-期",
    "pages": "Page start|Start Page|First Page|页|PageCount-页码",
    "last_page": "Page end|End Page|Last Page",
    "doi": "DOIs|Item DOI|DOI号|DOI-DOI|DOI Link",
    "pmid": "PMIDs|PubMed ID|Medline PMID",
    "pmcid": "PMC ID|PMC",
    "arxiv_id": "arXiv|arXiv IDs",
    "url": "Link|网址|URL-网址|Full Text Link|Embase Link",
    "links": "Link Attachments",
    "abstract": "Abstract Note|Summary|Abstract Text|文摘|英文摘要|中文摘要|Summary-摘要",
    "keywords": "Author Keywords|Keyword|Manual Tags|Tags|关键字|Keyword-关键词|Automatic Tags",
    "mesh": "MeSH Terms|MeSH Headings",
    "publication_types": "Publication Type|Document Type",
    "extra": "Extra|其他",
    "notes": "Notes|Note|备注",
}
