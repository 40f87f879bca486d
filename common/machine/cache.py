"""Things built once per machine. They can always be built again, so they are not in the store."""

import hashlib
import os
import shutil
from collections.abc import Callable, Iterable
from functools import cache
from pathlib import Path

import platformdirs

PACKAGE = Path(__file__).resolve().parents[2]


def cache_folder() -> Path:
    return Path(os.environ.get("VERSEMILL_CACHE") or platformdirs.user_cache_dir("versemill"))


def digest_files(files: Iterable[Path]) -> str:
    digest = hashlib.sha256()
    for file in files:
        digest.update(file.read_bytes())
    return digest.hexdigest()[:16]


@cache
def digest_source(*folders: str) -> str:
    """Identify the code and model weights under some folders of this package."""
    found = (file for folder in folders for file in (PACKAGE / folder).rglob("*.*"))
    return digest_files(sorted(file for file in found if file.suffix in (".py", ".safetensors")))


def built_once(name: str, build: Callable[[Path], None]) -> Path:
    """A folder of the cache. One process builds it while the others wait."""
    folder = cache_folder() / name
    if not folder.exists():
        from filelock import FileLock

        with FileLock(cache_folder() / f"{name}.lock"):
            if not folder.exists():
                unfinished = cache_folder() / f"{name}.unfinished"
                shutil.rmtree(unfinished, ignore_errors=True)
                unfinished.mkdir()
                build(unfinished)
                unfinished.rename(folder)
    return folder
