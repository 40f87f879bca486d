"""Turns steps into LLVM code with numba, and leaves all optimising to the kernel that calls them.

`numba.njit` optimises each function, and then again inside each of its callers.
"""

import operator
from functools import cache
from typing import Any

import llvmlite.binding as llvm
from numba.core import compiler, typed_passes, types, typing, untyped_passes
from numba.core.codegen import CPUCodeLibrary
from numba.core.compiler_machinery import PassManager, register_pass
from numba.core.registry import cpu_target
from numba.core.typing.templates import AbstractTemplate
from numba.extending import typeof_impl

from . import instructions  # noqa: F401
from .builtins import signature_of
from .lowering import Lower
from .step import Step


class Library(CPUCodeLibrary):  # type: ignore[misc]
    """It holds a function's code as it was written, and knows those that it calls."""

    def _optimize_functions(self, _: Any) -> None:
        pass

    def finalize(self) -> None:
        self._finalized = True

    def _get_module_for_linking(self) -> Any:
        """With the code of every function that it reaches."""
        module, reached = llvm.parse_assembly(""), [self]
        for library in reached:
            if isinstance(library, Library):
                module.link_in(library._final_module, preserve=True)
                reached += [
                    one for one in dict.fromkeys(library._linking_libraries) if one not in reached
                ]
            else:
                module.link_in(library._get_module_for_linking(), preserve=True)
        return module


class _Typing(typing.Context):  # type: ignore[misc]
    """It remembers its answers. numba tries dozens of templates for each `+`, each time."""

    def resolve_function_type(self, function: Any, arguments: Any, keywords: Any) -> Any:
        if keywords or not isinstance(function, types.Function):
            return super().resolve_function_type(function, arguments, keywords)
        if arguments and not isinstance(arguments[0], types.BaseTuple):
            arguments = map(types.unliteral, arguments)
        return _resolved(function, tuple(arguments))

    def resolve_setitem(self, *arguments: Any) -> Any:
        return self.resolve_function_type(self.resolve_value_type(operator.setitem), arguments, {})


_TYPING = _Typing.__new__(_Typing)
_TYPING.__dict__ = cpu_target.typing_context.__dict__  # Filling a second one would take long.


@cache
def _resolved(function: Any, arguments: tuple[Any, ...]) -> Any:
    own = signature_of(_TYPING, function.typing_key, arguments)
    return own or typing.Context.resolve_function_type(_TYPING, function, arguments, {})


@cache
def lowered(step: Step, arguments: tuple[Any, ...]) -> Any:
    """The step's code for some types of arguments."""
    flags, target = compiler.Flags(), cpu_target.target_context
    flags.no_compile = flags.no_cpython_wrapper = flags.no_cfunc_wrapper = True
    flags.nrt, flags.error_model = False, "numpy"
    library = Library(target.codegen(), step.function.__name__)
    result = compiler.compile_extra(
        _TYPING, target, step.function, arguments, None, flags, {}, library, _Compiler
    )
    if step.is_inlined:
        library.get_function(result.fndesc.mangled_name).add_function_attribute("alwaysinline")
    library.finalize()
    return result


@cache
def _type_of_step(step: Step) -> Any:
    class Template(AbstractTemplate):  # type: ignore[misc]
        key = step

        def generic(self, arguments: Any, _: Any) -> Any:
            return lowered(step, tuple(map(_widened, arguments))).signature

    def lower(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        result = lowered(step, signature.args)
        context.add_linking_libs([result.library])
        return context.call_internal(builder, result.fndesc, signature, values)

    cpu_target.target_context.insert_func_defn([(lower, step, (types.VarArg(types.Any),))])
    return types.Function(Template)


typeof_impl.register(Step)(lambda step, _: _type_of_step(step))


def _widened(kind: Any) -> Any:
    """So that one copy of a step serves constants and integers of every size."""
    kind = types.unliteral(kind)
    return types.int64 if isinstance(kind, types.Integer) and kind.signed else kind


@register_pass(mutates_CFG=True, analysis_only=False)
class _Lowering(typed_passes.NativeLowering):  # type: ignore[misc]
    _name = "versemill_lowering"
    lowering_class = Lower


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
            _Lowering,
            typed_passes.NoPythonBackend,
        ):
            manager.add_pass(one)
        manager.finalize()
        return [manager]
