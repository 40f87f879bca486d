"""The marked lyrics of as many songs as the page has room for."""

import json
from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np
import pyarrow as pa

from ...common.batch.tables.batches import good_rows
from ...common.lyrics.languages.english import ENGLISH
from ...common.lyrics.rhyme.marking import mark_rhymes, scheme_letter
from .content import within
from .spec import ReportSpec

_MOST_SONGS, _MOST_BYTES, _MOST_CHARACTERS = 2500, 6_000_000, 20_000


def marked_lyrics(
    tables: Iterator[pa.Table], rows: Sequence[int], spec: ReportSpec
) -> dict[int, Any]:
    """`rows` numbers the songs, the most wanted first."""
    wanted, first, found = np.sort(rows[:_MOST_SONGS]), 0, dict[int, Any]()
    for table in map(good_rows, tables):
        names = [
            spec.layout().column_for(name, table.column_names)
            for name in ("text_lines", "rhyme_links", "scheme")
        ]
        own = wanted[(first <= wanted) & (wanted < first + len(table))]
        if all(names):
            cells = zip(*table.select(names).take(own - first).to_pydict().values(), strict=True)
            found |= dict(zip(own.tolist(), map(_marked, cells), strict=True))
        first += len(table)
    return dict(within(((row, found[row]) for row in rows if found.get(row)), _MOST_BYTES))


def _marked(cells: Sequence[Any]) -> list[Any] | None:
    """Each line as [scheme letter, text, rhyme group, text, group, …]; None for damaged cells."""
    try:
        lines, links, scheme = (json.loads(one) if isinstance(one, str) else one for one in cells)
        if not lines or sum(map(len, lines)) > _MOST_CHARACTERS:
            return None
        scheme = scheme or [0] * len(lines)
        marked = zip(scheme, mark_rhymes(lines, links or [], ENGLISH), strict=True)
        return [
            [scheme_letter(max(number, 0)), *(part for piece in pieces for part in piece)]
            for number, pieces in marked
        ]
    except (ValueError, TypeError, KeyError, RecursionError):
        return None
