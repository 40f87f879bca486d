"""Where an output may go. No user's file is ever in the way."""

import os
import re
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from typing import Literal, NamedTuple

from ....errors import InputError
from ...storage.paths import (
    children,
    exists,
    is_draft,
    is_file,
    is_folder,
    is_local,
    name_of,
    open_bytes,
)
from ...storage.records import Record

MANIFEST, FOLDER_ROWS, FOLDER_REJECTS = "_manifest.json", "part-versemill.parquet", "_rejected.csv"
FOLDER_PICTURE = "_confusion.png"
UNFINISHED = "versemill-unfinished"  # in a folder, while several of its files are replaced
_ROWS_NAME = re.compile(r"part-versemill(-\d{6})?\.parquet")
REJECTS_HEADER = b'"file","line","id","reason","text"'
_REJECTS_ENDING = ".rejected.csv"
WRITTEN_ENDINGS = (".csv", ".tsv", ".jsonl", ".parquet", ".xlsx", ".csv.gz", ".tsv.gz", ".jsonl.gz")
LITTER = (".DS_Store", "Thumbs.db")


class Manifest(Record):
    written_by: Literal["versemill"]
    rows_written: int
    rows_rejected: int
    files: list[str]
    summary: dict[str, dict[str, int]] | None = None


class Destination(NamedTuple):
    rows: str
    rejects: str
    ending: str
    manifest: str | None  # only a folder has one

    @property
    def folder(self) -> str:
        return self.rows.rpartition("/")[0]

    def row_files(self) -> list[str]:
        """Those that are there now, in order. A large folder has several."""
        if not self.manifest:
            return list(filter(exists, [self.rows]))
        return [f"{self.folder}/{name}" for name in filter(is_rows_name, children(self.folder))]

    @property
    def picture(self) -> str:
        """Where `evaluate` draws."""
        if self.manifest:
            return self.manifest.removesuffix(MANIFEST) + FOLDER_PICTURE
        return self.rejects.removesuffix(_REJECTS_ENDING) + ".confusion.png"


def piece_name(number: int) -> str:
    return f"part-versemill-{number:06}.parquet"


def is_rows_name(name: str) -> bool:
    return bool(_ROWS_NAME.fullmatch(name))


def output_of(place: str) -> str:
    """The output folder whose rows a file holds, or else the file."""
    folder, _, name = place.rpartition("/")
    return folder if is_rows_name(name) else place


def is_rejects_name(place: str) -> bool:
    return place.endswith((_REJECTS_ENDING, "/" + FOLDER_REJECTS))


def destination(out: str) -> Destination:
    name = name_of(out).lower()
    ending = next((ending for ending in WRITTEN_ENDINGS if name.endswith(ending)), None)
    if ending:
        return Destination(out, out[: -len(ending)] + _REJECTS_ENDING, ending, None)
    suffix = Path(name).suffix
    if suffix[1:].isalnum() and not suffix[1:].isdigit() and not is_folder(out):
        raise InputError(
            f"cannot write {suffix} files: end OUT in {', '.join(WRITTEN_ENDINGS)}, "
            "or in nothing for a folder"
        )
    rows, rejects, manifest = (f"{out}/{name}" for name in (FOLDER_ROWS, FOLDER_REJECTS, MANIFEST))
    return Destination(rows, rejects, ".parquet", manifest)


def check_spares(out: str, inputs: Iterable[str]) -> None:
    places = list(filter(exists, [out]))
    with suppress(InputError):  # An output that is no table has no files beside it.
        target = destination(out)
        places += [*filter(exists, [target.rejects]), *target.row_files()]
    written = set(map(_identity, places))
    for place in inputs if written else ():
        if _identity(place) in written:
            raise InputError(f"writing {out} would replace the input {place}: choose another OUT")


def check_destination(out: str, inputs: Iterable[str]) -> Destination:
    target = destination(out)
    check_spares(out, inputs)
    if target.manifest is None:
        if is_folder(out):
            raise InputError(f"{out} is a folder: choose another OUT")
    elif is_file(out):
        raise InputError(f"{out} is a file, but a name with no ending means a folder: add one")
    elif strange := _strange_files(out):
        raise InputError(f"{out} holds files that are not ours ({strange[0]}): choose another OUT")
    if exists(target.rejects) and not _is_our_rejects(target.rejects):
        raise InputError(f"{target.rejects} is needed for rejected rows: move it or change OUT")
    if is_local(out):
        check_writable(target.rows)
    return target


def _identity(place: str) -> object:
    """Equal for two names of one file, through links or in another letter case."""
    if is_local(place) and Path(place).exists():
        status = Path(place).stat()
        return status.st_dev, status.st_ino
    return place


def _strange_files(folder: str) -> list[str]:
    names = [name for name in children(folder) if not (is_draft(name) or name in LITTER)]
    ours = [FOLDER_REJECTS, FOLDER_PICTURE, UNFINISHED]
    if MANIFEST in names and Manifest.load(f"{folder}/{MANIFEST}"):
        ours.append(MANIFEST)
    return [name for name in names if not (name in ours or is_rows_name(name))]


def _is_our_rejects(place: str) -> bool:
    if not is_file(place):
        return False
    with open_bytes(place) as file:
        return file.read(len(REJECTS_HEADER)) == REJECTS_HEADER


def check_writable(place: str) -> None:
    path = Path(place).resolve()
    if path.exists() and not (path.is_file() and os.access(path, os.W_OK)):
        raise InputError(f"{place} cannot be replaced: choose another OUT")
    folder = next(parent for parent in path.parents if parent.exists())
    if not (folder.is_dir() and os.access(folder, os.W_OK)):
        raise InputError(f"cannot write into {folder}: choose another OUT")
