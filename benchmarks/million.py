"""A million distinct songs through Celery, beside a tenth of them, and then their report.

Then what each stage costs a song, by the receipts of runs on the tenth in each format, and what
follows for 100 such machines and 100 million songs in one file.

Usage: million.py CATALOG [SONGS]
"""

import json
import sys
import tempfile
import time
from collections import defaultdict
from pathlib import Path

import pyarrow.parquet as pq
from large_catalog import recombined, write_songs
from timing import timed

from harness import SAMPLE, Cluster, keeping_parts, versemill
from versemill import Client
from versemill.jobs.score import JOB

FLEET_SONGS, FLEET_PROCESSES = 100_000_000, 200
FLEET_READERS = FLEET_PROCESSES // 4  # The scheduler gives reading a quarter of them.
INPUTS_AND_OUTPUTS = [
    ("songs.csv", "scores.csv"),
    ("songs.jsonl", "scores.jsonl"),
    ("songs.parquet", "folder"),
    ("songs.parquet", "scores.parquet"),
]


def score(catalog: str, songs: int, folder: Path) -> dict[str, float]:
    """On a new worker of two processes. Memory is that of the client, the worker and Redis."""
    source, out = (
        write_songs(folder / "songs.csv", recombined(catalog, songs)),
        folder / "scores.parquet",
    )
    with Cluster(folder) as cluster:
        cluster.start_worker(processes=2).ready()
        versemill("score", SAMPLE, env=cluster.env())
        timing = timed("score", source, "-o", out, **cluster.settings)
    ids = pq.read_table(out, columns=["id"])["id"].cast("int64").to_pylist()
    assert ids == list(range(songs)), "every row must be there once, in order"
    return timing._asdict() | {"songs_per_second": songs / timing.seconds}


def stage_seconds(cluster: Cluster, source: Path, out: Path) -> dict[str, list[float]]:
    """Each part's. Of planning, that of sharing the file out."""
    store, seconds = cluster.settings["store"], defaultdict(list)
    start = time.perf_counter()
    list(JOB.stages[0].split(JOB.spec(catalog=source), []))
    seconds["plan"].append(time.perf_counter() - start)
    keeping_parts(Client(store, cluster.redis.url)).submit("score", catalog=source, out=out).wait()
    for path in store.glob("work/*/*/receipt.json"):
        receipt = json.loads(path.read_text())
        seconds[receipt["stage"]].append(receipt["seconds"])
        path.unlink()
    return seconds


def fleet_seconds(cost: dict[str, float], source: str) -> dict[str, float]:
    """`cost` is each stage's seconds a song. Scoring overlaps reading, except for JSON Lines."""
    processes = {"read": 1 if source.endswith(".csv") else FLEET_READERS, "write": 1}
    seconds = {
        stage: FLEET_SONGS * one / processes.get(stage, FLEET_PROCESSES)
        for stage, one in cost.items()
    }
    # Reading in parallel takes processes from scoring.
    seconds["score"] += seconds["read"] * processes["read"] / FLEET_PROCESSES
    overlap = 0 if source.endswith(".jsonl") else min(seconds["read"], seconds["score"])
    return seconds | {"all": sum(seconds.values()) - overlap}


def stage_costs(catalog: str, count: int, folder: Path) -> dict[str, dict[str, str]]:
    """Only the first run scores; the others recall, and are given its cost of scoring."""
    songs, figures, scoring = list(recombined(catalog, count)), {}, {}
    for source in dict(INPUTS_AND_OUTPUTS):
        write_songs(folder / source, songs)
    with Cluster(folder) as cluster:
        cluster.start_worker(processes=2).ready()
        versemill("score", SAMPLE, env=cluster.env())
        for source, out in INPUTS_AND_OUTPUTS:
            parts = stage_seconds(cluster, folder / source, folder / out)
            planning = sum(parts.pop("plan"))
            cost = {stage: sum(seconds) / count for stage, seconds in parts.items()}
            scoring = scoring or {stage: cost[stage] for stage in ("score", "remember")}
            cost |= scoring
            fleet = fleet_seconds(cost, source)
            figures[f"{source} to {out}"] = {
                "planning": f"{planning:.3f} s",
                **{
                    stage: f"{len(parts[stage])} parts, {1e6 * cost[stage]:.2f} microseconds a song"
                    f" ({1 / cost[stage]:,.0f} a second); {fleet[stage]:.0f} s on the fleet"
                    for stage in (one.name for one in JOB.stages if one.name in cost)
                },
                "fleet": f"{fleet['all']:.0f} s",
            }
    return figures


def main() -> None:
    most, figures = int(sys.argv[2]) if sys.argv[2:] else 1_000_000, {}
    for songs in (most // 10, most):
        with tempfile.TemporaryDirectory() as name:
            folder = Path(name)
            figures[songs] = score(sys.argv[1], songs, folder)
            page = folder / "report.html"
            timing = timed("report", folder / "scores.parquet", "-o", page, store=folder / "store")
            figures[f"report of {songs}"] = timing._asdict() | {"mb": page.stat().st_size / 1e6}
    with tempfile.TemporaryDirectory() as name:
        figures |= stage_costs(sys.argv[1], most // 10, Path(name))
    print(json.dumps(figures, indent=1))


if __name__ == "__main__":
    main()
