"""Where the time of `score` goes, on one core and the same songs as in peers.py.

Usage: breakdown.py CATALOG
"""

import json
import os
import sys
import tempfile
import time
from collections import Counter
from pathlib import Path

import pandas as pd
from timing import timed

from versemill.common.lyrics.features import scoring
from versemill.common.lyrics.languages.lexicon import Lexicon
from versemill.workers.parts import collect_garbage_seldom

STEPS = {
    "finding rhymes": [(scoring, "find_links"), (scoring, "find_spans")],
    "cleaning": [(scoring, "clean_all")],
    "languages": [(scoring, "detect_languages"), (scoring.frequency_lists, "rare_share")],
    "guessing pronunciations": [(Lexicon, "completed")],
    "splitting and looking up words": [(scoring, "intern"), (Lexicon, "listed")],
}
seconds = Counter()


def clock(step: str, owner: object, name: str) -> None:
    function = getattr(owner, name)

    def clocked(*arguments):
        start, result = time.perf_counter(), function(*arguments)
        seconds[step] += time.perf_counter() - start
        return result

    setattr(owner, name, clocked)


if __name__ == "__main__":
    os.sched_setaffinity(0, list(os.sched_getaffinity(0))[:1])
    songs = pd.read_csv(sys.argv[1], dtype=str, usecols=["lyrics"]).dropna()
    songs = songs[songs.lyrics.str.count("\n") > 7]
    scoring.prepare(False)
    with tempfile.TemporaryDirectory() as name:
        songs.to_parquet(catalog := Path(name, "songs.parquet"))
        whole = timed("score", catalog, store=Path(name, "store")).seconds
    for step, places in STEPS.items():
        for place in places:
            clock(step, *place)
    collect_garbage_seldom()
    texts, start = songs.lyrics.tolist(), time.perf_counter()
    for first in range(0, len(texts), 2000):
        scoring.score_lyrics(texts[first : first + 2000], scoring.Options())
    seconds["the other features"] = time.perf_counter() - start - seconds.total()
    seconds["start-up, reading and writing"] = whole - seconds.total()
    print(json.dumps({step: round(value, 2) for step, value in seconds.most_common()}, indent=1))
