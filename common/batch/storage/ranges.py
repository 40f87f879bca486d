"""Stretches of files, read without what lies around them."""

from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import IO

from .paths import filesystem, is_local, open_bytes

Range = tuple[str, int, int]  # a path, the first byte and the one after the last
_READ_AHEAD = 4 << 20


def read_range(path: str, start: int, end: int) -> bytes:
    """Fewer bytes where the file ends sooner."""
    if not is_local(path):
        return bytes(filesystem(path).cat_file(path, start=start, end=end))
    with Path(path).open("rb") as file:
        end = min(end, file.seek(0, 2))
        return file.read(max(end - file.seek(start), 0))


def read_ranges(ranges: Sequence[Range]) -> list[bytes]:
    """All at once on S3. One that cannot be read gives no bytes."""
    if ranges and not is_local(ranges[0][0]):
        paths, starts, ends = map(list, zip(*ranges, strict=True))
        found = filesystem(ranges[0][0]).cat_ranges(paths, starts, ends, on_error="return")
        return [one if isinstance(one, bytes) else b"" for one in found]
    contents = [b""] * len(ranges)
    for number, one in enumerate(ranges):
        with suppress(OSError):
            contents[number] = read_range(*one)
    return contents


def open_seeking(path: str) -> IO[bytes]:
    """For a reader that jumps about. S3's default is to fetch 50 MB after each jump."""
    return (
        open_bytes(path) if is_local(path) else filesystem(path).open(path, block_size=_READ_AHEAD)
    )
