"""Shows that this process is alive while it works."""

import logging
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager

log = logging.getLogger(__name__)


@contextmanager
def heartbeat(beat: Callable[[], object], seconds: float) -> Iterator[None]:
    """Call `beat` every so often while the block runs. One that fails is simply missed."""
    stopped = threading.Event()

    def loop() -> None:
        while not stopped.wait(seconds):
            try:
                beat()
            except Exception as error:
                log.debug("missed a heartbeat: %s", type(error).__name__)

    thread = threading.Thread(target=loop, daemon=True, name="versemill-heartbeat")
    thread.start()
    try:
        yield
    finally:
        stopped.set()
        thread.join()
