"""Draws one partition's rows. It depends on the seed and the partition, not on who draws it.

Each bucket's pairs are numbered in a scrambled order, and a partition owns every nth of them.
It takes a pair from each bucket in turn, so that large rhyme families do not crowd out small ones.
"""

from math import gcd
from typing import NamedTuple

import numpy as np

from ...common.runtime.kernel import Ints, kernel, step
from .buckets import (
    CONSONANTS,
    GOLDEN,
    IS_LIST,
    KIND,
    MULTI_WORD,
    POOL,
    RANDOM,
    SIZE,
    SKIPPED,
    SPELLING,
    START,
    PairSpace,
)
from .links import ID_MASK, NEAR, PERFECT, RHYME_SHIFT, WORD_SHIFT
from .word_features import TAIL_SOUNDS

POSITIVE_SHARES = {PERFECT: 0.45, NEAR: 0.45, MULTI_WORD: 0.1}


class Partition(NamedTuple):
    pool: int
    number: int
    of: int  # partitions in the pool
    rhymes: list[int]  # to draw for each split; as many non-rhymes go with them
    seed: int
    hard: float


def buckets_of(space: PairSpace, pool: int, kind: int) -> Ints:
    buckets = space.buckets
    found: Ints = buckets[(buckets[:, POOL] == pool) & (buckets[:, KIND] == kind)]
    return found


def capacities(buckets: Ints, partitions: int) -> Ints:
    """The pairs that each partition owns. Bucket n gives its first pair to partition n."""
    each, left = np.divmod(buckets[:, SIZE], partitions)
    first = np.arange(len(buckets)) % partitions
    starts, ends = (np.bincount(at, minlength=2 * partitions) for at in (first, first + left))
    owned: Ints = each.sum() + np.cumsum(starts - ends).reshape(2, partitions).sum(axis=0)
    return owned


def apportion(total: int, weights: list[float], limits: list[int]) -> list[int]:
    """Divide a total in proportion to weights, within limits that add up to at least the total."""
    shares = [0] * len(weights)
    by_scarcity = sorted(range(len(weights)), key=lambda index: limits[index] / weights[index])
    for place, index in enumerate(by_scarcity):
        weight_left = sum(weights[later] for later in by_scarcity[place:])
        shares[index] = min(limits[index], round(total * weights[index] / weight_left))
        total -= shares[index]
    return shares


def draw_partition(space: PairSpace, partition: Partition) -> Ints:
    """Rows of two words, a kind and a split."""
    rng = np.random.default_rng([partition.seed, partition.pool, partition.number])

    def draw(kind: int, count: int) -> Ints:
        buckets = buckets_of(space, partition.pool, kind)
        order = rng.permutation(len(buckets))
        salt = int(np.random.default_rng(partition.seed).integers(1 << 30))
        walks, rows = np.zeros((3, len(buckets)), np.int64), np.empty((count, 3), np.int32)
        _start_walks(buckets, partition.number, partition.of, salt, walks)
        return rows[: _draw(space, buckets, walks, order[walks[-1, order] > 0], rows)]

    wanted = sum(partition.rhymes)
    owned = [
        int(capacities(buckets_of(space, partition.pool, kind), partition.of)[partition.number])
        for kind in POSITIVE_SHARES
    ]
    counts = apportion(wanted, list(POSITIVE_SHARES.values()), owned)
    rhymes = np.vstack(list(map(draw, POSITIVE_SHARES, counts)))
    hard = round(partition.hard * wanted)
    others = draw(SPELLING, hard // 2)
    others = np.vstack([others, draw(CONSONANTS, hard - len(others))])
    others = np.vstack([others, draw(RANDOM, wanted - len(others))])

    # Where non-rhymes run out, rhymes are dropped to keep the halves equal.
    size = min(len(rhymes), len(others))
    splits = np.repeat(np.arange(len(partition.rhymes), dtype=np.int32), partition.rhymes)
    splits = splits[rng.permutation(wanted)[:size]]
    halves = [np.c_[half[rng.permutation(len(half))[:size]], splits] for half in (rhymes, others)]
    rows = np.vstack(halves).take(rng.permutation(2 * size), axis=0)
    swapped = rng.random(len(rows)) < 0.5
    rows[:, :2] = np.where(swapped[:, None], rows[:, 1::-1], rows[:, :2])
    return rows


@kernel
def _start_walks(buckets: Ints, number: int, partitions: int, salt: int, walks: Ints) -> None:
    """A stride that shares no factor with a bucket's size visits each of its pairs once."""
    places, strides, left = walks[0], walks[1], walks[2]
    for bucket in range(len(buckets)):
        size, first = buckets[bucket, SIZE], (number - bucket) % partitions
        stride = max(int(size * GOLDEN), 1)
        while gcd(stride, size) != 1:
            stride += 1
        places[bucket] = (salt * (bucket + 1) + first * stride) % size
        strides[bucket] = stride * partitions % size
        left[bucket] = (size - first + partitions - 1) // partitions


@kernel
def _draw(space: PairSpace, buckets: Ints, walks: Ints, active: Ints, rows: Ints) -> int:
    places, strides, left = walks[0], walks[1], walks[2]
    live, drawn, count = len(active), 0, len(rows)
    while live and drawn < count:
        kept = 0
        for turn in range(live):
            bucket = active[turn]
            drawn += _take(space, buckets, bucket, places[bucket], rows, drawn)
            if drawn == count:
                break
            places[bucket] = (places[bucket] + strides[bucket]) % buckets[bucket, SIZE]
            left[bucket] -= 1
            active[kept] = bucket
            kept += left[bucket] > 0
        live = kept
    return drawn


@step
def _take(space: PairSpace, buckets: Ints, bucket: int, place: int, rows: Ints, row: int) -> bool:
    """Write a bucket's pair into `rows`, and say whether it may be kept."""
    kind, start = buckets[bucket, KIND], buckets[bucket, START]
    if buckets[bucket, IS_LIST]:
        link = space.listed[start + place]
        a, b = link >> WORD_SHIFT, link >> RHYME_SHIFT & ID_MASK
    else:
        # Pairs are numbered (0, 1), (0, 2), (1, 2), (0, 3), …
        place += buckets[bucket, SKIPPED]
        later = int((1 + np.sqrt(1 + 8.0 * place)) / 2)
        earlier = place - later * (later - 1) // 2
        a, b = space.members[start + earlier], space.members[start + later]
    rows[row, 0], rows[row, 1], rows[row, 2] = a, b, kind
    if kind <= MULTI_WORD:
        return True
    return _is_of_kind(space, a, b, kind) and not _may_rhyme(space, a, b)


@step
def _is_of_kind(space: PairSpace, a: int, b: int, kind: int) -> bool:
    """A pair belongs to the first kind whose class it shares, so that it has one bucket."""
    if space.spelling[a] >= 0 and space.spelling[a] == space.spelling[b]:
        return bool(kind == SPELLING and space.tail_sounds[a, 0] != space.tail_sounds[b, 0])
    if space.consonants[a] >= 0 and space.consonants[a] == space.consonants[b]:
        other_vowels = space.tail_sounds[a, 0] != space.tail_sounds[b, 0]
        return bool(
            kind == CONSONANTS and other_vowels and space.last_vowel[a] != space.last_vowel[b]
        )
    return True


@step
def _may_rhyme(space: PairSpace, a: int, b: int) -> bool:
    i, j = space.tag_start[a], space.tag_start[b]
    while i < space.tag_start[a + 1] and j < space.tag_start[b + 1]:
        if space.tags[i] == space.tags[j]:
            return True
        i, j = i + (space.tags[i] < space.tags[j]), j + (space.tags[i] > space.tags[j])
    if _is_near(space.tail_sounds[a], space.tail_sounds[b]):
        return True
    first = min(a, b)
    wanted = first << WORD_SHIFT | max(a, b) << RHYME_SHIFT
    low, high = space.link_start[first], space.link_start[first + 1]
    while low < high:
        middle = (low + high) // 2
        if space.links[middle] & ~1 == wanted:
            return True
        low, high = (middle + 1, high) if space.links[middle] < wanted else (low, middle)
    return False


@step
def _is_near(one: Ints, other: Ints) -> bool:
    """Whether two tails have one vowel, and then differ by one changed, added or dropped sound."""
    if one[0] == 0 or one[0] != other[0]:
        return False
    same = 1
    while same < TAIL_SOUNDS - 1 and one[same] == other[same]:
        same += 1
    for skip_one, skip_other in ((1, 1), (1, 0), (0, 1)):
        at = same
        while at < TAIL_SOUNDS - 1 and one[at + skip_one] == other[at + skip_other]:
            at += 1
        if at == TAIL_SOUNDS - 1:
            return True
    return False
