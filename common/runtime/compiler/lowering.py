"""Shorter LLVM code than numba's own for what kernels mostly do, as compiling costs by the line."""

from functools import cache
from typing import Any

from llvmlite import ir
from numba.core import cgutils, types
from numba.core import ir as numba_ir
from numba.extending import models, register_model

from .builtins import BuiltinsLower

# The fields of numba's `ArrayModel`.
ITEMS, DATA, SHAPE, STRIDES = 2, 4, 5, 6
_BYTES, _SIZE = ir.IntType(8).as_pointer(), ir.IntType(64)
_WHOLE = types.Integer, types.IntEnumMember


class Fields(types.NamedTuple):  # type: ignore[misc]
    """A named tuple from Python. It is passed by address, as it may hold dozens of arrays."""


@register_model(Fields)
class _FieldsModel(models.PrimitiveModel):  # type: ignore[misc]
    def __init__(self, manager: Any, kind: Fields) -> None:
        members = [manager.lookup(member).get_value_type() for member in kind]
        super().__init__(manager, kind, ir.LiteralStructType(members).as_pointer())


@cache
def _chosen(typing: Any, operator: Any, arguments: tuple[Any, ...]) -> tuple[Any, Any]:
    function = typing.resolve_value_type(operator)
    return function, typing.resolve_function_type(function, arguments, {})


class Lower(BuiltinsLower):
    def init(self) -> None:
        """An argument that is never assigned needs no place on the stack."""
        super().init()
        self._fixed: dict[str, Any] = {}

    def setup_function(self, description: Any) -> None:
        super().setup_function(description)
        self.function.linkage = "weak_odr"
        for argument in self.call_conv.get_arguments(self.function):
            if isinstance(pointee := getattr(argument.type, "pointee", None), ir.LiteralStructType):
                argument.add_attribute("noalias")  # So that loops keep its fields in registers.
                argument.attributes.dereferenceable = self.context.get_abi_sizeof(pointee)

    def storevar(self, value: Any, name: str, argidx: int | None = None) -> None:
        if argidx is not None and self._is_assigned_once(name):
            self._fixed[name] = value
        elif name in self._singly_assigned_vars:
            self._blk_local_varmap[name] = value
        else:
            self.builder.store(value, self.getvar(name))

    def _is_assigned_once(self, name: str) -> bool:
        blocks = self.blocks.values()
        assigned = [
            one.target.name for block in blocks for one in block.find_insts(numba_ir.Assign)
        ]
        return assigned.count(name) == 1

    def loadvar(self, name: str) -> Any:
        return self._fixed[name] if name in self._fixed else super().loadvar(name)

    def lower_expr(self, kind: Any, expr: Any) -> Any:
        if expr.op in ("getattr", "static_getitem"):
            owner, name = self.typeof(expr.value.name), expr.value.name
            if isinstance(owner, Fields):
                index = owner.fields.index(expr.attr) if expr.op == "getattr" else expr.index
                place = cgutils.gep_inbounds(self.builder, self.loadvar(name), 0, index)
                return self.context.cast(self.builder, self.builder.load(place), owner[index], kind)
        return super().lower_expr(kind, expr)

    def lower_binop(self, kind: Any, expr: Any, operator: Any) -> Any:
        """numba first tries three ways to fold a constant, which serve only powers."""
        signature = self.fndesc.calltypes[expr]
        sides = list(map(self._cast_var, (expr.lhs, expr.rhs), signature.args))
        function, chosen = _chosen(self.context.typing_context, operator, signature.args)
        value = self.context.get_function(function, chosen)(self.builder, sides)
        return self.context.cast(self.builder, value, signature.return_type, kind)

    def lower_getitem(self, kind: Any, expr: Any, array: Any, index: Any, signature: Any) -> Any:
        if not (found := self._address(array, index)):
            return super().lower_getitem(kind, expr, array, index, signature)
        (address, used), whole = found, self.typeof(array.name)
        if used == whole.ndim:
            value = self.context.unpack_value(self.builder, whole.dtype, address)
            self._tell_type(whole.dtype)
        else:
            value = self._row(self.loadvar(array.name), address, used, signature.return_type)
        return self.context.cast(self.builder, value, signature.return_type, kind)

    def lower_setitem(self, array: Any, index: Any, value: Any, signature: Any) -> Any:
        found, whole = self._address(array, index), self.typeof(array.name)
        if not found or found[1] < whole.ndim:
            return super().lower_setitem(array, index, value, signature)
        element = self._cast_var(value, whole.dtype)
        self.context.pack_value(self.builder, whole.dtype, element, found[0])
        return self._tell_type(whole.dtype)

    def _tell_type(self, element: Any) -> None:
        """Of the number just read or written: writing a float then leaves integers in registers."""
        if isinstance(element, types.Number) and element.bitwidth > 8:
            node, name = self.module.add_metadata, f"{type(element).__name__}{element.bitwidth}"
            kind = node([name, node(["numbers"]), _SIZE(0)])
            self.builder.block.instructions[-1].set_metadata("tbaa", node([kind, kind, _SIZE(0)]))

    def _address(self, array: Any, index: Any) -> tuple[Any, int] | None:
        """Of what an index of integers alone picks, with their number."""
        whole, given, builder = self.typeof(array.name), self.typeof(index.name), self.builder
        kinds = list(given) if isinstance(given, types.BaseTuple) else [given]
        if not (isinstance(whole, types.Array) and all(isinstance(k, _WHOLE) for k in kinds)):
            return None
        value, places = self.loadvar(array.name), self.loadvar(index.name)
        places = cgutils.unpack_tuple(builder, places) if kinds != [given] else [places]
        address = builder.extract_value(value, DATA)
        for axis, (kind, place) in enumerate(zip(kinds, places, strict=True)):
            place = self.context.cast(builder, place, kind, types.intp)
            if getattr(kind, "literal_value", 0) < 0:
                place = builder.add(place, builder.extract_value(value, [SHAPE, axis]))
            if self.context.enable_boundscheck:
                size = builder.extract_value(value, [SHAPE, axis])
                cgutils.do_boundscheck(self.context, builder, place, size, axis)
            if axis == whole.ndim - 1 and whole.layout == "C":
                address = builder.gep(address, [place], inbounds=True)
            else:
                offset = builder.mul(place, builder.extract_value(value, [STRIDES, axis]))
                moved = builder.gep(builder.bitcast(address, _BYTES), [offset], inbounds=True)
                address = builder.bitcast(moved, address.type)
        return address, len(kinds)

    def _row(self, array: Any, address: Any, used: int, kind: Any) -> Any:
        """A view of the array less its first axes."""
        builder, row, items = self.builder, self.context.get_constant_null(kind), _SIZE(1)
        for axis in range(kind.ndim):
            size, stride = (
                builder.extract_value(array, [n, used + axis]) for n in (SHAPE, STRIDES)
            )
            row = builder.insert_value(row, size, [SHAPE, axis])
            row = builder.insert_value(row, stride, [STRIDES, axis])
            items = builder.mul(items, size)
        row = builder.insert_value(row, builder.extract_value(array, ITEMS + 1), ITEMS + 1)
        return builder.insert_value(builder.insert_value(row, items, ITEMS), address, DATA)
