"""Jobs that sleep, fail or die on request. Each start of a part adds a line to a log file."""

import mmap
import os
import signal
import time
from contextlib import closing
from dataclasses import replace
from functools import cache
from pathlib import Path

from versemill.common.catalog.layout import SONGS
from versemill.common.catalog.stages import READ, TableSpec, check_tables, write_rows_of
from versemill.common.contract.job import Counts, Job, Stage
from versemill.common.contract.spec import Inputs, Spec
from versemill.common.machine.cache import built_once
from versemill.common.machine.processes import Subprocess


class TrialSpec(Spec):
    log: str
    parts: int = 4
    seconds: float = 0
    kills: int | None = None  # the part that kills its process, until the file `log`.cured exists
    raises: int | None = None
    damages: int | None = None
    mislays: int | None = None  # the part whose receipt goes astray


def note(log, name):
    with Path(log).open("a") as file:
        file.write(f"{name} {os.getpid()} {time.time()}\n")


def sleep(spec, part, context):
    note(spec.log, part["number"])
    if not Path(spec.log + ".cured").exists():
        if part["number"] == spec.kills:
            os.kill(os.getpid(), signal.SIGKILL)
        if part["number"] == spec.raises:
            raise OSError(28, "No space left on device")
        if part["number"] == spec.mislays:
            context.key = "elsewhere"
    time.sleep(spec.seconds)
    return Counts(1)


def numbers(spec, earlier):
    return [{"number": number} for number in range(spec.parts)]


TRIAL = Job("Sleeps.", TrialSpec, [Stage("sleep", "cpu", sleep, numbers)])
TRIAL_IO = replace(TRIAL, stages=[Stage("sleep", "io", sleep, numbers)])


class RowsSpec(TableSpec):
    catalog: Inputs
    log: str
    seconds: float = 0

    def layout(self):
        return SONGS


def measure_lengths(spec, piece, context):
    import pyarrow as pa

    from versemill.common.catalog.chunking import process_chunk

    def lengths(songs):
        lyrics = songs["lyrics"].to_pylist()
        if "raise" in lyrics:
            raise ValueError("as asked")
        return pa.table({"id": songs["id"], "length": pa.array(map(len, lyrics), pa.int64())})

    note(spec.log, piece["file"])
    time.sleep(spec.seconds)
    return process_chunk(piece, context, lengths)


TRIAL_ROWS = Job(
    "Measures lyrics.",
    RowsSpec,
    [READ, Stage("measure", "cpu", measure_lengths), write_rows_of("measure")],
    check_tables,
)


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


def double(send, number):
    send("under way")
    return 2 * number


def double_in_subprocess(spec, part, context):
    with closing(Subprocess()) as process:
        messages = []
        doubled = process.call(double, 21, on_message=messages.append, check=context.checkpoint)
    return Counts(doubled, len(messages))


TRIAL_NESTED = replace(TRIAL, stages=[Stage("double", "cpu", double_in_subprocess, numbers)])
