"""Log each step of the work with its counts and its duration. `--verbose` shows these lines."""

import logging
import time
from collections.abc import Iterator
from contextlib import contextmanager

_logger = logging.getLogger(__name__)


@contextmanager
def log_step(name: str) -> Iterator[dict[str, int]]:
    """Time a block and log a line at INFO, such as `rank: 0.42 s, papers=120, shown=20`.

    The block puts its counts into the dict that it is given. The text of an error is never
    logged, because it could contain a secret.
    """
    counts: dict[str, int] = {}
    started, outcome = time.perf_counter(), "failed after "
    try:
        yield counts
        outcome = ""
    finally:
        details = "".join(f", {key}={count:d}" for key, count in counts.items())
        _logger.info("%s: %s%.2f s%s", name, outcome, time.perf_counter() - started, details)
