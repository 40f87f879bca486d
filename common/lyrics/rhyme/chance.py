"""How much more a song's distinct lines rhyme than its own words would in a random order.

Two words match at a level from 1, the same vowel, to 6, several syllables. For each word, is there
a match of each level close before it? The chance of that in a random order follows from how many
of the words around it match, so nothing is shuffled, and the excess is 0 on average if they are.
"""

import numpy as np

from ...runtime.kernel import Flags, Floats, Ints, inlined, kernel, step, trailing_zeros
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


def excess_matches(verse: Verse, songs: Flags) -> Floats:
    """Per song, window and level: the matches found less those expected, for each syllable."""
    excess, uses = np.zeros((len(songs), WINDOWS, LEVELS)), np.zeros(len(verse.words), np.int32)
    most = np.diff(verse.line_start[verse.song_start]).max(initial=0)
    # The first of each holds all words, and the second the content words.
    keys, vowels = np.empty((2, most, KEYS), np.int32), np.zeros((2, most + _LANES), np.int32)
    before = np.zeros(most + 1, np.int64)
    _match_songs(verse, songs, new_words(verse, songs), keys, vowels, before, uses, excess)
    return excess


@kernel
def _match_songs(
    verse: Verse,
    songs: Flags,
    is_new: Flags,
    keys: Ints,
    vowels: Ints,
    before: Ints,
    uses: Ints,
    excess: Floats,
) -> None:
    for song in range(len(songs)):
        if not songs[song]:
            continue
        first, end = verse.song_start[song], verse.song_start[song + 1]
        words, content = _fill_keys(
            verse, verse.line_start[first], verse.line_start[end], is_new, keys, vowels
        )
        for word in range(content + 1):
            before[word] = word
        _add_matches(verse, keys[1, :content], vowels[1], before, False, uses, excess[song])
        ending = int(end - first == 1)  # Without line breaks, only content words end one.
        ends = keys[ending, : content if ending else words]
        _count_ends(verse, ends, not ending, before)
        _add_matches(verse, ends, vowels[ending], before, True, uses, excess[song])
        sentences = min((words - content) / (_FUNCTION_SHARE * max(words, 1)), 1)
        scale = sentences / (_new_syllables(verse, first, end, is_new) + _UNRHYMED_PRIOR)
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
def _fill_keys(
    verse: Verse, first: int, end: int, is_new: Flags, keys: Ints, vowels: Ints
) -> tuple[int, int]:
    """Describe each new word, and count them and the content words among them."""
    words = content = 0
    for token in range(first, end):
        if is_new[token] and verse.position[token + 1] > verse.position[token]:
            describe(verse, token, keys[0, words])
            for key in range(KEYS):
                keys[1, content, key] = keys[0, words, key]
            vowels[0, words] = vowels[1, content] = keys[0, words, VOWEL]
            content += verse.words[verse.word[token], sy.TRAITS] & Trait.FUNCTION == 0
            words += 1
    return words, content


@step
def _count_ends(verse: Verse, keys: Ints, has_lines: bool, before: Ints) -> None:
    """Count the ends of lines before each word. A line ends before any closing aside.

    Without line breaks, a pause or a next word like `and` is the sign.
    """
    for word in range(len(keys)):
        token = keys[word, TOKEN]
        end = verse.end[verse.line_start[verse.line[token]]]
        is_end = token + 1 == end
        if not has_lines and token + 1 < end:
            opens_next = verse.words[verse.word[token + 1], sy.TRAITS] & Trait.OPENER
            is_end = verse.pause[token] != 0 or opens_next != 0
        before[word + 1] = before[word] + is_end


@step
def _add_matches(
    verse: Verse, keys: Ints, vowels: Ints, before: Ints, at_ends: bool, uses: Ints, excess: Floats
) -> None:
    """Compare each of the words that `before` counts with the last few of those before it.

    Any word could have stood in their places. A word's second use earns half, its third a third.
    """
    near, far = _END_WINDOWS if at_ends else _WORD_WINDOWS
    for b in range(len(keys)):
        if before[b + 1] == before[b]:
            continue
        word, start = verse.word[keys[b, TOKEN]], max(min(b - _POOL // 2, len(keys) - _POOL), 0)
        uses[word] += 1
        end = min(start + _POOL, len(keys))
        in_pool = in_near = in_far = 0  # how many match at each level, in a byte each
        for first in range(start, end if vowels[b] else 0, _LANES):
            alike = _same_vowel(vowels, first, vowels[b]) & (1 << min(end - first, _LANES)) - 1
            while alike:
                a, alike = first + trailing_zeros(alike), alike & alike - 1
                one = 1 << 8 * match_level(keys[a], keys[b], not at_ends) >> 8
                apart = before[b] - before[a]
                counted = one * ((a < b) & (before[a + 1] > before[a]))
                in_pool += one
                in_near, in_far = (
                    in_near + counted * (apart <= near),
                    in_far + counted * (apart <= far),
                )
        if in_pool:
            earlier, size, weight = before[b] - before[start], end - start - 1, 1 / uses[word]
            _add(in_near, in_pool, min(near, earlier), size, weight, excess[2 * at_ends])
            _add(in_far, in_pool, min(far, earlier), size, weight, excess[2 * at_ends + 1])
    for b in range(len(keys)):
        uses[verse.word[keys[b, TOKEN]]] = 0


@inlined
def _same_vowel(vowels: Ints, first: int, vowel: int) -> int:
    """A bit for each word from `first` on that may have the vowel."""
    lanes = np.int32(0)
    for lane in range(_LANES):
        shares = np.int32(vowels[np.uint64(first + lane)] & vowel) != 0
        lanes = np.int32(lanes | np.int32(np.int32(shares) << np.int32(lane)))
    return int(np.int64(lanes))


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
