"""Cleaned lyrics: of one song, and of a batch of songs."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from enum import Enum
from itertools import chain, groupby, pairwise
from operator import itemgetter
from typing import Any, NamedTuple, overload

import numpy as np
import pyarrow as pa

from ...runtime.attributes import cached_property
from ...runtime.kernel import Flags, Ints
from .utf8 import copied_runs

Notes = set[str]  # to which a step of cleaning adds what it guessed or removed
GUESSED = "line breaks are guessed"  # the note of a song that lacked some or all


class MarkKind(Enum):
    GAP = "an empty row"
    LABEL = "what opens a stanza: `[Chorus]`, `Verse 2:`"
    VOICE = "who sings a line: `Ann:`"
    REPEAT = "`(x2)`"
    NOTE = "anything else in square brackets"
    SECTION = "not written, but found: where a section of that kind starts, or with no text ends"

    __hash__ = object.__hash__  # An enum's own hash runs Python code, and marks are hashed often.


class Mark(NamedTuple):
    """What a text says beside the words that are sung."""

    kind: MarkKind
    text: str = ""  # as written, less its brackets
    word: int = 0  # how many pieces of its line stand before it
    size: int = 0  # how many of the next pieces are its own, where those may be sung
    is_in_line: bool = False  # It shares its row with sung words.


class Lyrics(NamedTuple):
    """Non-empty lines with single spaces between words. Without lines, `absence` says why."""

    lines: list[str]
    stanza_starts: list[int]
    absence: str = ""
    notes: Sequence[str] = ()  # what cleaning guessed or removed
    marks: Mapping[int, tuple[Mark, ...]] = {}  # by the line that they stand in or above, in order

    def text(self) -> str:
        """With an empty line between stanzas."""
        bounds = pairwise([*self.stanza_starts, len(self.lines)])
        return "\n\n".join("\n".join(self.lines[start:end]) for start, end in bounds)


def single_spaced(song: Lyrics) -> Lyrics:
    """Double-spaced text has no stanzas of one line each."""
    is_spaced = len(song.stanza_starts) == len(song.lines) > 3
    return song._replace(stanza_starts=[0]) if is_spaced else song


class Runs(NamedTuple):
    """Some rows for each song, end to end."""

    rows: Ints
    start: Ints  # per song, its first row; then the total

    @property
    def song(self) -> Ints:
        """Per row."""
        return np.arange(len(self.start) - 1).repeat(counts_of(self.start))

    def take(self, songs: Ints) -> "Runs":
        counts = self.start[songs + 1] - (firsts := self.start[songs])
        return Runs(self.rows.take(ranges(firsts, counts), 0), offsets(counts))


@dataclass(eq=False)
class Songs(Sequence[Lyrics]):
    """A batch, as arrays. A song becomes a `Lyrics` anew each time it is asked for."""

    lines: pa.StringArray
    song_start: Ints  # per song, its first line; then the total
    stanzas: Runs  # the first line of each, within its song
    marks: Runs  # of each, its line within its song and its number in `distinct_marks`
    distinct_marks: list[Mark]
    absences: list[str]
    notes: list[Sequence[str]]

    def __len__(self) -> int:
        return len(self.notes)

    def __iter__(self) -> Iterator[Lyrics]:
        return map(self._song, range(len(self)))

    @overload
    def __getitem__(self, song: int) -> Lyrics: ...
    @overload
    def __getitem__(self, song: slice) -> "Songs": ...
    def __getitem__(self, song: int | slice) -> Any:
        chosen = range(len(self))[song]
        return self._song(chosen) if isinstance(chosen, int) else self.take(np.array(chosen, int))

    def _song(self, song: int) -> Lyrics:
        (first, end), stanzas = self.song_start[song : song + 2].tolist(), self.stanzas
        lines = self.lines.slice(first, end - first).to_pylist()
        starts = stanzas.rows[stanzas.start[song] : stanzas.start[song + 1]].tolist()
        own = self.marks.rows[self.marks.start[song] : self.marks.start[song + 1]].tolist()
        marks: dict[int, tuple[Mark, ...]] = {}
        for line, group in groupby(own, itemgetter(0)):
            marks[line] = tuple([self.distinct_marks[number] for _, number in group])
        return Lyrics(lines, starts, self.absences[song], self.notes[song], marks)

    def take(self, songs: Ints) -> "Songs":
        counts = self.song_start[songs + 1] - (firsts := self.song_start[songs])
        lines, numbers = copied_runs(self.lines, firsts, counts), songs.tolist()
        return Songs(
            lines, offsets(counts), self.stanzas.take(songs), self.marks.take(songs),
            self.distinct_marks, [self.absences[song] for song in numbers],
            [self.notes[song] for song in numbers],
        )  # fmt: skip

    def replaced(self, others: Mapping[int, Lyrics]) -> "Songs":
        """With some songs in the place of these numbers."""
        if not others:
            return self
        numbers = sorted(others)
        new = packed([others[number] for number in numbers])
        new.marks.rows[:, 1] += len(self.distinct_marks)
        lines, song_start = _spliced(
            self.lines, self.song_start, numbers, new.lines, new.song_start
        )
        stanzas, stanza_start = _spliced(*self.stanzas, numbers, *new.stanzas)
        marks, mark_start = _spliced(*self.marks, numbers, *new.marks)
        absences, notes = self.absences.copy(), self.notes.copy()
        for number, song in others.items():
            absences[number], notes[number] = song.absence, song.notes
        return Songs(
            pa.concat_arrays(lines), song_start, Runs(np.concatenate(stanzas), stanza_start),
            Runs(np.concatenate(marks), mark_start), self.distinct_marks + new.distinct_marks,
            absences, notes,
        )  # fmt: skip

    def edited(self, is_chosen: Flags, edit: Callable[[Lyrics], Lyrics]) -> "Songs":
        """`edit` is given the chosen songs, and returns the same object if it changes nothing."""
        pairs = ((song, self._song(song)) for song in is_chosen.nonzero()[0].tolist())
        return self.replaced({n: new for n, old in pairs if (new := edit(old)) is not old})

    def has_mark(self, is_wanted: Callable[[Mark], bool]) -> Flags:
        """Per song. Each distinct mark is asked once."""
        flags = np.array(list(map(is_wanted, self.distinct_marks)), np.bool_)
        return any_between(flags[self.marks.rows[:, 1]], self.marks.start)

    @cached_property
    def starts_stanza(self) -> Flags:
        """Per line."""
        flags = np.zeros(len(self.lines), np.bool_)
        flags[self.song_start[self.stanzas.song] + self.stanzas.rows] = True
        return flags


def packed(songs: Sequence[Lyrics]) -> Songs:
    if isinstance(songs, Songs):
        return songs
    numbers: dict[Mark, int] = {}
    marks, mark_start = list[int](), [0]
    for song in songs:
        for line, own in song.marks.items():
            for mark in own:
                marks += line, numbers.setdefault(mark, len(numbers))
        mark_start.append(len(marks) // 2)
    stanzas = [song.stanza_starts if song.lines else [] for song in songs]
    return Songs(
        pa.array([song.lines for song in songs], pa.list_(pa.string())).values,
        offsets([len(song.lines) for song in songs]),
        Runs(np.fromiter(chain.from_iterable(stanzas), np.int32), offsets([*map(len, stanzas)])),
        Runs(np.array(marks, np.int32).reshape(-1, 2), np.array(mark_start, np.int32)),
        list(numbers),
        [song.absence for song in songs],
        [song.notes for song in songs],
    )


def _spliced(
    rows: Any, start: Ints, songs: list[int], new_rows: Any, new_start: Ints
) -> tuple[list[Any], Ints]:
    """The slices that put new rows in the place of some songs' own, and where each song starts."""
    counts = counts_of(start)
    counts[songs] = counts_of(new_start)
    firsts, ends = start[songs].tolist(), start[1:][songs].tolist()
    slices = [rows[: firsts[0]]]
    for new, end, later in zip(
        pairwise(new_start.tolist()), ends, [*firsts[1:], None], strict=True
    ):
        slices += new_rows[slice(*new)], rows[end:later]
    return slices, offsets(counts)


def any_between(flags: Flags | Ints, bounds: Ints) -> Flags:
    return counts_of(flags.nonzero()[0].searchsorted(bounds)) > 0


def counts_of(starts: Ints) -> Ints:
    """The reverse of `offsets`."""
    return starts[1:] - starts[:-1]


def offsets(counts: Sequence[int] | Ints | Flags) -> Ints:
    starts = np.zeros(len(counts) + 1, np.int32)
    np.add.accumulate(counts, out=starts[1:], dtype=np.int32)
    return starts


def ranges(starts: Ints, counts: Ints) -> Ints:
    """So many numbers from each start on, end to end."""
    before = offsets(counts)
    return np.repeat(starts - before[:-1], counts) + np.arange(before[-1], dtype=np.int32)
