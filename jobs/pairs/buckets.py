"""Every pair that could be drawn, sorted into buckets.

A bucket is either all the pairs among some words, which need no storing, or a list of pairs. No
pair is in two buckets, so drawing needs no memory of what was drawn.
"""

from typing import NamedTuple

import numpy as np

from ...common.runtime.kernel import Flags, Ints, kernel
from .links import ID_MASK, NEAR, PERFECT, RHYME_SHIFT, WORD_SHIFT, Groups, Links, sorted_once
from .word_features import WordFeatures, word_features

SHARES = {"train": 0.6, "validation": 0.1, "test": 0.3}
KINDS = ["perfect", "near", "multi-word", "same spelling", "same consonants", "random"]
MULTI_WORD, SPELLING, CONSONANTS, RANDOM = range(2, 6)
# Columns of a bucket. `START` indexes `members` or `listed`.
POOL, KIND, IS_LIST, START, SIZE, SKIPPED = range(6)
GOLDEN = (5**0.5 - 1) / 2  # Its multiples spread evenly between 0 and 1.


class PairSpace(NamedTuple):
    buckets: Ints
    members: Ints
    listed: Links
    # What keeps a pair from being a non-rhyme: a link between the two, or a tag in common.
    links: Links  # the lower word first
    link_start: Ints
    tags: Ints
    tag_start: Ints
    tail_sounds: Ints
    last_vowel: Ints
    consonants: Ints
    spelling: Ints


def build_space(groups: Groups, seed: int, by_words: bool) -> PairSpace:
    """To save memory, this overwrites `groups.links`."""
    features, count = word_features(groups.words), len(groups.words)
    rng = np.random.default_rng(seed)
    pool = _pools(features, rng) if by_words else np.zeros(count, np.int32)
    # A family's members are perfect rhymes of one word, in one sound, and so of each other.
    heads = _first_heads(groups.links, features.is_ambiguous, features.tail)
    family = np.unique(heads << 32 | features.tail + 1, return_inverse=True)[1].astype(np.int32)
    tags = _tags(groups.links, family, features)
    _lower_word_first(groups.links)
    links = sorted_once(groups.links, 1)

    # Phrases come last in a family, so that its pairs of single words come first.
    members: list[Ints] = []
    cliques = []
    words, order = np.arange(count, dtype=np.int32), rng.permutation(count)
    classes = {
        PERFECT: family,
        SPELLING: features.spelling,
        CONSONANTS: features.consonants,
        RANDOM: np.zeros(count, np.int32),
    }
    for kind, classed in classes.items():
        keys = np.where(classed >= 0, classed.astype(np.int64) * len(SHARES) + pool, -1)
        chosen = words[np.lexsort((order, features.is_phrase, keys))][np.count_nonzero(keys < 0) :]
        starts = np.flatnonzero(np.diff(keys[chosen], prepend=-1))
        sizes = np.diff(starts, append=len(chosen))
        pools, offset = pool[chosen[starts]], sum(map(len, members))
        if kind == PERFECT:
            single_words = np.add.reduceat(~features.is_phrase[chosen], starts, dtype=np.int64)
            single = _pairs_among(single_words)
            cliques.append(_buckets(pools, PERFECT, 0, starts + offset, single, 0))
            rest = _pairs_among(sizes) - single
            cliques.append(_buckets(pools, MULTI_WORD, 0, starts + offset, rest, single))
        else:
            cliques.append(_buckets(pools, kind, 0, starts + offset, _pairs_among(sizes), 0))
        members.append(chosen)

    sound = np.unique(np.where(features.tail >= 0, features.tail, ~family), return_inverse=True)[1]
    listed, sizes = _sort_links(links, pool, family, features.is_phrase, sound, np.bincount(sound))
    slots = np.arange(len(sizes))
    lists = _buckets(slots % 3, slots // 3 % 3, 1, np.cumsum(sizes) - sizes, sizes, 0)
    buckets = np.vstack([*cliques, lists])
    return PairSpace(
        buckets[buckets[:, SIZE] > 0],
        np.concatenate(members),
        listed,
        links,
        np.searchsorted(links, np.arange(count + 1) << WORD_SHIFT),
        (tags & ID_MASK).astype(np.int32),
        np.searchsorted(tags, np.arange(count + 1) << WORD_SHIFT),
        features.tail_sounds,
        features.last_vowel,
        features.consonants,
        features.spelling,
    )


def _pairs_among(sizes: Ints) -> Ints:
    return sizes * (sizes - 1) // 2


def _buckets(*columns: Ints | int) -> Ints:
    return np.stack(np.broadcast_arrays(*columns), axis=1).astype(np.int64)


def _pools(features: WordFeatures, rng: np.random.Generator) -> Ints:
    """Each word's split. Pairs grow as the square of the words, so the shares are square roots."""
    _, first = np.unique(features.last_word, return_index=True)
    order = np.lexsort((rng.random(len(first)), features.tail[first]))
    weights = np.sqrt(list(SHARES.values()))
    spots = (rng.random() + np.arange(len(first)) * GOLDEN) % 1
    pools = np.zeros(len(first), np.int32)
    pools[order] = np.searchsorted(np.cumsum(weights / weights.sum())[:-1], spots)
    return pools[features.last_word]


def _first_heads(links: Links, is_ambiguous: Flags, tail: Ints) -> Links:
    """For each word, the head word of the first group in which it is a perfect rhyme, or itself."""
    heads = np.full(len(tail), -1, np.int64)
    _find_heads(links, is_ambiguous, tail, heads)
    return np.where(heads < 0, np.arange(len(heads)), heads)


@kernel
def _find_heads(links: Links, is_ambiguous: Flags, tail: Ints, heads: Links) -> None:
    for link in links:
        word, rhyme = link >> WORD_SHIFT, link >> RHYME_SHIFT & ID_MASK
        # If a head word has two pronunciations, a rhyme of unknown sound could belong to either.
        if link & 1 == PERFECT and (tail[rhyme] >= 0 or not is_ambiguous[word]):
            for member in (word, rhyme):
                if heads[member] < 0:
                    heads[member] = word


def _tags(links: Links, family: Ints, features: WordFeatures) -> Links:
    """Words that share a tag may rhyme. Tags are families, last words and possible tails."""
    count = len(family)
    own = np.arange(count) << WORD_SHIFT | family
    sounds = features.possible_tails[:, 0] << WORD_SHIFT | features.possible_tails[:, 1] + 2 * count
    same_word = np.arange(count) << WORD_SHIFT | features.last_word + count
    return sorted_once(np.concatenate([own, same_word, sounds, _heads_families(links, family)]), 0)


def _heads_families(links: Links, family: Ints) -> Links:
    """Each word with the other families whose words list it as a perfect rhyme."""
    found = np.empty(len(links), np.int64)
    return found[: _list_families(links, family, family.copy(), found)]


@kernel
def _list_families(links: Links, family: Ints, latest: Ints, found: Links) -> int:
    count = 0
    for link in links:
        word, rhyme = link >> WORD_SHIFT, link >> RHYME_SHIFT & ID_MASK
        if link & 1 == PERFECT and family[word] != family[rhyme] and family[word] != latest[rhyme]:
            latest[rhyme] = family[word]
            found[count] = rhyme << WORD_SHIFT | family[word]
            count += 1
    return count


@kernel
def _lower_word_first(links: Links) -> None:
    for index in range(len(links)):
        word, rhyme = links[index] >> WORD_SHIFT, links[index] >> RHYME_SHIFT & ID_MASK
        low, high = min(word, rhyme), max(word, rhyme)
        links[index] = low << WORD_SHIFT | high << RHYME_SHIFT | links[index] & 1


def _sort_links(
    links: Links, pool: Ints, family: Ints, is_phrase: Flags, sound: Ints, sound_size: Ints
) -> tuple[Links, Ints]:
    """Sort the links between families of one split into buckets by sound, kind and split."""
    sizes, slots = np.zeros(9 * len(sound_size), np.int64), np.full(len(links), -1, np.int32)
    _choose_slots(links, pool, family, is_phrase, sound, sound_size, slots, sizes)
    listed = np.empty(sizes.sum(), np.int64)
    _fill_slots(links, slots, np.cumsum(sizes) - sizes, listed)
    return listed, sizes


@kernel
def _choose_slots(
    links: Links,
    pool: Ints,
    family: Ints,
    is_phrase: Flags,
    sound: Ints,
    sound_size: Ints,
    slots: Ints,
    sizes: Ints,
) -> None:
    for index in range(len(links)):
        a, b = links[index] >> WORD_SHIFT, links[index] >> RHYME_SHIFT & ID_MASK
        if pool[a] == pool[b] and family[a] != family[b]:
            larger = sound[a] if sound_size[sound[a]] >= sound_size[sound[b]] else sound[b]
            kind = MULTI_WORD if is_phrase[a] or is_phrase[b] else links[index] & NEAR
            slots[index] = (larger * 3 + kind) * 3 + pool[a]
            sizes[slots[index]] += 1


@kernel
def _fill_slots(links: Links, slots: Ints, places: Ints, listed: Links) -> None:
    for index in range(len(links)):
        if slots[index] >= 0:
            listed[places[slots[index]]] = links[index]
            places[slots[index]] += 1
