"""How much more a song's distinct lines rhyme than its own words would in a random order.

Two words match at a level from 1, the same vowel, to 6, several syllables. For each word, is there
a match of each level close before it? The chance of that in a random order follows from how many
of the words around it match, so nothing is shuffled, and the excess is 0 on average if they are.
"""

import numpy as np
from numba.cpython.unsafe.numbers import trailing_zeros

from ...runtime.kernel import Flags, Floats, Ints, inlined, kernel, step
from ..languages import syllables as sy
from ..languages.lexicon import Trait
from ..languages.verse import Verse
from .match_levels import KEYS, LEVELS, TOKEN, VOWEL, describe, match_level
from .repeats import new_words

# A content word is compared with so many before it, and a line's end with so many ends.
_WORD_WINDOWS, _END_WINDOWS = (3, 10), (2, 4)
WINDOWS = len(_WORD_WINDOWS) + len(_END_WINDOWS)
# The syllables that one more match is worth, by window and by the level that it reaches.
# `tools/fit_rhyme_chance.py` fits them to the fall of `rhyme_density` under real shuffles.
WORTH = [
    [0.04, 0.19, 0.42, 0.51, 0.81, 0.85],
    [0.05, 0.07, 0.28, 0.63, 1.08, 0.9],
    [0.96, 1.05, 0.79, 1.31, 0.85, 0.71],
    [0.09, 0.62, 0.57, 1.27, 0.83, 0.71],
]
# Without line breaks, the windows of words see the end rhymes too, though less sharply.
WORTH_UNBROKEN = [
    [0.0, 0.29, 0.67, 0.28, 0.33, 0.46],
    [0.13, 0.94, 1.74, 0.88, 0.46, 0.42],
    [0.46, 1.1, 0.95, 0.52, 0.54, 0.59],
    [0.19, 0.83, 0.84, 0.56, 0.52, 0.58],
]
UNBROKEN_CURVE = [0.64, 0.08]

_UNBROKEN_NOISE = 0.04
_LANES = 32  # words whose vowels are compared at once, by vector instructions
_POOL = 128  # the words around a word from which its chance is taken
_SHORTEST_LINE = 7  # syllables; a shorter one counts as so many
_UNRHYMED_PRIOR = 40  # syllables, so that a lucky couplet does not beat a whole song
_FUNCTION_SHARE = 0.2  # Sentences have more. A list of rhyming words earns less with fewer.


def above_chance(verse: Verse, songs: Flags) -> Floats:
    """A value per song, as a share of its syllables. Only the chosen songs' mean anything."""
    excess = excess_matches(verse, songs)
    unbroken = (excess * WORTH_UNBROKEN).sum(axis=(1, 2))
    lined = (excess * WORTH).sum(axis=(1, 2))
    return np.where(np.diff(verse.song_start) > 1, lined, on_lined_scale(unbroken, *UNBROKEN_CURVE))


def on_lined_scale(excess: Floats, slope: float, unseen: float) -> Floats:
    """Add the end rhyme that goes unseen without lines, as far as a song rhymes at all."""
    return np.asarray(slope * excess + unseen * np.tanh(excess / _UNBROKEN_NOISE))


@kernel
def excess_matches(verse: Verse, songs: Flags) -> Floats:
    """Per song, window and level: the matches found less those expected, for each syllable."""
    excess = np.zeros((len(songs), WINDOWS, LEVELS))
    uses = np.zeros(len(verse.words), np.int32)
    for song in np.flatnonzero(songs):
        lines, is_new = (
            (verse.song_start[song], verse.song_start[song + 1]),
            new_words(verse, int(song)),
        )
        # The first of each holds all words, and the second the content words.
        keys = np.empty((2, len(is_new), KEYS), np.int32)
        vowels = np.zeros((2, len(is_new) + _LANES), np.int32)
        words, content = _fill_keys(verse, verse.line_start[lines[0]], is_new, keys, vowels)
        _add_inside(verse, keys[1, :content], vowels[1], uses, excess[song])
        if lines[1] - lines[0] > 1:
            _add_ends(verse, keys[0, :words], vowels[0], True, uses, vowels[1], excess[song])
        else:
            _add_ends(verse, keys[1, :content], vowels[1], False, uses, vowels[0], excess[song])
        sentences = min((words - content) / (_FUNCTION_SHARE * max(words, 1)), 1)
        scale = sentences / (_new_syllables(verse, lines, is_new) + _UNRHYMED_PRIOR)
        for window in range(WINDOWS):
            for level in range(LEVELS):
                excess[song, window, level] *= scale
    return excess


@step
def _new_syllables(verse: Verse, lines: tuple[int, int], is_new: Flags) -> int:
    total, first = 0, verse.line_start[lines[0]]
    for line in range(*lines):
        count = 0
        for token in range(verse.line_start[line], verse.line_start[line + 1]):
            count += is_new[token - first] * (verse.position[token + 1] - verse.position[token])
        total += max(count, _SHORTEST_LINE) if count else 0
    return total


@step
def _fill_keys(
    verse: Verse, first: int, is_new: Flags, keys: Ints, vowels: Ints
) -> tuple[int, int]:
    """Describe each new word, and count them and the content words among them."""
    words = content = 0
    for token in range(first, first + len(is_new)):
        if is_new[token - first] and verse.position[token + 1] > verse.position[token]:
            describe(verse, token, keys[0, words])
            for key in range(KEYS):
                keys[1, content, key] = keys[0, words, key]
            vowels[0, words] = vowels[1, content] = keys[0, words, VOWEL]
            content += verse.words[verse.word[token], sy.TRAITS] & Trait.FUNCTION == 0
            words += 1
    return words, content


@inlined
def _count_levels(keys: Ints, vowels: Ints, b: int, start: int, end: int, looks_ahead: bool) -> int:
    """How many of some words match word `b` at each level, in a byte each."""
    counts, vowel = 0, vowels[b]
    for first in range(start, end, _LANES):
        lanes = np.int32(0)
        for lane in range(_LANES):
            shares = np.int32(vowels[np.uint64(first + lane)] & vowel) != 0
            lanes = np.int32(lanes | np.int32(np.int32(shares) << np.int32(lane)))
        alike = int(np.int64(lanes)) & (1 << min(end - first, _LANES)) - 1
        while alike:
            counts += 1 << 8 * match_level(
                keys[first + trailing_zeros(alike)], keys[b], looks_ahead
            )
            alike &= alike - 1
    return counts >> 8


@inlined
def _add(found: int, pool: int, drawn: int, size: int, weight: float, excess: Floats) -> None:
    """Add whether `drawn` words held a match, less the chance of that among `size` words."""
    matches, without, every = 0, 1.0, 1.0
    for level in range(LEVELS - 1, -1, -1):
        for _ in range(pool >> 8 * level & 0xFF):
            without, every = without * max(size - drawn - matches, 0), every * (size - matches)
            matches += 1
        if matches:
            excess[level] += weight * ((found >> 8 * level != 0) - 1 + without / every)


@inlined
def _pool(word: int, words: int) -> tuple[int, int]:
    start = max(min(word - _POOL // 2, words - _POOL), 0)
    return start, min(start + _POOL, words)


@step
def _add_inside(verse: Verse, keys: Ints, vowels: Ints, uses: Ints, excess: Floats) -> None:
    """Rhymes between content words anywhere. A word's second use earns half, its third a third."""
    for b in range(len(keys)):
        word, (start, end) = verse.word[keys[b, TOKEN]], _pool(b, len(keys))
        uses[word] += 1
        pool = _count_levels(keys, vowels, b, start, end, True)
        for window in range(len(_WORD_WINDOWS) if pool else 0):
            drawn = min(_WORD_WINDOWS[window], b)
            found = _count_levels(keys, vowels, b, b - drawn, b, True)
            _add(found, pool, drawn, end - start - 1, 1 / uses[word], excess[window])
    for b in range(len(keys)):
        uses[verse.word[keys[b, TOKEN]]] = 0


@inlined
def _ends_line(verse: Verse, token: int, has_lines: bool) -> bool:
    """Before any closing aside. Without line breaks, a pause or a word like `and` is the sign."""
    end = verse.end[verse.line_start[verse.line[token]]]
    if has_lines or token + 1 >= end:
        return bool(token + 1 == end)
    opens_next = verse.words[verse.word[token + 1], sy.TRAITS] & Trait.OPENER
    return bool(verse.pause[token] or opens_next)


@step
def _add_ends(
    verse: Verse, keys: Ints, vowels: Ints, has_lines: bool, uses: Ints, ends: Ints, excess: Floats
) -> None:
    """Rhymes between the ends of lines, where any word could have stood. `ends` is spare room."""
    lines = 0
    for b in range(len(keys)):
        token = keys[b, TOKEN]
        if not _ends_line(verse, token, has_lines):
            continue
        word, (start, end) = verse.word[token], _pool(b, len(keys))
        uses[word] += 1
        pool, found, drawn = _count_levels(keys, vowels, b, start, end, False), 0, 0
        for window in range(len(_END_WINDOWS)):
            while drawn < min(_END_WINDOWS[window], lines) and ends[lines - 1 - drawn] >= start:
                a, drawn = ends[lines - 1 - drawn], drawn + 1
                found += _count_levels(keys, vowels, b, a, a + 1, False)
            own = excess[len(_WORD_WINDOWS) + window]
            _add(found, pool, drawn, end - start - 1, 1 / uses[word], own)
        ends[lines] = b
        lines += 1
    for b in ends[:lines]:
        uses[verse.word[keys[b, TOKEN]]] = 0
