"""Tells in one quick pass which steps a text may need, so that it is spared the others.

A step's trigger is made of its own patterns. RE2 searches for all triggers at once, at a speed that
does not depend on how many there are, but it reads less syntax than Python. So it is given a looser
pattern, which matches wherever the original does.
"""

import re
from collections.abc import Sequence
from functools import cache
from typing import Any

from ...runtime.attributes import cached_property
from .lazy import lazy

_TOKEN = lazy(
    r"(?P<lookaround>\(\?<?[=!])|(?P<group>\((?:\?P<\w+>|\?[a-z-]*:)?)|(?P<close>\))"
    r"|(?P<count>[*+?]|\{\d+,\d*\})[+?]?"
    r"|(?P<atom>\[\^?(?:\\.|[^\]\\])+\]|\\u[0-9a-f]{4}|\\.)|[^\\\[()*+?{]+|.",
    re.DOTALL,
)
_CATEGORY = lazy(r"\\[dswW]")
_UNUSUAL = r"[^\n -~]"  # RE2's categories hold only ASCII, and its `\s` not all of that.


class Sieve:
    """Patterns in RE2's syntax, compiled once, at their first use."""

    def __init__(self, *patterns: str) -> None:
        self._patterns = patterns

    @cached_property
    def _set(self) -> Any:
        import re2

        compiled = re2.Set.SearchSet()
        for pattern in self._readable():
            compiled.Add(pattern)
        compiled.Compile()
        return compiled

    def _readable(self) -> Sequence[str]:
        return self._patterns

    def found_in(self, text: str | bytes) -> Sequence[int]:
        """The numbers of the patterns that are found, in no order."""
        return self._set.Match(text) or ()


class Triggers(Sieve):
    """Patterns in Python's syntax, in which `^` and `$` match at every line.

    A pattern may be reported where Python would not find it. It is missed only where Python,
    ignoring case, takes a Turkish `İ` or `ı` for an `i`.
    """

    def _readable(self) -> Sequence[str]:
        return list(map(loosened, self._patterns))


@cache
def loosened(pattern: str) -> str:
    """A trigger for RE2: without lookarounds, or limits to counts, which multiply its states."""
    kept = ["(?m)"]
    groups: list[int | None] = []  # for each open lookaround, how much was kept before it
    for token in _TOKEN.finditer(pattern):
        text, kind = token[0], token.lastgroup
        if kind in ("lookaround", "group"):
            groups.append(len(kept) if kind == "lookaround" else None)
            text = text if text.endswith(":") else "(?:"
        elif kind == "count" and (text := token["count"])[0] == "{":
            text = "*" if text.startswith("{0,") else "+"
        elif kind == "atom":
            text = re.sub(r"\\u([0-9a-f]{4})", r"\\x{\1}", text)
            text = f"(?:{text}|{_UNUSUAL})" if _CATEGORY.search(text) else text
        kept.append("" if text == r"\b" else text)
        if kind == "close" and (start := groups.pop()) is not None:
            del kept[start:]
    return "".join(kept)
