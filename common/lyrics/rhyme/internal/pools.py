"""The words that could have stood in a place by chance: the song's own, or its language's."""

from weakref import WeakKeyDictionary

import numpy as np

from ....runtime.kernel import Flags, Ints, inlined, kernel, step
from ...languages.language import Language
from ...languages.lexicon.lexicon import Lexicon
from ...languages.running_syllables import Verse, encode
from ...text.songs import Lyrics
from ..rhyme_stress import rhyme_length, with_rhyme_stress
from .match_levels import KEYS, LEVELS, TOKEN, describe, forget_words, match_level, word_keys

POOL = 128  # words
USUAL_WORDS = 4 * POOL
_DRAWN, _RAREST_ZIPF, _LINE = 4 * USUAL_WORDS, 3.5, 8  # Enough are drawn to hold content words.
_IN_THREE_BYTES = np.int32(0x010101)
_usual: WeakKeyDictionary[Lexicon, Ints] = WeakKeyDictionary()


def usual_keys(language: Language) -> Ints:
    """As `fill_keys` gives them, for words that are drawn as often as the language uses them."""
    if (lexicon := language.lexicon()) not in _usual:
        keys = np.zeros((2, KEYS, _DRAWN + 1), np.int32)
        if drawn := lexicon.drawn_words(_DRAWN, _RAREST_ZIPF):
            song = Lyrics([" ".join(drawn[at : at + _LINE]) for at in range(0, _DRAWN, _LINE)], [0])
            verse = with_rhyme_stress(encode([song], language)[1], rhyme_length(language))
            is_used = np.arange(len(verse.word)) < _DRAWN
            fill_keys(verse, 0, len(song.lines), is_used, *word_keys(verse, language), keys)
        _usual[lexicon] = forget_words(keys[:, :, :USUAL_WORDS].copy())
    return _usual[lexicon]


@kernel
def fill_keys(
    verse: Verse, first: int, end: int, is_new: Flags, own: Ints, stresses: Ints, keys: Ints
) -> tuple[int, int]:
    """Describe each new word of some lines, and count them and the content words among them.

    The first table of `keys` gets all words, and the second the content words.
    """
    assert own.shape[1] == KEYS
    words = content = 0
    low, position = verse.line_start[first], verse.position
    for index in range(verse.line_start[end] - low):
        token = keys[0, TOKEN, np.uint64(words)] = np.uint64(low + index)
        words += is_new[token] & (position[np.uint64(low + index + 1)] > position[token])
    for word in range(words):
        one, other = keys[0].T[word], keys[1].T[np.uint64(content)]
        content += describe(verse, one[TOKEN], own, stresses, one, other)
    return words, content


@inlined
def match_pool(
    pool: Ints, start: int, size: int, keys: Ints, b: int, looks_ahead: bool, levels: Ints
) -> int:
    """Write the level at which column `b` of `keys` matches each word of the pool.

    Return how many words reach each level, packed with one byte for each level.
    """
    own = keys[0, b], keys[1, b], keys[2, b], keys[3, b], keys[4, b], keys[5, b], keys[6, b]
    i, low, high = np.int32, np.int32(0), np.int32(0)
    for lane in range(size + 15 & ~15):  # in whole vectors, so blank keys must follow the pool's
        level = levels[np.uint64(lane)] = match_level(pool, start + lane, own, looks_ahead)
        # The masks change nothing, but let the compiler shift in 32 bits.
        low = i(low + (_IN_THREE_BYTES >> (8 * max(i(3 - level), i(0)) & 31)))
        high = i(high + (_IN_THREE_BYTES >> (8 * min(i(LEVELS - level), i(3)) & 31)))
    return int(high) << 24 | int(low)


@inlined
def reached(level: int) -> int:
    """One word at a level, packed as `match_pool` packs them."""
    return 0x0101_0101_0101 >> 8 * (LEVELS - level)


@step
def lower_to_usual(
    in_pool: int, size: int, held: int, usual: Ints, keys: Ints, b: int, looks_ahead: bool,
    levels: Ints,
) -> int:  # fmt: skip
    """At the first `held` levels, count no more matches than so many usual words would give."""
    fewer = low = high = 0
    for start in range(0, USUAL_WORDS, POOL):
        found = match_pool(usual, start, POOL, keys, b, looks_ahead, levels)
        # Every second byte goes to each sum, so that it has room to grow.
        low, high = low + (found & 0x00FF_00FF_00FF), high + (found >> 8 & 0x00FF_00FF_00FF)
    for level in range(held):
        matches = (high if level % 2 else low) >> 16 * (level // 2) & 0xFFFF
        expected = (matches * size + USUAL_WORDS // 2) // USUAL_WORDS
        fewer |= max((in_pool >> 8 * level & 0xFF) - expected, 0) << 8 * level
    return in_pool - fewer
