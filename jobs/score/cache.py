"""Scores kept under the hash of their lyrics, so that a song is scored once.

Each part that scores leaves a segment: the records of its new songs, and again of those that it
found in a segment past half its life. `index` tells where a song's record is. Segments past their
life are deleted. So the cache holds the songs of recent runs about twice at most, and nothing else.
"""

import hashlib
import re
import secrets
import time
import zlib
from collections.abc import Iterator, Sequence
from itertools import pairwise
from pathlib import Path

import numpy as np

from ...common.batch.job.job import Context, Counts, Json
from ...common.batch.storage.paths import children, is_local, remove, state_of, write_bytes
from ...common.batch.storage.ranges import read_ranges
from ...common.batch.tables.batches import load_each, sealing
from ...common.learning import models
from ...common.lyrics.features.version import engine_version
from ...common.runtime.cache import digest_files, digest_versions
from . import index, records
from .index import PLACE, SEGMENT, Entries
from .spec import ScoreSpec

_FORMAT = 2
_NEW_ENTRIES = "entries"
_SEGMENT_NAME = re.compile("[0-9a-f]{16}")
_HASH_BYTES, _CHECKSUM_BYTES = 16, 4
# Records that lie this close are read together, on a disk and on S3.
_LOCAL_GAP, _REMOTE_GAP = 1 << 14, 1 << 19
_SONGS_WORTH_A_REQUEST, _FREE_REQUESTS = 8, 32


def hash_lyrics(lyrics: Sequence[bytes]) -> list[bytes]:
    return [hashlib.sha256(text).digest()[:_HASH_BYTES] for text in lyrics]


def _keys(hashes: Sequence[bytes]) -> Entries:
    return np.frombuffer(b"".join(hashes), "<u8")[::2]


def _folder(spec: ScoreSpec, context: Context) -> str:
    """It is named by all that can change a score, and so outlives edits to other code."""
    readers = ["user_lexicon.py"] * bool(spec.lexicon)
    readers += ["rhyme_model.py", "onnx_session.py"] * bool(spec.rhyme_model)
    files = [Path(records.__file__), *map(Path(models.__file__).with_name, readers)]
    code = engine_version(spec.cjk), digest_files(files)
    own = [place and state_of(place) for place in (spec.lexicon, spec.rhyme_model)]
    runtime = spec.rhyme_model and digest_versions("onnxruntime")
    return context.kept("scores", _FORMAT, code, runtime, spec.language, spec.detail, spec.cjk, own)


def _written_before(seconds: float) -> int:
    """The name of a segment of that age."""
    return max(time.time_ns() - int(seconds * 1e9), 1)


def write_segment(folder: str, songs: dict[bytes, bytes]) -> Entries:
    """Store records by their songs' hashes, and return their entries for the index."""
    bodies = list(map(bytes.__add__, songs, songs.values()))
    sealed = [zlib.crc32(body).to_bytes(_CHECKSUM_BYTES) + body for body in bodies]
    # Its last bits are random, for the sake of machines with coarse clocks.
    segment = time.time_ns() >> 24 << 24 | secrets.randbits(24)
    write_bytes(f"{folder}/segments/{segment:016x}", b"".join(sealed), durable=False)
    sizes = np.array(list(map(len, sealed)), np.uint64)
    places = (np.cumsum(sizes) - sizes) << 32 | sizes
    return np.stack([_keys(list(songs)), np.full(len(sizes), segment, np.uint64), places])


class ScoreCache:
    """What one part recalls and adds."""

    def __init__(self, spec: ScoreSpec, context: Context) -> None:
        self._folder, self._context = _folder(spec, context), context
        self._aging_before = _written_before(context.keep_seconds / 2)
        self.new: dict[bytes, bytes] = {}  # records by their songs' hashes
        if not is_local(self._folder):
            index.drop_old_copies(context.keep_seconds)

    def recall(self, hashes: Sequence[bytes]) -> dict[int, bytes]:
        """The records that are known, by their songs' positions."""
        entries, recalled = index.find(f"{self._folder}/index", _keys(hashes)), {}
        for song, segment, stored in self._read(entries):
            body = stored[_CHECKSUM_BYTES:]
            checksum = zlib.crc32(body).to_bytes(_CHECKSUM_BYTES)
            if stored.startswith(checksum) and body.startswith(hashes[song]):
                recalled[song] = body[_HASH_BYTES:]
                if segment < self._aging_before:
                    self.new[hashes[song]] = recalled[song]
        return recalled

    def _read(self, entries: Entries) -> Iterator[tuple[int, int, bytes]]:
        """For each song that has an entry: its position, its segment and the bytes at its place."""
        order = np.lexsort((entries[PLACE], entries[SEGMENT]))
        order = order[entries[SEGMENT, order] != 0]
        segments, places = entries[SEGMENT, order], entries[PLACE, order]
        starts, ends = places >> 32, (places >> 32) + (places & 0xFFFF_FFFF)
        gap = _LOCAL_GAP if is_local(self._folder) else _REMOTE_GAP
        is_apart = (segments[1:] != segments[:-1]) | (starts[1:] > ends[:-1] + gap)
        runs = list(pairwise([0, *(np.flatnonzero(is_apart) + 1).tolist(), len(order)]))
        if not is_local(self._folder) and len(runs) > _FREE_REQUESTS:
            # A few songs are scored sooner than fetched.
            runs = [(first, end) for first, end in runs if end - first >= _SONGS_WORTH_A_REQUEST]
        rows = list(zip(*(one.tolist() for one in (order, segments, starts, ends)), strict=True))
        groups = [rows[first:end] for first, end in runs if first < end]
        ranges = [(f"{self._folder}/segments/{g[0][1]:016x}", g[0][2], g[-1][3]) for g in groups]
        for group, (_, base, _), content in zip(groups, ranges, read_ranges(ranges), strict=True):
            for song, segment, start, end in group:
                yield song, segment, content[start - base : end - base]

    def save(self) -> None:
        """No lookup finds the segment before `remember`, which waits for the part's receipt."""
        if self.new:
            with sealing(self._context.file(_NEW_ENTRIES)) as file:
                file.write(write_segment(self._folder, self.new).astype("<u8").tobytes())


def remember(spec: ScoreSpec, part: Json, context: Context) -> Counts:
    """Add some parts' segments to the index. One part of a run also deletes and merges files."""
    folder, songs = _folder(spec, context), 0
    if contents := list(load_each(context, part["parts"], _NEW_ENTRIES)):
        entries = np.hstack([np.frombuffer(one, "<u8").reshape(3, -1) for one in contents])
        index.add(f"{folder}/index", entries)
        songs = entries.shape[1]
    if part["tidy"]:
        oldest = _written_before(context.keep_seconds)
        index.tidy(f"{folder}/index", oldest)
        for name in filter(_SEGMENT_NAME.fullmatch, children(f"{folder}/segments")):
            if int(name, 16) < oldest:
                remove(f"{folder}/segments/{name}")
    return Counts(songs)
