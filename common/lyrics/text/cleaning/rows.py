"""Cuts a batch's texts into sung lines and marks. Python reads only the rows that need it."""

from collections.abc import Sequence
from itertools import chain
from typing import NamedTuple

import numpy as np
import pyarrow as pa

from ....runtime.kernel import Flags, Ints, kernel
from ....runtime.lanes import trailing_zeros
from ..labels.marks import ROW_TRIGGER, Row, readings_of
from ..sieve import loosened
from ..songs import Mark, Runs, Songs, counts_of, offsets, ranges
from ..utf8 import bytes_of, copy, eights_of, matching, places_of, to_strings

_MOST_MARKS = 50  # kept above one line, so that endless empty rows cost no more than their size
_NEWLINE, _BRACKET = b"\n["
_PLAIN, _EMPTY, _UNREAD = -1, 0, 1  # kinds of row


class _Readings(NamedTuple):
    """What the distinct rows say. A row has a reading, or one for a stanza's start and another."""

    of_row: Ints  # its first reading; then the total
    sung: Ints
    sung_start: Ints
    opens_stanza: Flags
    marks: Ints  # their numbers
    mark_start: Ints


class _Laid(NamedTuple):
    """The arrays of a `Songs`, with room to spare."""

    text: Ints
    line_start: Ints
    song_start: Ints
    stanzas: Runs
    marks: Runs


def read_rows(texts: Sequence[bytes], may_be_marked: Flags) -> tuple[Songs, Ints]:
    """The songs, and those of their lines that are not simply a row as it was written.

    A line feed parts the rows. `may_be_marked` flags the texts that hold `ROW_TRIGGER`.
    """
    text = np.frombuffer(bytearray(b"\n").join([*texts, bytes(8)]), np.uint8)
    text_start = offsets([len(one) + 1 for one in texts])
    count = int(np.count_nonzero(text == _NEWLINE))
    bounds, kinds = np.zeros(count + 1, np.int32), np.empty(count, np.int32)
    _find_rows(eights_of(text), bounds, kinds)
    rows, first_row = to_strings(text, bounds), bounds.searchsorted(text_start)
    if may_be_marked.any():
        doubtful = ranges(first_row[:-1][may_be_marked], counts_of(first_row)[may_be_marked])
        doubtful = doubtful[kinds[doubtful] == _PLAIN]
        kinds[doubtful[matching(rows.take(doubtful), loosened(ROW_TRIGGER))]] = _UNREAD
    unread = (kinds == _UNREAD).nonzero()[0]
    written = rows.take(unread).dictionary_encode()
    kinds[unread] = numbers = np.asarray(written.indices) + 1
    read = [readings_of(row[:-1]) for row in ["\n", *written.dictionary.to_pylist()]]
    readings, marks = _tabulated(read)
    uses = np.bincount(numbers, minlength=len(read))
    most_marks = count + uses @ counts_of(readings.mark_start[readings.of_row])
    laid = _Laid(
        np.empty(len(text) + uses @ counts_of(readings.sung_start[readings.of_row]), np.uint8),
        np.empty(count + 1, np.int32),
        np.empty(len(texts) + 1, np.int32),
        Runs(np.empty(count + 1, np.int32), np.empty(len(texts) + 1, np.int32)),
        Runs(np.empty((most_marks, 2), np.int32), np.empty(len(texts) + 1, np.int32)),
    )
    reworded = np.empty(len(unread) + 1, np.int32)
    reworded = reworded[: _lay_out(text, bounds, first_row, kinds, readings, laid, reworded)]
    stanzas, placed = (Runs(rows[: start[-1]], start) for rows, start in (laid.stanzas, laid.marks))
    lines = to_strings(laid.text, laid.line_start[: laid.song_start[-1] + 1])
    songs = Songs(
        lines, laid.song_start, stanzas, placed, marks, [""] * len(texts), [()] * len(texts)
    )
    return songs, reworded


def _tabulated(read: list[tuple[Row, ...]]) -> tuple[_Readings, list[Mark]]:
    sung, marks, opens_stanza = zip(*chain.from_iterable(read), strict=True)
    distinct: dict[Mark, int] = {}
    numbers = [distinct.setdefault(mark, len(distinct)) for own in marks for mark in own]
    readings = _Readings(
        offsets(list(map(len, read))), *bytes_of(pa.array(sung, pa.string())),
        np.array(opens_stanza), np.array(numbers, np.int32), offsets(list(map(len, marks))),
    )  # fmt: skip
    return readings, list(distinct)


@kernel
def _find_rows(eights: Ints, bounds: Ints, kinds: Ints) -> None:
    """Each row with its line feed, and whether it is empty or has a square bracket."""
    at = 0
    for row in range(len(kinds)):
        first, brackets, ends = at, np.uint64(0), np.uint64(0)
        while not ends:
            eight, at = eights[np.uint64(at)], at + 8
            ends = places_of(eight, _NEWLINE)
            brackets |= places_of(eight, _BRACKET) & (ends ^ ends - np.uint64(1))
        at += (trailing_zeros(int(np.int64(ends))) >> 3) - 7
        kinds[row] = _UNREAD if brackets else _EMPTY if at == first + 1 else _PLAIN
        bounds[row + 1] = at


@kernel
def _lay_out(
    text: Ints, bounds: Ints, first_row: Ints, kinds: Ints, readings: _Readings, laid: _Laid,
    reworded: Ints,
) -> int:  # fmt: skip
    """`kinds` has each row's number among the distinct ones, unless it is sung as it stands."""
    size = line = stanza = mark = count = 0
    stanzas, marks = laid.stanzas.rows, laid.marks.rows
    laid.line_start[0] = laid.song_start[0] = laid.stanzas.start[0] = laid.marks.start[0] = 0
    for song in range(len(first_row) - 1):
        first, above, stanzas[stanza], end = line, mark, 0, first_row[song + 1]
        # A text's last line feed ends a row, and starts none.
        for row in range(first_row[song], end - (kinds[end - 1] == _EMPTY)):
            kind = kinds[row]
            if kind == _PLAIN:
                size = copy(text, bounds[row], bounds[row + 1] - 1, laid.text, size)
            else:
                is_first = stanzas[stanza] == line - first
                read = readings.of_row[kind] if is_first else readings.of_row[kind + 1] - 1
                if readings.opens_stanza[read] and not is_first:
                    stanza += 1
                    stanzas[stanza] = line - first
                own = readings.marks[readings.mark_start[read] : readings.mark_start[read + 1]]
                if len(own) and mark - above > _MOST_MARKS:
                    for at in range(_MOST_MARKS):
                        marks[above + at, 1] = marks[mark - _MOST_MARKS + at, 1]
                    mark = above + _MOST_MARKS
                for number in own:
                    marks[mark, 0], marks[mark, 1], mark = line - first, number, mark + 1
                start, stop = readings.sung_start[read], readings.sung_start[read + 1]
                size = copy(readings.sung, start, stop, laid.text, size)
                reworded[count], count = line, count + (start < stop)
            if size > laid.line_start[line]:
                line, above = line + 1, mark
                laid.line_start[line] = size
        stanza += stanzas[stanza] < line - first
        laid.song_start[song + 1], laid.stanzas.start[song + 1] = line, stanza
        laid.marks.start[song + 1] = mark
    return count
