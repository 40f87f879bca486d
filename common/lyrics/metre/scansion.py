"""Scans songs: reads each stanza in the metre that fits it best, and counts the feet."""

from typing import NamedTuple

import numpy as np

from ...runtime.kernel import Flags, Floats, Ints, kernel, step
from ..languages.elision import ADDS_ONE, KEPT
from ..languages.language import Prosody
from ..languages.verse import Verse
from .beats import OFFBEAT, SLOT, Slots, place_beats
from .costs import BARS, FEWEST_LINES, READINGS, TRIPLE
from .feet import FEET, METRES, count_feet
from .prepositions import with_stress_moved
from .prominence import CLITIC, WEAK, WEAK_APART, prominences
from .readings import FREELY, IN_SONG, choose_readings, compare_readings, weigh_lines
from .stress import mark_stress

_NAMES = (*METRES, "free", None)  # by reading
_NOT_SCANNED = READINGS


class Scansion(NamedTuple):
    metres: list[str | None]  # per song
    shares: Floats  # a row per song, in the order of `FEET`
    marks: bytes  # `+` or `-` for each syllable as it is read
    mark_start: Ints  # per token, where it starts in `marks`; then the total

    def between(self, tokens: Ints) -> list[str]:
        """The marks from each of these tokens to the next."""
        text, starts = self.marks.decode(), self.mark_start[tokens].tolist()
        return list(map(text.__getitem__, map(slice, starts, starts[1:])))


def scan(verse: Verse, songs: Flags, prosody: Prosody, bars: Floats = BARS) -> Scansion:
    classes = prominences(verse.words, verse.syllables)
    if not prosody.promotion:  # Such verse often leaves a beat unstressed, on a clitic too.
        classes[classes == CLITIC] = WEAK_APART
    changes = prosody.elisions(verse.words, verse.syllables)
    verse, classes, changes = with_stress_moved(verse, classes, changes)
    found = _scan(verse, songs, classes, changes, prosody.feet, prosody.promotion, bars)
    metres, shares, marks, mark_start = found
    return Scansion([_NAMES[one] for one in metres.tolist()], shares, marks.tobytes(), mark_start)


@kernel
def _scan(
    verse: Verse,
    songs: Flags,
    classes: Ints,
    changes: Ints,
    has_feet: bool,
    promotion: bool,
    bars: Floats,
) -> tuple[Ints, Floats, Ints, Ints]:
    metres, shares = np.full(len(songs), _NOT_SCANNED), np.full((len(songs), len(FEET)), np.nan)
    most = most_lines = 0
    for song in range(len(songs)):
        first, end = verse.song_start[song], verse.song_start[song + 1]
        size = verse.position[verse.line_start[end]] - verse.position[verse.line_start[first]]
        most, most_lines = max(most, 2 * size + end - first), max(most_lines, end - first)
    slots = np.empty(most, SLOT)
    starts, readings = np.zeros(most_lines + 1, np.int32), np.zeros(most_lines, np.int32)
    weights, gains = np.zeros((most_lines, 2)), np.zeros((most_lines, READINGS))
    last_use = np.full(len(verse.words), -1, np.int32)
    marks, beats = np.empty(2 * len(verse.running), np.uint8), np.zeros(most, np.bool_)
    mark_start, written = np.zeros(len(verse.word) + 1, np.int32), 0
    feet, votes = np.zeros(len(FEET), np.int64), np.zeros(READINGS)

    for song in range(len(songs)):
        first, end = verse.song_start[song], verse.song_start[song + 1]
        if not songs[song]:
            continue
        _lay_out(verse, first, end, classes, changes, slots, starts)
        if has_feet:
            weigh_lines(verse, first, end, last_use, weights)
            compare_readings(slots, starts[: end - first + 1], bars, gains)
            stanzas = verse.starts_stanza[first:end]
            choose_readings(stanzas, weights, gains, bars[-1], readings)
        feet[:], votes[:] = 0, 0
        for line in range(end - first):
            start, stop = starts[line], starts[line + 1] - 1
            reading, own = readings[line] if has_feet else FREELY, marks[written:]
            is_inverted = has_feet and place_beats(slots, start, stop, reading)
            is_triple = reading // 2 == TRIPLE
            count = mark_stress(
                slots, start, stop, is_triple, promotion, own, beats, mark_start[1:]
            )
            if is_inverted:  # It is still the first foot of a rising line.
                beats[0], beats[1] = False, True
            count_feet(own, beats, count, reading, feet)
            votes[reading] += weights[line, IN_SONG] * count
            written += count
        if end - first > 1 and feet.sum() > 0:
            is_enough = weights[: end - first, IN_SONG].sum() >= FEWEST_LINES
            has_metre = is_enough and votes[:FREELY].sum() > votes[FREELY]
            metres[song] = votes[:FREELY].argmax() if has_metre else FREELY
            for foot in range(len(FEET)):
                shares[song, foot] = feet[foot] / feet.sum()
    for token in range(len(verse.word)):
        mark_start[token + 1] += mark_start[token]
    return metres, shares, marks[:written], mark_start


@step
def _lay_out(
    verse: Verse, first: int, end: int, classes: Ints, changes: Ints, slots: Slots, starts: Ints
) -> None:
    """Fill the slots with a song's syllables, and `starts` with each line's first slot."""
    at = 0
    for line in range(first, end):
        for token in range(verse.line_start[line], verse.line_start[line + 1]):
            for position in range(verse.position[token], verse.position[token + 1]):
                row = verse.running[position]
                slots[at].prominence, slots[at].change = classes[row], changes[row]
                slots[at].token, slots[at].role = token, OFFBEAT
                at += 1
                if changes[row] == ADDS_ONE:
                    slots[at - 1].change, slots[at].change = KEPT, ADDS_ONE
                    slots[at].prominence, slots[at].token = WEAK, token
                    at += 1
        at += 1
        starts[line - first + 1] = at
