"""The instructions that a kernel runs in place of the functions of `lanes`."""

import operator
from collections.abc import Callable
from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import lower_builtin, models, register_model, type_callable

from . import lanes

_VECTOR = ir.VectorType(ir.FloatType(), lanes.LANES)
_INT32, _INT64 = ir.IntType(32), ir.IntType(64)


class _LanesType(types.Type):  # type: ignore[misc]
    pass


_LANES = _LanesType("lanes")
register_model(_LanesType)(lambda manager, kind: models.PrimitiveModel(manager, kind, _VECTOR))


def _define(function: Any, given: tuple[Any, ...], result: Any, emit: Callable[..., Any]) -> None:
    """`emit` gets LLVM's builder and the arguments, with the address of its data for an array."""

    def result_of(*kinds: Any) -> Any:
        fits = all(map(isinstance, kinds, given))
        return result if fits and all(getattr(one, "layout", "C") == "C" for one in kinds) else None

    def lower(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        values = [
            cgutils.create_struct_proxy(kind)(context, builder, value).data
            if isinstance(kind, types.Array)
            else value
            for kind, value in zip(signature.args, values, strict=True)
        ]
        value = emit(builder, *values)
        return context.get_dummy_value() if result is types.none else value

    typers = [
        lambda a: result_of(a),
        lambda a, b: result_of(a, b),
        lambda a, b, c: result_of(a, b, c),
    ]
    type_callable(function)(lambda _: typers[len(given) - 1])
    lower_builtin(function, *given)(lower)


def _spread(builder: Any, value: Any) -> Any:
    first = builder.insert_element(_VECTOR(None), value, _INT32(0))
    return builder.shuffle_vector(first, first, ir.VectorType(_INT32, lanes.LANES)(None))


def _load(builder: Any, row: Any) -> Any:
    return builder.load(builder.bitcast(row, _VECTOR.as_pointer()), align=4)


def _store(builder: Any, row: Any, vector: Any) -> None:
    builder.store(vector, builder.bitcast(row, _VECTOR.as_pointer()), align=4)


def _rectified(builder: Any, vector: Any) -> Any:
    return builder.select(builder.fcmp_ordered(">", vector, _VECTOR(None)), vector, _VECTOR(None))


def _trailing_zeros(builder: Any, bits: Any) -> Any:
    bits = builder.sext(bits, _INT64)
    return builder.cttz(bits, ir.IntType(1)(0))


def _prefetch(builder: Any, row: Any) -> None:
    kind = ir.FunctionType(ir.VoidType(), [row.type, _INT32, _INT32, _INT32])
    function = cgutils.get_or_insert_function(builder.module, kind, "llvm.prefetch.p0")
    builder.call(function, [row, _INT32(0), _INT32(3), _INT32(1)])  # to read, keep, as data


def _transpose(builder: Any, table: Any, rows: Any, out: Any) -> None:
    """Zipping the two halves of a square's rows, once for each bit of its size, transposes it."""
    size = lanes.COLUMNS
    vector, half = ir.VectorType(_INT32, size), size // 2
    zips = [vector([start + n // 2 + size * (n % 2) for n in range(size)]) for start in (0, half)]
    source, target = (builder.bitcast(array, vector.as_pointer()) for array in (table, out))
    squares = lanes.LANES // size
    for square in range(squares):
        own = range(square * size, (square + 1) * size)
        places = [builder.load(builder.gep(rows, [_INT64(lane)])) for lane in own]
        values = [builder.load(builder.gep(source, [place]), align=4) for place in places]
        for _ in range(half.bit_length()):
            halves = zip(values[:half], values[half:], strict=True)
            values = [builder.shuffle_vector(*two, order) for two in halves for order in zips]
        for column, value in enumerate(values):
            builder.store(value, builder.gep(target, [_INT64(column * squares + square)]), 4)


_define(lanes.trailing_zeros, (types.Integer,), types.int64, _trailing_zeros)
_define(lanes.prefetch, (types.Array,), types.none, _prefetch)
_define(lanes.transpose, (types.Array,) * 3, types.none, _transpose)
_define(lanes.spread, (types.Float,), _LANES, _spread)
_define(lanes.load, (types.Array,), _LANES, _load)
_define(lanes.store, (types.Array, _LanesType), types.none, _store)
_define(lanes.rectified, (_LanesType,), _LANES, _rectified)
_define(operator.add, (_LanesType,) * 2, _LANES, ir.IRBuilder.fadd)
_define(operator.mul, (_LanesType,) * 2, _LANES, ir.IRBuilder.fmul)
