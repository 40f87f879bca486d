"""A million distinct songs through Celery, beside a tenth of them, and then their report.

Usage: million.py CATALOG [SONGS]
"""

import json
import sys
import tempfile
from pathlib import Path

import pyarrow.parquet as pq
from large_catalog import recombined, write_songs
from timing import timed

from harness import SAMPLE, Cluster, versemill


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


def main() -> None:
    most, figures = int(sys.argv[2]) if sys.argv[2:] else 1_000_000, {}
    for songs in (most // 10, most):
        with tempfile.TemporaryDirectory() as name:
            folder = Path(name)
            figures[songs] = score(sys.argv[1], songs, folder)
            page = folder / "report.html"
            timing = timed("report", folder / "scores.parquet", "-o", page, store=folder / "store")
            figures[f"report of {songs}"] = timing._asdict() | {"mb": page.stat().st_size / 1e6}
    print(json.dumps(figures, indent=1))


if __name__ == "__main__":
    main()
