"""What is kept of a song's words for finding its duplicates: hashes of its phrases."""

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from ..lyrics.text.songs import offsets
from ..runtime.arrays import Array
from ..runtime.kernel import Ints, kernel

KEY_BITS = 48
_PHRASE_WORDS, _KEY_WORDS = 3, 5
_FEWEST_KEYS, _PHRASES_PER_KEY = 24, 8
_SONGS_AT_ONCE = 500  # A song's number must fit in the bits beside a key.
_FNV_PRIME, MIXER = np.uint64(0x100000001B3), np.uint64(0x9E3779B97F4A7C15)
_IN_WORD = np.array([code > 127 or chr(code).isalnum() for code in range(256)])
_APOSTROPHE = ord("'")
_FIRST_CJK, _LAST_CJK = 0xE3, 0xE9  # The first bytes of kana and Han, each of which is a word.
SCHEMA = pa.schema({"phrases": pa.list_(pa.uint32()), "keys": pa.list_(pa.uint64())})


def fingerprints(words: pa.Array | pa.ChunkedArray) -> pa.Table:
    """A row for each song, given as its tokens with any ASCII punctuation or spaces between them.

    `phrases` are its distinct runs of three words, sorted. `keys` are a sample of its runs of five.
    """
    texts = pa.chunked_array(words).cast(pa.large_string()).fill_null("").combine_chunks()
    starts = range(0, len(texts), _SONGS_AT_ONCE)
    parts = [_fingerprints(texts[start : start + _SONGS_AT_ONCE]) for start in starts]
    return pa.Table.from_batches(parts, SCHEMA)


def text_hashes(phrases: pa.ListArray) -> Array:
    """For each song a number of 64 bits, which only songs with the same phrases share."""
    mixed = np.asarray(phrases.flatten()) * MIXER
    sums = np.cumsum(np.r_[np.uint64(0), mixed ^ (mixed >> np.uint64(32))], dtype=np.uint64)
    return np.diff(sums[offsets(np.asarray(phrases.value_lengths()))])


def _fingerprints(texts: pa.Array) -> pa.RecordBatch:
    words, counts = _hashed_words(_without_accents(texts))
    phrases, sizes = _distinct_runs(words, counts, _PHRASE_WORDS, 32)
    runs, run_counts = _distinct_runs(words, counts, _KEY_WORDS, KEY_BITS)
    # The smallest hashes are a sample that favours the same runs in every song.
    wanted = np.minimum(run_counts, np.maximum(run_counts // _PHRASES_PER_KEY, _FEWEST_KEYS))
    is_key = np.arange(len(runs)) < np.repeat(offsets(run_counts)[:-1] + wanted, run_counts)
    columns = [
        pa.ListArray.from_arrays(offsets(sizes), phrases.astype(np.uint32)),
        pa.ListArray.from_arrays(offsets(wanted), runs[is_key]),
    ]
    return pa.record_batch(columns, SCHEMA)


def _without_accents(texts: pa.Array) -> pa.Array:
    is_other = pc.invert(pc.string_is_ascii(texts))
    spread = pc.utf8_normalize(texts.filter(is_other), "NFD")
    bare = pc.replace_substring_regex(spread, "[\u0300-\u036f]", "")
    return pc.replace_with_mask(texts, is_other, bare)


def _hashed_words(texts: pa.Array) -> tuple[Array, Array]:
    """The hashes of all songs' words, and how many each song has."""
    _, starts, data = texts.buffers()
    bounds = np.frombuffer(starts, np.int64)[texts.offset :][: len(texts) + 1].copy()
    words = np.empty((bounds[-1] - bounds[0] + len(texts)) // 2 + 1, np.uint64)
    counts = np.zeros(len(texts), np.int64)
    _hash_words(np.frombuffer(data or b"", np.uint8).copy(), bounds, words, counts)
    return words[: counts.sum()], counts


@kernel
def _hash_words(text: Ints, bounds: Ints, words: Ints, counts: Ints) -> None:
    done = 0
    for song in range(len(counts)):
        word, first, end = np.uint64(0), done, bounds[song + 1]
        for at in range(bounds[song], end + 1):
            byte = np.int64(text[at]) if at < end else 0
            if byte == _APOSTROPHE:
                continue
            if word and (not _IN_WORD[byte] or _FIRST_CJK <= byte <= _LAST_CJK):
                words[done], word = word ^ (word >> np.uint64(29)), np.uint64(0)
                done += 1
            if _IN_WORD[byte]:
                word = (word ^ np.uint64(byte)) * _FNV_PRIME
        counts[song] = done - first


def _distinct_runs(words: Array, counts: Array, length: int, bits: int) -> tuple[Array, Array]:
    """Each song's runs of so many words as sorted hashes, and their number.

    A song with fewer words has one run.
    """
    both = np.empty(len(words), np.uint64)
    both = both[: _hash_runs(words, counts, length, bits, both)]
    both.sort()
    both = both[np.r_[True, both[1:] != both[:-1]][: len(both)]]
    firsts = np.arange(len(counts) + 1, dtype=np.uint64) << np.uint64(bits)
    return both & np.uint64((1 << bits) - 1), np.diff(both.searchsorted(firsts))


@kernel
def _hash_runs(words: Ints, counts: Ints, length: int, bits: int, found: Ints) -> int:
    """Write each run's song above so many bits of its hash, and return the number of runs."""
    first = done = 0
    for song in range(len(counts)):
        end = first + counts[song]
        for at in range(first + max(min(counts[song], length), 1) - 1, end):
            run = words[at] * MIXER
            for back in range(1, length):
                earlier = words[at - back] if at - back >= first else np.uint64(0)
                run = (run ^ (run >> np.uint64(32)) ^ earlier) * MIXER
            found[done] = np.uint64(song) << np.uint64(bits) | run >> np.uint64(64 - bits)
            done += 1
        first = end
    return done
