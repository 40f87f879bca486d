"""Short code for `min`, `max`, `int` and loops over `range`, with the results of numba's own.

numba compiles a function for each of the first three and each type, and a loop takes 100 lines.
"""

import operator
from typing import Any

from numba.core import cgutils, lowering, types, typing
from numba.cpython.builtins import do_minmax

_COMPARISONS: dict[Any, Any] = {min: operator.lt, max: operator.gt}


def signature_of(context: Any, function: Any, arguments: tuple[Any, ...]) -> Any:
    """None for a call that is left to numba."""
    if arguments and all(isinstance(one, types.Number | types.Boolean) for one in arguments):
        if function in _COMPARISONS and len(arguments) > 1:
            return typing.signature(context.unify_types(*arguments), *arguments)
        if function is int:
            [given] = arguments
            return typing.signature(
                given if isinstance(given, types.Integer) else types.intp, given
            )
    return None


class BuiltinsLower(lowering.Lower):  # type: ignore[misc]
    def lower_call(self, kind: Any, expr: Any) -> Any:
        function = getattr(self.typeof(expr.func.name), "typing_key", None)
        signature, context, builder = self.fndesc.calltypes[expr], self.context, self.builder
        if expr.vararg or not signature_of(context.typing_context, function, signature.args):
            return super().lower_call(kind, expr)
        if function is int:
            value = self._cast_var(expr.args[0], signature.return_type)
        else:
            values = list(map(self._cast_var, expr.args, signature.args))
            value = do_minmax(context, builder, signature.args, values, _COMPARISONS[function])
        return context.cast(builder, value, signature.return_type, kind)

    def lower_expr(self, kind: Any, expr: Any) -> Any:
        if expr.op in ("getiter", "iternext", "pair_first", "pair_second"):
            given, value = self.typeof(expr.value.name), self.loadvar(expr.value.name)
            if isinstance(given, types.RangeType) and given.dtype.signed:
                return self._start(value, kind)
            if isinstance(given, types.RangeIteratorType) and given.yield_type.signed:
                return self._advance(value)
            if isinstance(given, types.Pair):
                index = int(expr.op == "pair_second")
                item = self.builder.extract_value(value, index)
                return self.context.cast(self.builder, item, given.key[index], kind)
        return super().lower_expr(kind, expr)

    def _start(self, bounds: Any, kind: Any) -> Any:
        """numba's iterator starts with the next number's address, the stop and the step."""
        start, *rest = (self.builder.extract_value(bounds, field) for field in range(3))
        iterator = self.context.get_constant_undef(kind)
        for field, value in enumerate([cgutils.alloca_once_value(self.builder, start), *rest]):
            iterator = self.builder.insert_value(iterator, value, field)
        return iterator

    def _advance(self, iterator: Any) -> Any:
        builder = self.builder
        place, stop, step = (builder.extract_value(iterator, field) for field in range(3))
        number, rises = builder.load(place), builder.icmp_signed(">", step, step.type(0))
        builder.store(builder.add(number, step, flags=["nsw"]), place)
        before, after = (builder.icmp_signed(way, number, stop) for way in "<>")
        return cgutils.pack_struct(builder, [number, builder.select(rises, before, after)])
