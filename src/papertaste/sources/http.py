"""The HTTP client: it limits the request rate and the reply size, retries, and logs.

httpx2 and tenacity are imported on first use, because reading the settings imports this module.
"""

from __future__ import annotations

import logging
import re
import time
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from math import inf
from types import TracebackType
from typing import TYPE_CHECKING, Self, TypeVar
from urllib.parse import urlencode, urlsplit

from papertaste.errors import PapertasteError
from papertaste.i18n import Text
from papertaste.sources import messages

if TYPE_CHECKING:
    import httpx2
    import tenacity

T = TypeVar("T")
_log = logging.getLogger(__name__)

MAX_REPLY_BYTES = 100 * 2**20
ATTEMPTS = 5
# The errors that come from reading JSON that has the wrong shape or is nested too deeply.
BAD_JSON_ERRORS = (
    ValueError,
    LookupError,
    TypeError,
    AttributeError,
    ArithmeticError,
    RecursionError,
)
_MAX_WAIT, _MAX_REPLY_TIME = 60, 600  # seconds
_MAX_GET_LENGTH = 1000
_LOOPBACK = re.compile(r"(?:.+\.)?localhost\.?|127(?:\.\d+){3}|::1")
_TOKEN = re.compile(r"(?=[^/]*(?:\d|[a-z][A-Z]))[^/]{16,}")  # a part of a path that may be a key

# At INFO, httpx2 logs each address, and a feed's may hold a token.
logging.getLogger("httpx2").setLevel(logging.WARNING)


class ServiceError(PapertasteError):
    """A request failed, and a retry will not help."""


class TransientError(ServiceError):
    """A request failed for a reason that is often temporary, so it is retried."""

    def __init__(self, message: Text, retry_after: float = 0) -> None:
        super().__init__(message)
        self.retry_after = retry_after


class OutOfRequestsError(ServiceError):
    """The client has sent all the requests that its budget allows."""


@dataclass(frozen=True)
class Request:
    url: str
    method: str = "GET"
    query: Mapping[str, str] | None = None
    headers: Mapping[str, str] | None = None
    form: Mapping[str, str] | None = None
    json: object = None
    expected: tuple[int, ...] = ()  # statuses above 299 that the caller handles itself
    secret_path: bool = False  # the path may hold a token, so it is not logged
    seconds: float | None = None  # a limit for the reply, in place of the usual ones

    @classmethod
    def of_form(
        cls,
        url: str,
        form: Mapping[str, str],
        *,
        secret: bool = False,
        expected: tuple[int, ...] = (),
    ) -> Self:
        """Build a GET request for a form, or a POST request if the form is long or secret."""
        if secret or len(urlencode(form)) > _MAX_GET_LENGTH:
            return cls(url, "POST", form=form, expected=expected)
        return cls(url, query=form, expected=expected)


@dataclass(frozen=True)
class Reply:
    status: int
    headers: Mapping[str, str]
    body: bytes


def address(environment: Mapping[str, str], service: str, default: str) -> str:
    """Return a service's address: PAPERTASTE_<SERVICE>_URL if it is set, or else the default."""
    return (environment.get(f"PAPERTASTE_{service}_URL", "").strip() or default).rstrip("/")


def number_in(headers: Mapping[str, str], name: str) -> int | None:
    """Return a header's value as a whole number, or None if it is not one."""
    value = headers.get(name, "").strip()
    return int(value) if re.fullmatch(r"[0-9]{1,15}", value) else None


class Client:
    """Sends requests at a limited rate. Errors never quote an address or a body, which may hold a key."""

    def __init__(self, interval: float, budget: float = inf, attempts: int = ATTEMPTS) -> None:
        """`interval` is the seconds between requests. `budget` limits their number, with retries."""
        self.budget = budget
        self._interval, self._attempts = interval, attempts
        self._failing_urls: set[str] = set()
        self._last_request = time.monotonic()  # another client may have just sent one
        self._pools: dict[bool, httpx2.Client] = {}  # by whether they go through the proxy

    def __enter__(self) -> Self:
        return self

    def __exit__(self, kind: object, error: object, traceback: TracebackType | None) -> None:
        for pool in self._pools.values():
            pool.close()

    @contextmanager
    def sparing(self, requests: int) -> Iterator[None]:
        """Reserve some of the budget for use after this block."""
        self.budget -= requests
        try:
            yield
        finally:
            self.budget += requests

    def ask(
        self, url: str, form: Mapping[str, str], read: Callable[[bytes], T], *, secret: bool = False
    ) -> T:
        """Send a form and `read` the reply's body."""
        return self.send(Request.of_form(url, form, secret=secret), lambda reply: read(reply.body))

    def send(self, request: Request, read: Callable[[Reply], T]) -> T:
        """Send a request and `read` the reply, which may raise TransientError to have it retried."""
        import tenacity

        # After an address has failed every attempt, it gets no retries until it answers again.
        retrying = tenacity.Retrying(
            retry=tenacity.retry_if_exception_type(TransientError),
            stop=tenacity.stop_after_attempt(
                1 if request.url in self._failing_urls else self._attempts
            ),
            wait=_back_off,
            sleep=time.sleep,
            reraise=True,
        )
        try:
            for attempt in retrying:
                with attempt:
                    result = read(self._send(request, attempt.retry_state.attempt_number))
        except TransientError:
            self._failing_urls.add(request.url)
            raise
        self._failing_urls.discard(request.url)
        return result

    def _send(self, request: Request, attempt: int) -> Reply:
        import httpx2

        if self.budget < 1:
            raise OutOfRequestsError(messages.OUT_OF_REQUESTS)
        self.budget -= 1
        time.sleep(max(0, self._last_request + self._interval - time.monotonic()))
        self._last_request = time.monotonic()
        started, status = time.perf_counter(), "no reply"
        wait = request.seconds or _MAX_WAIT
        deadline = time.monotonic() + (request.seconds or _MAX_REPLY_TIME)
        try:
            with self._pool(request.url).stream(
                request.method,
                request.url,
                params=request.query,
                headers=request.headers,
                data=request.form,
                json=request.json,
                timeout=httpx2.Timeout(wait, connect=min(wait, 10)),
            ) as reply:
                status = f"HTTP {reply.status_code}"
                if reply.status_code not in request.expected:
                    _check_status(reply)
                return Reply(reply.status_code, reply.headers, _read_body(reply, deadline))
        except (httpx2.InvalidURL, httpx2.UnsupportedProtocol, UnicodeError) as error:
            raise ServiceError(messages.BAD_ADDRESS) from error
        except httpx2.TimeoutException as error:
            raise TransientError(messages.TIMED_OUT) from error
        except httpx2.RequestError as error:
            raise TransientError(messages.UNREACHABLE(cause=type(error).__name__)) from error
        finally:
            retry = f", retry {attempt - 1}" if attempt > 1 else ""
            elapsed = time.perf_counter() - started
            _log.info(
                "%s %s: %s%s, %.2f s", request.method, _loggable(request), status, retry, elapsed
            )

    def _pool(self, url: str) -> httpx2.Client:
        """Return the connection pool for an address. Addresses on this computer skip the proxy."""
        from importlib.metadata import version

        import httpx2

        proxied = not _LOOPBACK.fullmatch(httpx2.URL(url).host)
        if proxied not in self._pools:
            try:
                self._pools[proxied] = httpx2.Client(
                    headers={"User-Agent": f"papertaste/{version('papertaste')}"},
                    follow_redirects=True,
                    trust_env=proxied,
                )
            except (ImportError, ValueError, OSError, httpx2.InvalidURL) as error:
                raise ServiceError(messages.BAD_PROXY) from error
        return self._pools[proxied]


def _loggable(request: Request) -> str:
    """Return a request's host and path, without the login, the query or anything like a token."""
    try:
        parts = urlsplit(request.url)
    except ValueError:
        parts = None
    if not parts or not parts.hostname:
        return "(invalid address)"
    return parts.hostname + ("/..." if request.secret_path else _TOKEN.sub("...", parts.path))


def is_transient(status: int) -> bool:
    """Whether an error with this HTTP status may go away by itself."""
    return status in (408, 429) or status >= 500


def _check_status(reply: httpx2.Response) -> None:
    status = reply.status_code
    if is_transient(status):
        message = messages.THROTTLED if status == 429 else messages.SERVER_ERROR(status=status)
        raise TransientError(message, number_in(reply.headers, "Retry-After") or 0)
    if status >= 300:
        raise ServiceError(messages.REFUSED(status=status))


def _read_body(reply: httpx2.Response, deadline: float) -> bytes:
    body = bytearray()
    too_large = ServiceError(messages.REPLY_TOO_LARGE(limit=MAX_REPLY_BYTES >> 20))
    if (number_in(reply.headers, "Content-Length") or 0) > MAX_REPLY_BYTES:
        raise too_large
    for chunk in reply.iter_bytes():
        body += chunk
        if time.monotonic() > deadline:  # httpx2 only limits the wait for each chunk
            raise ServiceError(messages.TIMED_OUT)
        if len(body) > MAX_REPLY_BYTES:
            raise too_large
    return bytes(body)


def _back_off(state: tenacity.RetryCallState) -> float:
    error = state.outcome.exception() if state.outcome else None
    requested = error.retry_after if isinstance(error, TransientError) else 0
    return min(_MAX_WAIT, max(requested, 0.5 * 2.0 ** (state.attempt_number - 1)))
