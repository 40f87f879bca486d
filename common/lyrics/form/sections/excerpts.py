"""Cuts songs into their sections, or into what each performer sings."""

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import pyarrow as pa

from ....runtime.kernel import Ints
from ...text.labels.kinds import KINDS
from ...text.songs import Mark, MarkKind, Runs, Songs, counts_of, offsets, ranges
from ...text.utf8 import copied_runs
from .finding import Sections
from .passages import Passages, passages_of

_MARKS = [Mark(MarkKind.SECTION, kind) for kind in KINDS]


class Excerpts(NamedTuple):
    """A row for each. A song with nothing sung stays whole."""

    song: Ints
    lyrics: Songs  # A mark's number is that of its kind.
    names: dict[str, pa.Array]  # the columns that tell which excerpt it is


def excerpts(
    songs: Songs, sections: Sections, artists: Sequence[str], titles: Sequence[str], by: str
) -> Excerpts:
    found = passages_of(songs, sections, artists, titles)
    return _by_section(songs, found) if by == "section" else _by_performer(songs, found)


def _by_section(songs: Songs, found: Passages) -> Excerpts:
    rows = np.arange(len(found.song))
    numbers = (rows + 1 - found.song.searchsorted(found.song)).tolist()
    names = [
        (name or f"Section {number}") if is_sung else None
        for name, number, is_sung in zip(found.name, numbers, found.is_sung.tolist(), strict=True)
    ]
    performers = [own[0] if len(own) == 1 else _listed(own) for own in found.singers]
    columns = {
        "section": pa.array(names, pa.string()),
        "performer": pa.array(performers, pa.string()),
        "section_kind": pa.array(KINDS).take(pa.array(found.kind, mask=~found.is_sung)),
    }
    return Excerpts(found.song, _joined(songs, found, rows, np.arange(len(rows) + 1)), columns)


def _listed(names: list[str]) -> str | None:
    return f"{', '.join(names[:-1])} & {names[-1]}" if names else None


def _by_performer(songs: Songs, found: Passages) -> Excerpts:
    sung_by = defaultdict[tuple[int, str | None], list[int]](list)
    for passage, (song, names) in enumerate(zip(found.song.tolist(), found.singers, strict=True)):
        for name in list[str | None](names) or [None]:
            sung_by[song, name].append(passage)
    passages = np.array([passage for own in sung_by.values() for passage in own], np.int64)
    bounds = offsets(list(map(len, sung_by.values())))
    columns = {"performer": pa.array([name for _, name in sung_by], pa.string())}
    sources = found.song[passages[bounds[:-1]]]
    return Excerpts(sources, _joined(songs, found, passages, bounds), columns)


def _joined(songs: Songs, found: Passages, passages: Ints, bounds: Ints) -> Songs:
    """A song from the passages between each two bounds.

    They keep their kinds, which out of their song could not be told.
    """
    starts, sizes = found.start[passages], found.size[passages]
    firsts = offsets(sizes)
    song_start, heads = firsts[bounds], firsts[:-1][sizes > 0]
    is_start = songs.starts_stanza[ranges(starts, sizes)]
    is_start[heads] = True
    stanzas, marked = (_within(lines, song_start) for lines in (is_start.nonzero()[0], heads))
    marks = np.column_stack([marked.rows, found.kind[passages][sizes > 0]])
    sources = found.song[passages[bounds[:-1]]].tolist()
    return Songs(
        copied_runs(songs.lines, starts, sizes), song_start, stanzas, Runs(marks, marked.start),
        _MARKS, [songs.absences[song] for song in sources], [songs.notes[song] for song in sources],
    )  # fmt: skip


def _within(lines: Ints, song_start: Ints) -> Runs:
    """Lines that are numbered through all songs, by their songs."""
    start = lines.searchsorted(song_start).astype(np.int32)
    return Runs((lines - song_start[:-1].repeat(counts_of(start))).astype(np.int32), start)
