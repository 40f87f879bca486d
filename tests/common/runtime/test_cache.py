"""Whatever happens to a file of the cache, what comes out of it is what was built."""

import json
import os
import shutil
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor

import pytest

from harness import versemill
from versemill.common.runtime import cache
from versemill.common.runtime.cache import built_once, is_sound_in_use

CONTENT = bytes(range(1, 256)) * 100


def zero_a_part(file):
    with file.open("r+b") as opened:
        opened.seek(file.stat().st_size // 2)
        opened.write(bytes(file.stat().st_size // 8))


DAMAGE = {
    "zeroed": zero_a_part,
    "truncated": lambda file: os.truncate(file, file.stat().st_size // 2),
    "emptied": lambda file: os.truncate(file, 0),
    "deleted": os.unlink,
}


def damage(file, how):
    before = file.stat()
    time.sleep(0.02)  # File times are coarse.
    DAMAGE[how](file)
    if file.exists():
        os.utime(file, ns=(before.st_atime_ns, before.st_mtime_ns))


@pytest.fixture
def builds(tmp_path, monkeypatch):
    monkeypatch.setenv("VERSEMILL_CACHE", str(tmp_path / "cache"))
    monkeypatch.setattr(cache, "_in_use", {})
    return []


def thing(builds):
    def build(folder):
        builds.append(folder)
        (folder / "data").write_bytes(CONTENT)

    return built_once("thing", build)


@pytest.mark.parametrize("how", DAMAGE)
@pytest.mark.parametrize("name", ["data", "checksums.json"])
def test_a_damaged_folder_is_built_again(builds, name, how):
    damage(thing(builds) / name, how)
    with ThreadPoolExecutor(4) as threads:
        folders = list(threads.map(thing, [builds] * 4))
    assert (folders[0] / "data").read_bytes() == CONTENT
    assert len(builds) == 2


def test_a_copied_cache_is_read_once_and_not_built_again(builds, tmp_path, monkeypatch):
    shutil.copytree(thing(builds).parent, tmp_path / "copy")
    monkeypatch.setenv("VERSEMILL_CACHE", str(tmp_path / "copy"))
    thing(builds)
    monkeypatch.delattr(cache, "zlib")
    thing(builds)
    assert len(builds) == 1


@pytest.mark.parametrize("how", DAMAGE)
def test_a_process_learns_of_damage_to_what_it_has_open(builds, how):
    damage(thing(builds) / "data", how)
    thing(builds)
    assert is_sound_in_use() == (how == "deleted")


def test_doctor_finds_damage_that_left_no_trace_in_the_file_times(builds):
    folder = thing(builds)
    assert "match their checksums" in versemill("doctor").stdout
    zero_a_part(folder / "data")
    listed, now = json.loads((folder / "checksums.json").read_text()), (folder / "data").stat()
    listed["data"][1] = [now.st_size, now.st_mtime_ns, now.st_ctime_ns, now.st_ino]
    (folder / "checksums.json").write_text(json.dumps(listed))
    assert "damaged in thing" in versemill("doctor").stdout
    assert (thing(builds) / "data").read_bytes() == CONTENT


KERNELS = """
import sys
from constants import FACTOR
from versemill.common.runtime.kernel import kernel, step

@step
def scaled(x):
    return x * FACTOR

@kernel
def twice(x) -> int:
    return scaled(x) + scaled(x)

print(twice(1), "compiled" if "numba" in sys.modules else "loaded")
"""


def test_a_kernel_is_compiled_again_after_damage_or_an_edit_to_what_it_uses(builds, tmp_path):
    def run():
        done = subprocess.run([sys.executable, "-B", "use.py"], cwd=tmp_path, capture_output=True)
        assert not done.stderr
        return done.stdout.decode().strip()

    (tmp_path / "use.py").write_text(KERNELS)
    (tmp_path / "constants.py").write_text("FACTOR = 2")
    assert [run(), run()] == ["4 compiled", "4 loaded"]
    damage(next(tmp_path.glob("cache/kernels/*.sealed")), "zeroed")
    assert run() == "4 compiled"
    (tmp_path / "constants.py").write_text("FACTOR = 3")
    assert run() == "6 compiled"


@pytest.mark.parametrize("how", DAMAGE)
def test_a_damaged_sealed_file_is_not_read(tmp_path, how):
    cache.write_sealed(file := tmp_path / "a.sealed", CONTENT)
    assert cache.read_sealed(file) == CONTENT
    damage(file, how)
    assert cache.read_sealed(file) is None


FORKS = """
import os, signal, threading, time
from versemill.common.runtime.compiler import machine_code
from versemill.common.runtime.kernel import kernel

@kernel
def successor(x) -> int:
    return x + 1

def compile_slowly():
    with machine_code._lock:
        started.set()
        time.sleep(0.5)

started = threading.Event()
threading.Thread(target=compile_slowly).start()
started.wait()
if not os.fork():
    signal.alarm(60)
    print(successor(1))
"""


def test_a_child_that_is_forked_during_a_compilation_can_compile(builds):
    assert subprocess.check_output([sys.executable, "-c", FORKS], text=True) == "2\n"
