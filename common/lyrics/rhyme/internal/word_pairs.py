"""Remembers how two words align and whether they can rhyme, since songs pair the same words."""

from typing import NamedTuple

import numpy as np

from ....runtime.kernel import Ints, kernel, step, unsigned
from ....runtime.lanes import prefetch
from ...languages.phonology.rhyme_weights import PhonemeScores
from ...languages.running_syllables import Verse
from ..alignment import PAIR_COLUMNS, ROW_A, ROW_B, A, B, align_words, anchor_shapes, set_pair
from ..sound_rules import judge_places, judge_words

_MOST_BITS = 17  # A larger table finds little more, and falls out of the processor's cache.
_AT_ONCE = 256  # pairs. They are looked up together, so that none waits for another's memory.
_VERDICT_BITS = 2  # the lowest of a known pair's `ROW_B`


class WordPairs(NamedTuple):
    known: Ints  # pairs of words, not of tokens. A new one takes the place of an older one.
    new: Ints  # those of the pairs at hand that were not known
    shapes: Ints  # of the anchors
    places: Ints  # where each of those is among the pairs at hand
    slots: Ints  # where each pair at hand belongs in `known`
    verdicts: Ints
    new_verdicts: Ints


def new_word_pairs(verse: Verse) -> WordPairs:
    size = 1 << min(len(verse.word).bit_length(), _MOST_BITS)
    known = np.zeros((size, PAIR_COLUMNS), np.int32)  # No word is paired with itself.
    new = np.empty((_AT_ONCE, PAIR_COLUMNS), np.int32)
    return WordPairs(known, new, anchor_shapes(verse), *np.empty((4, 2 * _AT_ONCE), np.int32))


@kernel
def keep_possible(verse: Verse, odds: PhonemeScores, pairs: Ints, memory: WordPairs) -> int:
    """Align pairs of tokens, move those that may rhyme to the front, and count them."""
    assert pairs.shape[1] == PAIR_COLUMNS
    count, verdicts = 0, memory.verdicts
    for first in range(0, len(pairs), _AT_ONCE):
        some = pairs[first : first + _AT_ONCE]
        new = memory.new[: _recall(verse.word, some, memory)]
        align_words(verse, odds, memory.shapes, new, memory.new_verdicts)
        judge_words(verse, odds.vowels, new, memory.new_verdicts)
        _remember(verse.word, new, some, memory)
        judge_places(verse, some, verdicts)
        for index in range(len(some)):
            own = some[index]
            set_pair(pairs, unsigned(count), own[A], own[B], own[ROW_A], own[ROW_B])
            count += verdicts[index]
    return count


@step
def _recall(words: Ints, pairs: Ints, memory: WordPairs) -> int:
    """Fill in the known pairs, list the others in `memory.new`, and count those."""
    known, new, _, places, slots, verdicts, _ = memory
    assert known.shape[1] == pairs.shape[1] == new.shape[1] == PAIR_COLUMNS
    for index in range(len(pairs)):
        one, other = words[unsigned(pairs[index, A])], words[unsigned(pairs[index, B])]
        slots[index] = slot = (one * 0x3779B1 + other * 0x6BCA77) >> 7 & len(known) - 1
        prefetch(known[unsigned(slot)])
    count = 0
    for index in range(len(pairs)):
        a, b, entry = pairs[index, A], pairs[index, B], known[unsigned(slots[index])]
        is_new = (entry[A] ^ words[unsigned(a)]) | (entry[B] ^ words[unsigned(b)]) != 0
        row_a, rest, at = entry[ROW_A], entry[ROW_B], np.uint64(count)
        pairs[index, ROW_A], pairs[index, ROW_B] = row_a, rest >> _VERDICT_BITS
        verdicts[index] = rest & (1 << _VERDICT_BITS) - 1
        new[at, A], new[at, B], places[at] = a, b, index
        count += is_new
    return count


@step
def _remember(words: Ints, new: Ints, pairs: Ints, memory: WordPairs) -> None:
    known, _, _, places, slots, verdicts, new_verdicts = memory
    assert known.shape[1] == pairs.shape[1] == new.shape[1] == PAIR_COLUMNS
    for index in range(len(new)):
        one, other = words[unsigned(new[index, A])], words[unsigned(new[index, B])]
        row_a, row_b, verdict = new[index, ROW_A], new[index, ROW_B], new_verdicts[index]
        place = unsigned(places[index])
        set_pair(known, unsigned(slots[place]), one, other, row_a, row_b << _VERDICT_BITS | verdict)
        pairs[place, ROW_A], pairs[place, ROW_B], verdicts[place] = row_a, row_b, verdict
