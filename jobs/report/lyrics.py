"""The marked lyrics of as many songs as the page has room for, in blocks that it unpacks singly."""

import json
from collections.abc import Iterator
from typing import Any

import numpy as np
import pyarrow as pa

from ...common.batch.job.job import Context
from ...common.batch.tables.batches import good_rows
from ...common.lyrics.languages.registry import LANGUAGES
from ...common.lyrics.rhyme.marking import Marked, mark_rhymes, scheme_letter
from ...common.runtime.arrays import Array
from .packing import packed, to_json
from .songs import Cells, Songs

_CHARACTERS_PER_BYTE = 2  # Lyrics with their marks seldom pack tighter, so no more are marked.
_COLUMNS = ["language", "text_lines", "rhyme_links", "scheme"]
_DAMAGE = (ValueError, TypeError, KeyError, IndexError, RecursionError)


def lyric_blocks(
    tables: Iterator[pa.Table], songs: Songs, listed: Array, size: int, room: int, context: Context
) -> list[bytes]:
    """Blocks of `size` songs, from the start of `listed`, that fit in `room` bytes."""
    fitting = songs.frame.characters.to_numpy()[listed].cumsum() <= _CHARACTERS_PER_BYTE * room
    if not fitting.all():
        listed = listed[: fitting.sum() // size * size]
    wanted, first, found = np.sort(listed), 0, dict[int, bytes]()
    for table in map(good_rows, tables):
        own = wanted[slice(*np.searchsorted(wanted, [first, first + len(table)]))]
        found |= zip(own.tolist(), _encoded(Cells(table.take(own - first))), strict=True)
        first += len(table)
        context.report(f"{len(found):,} of {len(wanted):,} songs marked")
    blocks: list[bytes] = []
    for start in range(0, len(listed), size):
        content = b",".join(found.pop(row) for row in listed[start : start + size].tolist())
        block = packed(f"lyrics-{len(blocks)}", b"[%b]" % content)
        if (room := room - len(block)) < 0:
            break
        blocks.append(block)
    return blocks


def _encoded(cells: Cells) -> Iterator[bytes]:
    columns = (cells.find(name) for name in _COLUMNS)
    rows = ([None] * len(cells.rows) if one is None else one.to_pylist() for one in columns)
    for code, *detail in zip(*rows, strict=True):
        try:
            lines, links, scheme = (json.loads(c) if isinstance(c, str) else c for c in detail)
            yield to_json(_song(_marked(lines or [], links, scheme or [], code), scheme or []))
        except _DAMAGE:  # A spreadsheet may have cut the cell short.
            yield b"null"


def _marked(lines: list[str], links: Any, scheme: list[int], code: str) -> Marked:
    if links and (language := LANGUAGES.get(code)):
        return mark_rhymes(lines, links, scheme, language)
    return [[(line, 0)] for line in lines]


def _song(marked: Marked, scheme: list[int]) -> list[Any]:
    """Its lines, its scheme, and per line the length and group of each piece up to its last rhyme.

    Text packs far better when no marks interrupt it.
    """
    lines = ["".join(text for text, _ in pieces) for pieces in marked]
    runs = [[n for text, group in pieces for n in (len(text), group)] for pieces in marked]
    letters = " ".join(scheme_letter(max(number, 0)) for number in scheme)
    return [lines, letters, [run if run and run[-1] else run[:-2] for run in runs]]
