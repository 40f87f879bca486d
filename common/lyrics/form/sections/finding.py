"""Finds the sections of a batch of songs. Labels settle what they name, and a network the rest."""

from typing import NamedTuple

import numpy as np

from ....runtime.kernel import Flags, Floats, Ints, kernel, step
from ...text.labels.kinds import KINDS
from ...text.songs import Songs, ranges
from ...text.tokens.corpus import Corpus
from .network import Layers, Network, judge, layers_for, load_network
from .outline import END, IS_OPEN, KIND, START, outlines
from .signs import LIKENESS, Room, Text, describe, room_for, text_of

_UNKNOWN, _VERSE = -1, KINDS.index("verse")
_NEVER_CUT = 8  # lines in a stanza
_SURELY_NAMED = 2  # lines under a label whose end nothing shows
# Beside the lines' chances of their kinds, a start earns its weight for each point above the bar.
_START_WEIGHT, _START_BAR = 3.0, 0.4
_SAME_LINE = 0.7  # a likeness from which a line counts as a labelled one sung again


class Sections(NamedTuple):
    """Per line, through all songs."""

    kind: Ints  # its index in `KINDS`
    starts: Flags  # whether a section starts at it


class _Decoding(NamedTuple):
    """Room for one song, with a row per line."""

    logits: Floats
    totals: Floats  # per kind, the best reward of the lines so far
    came_from: Ints  # per kind, the kind before if a section starts here, and else -1


def find_sections(songs: Songs, corpus: Corpus) -> Sections:
    found = _labelled(songs)
    is_open = found.kind == _UNKNOWN
    if not is_open.any():
        return found
    stanzas = np.diff(np.append(np.flatnonzero(songs.starts_stanza), len(is_open)))
    may_start = is_open & np.repeat(stanzas > _NEVER_CUT, stanzas)
    found.starts[is_open & songs.starts_stanza] = True
    room = room_for(text := text_of(corpus))
    lines = len(room.signs)
    decoding = _Decoding(
        np.empty((lines, len(KINDS) + 1), np.float32),
        np.empty(len(KINDS)),
        np.empty((lines, len(KINDS)), np.int8),
    )
    _infer(text, may_start, load_network(), room, layers_for(lines), decoding, found)
    return found


def _labelled(songs: Songs) -> Sections:
    """What the labels say. Other lines are of an unknown kind."""
    parts = outlines(songs).parts
    is_written = parts.rows[:, START] < parts.rows[:, END]
    rows = parts.rows[is_written]
    starts, sizes = (
        songs.song_start[parts.song[is_written]] + rows[:, START],
        rows[:, END] - rows[:, START],
    )
    sizes = np.where(rows[:, IS_OPEN], np.minimum(sizes, _SURELY_NAMED), sizes)
    lines = songs.song_start[-1]
    found = Sections(np.full(lines, _UNKNOWN, np.int8), np.zeros(lines, np.bool_))
    found.kind[ranges(starts, sizes)] = rows[:, KIND].repeat(sizes)
    found.starts[starts] = True
    return found


@kernel
def _infer(
    text: Text, may_start: Flags, network: Network, room: Room, layers: Layers,
    decoding: _Decoding, found: Sections,
) -> None:  # fmt: skip
    for song in range(len(text.song_start) - 1):
        first, end = text.song_start[song], text.song_start[song + 1]
        kind, starts = found.kind[first:end], found.starts[first:end]
        unknown = sections = 0
        for line in range(end - first):
            unknown += kind[line] == _UNKNOWN
        if not unknown:
            continue
        describe(text, song, room)
        judge(network, room.signs, room.twins, layers, decoding.logits[: end - first])
        _to_rewards(decoding.logits, kind, room)
        _decode(decoding, may_start[first:end], kind, starts)
        for line in range(end - first):
            sections += starts[line]
        # With nothing else to be told from, a text is a verse.
        for line in range(end - first if sections == 1 and unknown == end - first else 0):
            kind[line] = _VERSE


@step
def _to_rewards(logits: Floats, known: Ints, room: Room) -> None:
    """Overwrite each kind's logit with its chance, and the start's with what a start earns."""
    kinds = logits.shape[1] - 1
    for line in range(len(known)):
        row, most, total = logits[line], logits[line, 0], np.float32(0)
        for kind in range(kinds):
            most = max(most, row[kind])
        for kind in range(kinds):
            row[kind] = np.exp(row[kind] - most)
            total += row[kind]
        for kind in range(kinds):
            is_allowed = known[line] == _UNKNOWN or known[line] == kind
            row[kind] = row[kind] / total if is_allowed else -np.inf
        for side in range(2):
            twin = room.twins[line, side]
            if room.signs[line, LIKENESS[side]] >= _SAME_LINE and known[twin] != _UNKNOWN:
                row[known[twin]] += 1
        row[kinds] = _START_WEIGHT * (1 / (1 + np.exp(-row[kinds])) - _START_BAR)


@step
def _decode(room: _Decoding, may_start: Flags, kind: Ints, starts: Flags) -> None:
    """Viterbi's search for the sections with the greatest reward."""
    totals, came_from, best = room.totals, room.came_from, 0
    for line in range(len(kind)):
        anew = totals[best] + room.logits[line, len(totals)] if line else 0.0
        before = best
        for own in range(len(totals)):
            is_new = starts[line] or (may_start[line] and anew > totals[own])
            came_from[line, own] = before if is_new else -1
            totals[own] = (anew if is_new else totals[own]) + room.logits[line, own]
        for own in range(len(totals)):
            best = own if totals[own] > totals[best] else best
    for line in range(len(kind) - 1, -1, -1):
        kind[line], starts[line] = best, came_from[line, best] >= 0
        best = came_from[line, best] if starts[line] else best
