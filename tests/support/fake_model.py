"""An OpenAI-compatible chat endpoint on loopback. Its answers are whatever a test says."""

import json
from http.server import BaseHTTPRequestHandler
from typing import NamedTuple

from fake_sources import Loopback


class Asked(NamedTuple):
    path: str
    authorization: str | None
    body: dict
    data: object  # the user's message


class FakeModel(Loopback):
    """`answer(data)` gives the content of the model's message, or a status with the whole reply."""

    def __init__(self, answer):
        super().__init__(("127.0.0.1", 0), Handler)
        self.url = f"http://127.0.0.1:{self.server_port}/v1"
        self.requests, self.answer = [], answer

    def handle_error(self, *_):
        """A client that has stopped waiting closes the connection."""


class Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        data = json.loads(body["messages"][-1]["content"])
        self.server.requests.append(Asked(self.path, self.headers["Authorization"], body, data))
        answer = self.server.answer(data)
        message = {"role": "assistant", "content": answer}
        wrapped = 200, json.dumps({"choices": [{"message": message}]})
        status, text = answer if isinstance(answer, tuple) else wrapped
        self.send_response(status)
        self.end_headers()
        self.wfile.write(text.encode())

    def log_message(self, *_):
        pass
