"""Turns steps into LLVM code with numba, and leaves all optimising to the kernel that calls them.

`numba.njit` optimises each function, and then again inside each of its callers.
"""

from functools import cache
from typing import Any

from numba.core import compiler, lowering, typed_passes, types, untyped_passes
from numba.core.codegen import CPUCodeLibrary
from numba.core.compiler_machinery import PassManager, register_pass
from numba.core.registry import cpu_target
from numba.core.typing import Signature
from numba.core.typing.templates import AbstractTemplate

from . import instructions  # noqa: F401
from .kernel import Step


class Library(CPUCodeLibrary):  # type: ignore[misc]
    """One that only links its code with that of its callees."""

    def _skip(self, *_: Any) -> None:
        pass

    _optimize_functions = _optimize_final_module = _finalize_final_module = _skip


@cache
def lowered(step: Step, arguments: tuple[Any, ...]) -> Any:
    """The step's code for some types of arguments."""
    flags, target = compiler.Flags(), cpu_target.target_context
    flags.no_compile = flags.no_cpython_wrapper = flags.no_cfunc_wrapper = True
    flags.nrt, flags.error_model = False, "numpy"
    library = Library(target.codegen(), step.function.__name__)
    contexts = cpu_target.typing_context, target
    result = compiler.compile_extra(
        *contexts, step.function, arguments, None, flags, {}, library, _Compiler
    )
    if step.is_inlined:
        library.get_function(result.fndesc.mangled_name).add_function_attribute("alwaysinline")
    library.finalize()
    library._finalized = True
    return result


def call(context: Any, builder: Any, step: Step, signature: Any, values: Any) -> Any:
    result = lowered(step, signature.args)
    context.add_linking_libs([result.library])
    return context.call_internal(builder, result.fndesc, signature, values)


@cache
def type_of_step(step: Step) -> Any:
    class Template(AbstractTemplate):  # type: ignore[misc]
        key = step

        def generic(self, arguments: Any, _: Any) -> Signature:
            return lowered(step, tuple(map(_widened, arguments))).signature

    def lower(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        return call(context, builder, step, signature, values)

    cpu_target.target_context.insert_func_defn([(lower, step, (types.VarArg(types.Any),))])
    return types.Function(Template)


def _widened(kind: Any) -> Any:
    """So that one copy of a step serves constants and integers of every size."""
    kind = types.unliteral(kind)
    return types.int64 if isinstance(kind, types.Integer) and kind.signed else kind


def _unsigned(index: Any) -> Any:
    """numba tests every signed index for being negative."""
    if isinstance(index, types.BaseTuple):
        return types.BaseTuple.from_types([_unsigned(one) for one in index])
    if isinstance(index, types.IntegerLiteral) and index.literal_value < 0:
        return types.intp
    return types.uintp if isinstance(index, types.Integer) else index


class _Lower(lowering.Lower):  # type: ignore[misc]
    def _indexed(self, index: Any, signature: Any) -> Any:
        array, given, *rest = signature.args
        if not isinstance(array, types.Array) or not isinstance(
            given, types.Integer | types.BaseTuple
        ):
            return signature
        return signature.replace(args=(array, _unsigned(self.typeof(index.name)), *rest))

    def lower_getitem(self, kind: Any, expr: Any, array: Any, index: Any, signature: Any) -> Any:
        return super().lower_getitem(kind, expr, array, index, self._indexed(index, signature))

    def lower_setitem(self, array: Any, index: Any, value: Any, signature: Any) -> Any:
        return super().lower_setitem(array, index, value, self._indexed(index, signature))


@register_pass(mutates_CFG=True, analysis_only=False)
class _Lowering(typed_passes.NativeLowering):  # type: ignore[misc]
    _name = "versemill_lowering"
    lowering_class = _Lower


class _Compiler(compiler.CompilerBase):  # type: ignore[misc]
    def define_pipelines(self) -> list[Any]:
        """numba's own, less the passes for what kernels do not use."""
        manager = PassManager("kernel")
        for one in (
            untyped_passes.TranslateByteCode,
            untyped_passes.FixupArgs,
            untyped_passes.IRProcessing,
            untyped_passes.GenericRewrites,
            untyped_passes.ReconstructSSA,
            typed_passes.NopythonTypeInference,
            typed_passes.PreLowerStripPhis,
            typed_passes.IRLegalization,
            _Lowering,
            typed_passes.NoPythonBackend,
        ):
            manager.add_pass(one)
        manager.finalize()
        return [manager]
