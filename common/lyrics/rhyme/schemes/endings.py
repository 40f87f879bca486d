"""Aligns the ends of two lines, for rhyme schemes and for pairs of phrases."""

import numpy as np

from ....runtime.kernel import Flags, Ints, inlined, kernel, step
from ...languages import syllables as sy
from ...languages.lexicon.lexicon import Trait
from ...languages.phonology.rhyme_weights import PhonemeScores
from ...languages.running_syllables import Verse
from ..alignment import (
    PAIR_COLUMNS,
    ROW_A,
    ROW_B,
    A,
    B,
    anchor_score,
    is_perfect,
    set_pair,
    shape_of,
    syllable_near,
    syllable_score,
    syllables_to_end,
    vowels_are_close,
)

_LAST_WORDS = 3
_LAST_SYLLABLES = 4


@inlined
def last_sounded(verse: Verse, line: int, with_aside: bool) -> int:
    """The line's last token that can be pronounced, or -1."""
    first, end = verse.line_start[line], verse.line_start[line + 1]
    if first < end and not with_aside:
        end = verse.end[first]
    for token in range(end - 1, first - 1, -1):
        if verse.position[token + 1] > verse.position[token]:
            return token
    return -1


def last_tokens(verse: Verse) -> Ints:
    """The word that ends each line: before a closing aside, unless nothing else has a sound."""
    last = np.empty(len(verse.starts_stanza), np.int32)
    _find_last(verse, last)
    return last


@kernel
def _find_last(verse: Verse, last: Ints) -> None:
    for line in range(len(last)):
        main = last_sounded(verse, line, False)
        last[line] = main if main >= 0 else last_sounded(verse, line, True)


def align_endings(verse: Verse, odds: PhonemeScores, lines_a: Ints, lines_b: Ints) -> Ints:
    """Find where each two lines would rhyme best. Each needs a token that can be pronounced."""
    pairs = np.empty((len(lines_a), PAIR_COLUMNS), np.int32)
    _align_endings(verse, odds, lines_a, lines_b, pairs)
    return pairs


@kernel
def _align_endings(
    verse: Verse, odds: PhonemeScores, lines_a: Ints, lines_b: Ints, pairs: Ints
) -> None:
    for pair in range(len(pairs)):
        line_a, line_b, best = lines_a[pair], lines_b[pair], -1e9
        main_a, main_b = last_sounded(verse, line_a, False), last_sounded(verse, line_b, False)
        last_a, last_b = last_sounded(verse, line_a, True), last_sounded(verse, line_b, True)
        if main_a >= 0 and main_b >= 0:
            best = _align(verse, odds, main_a, main_b, pairs[pair:], best)
        # Words in parentheses are mostly an ad-lib after the rhyme, but may be the rhyme.
        for a, b in ((main_a, last_b), (last_a, main_b), (last_a, last_b)):
            if a >= 0 and b >= 0 and (a != main_a or b != main_b):
                best = _align(verse, odds, a, b, pairs[pair:], best + 1) - 1
        # A number after the last word may be the line's number in the margin.
        bare_a, bare_b = _before_number(verse, main_a), _before_number(verse, main_b)
        if min(main_a, main_b) >= 0 and (bare_a != main_a or bare_b != main_b):
            _align(verse, odds, bare_a, bare_b, pairs[pair:], best + 1)


def compare_endings(verse: Verse, pairs: Ints) -> tuple[Flags, Flags]:
    """Whether two endings are the same from a stress on, and whether their vowels are close."""
    perfect, close = np.zeros((2, len(pairs)), np.bool_)
    _compare_endings(verse, pairs, perfect, close)
    return perfect, close


@kernel
def _compare_endings(verse: Verse, pairs: Ints, perfect: Flags, close: Flags) -> None:
    for pair in range(len(pairs)):
        close[pair] = vowels_are_close(verse, pairs[pair, ROW_A], pairs[pair, ROW_B])
        close[pair] |= _may_be_misread(verse, pairs[pair, A], pairs[pair, B])
        a, b = (
            last_sounded(verse, verse.line[pairs[pair, A]], True),
            last_sounded(verse, verse.line[pairs[pair, B]], True),
        )
        while a > pairs[pair, A] and b > pairs[pair, B] and verse.word[a] == verse.word[b]:
            a, b = a - 1, b - 1  # `do it`, `through it`
        one, other = verse.words[verse.word[a]], verse.words[verse.word[b]]
        for row_a in verse.anchors[one[sy.FIRST_ANCHOR] : one[sy.END_ANCHOR]]:
            for row_b in verse.anchors[other[sy.FIRST_ANCHOR] : other[sy.END_ANCHOR]]:
                perfect[pair] |= is_perfect(verse.syllables[row_a], verse.syllables[row_b])


@step
def _may_be_misread(verse: Verse, a: int, b: int) -> bool:
    """A guessed vowel is too unsure to rule out a rhyme with a word that is spelt alike."""
    one, other = verse.words[verse.word[a]], verse.words[verse.word[b]]
    is_guessed = (one[sy.TRAITS] | other[sy.TRAITS]) & Trait.GUESSED != 0
    return bool(is_guessed and one[sy.WRITTEN_VOWELS] & other[sy.WRITTEN_VOWELS])


@step
def _before_number(verse: Verse, token: int) -> int:
    """The word before a number that ends a line, which may be no part of it; else the token."""
    if token <= 0 or verse.words[verse.word[token], sy.TRAITS] & Trait.NUMBER == 0:
        return token
    is_sounded = verse.position[token] > verse.position[token - 1]
    return token - 1 if is_sounded and verse.line[token - 1] == verse.line[token] else token


@step
def _align(
    verse: Verse, odds: PhonemeScores, last_a: int, last_b: int, pairs: Ints, best: float
) -> float:
    """Try the anchors of two lines' last words; write any that beat `best`, and return that."""
    first_a, first_b = verse.line_start[verse.line[last_a]], verse.line_start[verse.line[last_b]]
    words = verse.words
    for a in range(last_a, max(last_a - _LAST_WORDS, first_a - 1), -1):
        for b in range(last_b, max(last_b - _LAST_WORDS, first_b - 1), -1):
            one, other = words[verse.word[a]], words[verse.word[b]]
            # In `do it`, `through it` the rhyme is before the repeated word.
            penalty = 8.0 * (verse.word[a] == verse.word[b])
            if penalty and (a < last_a or b < last_b):
                continue  # `the dog` does not rhyme with `the rain`.
            for i in range(one[sy.FIRST_ANCHOR], one[sy.END_ANCHOR]):
                for j in range(other[sy.FIRST_ANCHOR], other[sy.END_ANCHOR]):
                    row_a, row_b = verse.anchors[i], verse.anchors[j]
                    left = syllables_to_end(verse, a, row_a)
                    in_step = left == syllables_to_end(verse, b, row_b) and left < _LAST_SYLLABLES
                    in_step &= (
                        verse.end[a] == verse.end[last_a] and verse.end[b] == verse.end[last_b]
                    )
                    if not (in_step or (a == last_a and b == last_b)):
                        continue
                    x, y = verse.syllables[row_a], verse.syllables[row_b]
                    score = anchor_score(odds, x, y, shape_of(x), shape_of(y)) - penalty
                    for distance in range(1, left + 1 if in_step else 0):
                        near_a = syllable_near(verse, a, row_a, distance)
                        near_b = syllable_near(verse, b, row_b, distance)
                        match = syllable_score(verse.syllables, odds, near_a, near_b)
                        score += 0.5 * match - (0.0 if a == last_a or b == last_b else 2.0)
                    if score > best:
                        best = score
                        set_pair(pairs, 0, a, b, row_a, row_b)
    return best
