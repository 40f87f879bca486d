import subprocess
import sys

SCRIPT = """
import os, signal
from versemill.common.runtime.processes import Subprocess

signal.signal(signal.SIGINT, lambda *_: None)
process = Subprocess()
os.killpg(0, signal.SIGINT)
print(process.call(callable, on_message=print, check=lambda: None))
process.close()
"""


def test_ctrl_c_does_not_reach_a_process_that_is_starting():
    command = [sys.executable, "-c", SCRIPT]
    done = subprocess.run(command, capture_output=True, text=True, start_new_session=True)
    assert (done.stdout, done.stderr) == ("True\n", "")
