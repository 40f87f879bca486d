"""The marked lyrics of as many songs as the page has room for, in blocks that it unpacks singly."""

from collections.abc import Iterator
from itertools import pairwise

import numpy as np
import pandas as pd
import pyarrow.compute as pc

from ....common.batch.tables.cells import json_bytes
from ....common.lyrics.languages.registry import LANGUAGES
from ....common.lyrics.rhyme.display.marking import rhyme_runs, scheme_letter
from ....common.lyrics.text.songs import Lyrics, Songs, offsets
from ....common.lyrics.text.songs import packed as packed_songs
from ....common.runtime.arrays import Array
from ..packing import packed
from ..threads import Threads
from .detail import Detail

_TIGHTNESS = 2, 8  # bounds on the characters of lyrics that a byte of the page holds
_TRIAL_SONGS = 250


class MarkedLyrics:
    """Collects those of the `listed` songs, the first of them first, that may fit `room` bytes."""

    def __init__(
        self, frame: pd.DataFrame, listed: Array, block_size: int, room: int, threads: Threads
    ) -> None:
        self._frame, self._listed, self._size, self._room = frame, listed, block_size, room
        self._threads, self._found = threads, dict[int, bytes]()
        self._languages = frame.language.to_numpy()
        self._is_wanted = np.zeros(len(frame), np.bool_)
        self._is_wanted[listed] = True

    def add(self, detail: Detail, first: int) -> None:
        rows = np.flatnonzero(self._is_wanted[first : first + len(detail)])
        if not self._found and len(rows):
            self._mark(detail, first, trial := rows[:_TRIAL_SONGS])
            self._keep_what_fits(first + trial)
            rows = rows[_TRIAL_SONGS:][self._is_wanted[first + rows[_TRIAL_SONGS:]]]
        self._threads.start(self._mark, detail, first, rows)

    def blocks(self) -> Iterator[bytes]:
        """The threads begin to pack them at once."""
        starts = range(0, len(self._listed) if self._found else 0, self._size)
        return self._threads.map(self._block, starts)

    def _block(self, start: int) -> bytes:
        content = b",".join(map(self._found.pop, self._listed[start : start + self._size].tolist()))
        return packed(f"lyrics-{start // self._size}", b"[%b]" % content)

    def _keep_what_fits(self, rows: Array) -> None:
        """The first songs show how tightly they pack, and so how many are worth marking."""
        characters = self._frame.characters.to_numpy()
        tightness = 1.1 * characters[rows].sum() / len(packed("", b",".join(self._found.values())))
        fitting = characters[self._listed].cumsum() <= self._room * np.clip(tightness, *_TIGHTNESS)
        end = len(fitting) if fitting.all() else fitting.sum() // self._size * self._size
        self._is_wanted[self._listed[end:]], self._listed = False, self._listed[:end]

    def _mark(self, detail: Detail, first: int, rows: Array) -> None:
        codes = self._languages[first + rows]
        for code, places in pd.Series(rows).groupby(codes).indices.items():
            own = rows[places]
            self._found.update(
                zip((first + own).tolist(), _encoded(detail, own, code), strict=True)
            )


def _encoded(detail: Detail, rows: Array, code: str) -> Iterator[bytes]:
    """For each song of one language: its lines, their letters, its rhymes and its sections."""
    songs = packed_songs([Lyrics(lines, []) for lines in detail.lines.take(rows).to_pylist()])
    schemes, structures = (one.take(rows).to_pylist() for one in (detail.scheme, detail.structure))
    parts = songs, schemes, _runs(songs, detail, rows, code), structures, detail.damaged[rows]
    for song, scheme, runs, structure, is_damaged in zip(*parts, strict=True):
        letters = " ".join([scheme_letter(max(number or 0, 0)) for number in scheme])
        sections = {one["line"]: one["kind"] for one in structure if one}
        yield json_bytes(None if is_damaged else [song.lines, letters, runs, sections])


def _runs(songs: Songs, detail: Detail, rows: Array, code: str) -> list[list[int]]:
    """Per song, three numbers a rhyme: the characters since the last, its length and its group.

    Text packs far better when no marks interrupt it.
    """
    links, language = detail.links.take(rows), LANGUAGES.get(code)
    if not language or not len(links.flatten()) or not len(songs.lines):
        return [[] for _ in songs]
    line, start, stop, group = rhyme_runs(songs, links, language)
    line_start = offsets(np.asarray(pc.utf8_length(songs.lines)))
    song_start = line_start[songs.song_start[np.searchsorted(songs.song_start, line, "right") - 1]]
    last_stop = np.maximum(np.append(0, line_start[line] + stop)[:-1], song_start)
    flat = np.column_stack([line_start[line] + start - last_stop, stop - start, group]).ravel()
    bounds = 3 * np.searchsorted(line, songs.song_start)
    return [flat[first:end].tolist() for first, end in pairwise(bounds.tolist())]
