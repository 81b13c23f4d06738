"""Handle GET requests. Showing a page changes none of the reader's files and uses no network."""

from collections.abc import Callable
from datetime import date
from functools import wraps
from urllib.parse import urlencode

from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import JSONResponse, RedirectResponse, Response

from papertaste.search.results import Why
from papertaste.web.rendering import language_of, render, render_part, site_of

Page = Callable[[Request], Response]

_MAX_URL_LENGTH = 8000  # what web servers commonly accept


def _require_workspace(page: Page) -> Page:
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
    """Show the set-up form. In an existing workspace it adds topics or liked papers."""
    site = site_of(request)
    reports = site.workspace.reports if site.exists else None
    topics, day = (reports.topics(), reports.inbox().day) if reports else ((), None)
    return render(request, "start", topics=topics, has_reports=bool(day))


@_require_workspace
def report(request: Request) -> Response:
    try:
        day = date.fromisoformat(request.path_params["day"])
    except ValueError as error:
        raise HTTPException(404) from error
    return render(request, "inbox", inbox=site_of(request).workspace.reports.inbox(day))


@_require_workspace
def search(request: Request) -> Response:
    search_text, reported = request.query_params.get("q", ""), "reported" in request.query_params
    results = site_of(request).workspace.reports.search(search_text, reported=reported)
    return render(request, "search", asked=search_text, reported=reported, found=results)


@_require_workspace
def taste(request: Request) -> Response:
    workspace = site_of(request).workspace
    overview, wishes = workspace.interests.overview(), workspace.wishes.all()
    return render(
        request,
        "taste",
        overview=overview,
        wishes=wishes,
        warnings=overview.warnings,
        here="/taste",
    )


@_require_workspace
def answers(request: Request) -> Response:
    """Answer the comments on some papers. It is a request of its own, so that no mark waits."""
    asked, back = request.query_params.getlist("paper"), request.query_params.get("back", "/")
    found = site_of(request).workspace.reports.answers(asked)
    return JSONResponse(
        {
            paper_id: render_part(request, "answer", answer=answer, back=f"{back}#{paper_id}")
            for paper_id, answer in found.items()
        }
    )


@_require_workspace
def interest(request: Request) -> Response:
    group = site_of(request).workspace.interests.papers(request.path_params["name"])
    return render(request, "interest", group=group)


@_require_workspace
def rules(request: Request) -> Response:
    workspace, rule_text = site_of(request).workspace, request.query_params.get("try", "").strip()
    rulebook, replay = (
        workspace.reports.rulebook(),
        workspace.try_rule(rule_text) if rule_text else None,
    )
    return render(
        request, "rules", book=rulebook, tried=rule_text, trial=replay, warnings=rulebook.warnings
    )


@_require_workspace
def query(request: Request) -> Response:
    preview = site_of(request).workspace.reports.query_preview()
    link = f"https://pubmed.ncbi.nlm.nih.gov/?{urlencode({'term': preview.pack.pubmed})}"
    why: Why | None = getattr(request.state, "why", None)
    return render(
        request,
        "query",
        pack=preview.pack,
        preview=preview,
        link=link if len(link) <= _MAX_URL_LENGTH else "",
        why=why,
        warnings=(*preview.warnings, *(why.warnings if why else ())),
        here="/query",
    )


@_require_workspace
def progress(request: Request) -> Response:
    workspace = site_of(request).workspace
    record = workspace.reports.track_record(language_of(request))
    return render(
        request,
        "progress",
        record=record,
        sources=workspace.sources.list(),
        tasks=workspace.tasks.contexts(),
        lessons=[lesson for lesson in workspace.tasks.lessons() if lesson.status != "superseded"],
        warnings=record.warnings,
    )


def run(request: Request) -> Response:
    site = site_of(request)
    job = site.job
    if not job or not (job.running or job.error):
        return RedirectResponse("/", 303)
    if not job.running:
        site.take_notice()  # discard the notice, because this page shows the error
    return render(request, "run", job=job)


def run_state(request: Request) -> Response:
    site, language = site_of(request), language_of(request)
    lines = [line.pick(language) for line in site.job.lines] if site.job else []
    return JSONResponse({"running": site.running, "lines": lines})
