"""The pages. Showing one changes nothing that the reader owns, and asks no service."""

from collections.abc import Callable
from datetime import date
from functools import wraps
from urllib.parse import urlencode

from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import JSONResponse, RedirectResponse, Response

from papertaste.search.results import Why
from papertaste.web.rendering import language_of, render, site_of

Page = Callable[[Request], Response]

_LONGEST_ADDRESS = 8000  # what web servers commonly accept


def _once_set_up(page: Page) -> Page:
    @wraps(page)
    def guarded(request: Request) -> Response:
        return page(request) if site_of(request).exists else RedirectResponse("/", 303)

    return guarded


def home(request: Request) -> Response:
    site = site_of(request)
    if site.exists and (inbox := site.workspace.reports.inbox()).day:
        return render(request, "inbox", inbox=inbox)
    return RedirectResponse("/run", 303) if site.running else first_visit(request)


def first_visit(request: Request) -> Response:
    """Later on, the same form adds topics or liked papers."""
    site = site_of(request)
    reports = site.workspace.reports if site.exists else None
    topics, day = (reports.topics(), reports.inbox().day) if reports else ((), None)
    return render(request, "start", topics=topics, has_reports=bool(day))


@_once_set_up
def report(request: Request) -> Response:
    try:
        day = date.fromisoformat(request.path_params["day"])
    except ValueError as error:
        raise HTTPException(404) from error
    return render(request, "inbox", inbox=site_of(request).workspace.reports.inbox(day))


@_once_set_up
def search(request: Request) -> Response:
    asked, reported = request.query_params.get("q", ""), "reported" in request.query_params
    found = site_of(request).workspace.reports.search(asked, reported=reported)
    return render(request, "search", asked=asked, reported=reported, found=found)


@_once_set_up
def taste(request: Request) -> Response:
    overview = site_of(request).workspace.interests.overview()
    return render(request, "taste", overview=overview, warnings=overview.warnings)


@_once_set_up
def interest(request: Request) -> Response:
    group = site_of(request).workspace.interests.papers(request.path_params["name"])
    return render(request, "interest", group=group)


@_once_set_up
def rules(request: Request) -> Response:
    workspace, tried = site_of(request).workspace, request.query_params.get("try", "").strip()
    book, trial = workspace.reports.rulebook(), workspace.try_rule(tried) if tried else None
    return render(request, "rules", book=book, tried=tried, trial=trial, warnings=book.warnings)


@_once_set_up
def query(request: Request) -> Response:
    preview = site_of(request).workspace.reports.query_preview()
    link = f"https://pubmed.ncbi.nlm.nih.gov/?{urlencode({'term': preview.pack.pubmed})}"
    why: Why | None = getattr(request.state, "why", None)
    return render(
        request,
        "query",
        pack=preview.pack,
        link=link if len(link) <= _LONGEST_ADDRESS else "",
        why=why,
        warnings=(*preview.warnings, *(why.warnings if why else ())),
        here="/query",
    )


@_once_set_up
def progress(request: Request) -> Response:
    workspace = site_of(request).workspace
    record = workspace.reports.track_record(language_of(request))
    return render(
        request,
        "progress",
        record=record,
        sources=workspace.sources.list(),
        tasks=workspace.tasks.contexts(),
        lessons=[one for one in workspace.tasks.lessons() if one.status != "superseded"],
        warnings=record.warnings,
    )


def run(request: Request) -> Response:
    site = site_of(request)
    job = site.job
    if not job or not (job.running or job.fault):
        return RedirectResponse("/", 303)
    if not job.running:
        site.take_notice()  # this page tells of the fault itself
    return render(request, "run", job=job)


def run_state(request: Request) -> Response:
    site, language = site_of(request), language_of(request)
    lines = [line.pick(language) for line in site.job.lines] if site.job else []
    return JSONResponse({"running": site.running, "lines": lines})
