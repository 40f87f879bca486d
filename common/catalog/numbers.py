"""Numbers as people write them: `1.5`, `1,5`, `1,234.5`, `1 234`, `45%`."""

from typing import Any, NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from ..errors import InputError

_MISSING = ["", "na", "n/a", "#n/a", "nan", "null", "none", "<na>", "-", "?"]
_PLAIN = r"^[+-]?(\d+\.?\d*|\.\d+)(e[+-]?\d+)?$"
_GROUPED = r"^[+-]?[1-9]\d{0,2}(,\d{3})+(\.\d*)?$"
_DECIMAL_COMMA = (
    r"^[+-]?(\d*|[1-9]\d{0,2}(\.\d{3})+),\d+(e[+-]?\d+)?$|^[+-]?[1-9]\d{0,2}(\.\d{3}){2,}$"
)
_ENOUGH_TO_TELL = 20


class Numbers(NamedTuple):
    values: NDArray[np.float64]  # NaN where a cell is missing or unreadable
    unreadable: NDArray[np.bool_]


def _matches(texts: Any, pattern: str) -> NDArray[np.bool_]:
    return np.asarray(pc.match_substring_regex(texts, pattern))


def read_numbers(texts: pa.ChunkedArray, name: str, whole: bool = False) -> Numbers:
    """Whether `1,234` has a decimal comma is told from the other cells, unless they are `whole`."""
    try:
        values = texts.cast(pa.float64()).to_numpy()
        return Numbers(np.where(np.isinf(values), np.nan, values), np.isinf(values))
    except pa.ArrowInvalid:
        pass
    texts = pc.utf8_lower(pc.replace_substring(texts.fill_null(""), "−", "-"))
    texts = pc.replace_substring_regex(texts, r"[ \x{a0}\x{202f}'’](\d{3})", r"\1")
    texts = pc.utf8_trim(texts, " \t\u00a0%")
    plain, grouped, comma = (_matches(texts, one) for one in (_PLAIN, _GROUPED, _DECIMAL_COMMA))
    has_decimal_comma = bool((comma & ~grouped).any())
    either = grouped & comma
    if either.any() and not (
        whole or has_decimal_comma or _has_decimal_point(texts, grouped, comma)
    ):
        example = texts[int(either.argmax())]
        raise InputError(
            f"{name} has {example}, which may mean thousands or decimals: write a point"
        )
    comma = comma & (has_decimal_comma | ~grouped)
    if has_decimal_comma:
        comma |= _matches(texts, r"^[+-]?[1-9]\d{0,2}\.\d{3}$")
    with_point = pc.replace_substring(pc.replace_substring(texts, ".", ""), ",", ".")
    usual = pc.if_else(comma, with_point, pc.replace_substring(texts, ",", ""))
    values = pc.if_else(plain | grouped | comma, usual, None).cast(pa.float64()).to_numpy()
    values = np.where(np.isinf(values), np.nan, values)
    return Numbers(values, np.isnan(values) & ~np.asarray(pc.is_in(texts, pa.array(_MISSING))))


def _has_decimal_point(texts: Any, grouped: NDArray[np.bool_], comma: NDArray[np.bool_]) -> bool:
    """Decimals would not all happen to have three places."""
    has_point = (_matches(texts, r"\.") | grouped) & ~comma
    return bool(has_point.any() or np.sum(grouped & comma) >= _ENOUGH_TO_TELL)
