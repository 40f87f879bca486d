"""Teaches numba the few functions that stand for instructions of the processor."""

import operator
from collections.abc import Callable
from typing import Any

from llvmlite import ir
from numba.core import cgutils, types
from numba.core.typing.templates import AbstractTemplate, infer_global, signature
from numba.extending import lower_builtin, models, register_model

from .. import lanes
from .lowering import DATA

_VECTOR = ir.VectorType(ir.FloatType(), lanes.LANES)
_ROW = types.Array(types.float32, 1, "C")
_INTS, _TABLE = (types.Array(types.int32, dimensions, "C") for dimensions in (1, 2))


class _LanesType(types.Type):  # type: ignore[misc]
    pass


_LANES = _LanesType("lanes")
register_model(_LanesType)(lambda manager, kind: models.PrimitiveModel(manager, kind, _VECTOR))


def _define(function: Any, given: tuple[Any, ...], result: Any, emit: Callable[..., Any]) -> None:
    class Typing(AbstractTemplate):  # type: ignore[misc]
        def generic(self, arguments: tuple[Any, ...], _: Any) -> Any:
            return signature(result, *given) if arguments == given else None

    def lower(context: Any, builder: Any, _: Any, values: Any) -> Any:
        value = emit(builder, *values)
        return context.get_dummy_value() if result is types.none else value

    infer_global(function)(Typing)
    lower_builtin(function, *given)(lower)


def _address(builder: Any, row: Any, vector: Any = _VECTOR) -> Any:
    return builder.bitcast(builder.extract_value(row, DATA), vector.as_pointer())


def _spread(builder: Any, value: Any) -> Any:
    first = builder.insert_element(_VECTOR(None), value, ir.IntType(32)(0))
    return builder.shuffle_vector(first, first, ir.VectorType(ir.IntType(32), lanes.LANES)(None))


def _prefetch(builder: Any, row: Any) -> None:
    data, number = builder.extract_value(row, DATA), ir.IntType(32)
    kind = ir.FunctionType(ir.VoidType(), [data.type, number, number, number])
    function = cgutils.get_or_insert_function(builder.module, kind, "llvm.prefetch.p0")
    builder.call(function, [data, number(0), number(3), number(1)])  # to read, keep, as data


def _turn(builder: Any, table: Any, rows: Any, out: Any) -> None:
    """Zipping the two halves of a square's rows, once for each bit of its size, transposes it."""
    size, number, index = lanes.COLUMNS, ir.IntType(32), ir.IntType(64)
    vector, half = ir.VectorType(number, size), size // 2
    zips = [vector([start + n // 2 + size * (n % 2) for n in range(size)]) for start in (0, half)]
    source, target = (_address(builder, array, vector) for array in (table, out))
    chosen, squares = builder.extract_value(rows, DATA), lanes.LANES // size
    for square in range(squares):
        own = range(square * size, (square + 1) * size)
        places = [builder.load(builder.gep(chosen, [index(lane)])) for lane in own]
        values = [builder.load(builder.gep(source, [place]), align=4) for place in places]
        for _ in range(half.bit_length()):
            halves = zip(values[:half], values[half:], strict=True)
            values = [builder.shuffle_vector(*two, order) for two in halves for order in zips]
        for column, value in enumerate(values):
            builder.store(value, builder.gep(target, [index(column * squares + square)]), 4)


def _rectified(builder: Any, vector: Any) -> Any:
    return builder.select(builder.fcmp_ordered(">", vector, _VECTOR(None)), vector, _VECTOR(None))


_define(lanes.trailing_zeros, (types.int64,), types.int64, lambda b, x: b.cttz(x, ir.IntType(1)(0)))
_define(lanes.prefetch, (_INTS,), types.none, _prefetch)
_define(lanes.turn, (_TABLE, _INTS, _TABLE), types.none, _turn)
_define(lanes.spread, (types.float32,), _LANES, _spread)
_define(lanes.load, (_ROW,), _LANES, lambda b, row: b.load(_address(b, row), align=4))
_define(lanes.store, (_ROW, _LANES), types.none, lambda b, row, x: b.store(x, _address(b, row), 4))
_define(lanes.rectified, (_LANES,), _LANES, _rectified)
_define(operator.add, (_LANES, _LANES), _LANES, ir.IRBuilder.fadd)
_define(operator.mul, (_LANES, _LANES), _LANES, ir.IRBuilder.fmul)
