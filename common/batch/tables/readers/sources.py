"""From the names that a user gives to the files that they stand for."""

import glob
import os
import re
import time
from collections.abc import Sequence
from pathlib import Path, PurePath
from typing import Any, NamedTuple
from urllib.parse import unquote

from ....errors import InputError, NotFoundError, RunError
from ...storage.paths import (
    children,
    exists,
    file_info,
    files_under,
    filesystem,
    is_folder,
    is_local,
    stamp,
    to_path,
)
from ..writers.destination import FOLDER_ROWS, MANIFEST, UNFINISHED, is_rejects_name

TABLE_ENDINGS = (".csv", ".tsv", ".tab")
JSON_ENDINGS = (".json", ".jsonl", ".ndjson")
SONG_ENDINGS = (
    ".txt",
    ".lrc",
    ".srt",
    ".vtt",
    ".cho",
    ".chordpro",
    ".chopro",
    ".chord",
    ".crd",
    ".pro",
)
ENDINGS = (*TABLE_ENDINGS, *JSON_ENDINGS, ".parquet", ".xlsx", *SONG_ENDINGS)
COMPRESSIONS = (".gz", ".bz2", ".xz", ".zst", ".zip")
_MANIFEST_WAIT_SECONDS = 20
_NO_PARTITION = "__HIVE_DEFAULT_PARTITION__"


class Source(NamedTuple):
    place: str
    name: str  # below the folder that all the sources share
    size: int
    stamp: str
    named: bool  # given by name, not found in a folder or by a pattern

    @property
    def endings(self) -> tuple[str, str]:
        return split_endings(self.place)

    def parquet_header(self, stored: Sequence[str]) -> tuple[list[str], dict[str, str | None]]:
        """The columns less pandas' row numbers, and those that only the folders' names hold."""
        partition: dict[str, str | None] = {}
        for folder in () if self.named else PurePath(self.place).parents:
            name, _, value = map(unquote, folder.name.partition("="))
            if "=" not in folder.name:
                break
            if name not in stored:
                partition = {name: None if value == _NO_PARTITION else value} | partition
        return [name for name in stored if "__index_level_" not in name], partition

    def check_unchanged(self) -> None:
        if stamp(_info(self.place)) != self.stamp:
            raise RunError(
                f"{self.name} changed during the run: run it again once the file is whole"
            )


def split_endings(place: str) -> tuple[str, str]:
    """The endings that name the format and the compression; either may be empty."""
    path = Path(place.lower())
    if path.suffix in COMPRESSIONS:
        return path.with_suffix("").suffix, path.suffix
    return path.suffix, ""


def find_sources(places: Sequence[str]) -> list[Source]:
    found: dict[str, tuple[dict[str, Any], bool]] = {}
    for place in places:
        for file, info in _expand(place).items():
            found.setdefault(file, (info, file == place))
    shared = os.path.commonprefix(list(found))  # noqa: RUF071 - URLs too; cut at a slash below
    start = shared.rfind("/") + 1
    return [
        Source(file, _printable(file[start:]), info["size"], stamp(info), named)
        for file, (info, named) in found.items()
    ]


def _printable(name: str) -> str:
    return name.encode(errors="surrogateescape").decode(errors="replace")


def _info(place: str) -> dict[str, Any]:
    try:
        return file_info(place)
    except (FileNotFoundError, NotADirectoryError):
        raise NotFoundError(f"{place} does not exist: check the path") from None


def _expand(place: str) -> dict[str, dict[str, Any]]:
    if glob.has_magic(place) and not exists(place):
        matches = (
            # pathlib takes no absolute patterns.
            map(to_path, glob.glob(place, recursive=True))  # noqa: PTH207
            if is_local(place)
            else [f"s3://{match}" for match in filesystem(place).glob(place)]
        )
        found = [file for match in matches for file in _files_in(match)]
        if not found:
            raise NotFoundError(f"no file that can be read matches {place}: check the pattern")
    elif (info := _info(place))["type"] == "directory":
        if not (found := _files_in(place)):
            raise InputError(f"{place} holds no file ending in {', '.join(ENDINGS)}")
    elif info["type"] != "file":
        raise InputError(f"{place} is a pipe or a device: save its content as a file first")
    elif not _is_readable(place):
        raise InputError(f"cannot tell how to read {place}: save it as {', '.join(ENDINGS)}")
    else:
        return {place: info}
    return {file: _info(file) for file in sorted(set(found), key=_natural_order)}


def _is_readable(place: str) -> bool:
    ending, compression = split_endings(place)
    return ending in ENDINGS and not (compression and ending in (".parquet", ".xlsx"))


def _files_in(place: str) -> list[str]:
    below = [""]
    if is_folder(place):
        _await_whole(place)
        below = _walk(place) if is_local(place) else [f"/{name}" for name in files_under(place)]
    return [
        file
        for path in below
        if not re.search(r"/(?:\.|~\$|__MACOSX/)", path)
        and _is_readable(file := place + path)
        and not (file.endswith("/" + MANIFEST) or is_rejects_name(file))
    ]


def _walk(folder: str) -> list[str]:
    def refuse(error: OSError) -> None:
        raise InputError(f"cannot list {error.filename}: {error.strerror}")

    found, seen = [], set()
    for parent, folders, names in os.walk(folder, onerror=refuse, followlinks=True):
        if (real := os.path.realpath(parent)) in seen:
            folders.clear()
            continue
        seen.add(real)
        folders[:] = sorted(name for name in folders if not name.startswith("."))
        found += [Path(parent, name).as_posix()[len(folder) :] for name in names]
    return found


def _await_whole(folder: str) -> None:
    """An object store cannot rename a folder, so ours is whole only once it has its manifest."""
    deadline = time.monotonic() + _MANIFEST_WAIT_SECONDS
    while UNFINISHED in (names := children(folder)) or (
        not is_local(folder) and FOLDER_ROWS in names and MANIFEST not in names
    ):
        if time.monotonic() > deadline:
            raise InputError(f"{folder} is unfinished: run the command that writes it again")
        time.sleep(0.5)


def _natural_order(place: str) -> list[tuple[str, int, str]]:
    return [(text, len(digits), digits) for text, digits in re.findall(r"(\D*)(\d*)", place)]
