"""Cuts songs at each section, and wherever other voices take over."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from ....runtime.kernel import Flags, Ints
from ...text.labels.performers import Cast
from ...text.labels.turns import Turn, turns_in, with_singers
from ...text.songs import Songs, counts_of
from .finding import Sections
from .outline import END, KIND, MARK, START, Outlines, outlines

_UNNAMED = Turn([], False)


class Passages(NamedTuple):
    """Each is a section, or as much of one as the same voices sing. Every song has one at least."""

    song: Ints
    start: Ints  # its first line, through all songs
    size: Ints
    kind: Ints
    is_sung: Flags  # Else it is the whole of a song in which nothing is sung.
    name: list[str]  # as its label has it, or empty
    singers: list[list[str]]


def passages_of(
    songs: Songs, sections: Sections, artists: Sequence[str], titles: Sequence[str]
) -> Passages:
    found = outlines(songs)
    turns, cues, casts = _turns(songs, found, artists, titles)
    is_cut = sections.starts.copy()
    is_cut[[*turns, *cues]] = True
    cuts = is_cut.nonzero()[0]
    sizes = counts_of(np.append(cuts, len(is_cut)))
    # A turn that is set off ends its section's name. The last item stands for no turn.
    at_turn = np.array([*turns, len(is_cut)])
    is_named = sections.starts.copy()
    is_named[[line for line, turn in turns.items() if turn.is_set_off]] = True
    named_at = (changes := is_named.nonzero()[0])[changes.searchsorted(cuts, "right") - 1]
    label = np.where(sections.starts[named_at], _labels_at(named_at, songs, found), -1)
    is_kept = ~np.isin(cuts, cues)
    cuts, sizes, label = cuts[is_kept], sizes[is_kept], label[is_kept]

    counts = counts_of(cuts.searchsorted(songs.song_start))
    song = np.arange(len(songs)).repeat(np.maximum(counts, 1))
    is_sung = counts[song] > 0
    start, size = songs.song_start[song], counts_of(songs.song_start)[song]
    start[is_sung], size[is_sung] = cuts, sizes
    labels = np.full(len(song), -1)
    labels[is_sung] = label
    names = [*(one.name for one in found.labels), ""]

    own = [[artist] if artist else [] for artist in artists]
    singers = [own[number] for number in song.tolist()]
    sung_by = [turn.names for turn in turns.values()]
    turn, firsts = (at_turn.searchsorted(start, "right") - 1).tolist(), song.searchsorted([*casts])
    for (number, cast), first in zip(casts.items(), firsts.tolist(), strict=True):
        rows = slice(first, first + int(counts[number]))
        singers[rows] = cast.everyone([sung_by[one] for one in turn[rows]])
    kinds = np.append(sections.kind, 0)[start].astype(np.int32)
    return Passages(song, start, size, kinds, is_sung, [names[n] for n in labels.tolist()], singers)


def _turns(
    songs: Songs, found: Outlines, artists: Sequence[str], titles: Sequence[str]
) -> tuple[dict[int, Turn], list[int], dict[int, Cast]]:
    """The turns in the order of their lines, the cues, and the cast of each song that has turns."""
    turns, cues, casts = dict[int, Turn](), list[int](), dict[int, Cast]()
    for number, song in with_singers(songs):
        parts, first = found.of(number), int(songs.song_start[number])
        unsung = {(part.start, part.place) for part in parts if part.start == part.end}
        cast = casts[number] = Cast(artists[number], titles[number])
        named, unsung_lines = turns_in(song, cast, unsung)
        # What a label says of its singers ends with its part.
        own = dict.fromkeys([0, *(one.end for one in parts if one.start < one.end)], _UNNAMED)
        own |= named
        own.pop(len(song.lines), None)
        turns.update({first + line: own[line] for line in sorted(own)})
        cues += [first + line for line in unsung_lines]
    return turns, cues, casts


def _labels_at(lines: Ints, songs: Songs, found: Outlines) -> Ints:
    """The number of the label that names a section from each of these lines on, or -1.

    A label of no known kind names all the sections that were found in its part.
    """
    rows, firsts = found.parts.rows, songs.song_start[found.parts.song]
    is_written = rows[:, START] < rows[:, END]
    if not len(rows := rows[is_written]):
        return np.full(len(lines), -1)
    starts, ends = firsts[is_written] + rows[:, START], firsts[is_written] + rows[:, END]
    part = starts.searchsorted(lines, "right") - 1
    is_inside = (part >= 0) & (lines < ends[part])
    is_named = is_inside & ((lines == starts[part]) | (rows[part, KIND] < 0))
    return np.where(is_named, rows[part, MARK], -1)
