"""Picks the pairs of words that are worth running the networks on: about one near pair in 17.

It is a linear gate, with weights in hundredths of log-odds. See `tools/rhyme_gate.py`.
"""

from collections.abc import Iterator
from enum import IntEnum
from typing import NamedTuple

import numpy as np

from ....runtime.kernel import Ints, inlined, kernel, signed, step, unsigned
from ....runtime.lanes import prefetch, trailing_zeros
from ...languages import syllables as sy
from ...languages.lexicon.lexicon import Trait
from ...languages.phonology.rhyme_weights import PhonemeScores
from ...languages.running_syllables import Verse
from ..alignment import PAIR_COLUMNS, A, B
from .word_pairs import WordPairs, keep_possible, new_word_pairs

LINES_APART = 3
WORDS_APART = 80
_LANES = 32  # Earlier words are looked at so many at a time, by vector instructions.
# What the gate knows of a word: its keys. The first five are sets of its sounds, as bits. Sounds
# beyond the 32nd share bits, which only lets more pairs pass. `_SCORE` is its own part of the sum.
_VOWELS, _NEAR_VOWELS, _STRESSED_VOWELS, _RIMES, _LAST_CONSONANTS, _SCORE, _ENDS, _WORD = range(8)
_WINDOWS = 3  # of so many, to reach `WORDS_APART`
_AT_ONCE = 4  # Pairs are written four at a time and counted after, which saves a branch for each.
_IF_WEAK = _ENDS  # In a distinct word's keys, this column holds its penalty inside a line.
_NEVER = -(1 << 24)


class GateInput(IntEnum):
    """What the gate weighs. The last three are added up over both words."""

    BIAS = 0
    NEAR_VOWEL = 1
    SAME_STRESSED_VOWEL = 2
    SAME_RIME = 3
    SAME_LAST_CONSONANT = 4
    BOTH_END_LINES = 5
    DISTANCE = 6  # in steps of two words, up to 16; 0 where both end lines
    NEAR_LINE_END = 7
    WEAK_WORD = 8
    FREQUENCY = 9  # 1.5 times the Zipf value


class GateScratch(NamedTuple):
    """What `pick_pairs` knows of a verse's words, and the arrays that it fills."""

    gate: Ints
    words: Ints  # the keys of each distinct word
    pairs: Ints
    keys: Ints
    passing: Ints  # per window of earlier tokens and per token, a bit for each that passes
    waiting: Ints
    memory: WordPairs


def most_pairs(tokens: int) -> int:
    return tokens * WORDS_APART + _AT_ONCE


def new_gate_scratch(verse: Verse, odds: PhonemeScores, gate: Ints, tokens: int) -> GateScratch:
    """For up to so many tokens at a time."""
    near = np.bitwise_or.reduce((odds.vowels > 0) << np.arange(len(odds.vowels)) % 32, axis=1)
    words = np.zeros((len(verse.words), _WORD + 1), np.int32)
    _key_words(verse, gate, near, words)
    return GateScratch(
        gate,
        words,
        np.empty((most_pairs(tokens), PAIR_COLUMNS), np.int32),
        np.zeros((_WORD + 1, tokens + WORDS_APART + _LANES), np.int32),
        np.empty((_WINDOWS, tokens), np.uint32),
        np.empty((2, tokens), np.int32),
        new_word_pairs(verse),
    )


@kernel
def _key_words(verse: Verse, gate: Ints, near: Ints, keys: Ints) -> None:
    for word in range(len(keys)):
        for anchor in range(verse.words[word, sy.FIRST_ANCHOR], verse.words[word, sy.END_ANCHOR]):
            syllable = verse.syllables[verse.anchors[anchor]]
            vowel = syllable[sy.VOWEL]
            keys[word, _VOWELS] |= 1 << vowel % 32
            keys[word, _NEAR_VOWELS] |= near[vowel]
            keys[word, _STRESSED_VOWELS] |= int(syllable[sy.STRESS] > 0) << vowel % 32
            keys[word, _RIMES] |= 1 << (7 * vowel + syllable[sy.CODA_FIRST]) % 31
            if syllable[sy.AFTER] == 0:
                keys[word, _LAST_CONSONANTS] |= 1 << syllable[sy.CODA_LAST] % 32
        frequency = gate[GateInput.FREQUENCY] * (3 * verse.words[word, sy.FREQUENCY] // 20)
        keys[word, _SCORE] = frequency if keys[word, _VOWELS] else _NEVER
        is_function = verse.words[word, sy.TRAITS] & Trait.FUNCTION != 0
        keys[word, _IF_WEAK] = gate[GateInput.WEAK_WORD] * is_function


def candidates(verse: Verse, odds: PhonemeScores, gate: Ints) -> Iterator[Ints]:
    """Each song's aligned pairs, for fitting the networks."""
    scratch = _scratch_for_any_song(verse, odds, gate)
    for song in range(len(verse.song_start) - 1):
        yield scratch.pairs[: pick_pairs(verse, odds, song, 0, len(verse.word), scratch)].copy()


def gated(verse: Verse, odds: PhonemeScores, gate: Ints) -> Iterator[Ints]:
    """The two tokens of each song's pairs that pass the gate, for fitting that."""
    scratch = _scratch_for_any_song(verse, odds, gate)
    for song in range(len(verse.song_start) - 1):
        yield scratch.pairs[: _gate_pairs(verse, song, 0, len(verse.word), scratch), : B + 1].copy()


def _scratch_for_any_song(verse: Verse, odds: PhonemeScores, gate: Ints) -> GateScratch:
    tokens = np.diff(verse.line_start[verse.song_start]).max(initial=0)
    return new_gate_scratch(verse, odds, gate, tokens)


@inlined
def earliest_partner(verse: Verse, token: int, first_line: int) -> int:
    """The first token that this one may rhyme with, in a song that starts at `first_line`."""
    line = max(verse.line[unsigned(token)] - LINES_APART, first_line)
    return int(max(verse.line_start[unsigned(line)], token - WORDS_APART))


@kernel
def pick_pairs(
    verse: Verse, odds: PhonemeScores, song: int, low: int, high: int, scratch: GateScratch
) -> int:
    """List and align the pairs that pass the gate, whose later token is from `low` up to `high`.

    Return how many of `scratch.pairs` they fill.
    """
    passed = _gate_pairs(verse, song, low, high, scratch)
    return keep_possible(verse, odds, scratch.pairs[:passed], scratch.memory)


@kernel
def _gate_pairs(verse: Verse, song: int, low: int, high: int, scratch: GateScratch) -> int:
    first_line, end_line = verse.song_start[song], verse.song_start[song + 1]
    low, high = max(low, verse.line_start[first_line]), min(high, verse.line_start[end_line])
    first = max(low - WORDS_APART, verse.line_start[first_line])
    _prefetch_words(verse, verse.word[first:high], scratch.words)
    _key_tokens(verse, scratch.gate, scratch.words, first, high, scratch.keys)
    tokens, reaches, count = scratch.waiting[0], scratch.waiting[1], high - low
    for index in range(count):
        tokens[index] = index
        reaches[index] = low + index - earliest_partner(verse, low + index, first_line)
    for window in range(_WINDOWS):
        passing, apart = scratch.passing[window], _LANES * (window + 1)
        for index in range(high - low):
            passing[index] = 0
        shift = low - first + _LANES
        _try_window(scratch.gate, scratch.keys, shift, apart, tokens[:count], reaches, passing)
        further = 0  # Few tokens reach beyond the nearest window.
        for index in range(count):
            token = tokens[unsigned(further)] = tokens[index]
            further += reaches[unsigned(token)] > apart
        count = further
    return _list_passing(scratch.passing, low, high, scratch.pairs)


@step
def _prefetch_words(verse: Verse, words: Ints, keys: Ints) -> None:
    """Load a song's words into the processor's cache at once, so that no pair waits for memory."""
    if len(verse.syllables) < 3:
        return
    for word in words:
        prefetch(verse.words[word])
        prefetch(keys[word])
    for word in words:
        first = min(verse.words[word, sy.FIRST_SYLLABLE], len(verse.syllables) - 3)
        prefetch(verse.anchors[verse.words[word, sy.FIRST_ANCHOR] :])
        prefetch(verse.heard[first:])
        prefetch(verse.syllables[first])
        prefetch(verse.syllables[first + 1])
        prefetch(verse.syllables[first + 2])


@step
def _key_tokens(verse: Verse, gate: Ints, words: Ints, first: int, end: int, own: Ints) -> None:
    """Write each token's keys as a column of `own`, whose first `_LANES` columns stay blank."""
    assert words.shape[1] == _WORD + 1
    near_end = gate[GateInput.NEAR_LINE_END]
    for index in range(end - first):
        token, column = np.uint64(first + index), np.uint64(index + _LANES)
        word, left = verse.word[token], verse.end[token] - (first + index)
        keys = words[unsigned(word)]
        for key in range(_SCORE):
            own[key, column] = keys[key]
        own[_SCORE, column] = keys[_SCORE] + near_end * (left <= 2) + keys[_IF_WEAK] * (left > 1)
        own[_ENDS, column], own[_WORD, column] = left == 1, word


@step
def _try_window(
    gate: Ints, own: Ints, shift: int, apart: int, tokens: Ints, reaches: Ints, passing: Ints
) -> None:
    """Try each token against `_LANES` earlier ones, of which the first is so far `apart`.

    A token's keys are in the column of its number plus `shift`. Every value is cut to 32 bits,
    so that a vector instruction takes more of them.
    """
    i, bias = np.int32, gate[GateInput.BIAS]
    for_near, for_stressed = gate[GateInput.NEAR_VOWEL], gate[GateInput.SAME_STRESSED_VOWEL]
    for_rime, for_consonant = gate[GateInput.SAME_RIME], gate[GateInput.SAME_LAST_CONSONANT]
    for_ends, for_distance = gate[GateInput.BOTH_END_LINES], gate[GateInput.DISTANCE]
    for index in range(len(tokens)):
        token = unsigned(tokens[index])
        b, lanes = np.uint64(token + shift), i(0)
        near, stressed, rimes = own[_NEAR_VOWELS, b], own[_STRESSED_VOWELS, b], own[_RIMES, b]
        consonants, ends, word = own[_LAST_CONSONANTS, b], own[_ENDS, b], own[_WORD, b]
        needed = i(-bias - own[_SCORE, b])
        for lane in range(_LANES):
            a = np.uint64(token + shift - apart + lane)
            is_near = i(own[_VOWELS, a] & near) != 0
            score = i(own[_SCORE, a] + for_near * is_near)
            score = i(score + for_stressed * (i(own[_STRESSED_VOWELS, a] & stressed) != 0))
            score = i(score + for_rime * (is_near & (i(own[_RIMES, a] & rimes) != 0)))
            score = i(score + for_consonant * (i(own[_LAST_CONSONANTS, a] & consonants) != 0))
            fading = i(for_distance * i(min(i(apart - lane), i(32)) >> 1))
            score = i(score + (for_ends if i(own[_ENDS, a] & ends) != 0 else fading))
            lanes = i(lanes | i(i((score > needed) & (own[_WORD, a] != word)) << i(lane)))
        passing[token] = lanes & -1 << max(apart - reaches[token], 0)


@step
def _list_passing(passing: Ints, low: int, high: int, pairs: Ints) -> int:
    """List the pairs by their later token and then their earlier one, and count them."""
    assert pairs.shape[1] == PAIR_COLUMNS
    count = 0
    for index in range(high - low):
        b, near = low + index, signed(passing[0, index]) << _LANES | signed(passing[1, index])
        if passing[2, index]:
            count = _list_bits(signed(passing[2, index]), b - 3 * _LANES, b, pairs, count)
        count = _list_bits(near, b - 2 * _LANES, b, pairs, count)
    return count


@inlined
def _list_bits(bits: int, start: int, b: int, pairs: Ints, count: int) -> int:
    end, rest = count, bits
    while rest:  # The compiler makes one instruction of this count.
        end, rest = end + 1, rest & rest - 1
    while True:
        for ahead in range(_AT_ONCE):
            pair = pairs[np.uint64(count + ahead)]
            pair[A], pair[B], bits = start + trailing_zeros(bits), b, bits & bits - 1
        count += _AT_ONCE
        if not bits:
            return end
