"""The review page, served on a free loopback port for one test."""

import threading
from contextlib import contextmanager

from papertaste.web.server import PageServer
from papertaste.web.site import Site


@contextmanager
def served(root):
    server = PageServer(Site(root), 0)
    thread = threading.Thread(target=server.run, daemon=True)
    thread.start()
    try:
        yield server.url.rstrip("/")
    finally:
        server.stop()
        thread.join()
