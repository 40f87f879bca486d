"""A short signature of a song's three-word phrases, from which two songs' overlap is estimated.

Broder's MinHash: under a random hash, two sets have the same least member as often as a member of
either is in both.
"""

import numpy as np
import pyarrow as pa

from ...common.runtime.arrays import Array
from ...common.runtime.kernel import Ints, kernel, step

HASHES = 127
_FACTORS = np.random.default_rng(0).integers(1 << 63, size=HASHES, dtype=np.uint64) * 2 + 1
_FNV_PRIME, _MIXER = np.uint64(0x100000001B3), np.uint64(0x9E3779B97F4A7C15)
_IN_WORD = np.array([code > 127 or chr(code).isalnum() or chr(code) == "'" for code in range(256)])


def minhash(texts: pa.ChunkedArray) -> Array:
    """Per text, `HASHES` numbers of 16 bits, and then how many distinct phrases it has."""
    _, offsets, data = texts.cast(pa.large_binary()).combine_chunks().buffers()
    bounds = np.frombuffer(offsets, np.int64)[: len(texts) + 1]
    signatures, most = np.zeros((len(texts), HASHES + 1), np.uint16), np.diff(bounds).max(initial=0)
    room = (
        np.empty(most // 2 + 1, np.uint64),
        np.empty(2 * most + 2, np.uint64),
        np.empty(HASHES, np.uint64),
    )
    _sign(np.frombuffer(data or b"", np.uint8), bounds, *room, signatures)
    return signatures


@kernel
def _sign(
    text: Ints, bounds: Ints, phrases: Ints, seen: Ints, least: Ints, signatures: Ints
) -> None:
    for song in range(len(signatures)):
        first = second = word = np.uint64(0)
        count, end = 0, bounds[song + 1]
        for at in range(bounds[song], end + 1):
            if at < end and _IN_WORD[text[at]]:
                word = (word ^ np.uint64(text[at])) * _FNV_PRIME
            elif word:
                phrase = (first * _MIXER + second) * _MIXER + word
                phrases[count] = phrase ^ (phrase >> np.uint64(32))
                count += first != 0
                first, second, word = second, word, np.uint64(0)
        count = _keep_distinct(phrases[:count], seen)
        for index in range(HASHES):
            least[index] = ~np.uint64(0)
        for phrase in phrases[:count]:
            for index in range(HASHES):
                least[index] = min(least[index], phrase * _FACTORS[index])
        for index in range(HASHES if count else 0):
            # The top bits of a minimum are mostly zeros.
            signatures[song, index] = (least[index] >> np.uint64(24)) & np.uint64(0xFFFF)
        signatures[song, HASHES] = min(count, 0xFFFF)


@step
def _keep_distinct(phrases: Ints, seen: Ints) -> int:
    """Move the distinct ones to the front, and count them. `seen` is room for a hash table."""
    count, slots = 0, 1
    while slots < 2 * len(phrases):
        slots *= 2
    for slot in range(slots):
        seen[slot] = 0
    for phrase in phrases:
        slot = int(np.int64(phrase)) & slots - 1
        while seen[slot] and seen[slot] != phrase:
            slot = slot + 1 & slots - 1
        phrases[count] = phrase
        count, seen[slot] = count + (seen[slot] != phrase), phrase
    return count
