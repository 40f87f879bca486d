"""Parts that run in the client's process."""

import os
import signal
import subprocess
import sys
from collections import Counter
from pathlib import Path

import pytest

from harness import SAMPLE, environment, signal_group, start_command, starts, until, versemill
from versemill import Client, RunError


def in_client(log):
    return [pid == os.getpid() for _, pid, _ in starts(log)]


def job_file(folder, **settings):
    lines = ["[steps.only]", *(f"{name} = {value!r}" for name, value in settings.items())]
    (file := folder / "job.toml").write_text("\n".join(lines))
    return file


@pytest.mark.parametrize(
    ("job", "parts", "workers", "expected"),
    [
        ("trial-light", 3, 1, True),
        ("trial-light", 1, 4, True),
        ("trial-light", 2, 2, False),
        ("trial", 1, 1, False),
    ],
)
def test_one_worker_or_one_part_needs_no_process(log, job, parts, workers, expected):
    Client().submit(job, log=log, parts=parts, workers=workers).wait()
    assert in_client(log) == [expected] * parts


def test_a_part_that_fails_there_is_tried_again_in_a_process(log):
    with pytest.raises(RunError, match=r"failed 3 times.*No space"):
        Client().submit("trial-light", log=log, parts=1, raises=0).wait()
    assert in_client(log) == [True, False, False]


def test_a_part_that_killed_the_command_cannot_kill_it_again(log, tmp_path):
    file = job_file(tmp_path, job="trial-light", log=log, kills=1)
    versemill("submit", file, "--workers", 1, status=-signal.SIGKILL)
    assert "process died" in versemill("submit", file, "--workers", 1, status=1).stderr
    Path(log + ".cured").touch()
    assert "4 rows in, 4 written" in versemill("submit", file, "--workers", 1).stdout
    assert Counter(part for part, _, _ in starts(log)) == {"0": 1, "1": 5, "2": 1, "3": 1}


def test_ctrl_c_does_not_wait_for_the_part(log, tmp_path):
    file = job_file(tmp_path, job="trial-light", log=log, parts=1, seconds=600)
    command = start_command("submit", file)
    try:
        assert until(lambda: starts(log))[0][1] == command.pid
        signal_group(command, signal.SIGINT)
        assert "The same command goes on" in command.communicate(timeout=60)[1]
    finally:
        signal_group(command, signal.SIGKILL)
    assert (command.returncode, Client().runs()[0].status().state) == (130, "cancelled")


def test_nothing_is_kept_of_a_cache_damaged_under_the_client(log, tmp_path):
    file = job_file(tmp_path, job="trial-cache-light", log=log, parts=4, damages=2)
    assert "4 rows in, 4 written" in versemill("submit", file, "--workers", 1).stdout
    assert len(starts(log)) == 1


def test_scoring_leaves_the_callers_process_as_it_was():
    script = f"""import gc, logging, os, signal, sys, psutil, pyarrow
from threadpoolctl import threadpool_info
from versemill import Client

def state():
    loggers = [logging.getLogger(name) for name in ("", "versemill", "versemill.common")]
    return (
        dict(os.environ), gc.get_threshold(), gc.isenabled(), gc.get_freeze_count(),
        [(one.level, one.propagate, list(one.handlers)) for one in loggers], sys.stdout,
        signal.getsignal(signal.SIGINT), signal.pthread_sigmask(signal.SIG_BLOCK, []),
        pyarrow.cpu_count(), psutil.Process().children(),
    )

before, pools = state(), threadpool_info()
assert Client().submit("score", catalog={str(SAMPLE)!r}, workers=4).wait().rows_written == 30
assert state() == before and all(pool in threadpool_info() for pool in pools)"""
    subprocess.run([sys.executable, "-P", "-c", script], env=environment(), check=True)
