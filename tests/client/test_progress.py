import logging
import sys
import time

import pytest

from versemill.client import progress
from versemill.workers.records import StageProgress, Status, StepProgress


def scoring(done, rate=None):
    parts = {"parts": 3, "parts_done": done // 10}
    stage = StageProgress(name="score", queue="cpu", rows_offered=30, rows_in=done, **parts)
    step = StepProgress(name="score", verb="scored", stages=[stage], rows_in=30)
    about = {"id": "", "job": "score", "state": "running", "created": 0, "rows_per_second": rate}
    return Status(**about, **parts, steps=[step], rows_written=done)


@pytest.fixture
def play(monkeypatch, capsys):
    """Show statuses and log texts, each at its second, and give what reached standard error."""

    def play(*events):
        now = [0]
        monkeypatch.setattr(progress, "_display", display := progress._Display())
        monkeypatch.setattr(time, "monotonic", lambda: now[0])
        with progress.showing_progress() as show:
            for now[0], event in events:
                if isinstance(event, Status):
                    show(event)
                else:
                    level = logging.WARNING if event.endswith("!") else logging.INFO
                    display.handle(logging.makeLogRecord({"msg": event, "levelno": level}))
        return capsys.readouterr().err

    return play


def test_a_log_repeats_no_line_while_the_run_stands_still(play):
    statuses = [scoring(0), scoring(0), scoring(0), scoring(10, 9), scoring(10, 4), scoring(20, 3)]
    assert play(*zip(range(1, 60, 10), statuses, strict=True)).splitlines() == [
        "score: 0 of 30 rows, 0 of 3 parts",
        "score: 10 of 30 rows, 1 of 3 parts, 9 rows/s",
        "score: 20 of 30 rows, 2 of 3 parts, 3 rows/s",
    ]


def test_a_log_shows_the_engines_progress_until_the_run_moves(play):
    events = [(0.1, "Built 0"), (1, "Built 1"), (2, "Built 2"), (3, scoring(0)), (6, scoring(0))]
    events += [(7, "Odd!"), (7, "Odd!"), (20, "Built 2"), (30, scoring(0)), (40, scoring(10))]
    lines = ["Built 0", "Built 2", "Odd!", "score: 10 of 30 rows, 1 of 3 parts"]
    assert play(*events).splitlines() == lines


def test_a_terminal_has_it_in_the_bar_and_a_quick_run_has_no_bar(play, monkeypatch):
    monkeypatch.setattr(sys.stderr, "isatty", lambda: True)
    monkeypatch.setenv("TERM", "xterm")
    assert play((0.2, scoring(0))) == ""
    last = play((0.1, "Built 0"), (0.2, "Built 1"), (0.3, scoring(0))).rpartition("━")[2]
    assert "Built 1" in last
