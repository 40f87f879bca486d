"""How much a text's words follow each other as they do in English songs."""

from typing import NamedTuple

import numpy as np

from ....runtime.firsts import Finder, extended, find_firsts, finder_for
from ....runtime.kernel import Floats, Ints, inlined, kernel, step, unsigned
from .hashing import mixed, pair_key
from .new_words import BREAK, NOTHING, NewWords

# Where the parts of a word start among its bits. Words that are used alike share a class, and class
# 0 is a line break.
IS_ENGLISH, IS_FUNCTION, CLASS, BROAD_CLASS, ZIPF, HASH = 0, 1, 8, 16, 24, 32  # Zipf times ten
PER_NAT = 16  # steps in the tables of log-odds
# Each of these is a mean over the places where it applies.
(
    _ORDER,  # log-odds that two words' classes meet, beside those of a random order
    _CLASHES,  # pairs with low odds
    _BROAD_ORDER,  # log-odds of a broad class after two, beside those after one
    _KNOWN_COMMON,  # pairs of common words that other songs have
    _KNOWN_MIXED,  # of a function word and another
    _KNOWN_CONTENT,
    _KNOWN_TRIPLES,
    _KNOWN_CHAINS,  # triples of which both pairs are known
    _FREQUENCY,
    _FUNCTION,
    _RARE,
    _CONTENT_PAIRS,
    _SAME_CLASS,
    _OPENING,  # log-odds of a line's first word
    _CLOSING,
    _LAST_ORDER,  # of the pair that ends a line
    _LAST_KNOWN,
    _LAST_FREQUENCY,
    _BAD_STRETCHES,
    _STRANGE_STRETCHES,  # with few known pairs
    _SAME_SHAPE,  # four new words whose broad classes have stood so before
    _MEANS,
) = range(22)
_COMMON_PAIR, _RAREST_USUAL = 105, 35  # Zipf values times ten: of two words together, and of one
_STRETCH = 10  # pairs
_CLASH = -3 * PER_NAT // 2
_MARGIN = 3  # blank words before a song


class Usage(NamedTuple):
    """What other songs have."""

    order: Ints  # per two classes
    broad_order: Ints  # per three broad classes
    phrases: Ints  # a bit for each pair and triple of words, at its `bit_of`


class _Room(NamedTuple):
    """For one song at a time. Each has a value per place, for the phrase that ends there."""

    words: Ints  # after the margin
    pairs: Ints  # hashes after one 0, or 0 where the words are not both English and neighbours
    firsts: Ints  # a row each for pairs, triples and shapes
    order: Ints  # times 2, plus 1 if the pair is known; after one 0
    broad_order: Ints  # likewise, of the triple
    finder: Finder


def fluency(new: NewWords, words: Ints, usage: Usage, usual: Floats) -> tuple[Floats, Floats]:
    """A row per song, and its English words. A mean leans to `usual` while it has few places."""
    sums, counts = totals(new, words, usage)
    return (sums + 3 * usual) / (counts + 3), counts[:, _FREQUENCY]


def totals(new: NewWords, words: Ints, usage: Usage) -> Floats:
    """The means' sums, and their counts."""
    own, pairs = np.zeros((2, new.longest + _MARGIN), np.int64)
    rows = np.zeros((5, new.longest + 1), np.int32)
    room = _Room(own, pairs, rows[:3], rows[3], rows[4], finder_for(new.longest))
    found = np.zeros((len(new.song_start) - 1, _MEANS, 2))
    _add_songs(new, words, usage, room, found)
    return found.transpose(2, 0, 1)


@inlined
def bit_of(key: int, phrases: Ints) -> int:
    return key >> 30 & 8 * len(phrases) - 1


@inlined
def _is_known(key: int, phrases: Ints) -> int:
    bit = bit_of(key, phrases)
    return int(np.int64(phrases[np.uint64(bit >> 3)])) >> (bit & 7) & 1


@inlined
def _part(words: Ints, at: int, back: int, part: int) -> int:
    """A byte of the word so many before a place."""
    return int(words[np.uint64(at + _MARGIN - back)] >> part & 255)


@inlined
def _set(total: Floats, mean: int, value: float, count: int) -> None:
    total[mean, 0], total[mean, 1] = value, count


@kernel
def _add_songs(new: NewWords, words: Ints, usage: Usage, room: _Room, found: Floats) -> None:
    for song in range(len(found)):
        first, end = new.song_start[song], new.song_start[song + 1]
        word, before = new.word[first:end], new.before[first : end + 1]
        for at in range(len(word)):
            room.words[np.uint64(at + _MARGIN)] = words[unsigned(word[at])]
        _find_phrases(before, usage, room)
        _add_words(before, room.words, usage.order, room.firsts[2], found[song])
        _add_pairs(before, room, found[song])
        _add_stretches(len(word), room, found[song])
        _add_triples(len(word), room, found[song])


@step
def _find_phrases(before: Ints, usage: Usage, room: _Room) -> None:
    words, pairs, keys, count = room.words, room.pairs, room.finder.keys, len(before) - 1
    for at in range(count):
        last, own = words[np.uint64(at + _MARGIN - 1)], words[np.uint64(at + _MARGIN)]
        is_pair = (last & own) >> IS_ENGLISH & (before[at] == NOTHING)
        keys[at] = pairs[np.uint64(at + 1)] = pair_key(last >> HASH, own >> HASH) & -is_pair
    find_firsts(room.finder, count, room.firsts[0])
    for at in range(count):
        is_triple = (pairs[at] != 0) & (pairs[np.uint64(at + 1)] != 0)
        keys[at] = mixed(pairs[at], words[np.uint64(at + _MARGIN)] >> HASH) * is_triple
    find_firsts(room.finder, count, room.firsts[1])
    for at in range(count):
        odds = usage.order[_part(words, at, 1, CLASS), _part(words, at, 0, CLASS)]
        is_known = _is_known(pairs[np.uint64(at + 1)], usage.phrases)
        room.order[np.uint64(at + 1)] = 2 * int(np.int64(odds)) + is_known
    a = b = 0
    for at in range(count):
        own = _part(words, at, 0, BROAD_CLASS)
        odds, a, b = usage.broad_order[b, a, own], own, a
        room.broad_order[at] = 2 * int(np.int64(odds)) + _is_known(keys[at], usage.phrases)


@step
def _add_words(before: Ints, words: Ints, order: Ints, places: Ints, total: Floats) -> None:
    english = frequency = function = rare = 0
    for at in range(len(before) - 1):
        flags, zipf = _part(words, at, 0, 0), _part(words, at, 0, ZIPF)
        counts = flags >> IS_ENGLISH & 1
        english, frequency = english + counts, frequency + (zipf & -counts)
        function += flags >> IS_FUNCTION & counts
        rare += (zipf < _RAREST_USUAL) & counts
    _set(total, _FREQUENCY, frequency / 10, english)
    _set(total, _FUNCTION, function, english)
    _set(total, _RARE, rare, english)
    breaks = 0
    for at in range(len(before)):
        places[unsigned(breaks)], breaks = at, breaks + (before[at] == BREAK)
    opening = openings = closing = closings = frequency = 0
    for line in range(breaks - 1):
        start, end = places[line], places[line + 1]
        if _part(words, start, 0, 0) >> IS_ENGLISH & 1:
            opening, openings = opening + int(order[0, _part(words, start, 0, CLASS)]), openings + 1
        if _part(words, end, 1, 0) >> IS_ENGLISH & 1:
            closing, closings = closing + int(order[_part(words, end, 1, CLASS), 0]), closings + 1
            frequency += _part(words, end, 1, ZIPF)
    _set(total, _OPENING, opening / PER_NAT, openings)
    _set(total, _CLOSING, closing / PER_NAT, closings)
    _set(total, _LAST_FREQUENCY, frequency / 10, closings)


@inlined
def _is_new(firsts: Ints, at: int) -> bool:
    """A pair or triple counts only the first time, so that a template's frame earns little.

    Places without one have the key of the song's first place, which has none either.
    """
    return bool((firsts[at] == at) & (at > 0))


@step
def _add_pairs(before: Ints, room: _Room, total: Floats) -> None:
    words, firsts = room.words, room.firsts[0]
    pairs = order = clashes = same = common = mixes = contents = ends = 0
    known_common = known_mixes = known_contents = known_ends = last_order = 0
    for at in range(len(before) - 1):
        is_new, own = _is_new(firsts, at), room.order[np.uint64(at + 1)]
        odds, is_known = own >> 1, own & 1
        functions = (_part(words, at, 1, 0) >> IS_FUNCTION) + (
            _part(words, at, 0, 0) >> IS_FUNCTION
        )
        zipf = _part(words, at, 1, ZIPF) + _part(words, at, 0, ZIPF)
        is_common, is_end = is_new & (zipf >= _COMMON_PAIR), is_new & (before[at + 1] == BREAK)
        is_mixed, is_content = is_new & (functions == 1), is_new & (functions == 0)
        pairs, order = pairs + is_new, order + odds * is_new
        clashes += is_new & (odds < _CLASH)
        same += is_new & (_part(words, at, 1, BROAD_CLASS) == _part(words, at, 0, BROAD_CLASS))
        common, known_common = common + is_common, known_common + (is_common & is_known)
        mixes, known_mixes = mixes + is_mixed, known_mixes + (is_mixed & is_known)
        contents, known_contents = contents + is_content, known_contents + (is_content & is_known)
        ends, known_ends = ends + is_end, known_ends + (is_end & is_known)
        last_order += odds * is_end
    _set(total, _ORDER, order / PER_NAT, pairs)
    _set(total, _CLASHES, clashes, pairs)
    _set(total, _KNOWN_COMMON, known_common, common)
    _set(total, _KNOWN_MIXED, known_mixes, mixes)
    _set(total, _KNOWN_CONTENT, known_contents, contents)
    _set(total, _CONTENT_PAIRS, contents, pairs)
    _set(total, _SAME_CLASS, same, pairs)
    _set(total, _LAST_ORDER, last_order / PER_NAT, ends)
    _set(total, _LAST_KNOWN, known_ends, ends)


@step
def _add_stretches(count: int, room: _Room, total: Floats) -> None:
    firsts, listed, pairs = room.firsts[0], room.firsts[2], 0
    for at in range(count):
        listed[unsigned(pairs)], pairs = room.order[np.uint64(at + 1)], pairs + _is_new(firsts, at)
    bad = strange = 0
    for stretch in range(pairs // _STRETCH):
        order = known = 0
        for place in range(_STRETCH):
            own = listed[np.uint64(stretch * _STRETCH + place)]
            order, known = order + (own >> 1), known + (own & 1)
        bad, strange = bad + (order < 0), strange + (2 * known < _STRETCH)
    _set(total, _BAD_STRETCHES, bad, pairs // _STRETCH)
    _set(total, _STRANGE_STRETCHES, strange, pairs // _STRETCH)


@step
def _add_triples(count: int, room: _Room, total: Floats) -> None:
    firsts, shapes = room.firsts[1], room.firsts[2]
    triples = order = known = chains = old_shapes = 0
    for at in range(count):
        is_new, own, shape = _is_new(firsts, at), room.broad_order[at], 1
        is_chain = is_new & room.order[at] & room.order[np.uint64(at + 1)]
        triples, order = triples + is_new, order + (own >> 1) * is_new
        known, chains = known + (is_chain & own), chains + is_chain
        for back in range(4):
            shape = shape << 8 | _part(room.words, at, back, BROAD_CLASS)
        room.finder.keys[at] = extended(0, shape * is_new)
    find_firsts(room.finder, count, shapes)
    for at in range(count):
        old_shapes += _is_new(firsts, at) & (shapes[at] < at)
    _set(total, _BROAD_ORDER, order / PER_NAT, triples)
    _set(total, _KNOWN_TRIPLES, known, triples)
    _set(total, _KNOWN_CHAINS, known, chains)
    _set(total, _SAME_SHAPE, old_shapes, triples)
