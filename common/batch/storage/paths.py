"""Files by their paths. A path is absolute, or a URL such as `s3://bucket/key`.

As in fsspec, it is written with forward slashes on every system: `C:/songs/a.csv`.
"""

import glob
import hashlib
import json
import os
import re
import shutil
import stat
import tempfile
import time
import uuid
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path, PurePath
from typing import IO, Any, TypeVar

from ...errors import InputError, RunError, describe

_URL = re.compile(r"[a-zA-Z][a-zA-Z0-9+]+://")
_SCHEMES = ("s3://", "file://")
_UNFINISHED = ".versemill-unfinished"
_CONNECTIONS = 64
_SHARING_TRIES = 100 if os.name == "nt" else 0
Result = TypeVar("Result")


def is_local(path: str) -> bool:
    return not _URL.match(path)


def to_path(name: str | os.PathLike[str]) -> str:
    """Make a user's path mean the same in every process."""
    text = os.fspath(name).removeprefix("file://")
    if not text:
        raise InputError("a path is empty")
    if name == "-":
        raise InputError("- cannot mean standard input or output here: write ./- for a file")
    if is_local(text):
        absolute = os.path.abspath(Path(text).expanduser())  # noqa: PTH100 - keeps links as named
        return Path(absolute).as_posix()
    if not text.startswith(_SCHEMES):
        raise InputError(f"{text.partition(':')[0]} URLs are not supported: use a path or s3://")
    if "@" in text.split("/")[2] or re.search(r"\?[\w-]+=", text):
        raise InputError("a URL must hold no keys: set them in the environment (AWS_…) instead")
    return text.rstrip("/")


def name_of(path: str) -> str:
    return PurePath(path).name


def mirrored(path: str, folder: str) -> str:
    """Where a local path goes in a copy of this machine's folders under `folder`."""
    anchor, *names = PurePath(path).parts
    return "/".join(filter(None, [folder, re.sub(r"\W+", "", anchor), *names]))


def filesystem(path: str) -> Any:
    """fsspec is slow to import, so the functions below do without it for local paths."""
    import fsspec

    if is_local(path):
        return fsspec.filesystem("file")
    try:
        # Other machines change what a listing would show.
        return fsspec.filesystem(
            "s3", use_listings_cache=False, config_kwargs={"max_pool_connections": _CONNECTIONS}
        )
    except ImportError:
        raise InputError("S3 needs the s3 extra: install versemill[s3]") from None


@contextmanager
def reaching(what: str) -> Iterator[None]:
    """Turn the errors of a disk or of S3 into one that says what could not be used."""
    try:
        yield
    except Exception as error:
        if isinstance(error, OSError) or "botocore" in type(error).__module__:
            raise RunError(f"cannot use {what}: {describe(error)}") from error
        raise


def _once_free(action: Callable[[], Result]) -> Result:
    """Windows refuses to replace a file while another process reads it, and the reverse."""
    for _ in range(_SHARING_TRIES):
        with suppress(PermissionError):
            return action()
        time.sleep(0.02)
    return action()


def open_bytes(path: str) -> IO[bytes]:
    file: IO[bytes] = Path(path).open("rb") if is_local(path) else filesystem(path).open(path)  # noqa: SIM115
    return file


def read_bytes(path: str) -> bytes:
    if is_local(path):
        return _once_free(Path(path).read_bytes)
    return bytes(filesystem(path).cat_file(path))


def exists(path: str) -> bool:
    return Path(path).exists() if is_local(path) else bool(filesystem(path).exists(path))


def is_file(path: str) -> bool:
    return Path(path).is_file() if is_local(path) else bool(filesystem(path).isfile(path))


def is_folder(path: str) -> bool:
    return Path(path).is_dir() if is_local(path) else bool(filesystem(path).isdir(path))


def file_info(path: str) -> dict[str, Any]:
    """As fsspec's `info`: the `type` and `size`, and what `stamp` needs. Links are followed."""
    if not is_local(path):
        return dict(filesystem(path).info(path))
    status = Path(path).stat()
    kind = {stat.S_IFREG: "file", stat.S_IFDIR: "directory"}.get(stat.S_IFMT(status.st_mode))
    times = {"mtime": status.st_mtime, "created": status.st_ctime}
    return {"type": kind or "other", "size": status.st_size, **times}


def files_under(folder: str) -> dict[str, dict[str, Any]]:
    """The `file_info` of each file at any depth, by its path from the folder."""
    if not is_local(folder):
        start = len(folder.partition("://")[2]) + 1
        listed = filesystem(folder).find(folder, detail=True).items()
        return {path[start:]: info for path, info in listed if path[start:]}
    found = {}
    for parent, _, names in os.walk(folder):
        for path in (Path(parent, name).as_posix() for name in names):
            with suppress(FileNotFoundError):
                found[path[len(folder) + 1 :]] = file_info(path)
    return found


def children(path: str) -> list[str]:
    """The names in a folder; none if there is no such folder."""
    try:
        if is_local(path):
            return sorted(os.listdir(path))  # noqa: PTH208 - only the names are wanted
        found = filesystem(path).ls(path, detail=False)
    except (FileNotFoundError, NotADirectoryError):
        return []
    return sorted(name_of(entry) for entry in found if not entry.endswith("/"))


def remove(path: str) -> None:
    """Delete a file or a folder, if it is there."""
    with suppress(FileNotFoundError):
        if is_local(path):
            local = Path(path)
            shutil.rmtree(local) if local.is_dir() else _once_free(local.unlink)
        elif glob.has_magic(path):  # fsspec's `rm` would take the name for a pattern.
            for file in filesystem(path).find(path):
                filesystem(path).rm_file(file)
        else:
            filesystem(path).rm(path, recursive=True)


def fingerprint(value: object) -> str:
    return hashlib.sha256(json.dumps(value, sort_keys=True).encode()).hexdigest()[:32]


def stamp(info: Mapping[str, Any]) -> str:
    """Changes whenever a file does, even if its size and modification time are put back."""
    fields = ("ETag",) if "ETag" in info else ("size", "mtime", "created")
    return fingerprint([info.get(field) for field in fields])


def state_of(path: str) -> str:
    """Changes whenever a file does, or anything in a folder."""
    found = [file_info(path)] if is_file(path) else files_under(path).values()
    return fingerprint(sorted(map(stamp, found)))


@contextmanager
def whole(path: str, durable: bool = True) -> Iterator[Path]:
    """Give a local path to write. The file appears at `path` complete, or not at all."""
    if not is_local(path):
        with tempfile.TemporaryDirectory(prefix="versemill-") as folder:
            yield Path(folder, "file")
            filesystem(path).put_file(str(Path(folder, "file")), path)
        return
    target = Path(path).resolve()
    target.parent.mkdir(parents=True, exist_ok=True)
    draft = target.with_name(draft_name(target.name))
    try:
        yield draft
        if durable:
            with draft.open("rb+") as file:
                os.fsync(file.fileno())
        with suppress(FileNotFoundError):
            draft.chmod(target.stat().st_mode)  # A private file stays private.
        _once_free(lambda: draft.replace(target))
    finally:
        remove(str(draft))


def draft_name(name: str) -> str:
    return f".{name[:100]}.{uuid.uuid4().hex[:12]}{_UNFINISHED}"


def is_draft(name: str) -> bool:
    return name.endswith(_UNFINISHED)


def remove_drafts(path: str) -> None:
    """Delete what killed processes left while writing `path`."""
    if is_local(path):
        target = Path(path).resolve()
        for draft in target.parent.glob(
            f".{glob.escape(target.name[:100])}.{'?' * 12}{_UNFINISHED}"
        ):
            remove(str(draft))


def write_bytes(path: str, content: bytes, durable: bool = True) -> None:
    with whole(path, durable) as draft:
        draft.write_bytes(content)
