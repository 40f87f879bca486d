"""Judges the ends of a stanza's lines against each other, for its scheme."""

from collections.abc import Iterator

import numpy as np

from ...runtime.kernel import Flags, Floats, Ints, kernel, step
from ..languages.verse import Verse
from ..languages.weights import RhymeWeights
from .context import WIDEST, detect
from .ending_features import ending_features
from .endings import align_endings, compare_endings, last_sounded

LINES_COMPARED = 8
# A long song is judged a stretch of lines at a time, with all the context that a pair can see.
_STRETCH, _MARGIN = 1000, LINES_COMPARED + WIDEST
Judged = tuple[Ints, Ints, Floats]  # earlier lines, later lines and their chances


@kernel
def lines_to_compare(verse: Verse, low: int, high: int) -> tuple[Ints, Ints]:
    """Pair each line from `low` up to `high` with the eight before it in its stanza."""
    lines_a = np.empty((high - low) * LINES_COMPARED, np.int32)
    lines_b = np.empty_like(lines_a)
    count = 0
    for b in range(low, high):
        first = b
        while first > b - LINES_COMPARED and not verse.starts_stanza[first]:
            first -= 1
        for a in range(first, b):
            if last_sounded(verse, a, True) >= 0 and last_sounded(verse, b, True) >= 0:
                lines_a[count], lines_b[count] = a, b
                count += 1
    return lines_a[:count], lines_b[:count]


@kernel
def _judge_lines(verse: Verse, weights: RhymeWeights, low: int, high: int) -> Judged:
    """The likely rhymes among the ends of a stretch of lines, with their chances."""
    a, b = lines_to_compare(verse, low, high)
    pairs = align_endings(verse, weights.odds, a, b)
    inputs = ending_features(verse, weights.odds, weights.poetic, pairs)
    likely, chances = detect(weights.scheme, inputs, a, b)
    a, b = a[likely], b[likely]
    # A pattern may ask for `love` and `move`. Repeated lines only look like a pattern.
    are_close = compare_endings(verse, pairs[likely])[1]
    for pair in range(len(likely)):
        if not are_close[pair] and (_is_repeated(verse, a[pair]) or _is_repeated(verse, b[pair])):
            chances[pair] = 0
    return a, b, chances


@step
def _is_repeated(verse: Verse, line: int) -> bool:
    """Whether a near line of the stanza ends in the same word."""
    word = verse.word[last_sounded(verse, line, True)]
    for way in (-1, 1):
        for near in range(line + way, line + way * (LINES_COMPARED // 2 + 1), way):
            if not 0 <= near < len(verse.starts_stanza) or verse.starts_stanza[near + (way < 0)]:
                break
            last = last_sounded(verse, near, True)
            if last >= 0 and verse.word[last] == word:
                return True
    return False


def rhyming_lines(verse: Verse, weights: RhymeWeights, songs: Flags) -> Iterator[Judged]:
    """Judge the ends of the chosen songs' lines against each other."""
    for song in np.flatnonzero(songs).tolist():
        first, end = verse.song_start[song : song + 2].tolist()
        for low in range(first, end, _STRETCH):
            around = max(low - _MARGIN, first), min(low + _STRETCH + _MARGIN, end)
            a, b, chances = _judge_lines(verse, weights, *around)
            own = (low <= b) & (b < low + _STRETCH)
            yield a[own], b[own], chances[own]
