"""Opens a source as bytes or as text."""

import bz2
import gzip
import io
import lzma
import re
import zipfile
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, ExitStack, contextmanager
from functools import partial
from itertools import chain, dropwhile, islice
from typing import IO, Any

import pyarrow as pa

from ....errors import InputError
from ...storage.paths import open_bytes
from .sources import Source

LONGEST_ROW = 16_000_000  # characters
TOO_LONG = f"the row is longer than the limit of {LONGEST_ROW:,} characters"
_SAMPLE_BYTES = 1 << 15
UNDECODED = re.compile("[\ud800-\udfff]")  # What bytes that fit no character are read as.
NOT_DECODED = "bytes that do not fit the file's encoding: name it with --encoding"
OpenText = Callable[[], AbstractContextManager[IO[str]]]  # A reader may need to look ahead first.


def _only_member(file: IO[bytes]) -> IO[bytes]:
    archive = zipfile.ZipFile(file)
    names = [name for name in archive.namelist() if not re.search("/$|^__MACOSX/", name)]
    if len(names) != 1:
        raise zipfile.BadZipFile(f"it holds {len(names)} files, not one; unpack it first")
    return archive.open(names[0])


_UNPACKERS: dict[str, Any] = {
    ".gz": gzip.open,
    ".bz2": bz2.open,
    ".xz": lzma.open,
    ".zst": lambda file: io.BufferedReader(pa.CompressedInputStream(file, "zstd")),
    ".zip": _only_member,
}


@contextmanager
def _unpacked(source: Source) -> Iterator[IO[bytes]]:
    with ExitStack() as stack:
        file = stack.enter_context(open_bytes(source.place))
        unpack = _UNPACKERS.get(source.endings[1])
        yield stack.enter_context(unpack(file)) if unpack else file


def detect_encoding(source: Source) -> str:
    import chardet

    with _unpacked(source) as file:
        blocks: Iterator[bytes] = iter(partial(file.read, _SAMPLE_BYTES // 2), b"")
        first = next(blocks, b"")
        # Plain ASCII fits most encodings, so the sample starts where the file has more.
        telling = dropwhile(bytes.isascii, chain([first], blocks))
        sample = b"".join(islice(telling, 2)) or first
    found = chardet.detect(sample, prefer_superset=True, exclude_encodings=["utf-7"])
    return found["encoding"] or "utf-8"


@contextmanager
def open_text(source: Source, encoding: str) -> Iterator[IO[str]]:
    """Every kind of line ending reads as `\\n`."""
    with _unpacked(source) as file:
        try:
            yield io.TextIOWrapper(file, encoding, errors="surrogateescape")
        except UnicodeError as error:
            raise InputError(f"{source.name} is not whole {encoding} text: {error}") from None


def whole_lines(text: IO[str], size: int = 0) -> Iterator[str]:
    """Blocks of `size` characters and the rest of their last line; by default, single lines.

    A line past the limit is cut to just over it.
    """
    block = text.read(size) + (rest := text.readline(LONGEST_ROW + 1))
    block = block.removeprefix("\ufeff")
    while block:
        yield block
        while len(rest) >= LONGEST_ROW and not rest.endswith("\n"):
            rest = text.readline(LONGEST_ROW)
        block = text.read(size) + (rest := text.readline(LONGEST_ROW + 1))
