"""The decorators for code that numba compiles. numba is imported when a kernel is first called.

A kernel allocates nothing, so Python hands it every output and all room to work in. It takes
arrays, numbers and named tuples of those, and returns numbers or nothing. Indices are not checked.
docs/internals/kernels.md has the reasons.
"""

from collections.abc import Callable
from contextvars import ContextVar
from functools import wraps
from typing import TYPE_CHECKING, Any, TypeVar, cast

import numpy as np
from numpy.typing import NDArray

if TYPE_CHECKING:
    from .compiling import Specialisation

Function = TypeVar("Function", bound=Callable[..., Any])
Ints = NDArray[np.integer[Any]]
Floats = NDArray[np.floating[Any]]
Flags = NDArray[np.bool_]
# For indices in hot loops: numba tests every signed index, in case it counts from the end.
unsigned: Any = np.uint32
signed: Any = np.int64  # Type checkers then take the result for a plain integer, as numba does.
_LAYOUT = 0x403  # of an array's flags: whether it is writeable, and contiguous in either order

# Is told of each kernel that the cache lacks, and may return a function to run in its place.
Handler = Callable[["Specialisation"], Callable[..., Any] | None]
when_missing = ContextVar[Handler | None]("when_missing", default=None)


def kernel(function: Function) -> Function:
    """Compile a function that Python calls, and keep it on disk. Other kernels may call it too."""
    loaded: dict[object, Callable[..., Any]] = {}

    @wraps(function)
    def call(*given: Any) -> Any:
        # So one compiled copy serves integers of every size.
        arguments = tuple([int(one) if isinstance(one, np.signedinteger) else one for one in given])
        if not (compiled := loaded.get(kinds := _kinds(arguments))):
            from .compiling import Specialisation

            wanted, handle = Specialisation(function, arguments), when_missing.get()
            if handle and not wanted.is_cached() and (stand_in := handle(wanted)):
                return stand_in(*arguments)
            # numba has one type for some kinds: a table of one row is contiguous in both orders.
            compiled = loaded.get(wanted.name) or wanted.load()
            loaded[kinds] = loaded[wanted.name] = compiled
        return compiled(*arguments)

    return cast(Function, step(call))


def step(function: Function) -> Function:
    """Let kernels call a function. When Python calls it, it is not compiled."""
    vars(function)["is_inlined"] = False
    return function


def inlined(function: Function) -> Function:
    """A `step` for the innermost loops, where a call would cost more than the work."""
    vars(function)["is_inlined"] = True
    return function


def _kinds(values: tuple[Any, ...]) -> object:
    """Tells apart the types that `numba.typeof` does, but quickly enough for every call."""
    kinds: list[object] = [type(values)]
    for value in values:
        if isinstance(value, np.ndarray):
            kinds += value.dtype, value.ndim, value.flags.num & _LAYOUT
        else:
            kinds.append(_kinds(value) if isinstance(value, tuple) else type(value))
    return tuple(kinds)
