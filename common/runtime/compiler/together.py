"""Compiles all the kernels of a package at once, on all cores, when one of them is first missed.

A kernel's types are known only when it is called, so the package lists them in `kernels.txt`.
"""

import gc
import logging
import os
import subprocess
import sys
import time
from ast import literal_eval
from contextlib import ExitStack, suppress
from functools import cache
from pathlib import Path

from filelock import FileLock, Timeout

from ..cache import PACKAGE, cache_folder, read_sealed
from ..cores import usable_cores
from .machine_code import build, file_of
from .step import Signature, Step, as_literal, from_literal, named

log = logging.getLogger(__name__)
LIST = "kernels.txt"
_MOST_PROCESSES = 6  # Each takes a second to start, and the largest kernel only three.


def line_of(kernel: Step, signature: Signature) -> str:
    return repr((kernel.name, as_literal(signature)))


def compile_listed_with(kernel: Step, signature: Signature) -> None:
    """Nothing is done for a kernel that no list has. One that fails is left to its caller."""
    for folder in Path(kernel.function.__code__.co_filename).resolve().parents:
        listed = folder / LIST
        if folder.is_relative_to(PACKAGE) and listed.exists():
            if line_of(kernel, signature) in listed.read_text().splitlines():
                _compile_list(listed)
            return


def _read(listed: Path) -> list[tuple[Step, Signature]]:
    lines = map(literal_eval, listed.read_text().splitlines())
    return [(named(name), from_literal(literal)) for name, literal in lines]


@cache
def _compile_list(listed: Path) -> None:
    with FileLock(cache_folder() / "kernels.lock"), ExitStack() as stack:
        files = [file_of(*one) for one in _read(listed)]
        missing = [file for file in files if read_sealed(file) is None]
        count, done = min(usable_cores(), len(missing), _MOST_PROCESSES), -1
        processes = [_start(listed, len(files) * n // count, stack) for n in range(count)]
        while any(process.poll() is None for process in processes):
            if done < (done := len(files) - sum(not file.exists() for file in missing)):
                log.info("Compiling for this machine, once: %d of %d", done, len(files))
            time.sleep(0.05)


def _start(listed: Path, first: int, stack: ExitStack) -> subprocess.Popen[bytes]:
    command, quiet = [sys.executable, "-P", "-m", __name__, listed, str(first)], subprocess.DEVNULL
    env = os.environ | {"PYTHONPATH": os.pathsep.join(filter(None, sys.path))}
    process = subprocess.Popen(command, stdin=quiet, stdout=quiet, stderr=quiet, env=env)  # type: ignore[arg-type]
    stack.enter_context(process)
    stack.callback(process.kill)
    return process


def _compile_from(listed: Path, first: int) -> None:
    """Neighbours in the list share steps, so each process starts in a place of its own."""
    gc.disable()
    kernels = _read(listed)
    for kernel, signature in kernels[first:] + kernels[:first]:
        with suppress(Timeout):
            build(kernel, signature, wait=False)
    os._exit(0)  # Freeing the compiler's objects would take a second.


if __name__ == "__main__":
    _compile_from(Path(sys.argv[1]), int(sys.argv[2]))
