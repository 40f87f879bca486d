"""Make a catalog of distinct songs by recombining the lines of a real one.

Usage: large_catalog.py CATALOG OUT [SONGS]
"""

import csv
import json
import random
import sys
from collections.abc import Iterable, Iterator
from itertools import chain
from pathlib import Path

import pandas as pd


def recombined(catalog: str, count: int, seed: int = 0) -> Iterator[str]:
    """Each song has a real song's length, and is made of runs of four lines from anywhere."""
    real = [text.split("\n") for text in pd.read_csv(catalog, dtype=str).lyrics.dropna()]
    real = [lines[1:-1] for lines in real if len(lines) > 10]  # The ends carry the page's noise.
    lines = [line for song in real for line in song]
    rng, seen = random.Random(seed), set()
    while len(seen) < count:
        starts = (rng.randrange(len(lines)) for _ in range(len(rng.choice(real)) // 4))
        song = "\n".join(line for start in starts for line in lines[start : start + 4])
        if hash(song) not in seen:
            seen.add(hash(song))
            yield song


def write_songs(path: Path, songs: Iterable[str]) -> Path:
    """As `.csv`, `.jsonl` or `.parquet`, each as its usual writer would."""
    if path.suffix == ".parquet":
        pd.DataFrame({"lyrics": songs}).reset_index(names="id").to_parquet(path)
        return path
    with path.open("w", encoding="utf-8", newline="") as file:
        if path.suffix == ".jsonl":
            records = ({"id": number, "lyrics": song} for number, song in enumerate(songs))
            file.writelines(json.dumps(record) + "\n" for record in records)
        else:
            csv.writer(file).writerows(chain([["id", "lyrics"]], enumerate(songs)))
    return path


if __name__ == "__main__":
    count = int(sys.argv[3]) if len(sys.argv) > 3 else 200_000
    write_songs(Path(sys.argv[2]), recombined(sys.argv[1], count))
