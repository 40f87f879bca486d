import resource
import signal
import subprocess
import sys
from collections import Counter

import psutil
import pytest

from harness import SAMPLE, environment, signal_group, starts, until, versemill
from versemill import Client


@pytest.mark.parametrize(
    ("stop", "state"), [(signal.SIGINT, "cancelled"), (signal.SIGKILL, "failed")]
)
def test_a_stopped_command_leaves_no_process_and_goes_on_where_it_was(log, stop, state):
    script = f"""from versemill import Client
Client().submit("trial", log={log!r}, parts=6, seconds=0.5, workers=2).wait()"""
    command, env = [sys.executable, "-P", "-c", script], environment(lease_seconds=1)
    first = subprocess.Popen(command, env=env, start_new_session=True, stderr=subprocess.DEVNULL)
    until(lambda: len(starts(log)) >= 4)
    pool = psutil.Process(first.pid).children(recursive=True)
    signal_group(first, stop)
    first.wait(10)

    def is_gone(process):
        try:
            return process.status() == psutil.STATUS_ZOMBIE
        except psutil.NoSuchProcess:
            return True

    assert len({pid for _, pid, _ in starts(log)} & {one.pid for one in pool}) == 2
    until(lambda: all(map(is_gone, pool)), 5)
    until(lambda: Client().runs()[0].status().state == state, 5)
    subprocess.run(command, env=env, check=True)
    tries = Counter(part for part, _, _ in starts(log))
    assert (len(tries), tries["0"], tries["1"]) == (6, 1, 1)


def test_a_disk_that_fills_up_gives_an_error_and_no_partial_output(tmp_path):
    def limit_files():
        resource.setrlimit(resource.RLIMIT_FSIZE, (8000, 8000))

    (out := tmp_path / "scores.csv").write_text("earlier")
    failed = versemill("score", SAMPLE, "-o", out, status=1, preexec_fn=limit_files)
    assert "File too large" in failed.stderr.splitlines()[-1]
    assert [path.read_text() for path in tmp_path.glob("*scores*")] == ["earlier"]


@pytest.mark.parametrize("job", ["trial", "trial-io"])
def test_a_script_needs_no_guard_and_its_run_outlives_its_last_line(log, tmp_path, job):
    script = f"""from versemill import Client
print("once")
Client().submit({job!r}, log={log!r}, parts=4, seconds=0.1, workers=1)"""
    (tmp_path / "script.py").write_text(script)
    done = subprocess.run([sys.executable, tmp_path / "script.py"], capture_output=True, text=True)
    assert (done.stdout, done.stderr) == ("once\n", "")
    assert Client().runs()[0].status().rows_written == 4


def test_no_file_in_the_current_folder_passes_for_a_module(tmp_path):
    for name in ("random", "signal", "pickle"):
        (tmp_path / f"{name}.py").write_text("raise SystemExit('imported')")
    done = versemill("rhyme", "cat", "hat", cwd=tmp_path)
    assert "perfect" in done.stdout and "imported" not in done.stderr
