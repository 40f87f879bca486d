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
Flags = NDArray[np.bool_]


class Numbers(NamedTuple):
    values: NDArray[np.float64]  # NaN where a cell is missing or unreadable
    unreadable: Flags


def _matches(texts: Any, pattern: str) -> Flags:
    return np.asarray(pc.match_substring_regex(texts, pattern))


def read_numbers(texts: pa.ChunkedArray, name: str, whole: bool = False) -> Numbers:
    """Whether `1,234` has a decimal comma is told from the other cells, unless they are `whole`."""
    try:
        values = texts.cast(pa.float64()).to_numpy()
        return Numbers(np.where(np.isinf(values), np.nan, values), np.isinf(values))
    except pa.ArrowInvalid:
        pass
    texts = pc.utf8_lower(pc.utf8_normalize(texts.fill_null(""), "NFKC"))
    texts = pc.replace_substring(texts, "−", "-")
    texts = pc.replace_substring_regex(texts, r"[ '’](\d{3})", r"\1")
    texts = pc.utf8_trim(texts, " \t%")
    plain, grouped, comma = (_matches(texts, one) for one in (_PLAIN, _GROUPED, _DECIMAL_COMMA))
    has_decimal_comma = bool((comma & ~grouped).any())
    is_missing = np.asarray(pc.is_in(texts, pa.array(_MISSING)))
    is_numeric = 2 * np.sum(plain | grouped | comma) > np.sum(~is_missing)
    is_settled = whole or has_decimal_comma or _has_thousands(texts, plain, grouped, comma)
    if is_numeric and not is_settled and (either := grouped & comma).any():
        example = texts[int(either.argmax())]
        raise InputError(
            f"{name} has {example}, which may mean thousands or decimals: use no commas"
        )
    comma = comma & (has_decimal_comma | ~grouped)
    if has_decimal_comma:
        comma |= _matches(texts, r"^[+-]?[1-9]\d{0,2}\.\d{3}$")
    with_point = pc.replace_substring(pc.replace_substring(texts, ".", ""), ",", ".")
    usual = pc.if_else(comma, with_point, pc.replace_substring(texts, ",", ""))
    values = pc.if_else(plain | grouped | comma, usual, None).cast(pa.float64()).to_numpy()
    values = np.where(np.isinf(values), np.nan, values)
    return Numbers(values, np.isnan(values) & ~is_missing)


def _has_thousands(texts: Any, plain: Flags, grouped: Flags, comma: Flags) -> bool:
    """Where zeros are dropped from decimals, not all the others would have three places."""
    has_point = (_matches(texts, r"\.") | grouped) & ~comma
    return bool(has_point.any() or (plain.any() and np.sum(grouped) >= _ENOUGH_TO_TELL))
