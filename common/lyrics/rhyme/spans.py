"""Grows pairs of rhyming words into whole rhymes: two runs of syllables, over one word or more."""

import numpy as np

from ...runtime.kernel import Flags, Floats, Ints, inlined, kernel, unsigned
from ...runtime.lanes import COLUMNS
from ..languages import syllables as sy
from ..languages.phonology.rhyme_weights import PhonemeScores
from ..languages.running_syllables import Verse
from .alignment import ROW_A, ROW_B, A, B, either, is_perfect

# Columns of a rhyme. Starts index `Verse.running`; tokens are the first and last of each part.
START_A, START_B, LENGTH, FIRST_A, FIRST_B, LAST_A, LAST_B, PERFECT = range(8)
KINDS = ["slant", "assonant", "multi-syllable", "perfect", "identical", "consonant", "none"]
SLANT, ASSONANT, MULTI_SYLLABLE, PERFECT_RHYME, IDENTICAL, CONSONANT, NO_RHYME = range(7)
IS_RHYME, _LOWEST_PERFECT, _HIGHEST_SLANT = 0.5, 0.9, 0.89


def graded(chances: Floats, are_perfect: Flags) -> Floats:
    """Scores in the order of the chances, but with every perfect rhyme above every other."""
    slant = np.interp(chances, [0, IS_RHYME, 1], [0, IS_RHYME, _HIGHEST_SLANT])
    return np.where(are_perfect, np.interp(chances, [0, 1], [_LOWEST_PERFECT, 1]), slant)


def find_spans(verse: Verse, odds: PhonemeScores, links: Ints, join: bool) -> tuple[Ints, Ints]:
    """Grow links into rhymes, and name each link's kind.

    With `join`, neighbouring links become one rhyme; they must be ordered by their later word.
    """
    return spans_and_owners(verse, odds, links, join)[:2]


def spans_and_owners(
    verse: Verse, odds: PhonemeScores, links: Ints, join: bool
) -> tuple[Ints, Ints, Ints]:
    """The same, and the rhyme that each link belongs to."""
    rhymes, (kinds, rhyme_of) = (
        np.empty((len(links), 8), np.int32),
        np.empty((2, len(links)), np.int32),
    )
    # Neighbouring links belong to one rhyme if their parts lie equally many syllables apart.
    apart = verse.position[links[:, B] + 1] - verse.position[links[:, A]]
    latest = np.full(apart.max(initial=0) + 1, -1, np.int32)
    count = _find_spans(verse, odds, links, join, latest, rhyme_of, rhymes, kinds)
    return rhymes[:count], kinds, rhyme_of


@kernel
def _find_spans(
    verse: Verse,
    odds: PhonemeScores,
    links: Ints,
    join: bool,
    latest: Ints,
    rhyme_of: Ints,
    rhymes: Ints,
    kinds: Ints,
) -> int:
    assert verse.syllables.shape[1] == COLUMNS and rhymes.shape[1] == PERFECT + 1
    count = 0
    for link in range(len(links)):
        rhyme = rhymes[unsigned(count)]
        _grow(verse, odds, links[link], rhyme)
        apart = max(rhyme[START_B] - rhyme[START_A], 0)
        if not (join and latest[apart] >= 0 and _absorb(verse, rhymes[latest[apart]], rhyme)):
            latest[apart] = count
            count += 1
        rhyme_of[link] = latest[apart]
    for link in range(len(links)):
        a = verse.syllables[unsigned(links[link, ROW_A])]
        b = verse.syllables[unsigned(links[link, ROW_B])]
        codas_unlike = (a[sy.CODA_SET] != b[sy.CODA_SET]) & (a[sy.CODA_SET] & b[sy.CODA_SET] == 0)
        kind = either((a[sy.VOWEL] == b[sy.VOWEL]) & codas_unlike, ASSONANT, SLANT)
        kind = either(rhymes[unsigned(rhyme_of[link]), LENGTH] > 1, MULTI_SYLLABLE, kind)
        kinds[link] = either(is_perfect(a, b), PERFECT_RHYME, kind)
    return count


@inlined
def token_at(verse: Verse, position: int, near: int) -> int:
    """The token that holds a syllable, found by walking from one nearby."""
    while verse.position[unsigned(near)] > position:
        near -= 1
    while verse.position[unsigned(near + 1)] <= position:
        near += 1
    return near


@inlined
def position_of(verse: Verse, token: int, row: int) -> int:
    """Where an anchor falls in the usual pronunciation, whose length may differ from its own."""
    syllable, first = verse.syllables[unsigned(row)], verse.position[unsigned(token)]
    from_end = verse.position[unsigned(token + 1)] - 1 - syllable[sy.AFTER]
    return int(max(from_end * (syllable[sy.BEFORE] > 0), first))


@inlined
def _vowel_odds(verse: Verse, odds: PhonemeScores, at_a: int, at_b: int) -> float:
    """Above 0 if two syllables' vowels agree well enough to lengthen a rhyme."""
    one, other = verse.syllables[verse.running[at_a]], verse.syllables[verse.running[at_b]]
    if one[sy.STRESS] == 0 and other[sy.STRESS] == 0:
        return 1.0  # Weak vowels all sound much alike.
    return float(odds.vowels[one[sy.VOWEL], other[sy.VOWEL]])


@inlined
def _grow(verse: Verse, odds: PhonemeScores, link: Ints, rhyme: Ints) -> None:
    """Extend a link both ways while the vowels agree, to find how many syllables rhyme."""
    a, b, position = link[A], link[B], verse.position
    at_a, at_b = position_of(verse, a, link[ROW_A]), position_of(verse, b, link[ROW_B])
    # Back to the earliest stressed syllables of the two words from which the vowels agree.
    back = 0
    for distance in range(1, min(at_a - position[a], at_b - position[b]) + 1):
        if _vowel_odds(verse, odds, at_a - distance, at_b - distance) <= 0:
            break
        if verse.syllables[verse.running[at_a - distance], sy.STRESS]:
            back = distance
    # On through both words' tails, and into the next word for as long as one tail is left.
    tail_a, tail_b = position[a + 1] - at_a, position[b + 1] - at_b
    most_a = min(position[verse.end[a]], position[b]) - at_a
    most = min(most_a, position[verse.end[b]] - at_b)
    ahead = min(tail_a, tail_b)
    while ahead < min(max(tail_a, tail_b), most):
        if _vowel_odds(verse, odds, at_a + ahead, at_b + ahead) <= 0:
            break
        ahead += 1
    rhyme[START_A], rhyme[START_B], rhyme[LENGTH] = at_a - back, at_b - back, back + ahead
    rhyme[FIRST_A], rhyme[LAST_A] = a, token_at(verse, at_a + ahead - 1, a)
    rhyme[FIRST_B], rhyme[LAST_B] = b, token_at(verse, at_b + ahead - 1, b)
    rhyme[PERFECT] = is_perfect(verse.syllables[link[ROW_A]], verse.syllables[link[ROW_B]])


@inlined
def _absorb(verse: Verse, rhyme: Ints, later: Ints) -> bool:
    """Extend a rhyme by one that follows it, with at most one syllable between."""
    offset = later[START_B] - rhyme[START_B]
    length = max(offset + later[LENGTH], rhyme[LENGTH])
    if (
        not 0 <= offset <= rhyme[LENGTH] + 1
        or rhyme[START_A] + length > rhyme[START_B]
        or verse.line[rhyme[FIRST_A]] != verse.line[later[FIRST_A]]
        or verse.line[rhyme[FIRST_B]] != verse.line[later[FIRST_B]]
    ):
        return False
    rhyme[LENGTH] = length
    rhyme[LAST_A] = max(rhyme[LAST_A], later[LAST_A])
    rhyme[LAST_B] = max(rhyme[LAST_B], later[LAST_B])
    rhyme[PERFECT] &= later[PERFECT]
    return True
