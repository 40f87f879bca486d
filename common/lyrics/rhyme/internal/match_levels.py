"""A quick measure of how well two words match, from keys that each has on its own."""

from typing import Any

import numpy as np

from ....runtime.kernel import Ints, inlined, kernel, unsigned
from ...languages import syllables as sy
from ...languages.language import Language
from ...languages.lexicon.lexicon import Trait
from ...languages.phonology.phonemes import Manner
from ...languages.running_syllables import Verse
from ..alignment import either, line_positions

LEVELS = 6  # from the same vowel to several syllables
_REACH = 3  # syllables to the stresses before and after; also the bits that hold that distance
# Rows of keys. The first five are a word's own, and the next two are the stresses beside it: in the
# lowest byte the vowel and the distance, and above that the word.
VOWEL, _CODA, _REST, _TAIL, _ITSELF, _BACK, _AHEAD, TOKEN = range(KEYS := 8)
# A word has two other keys there: the syllables after the one where its rhyme starts, and its kind.
_FROM_END, _IS_CONTENT = _BACK, _AHEAD


@inlined
def match_level(keys: Ints, column: int, own: tuple[int, ...], looks_ahead: bool) -> Any:
    """How well a column matches `own`. 0 is no vowel in common, or the same word.

    Every value is cut to 32 bits, so that a vector instruction takes more of them.
    """
    i, a = np.int32, np.uint64(column)
    level = i(1 + i(keys[_CODA, a] == own[_CODA]) + i(keys[_REST, a] == own[_REST]))
    level = i(level + i(i(keys[_TAIL, a] & own[_TAIL]) != 0))
    back, ahead = i(keys[_BACK, a] ^ own[_BACK]), i(keys[_AHEAD, a] ^ own[_AHEAD])
    level = i(level + 2 * i((i(back & 0xFF) == 0) & (back != 0)))
    level = i(level + 2 * i((i(ahead & 0xFF) == 0) & (ahead != 0) & looks_ahead))
    counts = (i(keys[VOWEL, a] & own[VOWEL]) != 0) & (keys[_ITSELF, a] != own[_ITSELF])
    return min(level, i(LEVELS)) if counts else i(0)


def word_keys(verse: Verse, language: Language) -> tuple[Ints, Ints]:
    """Each word's own keys; and per running syllable, its key as a neighbouring stress, or else 0.

    The second has `_REACH` more places at each end.
    """
    words = np.zeros((len(verse.words), KEYS), np.int32)
    by_row = np.zeros(len(verse.syllables), np.int32)
    stresses = np.zeros(len(verse.running) + 2 * _REACH, np.int32)
    if language.rhyme_costs:
        vowels = np.log2(verse.heard & -verse.heard)  # Those that rhyme freely share a lowest bit.
    else:
        vowels = verse.vowel_slots[verse.syllables[:, sy.VOWEL]]
    _key_words(verse, vowels.astype(np.int32), words, by_row, stresses)
    if language.rhyme_costs:
        # The same consonant before the rhyme makes it richer here, as in `changé` and `danger`.
        words[:, _ITSELF] = ~np.arange(len(words))
    return words, stresses


def forget_words(keys: Ints) -> Ints:
    """Take the words' numbers out of tables of keys, so that another corpus can be held to them."""
    keys[:, _ITSELF] = keys[:, _ITSELF].clip(0)
    beside = keys[:, _BACK : _AHEAD + 1]
    beside[beside != 0] |= 0x7FFF_FF00
    return keys


@inlined
def _carries_rhyme(word: Ints) -> bool:
    """A made-up word could rhyme with anything, and `the`, `and` or `she` leads on to the next."""
    traits = word[sy.TRAITS]
    is_made_up = traits & Trait.GUESSED and not word[sy.FREQUENCY]
    leads_on = (
        traits & Trait.OPENER and traits & Trait.FUNCTION and not traits & Trait.HALF_STRESSED
    )
    return not (is_made_up or leads_on or traits & Trait.CLITIC)


@kernel
def _key_words(verse: Verse, vowels: Ints, keys: Ints, by_row: Ints, stresses: Ints) -> None:
    for word in range(len(keys)):
        first, count = verse.words[word, sy.FIRST_SYLLABLE], verse.words[word, sy.SYLLABLES]
        is_content = keys[word, _IS_CONTENT] = verse.words[word, sy.TRAITS] & Trait.FUNCTION == 0
        for row in range(first, first + count):
            if is_content and verse.syllables[row, sy.STRESS]:
                by_row[row] = word + 1 << 8 | vowels[row] * (_REACH + 1)
        if count:
            _key_word(verse, word, first + count - 1, keys[word])
    for at in range(len(verse.running)):
        stresses[np.uint64(at + _REACH)] = by_row[unsigned(verse.running[at])]


@inlined
def _key_word(verse: Verse, word: int, row: int, key: Ints) -> None:
    """A word rhymes from its last stress, or from its last syllable if two weak ones follow."""
    if verse.syllables[row, sy.BEFORE] and not verse.syllables[row, sy.STRESS]:
        row -= verse.syllables[row - 1, sy.STRESS] > 0
    syllable = verse.syllables[row]
    key[VOWEL] = verse.heard[row] * _carries_rhyme(verse.words[word])
    manner = verse.manners[syllable[sy.CODA_FIRST]]
    is_plural = manner == Manner.VOICED_FRICATIVE and not syllable[sy.CODA_SET] & ~verse.inflections
    key[_CODA] = 2 * manner * (not is_plural) + syllable[sy.AFTER]  # `cars` is as open as `far`.
    key[_REST], key[_FROM_END] = syllable[sy.BENT], syllable[sy.AFTER]
    key[_TAIL] = verse.heard[row + 1] if syllable[sy.AFTER] else 0
    # Words that only share a suffix or a stem are the same word here.
    key[_ITSELF] = syllable[sy.REST] ^ syllable[sy.ONSET] if syllable[sy.BEFORE] else ~word


@inlined
def describe(verse: Verse, token: int, words: Ints, stresses: Ints, one: Ints, other: Ints) -> int:
    """Write a token's keys twice, and return 1 for a content word.

    They are its word's, and the nearest stresses of content words in its line.
    """
    own = words[unsigned(verse.word[unsigned(token)])]
    at, back, ahead = verse.position[unsigned(token + 1)] - 1 - own[_FROM_END], 0, 0
    start, end = line_positions(verse, token)
    for apart in range(_REACH, 0, -1):
        before = stresses[np.uint64(at + _REACH - apart)]
        after = stresses[np.uint64(at + _REACH + apart)]
        back = either(before != 0, before + apart, back)
        ahead = either(after != 0, after + apart, ahead)
    back, ahead = back * (back & _REACH <= at - start), ahead * (ahead & _REACH < end - at)
    for key in range(_FROM_END):
        one[key] = other[key] = own[key]
    one[_BACK], one[_AHEAD], other[_BACK], other[_AHEAD] = back, ahead, back, ahead
    other[TOKEN] = token
    return int(own[_IS_CONTENT])
