"""Syllable counts, and each line scanned into feet."""

import numpy as np

from ...runtime.kernel import Flags, Floats, Ints, kernel, step
from ..languages import syllables as sy
from ..languages.lexicon import Trait
from ..languages.phonemes import PRIMARY, SECONDARY
from ..languages.verse import Verse

FEET = ("iambic", "trochaic", "spondaic", "pyrrhic", "anapestic", "dactylic", "amphibrachic")
METRE = (
    "syllables",
    "syllables_per_word",
    "syllables_per_word_sd",
    "syllables_per_line",
    "syllables_per_line_sd",
    *FEET,
)
_FIRST_FOOT = METRE.index(FEET[0])
_SIZE = np.array([2, 2, 2, 2, 3, 3, 3])
_BEATS = np.array([0b01, 0b10, 0b11, 0b00, 0b001, 0b100, 0b010])
# A scansion pays for each change of foot and each syllable left over at the line's end. Feet that
# stand in for others cost a little too, so `x/ xx x/` is not heard as two feet of three.
_COST = np.array([0, 0, 1, 1, 7, 7, 8])
_CHANGE, _LEFT_OVER, _IMPOSSIBLE = 8, 4, 1 << 40


@kernel
def metre(verse: Verse, songs: Flags) -> Floats:
    """A row per song, in the order of `METRE`."""
    values = np.full((len(songs), len(METRE)), np.nan)
    line_syllables = verse.position[verse.line_start]
    longest = np.diff(line_syllables).max() if len(line_syllables) > 1 else 0
    beats = np.zeros(longest, np.int64)
    costs, feet = np.zeros((longest + 1, len(FEET)), np.int64), np.zeros(len(FEET), np.int64)
    for song in range(len(songs)):
        first, end = verse.song_start[song], verse.song_start[song + 1]
        if not songs[song] or line_syllables[end] == line_syllables[first]:
            continue
        row = values[song]
        row[0] = line_syllables[end] - line_syllables[first]
        row[1], row[2] = _spread(
            verse.position[verse.line_start[first] : verse.line_start[end] + 1]
        )
        if end - first > 1:
            row[3], row[4] = _spread(line_syllables[first : end + 1])
            feet[:] = 0
            for line in range(first, end):
                _scan(beats, _mark_beats(verse, line, beats), costs, feet)
            for foot in range(len(FEET)):
                row[_FIRST_FOOT + foot] = feet[foot] / feet.sum()
    return values


@step
def _spread(starts: Ints) -> tuple[float, float]:
    """Mean and standard deviation of the sizes between offsets, leaving out the silent."""
    count = squares = 0
    for index in range(len(starts) - 1):
        size = starts[index + 1] - starts[index]
        count, squares = count + (size > 0), squares + size * size
    mean = (starts[-1] - starts[0]) / count
    return mean, np.sqrt(max(squares / count - mean * mean, 0.0))


@step
def _mark_beats(verse: Verse, line: int, beats: Ints) -> int:
    """Write which of a line's syllables are stressed in speech, and return how many it has."""
    count = 0
    for token in range(verse.line_start[line], verse.line_start[line + 1]):
        start, end = verse.position[token], verse.position[token + 1]
        is_weak = (
            end - start == 1 and verse.words[verse.word[token], sy.TRAITS] & Trait.FUNCTION != 0
        )
        for at in range(start, end):
            stress = verse.syllables[verse.running[at], sy.STRESS]
            # Secondary stress is a beat unless it stands next to its word's main one.
            for beside in (at - 1, at + 1):
                if stress == SECONDARY and start <= beside < end:
                    stress *= verse.syllables[verse.running[beside], sy.STRESS] != PRIMARY
            beats[count] = stress > 0 and not is_weak
            count += 1
    return count


@step
def _scan(beats: Ints, count: int, costs: Ints, feet: Ints) -> None:
    """Add the feet of the cheapest scansion. `costs[n, f]` covers n syllables, ending in foot f."""
    recent = 0
    for foot in range(len(FEET)):
        costs[0, foot] = 0
    for end in range(1, count + 1):
        recent = (recent << 1 | beats[end - 1]) & 0b111
        for foot in range(len(FEET)):
            size = _SIZE[foot]
            costs[end, foot] = _IMPOSSIBLE
            if size <= end and recent & ((1 << size) - 1) == _BEATS[foot]:
                before = _cheapest(costs, end - size, foot)
                change = _CHANGE * (before != foot)
                costs[end, foot] = costs[end - size, before] + change + _COST[foot]
    end, last, best = 0, 0, _IMPOSSIBLE
    for stop in range(count, max(count - 3, 1), -1):
        for foot in range(len(FEET)):
            cost = costs[stop, foot] + _LEFT_OVER * (count - stop)
            if cost < best and count - stop < _SIZE[foot]:
                end, last, best = stop, foot, cost
    while end > 0:
        feet[last] += 1
        end -= _SIZE[last]
        last = _cheapest(costs, end, last)


@step
def _cheapest(costs: Ints, end: int, next_foot: int) -> int:
    """The foot ending at `end` after which `next_foot` costs least."""
    best, cost = next_foot, costs[end, next_foot]
    for foot in range(len(FEET)):
        if costs[end, foot] + _CHANGE < cost:
            best, cost = foot, costs[end, foot] + _CHANGE
    return best
