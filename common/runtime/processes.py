"""Calls functions in another process. loky starts it, so a script needs no `__main__` guard.

This is loky's process and not its executor, which has no way to send messages during a call, and
refuses work once a script's last line has run.
"""

import logging
import multiprocessing
import os
import pickle
import queue
import signal
import sys
import threading
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager, suppress
from typing import Any, TypeVar

from ..errors import RunError, VersemillError, describe

Result = TypeVar("Result")
Send = Callable[[Any], None]
log = logging.getLogger(__name__)


class Subprocess:
    """A fresh interpreter that serves one call at a time, and dies with this process."""

    def __init__(self, env: Mapping[str, str] = {}) -> None:
        from loky.backend.process import LokyProcess

        # Celery's processes are daemons, which may not have children lest those outlive them.
        multiprocessing.current_process().daemon = False
        self._pipe, theirs = multiprocessing.Pipe()
        env = {"PYTHONSAFEPATH": "1", **env}  # No file in the current folder may pass for a module.
        self._process = LokyProcess(target=_serve, args=(theirs,), env=env)
        with theirs, _ctrl_c_blocked():
            self._process.start()

    def call(
        self,
        function: Callable[..., Result],
        *arguments: object,
        on_message: Send,
        check: Callable[[], None],
        check_seconds: float = 1,
    ) -> Result:
        """Return `function(send, *arguments)`, while `on_message` gets whatever it sends.

        `check` is called at least every `check_seconds`, and may raise. An expected error comes
        back as a `RunError`; any other, and the process's death, as a `ChildProcessError`.
        """
        with suppress(ConnectionError):  # Reading tells how it died.
            self._pipe.send((function, arguments))
        while True:
            check()
            match self._receive(check_seconds):
                case "message", message:
                    on_message(message)
                case "log", (name, level, text):
                    logging.getLogger(name).log(level, text)
                case "error", error:
                    raise error
                case "result", result:
                    return result  # type: ignore[no-any-return]

    def close(self) -> None:
        if self.is_alive():
            os.kill(self._process.pid, getattr(signal, "SIGKILL", signal.SIGTERM))
        self._process.join()
        self._pipe.close()

    def is_alive(self) -> bool:
        return bool(self._process.is_alive())

    def _receive(self, timeout: float) -> Any:
        try:
            return self._pipe.recv() if self._pipe.poll(timeout) else None
        except (EOFError, OSError):
            self._process.join()
        code = self._process.exitcode or 0
        how = f"{signal.strsignal(-code)}, perhaps for memory" if code < 0 else f"status {code}"
        raise ChildProcessError(f"its process died ({how})")


@contextmanager
def _ctrl_c_blocked() -> Iterator[None]:
    """A new process inherits the block, and so prints no traceback if Ctrl-C comes as it starts."""
    if sys.platform == "win32":
        yield
        return
    from multiprocessing import resource_tracker

    from loky.backend import resource_tracker as lokys_tracker

    # Starting a process starts these if need be, and each of them would lift the block.
    resource_tracker.ensure_running()
    lokys_tracker.ensure_running()
    before = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)


def _serve(pipe: Any) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the parent, which then ends us.
    with suppress(OSError):  # Standard output may be carrying the user's rows.
        os.dup2(2, 1)
    calls, sending = queue.SimpleQueue[bytes](), threading.Lock()

    def reply(kind: str, content: object) -> None:
        with sending, suppress(ConnectionError):
            pipe.send((kind, content))

    def listen() -> None:
        with suppress(EOFError, OSError):
            while True:
                calls.put(pipe.recv_bytes())
        os._exit(0)  # The parent is gone, however it went.

    class LogToParent(logging.Handler):
        def emit(self, record: logging.LogRecord) -> None:
            reply("log", (record.name, record.levelno, self.format(record)))

    logging.getLogger("versemill").addHandler(LogToParent())
    logging.getLogger("versemill").setLevel(logging.INFO)
    logging.getLogger("versemill").propagate = False
    threading.Thread(target=listen, daemon=True).start()
    while True:
        try:
            function, arguments = pickle.loads(calls.get())
            reply("result", function(lambda message: reply("message", message), *arguments))
        except VersemillError as error:
            reply("error", RunError(describe(error)))
        except Exception as error:
            if not isinstance(error, OSError):
                log.exception("a call in process %d failed", os.getpid())
            reply("error", ChildProcessError(describe(error)))
