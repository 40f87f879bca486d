"""The decorators for compiled code. numba compiles it once, and it then loads without numba.

A kernel allocates nothing, so Python hands it every output and all room to work in. It takes
arrays, numbers and named tuples of those, and returns a number or nothing. As in C, an index is
not checked, and it counts from the end only where it is a negative constant, as in `row[-1]`.
"""

import ctypes
from collections.abc import Callable
from functools import update_wrapper
from typing import Any, TypeVar, cast

import numpy as np
from numpy.typing import NDArray

Function = TypeVar("Function", bound=Callable[..., Any])
Ints = NDArray[np.integer[Any]]
Floats = NDArray[np.floating[Any]]
Flags = NDArray[np.bool_]
# An array's is its dtype, its dimensions and whether it is contiguous; a number has no dimension.
# A tuple's is its class and then those of its items.
Signature = tuple[Any, ...]
RESULTS = {None: np.int64, bool: np.bool_, int: np.int64, float: np.float64}


def kernel(function: Function) -> Function:
    """Compile a function that Python calls, and keep it on disk. Other kernels may call it too."""
    return cast(Function, Kernel(function))


def step(function: Function) -> Function:
    """Compile a function into the kernels that call it. It may return a tuple too."""
    return cast(Function, Step(function))


def inlined(function: Function) -> Function:
    """A `step` for the innermost loops, where a call would cost more than the work."""
    return cast(Function, Step(function, is_inlined=True))


def trailing_zeros(bits: int) -> int:
    """The place of the lowest bit that is set. In a kernel it is one instruction."""
    return int(bits & -bits).bit_length() - 1


class Step:
    def __init__(self, function: Callable[..., Any], is_inlined: bool = False) -> None:
        update_wrapper(self, function)
        self.function, self.is_inlined = function, is_inlined

    def __call__(self, *arguments: Any) -> Any:
        return self.function(*arguments)

    @property
    def _numba_type_(self) -> Any:
        from .compiler.steps import type_of_step

        return type_of_step(self)


class Kernel(Step):
    def __init__(self, function: Callable[..., Any]) -> None:
        super().__init__(function)
        self.result = function.__annotations__.get("return")
        self.entries: dict[Signature, Callable[..., int]] = {}

    def __call__(self, *arguments: Any) -> Any:
        arrays: list[Any] = [np.empty((), RESULTS[self.result])]
        signature = _flatten(arguments, arrays)
        if signature not in self.entries:
            from .machine_code import load

            self.entries[signature] = load(self, signature)
        if self.entries[signature]((ctypes.py_object * len(arrays))(*arrays)):
            raise RuntimeError(f"the kernel {self.function.__name__} failed")
        return self.result and arrays[0].item()


def _flatten(values: tuple[Any, ...], arrays: list[Any]) -> Signature:
    """Add each array or number to `arrays`, and describe them."""
    signature: list[Any] = [type(values)]
    for value in values:
        if isinstance(value, tuple):
            signature.append(_flatten(value, arrays))
        else:
            array = np.asarray(int(value) if isinstance(value, np.signedinteger) else value)
            arrays.append(array)
            signature.append((array.dtype, array.ndim, array.flags.c_contiguous))
    return tuple(signature)
