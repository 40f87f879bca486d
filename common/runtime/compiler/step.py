"""A function that is to be compiled, and the types that it is compiled for."""

from collections.abc import Callable
from functools import update_wrapper
from importlib import import_module
from typing import Any

import numpy as np
from numpy.lib.format import descr_to_dtype, dtype_to_descr

# An array's is its dtype, its dimensions and whether it is contiguous; a number has no dimension.
# A tuple's is its class and then those of its items.
Signature = tuple[Any, ...]
RESULTS = {None: np.int64, bool: np.bool_, int: np.int64, float: np.float64}


class Step:
    def __init__(self, function: Callable[..., Any], is_inlined: bool = False) -> None:
        update_wrapper(self, function)
        self.function, self.is_inlined = function, is_inlined
        self.name = f"{function.__module__}:{function.__qualname__}"
        self.result = function.__annotations__.get("return")

    def __call__(self, *arguments: Any) -> Any:
        return self.function(*arguments)


def flatten(values: tuple[Any, ...], arrays: list[Any]) -> Signature:
    """Add each array or number to `arrays`, and describe them."""
    signature: list[Any] = [type(values)]
    for value in values:
        if isinstance(value, tuple):
            signature.append(flatten(value, arrays))
        else:
            array = np.asarray(int(value) if isinstance(value, np.signedinteger) else value)
            arrays.append(array)
            signature.append((array.dtype, array.ndim, array.flags.c_contiguous))
    return tuple(signature)


def as_literal(signature: Signature) -> Any:
    """In plain values, whose `repr` can be read back."""
    kind, *rest = signature
    if isinstance(kind, np.dtype):
        return dtype_to_descr(kind), *rest
    return [f"{kind.__module__}:{kind.__qualname__}", *map(as_literal, rest)]


def from_literal(literal: Any) -> Signature:
    kind, *rest = literal
    if isinstance(literal, tuple):
        return descr_to_dtype(kind), *rest
    return named(kind), *map(from_literal, rest)


def named(name: str) -> Any:
    module, _, attribute = name.partition(":")
    return getattr(import_module(module), attribute)
