"""What the networks are told about a pair of aligned words."""

from enum import IntEnum
from typing import Any

import numpy as np

from ....runtime.kernel import Floats, Ints, inlined, kernel, step, unsigned
from ...languages import syllables as sy
from ...languages.lexicon.lexicon import Trait
from ...languages.phonology.rhyme_weights import PhonemeScores
from ...languages.running_syllables import Verse
from ..alignment import ROW_A, ROW_B, A, B, bent_alike, is_perfect
from . import token_features as tf
from .network import BLOCK, new_inputs
from .token_features import PairTables, describe_tokens, gather_block, new_pair_tables


class Feature(IntEnum):
    """The networks' inputs. Odds are log-odds of two sounds; a gap is a difference in size."""

    # The two anchors, where the rhyme would start. A tail is the syllables after one in its word.
    VOWEL_ODDS, SAME_VOWEL, CODA_FIRST_ODDS, CODA_LAST_ODDS, FINAL_ODDS = range(5)
    SAME_CODA, CODAS_OVERLAP, SHORTER_CODA, CODA_GAP, PERFECT, SAME_ONSET = range(5, 11)
    WEAKER_STRESS, STRONGER_STRESS, SHORTER_TAIL, TAIL_GAP = range(11, 15)
    INSIDE_WORDS, UNUSUAL_VARIANTS = 15, 16
    # The syllables next to them; these three come for 1 and 2 after, and then before.
    NEAR_VOWEL_ODDS, NEAR_CODA_ODDS, NEAR_PRESENT = range(17, 20)
    # The words.
    FUNCTION_WORDS, GUESSED, RARER_ZIPF, COMMONER_ZIPF, SAME_LETTERS, BENT_ALIKE = range(29, 35)
    SAME_WORD_BEFORE, SAME_WORD_AFTER, LINE_ENDS, TO_END_GAP, NEARER_TO_END = range(35, 40)
    # Their places, in syllables and lines. Two lone phrases have none.
    A_ENDS_LINE, LINE_STARTS, A_TO_END, B_TO_END, SAME_TO_END = range(40, 45)
    SAME_LINE, NEXT_LINE, SECOND_NEXT_LINE, LINES_APART = range(45, 49)
    SYLLABLES_APART, FEW_SYLLABLES_APART, ADJACENT = range(49, 52)
    A_LINE_SIZE, B_LINE_SIZE, FROM_START_GAP, LINE_END_ODDS = range(52, 56)


SOUND_FEATURES, FEATURES = int(Feature.A_ENDS_LINE), max(Feature) + 1
_NEIGHBOURS, _PER_NEIGHBOUR = 4, 3
# Each feature whose name ends in ODDS is first written as a place in the table of odds.
_ODDS = np.array(
    [
        feature + _PER_NEIGHBOUR * neighbour
        for feature in Feature
        for neighbour in range(_NEIGHBOURS if feature.name.startswith("NEAR_") else 1)
        if feature.name.endswith("_ODDS")
    ]
)


def pair_features(verse: Verse, odds: PhonemeScores, pairs: Ints) -> Floats:
    """The networks' inputs for aligned pairs of words."""
    inputs = new_inputs(len(pairs), FEATURES)
    _describe_blocks(inputs, verse, new_pair_tables(verse, odds, 2 * BLOCK), pairs.copy())
    return inputs


@kernel
def _describe_blocks(inputs: Floats, verse: Verse, tables: PairTables, pairs: Ints) -> None:
    """For pairs from anywhere: each token in `pairs` is replaced by the row that describes it."""
    for block in range(len(inputs)):
        some = pairs[block * BLOCK : (block + 1) * BLOCK]
        for row in range(2 * len(some)):
            token = some[row // 2, row % 2]
            describe_tokens(verse, token, token + 1, tables.sounds, tables.tokens[row:])
            some[row // 2, row % 2] = row
        describe_block(inputs[block], verse, tables, some, 0)


@step
def describe_block(
    block: Floats, verse: Verse, tables: PairTables, pairs: Ints, first: int
) -> None:
    """Write every `Feature` of a block of pairs. `tables` has the tokens from `first` on."""
    gather_block(verse, tables, pairs, first)
    known = tables.block
    # With the strides known, the compiler vectorises the loop over pairs.
    assert block.strides[0] == known.strides[1] == 4 * BLOCK and block.shape[1] == BLOCK
    for pair in range(BLOCK):
        x, a, b = block.T[pair], known[ROW_A].T[pair], known[ROW_B].T[pair]
        one, other = known[A].T[pair], known[B].T[pair]
        _anchors(x, tables, a, b)
        ahead = _beyond(a, one, sy.AHEAD, sy.AFTER), _beyond(b, other, sy.AHEAD, sy.AFTER)
        back = _beyond(a, one, sy.BACK, sy.BEFORE), _beyond(b, other, sy.BACK, sy.BEFORE)
        _neighbours(x, tables, 0, ahead[0], ahead[1])
        _neighbours(x, tables, 1, ahead[0] >> sy.SOUND_BITS, ahead[1] >> sy.SOUND_BITS)
        _neighbours(x, tables, 2, back[0], back[1])
        _neighbours(x, tables, 3, back[0] >> sy.SOUND_BITS, back[1] >> sy.SOUND_BITS)
        _words(x, one, other)
        _places(x, tables, one, other, a[sy.AFTER], b[sy.AFTER])
    for feature in _ODDS:
        for pair in range(BLOCK):
            block[feature, pair] = tables.odds[unsigned(np.int32(block[feature, pair]))]


@inlined
def _vowels(tables: PairTables, a: int, b: int) -> Any:
    """The place of two vowels' odds in `tables.odds`.

    The odds are looked up in a later loop, since a lookup would stop this one being vectorised.
    """
    return np.int32(1 + a * tables.vowels + b)


@inlined
def _consonants(tables: PairTables, a: int, b: int) -> Any:
    return np.int32(1 + tables.vowels * tables.vowels + a * tables.consonants + b)


@inlined
def _anchors(x: Floats, tables: PairTables, a: Ints, b: Ints) -> None:
    """How alike the two aligned syllables are, which says most about a rhyme."""
    x[Feature.VOWEL_ODDS] = _vowels(tables, a[sy.VOWEL], b[sy.VOWEL])
    x[Feature.SAME_VOWEL] = a[sy.VOWEL] == b[sy.VOWEL]
    x[Feature.CODA_FIRST_ODDS] = _consonants(tables, a[sy.CODA_FIRST], b[sy.CODA_FIRST])
    x[Feature.CODA_LAST_ODDS] = _consonants(tables, a[sy.CODA_LAST], b[sy.CODA_LAST])
    x[Feature.FINAL_ODDS] = _consonants(tables, a[sy.FINAL], b[sy.FINAL])
    x[Feature.SAME_CODA] = a[sy.CODA_SET] == b[sy.CODA_SET]
    x[Feature.CODAS_OVERLAP] = a[sy.CODA_SET] & b[sy.CODA_SET] != 0
    x[Feature.SHORTER_CODA] = min(a[sy.CODA_SIZE], b[sy.CODA_SIZE], 3)
    x[Feature.CODA_GAP] = _gap(a[sy.CODA_SIZE], b[sy.CODA_SIZE], 3)
    x[Feature.PERFECT] = is_perfect(a, b)
    x[Feature.SAME_ONSET] = a[sy.ONSET] == b[sy.ONSET]
    x[Feature.WEAKER_STRESS] = min(a[sy.STRESS], b[sy.STRESS])
    x[Feature.STRONGER_STRESS] = max(a[sy.STRESS], b[sy.STRESS])
    x[Feature.SHORTER_TAIL] = min(a[sy.AFTER], b[sy.AFTER], 3)
    x[Feature.TAIL_GAP] = _gap(a[sy.AFTER], b[sy.AFTER], 3)
    x[Feature.INSIDE_WORDS] = _count(a[sy.BEFORE] > 0, b[sy.BEFORE] > 0)
    x[Feature.UNUSUAL_VARIANTS] = _count(a[sy.VARIANT] > 0, b[sy.VARIANT] > 0)
    x[Feature.BENT_ALIKE] = bent_alike(a, b)


@inlined
def _count(one: bool, other: bool) -> Any:
    """Here and below, a value is cut to 32 bits, so that a vector instruction takes more."""
    return np.int32(int(one) + int(other))


@inlined
def _gap(a: int, b: int, most: int) -> Any:
    return min(np.int32(max(a, b) - min(a, b)), np.int32(most))


@inlined
def _beyond(anchor: Ints, token: Ints, sounds: int, in_word: int) -> Any:
    """The sounds of the two syllables on one side of an anchor: in its word, and then its line."""
    return np.int32(anchor[sounds] | token[sounds] << sy.SOUND_BITS * min(anchor[in_word], 2))


@inlined
def _neighbours(x: Floats, tables: PairTables, index: int, a: int, b: int) -> None:
    """How alike two syllables beside the anchors are, since rhymes often span several."""
    has_a, has_b = a & sy.IS_THERE != 0, b & sy.IS_THERE != 0
    both, shift, none = has_a & has_b, _PER_NEIGHBOUR * index, np.int32(0)
    vowels = _vowels(tables, a >> sy.VOWEL_SHIFT & 63, b >> sy.VOWEL_SHIFT & 63)
    x[Feature.NEAR_VOWEL_ODDS + shift] = vowels if both else none
    x[Feature.NEAR_CODA_ODDS + shift] = _consonants(tables, a & 255, b & 255) if both else none
    x[Feature.NEAR_PRESENT + shift] = np.int32(int(both) - int(has_a ^ has_b))


@inlined
def _words(x: Floats, a: Ints, b: Ints) -> None:
    """What kind of words they are: common and function words often match only by chance."""
    is_function = a[tf.TRAITS] & Trait.FUNCTION != 0, b[tf.TRAITS] & Trait.FUNCTION != 0
    x[Feature.FUNCTION_WORDS] = _count(is_function[0], is_function[1])
    x[Feature.GUESSED] = (a[tf.TRAITS] | b[tf.TRAITS]) & Trait.GUESSED != 0
    x[Feature.RARER_ZIPF] = min(a[tf.FREQUENCY], b[tf.FREQUENCY]) * 0.1
    x[Feature.COMMONER_ZIPF] = max(a[tf.FREQUENCY], b[tf.FREQUENCY]) * 0.1
    different = a[tf.LETTERS] ^ b[tf.LETTERS]
    x[Feature.SAME_LETTERS] = _count(different & 0xFFFF == 0, different & 0xFFFFFF == 0)
    before, after = a[tf.WORD_BEFORE], a[tf.WORD_AFTER]
    x[Feature.SAME_WORD_BEFORE] = (before == b[tf.WORD_BEFORE]) & (before >= 0)
    x[Feature.SAME_WORD_AFTER] = (after == b[tf.WORD_AFTER]) & (after >= 0)
    x[Feature.LINE_ENDS] = _count(after < 0, b[tf.WORD_AFTER] < 0)
    x[Feature.A_ENDS_LINE] = after < 0
    x[Feature.LINE_STARTS] = _count(before < 0, b[tf.WORD_BEFORE] < 0)


@inlined
def _places(x: Floats, tables: PairTables, a: Ints, b: Ints, tail_a: int, tail_b: int) -> None:
    """Where the two stand, since rhymes are heard best when near, and at like places in lines."""
    i: Any = np.int32
    left_a, left_b = i(tail_a + a[tf.TO_END]), i(tail_b + b[tf.TO_END])
    size_a, size_b, lines = a[tf.LINE_SIZE], b[tf.LINE_SIZE], i(b[tf.LINE] - a[tf.LINE])
    apart = i(b[tf.LINE_END] - left_b - (a[tf.LINE_END] - left_a))
    x[Feature.TO_END_GAP] = _gap(left_a, left_b, 4)
    x[Feature.NEARER_TO_END] = min(left_a, left_b, 4)
    x[Feature.A_TO_END] = min(left_a, 8)
    x[Feature.B_TO_END] = min(left_b, 8)
    x[Feature.SAME_TO_END] = left_a == left_b
    x[Feature.SAME_LINE] = lines == 0
    x[Feature.NEXT_LINE] = lines == 1
    x[Feature.SECOND_NEXT_LINE] = lines == 2
    x[Feature.LINES_APART] = min(lines, 8)
    x[Feature.SYLLABLES_APART] = min(apart, 48)
    x[Feature.FEW_SYLLABLES_APART] = min(apart, 8)
    x[Feature.ADJACENT] = i(b[tf.TOKEN] - a[tf.TOKEN]) == 1
    x[Feature.A_LINE_SIZE] = min(size_a, 16)
    x[Feature.B_LINE_SIZE] = min(size_b, 16)
    x[Feature.FROM_START_GAP] = _gap(i(size_a - left_a), i(size_b - left_b), 4)
    last = _vowels(tables, a[tf.LAST_VOWEL], b[tf.LAST_VOWEL])
    x[Feature.LINE_END_ODDS] = last if lines else i(0)
