"""Handle POST requests: marks sent by the page's script, and HTML forms."""

import re
import shutil
from collections.abc import Awaitable, Callable
from pathlib import Path
from typing import cast, get_args

import msgspec
from starlette.concurrency import run_in_threadpool
from starlette.datastructures import FormData, UploadFile
from starlette.requests import Request
from starlette.responses import JSONResponse, RedirectResponse, Response

from papertaste.errors import PapertasteError
from papertaste.files import filenames
from papertaste.i18n import page as i18n_page
from papertaste.i18n import problems
from papertaste.reports.results import Choice, Marked
from papertaste.standards.results import Standards
from papertaste.standards.suggestions import Decision
from papertaste.statements.results import Said
from papertaste.web import pages
from papertaste.web.rendering import LANGUAGE_COOKIE, describe_verdict, language_of, site_of
from papertaste.web.site import Notice
from papertaste.workspace import Workspace

Action = Callable[[Request, FormData], Response]
Endpoint = Callable[[Request], Awaitable[Response]]

_YEAR_SECONDS = 365 * 24 * 3600


class _MarkRequest(msgspec.Struct, forbid_unknown_fields=True):
    paper: str
    score: Choice | None = None
    comment: str | None = None
    undo: bool = False


async def mark(request: Request) -> Response:
    language = language_of(request)
    try:
        change = msgspec.json.decode(await request.body(), type=_MarkRequest)
        result = await run_in_threadpool(_apply, site_of(request).workspace, change)
    except (msgspec.DecodeError, UnicodeDecodeError):
        return JSONResponse({"error": i18n_page.BAD_REQUEST.pick(language)}, 400)
    except PapertasteError as error:
        return JSONResponse({"error": error.message.pick(language)}, 400)
    status_text = describe_verdict(result.verdict).pick(language)
    more = {"choice": result.verdict.choice, "logged": result.logged, "standing": status_text}
    return JSONResponse(vars(result.verdict) | more)


def _apply(workspace: Workspace, change: _MarkRequest) -> Marked:
    if change.undo:
        return workspace.reports.undo(change.paper)
    if change.score is not None:
        return workspace.reports.mark(change.paper, change.score, change.comment)
    if change.comment is None:
        raise PapertasteError(i18n_page.BAD_REQUEST)
    return workspace.reports.comment(change.paper, change.comment)


def _form_on(page: pages.Page) -> Callable[[Action], Endpoint]:
    """Make an action a form endpoint. On an error, show `page` with the message and the input."""

    def decorate(action: Action) -> Endpoint:
        def attempt(request: Request, form: FormData) -> Response:
            request.state.typed = {
                name: value for name, value in form.items() if isinstance(value, str)
            }
            try:
                return action(request, form)
            except PapertasteError as error:
                request.state.problem = error.message
                return page(request)

        async def endpoint(request: Request) -> Response:
            async with request.form(max_files=1, max_fields=20) as form:
                return await run_in_threadpool(attempt, request, form)

        return endpoint

    return decorate


def _read_field(form: FormData, name: str) -> str:
    value = form.get(name)
    return value.strip() if isinstance(value, str) else ""


def _require_field(form: FormData, name: str) -> str:
    if text := _read_field(form, name):
        return text
    raise PapertasteError(i18n_page.WRITE_SOMETHING)


def _read_back(form: FormData, default: str) -> str:
    """Return the address that the form came from, if it is on this site."""
    back = _read_field(form, "back")
    return back if re.match(r"/([\w#?]|$)", back) else default


def _redirect_with_notice(request: Request, path: str, notice: Notice) -> Response:
    site_of(request).add_notice(notice)
    return RedirectResponse(path, 303)


def _notice_of_changes(result: Standards) -> Notice:
    pending = i18n_page.SUGGESTIONS_NOW(count=len(result.suggestions))
    return Notice(result.changes or [pending], result.warnings)


@_form_on(pages.first_visit)
def start(request: Request, form: FormData) -> Response:
    site, upload = site_of(request), form.get("file")
    topics = [line for line in _read_field(form, "topics").splitlines() if line.strip()]
    categories = re.findall(r"[^\s,;，；、]+", _read_field(form, "arxiv"))
    file = upload if isinstance(upload, UploadFile) and upload.filename else None
    if not (topics or categories or file or site.exists):
        raise PapertasteError(i18n_page.NOTHING_GIVEN)
    if site.running:
        raise PapertasteError(i18n_page.WAIT_FOR_THE_RUN)
    language = None if site.exists else language_of(request)
    Workspace.create(site.root, language=language, topics=topics, arxiv=categories)
    site.start_cycle(_save_upload(file, site.root) if file else None)
    return RedirectResponse("/run", 303)


def _save_upload(upload: UploadFile, root: Path) -> Path:
    """Save an upload under a safe form of its name, which the evidence will give as its source."""
    name = re.sub(r"[^\w. -]", "_", re.split(r"[/\\]", upload.filename or "")[-1])[-60:]
    path = root / filenames.PRIVATE / "uploads" / (name.strip(". ") or "papers")
    try:
        path.parent.mkdir(exist_ok=True)
        with path.open("wb") as file:
            shutil.copyfileobj(upload.file, file)
    except OSError as error:
        raise PapertasteError(problems.CANNOT_WRITE(path=path, cause=error.strerror)) from error
    return path


@_form_on(pages.home)
def run(request: Request, form: FormData) -> Response:
    site_of(request).start_cycle()
    return RedirectResponse("/run", 303)


@_form_on(pages.taste)
def taste(request: Request, form: FormData) -> Response:
    workspace, name = site_of(request).workspace, _read_field(form, "id")
    interests = workspace.interests
    match _read_field(form, "do"):
        case "evaluate":
            notice = _evaluate(workspace, _require_field(form, "evaluation"))
            return _redirect_with_notice(request, "/taste", notice)
        case "withdraw" if name:
            return _redirect_with_notice(
                request, "/taste", _notice_of_changes(workspace.undo_decision(name))
            )
        case "rename":
            change = interests.rename(name, _read_field(form, "name"))
        case "unname":
            change = interests.rename(name)
        case "mute":
            change = interests.mute(name)
        case "retire":
            change = interests.retire(name)
        case "restore":
            change = interests.restore(name)
        case _:
            raise PapertasteError(i18n_page.BAD_REQUEST)
    return _redirect_with_notice(request, "/taste", Notice([change.confirmation], change.warnings))


def _evaluate(workspace: Workspace, text: str) -> Notice:
    """Send an evaluation, and offer to undo each new point in it that changes the ranking."""
    known = {point.id for point in workspace.interests.overview().evaluations}
    notice = _notice_of_changes(workspace.evaluate_summary(text))
    points = workspace.interests.overview().evaluations
    return notice + Notice(evaluations=[p for p in points if p.acts and p.id not in known])


@_form_on(pages.taste)
def wishes(request: Request, form: FormData) -> Response:
    workspace, name = site_of(request).workspace, _read_field(form, "id")
    match verb := _read_field(form, "do"):
        case "say" | "insist":
            said = workspace.say(_require_field(form, "words"), anyway=verb == "insist")
            return _show_said(request, said)
        case "edit":
            return _show_said(request, workspace.wishes.edit(name, _require_field(form, "words")))
        case "remove":
            change = workspace.wishes.remove(name)
        case "confirm":
            change = workspace.wishes.confirm(name)
        case "translate":
            term, english = _read_field(form, "term"), _read_field(form, "english")
            change = workspace.wishes.translate(term, english)
        case _:
            raise PapertasteError(i18n_page.BAD_REQUEST)
    notice = Notice([change.confirmation], change.warnings)
    return _redirect_with_notice(request, _read_back(form, "/taste"), notice)


def _show_said(request: Request, said: Said) -> Response:
    if said.not_understood and not said.wishes:
        raise PapertasteError(said.answer)  # so that the words stay in their box, to be reworded
    notice = Notice([said.answer], said.warnings, said.wishes)
    return _redirect_with_notice(request, "/taste", notice)


@_form_on(pages.rules)
def rules(request: Request, form: FormData) -> Response:
    workspace, name, verb = (
        site_of(request).workspace,
        _read_field(form, "id"),
        _read_field(form, "do"),
    )
    if verb in get_args(Decision):
        revised = _require_field(form, "rule") if verb == "revise" else ""
        result = workspace.decide(name, cast(Decision, verb), revised)
    elif verb == "undo" and name:
        result = workspace.undo_decision(name)
    elif verb == "add":
        rule = _require_field(form, "rule")
        notice, effect = (
            _notice_of_changes(workspace.add_rule(rule)),
            workspace.try_rule(rule).effect,
        )
        return _redirect_with_notice(
            request, "/rules", notice + Notice(wishes=[effect] if effect else [])
        )
    elif verb == "sync":
        result = workspace.sync_standards()
    else:
        raise PapertasteError(i18n_page.BAD_REQUEST)
    return _redirect_with_notice(request, "/rules", _notice_of_changes(result))


@_form_on(pages.query)
def why(request: Request, form: FormData) -> Response:
    workspace = site_of(request).workspace
    request.state.why = workspace.why(_require_field(form, "paper"), like="like" in form)
    return pages.query(request)


@_form_on(pages.home)
def switch_language(request: Request, form: FormData) -> Response:
    response = RedirectResponse(_read_back(form, "/"), 303)
    other = "en" if language_of(request) == "zh" else "zh"
    response.set_cookie(LANGUAGE_COOKIE, other, _YEAR_SECONDS, httponly=True, samesite="lax")
    return response
