"""What a text must hold for a step of cleaning to change it, so that most songs can skip the step.

Signs are RE2 patterns, which Arrow tries on many songs at once. A sign may match too much, but
never too little: the tests hold each step to that.
"""

import re
from collections.abc import Callable, Iterable
from typing import Any, NamedTuple, TypeVar

Function = TypeVar("Function", bound=Callable[..., Any])
HEAD_CHARACTERS, EDGE_LINES = 480, 3
DIGIT, NOT_ASCII = r"\p{Nd}", r"[^\x00-\x7f]"
_NEVER = r"[^\s\S]"
# An escape or a class, which stay; a possessive quantifier, which loses its plus; or a lookahead.
_STRICTER = r"(\\.|\[(?:\\.|[^\]])+\])|([*+?}])\+|\(\?[=!][^()]*\)"


class Signs(NamedTuple):
    anywhere: str
    # For a step over a text, in its first `HEAD_CHARACTERS` set between two line breaks. For one
    # over lines, in the first or last `EDGE_LINES`. Lines run together with nothing between.
    at_edge: str


_SIGNS: dict[Callable[..., Any], Signs] = {}


def needs(anywhere: str = _NEVER, at_edge: str = _NEVER) -> Callable[[Function], Function]:
    """Declare that a step does nothing to a song in which neither pattern is found."""

    def declare(step: Function) -> Function:
        _SIGNS[step] = Signs(anywhere, at_edge)
        return step

    return declare


def signs_of(steps: Iterable[Callable[..., Any]]) -> Signs:
    """Of any of the steps. One that has declared none raises `KeyError`."""
    columns = zip(*(_SIGNS[step] for step in steps), strict=True)
    return Signs(*("|".join(f"(?:{sign})" for sign in column) for column in columns))


def loosened(pattern: str) -> str:
    """A Python pattern as an RE2 one that matches all that it does, and a little more."""
    loose = re.sub(_STRICTER, lambda found: found[1] or found[2] or "", pattern)
    if unknown := re.search(r"\\[wWbBDS]|\(\?[^:]", loose):
        raise ValueError(f"RE2 would read {unknown[0]} otherwise")
    return loose.replace(r"\d", DIGIT).replace(r"\s", "[^!-~]")


def any_of(texts: Iterable[str]) -> str:
    return "|".join(re.escape(text).replace("\\ ", " ") for text in texts)
