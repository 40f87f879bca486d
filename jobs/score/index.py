"""Finds a record by a hash, at a cost that hardly grows with the number of records.

The index is a folder of files that never change, each sorted by hash, and each holding only hashes
that start with the hex digits of its prefix. New files have no prefix. Where a prefix has too many
files they are merged, and where that makes too large a file it is split by one more digit.

The index gives only hints: a record repeats its hash and has a checksum. So a lookup checks no
file, and damage can only cause a song to be scored again.
"""

import os
import re
import time
import zlib
from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from itertools import count
from pathlib import Path
from typing import NamedTuple

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray

from ...common.batch.storage.paths import (
    children,
    fingerprint,
    is_local,
    read_bytes,
    remove,
    write_bytes,
)
from ...common.runtime.cache import cache_folder
from .spec import INDEX_ENTRIES

# Three rows. A segment is a file of records, named by the time in nanoseconds when it was written.
# A place is a record's offset in it, times 2**32, plus its size.
Entries = NDArray[np.uint64]
KEY, SEGMENT, PLACE = range(3)
_NAME = re.compile(r"x([0-9a-f]{0,8})-([0-9a-f]{16})-(\d+)-([0-9a-f]{8})")
_MOST_FILES = 4  # with one prefix
_mapped: dict[tuple[Path, int], Entries] = {}  # the files of this process's latest lookup


class _File(NamedTuple):
    name: str
    prefix: str
    newest: int  # of its segments
    entries: int
    checksum: int


def _files(folder: str) -> list[_File]:
    """The newest first."""
    names = filter(None, map(_NAME.fullmatch, children(folder)))
    files = (_File(n[0], n[1], int(n[2], 16), int(n[3]), int(n[4], 16)) for n in names)
    return sorted(files, key=lambda file: (len(file.prefix), -file.newest))


def _bounds(keys: NDArray[np.uint64], prefix: str) -> slice:
    """Where sorted keys start with the prefix."""
    first, last = (np.uint64(int(prefix.ljust(16, digit), 16)) for digit in "0f")
    return slice(keys.searchsorted(first), keys.searchsorted(last, "right"))


def find(folder: str, keys: NDArray[np.uint64]) -> Entries:
    """An entry for each key. Its segment is 0 if there is none."""
    global _mapped
    order, mapped = np.argsort(keys), {}
    found = np.zeros((3, len(keys)), np.uint64)
    found[KEY] = keys[order]
    files = _files(folder)
    here = Path(folder) if is_local(folder) else _copied(folder, files)
    for file in files:
        with suppress(FileNotFoundError):  # Another run has merged it.
            name = here / file.name, (here / file.name).stat().st_size
            if name[1] != 24 * file.entries:
                continue
            entries = mapped[name] = _mapped[name] if name in _mapped else _map(name[0])
            own = found[:, _bounds(found[KEY], file.prefix)]
            rows = np.minimum(entries[KEY].searchsorted(own[KEY]), file.entries - 1)
            is_hit = (entries[KEY, rows] == own[KEY]) & (own[SEGMENT] == 0)
            own[:, is_hit] = entries[:, rows[is_hit]]
    _mapped = mapped
    return found[:, np.argsort(order)]


def _map(path: Path) -> Entries:
    # Windows would not let another process delete a file that this one has mapped.
    with (pa.OSFile if os.name == "nt" else pa.memory_map)(str(path)) as file:
        return np.frombuffer(file.read_buffer(), "<u8").reshape(3, -1)


def _copied(folder: str, files: list[_File]) -> Path:
    """A remote index is kept on this machine, to be memory-mapped."""
    here = cache_folder() / "scores" / fingerprint(folder)
    for name in set(children(here.as_posix())) - {file.name for file in files}:
        if _NAME.fullmatch(name):
            remove((here / name).as_posix())
    for file in files:
        with suppress(FileNotFoundError):
            if not (here / file.name).exists():
                content = read_bytes(f"{folder}/{file.name}")
                write_bytes((here / file.name).as_posix(), content, durable=False)
    return here


def drop_old_copies(seconds: float) -> None:
    for copy in cache_folder().glob("scores/*/*"):
        with suppress(FileNotFoundError):
            if time.time() - copy.stat().st_mtime > seconds:
                copy.unlink()


def add(folder: str, entries: Entries, prefix: str = "") -> list[str]:
    """Of entries with one key, the newest stays. Returns the names of the files written."""
    entries = entries[:, np.argsort(entries[KEY])]
    starts = np.flatnonzero(np.append(True, entries[KEY, 1:] != entries[KEY, :-1]))
    if len(starts) < entries.shape[1]:
        newest = np.maximum.reduceat(entries[SEGMENT], starts)
        entries = entries[
            :, entries[SEGMENT] == newest.repeat(np.diff(starts, append=len(entries.T)))
        ]
    names = []
    digits = [""] if entries.shape[1] <= INDEX_ENTRIES else "0123456789abcdef"
    for longer in (prefix + digit for digit in digits):
        if (own := entries[:, _bounds(entries[KEY], longer)]).size:
            content = own.astype("<u8").tobytes()
            size, checksum = own.shape[1], zlib.crc32(content)
            names.append(f"x{longer}-{own[SEGMENT].max():016x}-{size}-{checksum:08x}")
            write_bytes(f"{folder}/{names[-1]}", content, durable=False)
    return names


def tidy(folder: str, oldest: int) -> None:
    """Merge files where there are too many, and forget the segments before `oldest`."""
    for digits in count():
        files, by_prefix = _files(folder), defaultdict(list)
        if not files or len(files[-1].prefix) < digits:
            return
        for file in (file for file in reversed(files) if len(file.prefix) == digits):
            if file.newest < oldest:
                remove(f"{folder}/{file.name}")
            else:
                by_prefix[file.prefix].append(file)
        for own in by_prefix.values():
            for batch in _batches(own) if len(own) > _MOST_FILES else ():
                _merge(folder, batch, oldest)


def _batches(files: list[_File]) -> Iterator[list[_File]]:
    batch: list[_File] = []
    for file in files:
        batch.append(file)
        if sum(one.entries for one in batch) > 2 * INDEX_ENTRIES or file is files[-1]:
            yield batch
            batch = []


def _merge(folder: str, files: list[_File], oldest: int) -> None:
    kept = [np.zeros((3, 0), np.uint64)]
    for file in files:
        with suppress(FileNotFoundError):
            content = read_bytes(f"{folder}/{file.name}")
            if (len(content), zlib.crc32(content)) == (24 * file.entries, file.checksum):
                entries = np.frombuffer(content, "<u8").reshape(3, -1)
                kept.append(entries[:, entries[SEGMENT] >= oldest])
    written = add(folder, np.hstack(kept), files[0].prefix)
    for name in {file.name for file in files}.difference(written):
        remove(f"{folder}/{name}")
