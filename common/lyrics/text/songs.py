"""Cleaned lyrics: of one song as Python strings, and of many as one array of lines."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import chain, pairwise
from typing import Any, NamedTuple, overload

import numpy as np
import pyarrow as pa

from ...runtime.arrays import Array
from ...runtime.arrow import from_numpy
from ...runtime.kernel import Flags, Ints
from .utf8 import encoded, to_strings


class Lyrics(NamedTuple):
    """Non-empty lines with single spaces between words. Without lines, `absence` says why."""

    lines: list[str]
    stanza_starts: list[int]
    absence: str = ""
    restored: bool = False  # It had no line breaks, and was cut at its punctuation.

    def text(self) -> str:
        """With an empty line between stanzas."""
        bounds = pairwise([*self.stanza_starts, len(self.lines)])
        return "\n\n".join("\n".join(self.lines[start:end]) for start, end in bounds)


@dataclass(frozen=True, eq=False)
class Songs(Sequence[Lyrics]):
    """A song's `Lyrics` are made only when it is asked for."""

    lines: pa.StringArray
    starts_stanza: Flags  # per line
    song_start: Ints  # per song, its first line; then the total
    absences: Array  # of strings
    restored: Flags

    def __len__(self) -> int:
        return len(self.restored)

    def __iter__(self) -> Iterator[Lyrics]:
        return map(self.__getitem__, range(len(self)))

    @overload
    def __getitem__(self, song: int) -> Lyrics: ...
    @overload
    def __getitem__(self, song: slice) -> "Songs": ...
    def __getitem__(self, song: int | slice) -> Any:
        if isinstance(song, slice):
            return self.take(np.arange(len(self))[song])
        song = range(len(self))[song]
        first, end = self.song_start[song : song + 2].tolist()
        starts = self.starts_stanza[first:end].nonzero()[0].tolist()
        lines = self.lines.slice(first, end - first).to_pylist()
        return Lyrics(lines, starts, self.absences[song], bool(self.restored[song]))

    def take(self, songs: Ints) -> "Songs":
        counts = np.diff(self.song_start)[songs]
        lines = ranges(self.song_start[songs], counts)
        own = self.absences[songs], self.restored[songs]
        taken = self.lines.take(from_numpy(lines))
        return Songs(taken, self.starts_stanza[lines], offsets(counts), *own)

    def replaced(self, others: Mapping[int, Lyrics]) -> "Songs":
        """With other lyrics in some places."""
        if not others:
            return self
        places = sorted(others)
        added, counts = packed([others[song] for song in places]), np.diff(self.song_start)
        absences, restored = self.absences.copy(), self.restored.copy()
        counts[places], absences[places] = np.diff(added.song_start), added.absences
        restored[places], starts, new = added.restored, self.song_start, added.song_start
        runs, position = [], 0
        for number, song in enumerate(places):
            runs += [(self, position, starts[song]), (added, new[number], new[number + 1])]
            position = starts[song + 1]
        runs.append((self, position, starts[-1]))
        lines = pa.concat_arrays([one.lines[first:end] for one, first, end in runs])
        starts_stanza = np.concatenate([one.starts_stanza[first:end] for one, first, end in runs])
        return Songs(lines, starts_stanza, offsets(counts), absences, restored)


def packed(songs: Sequence[Lyrics]) -> Songs:
    if isinstance(songs, Songs):
        return songs
    song_start = offsets([len(song.lines) for song in songs])
    lines = to_strings(*encoded(list(chain.from_iterable(song.lines for song in songs))))
    starts_stanza = np.zeros(len(lines), np.bool_)
    firsts = zip(song_start.tolist(), songs, strict=False)
    starts_stanza[[first + start for first, song in firsts for start in song.stanza_starts]] = True
    absences = np.array([song.absence for song in songs], object)
    restored = np.array([song.restored for song in songs], np.bool_)
    return Songs(lines, starts_stanza, song_start, absences, restored)


def offsets(counts: Sequence[int] | Ints | Flags) -> Ints:
    starts = np.zeros(len(counts) + 1, np.int32)
    np.cumsum(counts, out=starts[1:], dtype=np.int32)
    return starts


def ranges(starts: Ints, counts: Ints) -> Ints:
    """So many numbers from each start on, end to end."""
    before = offsets(counts)
    return np.repeat(starts - before[:-1], counts) + np.arange(before[-1], dtype=np.int32)
