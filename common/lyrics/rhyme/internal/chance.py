"""How much more a song's distinct lines rhyme than its own words would in a random order.

Two words match at a level from 1, the same vowel, to 6, several syllables. For each word, is there
a match of each level close before it? The chance of that in a random order follows from how many
of the words around it match, so nothing is shuffled, and the excess is 0 on average if they are.
Where one rhyme is held, the song's words would match in any order, so the language's stand in.
"""

from functools import cache
from typing import NamedTuple

import numpy as np

from ....runtime.kernel import Flags, Floats, Ints, inlined, kernel, step, unsigned
from ...languages.language import Language
from ...languages.running_syllables import Verse
from ..repeats import new_words
from .match_levels import KEYS, LEVELS, TOKEN, VOWEL, word_keys
from .pools import POOL, fill_keys, lower_to_usual, match_pool, reached, usual_keys

# A content word is compared with so many before it, and a line's end with so many ends.
_WORD_WINDOWS, _END_WINDOWS = (3, 10), (2, 4)
WINDOWS = len(_WORD_WINDOWS) + len(_END_WINDOWS)
# The syllables that one more match is worth, by window and by the level that it reaches.
# `tools/fit_rhyme_chance.py` fits them to the fall of `rhyme_density` under real shuffles.
WORTH = [
    [0.06, 0.17, 0.33, 0.65, 0.87, 0.84],
    [0.0, 0.15, 0.24, 0.57, 0.76, 0.83],
    [0.67, 1.01, 0.47, 1.49, 1.0, 0.81],
    [0.25, 0.52, 0.12, 1.31, 0.89, 0.8],
]

_MISSED = np.triu(np.ones((LEVELS + 1, LEVELS)))  # by the best level found, 1 for each above it
_SHORTEST_LINE = 7  # syllables; a shorter one counts as so many
_UNRHYMED_PRIOR = 40  # syllables, so that a lucky couplet does not beat a whole song
_HELD_WORDS, _HELD_ENDS = 5, 3  # A rhyme is held if so many in the longer window match.


def above_chance(verse: Verse, songs: Flags, language: Language) -> Floats:
    """A value per song, as a share of its syllables. Only the chosen songs' mean anything."""
    return np.asarray((excess_matches(verse, songs, language) * WORTH).sum(axis=(1, 2)).clip(max=1))


class _Scratch(NamedTuple):
    """For one song at a time. The first table of keys holds all words, the second content words."""

    keys: Ints
    compared: Ints  # the columns of those words that are compared with each other
    levels: Ints  # of a word's matches with the words around it
    uses: Ints  # per distinct word
    unmatched: Floats
    usual: Ints  # the keys of the language's words


@cache
def _unmatched() -> Floats:
    """By the size of a pool, the words drawn and the matches in it: the chance to draw none."""
    size, drawn, earlier = np.ogrid[:POOL, : _WORD_WINDOWS[1] + 1, : POOL - 1]
    without = np.maximum(size - drawn - earlier, 0).cumprod(axis=2, dtype=float)
    every = np.maximum(size - earlier, 1).cumprod(axis=2, dtype=float)
    return np.asarray(np.insert(without / every, 0, 1, axis=2))


def excess_matches(verse: Verse, songs: Flags, language: Language) -> Floats:
    """Per song, window and level: the matches found less those expected, for each syllable."""
    most = np.diff(verse.line_start[verse.song_start]).max(initial=0)
    scratch = _Scratch(
        np.zeros((2, KEYS, most + POOL), np.int32), np.empty(most + 1, np.int32),
        np.empty(POOL, np.int32), np.zeros(len(verse.words), np.int32), _unmatched(),
        usual_keys(language),
    )  # fmt: skip
    excess = np.zeros((len(songs), WINDOWS, LEVELS))
    keys = word_keys(verse, language)
    _match_songs(verse, songs, new_words(verse, songs), *keys, scratch, excess)
    return excess


@kernel
def _match_songs(
    verse: Verse,
    songs: Flags,
    is_new: Flags,
    own: Ints,
    stresses: Ints,
    scratch: _Scratch,
    excess: Floats,
) -> None:
    for song in range(len(songs)):
        if not songs[song]:
            continue
        first, end = verse.song_start[song], verse.song_start[song + 1]
        words, content = fill_keys(verse, first, end, is_new, own, stresses, scratch.keys)
        for word in range(content):
            scratch.compared[word] = word
        _add_matches(verse, scratch.keys[1], content, content, False, scratch, excess[song])
        ends = _list_ends(verse, scratch.keys[0, TOKEN, :words], scratch.compared)
        _add_matches(verse, scratch.keys[0], words, ends, True, scratch, excess[song])
        scale = 1 / (_new_syllables(verse, first, end, is_new) + _UNRHYMED_PRIOR)
        for window in range(WINDOWS):
            for level in range(LEVELS):
                excess[song, window, level] *= scale


@step
def _new_syllables(verse: Verse, first: int, end: int, is_new: Flags) -> int:
    total = 0
    for line in range(first, end):
        count = 0
        for token in range(verse.line_start[line], verse.line_start[line + 1]):
            count += is_new[token] * (verse.position[token + 1] - verse.position[token])
        total += max(count, _SHORTEST_LINE) if count else 0
    return total


@step
def _list_ends(verse: Verse, tokens: Ints, ends: Ints) -> int:
    """List and count the words that end a line. A line ends before any closing aside."""
    count = 0
    for word in range(len(tokens)):
        token = tokens[word]
        ends[count] = word
        count += token + 1 == verse.end[verse.line_start[verse.line[token]]]
    return count


@step
def _add_matches(
    verse: Verse,
    keys: Ints,
    words: int,
    count: int,
    at_ends: bool,
    scratch: _Scratch,
    excess: Floats,
) -> None:
    """Compare each of the first `count` of `scratch.compared` with the last few before it.

    By chance, any of the `words` could have stood in their places. A word's second use counts
    half, and its third a third.
    """
    near, far = _END_WINDOWS if at_ends else _WORD_WINDOWS
    compared, uses, size = scratch.compared, scratch.uses, min(words, POOL)
    for blank in range(words, words + 16):
        keys[VOWEL, blank] = 0
    for index in range(count):
        b = unsigned(compared[index])
        word, start = verse.word[keys[TOKEN, b]], max(min(b - POOL // 2, words - POOL), 0)
        uses[word] += 1
        if not keys[VOWEL, b]:
            continue
        in_pool = match_pool(keys, start, size, keys, b, not at_ends, scratch.levels)
        in_near = in_far = drawn = 0  # the best level in each window; the words compared
        matched = 0  # how many of those reach each level, packed
        for back in range(1, min(far, index) + 1):
            a = compared[unsigned(index - back)]
            if a < start:
                break
            level = scratch.levels[unsigned(a - start)]
            in_far, matched = max(in_far, level), matched + reached(level)
            in_near, drawn = in_far if back <= near else in_near, back
        held = 0
        while matched >> 8 * held & 0xFF >= (_HELD_ENDS if at_ends else _HELD_WORDS):
            held += 1
        if held:
            usual = scratch.usual[0 if at_ends else 1]
            in_pool = lower_to_usual(
                in_pool, size, held, usual, keys, b, not at_ends, scratch.levels
            )
        for window, found, words_drawn in ((0, in_near, min(near, drawn)), (1, in_far, drawn)):
            unmatched = scratch.unmatched[size - 1, words_drawn]
            _add(found, in_pool, unmatched, 1 / uses[word], excess[2 * at_ends + window])
    for index in range(count):
        uses[verse.word[keys[TOKEN, compared[index]]]] = 0


@inlined
def _add(found: int, pool: int, unmatched: Floats, weight: float, excess: Floats) -> None:
    """Add whether the words drawn held a match of each level, less the chance of that."""
    for level in range(LEVELS):
        missed = _MISSED[unsigned(found), level]
        excess[level] += weight * (unmatched[unsigned(pool >> 8 * level & 0xFF)] - missed)
