"""Numbers in words, by the CLDR's rules. Those load slowly, so the cache keeps the usual ones."""

from contextlib import suppress
from functools import cache, lru_cache
from pathlib import Path
from typing import Any

from ....runtime.cache import digest_files, digest_versions, ensure_built

_PREFIX, _FILE = "spellout-", "numbers.txt"
_IN_EVERY_FORM = [*range(101), *range(1990, 2031)]
_ROUND = [digits * 10**zeros for digits in range(10, 100) for zeros in range(2, 8)]
_MORE = {"numbering": [*range(2101), *_ROUND], "numbering-year": [*range(1900, 2100)]}


@lru_cache(maxsize=5000)
def number_words(number: int, rules: str, code: str) -> str:
    """`rules` names a rule set, less its `spellout-`."""
    lines, key = _usual(code), f"\n{rules} {number} ".encode()
    if (at := lines.find(key)) < 0:
        return _spelled(number, rules, code)
    return lines[at + len(key) : lines.index(b"\n", at + 1)].decode()


@cache
def _usual(code: str) -> bytes:
    """Each line has a rule set, a number and its words."""

    def write(folder: Path) -> None:
        from unicode_rbnf.engine import RbnfError

        lines = []
        public = (name for name, own in _engine(code).rulesets.items() if not own.is_private)
        for rules in sorted(name.removeprefix(_PREFIX) for name in public if _PREFIX in name):
            for number in sorted({*_IN_EVERY_FORM, *_MORE.get(rules, ())}):
                with suppress(RbnfError):
                    lines.append(f"{rules} {number} {_spelled(number, rules, code)}")
        (folder / _FILE).write_bytes("\n".join(["", *lines, ""]).encode())

    version = f"{digest_files([__file__])}-{digest_versions('unicode-rbnf')}"
    return (ensure_built(f"numbers-{code}-{version}", write) / _FILE).read_bytes()


def _spelled(number: int, rules: str, code: str) -> str:
    return str(_engine(code).format_number(number, ruleset_names=[_PREFIX + rules]).text).lower()


@cache
def _engine(code: str) -> Any:
    from unicode_rbnf import RbnfEngine

    return RbnfEngine.for_language(code)
