"""Teaches numba the few functions that stand for instructions of the processor."""

import operator
from collections.abc import Callable
from typing import Any

from llvmlite import ir
from numba.core import cgutils, types
from numba.extending import lower_builtin, models, register_model, type_callable

from .. import lanes
from .lowering import DATA

_VECTOR = ir.VectorType(ir.FloatType(), lanes.LANES)
_ROW = types.Array(types.float32, 1, "C")


class _LanesType(types.Type):  # type: ignore[misc]
    pass


_LANES = _LanesType("lanes")
register_model(_LanesType)(lambda manager, kind: models.PrimitiveModel(manager, kind, _VECTOR))


def _define(function: Any, given: tuple[Any, ...], result: Any, emit: Callable[..., Any]) -> None:
    def one(first: Any) -> Any:
        return result if (first,) == given else None

    def two(first: Any, second: Any) -> Any:
        return result if (first, second) == given else None

    def lower(context: Any, builder: Any, _: Any, values: Any) -> Any:
        value = emit(builder, *values)
        return context.get_dummy_value() if result is types.none else value

    type_callable(function)(lambda _: one if len(given) == 1 else two)
    lower_builtin(function, *given)(lower)


def _address(builder: Any, row: Any) -> Any:
    return builder.bitcast(builder.extract_value(row, DATA), _VECTOR.as_pointer())


def _spread(builder: Any, value: Any) -> Any:
    first = builder.insert_element(_VECTOR(None), value, ir.IntType(32)(0))
    return builder.shuffle_vector(first, first, ir.VectorType(ir.IntType(32), lanes.LANES)(None))


def _prefetch(builder: Any, row: Any) -> None:
    data, number = builder.extract_value(row, DATA), ir.IntType(32)
    kind = ir.FunctionType(ir.VoidType(), [data.type, number, number, number])
    function = cgutils.get_or_insert_function(builder.module, kind, "llvm.prefetch.p0")
    builder.call(function, [data, number(0), number(3), number(1)])  # to read, keep, as data


def _rectified(builder: Any, vector: Any) -> Any:
    return builder.select(builder.fcmp_ordered(">", vector, _VECTOR(None)), vector, _VECTOR(None))


_define(lanes.trailing_zeros, (types.int64,), types.int64, lambda b, x: b.cttz(x, ir.IntType(1)(0)))
_define(lanes.prefetch, (_ROW.copy(types.int32),), types.none, _prefetch)
_define(lanes.spread, (types.float32,), _LANES, _spread)
_define(lanes.load, (_ROW,), _LANES, lambda b, row: b.load(_address(b, row), align=4))
_define(lanes.store, (_ROW, _LANES), types.none, lambda b, row, x: b.store(x, _address(b, row), 4))
_define(lanes.rectified, (_LANES,), _LANES, _rectified)
_define(operator.add, (_LANES, _LANES), _LANES, ir.IRBuilder.fadd)
_define(operator.mul, (_LANES, _LANES), _LANES, ir.IRBuilder.fmul)
