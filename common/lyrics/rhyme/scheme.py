"""End-rhyme schemes: a number per line, shared by the lines of a stanza that rhyme."""

from collections.abc import Iterable, Iterator
from itertools import pairwise

import numpy as np

from ...runtime.kernel import Flags, Floats, Ints, kernel
from ..languages import syllables as sy
from ..languages.verse import Verse
from ..languages.weights import RhymeWeights
from .context import detect
from .ending_features import ending_features
from .endings import align_endings, last_sounded
from .links import IS_RHYME
from .union_find import join, leader_of

_LINES_COMPARED = 8
# A long song is judged a stretch of lines at a time, with all the context that a pair can see.
_STRETCH, _MARGIN = 1000, _LINES_COMPARED + 2
_NEAR_LINES, _VERSE_LINES = 4, 16
Judged = tuple[Ints, Ints, Floats]  # earlier lines, later lines and their chances


@kernel
def lines_to_compare(verse: Verse, low: int, high: int) -> tuple[Ints, Ints]:
    """Pair each line from `low` up to `high` with the eight before it in its stanza."""
    lines_a = np.empty((high - low) * _LINES_COMPARED, np.int32)
    lines_b = np.empty_like(lines_a)
    count = 0
    for b in range(low, high):
        first = b
        while first > b - _LINES_COMPARED and not verse.starts_stanza[first]:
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
    return a[likely], b[likely], chances


def rhyming_lines(verse: Verse, weights: RhymeWeights, songs: Flags) -> Iterator[Judged]:
    """Judge the ends of the chosen songs' lines against each other."""
    for song in np.flatnonzero(songs).tolist():
        first, end = verse.song_start[song : song + 2].tolist()
        for low in range(first, end, _STRETCH):
            around = max(low - _MARGIN, first), min(low + _STRETCH + _MARGIN, end)
            a, b, chances = _judge_lines(verse, weights, *around)
            own = (low <= b) & (b < low + _STRETCH)
            yield a[own], b[own], chances[own]


def find_schemes(verse: Verse, judged: Iterable[Judged], songs: Flags) -> Ints:
    """A number per line, counted from 1 in each of the chosen songs."""
    partner = [-1] * len(verse.starts_stanza)  # the earlier line that each rhymes with best
    for a, b, chances in judged:
        for pair in np.argsort(chances, kind="stable")[np.sum(chances < IS_RHYME) :].tolist():
            partner[b[pair]] = int(a[pair])
    firsts = np.minimum(verse.line_start[:-1], len(verse.word) - 1)
    last_word = verse.word[verse.end[firsts] - 1].tolist() if len(verse.word) else []
    scheme = np.zeros(len(partner), np.int32)
    for song in np.flatnonzero(songs):
        first, end = verse.song_start[song : song + 2].tolist()
        bounds = [*(first + np.flatnonzero(verse.starts_stanza[first:end])).tolist(), end]
        numbers: dict[int, int] = {}
        for start, stop in pairwise(bounds):
            groups = _group(verse, range(start, stop), partner, last_word)
            scheme[start:stop] = [numbers.setdefault(group, len(numbers) + 1) for group in groups]
    return scheme


def _group(verse: Verse, lines: range, partner: list[int], last_word: list[int]) -> list[int]:
    """The leader of each line's group in one stanza."""
    leaders, paired = np.arange(len(lines)), set[int]()

    def pair(line: int, earlier: int) -> None:
        join(leaders, line - lines.start, earlier - lines.start)
        paired.update((line, earlier))

    for line in lines:
        if partner[line] >= 0:
            pair(line, partner[line])
    # A repeated word or a perfect rhyme joins at any distance. But in a long run of couplets the
    # same sound returns by chance, and people hear a new rhyme.
    latest: dict[int, int] = {}
    for line in lines:
        for key in filter(None, (~last_word[line], _ending(verse, last_word[line]))):
            earlier, latest[key] = latest.get(key, line), line
            is_heard = len(lines) <= _VERSE_LINES or line - earlier <= _NEAR_LINES
            if earlier < line and (is_heard or not paired.issuperset((line, earlier))):
                pair(line, earlier)
    return [lines.start + leader_of(leaders, line) for line in range(len(lines))]


def _ending(verse: Verse, word: int) -> int:
    """The word's usual sound from its last stressed vowel on, or 0 if it has none."""
    first, count = verse.words[word, sy.FIRST_SYLLABLE], verse.words[word, sy.SYLLABLES]
    for row in range(first + count - 1, first - 1, -1):
        if verse.syllables[row, sy.STRESS]:
            return int(verse.syllables[row, sy.REST])
    return 0
