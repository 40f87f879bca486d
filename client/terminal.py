"""What is printed. Text from users' files never reaches the terminal as anything but text."""

import logging
import re
import sys
import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from datetime import timedelta
from typing import Any

from ..workers.records import Status, StepProgress

_CONTROL = re.compile("[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")
_LOG_SECONDS = 5
_WIDTH_OFF_TERMINAL = 160


def harmless(text: object) -> str:
    return _CONTROL.sub(lambda found: " " if found[0].isspace() else "\ufffd", str(text))


def say(text: str) -> None:
    print(harmless(text), flush=True)


def warn(text: str) -> None:
    print(harmless(text), file=sys.stderr, flush=True)


class ShowOnce(logging.StreamHandler):  # type: ignore[type-arg]
    """Shows a notice once, however many processes log it."""

    def __init__(self) -> None:
        super().__init__()
        self._shown: set[str] = set()

    def emit(self, record: logging.LogRecord) -> None:
        if record.getMessage() not in self._shown:
            self._shown.add(record.getMessage())
            super().emit(record)


def print_table(header: Sequence[str], rows: Iterable[Sequence[Any]]) -> None:
    from rich import box
    from rich.console import Console
    from rich.table import Table
    from rich.text import Text

    def shown(cell: Any) -> Text:
        number = f"{cell:.{3 if abs(cell) < 1 else 2}f}" if isinstance(cell, float) else cell
        return Text("" if cell is None else harmless(number))

    rows = list(rows)
    table = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False, collapse_padding=True)
    for index, name in enumerate(header):
        is_number = any(isinstance(row[index], int | float) for row in rows)
        table.add_column(Text(name), justify="right" if is_number else "left", overflow="fold")
    for row in rows:
        table.add_row(*map(shown, row))
    Console(width=None if sys.stdout.isatty() else _WIDTH_OFF_TERMINAL).print(table)


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def progress_line(status: Status) -> str:
    if not status.steps:
        return status.state
    step = status.steps[-1]
    where = f"{step.name}: " if status.job == "chain" else ""
    if status.activity:
        return where + status.activity
    open_stages = [stage.name for stage in step.stages if stage.parts_done < stage.parts]
    if not step.rows_in:
        return " and ".join(open_stages) or status.state
    main = next((stage for stage in reversed(step.stages) if stage.rows_offered), step.stages[0])
    facts = [
        f"{main.rows_in:,} of {counted(main.rows_offered or main.rows_in, 'row')}",
        f"{status.parts_done:,} of {counted(status.parts, 'part')}",
    ]
    if status.rows_per_second:
        facts.append(f"{status.rows_per_second:,.0f} rows/s")
    if status.seconds_left is not None:
        facts.append(f"{timedelta(seconds=round(status.seconds_left))} left")
    return f"{where}{' and '.join(open_stages) or status.state}: {', '.join(facts)}"


def summary_line(step: StepProgress, has_out: bool) -> str:
    line = f"{counted(step.rows_in, 'row')} in, {step.rows_written:,} {step.verb}"
    line += f", {step.rows_rejected:,} rejected"
    if repeated := step.facts.get("repeated_ids"):
        line += f"; {counted(repeated, 'repeated id')} kept"
    if step.facts.get("out") and (has_out or "types" not in step.facts):
        line += f". Output: {step.facts['out']}"
    if rejects := step.facts.get("rejects"):
        line += f". Rejected rows: {rejects}"
    if picture := step.facts.get("picture"):
        line += f". Confusion matrix: {picture}"
    return line


@contextmanager
def showing_progress() -> Iterator[Callable[[Status], None]]:
    """A bar on a terminal; elsewhere a line now and then. Each warning is said once."""
    warned: str | None = None
    logged = time.monotonic() - _LOG_SECONDS + 2
    bar = None
    if sys.stderr.isatty():
        from rich.console import Console
        from rich.progress import BarColumn, Progress, TextColumn

        columns = BarColumn(20), TextColumn("{task.description}", markup=False)
        bar = Progress(*columns, console=Console(stderr=True), transient=True)
        task = bar.add_task("", total=None)
        bar.start()

    def show(status: Status) -> None:
        nonlocal warned, logged
        if status.warning and status.warning != warned:
            warn(f"Waiting: {status.warning}")
        warned = status.warning
        if bar:
            total = status.parts if status.seconds_left is not None else None
            bar.update(
                task, description=progress_line(status), completed=status.parts_done, total=total
            )
        elif time.monotonic() - logged >= _LOG_SECONDS and not status.warning:
            warn(progress_line(status))
            logged = time.monotonic()

    try:
        yield show
    finally:
        if bar:
            bar.stop()
