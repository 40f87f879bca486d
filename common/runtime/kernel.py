"""The decorators for compiled code. numba compiles it once, and it then loads without numba.

A kernel allocates nothing, so Python hands it every output and all room to work in. It takes
arrays, numbers and named tuples of those, and returns a number or nothing. As in C, an index is
not checked, and it counts from the end only where it is a negative constant, as in `row[-1]`.
No byte is written as one dtype and also used as another.
"""

import ctypes
from collections.abc import Callable
from typing import Any, TypeVar, cast

import numpy as np
from numpy.typing import NDArray

from .compiler.step import RESULTS, Signature, Step, flatten

Function = TypeVar("Function", bound=Callable[..., Any])
Ints = NDArray[np.integer[Any]]
Floats = NDArray[np.floating[Any]]
Flags = NDArray[np.bool_]


def kernel(function: Function) -> Function:
    """Compile a function that Python calls, and keep it on disk. Other kernels may call it too."""
    return cast(Function, Kernel(function))


def step(function: Function) -> Function:
    """Compile a function into the kernels that call it. It may return a tuple too."""
    return cast(Function, Step(function))


def inlined(function: Function) -> Function:
    """A `step` for the innermost loops, where a call would cost more than the work."""
    return cast(Function, Step(function, is_inlined=True))


class Kernel(Step):
    def __init__(self, function: Callable[..., Any]) -> None:
        super().__init__(function)
        self.entries: dict[Signature, Callable[..., int]] = {}

    def __call__(self, *arguments: Any) -> Any:
        arrays: list[Any] = [np.empty((), RESULTS[self.result])]
        signature = flatten(arguments, arrays)
        if signature not in self.entries:
            self.entries[signature] = self._load(signature)
        if self.entries[signature]((ctypes.py_object * len(arrays))(*arrays)):
            raise RuntimeError(f"the kernel {self.name} failed")
        return self.result and arrays[0].item()

    def _load(self, signature: Signature) -> Callable[..., int]:
        from .compiler.machine_code import build, load

        if (entry := load(self, signature)) is None:
            from .compiler.together import compile_listed_with

            compile_listed_with(self, signature)
            entry = load(self, signature, build(self, signature))
        assert entry
        return entry
