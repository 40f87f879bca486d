"""What the networks are told about a pair of aligned words."""

from enum import IntEnum

import numpy as np

from ...runtime.kernel import Floats, Ints, inlined, kernel, step
from ..languages import syllables as sy
from ..languages.lexicon import Trait
from ..languages.verse import Verse
from ..languages.weights import PhonemeScores
from .alignment import ROW_A, ROW_B, A, B, bent_alike, is_perfect, row_near, syllables_to_end
from .network import BLOCK, new_inputs


class Feature(IntEnum):
    """The networks' inputs. Odds are log-odds of two sounds; a gap is a difference in size."""

    # The two anchors, where the rhyme would start. A tail is the syllables after one in its word.
    VOWEL_ODDS, SAME_VOWEL, CODA_FIRST_ODDS, CODA_LAST_ODDS, FINAL_ODDS = range(5)
    SAME_CODA, CODAS_OVERLAP, SHORTER_CODA, CODA_GAP, PERFECT, SAME_ONSET = range(5, 11)
    WEAKER_STRESS, STRONGER_STRESS, SHORTER_TAIL, TAIL_GAP = range(11, 15)
    INSIDE_WORDS, UNUSUAL_VARIANTS = 15, 16
    # The syllables next to them; these three come again for each of `_NEIGHBOURS`.
    NEAR_VOWEL_ODDS, NEAR_CODA_ODDS, NEAR_PRESENT = range(17, 20)
    # The words.
    FUNCTION_WORDS, GUESSED, RARER_ZIPF, COMMONER_ZIPF, SAME_LETTERS, BENT_ALIKE = range(29, 35)
    SAME_WORD_BEFORE, SAME_WORD_AFTER, LINE_ENDS, TO_END_GAP, NEARER_TO_END = range(35, 40)
    # Their places, in syllables and lines. Two lone phrases have none.
    A_ENDS_LINE, LINE_STARTS, A_TO_END, B_TO_END, SAME_TO_END = range(40, 45)
    SAME_LINE, NEXT_LINE, SECOND_NEXT_LINE, LINES_APART = range(45, 49)
    SYLLABLES_APART, FEW_SYLLABLES_APART, ADJACENT = range(49, 52)
    A_LINE_SIZE, B_LINE_SIZE, FROM_START_GAP, LINE_END_ODDS = range(52, 56)


class Unbroken(IntEnum):
    """Without line breaks, these take the places of the features of lines."""

    STOPS, PAUSES_AFTER_NEXT, WORDS_APART = 38, 39, 48
    # Whether the word after each looks like a line's first, often is one, or is a function word.
    A_CAPITAL, A_OPENER, A_FUNCTION, B_CAPITAL, B_OPENER, B_FUNCTION = 42, 52, 53, 46, 54, 55


SOUND_FEATURES, FEATURES = int(Feature.A_ENDS_LINE), max(Feature) + 1
_NEIGHBOURS = (1, 2, -1, -2)
_AFTER_A = Unbroken.A_CAPITAL, Unbroken.A_OPENER, Unbroken.A_FUNCTION
_AFTER_B = Unbroken.B_CAPITAL, Unbroken.B_OPENER, Unbroken.B_FUNCTION


def pair_features(verse: Verse, odds: PhonemeScores, pairs: Ints, has_lines: bool) -> Floats:
    """The networks' inputs for aligned pairs of words."""
    inputs = new_inputs(len(pairs), FEATURES)
    _describe_blocks(inputs, verse, odds, pairs, has_lines)
    return inputs


@kernel
def _describe_blocks(
    inputs: Floats, verse: Verse, odds: PhonemeScores, pairs: Ints, has_lines: bool
) -> None:
    for block in range(len(inputs)):
        describe_block(inputs[block], verse, odds, pairs[block * BLOCK :], has_lines)


@step
def describe_block(
    block: Floats, verse: Verse, odds: PhonemeScores, pairs: Ints, has_lines: bool
) -> None:
    """Write every `Feature` of as many pairs as fill a block."""
    assert block.strides[0] == 4 * BLOCK  # Now the compiler knows where each feature goes.
    for pair in range(min(len(pairs), BLOCK)):
        a, b, row_a, row_b = pairs[pair, A], pairs[pair, B], pairs[pair, ROW_A], pairs[pair, ROW_B]
        x = block[:, pair]
        _anchors(x, verse.syllables, odds, row_a, row_b)
        _surroundings(x, verse, odds, a, b, row_a, row_b)
        _words(x, verse, a, b)
        x[Feature.BENT_ALIKE] = bent_alike(verse, row_a, row_b)
        _places(x, verse, odds, a, b, row_a, row_b)
        if not has_lines:
            _pauses(x, verse, a, b)


@inlined
def _anchors(x: Floats, syllables: Ints, odds: PhonemeScores, row_a: int, row_b: int) -> None:
    """How alike the two aligned syllables are, which says most about a rhyme."""
    a, b = syllables[row_a], syllables[row_b]
    x[Feature.VOWEL_ODDS] = odds.vowels[a[sy.VOWEL], b[sy.VOWEL]]
    x[Feature.SAME_VOWEL] = a[sy.VOWEL] == b[sy.VOWEL]
    x[Feature.CODA_FIRST_ODDS] = odds.consonants[a[sy.CODA_FIRST], b[sy.CODA_FIRST]]
    x[Feature.CODA_LAST_ODDS] = odds.consonants[a[sy.CODA_LAST], b[sy.CODA_LAST]]
    x[Feature.FINAL_ODDS] = odds.consonants[a[sy.FINAL], b[sy.FINAL]]
    x[Feature.SAME_CODA] = a[sy.CODA_SET] == b[sy.CODA_SET]
    x[Feature.CODAS_OVERLAP] = a[sy.CODA_SET] & b[sy.CODA_SET] != 0
    x[Feature.SHORTER_CODA] = min(a[sy.CODA_SIZE], b[sy.CODA_SIZE], 3)
    x[Feature.CODA_GAP] = min(abs(a[sy.CODA_SIZE] - b[sy.CODA_SIZE]), 3)
    x[Feature.PERFECT] = is_perfect(syllables, row_a, row_b)
    x[Feature.SAME_ONSET] = a[sy.ONSET] == b[sy.ONSET]
    x[Feature.WEAKER_STRESS] = min(a[sy.STRESS], b[sy.STRESS])
    x[Feature.STRONGER_STRESS] = max(a[sy.STRESS], b[sy.STRESS])
    x[Feature.SHORTER_TAIL] = min(a[sy.AFTER], b[sy.AFTER], 3)
    x[Feature.TAIL_GAP] = min(abs(a[sy.AFTER] - b[sy.AFTER]), 3)
    x[Feature.INSIDE_WORDS] = int(a[sy.BEFORE] > 0) + int(b[sy.BEFORE] > 0)
    x[Feature.UNUSUAL_VARIANTS] = int(a[sy.VARIANT] > 0) + int(b[sy.VARIANT] > 0)


@inlined
def _surroundings(
    x: Floats, verse: Verse, odds: PhonemeScores, a: int, b: int, row_a: int, row_b: int
) -> None:
    """How alike the syllables before and after them are, since rhymes often span several."""
    for index in range(len(_NEIGHBOURS)):
        near_a, has_a = row_near(verse, a, row_a, _NEIGHBOURS[index])
        near_b, has_b = row_near(verse, b, row_b, _NEIGHBOURS[index])
        one, other = verse.syllables[near_a], verse.syllables[near_b]
        present, shift = int(has_a) + int(has_b), 3 * index
        both = np.float32(present >> 1)
        x[Feature.NEAR_VOWEL_ODDS + shift] = both * odds.vowels[one[sy.VOWEL], other[sy.VOWEL]]
        coda = odds.consonants[one[sy.CODA_FIRST], other[sy.CODA_FIRST]]
        x[Feature.NEAR_CODA_ODDS + shift] = both * coda
        x[Feature.NEAR_PRESENT + shift] = (present >> 1) - (present & 1)


@inlined
def _words(x: Floats, verse: Verse, a: int, b: int) -> None:
    """What kind of words they are: common and function words often match only by chance."""
    one, other = verse.words[verse.word[a]], verse.words[verse.word[b]]
    is_function = one[sy.TRAITS] & Trait.FUNCTION != 0, other[sy.TRAITS] & Trait.FUNCTION != 0
    x[Feature.FUNCTION_WORDS] = int(is_function[0]) + int(is_function[1])
    x[Feature.GUESSED] = (one[sy.TRAITS] | other[sy.TRAITS]) & Trait.GUESSED != 0
    x[Feature.RARER_ZIPF] = min(one[sy.FREQUENCY], other[sy.FREQUENCY]) * 0.1
    x[Feature.COMMONER_ZIPF] = max(one[sy.FREQUENCY], other[sy.FREQUENCY]) * 0.1
    different = one[sy.LETTERS] ^ other[sy.LETTERS]
    x[Feature.SAME_LETTERS] = int(different & 0xFFFF == 0) + int(different & 0xFFFFFF == 0)
    line_a, line_b = verse.line[a], verse.line[b]
    a_leads, b_leads = a == verse.line_start[line_a], b == verse.line_start[line_b]
    a_ends, b_ends = a + 1 == verse.end[a], b + 1 == verse.end[b]
    word, any_leads, any_ends = verse.word, a_leads | b_leads, a_ends | b_ends
    back, ahead = 1 - any_leads, 1 - any_ends
    x[Feature.SAME_WORD_BEFORE] = back * (word[a - back] == word[b - back])
    x[Feature.SAME_WORD_AFTER] = ahead * (word[a + ahead] == word[b + ahead])
    x[Feature.LINE_ENDS] = int(a_ends) + int(b_ends)
    x[Feature.A_ENDS_LINE] = a_ends
    x[Feature.LINE_STARTS] = int(a_leads) + int(b_leads)


@inlined
def _places(
    x: Floats, verse: Verse, odds: PhonemeScores, a: int, b: int, row_a: int, row_b: int
) -> None:
    """Where the two stand, since rhymes are heard best when near, and at like places in lines."""
    left_a, left_b = syllables_to_end(verse, a, row_a), syllables_to_end(verse, b, row_b)
    x[Feature.TO_END_GAP] = min(abs(left_a - left_b), 4)
    x[Feature.NEARER_TO_END] = min(left_a, left_b, 4)
    line_a, line_b = verse.line[a], verse.line[b]
    start_a, end_a = verse.position[verse.line_start[line_a]], verse.end[a]
    start_b, end_b = verse.position[verse.line_start[line_b]], verse.end[b]
    size_a, size_b = verse.position[end_a] - start_a, verse.position[end_b] - start_b
    apart = size_b - left_b + start_b - (size_a - left_a + start_a)
    x[Feature.A_TO_END] = min(left_a, 8)
    x[Feature.B_TO_END] = min(left_b, 8)
    x[Feature.SAME_TO_END] = left_a == left_b
    x[Feature.SAME_LINE] = line_b == line_a
    x[Feature.NEXT_LINE] = line_b == line_a + 1
    x[Feature.SECOND_NEXT_LINE] = line_b == line_a + 2
    x[Feature.LINES_APART] = min(line_b - line_a, 8)
    x[Feature.SYLLABLES_APART] = min(apart, 48)
    x[Feature.FEW_SYLLABLES_APART] = min(apart, 8)
    x[Feature.ADJACENT] = b == a + 1
    x[Feature.A_LINE_SIZE] = min(size_a, 16)
    x[Feature.B_LINE_SIZE] = min(size_b, 16)
    x[Feature.FROM_START_GAP] = min(abs(size_a - left_a - size_b + left_b), 4)
    last_a = verse.syllables[verse.running[start_a + size_a - 1], sy.VOWEL]
    last_b = verse.syllables[verse.running[start_b + size_b - 1], sy.VOWEL]
    x[Feature.LINE_END_ODDS] = odds.vowels[last_a, last_b] * np.float32(line_a != line_b)


@inlined
def _pauses(x: Floats, verse: Verse, a: int, b: int) -> None:
    """Without line breaks, signs of where they were stand in for the features of lines."""
    x[Feature.B_TO_END] = x[Feature.SAME_TO_END] = x[Feature.SECOND_NEXT_LINE] = 0
    x[Unbroken.STOPS] = x[Unbroken.PAUSES_AFTER_NEXT] = 0
    x[Unbroken.WORDS_APART] = min(b - a, 28)
    for token, (capital, opener, function) in ((a, _AFTER_A), (b, _AFTER_B)):
        x[capital] = x[opener] = x[function] = 0
        if token + 1 < verse.end[token]:
            traits = verse.words[verse.word[token + 1], sy.TRAITS]
            x[Unbroken.STOPS] += verse.pause[token] & 1
            if token + 2 < verse.end[token]:
                x[Unbroken.PAUSES_AFTER_NEXT] += verse.pause[token + 1] > 0
            x[capital] = verse.pause[token] >> 1
            x[opener], x[function] = traits & Trait.OPENER != 0, traits & Trait.FUNCTION != 0
