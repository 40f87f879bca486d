"""Jobs that exercise the cache and subprocesses from inside a part."""

import mmap
import time
from contextlib import closing
from dataclasses import replace
from functools import cache
from pathlib import Path

from trial_jobs import TRIAL, note, numbers

from versemill.common.runtime.cache import built_once
from versemill.common.runtime.processes import Subprocess
from versemill.jobs.api import Counts, Stage


def read_cached(spec, part, context):
    """Each process maps a file of the cache once. The part named by `damages` zeroes it, once."""
    file, content = mapped(Path(spec.log).parent.name)
    if part["number"] == spec.damages and not Path(spec.log).exists():
        note(spec.log, "damaged")
        time.sleep(0.02)  # File times are coarse.
        with file.open("r+b") as opened:
            opened.write(b"\0")
    return Counts(content[0])


@cache
def mapped(name):
    file = built_once(f"trial-{name}", lambda folder: (folder / "one").write_bytes(b"\1")) / "one"
    with file.open("rb") as opened:
        return file, mmap.mmap(opened.fileno(), 0, access=mmap.ACCESS_READ)


TRIAL_CACHE = replace(TRIAL, stages=[Stage("read", "cpu", read_cached, numbers)])
TRIAL_CACHE_LIGHT = replace(TRIAL_CACHE, isolated=False)


def double(send, number):
    send("under way")
    return 2 * number


def double_in_subprocess(spec, part, context):
    with closing(Subprocess()) as process:
        messages = []
        doubled = process.call(
            double, 21, on_message=messages.append, check=context.check_cancelled
        )
    return Counts(doubled, len(messages))


TRIAL_NESTED = replace(TRIAL, stages=[Stage("double", "cpu", double_in_subprocess, numbers)])
