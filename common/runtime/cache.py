"""Things built once per machine. They can always be built again, so they are not in the store."""

import hashlib
import json
import mmap
import os
import re
import shutil
import uuid
import zlib
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from contextvars import Context
from functools import cache
from importlib.metadata import distributions
from pathlib import Path
from typing import NamedTuple

import platformdirs

from ..errors import RunError

PACKAGE = Path(__file__).resolve().parents[2]
KERNELS = "kernels"  # the folder that has a folder for each compiled kernel
_VERSION = re.compile(r"^Version: (\S+)", re.MULTILINE)
_MANIFEST = "checksums.json"
# Windows keeps no time of change that a program cannot put back.
_STAMPS_SUFFICE = os.name != "nt"


class _Entry(NamedTuple):
    checksum: int
    stamp: list[int]  # While this stays the same, the file need not be read again.


_in_use: dict[int, _Entry] = {}  # by file descriptor


def cache_folder() -> Path:
    return Path(os.environ.get("VERSEMILL_CACHE") or platformdirs.user_cache_dir("versemill"))


def digest_files(files: Iterable[str | Path]) -> str:
    return hashlib.sha256(b"".join(_checksum(str(file)) for file in files)).hexdigest()[:16]


def digest_values(*values: object) -> str:
    """Of values whose `repr` is the same in every process."""
    return hashlib.sha256(repr(values).encode()).hexdigest()[:16]


@cache
def digest_source(*folders: str) -> str:
    """Of the code and data under some folders of this package. Hidden files are editors' own."""
    found = []
    for folder in folders:  # Every command waits for this, and pathlib is several times slower.
        for parent, inner, names in os.walk(PACKAGE / folder):
            inner[:] = sorted(set(inner) - {"__pycache__"})
            found += [parent + os.sep + name for name in sorted(names) if name[0] != "."]
    return digest_files(found)


@cache
def _checksum(path: str) -> bytes:
    """Of one of this package's files, as it was when this process first asked."""
    with open(path, "rb", buffering=0) as file:  # noqa: PTH123
        if path.endswith(".xz"):  # It ends with a checksum of its content, and its sizes.
            file.seek(-min(64, os.fstat(file.fileno()).st_size), os.SEEK_END)
        return hashlib.sha256(file.read()).digest()


def release_of(package: str) -> str | None:
    """As `importlib.metadata.version`, which parses the package's whole README as well."""
    for found in distributions(name=package):
        line = _VERSION.search(found.read_text("METADATA") or "")
        return line[1] if line else found.version
    return None


@cache
def digest_versions(*packages: str) -> str:
    """Identify the installed releases of other packages, for what is derived from their data."""
    return hashlib.sha256(repr(list(map(release_of, packages))).encode()).hexdigest()[:16]


def built_once(name: str, build: Callable[[Path], None]) -> Path:
    """A folder of the cache whose files may be memory-mapped: `is_sound_in_use` watches them."""
    for file, entry in _sound_entries(name, build, wait=True).items():
        _in_use[os.open(cache_folder() / name / file, os.O_RDONLY)] = entry
    return cache_folder() / name


def ensure_built(name: str, build: Callable[[Path], None], wait: bool = True) -> Path:
    """A folder of the cache whose files are read at once."""
    _sound_entries(name, build, wait)
    return cache_folder() / name


def is_built(name: str) -> bool:
    return _verified(cache_folder() / name, _STAMPS_SUFFICE) is not None


@contextmanager
def locked(name: str, wait: bool = True) -> Iterator[None]:
    """Hold a name's lock against other processes. Without `wait`, filelock may raise `Timeout`."""
    from filelock import FileLock

    with writing_cache():
        held = FileLock(cache_folder() / f"{name}.lock", blocking=wait).acquire()
    with held:
        yield


@contextmanager
def writing_cache() -> Iterator[None]:
    """Name the cache as the cause of an error in writing to it."""
    try:
        yield
    except TimeoutError:  # Another process holds a lock.
        raise
    except OSError as error:
        # NumPy reports a full disk without an error number.
        cause = error.strerror or f"the disk may be full ({error})"
        raise RunError(
            f"cannot write the cache {cache_folder()}: {cause}. "
            "Set VERSEMILL_CACHE to a folder that you can write, on a disk with free space"
        ) from error


def is_sound_in_use() -> bool:
    """False once a file that this process may have mapped has been damaged under it."""
    for descriptor, entry in list(_in_use.items()):
        if (found := _examine(descriptor, entry)).checksum != entry.checksum:
            return False
        _in_use[descriptor] = found
    return True


def discard_damaged() -> list[str]:
    """Read the whole cache, and name what was damaged. That is built again at its next use."""
    manifests = [*cache_folder().glob(f"*/{_MANIFEST}")]
    manifests += cache_folder().glob(f"{KERNELS}/*/{_MANIFEST}")
    damaged = [file for file in manifests if _verified(file.parent, trust_stamps=False) is None]
    for file in damaged:
        file.unlink(missing_ok=True)
    return sorted({file.relative_to(cache_folder()).parts[0] for file in damaged})


def _sound_entries(name: str, build: Callable[[Path], None], wait: bool) -> dict[str, _Entry]:
    """If the folder is missing or damaged, one process builds it as the others wait."""
    folder = cache_folder() / name
    if (entries := _verified(folder, _STAMPS_SUFFICE)) is None:
        with locked(name, wait), writing_cache():
            if (entries := _verified(folder, _STAMPS_SUFFICE)) is None:
                entries = _build(folder, build)
    return entries


def _build(folder: Path, build: Callable[[Path], None]) -> dict[str, _Entry]:
    unfinished = folder.with_name(f"{folder.name}.unfinished")
    for leftover in filter(Path.exists, (unfinished, folder)):
        shutil.rmtree(leftover)
    unfinished.mkdir()
    try:
        # In a context of its own, a build runs real kernels even during a rehearsal.
        Context().run(build, unfinished)
    except BaseException:
        shutil.rmtree(unfinished, ignore_errors=True)  # It may be what filled the disk.
        raise
    entries = {}
    for path in filter(Path.is_file, unfinished.rglob("*")):
        with path.open("rb") as file:
            entries[path.relative_to(unfinished).as_posix()] = _examine(file.fileno(), None)
    unfinished.rename(folder)
    _replace(folder / _MANIFEST, json.dumps(entries).encode())
    return entries


def _verified(folder: Path, trust_stamps: bool) -> dict[str, _Entry] | None:
    """The folder's files, if each still has the checksum that it was built with."""
    found = {}
    try:
        listed = json.loads((folder / _MANIFEST).read_bytes())
        entries = {name: _Entry(*fields) for name, fields in listed.items()}
        for name, entry in entries.items():
            with (folder / name).open("rb") as file:
                found[name] = _examine(file.fileno(), entry if trust_stamps else None)
            if found[name].checksum != entry.checksum:
                return None
    except (OSError, ValueError, TypeError, AttributeError):
        return None
    if found != entries:  # The files were copied or touched. The cache may be read-only.
        with suppress(OSError):
            _replace(folder / _MANIFEST, json.dumps(found).encode())
    return found


def _examine(descriptor: int, known: _Entry | None) -> _Entry:
    status = os.fstat(descriptor)
    stamp = [status.st_size, status.st_mtime_ns, status.st_ctime_ns, status.st_ino]
    if known and known.stamp == stamp:
        return known
    if not status.st_size:
        return _Entry(0, stamp)
    with mmap.mmap(descriptor, 0, access=mmap.ACCESS_READ) as content:
        return _Entry(zlib.crc32(content), stamp)


def _replace(file: Path, content: bytes) -> None:
    draft = file.with_name(f".{uuid.uuid4().hex}")
    try:
        draft.write_bytes(content)
        draft.replace(file)
    finally:
        draft.unlink(missing_ok=True)
