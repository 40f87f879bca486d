"""Signs of a filled template or a list of rhymes. They need no knowledge of the language."""

from typing import NamedTuple

import numpy as np

from ....runtime.firsts import Finder, extended, find_firsts, find_phrases, finder_for
from ....runtime.kernel import Floats, Ints, inlined, kernel, step, unsigned
from .. import pieces as pi
from ..pieces import Pieces
from .new_words import BREAK, NewWords

# A frame word is one that the text uses often. The others stand in its slots.
(
    _DISTINCT,
    _ONCE,
    _COMMONEST,  # the uses of the most used word
    _FRAME_WORDS,
    _DOUBLED,
    _PERIODIC,  # the same word as at the distance where that is so most often
    _APERIODIC,  # and the mean over all distances
    _REPEATED_PAIRS,
    _REPEATED_RUNS,  # of four words
    _NEW_BETWEEN,  # three words whose outer two have stood so before, around another
    _REFILLED,  # five words whose frame words have stood so before, with others in the slots
    _REFILLED_LONG,  # and nine
    _ECHOES_NEXT,  # another word that ends alike stands right before
    _ECHOES_NEAR,  # or up to three words before
    _ECHOES_NEAR_SLOTS,  # or in one of the two slots before
    _NUMBERS,
    _SHORT,
    _LONG,
    _ODD_SPELLING,
    _LINES,
    _LINES_AS_LONG,  # as one of the two before, in words
    _LINES_OPENING_ALIKE,  # as any earlier line
    _LINES_REFILLED,
    _LINES_ECHOING,
    _LINES_ENDING_IN_SLOT,
    _COUNTS,
) = range(26)
_FARTHEST = 20  # words between the same places of a template
_FRAME_USES, _FRAME_SHARE = 3, 0.025  # A frame word reaches both.
_SLOT = 0x7FFF_FFFF
_FIVE, _NINE = tuple(range(5)), tuple(range(9))
_Offsets = tuple[int, ...]
_NEAR = 3  # words
# A word as `_echoes` reads it has its ending above these bits, and 1 in the last if a slot.
_WORD_BITS = 32


class _Room(NamedTuple):
    """For one song at a time, but for the first two."""

    uses: Ints  # per distinct word
    traits: Ints  # likewise: its ending, above a bit each for a number, a short and a long word
    frame: Ints  # per place, its word or `_SLOT`
    spelt: Ints  # two rows of words for `_echoes`, each after a margin of `_NEAR`
    firsts: Ints  # three rows
    finder: Finder


def patterns(new: NewWords, spelled: Pieces, odd_spelling: Floats) -> Floats:
    """A row per song. The last two are given per distinct word."""
    songs, words = len(new.song_start) - 1, len(odd_spelling)
    room = _Room(
        np.zeros(words, np.int32), np.empty(words, np.int32), np.empty(new.longest, np.int32),
        np.zeros((2, new.longest + _NEAR + 1), np.int64), np.empty((3, new.longest), np.int32),
        finder_for(new.longest),
    )  # fmt: skip
    found = np.zeros((songs, _COUNTS + 1))
    _describe(new, spelled, odd_spelling, room, found)
    return found


@kernel
def _describe(
    new: NewWords, spelled: Pieces, odd_spelling: Floats, room: _Room, found: Floats
) -> None:
    for one in range(len(room.traits)):
        counts = spelled.counts[unsigned(spelled.shape[one])]
        kind = counts[pi.NUMBER] + 2 * counts[pi.SHORT] + 4 * counts[pi.LONG]
        room.traits[one] = spelled.ending[one] << 3 | int(kind)
    for song in range(len(found)):
        first, end, total = new.song_start[song], new.song_start[song + 1], found[song]
        word, frame = new.word[first:end], room.frame[: end - first]
        if len(word):
            _count_words(word, odd_spelling, room, total)
            _count_periods(word, total)
            _count_runs(word, frame, room.finder, room.firsts, total)
            _count_echoes(room.spelt[0, : len(word) + _NEAR], room.spelt[1], total)
            _count_lines(word, new.before[first + 1 : end + 1], room, total)
        words, lines = max(len(word), 1), total[_LINES]
        for column in range(_COUNTS - 1):
            is_of_words = column < _LINES
            share = total[column] / (words + 4) if is_of_words else total[column + 1] / (lines + 3)
            total[column] = min(share, 2) if is_of_words or lines > 1 else 0
        total[-2], total[-1] = min(lines, 8) / 8, np.log(min(words, 400))


@step
def _count_words(word: Ints, odd_spelling: Floats, room: _Room, total: Floats) -> None:
    """Also fill the frame, and the first row of `spelt`."""
    uses, own_uses, traits = room.uses, room.firsts[0], room.firsts[1]
    distinct, odd = 0, 0.0
    for at in range(len(word)):
        own = unsigned(word[at])
        distinct, odd = distinct + (uses[own] == 0), odd + odd_spelling[own]
        uses[own], traits[at] = uses[own] + 1, room.traits[own]
    for at in range(len(word)):
        own_uses[at] = uses[unsigned(word[at])]
    for one in word:
        uses[unsigned(one)] = 0
    often = max(_FRAME_USES, int(np.ceil(_FRAME_SHARE * len(word))))
    once = most = slots = numbers = short = long = 0
    frame, spelt = room.frame, room.spelt[0, _NEAR:]
    for at in range(len(word)):
        count, kind, own = own_uses[at] + 0, traits[at], word[at] + 0
        is_slot = count < often
        frame[at] = _SLOT if is_slot else own
        spelt[at] = kind >> 3 << _WORD_BITS | own << 1 | is_slot
        once, most, slots = once + (count == 1), max(most, count), slots + is_slot
        numbers, short, long = numbers + (kind & 1), short + (kind >> 1 & 1), long + (kind >> 2 & 1)
    total[_DISTINCT], total[_ONCE], total[_COMMONEST] = distinct, once, most
    total[_FRAME_WORDS], total[_ODD_SPELLING] = len(word) - slots, odd
    total[_NUMBERS], total[_SHORT], total[_LONG] = numbers, short, long


@step
def _count_periods(word: Ints, total: Floats) -> None:
    for apart in range(1, _FARTHEST + 1):
        same = np.int32(0)
        for at in range(len(word) - apart):
            same = np.int32(same + (word[np.uint64(at)] == word[np.uint64(at + apart)]))
        if apart == 1:
            total[_DOUBLED] = same
        else:
            total[_PERIODIC] = max(total[_PERIODIC], same)
            total[_APERIODIC] += same / (_FARTHEST - 1)


@step
def _count_runs(word: Ints, frame: Ints, finder: Finder, firsts: Ints, total: Floats) -> None:
    """Pairs are counted from the fourth word on, as runs are."""
    runs, pairs, around = firsts[0], firsts[1], firsts[2]
    count = find_phrases(finder, word, (0, 1, 2, 3), runs)
    find_phrases(finder, word, (2, 3), pairs)
    find_phrases(finder, word, (1, 3), around)
    old_pairs = old_runs = between = 0
    for at in range(count):
        old_pairs, old_runs = old_pairs + (pairs[at] < at), old_runs + (runs[at] < at)
        between += (around[at] < at) > (pairs[at] < at)
    total[_REPEATED_PAIRS], total[_REPEATED_RUNS] = old_pairs, old_runs
    total[_NEW_BETWEEN] = between
    total[_REFILLED] = _refilled(frame, _FIVE, runs, finder, pairs)
    total[_REFILLED_LONG] = _refilled(frame, _NINE, runs, finder, pairs)
    if len(frame) >= len(_FIVE):  # The model was fitted with this one.
        total[_REFILLED_LONG] += _is_template(frame, 0, _FIVE)


@step
def _refilled(frame: Ints, stretch: _Offsets, runs: Ints, finder: Finder, firsts: Ints) -> int:
    """How many stretches have a frame that has stood before, but not with the same words."""
    count = 0
    for at in range(find_phrases(finder, frame, stretch, firsts)):
        is_copy = True
        for place in range(len(stretch) - 3):
            is_copy &= runs[np.uint64(at + place)] < at + place
        count += (firsts[at] < at) & _is_template(frame, at, stretch) & (not is_copy)
    return count


@inlined
def _is_template(frame: Ints, at: int, stretch: _Offsets) -> bool:
    """Whether a stretch has a slot and at least two frame words."""
    slots = 0
    for place in range(len(stretch)):
        slots += frame[np.uint64(at + place)] == _SLOT
    return (slots > 0) & (slots <= len(stretch) - 2)


@step
def _count_echoes(spelt: Ints, slots: Ints, total: Floats) -> None:
    next_to = near = near_slots = 0
    for at in range(len(spelt) - _NEAR):
        own, is_near = spelt[np.uint64(at + _NEAR)], False
        for place in range(_NEAR):
            is_near |= _echoes(own, spelt[np.uint64(at + place)])
        next_to += own & _echoes(own, spelt[np.uint64(at + _NEAR - 1)])
        near += own & is_near
    slots[1], count = spelt[_NEAR], 0  # The first word stands for a slot before the first.
    for own in spelt[_NEAR:]:
        slots[unsigned(count + 2)], count = own, count + (own & 1)
    for at in range(count):
        own = slots[np.uint64(at + 2)]
        near_slots += _echoes(own, slots[np.uint64(at + 1)]) | _echoes(own, slots[at])
    total[_ECHOES_NEXT], total[_ECHOES_NEAR], total[_ECHOES_NEAR_SLOTS] = next_to, near, near_slots


@inlined
def _echoes(one: int, other: int) -> bool:
    """Whether they are two words with the same ending."""
    return (one != other) & ((one ^ other) >> _WORD_BITS == 0) & (one >> _WORD_BITS > 0)


@step
def _count_lines(word: Ints, after: Ints, room: _Room, total: Floats) -> None:
    ends, firsts = room.firsts[0], room.firsts[1]
    frame, spelt, keys = room.frame, room.spelt[0, _NEAR - 1 :], room.finder.keys
    lines = key = 0
    for at in range(len(word)):
        key, line = extended(key, frame[at] + 1), unsigned(lines)
        ends[line], keys[line], is_end = at + 1, key, after[at] == BREAK
        lines, key = lines + is_end, key * (not is_end)
    find_firsts(room.finder, lines, firsts)
    start = size_a = size_b = as_long = refilled = echoing = in_slot = 0
    for line in range(lines):
        end = ends[line] + 0
        size, last = end - start, spelt[unsigned(end)]
        as_long, in_slot = as_long + ((size == size_a) | (size == size_b)), in_slot + (last & 1)
        echoing += _echoes(last, spelt[unsigned(start)])
        if firsts[line] < line:
            slots = 0
            for one in frame[start:end]:
                slots += one == _SLOT
            refilled += 0 < slots < size
        keys[line] = extended(0, word[unsigned(start)])
        start, size_a, size_b = end, size, size_a
    find_firsts(room.finder, lines, firsts)
    for line in range(lines):
        total[_LINES_OPENING_ALIKE] += firsts[line] < line
    total[_LINES], total[_LINES_AS_LONG], total[_LINES_REFILLED] = lines, as_long, refilled
    total[_LINES_ECHOING], total[_LINES_ENDING_IN_SLOT] = echoing, in_slot
