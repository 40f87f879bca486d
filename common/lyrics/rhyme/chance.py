"""How much more a song's distinct lines rhyme than its own words would in a random order.

Two words match at a level from 1, the same vowel, to 6, several syllables. For each word, is there
a match of each level close before it? The chance of that in a random order follows from how many
of the words around it match, so nothing is shuffled, and the excess is 0 on average if they are.
"""

import numpy as np

from ...runtime.kernel import Flags, Floats, Ints, inlined, kernel, step
from ..languages import syllables as sy
from ..languages.lexicon import Trait
from ..languages.phonemes import Manner
from ..languages.verse import HEARD, Verse

LEVELS = 6
# A content word is compared with so many before it, and a line's end with so many ends.
_WORD_WINDOWS, _END_WINDOWS = (3, 10), (2, 4)
WINDOWS = len(_WORD_WINDOWS) + len(_END_WINDOWS)
# The syllables that one more match is worth, by window and by the level that it reaches.
# `tools/fit_rhyme_chance.py` fits them to the fall of `rhyme_density` under real shuffles.
WORTH = [
    [0.07, 0.43, 0.44, 0.93, 0.67, 0.82],
    [0.0, 0.1, 0.5, 1.02, 0.86, 0.83],
    [0.49, 1.51, 1.21, 1.37, 1.05, 0.76],
    [0.0, 0.5, 0.7, 1.36, 1.05, 0.76],
]
# Without line breaks, the windows of words see the end rhymes too, though less sharply.
WORTH_UNBROKEN = [[0.04, 0.52, 0.78, 0.57, 0.24, 0.42], [0.02, 1.05, 2.46, 1.35, 0.48, 0.4]]
UNBROKEN_CURVE = 1.75, 0.4

_POOL = 128  # the words around a word from which its chance is taken
_REPEATED_WORDS = 4  # in a row, for a phrase to count as sung before
_SHORTEST_LINE = 7  # syllables; a shorter one counts as so many
_UNRHYMED_PRIOR = 40  # syllables, so that a lucky couplet does not beat a whole song
_FUNCTION_SHARE = 0.2  # Sentences have more. A list of rhyming words earns less with fewer.
_REACH = 3  # syllables to the stresses before and after
# Rows of keys: what two words must share for each point of their level.
_VOWEL, _CODA, _REST, _TAIL, _BACK, _AHEAD, _ITSELF, _BACK_WORD, _AHEAD_WORD, _TOKEN = range(10)


def above_chance(verse: Verse, songs: Flags) -> Floats:
    """A value per song, as a share of its syllables. Only the chosen songs' mean anything."""
    excess = excess_matches(verse, songs)
    unbroken = (excess[:, : len(WORTH_UNBROKEN)] * WORTH_UNBROKEN).sum(axis=(1, 2))
    lined = (excess * WORTH).sum(axis=(1, 2))
    return np.where(np.diff(verse.song_start) > 1, lined, on_lined_scale(unbroken, *UNBROKEN_CURVE))


def on_lined_scale(excess: Floats, slope: float, bend: float) -> Floats:
    """Spread unbroken songs' values as lined songs' are. Sparse rhyme, at ends, is seen least."""
    return slope * excess / (1 + np.abs(excess) / bend)


@kernel
def excess_matches(verse: Verse, songs: Flags) -> Floats:
    """Per song, window and level: the matches found less those expected, for each syllable."""
    excess = np.zeros((len(songs), WINDOWS, LEVELS))
    uses = np.zeros(len(verse.words), np.int32)
    for song in np.flatnonzero(songs):
        lines = verse.song_start[song], verse.song_start[song + 1]
        first, end = verse.line_start[lines[0]], verse.line_start[lines[1]]
        is_new = np.ones(end - first, np.bool_)
        _drop_repeats(verse, lines, is_new, np.zeros(4 * (end - first) + 1, np.int64))
        keys, content = np.zeros((2, _TOKEN + 1, end - first), np.int32)
        words, content_words = _fill_keys(verse, first, is_new, keys, content)
        _add_inside(verse, content, content_words, uses, excess[song])
        if lines[1] - lines[0] > 1:
            _add_ends(verse, keys, words, uses, np.empty(words, np.int32), excess[song])
        sentences = min((words - content_words) / (_FUNCTION_SHARE * max(words, 1)), 1)
        scale = sentences / (_new_syllables(verse, lines, is_new) + _UNRHYMED_PRIOR)
        for window in range(WINDOWS):
            for level in range(LEVELS):
                excess[song, window, level] *= scale
    return excess


@step
def _drop_repeats(verse: Verse, lines: tuple[int, int], is_new: Flags, seen: Ints) -> None:
    """Clear the words of lines and phrases that the song has had before."""
    first = verse.line_start[lines[0]]
    for line in range(*lines):
        start, end = verse.line_start[line], verse.line_start[line + 1]
        if 0 < end - start < _REPEATED_WORDS and _was_seen(verse.word, start, end, seen):
            is_new[start - first : end - first] = False
        for token in range(start, end - _REPEATED_WORDS + 1):
            if _was_seen(verse.word, token, token + _REPEATED_WORDS, seen):
                is_new[token - first : token - first + _REPEATED_WORDS] = False


@inlined
def _was_seen(word: Ints, start: int, end: int, seen: Ints) -> bool:
    """Look some words up in a hash table, and add them."""
    key = 1
    for token in range(start, end):
        key = (key * 2_654_435_761 + word[token]) * 40_503 & 0x7FFF_FFFF_FFFF_FFFF
    slot = key % len(seen)
    while seen[slot] != 0 and seen[slot] != key:
        slot = slot + 1 if slot + 1 < len(seen) else 0
    found, seen[slot] = seen[slot] == key, key
    return bool(found)


@step
def _new_syllables(verse: Verse, lines: tuple[int, int], is_new: Flags) -> int:
    total, first = 0, verse.line_start[lines[0]]
    for line in range(*lines):
        count = 0
        for token in range(verse.line_start[line], verse.line_start[line + 1]):
            count += is_new[token - first] * (verse.position[token + 1] - verse.position[token])
        total += max(count, _SHORTEST_LINE) if count else 0
    return total


@inlined
def _traits(verse: Verse, token: int) -> int:
    return int(verse.words[verse.word[token], sy.TRAITS])


@step
def _fill_keys(
    verse: Verse, first: int, is_new: Flags, keys: Ints, content: Ints
) -> tuple[int, int]:
    """Give each new word a column of `keys`, and each content word one of `content` too."""
    words = content_words = 0
    for token in range(first, first + len(is_new)):
        if is_new[token - first] and verse.position[token + 1] > verse.position[token]:
            _describe(verse, token, keys[:, words])
            if not _traits(verse, token) & Trait.FUNCTION:
                for key in range(len(keys)):
                    content[key, content_words] = keys[key, words]
                content_words += 1
            words += 1
    return words, content_words


@inlined
def _describe(verse: Verse, token: int, key: Ints) -> None:
    """A word rhymes from its last stress, or from its last syllable if two weak ones follow."""
    at = verse.position[token + 1] - 1
    if at > verse.position[token] and not verse.syllables[verse.running[at], sy.STRESS]:
        at -= verse.syllables[verse.running[at - 1], sy.STRESS] > 0
    row, word = verse.running[at], verse.word[token]
    syllable = verse.syllables[row]
    # A made-up word could rhyme with anything, and `the` carries no rhyme.
    is_made_up = _traits(verse, token) & Trait.GUESSED and not verse.words[word, sy.FREQUENCY]
    key[_VOWEL] = (
        0 if is_made_up or _traits(verse, token) & Trait.CLITIC else verse.bent[row, HEARD]
    )
    manner = verse.manners[syllable[sy.CODA_FIRST]]
    is_plural = manner == Manner.VOICED_FRICATIVE and not syllable[sy.CODA_SET] & ~verse.inflections
    key[_CODA] = 2 * manner * (not is_plural) + syllable[sy.AFTER]  # `cars` is as open as `far`.
    key[_REST], key[_TOKEN] = verse.bent[row, 0], token
    key[_TAIL] = verse.bent[row + 1, HEARD] if syllable[sy.AFTER] else 0
    # Words that only share a suffix or a stem are the same word here.
    key[_ITSELF] = syllable[sy.REST] ^ syllable[sy.ONSET] if syllable[sy.BEFORE] else ~word
    key[_BACK], key[_BACK_WORD] = _next_stress(verse, token, at, -1)
    key[_AHEAD], key[_AHEAD_WORD] = _next_stress(verse, token, at, 1)


@inlined
def _next_stress(verse: Verse, token: int, at: int, way: int) -> tuple[int, int]:
    """The vowel and distance of the nearest stress in a content word, as one key; and its word."""
    start, end = (
        verse.position[verse.line_start[verse.line[token]]],
        verse.position[verse.end[token]],
    )
    for near in range(at + way, min(max(at + way * (_REACH + 1), start - 1), end), way):
        while not verse.position[token] <= near < verse.position[token + 1]:
            token += way
        syllable = verse.syllables[verse.running[near]]
        if syllable[sy.STRESS] and not _traits(verse, token) & Trait.FUNCTION:
            slot = verse.vowel_slots[syllable[sy.VOWEL]]
            return int(slot * (_REACH + 1) + abs(near - at)), int(verse.word[token])
    return 0, 0


@inlined
def _count_levels(keys: Ints, b: int, start: int, end: int, ahead: int) -> int:
    """How many of some columns match column `b` at each level, in a byte each."""
    own, counts = keys[:, b], 0
    vowel, coda, rest, tail, itself = own[_VOWEL], own[_CODA], own[_REST], own[_TAIL], own[_ITSELF]
    back, back_word, next_word = own[_BACK] or -1, own[_BACK_WORD], own[_AHEAD_WORD]
    for column in range(start, end):
        a = np.uint64(column)
        level = 1 + (keys[_CODA, a] == coda) + (keys[_REST, a] == rest)
        level += keys[_TAIL, a] & tail != 0
        level += 2 * ((keys[_BACK, a] == back) & (keys[_BACK_WORD, a] != back_word))
        level += 2 * ((keys[_AHEAD, a] == ahead) & (keys[_AHEAD_WORD, a] != next_word))
        matches = (keys[_VOWEL, a] & vowel != 0) & (keys[_ITSELF, a] != itself)
        counts += int(matches) << 8 * (min(level, LEVELS) - 1)
    return counts


@inlined
def _add(found: int, pool: int, drawn: int, size: int, weight: float, excess: Floats) -> None:
    """Add whether `drawn` words held a match, less the chance of that among `size` words."""
    matches = 0
    for level in range(LEVELS - 1, -1, -1):
        matches += pool >> 8 * level & 0xFF
        if matches:
            without = every = 1.0
            for taken in range(drawn):
                without, every = without * max(size - matches - taken, 0), every * (size - taken)
            excess[level] += weight * ((found >> 8 * level != 0) - 1 + without / every)


@inlined
def _pool(column: int, columns: int) -> tuple[int, int]:
    start = max(min(column - _POOL // 2, columns - _POOL), 0)
    return start, min(start + _POOL, columns)


@step
def _add_inside(verse: Verse, keys: Ints, count: int, uses: Ints, excess: Floats) -> None:
    """Rhymes between content words anywhere. A word's second use earns half, its third a third."""
    for b in range(count):
        word, (start, end) = verse.word[keys[_TOKEN, b]], _pool(b, count)
        uses[word] += 1
        ahead = keys[_AHEAD, b] or -1
        pool = _count_levels(keys, b, start, end, ahead)
        for window in range(len(_WORD_WINDOWS) if pool else 0):
            drawn = min(_WORD_WINDOWS[window], b)
            found = _count_levels(keys, b, b - drawn, b, ahead)
            _add(found, pool, drawn, end - start - 1, 1 / uses[word], excess[window])
    for b in range(count):
        uses[verse.word[keys[_TOKEN, b]]] = 0


@step
def _add_ends(verse: Verse, keys: Ints, count: int, uses: Ints, ends: Ints, excess: Floats) -> None:
    """Rhymes between the ends of lines, where any of the words could have stood."""
    lines = 0
    for b in range(count):
        token = keys[_TOKEN, b]
        # Only the end before a closing aside counts.
        if verse.end[verse.line_start[verse.line[token]]] != token + 1:
            continue
        word, (start, end) = verse.word[token], _pool(b, count)
        uses[word] += 1
        pool, found, drawn = _count_levels(keys, b, start, end, -1), 0, 0
        for window in range(len(_END_WINDOWS)):
            while drawn < min(_END_WINDOWS[window], lines) and ends[lines - 1 - drawn] >= start:
                a = ends[lines - 1 - drawn]
                found, drawn = found + _count_levels(keys, b, a, a + 1, -1), drawn + 1
            own = excess[len(_WORD_WINDOWS) + window]
            _add(found, pool, drawn, end - start - 1, 1 / uses[word], own)
        ends[lines] = b
        lines += 1
    for b in ends[:lines]:
        uses[verse.word[keys[_TOKEN, b]]] = 0
