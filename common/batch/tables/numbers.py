"""Numbers as people write them: `1.5`, `1,5`, `1,234.5`, `1 234`, `45%`, `3:30`."""

from typing import Any, NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

_MISSING = ["", "na", "n/a", "#n/a", "nan", "null", "none", "<na>", "-", "?"]
DECIMAL_POINT = r"^[+-]?((\d+|[1-9]\d{0,2}(,\d{3})+)(\.\d*)?|\.\d+)(e[+-]?\d+)?$"
DECIMAL_COMMA = r"^[+-]?((\d+|[1-9]\d{0,2}(\.\d{3})+)(,\d+)?|,\d+)(e[+-]?\d+)?$"
_DURATION = r"^(?:(?P<h>\d{1,3}):)?(?P<m>\d{1,3}):(?P<s>[0-5]\d(?:\.\d+)?)$"
Flags = NDArray[np.bool_]


class Numbers(NamedTuple):
    values: NDArray[np.float64]  # NaN where a cell is missing or unreadable
    unreadable: Flags


def matches(texts: Any, pattern: str) -> Flags:
    return np.asarray(pc.match_substring_regex(texts, pattern))


def is_missing(texts: Any) -> Flags:
    return np.asarray(pc.is_in(texts, pa.array(_MISSING)))


def tidy(texts: Any) -> Any:
    """In lower case, with plain digits and minus signs, and no spaces between thousands."""
    texts = pc.utf8_lower(pc.utf8_normalize(texts.cast(pa.string()).fill_null(""), "NFKC"))
    texts = pc.replace_substring_regex(
        pc.replace_substring(texts, "−", "-"), r"(\d)[ '’](\d{3})", r"\1\2"
    )
    return pc.utf8_trim(pc.replace_substring_regex(texts, r"(\d)[ '’](\d{3})", r"\1\2"), " \t%")


def read_numbers(texts: pa.ChunkedArray) -> Numbers:
    """Each cell by itself: the reader has rewritten those that only their column can explain."""
    try:
        values = texts.cast(pa.float64()).to_numpy()
        return Numbers(np.where(np.isinf(values), np.nan, values), np.isinf(values))
    except pa.ArrowInvalid:
        texts = tidy(texts)
    point, comma = matches(texts, DECIMAL_POINT), matches(texts, DECIMAL_COMMA)
    with_point = pc.replace_substring(pc.replace_substring(texts, ".", ""), ",", ".")
    usual = pc.if_else(point, pc.replace_substring(texts, ",", ""), with_point)
    values = pc.if_else(point | comma, usual, None).cast(pa.float64()).to_numpy()
    if (is_duration := matches(texts, _DURATION)).any():
        parts = pc.extract_regex(texts, _DURATION).flatten()
        h, m, s = (np.asarray(pc.utf8_lpad(part, 1, "0").cast(pa.float64())) for part in parts)
        values = np.where(is_duration, 3600 * h + 60 * m + s, values)
    values = np.where(np.isinf(values), np.nan, values)
    return Numbers(values, np.isnan(values) & ~is_missing(texts))
