"""Analysis of song lyrics. `Client` runs jobs, and the functions answer at once."""

from importlib import import_module
from typing import TYPE_CHECKING

from versemill.common.errors import InputError, RunError, VersemillError

if TYPE_CHECKING:
    from versemill.client.api import Client
    from versemill.client.calls import explain, rhyme, rhymes, score

__all__ = [
    "Client",
    "InputError",
    "RunError",
    "VersemillError",
    "explain",
    "rhyme",
    "rhymes",
    "score",
]


def __getattr__(name: str) -> object:
    # Each is imported at its first use, so that importing this package costs nothing.
    if name not in __all__:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    module = "api" if name == "Client" else "calls"
    globals()[name] = found = getattr(import_module(f"versemill.client.{module}"), name)
    return found


def __dir__() -> list[str]:
    return __all__
