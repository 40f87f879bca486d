"""Spares a process the packages that our libraries import only because they are installed.

pyarrow imports pandas, and numba imports cffi and SciPy's linear algebra, which together take a
fifth of a short run. Each library looks once, and works without them. A user's code might miss
that support, so this is only for a process of our own that runs nobody else's code.
"""

import sys
from collections.abc import Collection, Iterator
from contextlib import ExitStack, contextmanager

_is_lean = False


def make_lean() -> None:
    global _is_lean
    _is_lean = True
    import pyarrow as pa

    with hiding("pandas"):
        pa.array([None], from_pandas=True)


class _Refusal:
    """A finder for `sys.meta_path`, which Python asks for any module that is not yet imported."""

    def __init__(self, modules: Collection[str]) -> None:
        self._modules = modules

    def find_spec(self, name: str, path: object, target: object = None) -> None:
        if name in self._modules:
            raise ModuleNotFoundError(name, name=name)


@contextmanager
def hiding(*modules: str) -> Iterator[None]:
    """In a lean process, these seem not to be installed while the block runs."""
    with ExitStack() as stack:
        if _is_lean:
            sys.meta_path.insert(0, refusal := _Refusal(modules))
            stack.callback(sys.meta_path.remove, refusal)
        yield
