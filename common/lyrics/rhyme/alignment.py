"""Finds the two syllables at which a pair of words would rhyme, and compares them.

An anchor is a syllable at which a rhyme may start, given as a row of `Verse.syllables`.
"""

from typing import Any

import numpy as np

from ...runtime.kernel import Floats, Ints, inlined, kernel, unsigned
from ...runtime.lanes import COLUMNS
from ..languages import syllables as sy
from ..languages.phonology.rhyme_weights import PhonemeScores
from ..languages.running_syllables import Verse

# Columns of a pair: two tokens, the earlier first, and the syllable rows where they would rhyme.
A, B, ROW_A, ROW_B = range(4)
PAIR_COLUMNS = 4
_LONGEST_TAIL = 7  # syllables after an anchor that count in its score


@inlined
def either(condition: bool, one: int, other: int) -> int:
    """`one if condition else other`, without a branch for the processor to mispredict."""
    return other ^ (one ^ other) & -int(condition)


@inlined
def syllable_beside(verse: Verse, token: int, distance: int) -> tuple[int, bool]:
    """The row of the syllable so far after a word (or before it), and whether its line has one.

    If not, the row is that of some other syllable, so that callers need no branch.
    """
    start, end = line_positions(verse, token)
    first, after = verse.position[unsigned(token)], verse.position[unsigned(token + 1)]
    at = (after - 1 if distance > 0 else first) + distance
    return verse.running[unsigned(max(min(at, end - 1), 0))], (start <= at) & (at < end)


@inlined
def line_positions(verse: Verse, token: int) -> tuple[int, int]:
    """Where a token's line starts and ends in `Verse.running`."""
    first = verse.line_start[unsigned(verse.line[unsigned(token)])]
    return verse.position[unsigned(first)], verse.position[unsigned(verse.end[unsigned(token)])]


@inlined
def syllable_near(verse: Verse, token: int, row: int, distance: int) -> int:
    """The row of the syllable so far after an anchor (or before it) in its line, or -1."""
    in_word = min(max(distance, -verse.syllables[row, sy.BEFORE]), verse.syllables[row, sy.AFTER])
    if in_word == distance:
        return row + distance
    beside, is_there = syllable_beside(verse, token, distance - in_word)
    return beside if is_there else -1


@inlined
def syllables_after(verse: Verse, token: int) -> int:
    """How many syllables follow a word in its line."""
    return int(line_positions(verse, token)[1] - verse.position[unsigned(token + 1)])


@inlined
def syllables_to_end(verse: Verse, token: int, row: int) -> int:
    """How many syllables follow an anchor in its line."""
    return int(verse.syllables[row, sy.AFTER] + syllables_after(verse, token))


@inlined
def is_perfect(a: Ints, b: Ints) -> bool:
    """Whether two syllables are stressed, and their words sound the same from their vowels on."""
    return bool((a[sy.REST] == b[sy.REST]) & (a[sy.STRESS] > 0) & (b[sy.STRESS] > 0))


@inlined
def bent_alike(a: Ints, b: Ints) -> int:
    """Whether words rhyme from these syllables on once bent, as by a dropped g.

    It is 2 if the usual bends suffice, 1 if rarer ones are needed, and else 0.
    """
    return int(a[sy.BENT] == b[sy.BENT]) + int(a[sy.BENT_FULLY] == b[sy.BENT_FULLY])


@inlined
def vowels_are_close(verse: Verse, a: int, b: int) -> bool:
    """Whether some common accent brings two anchors' vowels together.

    Weak endings are judged by the stresses before them: `laughter`, `daughter`. A weak syllable
    after another, as in `memory`, takes a beat and whatever vowel the rhyme asks for.
    """
    syllables, heard = verse.syllables, verse.heard
    trails_a, trails_b = trails_stress(syllables, a), trails_stress(syllables, b)
    is_heard_a = trails_a | (syllables[unsigned(a), sy.STRESS] > 0)
    is_heard_b = trails_b | (syllables[unsigned(b), sy.STRESS] > 0)
    back = trails_a & trails_b
    share_a_vowel = heard[unsigned(a - back)] & heard[unsigned(b - back)] != 0
    return bool(share_a_vowel >= (is_heard_a & is_heard_b))


@inlined
def trails_stress(syllables: Ints, row: int) -> bool:
    """Whether a syllable is weak, and follows a stressed one of its word."""
    own = syllables[unsigned(row)]
    before = syllables[unsigned(row - (own[sy.BEFORE] > 0))]
    return bool((own[sy.STRESS] == 0) & (before[sy.STRESS] > 0))


@inlined
def _odds(table: Floats, a: Ints, b: Ints, sound: int) -> Any:
    return table[unsigned(a[sound]), unsigned(b[sound])]


@inlined
def syllable_score(syllables: Ints, odds: PhonemeScores, a: int, b: int) -> float:
    """Log-odds of two syllables' vowels plus the mean of those of their codas' two ends."""
    one, other = syllables[unsigned(a)], syllables[unsigned(b)]
    first = _odds(odds.consonants, one, other, sy.CODA_FIRST)
    last = _odds(odds.consonants, one, other, sy.CODA_LAST)
    return float(_odds(odds.vowels, one, other, sy.VOWEL) + (first + last) / 2)


def _shape_scores() -> Floats:
    """By two anchors' `shape_of`, and whether their words sound the same from there on."""
    a, b, same = np.ogrid[: 4 * _LONGEST_TAIL + 4, : 4 * _LONGEST_TAIL + 4, :2]
    tail, uneven = np.minimum(a >> 2, b >> 2), abs((a >> 2) - (b >> 2))
    stressed, unusual = (a & 1) + (b & 1), (a >> 1 & 1) + (b >> 1 & 1)
    perfect = same * (stressed == 2) * (2 + tail)
    return np.asarray(1.5 * stressed + perfect + 0.6 * tail - 0.4 * uneven - 0.5 * unusual, "f4")


_SHAPE_SCORES = _shape_scores()


@inlined
def shape_of(syllable: Ints) -> Any:
    """Its tail's length, and a bit each for an unusual pronunciation and for stress."""
    tail = min(syllable[sy.AFTER], _LONGEST_TAIL)
    return 4 * tail + 2 * int(syllable[sy.VARIANT] > 0) + int(syllable[sy.STRESS] > 0)


@inlined
def anchor_score(odds: PhonemeScores, a: Ints, b: Ints, shape_a: int, shape_b: int) -> Any:
    """Rank a way to align two words: like sounds, stress and long equal tails come first."""
    codas = _odds(odds.consonants, a, b, sy.CODA_FIRST) + _odds(odds.consonants, a, b, sy.CODA_LAST)
    sounds = np.float32(1.5) * _odds(odds.vowels, a, b, sy.VOWEL) + np.float32(0.5) * codas
    same = unsigned(a[sy.REST] == b[sy.REST])
    return sounds + _SHAPE_SCORES[unsigned(shape_a), unsigned(shape_b), same]


def anchor_shapes(verse: Verse) -> Ints:
    shapes = np.empty(len(verse.anchors), np.uint8)
    _write_shapes(verse, shapes)
    return shapes


@kernel
def _write_shapes(verse: Verse, shapes: Ints) -> None:
    for anchor in range(len(shapes)):
        shapes[anchor] = shape_of(verse.syllables[unsigned(verse.anchors[anchor])])


@kernel
def align_words(
    verse: Verse, odds: PhonemeScores, shapes: Ints, pairs: Ints, waiting: Ints
) -> None:
    """Give each pair its best anchors over all pronunciations: the networks judge only these."""
    count, syllables, anchors = 0, verse.syllables, verse.anchors
    assert syllables.shape[1] == COLUMNS  # Finding a row is then a shift.
    assert pairs.shape[1] == PAIR_COLUMNS
    for pair in range(len(pairs)):
        one, other = _anchors_of(verse, pairs[pair, A]), _anchors_of(verse, pairs[pair, B])
        pairs[pair, ROW_A] = anchors[unsigned(one[0])]
        pairs[pair, ROW_B] = anchors[unsigned(other[0])]
        waiting[pair] = (one[1] - one[0]) * (other[1] - other[0]) > 1
    # A loop of its own, or each pair above would wait until the last one's words had loaded.
    for pair in range(len(pairs)):
        waiting[unsigned(count)], count = pair, count + waiting[pair]
    for index in range(count):  # the pairs that have more than one way to align
        own = pairs[unsigned(waiting[index])]
        (first_a, end_a), (first_b, end_b) = _anchors_of(verse, own[A]), _anchors_of(verse, own[B])
        best, best_i, best_j, i, j = np.float32(-1e9), 0, 0, first_a, first_b
        while i < end_a:  # One loop over both words has only one end to mispredict.
            a, b = anchors[unsigned(i)], anchors[unsigned(j)]
            x, y = syllables[unsigned(a)], syllables[unsigned(b)]
            score = anchor_score(odds, x, y, shapes[unsigned(i)], shapes[unsigned(j)])
            best_i, best_j = either(score > best, i, best_i), either(score > best, j, best_j)
            best, is_last = max(best, score), j + 1 == end_b
            i, j = i + is_last, either(is_last, first_b, j + 1)
        own[ROW_A], own[ROW_B] = anchors[unsigned(best_i)], anchors[unsigned(best_j)]


@inlined
def _anchors_of(verse: Verse, token: int) -> tuple[int, int]:
    """Where a token's anchors start and end in `Verse.anchors`."""
    word = verse.words[unsigned(verse.word[unsigned(token)])]
    return word[sy.FIRST_ANCHOR], word[sy.END_ANCHOR]


@inlined
def set_pair(pairs: Ints, index: int, a: int, b: int, row_a: int, row_b: int) -> None:
    """Write one row of a table of pairs."""
    pairs[index, A], pairs[index, B], pairs[index, ROW_A], pairs[index, ROW_B] = a, b, row_a, row_b


def align_pairs(verse: Verse, odds: PhonemeScores, a: Ints, b: Ints) -> Ints:
    """Align given pairs of tokens, whose rhyme was decided elsewhere."""
    pairs = np.empty((len(a), PAIR_COLUMNS), np.int32)
    pairs[:, A], pairs[:, B] = a, b
    align_words(verse, odds, anchor_shapes(verse), pairs, np.empty(len(a), np.int32))
    return pairs
