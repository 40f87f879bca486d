"""What the networks are told about a pair of aligned words."""

from ...machine.kernel import Floats, Ints, inlined, kernel, step
from ..languages import syllables as sy
from ..languages.lexicon import Trait
from ..languages.verse import (
    ROW_A,
    ROW_B,
    A,
    B,
    Verse,
    bent_alike,
    is_perfect,
    syllable_near,
    syllables_to_end,
)
from ..languages.weights import Likeness
from .network import BLOCK, new_evidence

SOUND_FEATURES = 40
FEATURES = 56
_FUNCTION, _GUESSED, _OPENER = int(Trait.FUNCTION), int(Trait.GUESSED), int(Trait.OPENER)


@kernel
def describe(verse: Verse, likeness: Likeness, pairs: Ints, has_lines: bool) -> Floats:
    evidence = new_evidence(len(pairs), FEATURES)
    _fill(evidence, verse, likeness, pairs)
    if not has_lines:
        _pauses(evidence, verse, pairs)
    return evidence


@step
def _fill(evidence: Floats, verse: Verse, likeness: Likeness, pairs: Ints) -> None:
    for pair in range(len(pairs)):
        a, b, row_a, row_b = pairs[pair, A], pairs[pair, B], pairs[pair, ROW_A], pairs[pair, ROW_B]
        x = evidence[pair // BLOCK, :, pair % BLOCK]
        _anchors(x, verse.syllables, likeness, row_a, row_b)
        _surroundings(x, verse, likeness, a, b, row_a, row_b)
        _words(x, verse, a, b)
        x[34] = bent_alike(verse, row_a, row_b)
        _places(x, verse, likeness, a, b, row_a, row_b)


@inlined
def _anchors(x: Floats, syllables: Ints, likeness: Likeness, row_a: int, row_b: int) -> None:
    a, b = syllables[row_a], syllables[row_b]
    x[0] = likeness.vowels[a[sy.VOWEL], b[sy.VOWEL]]
    x[1] = a[sy.VOWEL] == b[sy.VOWEL]
    x[2] = likeness.consonants[a[sy.CODA_FIRST], b[sy.CODA_FIRST]]
    x[3] = likeness.consonants[a[sy.CODA_LAST], b[sy.CODA_LAST]]
    x[4] = likeness.consonants[a[sy.FINAL], b[sy.FINAL]]
    x[5] = a[sy.CODA_SET] == b[sy.CODA_SET]
    x[6] = a[sy.CODA_SET] & b[sy.CODA_SET] != 0
    x[7] = min(a[sy.CODA_SIZE], b[sy.CODA_SIZE], 3)
    x[8] = min(abs(a[sy.CODA_SIZE] - b[sy.CODA_SIZE]), 3)
    x[9] = is_perfect(syllables, row_a, row_b)
    x[10] = a[sy.ONSET] == b[sy.ONSET]
    x[11] = min(a[sy.STRESS], b[sy.STRESS])
    x[12] = max(a[sy.STRESS], b[sy.STRESS])
    x[13] = min(a[sy.AFTER], b[sy.AFTER], 3)
    x[14] = min(abs(a[sy.AFTER] - b[sy.AFTER]), 3)
    x[15] = int(a[sy.BEFORE] > 0) + int(b[sy.BEFORE] > 0)
    x[16] = int(a[sy.VARIANT] > 0) + int(b[sy.VARIANT] > 0)


@inlined
def _surroundings(
    x: Floats, verse: Verse, likeness: Likeness, a: int, b: int, row_a: int, row_b: int
) -> None:
    feature = 17
    for distance in (1, 2, -1, -2):
        near_a = syllable_near(verse, a, row_a, distance)
        near_b = syllable_near(verse, b, row_b, distance)
        if near_a >= 0 and near_b >= 0:
            one, other = verse.syllables[near_a], verse.syllables[near_b]
            x[feature] = likeness.vowels[one[sy.VOWEL], other[sy.VOWEL]]
            x[feature + 1] = likeness.consonants[one[sy.CODA_FIRST], other[sy.CODA_FIRST]]
            x[feature + 2] = 1
        else:
            x[feature + 2] = -1 if near_a >= 0 or near_b >= 0 else 0
        feature += 3


@inlined
def _words(x: Floats, verse: Verse, a: int, b: int) -> None:
    one, other = verse.words[verse.word[a]], verse.words[verse.word[b]]
    x[29] = int(one[sy.TRAITS] & _FUNCTION != 0) + int(other[sy.TRAITS] & _FUNCTION != 0)
    x[30] = (one[sy.TRAITS] | other[sy.TRAITS]) & _GUESSED != 0
    x[31] = min(one[sy.FREQUENCY], other[sy.FREQUENCY]) * 0.1
    x[32] = max(one[sy.FREQUENCY], other[sy.FREQUENCY]) * 0.1
    different = one[sy.LETTERS] ^ other[sy.LETTERS]
    x[33] = int(different & 0x3FF == 0) + int(different & 0x7FFF == 0)
    line_a, line_b = verse.line[a], verse.line[b]
    a_leads, b_leads = a == verse.line_start[line_a], b == verse.line_start[line_b]
    a_ends, b_ends = a + 1 == verse.end[a], b + 1 == verse.end[b]
    x[35] = not (a_leads or b_leads) and verse.word[a - 1] == verse.word[b - 1]
    x[36] = not (a_ends or b_ends) and verse.word[a + 1] == verse.word[b + 1]
    x[37] = int(a_ends) + int(b_ends)
    x[40] = a_ends
    x[41] = int(a_leads) + int(b_leads)


@inlined
def _places(
    x: Floats, verse: Verse, likeness: Likeness, a: int, b: int, row_a: int, row_b: int
) -> None:
    left_a, left_b = syllables_to_end(verse, a, row_a), syllables_to_end(verse, b, row_b)
    x[38] = min(abs(left_a - left_b), 4)
    x[39] = min(left_a, left_b, 4)
    # Features from here on need a context, which two lone phrases do not have.
    line_a, line_b = verse.line[a], verse.line[b]
    start_a, end_a = verse.position[verse.line_start[line_a]], verse.end[a]
    start_b, end_b = verse.position[verse.line_start[line_b]], verse.end[b]
    size_a, size_b = verse.position[end_a] - start_a, verse.position[end_b] - start_b
    apart = size_b - left_b + start_b - (size_a - left_a + start_a)
    x[42] = min(left_a, 8)
    x[43] = min(left_b, 8)
    x[44] = left_a == left_b
    x[45] = line_b == line_a
    x[46] = line_b == line_a + 1
    x[47] = line_b == line_a + 2
    x[48] = min(line_b - line_a, 8)
    x[49] = min(apart, 48)
    x[50] = min(apart, 8)
    x[51] = b == a + 1
    x[52] = min(size_a, 16)
    x[53] = min(size_b, 16)
    x[54] = min(abs(size_a - left_a - size_b + left_b), 4)
    if line_a != line_b:
        last_a = verse.running[verse.position[end_a] - 1]
        last_b = verse.running[verse.position[end_b] - 1]
        x[55] = likeness.vowels[
            verse.syllables[last_a, sy.VOWEL], verse.syllables[last_b, sy.VOWEL]
        ]


@step
def _pauses(evidence: Floats, verse: Verse, pairs: Ints) -> None:
    """Without line breaks, signs of where they were stand in for the features of lines."""
    for pair in range(len(pairs)):
        x = evidence[pair // BLOCK, :, pair % BLOCK]
        x[38] = x[39] = x[43] = x[44] = x[47] = 0
        for token, first, second in ((pairs[pair, A], 42, 52), (pairs[pair, B], 46, 54)):
            x[first] = x[second] = x[second + 1] = 0
            if token + 1 < verse.end[token]:
                following = verse.words[verse.word[token + 1]]
                x[38] += verse.pause[token] & 1
                x[39] += verse.pause[token + 1] > 0 and token + 2 < verse.end[token]
                x[first] = verse.pause[token] >> 1
                x[second] = following[sy.TRAITS] & _OPENER != 0
                x[second + 1] = following[sy.TRAITS] & _FUNCTION != 0
        x[48] = min(pairs[pair, B] - pairs[pair, A], 28)
