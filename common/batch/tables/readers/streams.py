"""Opens a source as bytes or as text."""

import bz2
import codecs
import gzip
import io
import lzma
import re
import zipfile
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, ExitStack, contextmanager, suppress
from functools import partial
from itertools import chain, dropwhile, islice
from typing import IO, Any

import pyarrow as pa

from ....errors import InputError
from ...storage.paths import open_bytes
from .byte_window import LONGEST_ROW, ByteWindow
from .sources import Source

TOO_LONG = f"the row is longer than the limit of {LONGEST_ROW:,} characters"
HEAD_BYTES = 1 << 22  # enough to tell the encoding of a file's first rows
_STEP = 1 << 14  # bytes
_SHIFTS = re.compile(rb"[\0\x1b]|~\{")  # UTF-16, ISO 2022 and HZ can pass for ASCII.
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


def detect_encoding(source: Source, within: int | None = None) -> str:
    """`within` is how many bytes to look through, if not all."""
    with _unpacked(source) as file:
        blocks = islice(iter(partial(file.read, _STEP), b""), within and within // _STEP)
        first = next(blocks, b"")
        # Plain ASCII fits most encodings, so the sample starts where the file has more.
        telling = dropwhile(bytes.isascii, chain([first], blocks))
        sample = b"".join(islice(telling, 2)) or first
    # chardet agrees on these, but first loads models that take as long as scoring 300 songs.
    with suppress(UnicodeDecodeError):
        codecs.utf_8_decode(sample, "strict", len(sample) < 2 * _STEP)
        if not _SHIFTS.search(sample):
            return "utf-8-sig" if sample.startswith(codecs.BOM_UTF8) else "utf-8"
    import chardet

    found = chardet.detect(sample, prefer_superset=True, exclude_encodings=["utf-7"])
    return found["encoding"] or "utf-8"


def is_utf8(encoding: str) -> bool:
    return codecs.lookup(encoding).name in ("utf-8", "utf-8-sig")


@contextmanager
def open_utf8(source: Source, encoding: str) -> Iterator[ByteWindow]:
    if is_utf8(encoding):
        with _unpacked(source) as file:
            yield ByteWindow(file.read)
    else:
        with open_text(source, encoding) as text:
            errors = "surrogatepass"
            yield ByteWindow(lambda size: text.read(size).encode(errors=errors), 0, errors)


@contextmanager
def open_text(source: Source, encoding: str) -> Iterator[IO[str]]:
    """Every kind of line ending reads as `\\n`."""
    with _unpacked(source) as file:
        try:
            yield io.TextIOWrapper(file, encoding, errors="surrogateescape")
        except UnicodeError as error:
            raise InputError(f"{source.name} is not whole {encoding} text: {error}") from None


def whole_lines(text: IO[str]) -> Iterator[str]:
    """A line past the limit is cut to just over it."""
    line = (rest := text.readline(LONGEST_ROW + 1)).removeprefix("\ufeff")
    while line:
        yield line
        while len(rest) >= LONGEST_ROW and not rest.endswith("\n"):
            rest = text.readline(LONGEST_ROW)
        line = rest = text.readline(LONGEST_ROW + 1)
