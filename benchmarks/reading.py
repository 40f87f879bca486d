"""Songs a second of processor time that one process reads, beside the library alone.

Usage: reading.py CATALOG [SONGS]
"""

import gzip
import json
import shutil
import sys
import tempfile
import time
from functools import partial
from pathlib import Path

import pyarrow as pa
import pyarrow.csv as arrow_csv
import pyarrow.json as arrow_json
import pyarrow.parquet as pq
from large_catalog import recombined, write_songs

from versemill.common.batch.tables.layout import SONGS
from versemill.common.batch.tables.readers.read import read_sources
from versemill.common.batch.tables.readers.sources import find_sources

CSV = partial(
    arrow_csv.open_csv,
    read_options=arrow_csv.ReadOptions(use_threads=False),
    parse_options=arrow_csv.ParseOptions(newlines_in_values=True),
)
LIBRARY = {
    "songs.csv": CSV,
    "songs.csv.gz": CSV,
    "songs.csv.zst": CSV,
    "songs.jsonl": partial(arrow_json.open_json, read_options=arrow_json.ReadOptions(False)),
    "songs.parquet": lambda path: pq.ParquetFile(path).iter_batches(2000, use_threads=False),
}


def speed(read, songs: int) -> float:
    """The best of three."""
    seconds = []
    for _ in range(3):
        start = time.process_time()
        assert sum(map(len, read())) == songs
        seconds.append(time.process_time() - start)
    return songs / min(seconds)


def write_catalogs(folder: Path, songs: list[str]) -> None:
    for name in "songs.jsonl", "songs.parquet":
        write_songs(folder / name, songs)
    plain = write_songs(folder / "songs.csv", songs)
    gzipped = gzip.open(folder / "songs.csv.gz", "wb", 1)  # noqa: SIM115
    for packed in gzipped, pa.output_stream(folder / "songs.csv.zst"):
        with plain.open("rb") as file, packed:
            shutil.copyfileobj(file, packed)


def main(catalog: str, songs: int, folder: Path) -> dict[str, object]:
    write_catalogs(folder, list(recombined(catalog, songs)))
    figures: dict[str, object] = {"bytes_a_song": (folder / "songs.csv").stat().st_size // songs}
    for name, library in LIBRARY.items():
        sources = find_sources([(folder / name).as_posix()])
        ours = speed(partial(read_sources, sources, SONGS, None), songs)
        theirs = speed(partial(library, folder / name), songs)
        figures[name] = f"{ours:,.0f}, pyarrow {theirs:,.0f}, ratio {ours / theirs:.2f}"
    return figures


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        count = int(sys.argv[2]) if sys.argv[2:] else 50_000
        print(json.dumps(main(sys.argv[1], count, Path(scratch)), indent=1))
