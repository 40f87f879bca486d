"""Keeps kernels' machine code in the cache, and loads it into this process."""

import ctypes
import hashlib
import os
import sys
import threading
from collections.abc import Callable
from enum import EnumType
from functools import cache
from pathlib import Path
from types import CodeType, FunctionType, ModuleType
from typing import Any

import llvmlite
import llvmlite.binding as llvm
import numpy as np

from .. import lanes
from ..cache import cache_folder, digest_files, read_sealed, write_sealed
from .step import Signature, Step, as_literal

_ENTRY = ctypes.CFUNCTYPE(ctypes.c_int32, ctypes.c_void_p)
_lock = threading.RLock()

if sys.platform != "win32":
    # A child that was forked while another thread compiled would wait for this lock for ever.
    os.register_at_fork(
        before=_lock.acquire, after_in_parent=_lock.release, after_in_child=_lock.release
    )


def load(
    kernel: Step, signature: Signature, code: bytes | None = None
) -> Callable[..., int] | None:
    """None if it is not in the cache. A call of the result lets other threads run."""
    with _lock:
        file = file_of(kernel, signature)
        if not _engine().get_function_address(file.stem):
            if not (code := code or read_sealed(file)):
                return None
            _engine().add_object_file(llvm.ObjectFileRef.from_data(code))
            _engine().finalize_object()
        return _ENTRY(_engine().get_function_address(file.stem))


def build(kernel: Step, signature: Signature, wait: bool = True) -> bytes:
    """One process compiles a kernel. The others wait for it, or else get a `Timeout`."""
    from filelock import FileLock

    file = file_of(kernel, signature)
    with _lock, FileLock(file.with_suffix(".lock"), blocking=wait):
        if (code := read_sealed(file)) is None:
            from .entry import compile_kernel

            write_sealed(file, code := compile_kernel(kernel, signature, file.stem, _machine()))
    return code


def file_of(kernel: Step, signature: Signature) -> Path:
    described = repr((_platform(), as_literal(signature), _fields(signature), _compiled_in(kernel)))
    key = hashlib.sha256(described.encode()).hexdigest()[:20]
    return cache_folder() / "kernels" / f"{kernel.function.__name__}_{key}.sealed"


@cache
def _processor() -> tuple[str, str, str]:
    llvm.initialize_native_target()
    llvm.initialize_native_asmprinter()
    features = llvm.get_host_cpu_features().flatten()
    return llvm.get_process_triple(), llvm.get_host_cpu_name(), features


@cache
def _platform() -> object:
    compiler = digest_files([*sorted(Path(__file__).parent.glob("*.py")), Path(lanes.__file__)])
    checks = os.environ.get("NUMBA_BOUNDSCHECK")
    return _processor(), sys.version, llvmlite.__version__, compiler, checks


def _machine() -> Any:
    triple, name, features = _processor()
    target = llvm.Target.from_triple(triple)
    placing = "default"
    if target.name.startswith("x86"):
        placing = "static"  # As numba has it: MCJIT cannot place position-independent code there.
        features += ",+prefer-no-gather,+prefer-no-scatter"  # Single loads and stores are quicker.
    return target.create_target_machine(name, features, 3, placing, "jitdefault", jit=True)


@cache
def _engine() -> Any:
    machine = _machine()
    return llvm.create_mcjit_compiler(llvm.parse_assembly(""), machine)


def _fields(signature: Signature) -> object:
    kind, *items = signature
    return isinstance(kind, type) and (getattr(kind, "_fields", ()), list(map(_fields, items)))


def _compiled_in(kernel: Step) -> list[str]:
    """The code and the constants of a kernel, and of every step that it reaches."""
    steps: list[Step] = [kernel]
    for step in steps:
        steps += [callee for callee in _examine(step)[1] if callee not in steps]
    return [_examine(step)[0] for step in steps]


@cache
def _examine(step: Step) -> tuple[str, list[Step]]:
    function = step.function
    used = [cell.cell_contents for cell in function.__closure__ or ()] + _globals_used(function)
    parts = step.is_inlined, step.result, function.__code__, used
    return repr(_describe(parts)), [value for value in used if isinstance(value, Step)]


def _describe(value: Any) -> object:
    if isinstance(value, Step):
        return value.name
    if isinstance(value, FunctionType):
        return value.__qualname__
    if isinstance(value, CodeType):
        return value.co_code, value.co_names, value.co_varnames, _describe(value.co_consts)
    if isinstance(value, tuple | list):
        return _describe(type(value)), [_describe(item) for item in value]
    if isinstance(value, np.ndarray):
        return value.dtype, value.shape, value.tobytes()
    if isinstance(value, EnumType):
        return dict(value.__members__)
    if isinstance(value, type):
        return value, getattr(value, "_fields", ())
    return value


def _globals_used(function: Callable[..., Any]) -> list[Any]:
    """With those that it takes from another module, as in `module.LIMIT`."""
    names, scopes = function.__code__.co_names, [function.__globals__]
    for module in map(function.__globals__.get, names):
        if isinstance(module, ModuleType) and module is not np:
            scopes.append(vars(module))
    found = (scope[name] for scope in scopes for name in names if name in scope)
    return [value for value in found if not isinstance(value, ModuleType)]
