"""Shows how far a run has come: as a bar on a terminal, and elsewhere as a line now and then.

What the engine logs at INFO, such as how far compiling has come, takes the place of the run's
line until the run moves again.
"""

import logging
import sys
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

from ..workers.records import Status
from .terminal import harmless, progress_line, warn

_LOG_SECONDS = 5
_QUIET_LOG_SECONDS, _QUIET_BAR_SECONDS = 2, 0.5  # A run that is over by then shows nothing.


class _Display(logging.Handler):
    def __init__(self) -> None:
        super().__init__()
        self.lock = self.turn = threading.RLock()  # Parts log from other threads.
        self._said: set[str] = set()
        self._bar: Any = None
        self._has_bar = False
        self._due = 0.0  # when the next line may be shown
        self._notice: str | None = None  # None before the first, and empty once it is outdated
        self._moved: object = (0, None)
        self._logged: object = None
        self._warning: str | None = None

    def emit(self, record: logging.LogRecord) -> None:
        text = record.getMessage()
        if record.levelno > logging.INFO:
            if text not in self._said:  # Several processes may log it.
                self._said.add(text)
                warn(text)
            return
        if self._notice is None:
            self._due = 0
        self._notice = text
        self._show(text, text)

    def start(self) -> None:
        self._has_bar = sys.stderr.isatty()
        self._due = time.monotonic() + (_QUIET_BAR_SECONDS if self._has_bar else _QUIET_LOG_SECONDS)

    def stop(self) -> None:
        self._has_bar = False
        if bar := self._bar:
            self._bar = None
            bar.stop()

    def update(self, status: Status) -> None:
        if status.warning and status.warning != self._warning:
            warn(f"Waiting: {status.warning}")
        self._warning = status.warning
        moved = status.rows_written, status.activity
        if moved != self._moved:
            self._moved, self._notice = moved, self._notice and ""
        if self._notice:
            self._show(self._notice, self._notice)
        elif self._has_bar or not status.warning:
            # The rate and the time left change even while nothing happens.
            state = status.parts_done, status.parts, status.activity
            total = status.parts if status.seconds_left is not None else None
            self._show(progress_line(status), state, status.parts_done, total)

    def _show(self, line: str, state: object, done: int = 0, total: int | None = None) -> None:
        if time.monotonic() < self._due:
            return
        if self._has_bar:
            self._bar = self._bar or _started_bar()
            (task,) = self._bar.task_ids
            self._bar.update(task, description=harmless(line), completed=done, total=total)
        elif state != self._logged and line not in self._said:
            self._said.add(line)
            self._logged, self._due = state, time.monotonic() + _LOG_SECONDS
            warn(line)


def _started_bar() -> Any:
    from rich.console import Console
    from rich.progress import BarColumn, Progress, TextColumn

    columns = BarColumn(20), TextColumn("{task.description}", markup=False)
    bar = Progress(*columns, console=Console(stderr=True), transient=True)
    bar.add_task("", total=None)
    bar.start()
    return bar


_display = _Display()


def show_log() -> None:
    logger = logging.getLogger("versemill.common")
    logger.addHandler(_display)
    logger.setLevel(logging.INFO)
    logger.propagate = False


@contextmanager
def showing_progress() -> Iterator[Callable[[Status], None]]:
    def update(status: Status) -> None:
        with _display.turn:
            _display.update(status)

    _display.start()
    try:
        yield update
    finally:
        with _display.turn:
            _display.stop()
