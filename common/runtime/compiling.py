"""Has numba compile a kernel, and keep the result in a checksummed folder of our cache."""

import hashlib
import logging
import os
import sys
import threading
from collections.abc import Callable
from functools import cache
from inspect import unwrap
from pathlib import Path
from typing import Any, ClassVar, Self

import llvmlite.binding as llvm
import numba
from numba import config
from numba.extending import overload

from . import enum_indices, intrinsics  # noqa: F401
from .cache import KERNELS, digest_files, ensure_built, is_built
from .kernel_key import Function, describe, describe_code, steps_of
from .lean import hiding

log = logging.getLogger(__name__)
_OPTIONS = {
    "_nrt": False,  # Kernels allocate nothing, and so need not count references to their arrays.
    "error_model": "numpy",  # A division does not first test for zero.
}
_lock = threading.RLock()

if sys.platform != "win32":
    # A child that was forked while another thread compiled would wait for numba's lock for ever.
    os.register_at_fork(
        before=_lock.acquire, after_in_parent=_lock.release, after_in_child=_lock.release
    )


class Specialisation:
    """A kernel for the types of some arguments."""

    def __init__(self, function: Function, arguments: tuple[Any, ...]) -> None:
        self.function, self._types = function, tuple(map(numba.typeof, arguments))
        types = list(map(str, self._types)), _classes(arguments)
        described = repr((_platform(), types, describe_code(function)))
        key = hashlib.sha256(described.encode()).hexdigest()[:20]
        self.name = f"{KERNELS}/{function.__name__}-{key}"

    def size(self) -> int:
        """In bytes of bytecode, with its steps. The time to compile it grows with that."""
        functions = [self.function, *map(unwrap, steps_of(self.function))]
        return sum(len(function.__code__.co_code) for function in functions)

    def is_cached(self) -> bool:
        return is_built(self.name)

    def compile(self, wait: bool = True) -> Path:
        """One process compiles it. The others wait for that, or else get filelock's `Timeout`."""
        with _lock:
            return ensure_built(self.name, self._compile_into, wait)

    def load(self) -> Function:
        folder = self.compile()
        with _lock, hiding("cffi", "scipy.linalg"):
            return self._dispatcher(folder)

    def _compile_into(self, folder: Path) -> None:
        log.info("Compiling for this machine, once: %s", self.function.__name__.strip("_"))
        for step in steps_of(self.function):
            _register(step)
        self._dispatcher(folder)

    def _dispatcher(self, folder: Path) -> Function:
        """numba loads the code from the folder, or else compiles it and saves it there."""
        usual, Locator.next_folder = config.CACHE_LOCATOR_CLASSES, folder
        config.CACHE_LOCATOR_CLASSES = f"{__name__}.{Locator.__name__}"
        try:
            dispatcher = numba.njit(cache=True, nogil=True, **_OPTIONS)(self.function)
        finally:  # Other packages' functions keep their own caches.
            config.CACHE_LOCATOR_CLASSES = usual
        dispatcher.compile(self._types)
        return dispatcher  # type: ignore[no-any-return]


class Locator:
    """Tells numba where a function's cache is: see its setting `NUMBA_CACHE_LOCATOR_CLASSES`."""

    next_folder: ClassVar[Path]

    def __init__(self, folder: Path) -> None:
        self._folder = folder

    @classmethod
    def from_function(cls, function: Callable[..., Any], file: str) -> Self:
        return cls(cls.next_folder)

    def get_cache_path(self) -> str:
        return str(self._folder)

    def ensure_cache_path(self) -> None:
        """The folder is there already."""

    def get_source_stamp(self) -> int:
        """Never changes, as other code gets another folder."""
        return 0

    def get_disambiguator(self) -> str:
        return "0"


@cache
def _register(step: Function) -> None:
    options = _OPTIONS | {"forceinline": vars(step)["is_inlined"]}
    overload(step, jit_options=options, strict=False)(lambda *_, **__: unwrap(step))


def _classes(value: Any) -> object:
    """numba's name for a named tuple's type leaves out its module and its fields' names."""
    return isinstance(value, tuple) and (describe(type(value)), list(map(_classes, value)))


@cache
def _platform() -> object:
    """All that shapes machine code, besides the kernel itself."""
    name, features, avx = config.CPU_NAME, config.CPU_FEATURES, None
    if name is None:
        name = llvm.get_host_cpu_name()
    if features is None:
        features, avx = llvm.get_host_cpu_features().flatten(), config.ENABLE_AVX
    processor = llvm.get_process_triple(), name, features, avx
    releases = sys.version, numba.__version__, llvm.llvm_version_info
    settings = _OPTIONS, config.BOUNDSCHECK, int(config.OPT)
    return processor, releases, settings, digest_files([intrinsics.__file__])
