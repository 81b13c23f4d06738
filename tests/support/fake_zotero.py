"""A synthetic Zotero on loopback, after the documentation of the Web API v3 and the local API."""

import json
import re
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer
from urllib.parse import parse_qsl, urlsplit

KEY = "SecretKey0123456789abcde"
COMMON = "key version itemType title creators abstractNote date DOI url extra tags collections"
FIELDS = {
    "journalArticle": f"{COMMON} publicationTitle volume issue pages".split(),
    "preprint": f"{COMMON} repository archiveID".split(),
    "note": "key version itemType parentItem note tags".split(),
    None: "key version name parentCollection".split(),
}


class FakeZotero(HTTPServer):
    def __init__(self):
        super().__init__(("127.0.0.1", 0), Handler)
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.objects = {"items": {}, "collections": {}}
        self.items, self.collections = self.objects.values()
        self.version, self.tokens, self.requests = 1, set(), []
        self.headers = {}  # sent with every reply
        self.intercept = lambda method, path, query: None  # or a status, a body and headers
        self.refuses = lambda data: False
        self.replies_to_lose = 0
        self.local_keys = set()  # each is good for one write
        self.consents = True

    def __enter__(self):
        threading.Thread(target=self.serve_forever, args=(0.01,), daemon=True).start()
        return self

    def __exit__(self, *_):
        self.shutdown()
        self.server_close()

    def add(self, kind, **data):
        key = data.setdefault("key", f"{kind[0].upper()}{len(self.objects[kind]):07}")
        self.objects[kind][key] = data
        self.version += 1
        return key

    def answer(self, method, path, query, headers, body):
        if path == "/local/authorize":
            self.local_keys.add(key := f"local{len(self.requests)}")
            return (200, {"key": key, "remember": False}, {}) if self.consents else (403, "", {})
        if path.startswith("/users/0/"):
            if method == "POST" and "Zotero-Server-ID" not in self.headers:
                return 400, "Endpoint does not support method", {}
            if method == "POST" and headers["Zotero-Server-ID"] != self.headers["Zotero-Server-ID"]:
                return 428, "", {}
            if method == "POST" and headers["Zotero-API-Key"] not in self.local_keys:
                return 401, "", {}
            self.local_keys.discard(headers["Zotero-API-Key"])
        elif headers["Authorization"] != f"Bearer {KEY}":
            return 403, "Forbidden", {}
        parts = path.split("/")[3:]
        if method == "GET":
            return self.read(parts, query)
        if headers["Zotero-Write-Token"] in self.tokens:
            return 412, "Write token already used", {}
        self.tokens.add(headers["Zotero-Write-Token"])
        return (413, "", {}) if len(body) > 50 else self.write(parts[0], body)

    def read(self, parts, query):
        found = list(self.objects["items" if "items" in parts else "collections"].values())
        tests = [
            lambda data: "includeTrashed" in query or not data.get("deleted") or "name" in data,
            lambda data: parts[-1] != "top" or "parentItem" not in data,
            lambda data: parts[-1] != "children" or data.get("parentItem") == parts[1],
            lambda data: len(parts) < 4 or parts[1] in data.get("collections", ()),
            lambda data: data["key"] in query.get("itemKey", data["key"]),
        ]
        found = [data for data in found if all(test(data) for test in tests)]
        page = found[int(query["start"]) :][: min(100, int(query["limit"]))]
        headers = {"Total-Results": len(found), "Last-Modified-Version": self.version}
        return 200, [{"key": data["key"], "data": data} for data in page], headers

    def write(self, kind, body):
        reply = {"success": {}, "unchanged": {}, "failed": {}}
        for place, data in enumerate(body):
            is_valid = set(data) <= set(FIELDS[data.get("itemType")])
            if data["key"] in self.objects[kind] and data["version"] == 0:
                reply["failed"][place] = {"code": 412, "message": "Item has been modified"}
            elif self.refuses(data) or not (
                is_valid and re.fullmatch("[2-9A-NP-Z]{8}", data["key"])
            ):
                reply["failed"][place] = {"code": 400, "message": "Bad input"}
            else:
                reply["success"][place] = self.add(kind, **data)
        return 200, reply, {}


class Handler(BaseHTTPRequestHandler):
    def respond(self):
        server, url = self.server, urlsplit(self.path)
        body = json.loads(self.rfile.read(int(self.headers["Content-Length"] or 0)) or "null")
        asked = self.command, url.path, dict(parse_qsl(url.query))
        server.requests.append(asked)
        status, value, headers = server.intercept(*asked) or server.answer(
            *asked, self.headers, body
        )
        if self.command == "POST" and url.path.endswith("items") and server.replies_to_lose:
            server.replies_to_lose -= 1
            return
        content = (value if isinstance(value, str) else json.dumps(value)).encode()
        self.send_response(status)
        for name, text in (server.headers | headers | {"Content-Length": len(content)}).items():
            self.send_header(name, str(text))
        self.end_headers()
        self.wfile.write(content)

    do_GET = do_POST = respond  # noqa: N815

    def log_message(self, *_):
        pass
