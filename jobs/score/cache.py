"""Scores kept under the hash of their lyrics, so that a song is scored once.

The cache is a folder of segments: Arrow files sorted by hash, which never change. A run adds its
new songs, and again those that it found in a segment past half its life. Segments past their life
are deleted. So the folder holds the songs of recent runs about twice at most, and nothing else.
"""

import hashlib
import os
import re
import time
import zlib
from collections.abc import Sequence
from contextlib import suppress
from functools import cached_property, lru_cache
from pathlib import Path

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray

from ...common.batch.job.job import Context, Counts, Json
from ...common.batch.storage.paths import (
    children,
    is_local,
    name_of,
    read_bytes,
    remove,
    state_of,
    write_bytes,
)
from ...common.batch.tables.batches import load_table
from ...common.learning.models import onnx_session, rhyme_model, user_lexicon
from ...common.lyrics.features.version import engine_version
from ...common.runtime.cache import cache_folder, digest_files, digest_versions
from . import arrow_columns
from .spec import ScoreSpec

TO_REMEMBER = "new.parquet"
HASH = ["hash_high", "hash_low"]
_NAME = re.compile(r"v1-(?P<time>\d+)-(?P<size>\d+)-(?P<checksum>[0-9a-f]{8})\.arrow")
_SMALL_BYTES, _MOST_SMALL = 1 << 20, 16
Hashes = NDArray[np.uint64]  # two columns


def hash_lyrics(lyrics: Sequence[bytes]) -> Hashes:
    digests = b"".join(hashlib.sha256(text).digest()[:16] for text in lyrics)
    return np.frombuffer(digests, "<u8").reshape(-1, 2)


def _folder(spec: ScoreSpec, context: Context) -> str:
    """It is named by all that can change a score, and so outlives edits to other code."""
    readers = [arrow_columns] + [user_lexicon] * bool(spec.lexicon)
    readers += [rhyme_model, onnx_session] * bool(spec.rhyme_model)
    code = engine_version(spec.cjk), digest_files(Path(str(one.__file__)) for one in readers)
    own = [place and state_of(place) for place in (spec.lexicon, spec.rhyme_model)]
    runtime = spec.rhyme_model and digest_versions("onnxruntime")
    return context.kept("scores", code, runtime, spec.language, spec.detail, spec.cjk, own)


def _segment_names(folder: str) -> list[re.Match[str]]:
    """The newest first."""
    return list(filter(None, map(_NAME.fullmatch, reversed(children(folder)))))


class _Segment:
    def __init__(self, path: Path) -> None:
        # Windows would not let another process delete a file that this one has mapped.
        with (pa.OSFile if os.name == "nt" else pa.memory_map)(str(path)) as file:
            self._bytes = file.read_buffer()
        self._checksum = path.stem.rpartition("-")[2]

    @cached_property
    def table(self) -> pa.Table | None:
        if f"{zlib.crc32(self._bytes):08x}" != self._checksum:
            return None
        return pa.ipc.open_file(self._bytes).read_all()

    def find(self, hashes: Hashes) -> tuple[NDArray[np.bool_], pa.Table]:
        assert self.table is not None
        high, low = (self.table[name].to_numpy() for name in HASH)
        rows = np.minimum(np.searchsorted(high, hashes[:, 0]), len(high) - 1)
        found = (high[rows] == hashes[:, 0]) & (low[rows] == hashes[:, 1])
        return found, self.table.take(rows[found]) if found.any() else self.table[:0]


@lru_cache(maxsize=4096)
def _open(path: Path, stamp: tuple[int, int]) -> _Segment:
    """`stamp` makes a file that has changed since it was opened be checked again."""
    return _Segment(path)


def _load(folder: str, name: str) -> _Segment | None:
    """None for one that another run has just deleted, or that is damaged: it is scored again."""
    stored = f"{folder}/{name}"
    # Segments of a remote store are copied to this machine, to be memory-mapped.
    path = Path(stored) if is_local(stored) else cache_folder() / "scores" / name_of(folder) / name
    try:
        if not (is_local(stored) or path.exists()):
            write_bytes(str(path), read_bytes(stored), durable=False)
        status = path.stat()
        segment = _open(path, (status.st_size, status.st_ctime_ns))
    except FileNotFoundError:
        return None
    if segment.table is None:
        remove(stored)
        remove(str(path))
        return None
    return segment


class ScoreCache:
    def __init__(self, spec: ScoreSpec, context: Context) -> None:
        self._folder = _folder(spec, context)
        self._names = _segment_names(self._folder)
        self._aging_before = time.time() - context.keep_seconds / 2
        if not is_local(self._folder):
            _drop_old_copies(context.keep_seconds)

    def recall(self, hashes: Hashes) -> list[tuple[NDArray[np.intp], pa.Table, bool]]:
        """Per segment that knows some: their positions, their scores, and whether it is old."""
        recalled, wanted = [], np.arange(len(hashes))
        for name in self._names:
            if len(wanted) and (segment := _load(self._folder, name[0])):
                found, scores = segment.find(hashes[wanted])
                if len(scores):
                    recalled.append((wanted[found], scores, int(name["time"]) < self._aging_before))
                    wanted = wanted[~found]
        return recalled


def _drop_old_copies(seconds: float) -> None:
    for copy in cache_folder().glob("scores/*/*.arrow"):
        with suppress(FileNotFoundError):
            if time.time() - copy.stat().st_mtime > seconds:
                copy.unlink()


def remember(spec: ScoreSpec, part: Json, context: Context) -> Counts:
    """Write one segment. The part that tidies also merges small segments and deletes old ones."""
    folder, now = _folder(spec, context), time.time()
    tables = [load_table(context, key, TO_REMEMBER) for key in part["parts"]]
    names = _segment_names(folder) if part["tidy"] else []
    old = [name[0] for name in names if now - int(name["time"]) > context.keep_seconds]
    small = [name[0] for name in names if int(name["size"]) < _SMALL_BYTES and name[0] not in old]
    merged = small if len(small) >= _MOST_SMALL else []
    segments = filter(None, (_load(folder, name) for name in merged))
    rows = sum(map(len, tables))
    if tables := tables + [segment.table for segment in segments]:
        table = pa.concat_tables(table.cast(tables[0].schema) for table in tables)
        _, firsts = np.unique(table[HASH[0]].to_numpy(), return_index=True)
        stream = pa.BufferOutputStream()
        with pa.ipc.new_file(stream, table.schema) as writer:
            writer.write_table(table.take(firsts).combine_chunks())
        content = stream.getvalue()
        write_bytes(
            f"{folder}/v1-{now:.0f}-{len(content)}-{zlib.crc32(content):08x}.arrow", content
        )
    for name in old + merged:
        remove(f"{folder}/{name}")
    return Counts(rows)
