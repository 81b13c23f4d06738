"""Zotero's Web API v3, and the copy of it that the desktop program serves."""

import re
import secrets
import time
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Generic, Self, TypeVar

import msgspec

from papertaste.errors import PapertasteError
from papertaste.i18n import Text
from papertaste.papers.text import clean, shortened
from papertaste.sources import messages as sources_messages
from papertaste.sources.http import (
    Client,
    PassingError,
    Reply,
    Request,
    ServiceError,
    address,
    number_in,
)
from papertaste.zotero import messages

T = TypeVar("T")

MOST_WRITTEN = 50
MOST_READ = 200_000
_PAGE = 100
_WALKS = 3
_LONGEST_PAUSE = 300  # seconds
_EXPLAINED = (400, 401, 403, 404, 405, 409, 412, 429, 501, 503)


@dataclass(frozen=True)
class Access:
    library: str  # "local", "users/ID" or "groups/ID"
    base: str
    key: str = field(repr=False)

    @classmethod
    def of(cls, environment: Mapping[str, str], setting: str) -> Self:
        library = setting.strip().strip("/").lower()
        if not re.fullmatch(r"local|(?:users|groups)/[0-9]+", library):
            raise PapertasteError(
                messages.BAD_LIBRARY(value=setting) if library else messages.NO_LIBRARY
            )
        key = environment.get("ZOTERO_API_KEY", "").strip()
        if not re.fullmatch(r"[!-~]*", key):
            raise PapertasteError(messages.BAD_KEY)
        usual = "http://localhost:23119/api" if library == "local" else "https://api.zotero.org"
        return cls(library, address(environment, "ZOTERO", usual), key)

    @property
    def is_local(self) -> bool:
        return self.library == "local"

    def url(self, path: str) -> str:
        return f"{self.base}/{'users/0' if self.is_local else self.library}/{path}"


class Stored(msgspec.Struct, Generic[T]):
    key: str
    data: T
    meta: dict[str, Any] = {}


class _Refusal(msgspec.Struct):
    code: int = 0
    message: str = ""


class _Keyed(msgspec.Struct):
    key: str


class _WriteReply(msgspec.Struct):
    """Each is keyed by the object's position in the request."""

    success: dict[int, str] = {}
    successful: dict[int, _Keyed] = {}
    unchanged: dict[int, str] = {}
    failed: dict[int, _Refusal] = {}


@dataclass(frozen=True)
class Written:
    """What became of one object: its key if it is in the library, else the fault."""

    key: str = ""
    is_new: bool = False
    fault: Text | None = None


def _decoded(reply: Reply, shape: type[T]) -> T:
    try:
        return msgspec.json.decode(reply.body, type=shape)
    except (msgspec.DecodeError, UnicodeError, RecursionError) as error:
        raise PassingError(sources_messages.UNREADABLE_REPLY) from error


class ZoteroApi:
    """It reads and creates. It has no way to change or delete."""

    def __init__(self, client: Client, access: Access, progress: Callable[[Text], None]) -> None:
        self._client, self.access, self._progress = client, access, progress
        self._key = access.key
        self._server_id = ""  # which only a desktop Zotero that can be written to gives
        self._quiet_until = 0.0

    def probe(self) -> None:
        """Ask as little as shows that the library can be read."""
        url, query = self.access.url("collections"), {"format": "json", "limit": "1", "start": "0"}

        def check(reply: Reply) -> None:
            self._check(reply, writing=False)
            _decoded(reply, list[_Keyed])

        self._send(Request(url, "GET", query, self._headers(), expected=_EXPLAINED), check)

    def read(self, path: str, shape: type[T], **query: str) -> list[Stored[T]]:
        """Every page. A change to the library can shift the pages, and then it starts again."""
        for _ in range(_WALKS):
            if (found := self._walk(path, shape, query)) is not None:
                return found
        raise ServiceError(messages.KEEPS_CHANGING)

    def _walk(self, path: str, shape: type[T], query: dict[str, str]) -> list[Stored[T]] | None:
        found: dict[str, Stored[T]] = {}
        versions: set[int | None] = set()
        start = 0

        def page(reply: Reply) -> tuple[list[Stored[T]], Reply]:
            self._check(reply, writing=False)
            objects = _decoded(reply, list[Stored[shape]])  # type: ignore[valid-type]
            if all(o.key in found for o in objects) and start < (
                number_in(reply.headers, "Total-Results") or 0
            ):
                raise PassingError(sources_messages.EMPTY_PAGE)
            return objects, reply

        while True:
            paging = {"format": "json", "limit": str(_PAGE), "start": str(start)}
            request = Request(
                self.access.url(path), "GET", query | paging, self._headers(), expected=_EXPLAINED
            )
            objects, reply = self._send(request, page)
            versions.add(number_in(reply.headers, "Last-Modified-Version"))
            if len(versions) > 1:
                return None
            total, before = number_in(reply.headers, "Total-Results"), len(found)
            found |= {one.key: one for one in objects}
            start += len(objects)
            if max(total or 0, start) > MOST_READ:
                raise ServiceError(messages.TOO_LARGE(limit=MOST_READ))
            more = 'rel="next"' in reply.headers.get("Link", "") if total is None else start < total
            if not more or len(found) == before:
                return list(found.values())
            if total and start % (5 * _PAGE) == 0:
                self._progress(sources_messages.FETCHED(source="Zotero", done=start, total=total))

    def create(self, path: str, objects: Sequence[Mapping[str, object]]) -> list[Written]:
        """Create up to MOST_WRITTEN objects, each of which brings its own key.

        Version 0 means "only if there is no such key", so nothing can be overwritten.
        """
        body, token = [{**one, "version": 0} for one in objects], secrets.token_hex(16)

        def outcome(reply: Reply) -> _WriteReply | int:
            if reply.status == 412 or (reply.status == 401 and self.access.is_local):
                return reply.status
            self._check(reply, writing=True)
            return _decoded(reply, _WriteReply)

        def post() -> _WriteReply | int:
            headers = self._headers(writing=True) | {"Zotero-Write-Token": token}
            url = self.access.url(path)
            return self._send(
                Request(url, "POST", None, headers, json=body, expected=_EXPLAINED), outcome
            )

        if (reply := post()) == 401:
            self._authorise()
            reply = post()
        if reply == 401:
            raise ServiceError(messages.NOT_ALLOWED)
        if isinstance(reply, int):
            # The token is spent: an attempt whose reply was lost got through.
            return self._confirmed(path, [str(one["key"]) for one in objects])
        return [self._written(reply, place, str(one["key"])) for place, one in enumerate(objects)]

    def _written(self, reply: _WriteReply, place: int, key: str) -> Written:
        if refusal := reply.failed.get(place):
            if refusal.code == 412:
                return Written(key)
            words = clean(refusal.message.replace(self._key, "…") if self._key else refusal.message)
            return Written(
                fault=messages.REFUSED_OBJECT(code=refusal.code, words=shortened(words, 200))
            )
        if place in reply.success or place in reply.successful:
            return Written(reply.success.get(place) or reply.successful[place].key, is_new=True)
        if place in reply.unchanged:
            return Written(reply.unchanged[place])
        return Written(fault=messages.UNCONFIRMED)

    def _confirmed(self, path: str, keys: list[str]) -> list[Written]:
        query = {"itemKey": ",".join(keys)} if path == "items" else {}
        there = {one.key for one in self.read(path, dict, **query)}
        return [
            Written(key, True) if key in there else Written(fault=messages.UNCONFIRMED)
            for key in keys
        ]

    def _authorise(self) -> None:
        """The desktop program asks the reader, and gives a key that is kept only in memory."""
        self._progress(messages.ASKING_LEAVE)
        request = Request(
            f"{self.access.base}/local/authorize",
            "POST",
            headers=self._headers(),
            json={"appName": "papertaste"},
            expected=(403,),
        )
        with Client(0, attempts=1) as once:  # each attempt would open another dialog
            reply = once.send(request, lambda reply: reply)
        if reply.status == 403:
            raise ServiceError(messages.NOT_ALLOWED)
        self._key = _decoded(reply, _Keyed).key

    def _headers(self, *, writing: bool = False) -> dict[str, str]:
        headers = {"Zotero-API-Version": "3"}
        if self.access.is_local:
            headers |= {"Zotero-Server-ID": self._server_id, "Zotero-API-Key": self._key * writing}
        elif self._key:
            headers["Authorization"] = f"Bearer {self._key}"
        return {name: value for name, value in headers.items() if value}

    def _send(self, request: Request, read: Callable[[Reply], T]) -> T:
        def paced(reply: Reply) -> T:
            asked = max(
                number_in(reply.headers, header) or 0 for header in ("Backoff", "Retry-After")
            )
            self._quiet_until = time.monotonic() + asked
            self._server_id = self._server_id or reply.headers.get("Zotero-Server-ID", "")
            try:
                if reply.status == 429:
                    raise PassingError(sources_messages.THROTTLED)
                if reply.status == 503:
                    raise PassingError(sources_messages.SERVER_FAULT(status=reply.status))
                return read(reply)
            except PassingError:
                self._pause()
                raise

        self._pause()
        return self._client.send(request, paced)

    def _pause(self) -> None:
        seconds = self._quiet_until - time.monotonic()
        if seconds > _LONGEST_PAUSE:
            raise ServiceError(messages.LONG_PAUSE(minutes=round(seconds / 60)))
        if seconds > 0:
            self._progress(messages.PAUSING(seconds=round(seconds)))
            time.sleep(seconds)
            self._quiet_until = 0

    def _check(self, reply: Reply, *, writing: bool) -> None:
        status, local = reply.status, self.access.is_local
        if status < 300:
            return
        if status == 409:
            raise PassingError(messages.LOCKED)
        if local and writing and not self._server_id:
            raise ServiceError(messages.LOCAL_IS_READ_ONLY)
        if status in (401, 403):
            refusal = messages.KEY_CANNOT_WRITE if writing else messages.KEY_CANNOT_READ
            raise ServiceError(
                messages.LOCAL_IS_OFF if local else refusal if self._key else messages.NO_KEY
            )
        raise ServiceError(messages.NOT_THERE if status == 404 else messages.REFUSED(status=status))
