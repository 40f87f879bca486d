"""Text that a spreadsheet would run as a formula is written with an apostrophe before it."""

from collections.abc import Sequence

import pyarrow as pa
import pyarrow.compute as pc

# Text that already has such an apostrophe gets another, so that it reads back as it was.
_FORMULA = r"^'*(?:[\t\r]|\s*[=+\-@＝＋－＠])"
_NUMBER = r"^\s*[+-]?(?:\d+[.,]?\d*|[.,]\d+)(?:[eE][+-]?\d+)?\s*$"
# Columns by which each of our outputs that a job may read again is known.
_OUR_COLUMNS = [
    set(columns.split())
    for columns in (
        "language words notes",
        "outcome lyrics",
        "word rhyme kind",
        "a b rhyme",
        "a b score kind",
        "word ipa source uses",
        "user_id items plays",
        "id artist title album plays",
        "file line reason text",
    )
]


def guard(texts: pa.Array) -> pa.Array:
    risky = pc.and_not(
        pc.match_substring_regex(texts, _FORMULA), pc.match_substring_regex(texts, _NUMBER)
    )
    return pc.if_else(risky, pc.utf8_replace_slice(texts, 0, 0, "'"), texts)


def unguard(texts: pa.Array) -> pa.Array:
    is_guarded = pc.match_substring_regex(texts, "^'" + _FORMULA[1:])
    return pc.if_else(is_guarded, pc.utf8_slice_codeunits(texts, 1), texts)


def is_our_header(line: str, cells: Sequence[str]) -> bool:
    """Whether we wrote a file. In anyone else's, an apostrophe is part of the text."""
    all_quoted = line.startswith('"') and line.count('"') >= 2 * len(cells)
    return all_quoted and any(columns <= set(cells) for columns in _OUR_COLUMNS)
