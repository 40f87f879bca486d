"""Time `score` on 200,000 distinct songs: by workers, by size, by executor, and after small edits.

The last rescores have five million other songs in the store, which takes 2.3 GB of disk.

Usage: scaling.py CATALOG [SONGS]
"""

import filecmp
import json
import os
import random
import sys
import tempfile
import time
from pathlib import Path
from typing import NamedTuple

import numpy as np
from large_catalog import recombined, write_songs
from timing import timed

from harness import SAMPLE, Cluster, environment, versemill
from versemill.jobs.score import index
from versemill.jobs.score.cache import write_segment
from versemill.jobs.score.spec import INDEX_ENTRIES, ScoreSpec

SONGS = int(sys.argv[2]) if sys.argv[2:] else 200_000
OTHER_SONGS, RECORD_BYTES = 5_000_000, 410


class Scored(NamedTuple):
    seconds: float
    peak_mb: float
    out: Path


def score(catalog: Path, store: Path, *options: object, **settings: object) -> Scored:
    out = store.with_name(f"{store.name}-{catalog.stem}.parquet")
    return Scored(*timed("score", catalog, "-o", out, *options, store=store, **settings), out)


def changed(songs: list[str], spare: list[str]) -> list[str]:
    """Edit, add or remove a song at one place in a hundred."""
    rng, songs = random.Random(1), songs.copy()
    for turn, place in enumerate(sorted(rng.sample(range(SONGS), SONGS // 100), reverse=True)):
        song = songs[place]
        songs[place : place + 1] = [[song + "\nand one more line"], [song, spare[turn]], []][
            turn % 3
        ]
    return songs


def add_other_songs(store: Path) -> float:
    """Made-up hashes and scores, stored as a run would. Returns the seconds that tidying took."""
    (folder,) = map(Path.as_posix, store.glob("work/kept-*"))
    rng, held = random.Random(2), []
    for left in reversed(range(OTHER_SONGS // ScoreSpec.chunk_rows)):
        hashes = (rng.randbytes(16) for _ in range(ScoreSpec.chunk_rows))
        held.append(write_segment(folder, dict.fromkeys(hashes, rng.randbytes(RECORD_BYTES))))
        if not left or (len(held) + 1) * ScoreSpec.chunk_rows > INDEX_ENTRIES:
            index.add(f"{folder}/index", np.hstack(held))
            held = []
    start = time.perf_counter()
    index.tidy(f"{folder}/index", oldest=1)
    return time.perf_counter() - start


def main(catalog: str, folder: Path) -> dict[str, object]:
    everything = list(recombined(catalog, SONGS + SONGS // 100))
    songs, spare = everything[:SONGS], everything[SONGS:]
    large = write_songs(folder / "large.csv", songs)
    small = write_songs(folder / "tenth.csv", songs[: SONGS // 10])
    edited = write_songs(folder / "edited.csv", changed(songs, spare))
    versemill("score", SAMPLE, env=environment(store=folder / "warm"))

    runs = {"one worker": score(large, folder / "one", "--workers", 1)}
    runs["two workers"] = score(large, folder / "two", "--workers", 2)
    runs["rescore"] = score(edited, folder / "two", "--workers", 2)
    runs["tenth"] = score(small, folder / "tenth", "--workers", 2)
    with Cluster(folder) as cluster:
        cluster.start_worker(processes=2).ready()
        runs["celery"] = score(large, folder / "celery", broker=cluster.redis.url)
    runs["edited, fresh"] = score(edited, folder / "fresh", "--workers", 2)
    tidying = add_other_songs(folder / "one")
    os.sync()
    runs["rescore among others"] = score(edited, folder / "one", "--workers", 2)
    random.Random(3).shuffle(songs)
    shuffled = write_songs(folder / "shuffled.csv", changed(songs, [f"{one}\nla" for one in spare]))
    runs["shuffled among others"] = score(shuffled, folder / "one", "--workers", 2)

    def ratio(one: str, other: str, field: str = "seconds") -> float:
        return round(getattr(runs[one], field) / getattr(runs[other], field), 3)

    def same(one: str, other: str) -> bool:
        return filecmp.cmp(runs[one].out, runs[other].out, shallow=False)

    return {
        "seconds": {name: round(run.seconds, 1) for name, run in runs.items()},
        "peak_mb": {name: round(runs[name].peak_mb) for name in ("tenth", "two workers")},
        "two_workers_speedup": ratio("one worker", "two workers"),
        "tenfold_time": ratio("two workers", "tenth"),
        "tenfold_memory": ratio("two workers", "tenth", "peak_mb"),
        "celery_over_pool": ratio("celery", "two workers"),
        "rescore_over_first": ratio("rescore", "two workers"),
        "rescore_among_others_over_first": ratio("rescore among others", "two workers"),
        "shuffled_among_others_over_first": ratio("shuffled among others", "two workers"),
        "tidying_microseconds_a_song": round(1e6 * tidying / OTHER_SONGS, 2),
        "same_on_every_executor": same("one worker", "two workers")
        and same("celery", "one worker"),
        "rescore_equals_fresh": same("rescore", "edited, fresh")
        and same("rescore among others", "edited, fresh"),
    }


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        print(json.dumps(main(sys.argv[1], Path(scratch)), indent=1))
