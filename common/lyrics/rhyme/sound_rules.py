"""The rules of sound that bound the networks, for a song and for `versemill rhyme` alike.

A song links only the `possible_rhymes`, and `phrases.py` gives those a least score as a pair.
"""

import numpy as np

from ...runtime.kernel import Floats, Ints, inlined, kernel, unsigned
from ...runtime.lanes import COLUMNS
from ..languages import syllables as sy
from ..languages.lexicon.lexicon import Trait
from ..languages.phonology.phonemes import PRIMARY
from ..languages.running_syllables import Verse
from .alignment import (
    PAIR_COLUMNS,
    ROW_A,
    ROW_B,
    A,
    B,
    bent_alike,
    either,
    syllable_beside,
    trails_stress,
    vowels_are_close,
)

_POSSIBLE, _BY_NEXT_WORD = 1, 2  # verdicts on two words, besides 0
_OFTEN_PAIRED = 0.5  # log-odds of two vowels
_OBVIOUS_WITHIN, _TWO_VOWELS_WITHIN = 16, 6  # words; the second from one line to the next
_STRESSED_BELOW = 58  # Zipf value times ten. A rarer function word is stressed: `below`, `mine`.


@inlined
def _verdict(verse: Verse, vowel_odds: Floats, pair: Ints) -> int:
    """Whether two aligned words with close vowels sound enough alike to be a rhyme in some song."""
    row_a, row_b = _stresses(verse.syllables, pair)
    a, b = verse.syllables[unsigned(row_a)], verse.syllables[unsigned(row_b)]
    same_vowel, same_coda = a[sy.VOWEL] == b[sy.VOWEL], a[sy.CODA_FIRST] == b[sy.CODA_FIRST]
    is_even, bent = a[sy.AFTER] == b[sy.AFTER], bent_alike(a, b)
    if_weak = ((same_vowel & same_coda) | (bent == 2)) & is_even  # `me`, `money`
    odds = vowel_odds[unsigned(a[sy.VOWEL]), unsigned(b[sy.VOWEL])]
    is_alike = same_vowel | (odds > _OFTEN_PAIRED)
    # Vowels that only some accents merge need the help of the sounds after them.
    is_alike |= (same_coda & (a[sy.CODA_SIZE] > 0)) | (bent > 0)
    is_alike |= (a[sy.AFTER] > 0) & (b[sy.AFTER] > 0)
    _, distance, row = _extra_syllable(verse.syllables, pair)
    extra = verse.syllables[unsigned(row)]  # One weak syllable may be left over: `higher`, `high`.
    fades = (extra[sy.AFTER] == 0) & (extra[sy.STRESS] == 0) & (same_coda | (distance > 1))
    if_stressed = is_alike * either(is_even | fades, _POSSIBLE, _BY_NEXT_WORD)
    return either((a[sy.STRESS] == 0) | (b[sy.STRESS] == 0), if_weak, if_stressed)


@inlined
def _extra_syllable(syllables: Ints, pair: Ints) -> tuple[int, int, int]:
    """The first syllable that only one of two tails has, or else the last of the first tail.

    Return whether it is the later word's, its distance from the anchor, and its row.
    """
    row_a, row_b = pair[ROW_A], pair[ROW_B]
    tail_a, tail_b = syllables[unsigned(row_a), sy.AFTER], syllables[unsigned(row_b), sy.AFTER]
    distance = min(tail_a, tail_b) + (tail_a != tail_b)
    return int(tail_b > tail_a), distance, either(tail_b > tail_a, row_b, row_a) + distance


@inlined
def _next_word_matches(verse: Verse, pair: Ints) -> bool:
    """Whether the word after the shorter tail matches what is left of the longer."""
    longer, _, row = _extra_syllable(verse.syllables, pair)
    token, extra = pair[unsigned(B - longer)], verse.syllables[unsigned(row)]
    row, is_there = syllable_beside(verse, token, 1)
    after = verse.syllables[unsigned(row)]
    is_weak = (after[sy.STRESS] == 0) | (not _is_stressed(verse, token + is_there))
    matches = (after[sy.VOWEL] == extra[sy.VOWEL]) | (is_weak & (extra[sy.STRESS] == 0))
    return bool(matches & is_there & (token + 1 != pair[B]))  # `poet`, `know it`


@inlined
def _is_stressed(verse: Verse, token: int) -> bool:
    word = verse.words[unsigned(verse.word[unsigned(token)])]
    return bool((word[sy.TRAITS] & Trait.FUNCTION == 0) | (word[sy.FREQUENCY] < _STRESSED_BELOW))


@inlined
def is_obvious(verse: Verse, pair: Ints) -> bool:
    """Whether anyone hears two words rhyme: near and stressed, and perfect or in two vowels."""
    apart = pair[B] - pair[A]
    row_a, row_b = _stresses(verse.syllables, pair)
    a, b = verse.syllables[unsigned(row_a)], verse.syllables[unsigned(row_b)]
    is_perfect, tail = a[sy.REST] == b[sy.REST], a[sy.AFTER]
    is_even = (a[sy.VOWEL] == b[sy.VOWEL]) & (tail == b[sy.AFTER]) & (a[sy.FINAL] == b[sy.FINAL])
    if not (is_even & (apart <= _OBVIOUS_WITHIN) & (is_perfect | (tail > 0))):
        return False
    in_one_line = verse.line[unsigned(pair[A])] == verse.line[unsigned(pair[B])]
    holds = is_perfect | in_one_line | (apart <= _TWO_VOWELS_WITHIN)
    holds &= (a[sy.STRESS] > 0) & (b[sy.STRESS] > 0) & (PRIMARY in (a[sy.STRESS], b[sy.STRESS]))
    holds &= _is_stressed(verse, pair[A]) & _is_stressed(verse, pair[B])
    for later in range(1, tail + 1):
        one, other = verse.syllables[row_a + later], verse.syllables[row_b + later]
        are_weak = one[sy.STRESS] == other[sy.STRESS] == 0 and one[sy.CODA_SIZE] > 0
        holds &= one[sy.VOWEL] == other[sy.VOWEL] or are_weak
    return bool(holds)


@inlined
def _stresses(syllables: Ints, pair: Ints) -> tuple[int, int]:
    """A pair's two anchors or, if both are weak endings, the stresses before them."""
    back = trails_stress(syllables, pair[ROW_A]) & trails_stress(syllables, pair[ROW_B])
    return pair[ROW_A] - back, pair[ROW_B] - back


def possible_rhymes(verse: Verse, vowel_odds: Floats, pairs: Ints) -> Ints:
    """1 for each pair that may rhyme, and else 0."""
    possible = np.empty(2 * len(pairs), np.int32)
    judge_words(verse, vowel_odds, pairs, possible)
    judge_places(verse, pairs, possible)
    return possible[: len(pairs)]


@kernel
def judge_words(verse: Verse, vowel_odds: Floats, pairs: Ints, verdicts: Ints) -> None:
    """Give the verdicts that hold wherever two words stand. `verdicts` is twice as long."""
    waiting, count, close = verdicts[len(pairs) :], 0, 0
    assert verse.syllables.shape[1] == COLUMNS and pairs.shape[1] == PAIR_COLUMNS
    for pair in range(len(pairs)):
        row_a, row_b = pairs[pair, ROW_A], pairs[pair, ROW_B]
        a, b = verse.syllables[unsigned(row_a)], verse.syllables[unsigned(row_b)]
        is_plain = (a[sy.VOWEL] == b[sy.VOWEL]) & (a[sy.AFTER] == b[sy.AFTER])
        is_plain &= (a[sy.STRESS] > 0) & (b[sy.STRESS] > 0)
        verdicts[pair], waiting[unsigned(count)] = is_plain, pair
        count += not is_plain
    for index in range(count):
        pair = waiting[unsigned(close)] = waiting[index]
        close += vowels_are_close(verse, pairs[unsigned(pair), ROW_A], pairs[unsigned(pair), ROW_B])
    for index in range(close):
        pair = waiting[index]
        verdicts[unsigned(pair)] = _verdict(verse, vowel_odds, pairs[unsigned(pair)])


@kernel
def judge_places(verse: Verse, pairs: Ints, verdicts: Ints) -> None:
    """Turn the verdicts of `judge_words` into 1 or 0, by the words that follow."""
    waiting, count = verdicts[len(pairs) :], 0
    assert verse.syllables.shape[1] == COLUMNS and pairs.shape[1] == PAIR_COLUMNS
    for pair in range(len(pairs)):
        waiting[unsigned(count)] = pair
        count += verdicts[pair] == _BY_NEXT_WORD
    for index in range(count):
        pair = waiting[index]
        verdicts[unsigned(pair)] = _next_word_matches(verse, pairs[unsigned(pair)])
