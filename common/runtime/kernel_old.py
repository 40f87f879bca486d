"""The decorators for compiled code, and the cache that keeps it on disk."""

import hashlib
import logging
import os
import pickle
import sys
from collections.abc import Callable
from enum import EnumType
from functools import cache
from importlib import import_module
from pathlib import Path
from types import CodeType, FunctionType, ModuleType
from typing import Any, TypeVar, cast

import numba
import numpy as np
from filelock import FileLock
from numba.core import serialize
from numba.core.caching import NullCache
from numba.core.compiler import CompileResult
from numba.core.compiler_lock import global_compiler_lock
from numba.core.dispatcher import Dispatcher
from numba.core.runtime import rtsys
from numpy.typing import NDArray

from .cache import cache_folder, read_sealed, write_sealed

log = logging.getLogger(__name__)
Function = TypeVar("Function", bound=Callable[..., Any])
Ints = NDArray[np.integer[Any]]
Floats = NDArray[np.floating[Any]]
Flags = NDArray[np.bool_]

if sys.platform != "win32":
    # A child that was forked while another thread compiled would wait for this lock for ever.
    os.register_at_fork(
        before=global_compiler_lock.acquire,
        after_in_parent=global_compiler_lock.release,
        after_in_child=global_compiler_lock.release,
    )


def kernel(function: Function) -> Function:
    """Compile a function that Python calls, and keep it on disk."""
    import_module("versemill.common.runtime.lowering")
    dispatcher = numba.njit(nogil=True, error_model="numpy")(function)
    dispatcher._cache = _KernelCache(dispatcher)
    dispatcher.compile = dispatcher._cache.compile
    return cast(Function, dispatcher)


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


class _KernelCache(NullCache):  # type: ignore[misc]
    """Replaces numba's cache, which sees neither damage nor edits to what a kernel uses."""

    def __init__(self, dispatcher: Any) -> None:
        self._dispatcher, self._compile = dispatcher, dispatcher.compile

    def compile(self, signature: Any) -> Any:
        """One process compiles a kernel, while the others wait to load it."""
        with global_compiler_lock:
            if signature in self._dispatcher.overloads or read_sealed(self._file(signature)):
                return self._compile(signature)
            _announce_compiling()
            with FileLock(self._file(signature).with_suffix(".lock")):
                return self._compile(signature)

    def load_overload(self, signature: Any, target: Any) -> Any:
        # All that compiled code needs. `target.refresh()` would import the compiler, and SciPy.
        rtsys.initialize(target)
        import_module("numba.cpython.hashing")
        content = read_sealed(self._file(signature))
        return content and CompileResult._rebuild(target, *pickle.loads(content))

    def save_overload(self, signature: Any, compiled: Any) -> None:
        # A large global array is compiled in by its address, which holds only in this process.
        if not compiled.library.has_dynamic_globals:
            write_sealed(self._file(signature), serialize.dumps(compiled._reduce()))

    def _file(self, signature: Any) -> Path:
        processor = self._dispatcher.targetctx.codegen().magic_tuple()
        machine = processor, sys.version, numba.__version__, np.__version__
        described = repr(_describe((machine, signature, self._dispatcher), set()))
        key = hashlib.sha256(described.encode()).hexdigest()[:20]
        return cache_folder() / "kernels" / f"{self._dispatcher.__name__}-{key}.sealed"


@cache
def _announce_compiling() -> None:
    log.info("Compiling for this machine. That takes about a minute, once.")


def _describe(value: Any, seen: set[Any]) -> object:
    """All that numba compiles in for a value: a function's code, callees and constants."""
    if hasattr(value, "is_inlined"):
        return _describe(value.function, seen)
    if isinstance(value, Dispatcher):
        return value.targetoptions, _describe(value.py_func, seen)
    if isinstance(value, FunctionType):
        if value in seen:
            return value.__qualname__
        seen.add(value)
        cells = [cell.cell_contents for cell in value.__closure__ or ()]
        parts = value.__code__, value.__defaults__, cells, _globals_used(value)
        return value.__module__, _describe(parts, seen)
    if isinstance(value, CodeType):
        return value.co_code, value.co_names, value.co_varnames, _describe(value.co_consts, seen)
    if isinstance(value, tuple | list | numba.types.BaseTuple):
        kind = getattr(value, "instance_class", type(value))
        return _describe(kind, seen), [_describe(item, seen) for item in value]
    if isinstance(value, np.ndarray):
        return value.dtype, value.shape, value.tobytes()
    if isinstance(value, EnumType):
        return dict(value.__members__)
    if isinstance(value, type):
        return value, getattr(value, "_fields", ()), getattr(value, "_field_defaults", ())
    return value


def _globals_used(function: FunctionType) -> list[Any]:
    """With those that it takes from another module, as in `module.LIMIT`."""
    codes, names = [function.__code__], list[str]()
    for code in codes:
        codes += [inner for inner in code.co_consts if isinstance(inner, CodeType)]
        names += code.co_names
    scopes = [function.__globals__]
    for module in map(function.__globals__.get, dict.fromkeys(names)):
        if isinstance(module, ModuleType) and module not in (np, numba):
            scopes.append(vars(module))
    found = (scope[name] for scope in scopes for name in names if name in scope)
    return [value for value in found if not isinstance(value, ModuleType)]
