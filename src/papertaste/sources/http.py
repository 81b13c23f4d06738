"""The one HTTP client: it keeps to a rate, retries with back-off, and bounds what it reads."""

import logging
import re
import time
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from importlib.metadata import version
from math import inf
from types import TracebackType
from typing import Self, TypeVar
from urllib.parse import urlencode

import httpx2
import tenacity

from papertaste.errors import PapertasteError
from papertaste.i18n import Text
from papertaste.sources import messages

T = TypeVar("T")

MAX_REPLY_BYTES = 100 * 2**20
ATTEMPTS = 5
# What reading JSON of the wrong shape, or nested without end, can raise.
MISSHAPEN = (ValueError, LookupError, TypeError, AttributeError, ArithmeticError, RecursionError)
_LONGEST_WAIT, _LONGEST_REPLY = 60, 600  # seconds
_LONGEST_GET = 1000
_LOOPBACK = re.compile(r"(?:.+\.)?localhost\.?|127(?:\.\d+){3}|::1")

# At INFO, httpx2 logs each address, and a feed's may hold a token.
logging.getLogger("httpx2").setLevel(logging.WARNING)


class ServiceError(PapertasteError):
    """A request failed, and asking again will not help."""


class PassingError(ServiceError):
    """A request failed in a way that often passes."""

    def __init__(self, message: Text, retry_after: float = 0) -> None:
        super().__init__(message)
        self.retry_after = retry_after


class OutOfRequestsError(ServiceError):
    """The client's budget is spent."""


@dataclass(frozen=True)
class Request:
    url: str
    method: str = "GET"
    query: Mapping[str, str] | None = None
    headers: Mapping[str, str] | None = None
    form: Mapping[str, str] | None = None
    json: object = None
    expected: tuple[int, ...] = ()  # statuses past 299 that the caller deals with

    @classmethod
    def of_form(
        cls,
        url: str,
        form: Mapping[str, str],
        *,
        secret: bool = False,
        expected: tuple[int, ...] = (),
    ) -> Self:
        """A form goes in the address, unless it is long or holds a secret."""
        if secret or len(urlencode(form)) > _LONGEST_GET:
            return cls(url, "POST", form=form, expected=expected)
        return cls(url, query=form, expected=expected)


@dataclass(frozen=True)
class Reply:
    status: int
    headers: Mapping[str, str]
    body: bytes


def address(environment: Mapping[str, str], service: str, usual: str) -> str:
    """Where a service is: PAPERTASTE_<SERVICE>_URL moves it."""
    return (environment.get(f"PAPERTASTE_{service}_URL", "").strip() or usual).rstrip("/")


def number_in(headers: Mapping[str, str], name: str) -> int | None:
    value = headers.get(name, "").strip()
    return int(value) if re.fullmatch(r"[0-9]{1,15}", value) else None


class Client:
    """Messages never quote an address or a reply's body, since either may hold a key."""

    def __init__(self, interval: float, budget: float = inf, attempts: int = ATTEMPTS) -> None:
        """`budget` bounds the requests sent, retries included."""
        self.budget = budget
        self._interval, self._attempts = interval, attempts
        self._down: set[str] = set()
        self._last_request = time.monotonic()  # another client may have only just asked
        self._pools: dict[bool, httpx2.Client] = {}  # by whether they go through the proxy

    def __enter__(self) -> Self:
        return self

    def __exit__(self, kind: object, error: object, traceback: TracebackType | None) -> None:
        for pool in self._pools.values():
            pool.close()

    @contextmanager
    def sparing(self, requests: int) -> Iterator[None]:
        """Keep some of the budget back for afterwards."""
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
        """Send a request and `read` the reply, which may raise PassingError to have it retried."""
        # An address that has failed every attempt gets just one from then on, until it answers.
        retrying = tenacity.Retrying(
            retry=tenacity.retry_if_exception_type(PassingError),
            stop=tenacity.stop_after_attempt(1 if request.url in self._down else self._attempts),
            wait=_back_off,
            sleep=time.sleep,
            reraise=True,
        )
        try:
            result = retrying(lambda: read(self._send(request)))
        except PassingError:
            self._down.add(request.url)
            raise
        self._down.discard(request.url)
        return result

    def _send(self, request: Request) -> Reply:
        if self.budget < 1:
            raise OutOfRequestsError(messages.OUT_OF_REQUESTS)
        self.budget -= 1
        time.sleep(max(0, self._last_request + self._interval - time.monotonic()))
        self._last_request = time.monotonic()
        try:
            with self._pool(request.url).stream(
                request.method,
                request.url,
                params=request.query,
                headers=request.headers,
                data=request.form,
                json=request.json,
            ) as reply:
                if reply.status_code not in request.expected:
                    _check_status(reply)
                return Reply(reply.status_code, reply.headers, _bounded_body(reply))
        except (httpx2.InvalidURL, httpx2.UnsupportedProtocol, UnicodeError) as error:
            raise ServiceError(messages.BAD_ADDRESS) from error
        except httpx2.TimeoutException as error:
            raise PassingError(messages.TIMED_OUT) from error
        except httpx2.RequestError as error:
            raise PassingError(messages.UNREACHABLE(cause=type(error).__name__)) from error

    def _pool(self, url: str) -> httpx2.Client:
        """To a proxy, "localhost" is another computer, so Zotero on this one is asked directly."""
        proxied = not _LOOPBACK.fullmatch(httpx2.URL(url).host)
        if proxied not in self._pools:
            try:
                self._pools[proxied] = httpx2.Client(
                    headers={"User-Agent": f"papertaste/{version('papertaste')}"},
                    timeout=httpx2.Timeout(60, connect=10),
                    follow_redirects=True,
                    trust_env=proxied,
                )
            except (ImportError, ValueError, OSError, httpx2.InvalidURL) as error:
                raise ServiceError(messages.BAD_PROXY) from error
        return self._pools[proxied]


def _check_status(reply: httpx2.Response) -> None:
    status = reply.status_code
    if status in (408, 429) or status >= 500:
        message = messages.THROTTLED if status == 429 else messages.SERVER_FAULT(status=status)
        raise PassingError(message, number_in(reply.headers, "Retry-After") or 0)
    if status >= 300:
        raise ServiceError(messages.REFUSED(status=status))


def _bounded_body(reply: httpx2.Response) -> bytes:
    body, deadline = bytearray(), time.monotonic() + _LONGEST_REPLY
    too_large = ServiceError(messages.REPLY_TOO_LARGE(limit=MAX_REPLY_BYTES >> 20))
    if (number_in(reply.headers, "Content-Length") or 0) > MAX_REPLY_BYTES:
        raise too_large
    for chunk in reply.iter_bytes():
        body += chunk
        if time.monotonic() > deadline:  # httpx2 only bounds the wait for each chunk
            raise ServiceError(messages.TIMED_OUT)
        if len(body) > MAX_REPLY_BYTES:
            raise too_large
    return bytes(body)


def _back_off(state: tenacity.RetryCallState) -> float:
    error = state.outcome.exception() if state.outcome else None
    asked = error.retry_after if isinstance(error, PassingError) else 0
    return min(_LONGEST_WAIT, max(asked, 0.5 * 2.0 ** (state.attempt_number - 1)))
