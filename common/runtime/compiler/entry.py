"""Compiles a kernel to an object file that needs neither numba nor Python to run."""

from collections.abc import Iterator
from itertools import count
from typing import Any

import llvmlite.binding as llvm
import numba
import numpy as np
from llvmlite import ir
from numba.core import cgutils, types
from numba.core.compiler_lock import global_compiler_lock
from numba.np.arrayobj import populate_array

from .functions import Library, lowered
from .lowering import Fields
from .step import RESULTS, Signature, Step

_BYTES, _SIZE = ir.IntType(8).as_pointer(), ir.IntType(64)
# After Python's header, NumPy's `PyArrayObject_fields` has the data, `nd`, the shape and strides.
_HEADER = ir.ArrayType(ir.IntType(8), object.__basicsize__)
_ARRAY = ir.LiteralStructType([_HEADER, _BYTES, ir.IntType(32), *[_SIZE.as_pointer()] * 2])
_OPTIONS = [
    "-unroll-runtime=false",  # Our loops are short, and it triples their code.
    "-unroll-full-max-count=16",  # A loop that is unrolled is no longer vectorised.
]
_X86_OPTIONS = ["-x86-cmov-converter=false"]  # It turns `min` into a branch, which lyrics mislead.


def compile_kernel(kernel: Step, signature: Signature, name: str, machine: Any) -> bytes:
    """It has a C function `name`, which takes an array for the result and then all the others."""
    with global_compiler_lock:
        module = _with_entry(kernel, _type_of(signature), name)
    for symbol in (*module.functions, *module.global_variables):
        if not symbol.is_declaration and symbol.name != name:
            symbol.linkage = "internal"

    for option in _OPTIONS + _X86_OPTIONS * machine.triple.startswith("x86"):
        llvm.set_option("", option)
    options = llvm.create_pipeline_tuning_options(3)
    options.loop_vectorization, options.slp_vectorization = True, False
    builder = llvm.create_pass_builder(machine, options)
    builder.getModulePassManager().run(module, builder)
    for symbol in (*module.functions, *module.global_variables):
        is_numbas = symbol.name.lower().lstrip("_").startswith(("numba", "nrt", "py"))
        if is_numbas and (symbol.is_declaration or "dynamic" in symbol.name):
            raise TypeError(f"{name} needs {symbol.name}, which only numba's run time has")
    return bytes(machine.emit_object(module))


def _type_of(signature: Signature) -> Any:
    if not isinstance(signature[0], np.dtype):
        kind, *items = signature
        members = [_type_of(item) for item in items]
        return types.BaseTuple.from_types(members) if kind is tuple else Fields(members, kind)
    dtype, dimensions, is_contiguous = signature
    element = numba.from_dtype(dtype)
    return (
        types.Array(element, dimensions, "C" if is_contiguous else "A") if dimensions else element
    )


def _with_entry(kernel: Step, arguments: Any, name: str) -> Any:
    body = lowered(kernel, tuple(arguments))
    context = body.target_context
    library = Library(context.codegen(), name)
    module = library.create_ir_module(name)
    kind = ir.FunctionType(ir.IntType(32), [_ARRAY.as_pointer().as_pointer()])
    entry = ir.Function(module, kind, name)
    builder = ir.IRBuilder(entry.append_basic_block())
    arrays = (builder.load(builder.gep(entry.args[0], [_SIZE(n)])) for n in count())
    result = next(arrays)
    values = [_unpacked(context, builder, one, arrays) for one in arguments]
    status, value = context.call_internal_no_propagate(builder, body.fndesc, body.signature, values)
    if kernel.result:
        wanted = numba.from_dtype(RESULTS[kernel.result])
        value = context.cast(builder, value, body.signature.return_type, wanted)
        context.pack_value(builder, wanted, value, _data(context, builder, result, wanted))
    builder.ret(builder.zext(status.is_error, kind.return_type))
    library.add_ir_module(module)
    library.add_linking_library(body.library)
    return library._get_module_for_linking()


def _data(context: Any, builder: Any, array: Any, element: Any) -> Any:
    data = builder.load(cgutils.gep_inbounds(builder, array, 0, 1))
    return builder.bitcast(data, context.get_data_type(element).as_pointer())


def _unpacked(context: Any, builder: Any, kind: Any, arrays: Iterator[Any]) -> Any:
    """numba's value of a type, from as many of NumPy's arrays as it takes."""
    if isinstance(kind, types.BaseTuple):
        items = [_unpacked(context, builder, item, arrays) for item in kind]
        if isinstance(kind, Fields):
            return cgutils.alloca_once_value(builder, cgutils.pack_struct(builder, items))
        return context.make_tuple(builder, kind, items)
    array = next(arrays)
    if not isinstance(kind, types.Array):
        return context.unpack_value(builder, kind, _data(context, builder, array, kind))
    shape, strides = (
        [builder.load(builder.gep(sizes, [_SIZE(axis)])) for axis in range(kind.ndim)]
        for sizes in (builder.load(cgutils.gep_inbounds(builder, array, 0, n)) for n in (3, 4))
    )
    value = context.make_array(kind)(context, builder)
    size = context.get_abi_sizeof(context.get_data_type(kind.dtype))
    if kind.layout == "C":  # NumPy leaves the stride of an axis of one item to chance.
        strides[-1] = _SIZE(size)
        for axis in reversed(range(1, kind.ndim)):
            strides[axis - 1] = builder.mul(strides[axis], shape[axis])
    data = _data(context, builder, array, kind.dtype)
    populate_array(value, data, shape, strides, _SIZE(size), None)
    return value._getvalue()
