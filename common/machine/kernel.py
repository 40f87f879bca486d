"""The decorators for compiled code."""

import logging
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from typing import Any, TypeVar, cast

import numba
import numpy as np
from filelock import FileLock
from numpy.typing import NDArray

from .cache import PACKAGE, cache_folder, digest_files

log = logging.getLogger(__name__)
Function = TypeVar("Function", bound=Callable[..., Any])
Ints = NDArray[np.integer[Any]]
Floats = NDArray[np.floating[Any]]
Flags = NDArray[np.bool_]


@cache
def compiled_folder(package: str = "common") -> Path:
    """A job's kernels may call those of `common`, and have a folder of their own."""
    # numba checks only a kernel's own file for changes, not the files of what it calls.
    sources = sorted(
        {file for name in ("common", package) for file in (PACKAGE / name).rglob("*.py")}
    )
    compiled = [file for file in sources if b"machine.kernel import" in file.read_bytes()]
    constants = [PACKAGE / "common/phonetics" / name for name in ("phonemes.py", "lexicon.py")]
    return cache_folder() / f"compiled-{digest_files([*compiled, *constants, Path(__file__)])}"


@contextmanager
def one_compiler(name: str) -> Iterator[None]:
    """Let one process compile some kernels while the others wait to load them."""
    compiled = compiled_folder() / f"{name}.done"
    if not compiled.exists():
        with FileLock(compiled_folder() / "compiling.lock"):
            if not compiled.exists():
                log.warning("Compiling for this machine. That takes about a minute, once.")
                yield
                compiled.touch()
                return
    yield


def kernel(function: Function) -> Function:
    """Compile a function that Python calls, and keep it on disk."""
    folder = compiled_folder("jobs" if ".jobs." in function.__module__ else "common")
    users_folder, numba.config.CACHE_DIR = numba.config.CACHE_DIR, str(folder)
    try:
        return cast(Function, numba.njit(cache=True, nogil=True, error_model="numpy")(function))
    finally:
        numba.config.CACHE_DIR = users_folder


def step(function: Function) -> Function:
    """Compile a function that only kernels call, and that allocates nothing.

    Without reference counting, passing it a tuple of arrays costs nothing.
    """
    options = {"_nrt": False, "no_cpython_wrapper": True, "no_cfunc_wrapper": True}
    return cast(Function, numba.njit(error_model="numpy", **options)(function))


def inlined(function: Function) -> Function:
    """A `step` for the innermost loops, where a call would cost more than the work."""
    options = {"_nrt": False, "no_cpython_wrapper": True, "no_cfunc_wrapper": True}
    return cast(Function, numba.njit(error_model="numpy", forceinline=True, **options)(function))
