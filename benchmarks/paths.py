"""Time each command that takes a catalog, and each Python call, at several sizes.

Usage: paths.py CATALOG [SONGS...]

The songs are made from the catalog's lines. Each command has all cores and an empty store.
"""

import sys
import tempfile
import time
from functools import partial
from pathlib import Path

import pandas as pd
import pyarrow as pa
from large_catalog import recombined
from timing import timed

import versemill
from versemill.common.lyrics.features.scoring import prepare

SONGS_BY_AN_ARTIST = 10
# Each row's name, and its command. A later one may read an earlier one's output.
COMMANDS = {
    "score": "score songs.parquet -o plain.parquet",
    "score --features vocabulary": "score songs.parquet --features vocabulary -o a.parquet",
    "score --detail": "score songs.parquet --detail -o scores.parquet",
    "score --by section": "score songs.parquet --by section -o sections.parquet",
    "report": "report scores.parquet -o report.html",
    "corpus": "corpus songs.parquet -o corpus.parquet",
    "words --by artist": "words songs.parquet --by artist -o words.parquet",
    "pairs --from": "pairs --from songs.parquet -o pairs.parquet",
    "lookup": "lookup songs.parquet -o groups.parquet",
    "pronounce": "pronounce songs.parquet -o unknown.parquet",
    "predict": "predict ../style songs.parquet -o predicted.parquet",
    "similar --all": "similar songs.parquet --all -o similar.parquet",
}


def timings(songs: pd.DataFrame, folder: Path) -> dict[str, str]:
    songs.to_parquet(folder / "songs.parquet")
    found = {}
    for number, (name, command) in enumerate(COMMANDS.items()):
        arguments = [folder / word if "." in word else word for word in command.split()]
        seconds, peak, _ = timed(*arguments, store=folder / f"store-{number}")
        found[name] = f"{seconds:.1f} s, {peak / 1000:.1f} GB"
    for name, call in {
        "versemill.score, a pandas frame": partial(versemill.score, songs),
        "versemill.score, an Arrow table": partial(versemill.score, pa.Table.from_pandas(songs)),
    }.items():
        start = time.perf_counter()
        call()
        found[name] = f"{time.perf_counter() - start:.2f} s"
    return found


def songs_of(catalog: str, size: int) -> pd.DataFrame:
    songs = pd.DataFrame({"lyrics": recombined(catalog, size, seed=size)})
    songs["artist"] = [f"Artist {number // SONGS_BY_AN_ARTIST}" for number in range(size)]
    return songs


def train_style(catalog: str, folder: Path) -> None:
    """A model for `predict`. What it has learnt makes no difference to its speed."""
    songs = songs_of(catalog, 1000)
    songs.assign(genre=songs.index // SONGS_BY_AN_ARTIST % 10).to_csv(table := folder / "few.csv")
    timed(
        "train", "style", table, "--label", "genre", "-o", folder / "style", store=folder / "runs"
    )


def main(catalog: str, sizes: list[int], scratch: Path) -> None:
    prepare()
    train_style(catalog, scratch)
    columns = {}
    for size in sizes:
        with tempfile.TemporaryDirectory(dir=scratch) as folder:
            columns[f"{size:,} songs"] = timings(songs_of(catalog, size), Path(folder))
        print(pd.DataFrame(columns).to_csv(sep="|"), flush=True)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(sys.argv[1], list(map(int, sys.argv[2:])) or [30, 20_000, 1_000_000], Path(scratch))
