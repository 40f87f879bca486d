"""What one warm call of `versemill.score` costs beside a song in a batch.

Usage: single_call.py CATALOG.csv
"""

import sys
import time

import pandas as pd

import versemill

lyrics = pd.read_csv(sys.argv[1], dtype=str, keep_default_na=False).lyrics
songs = lyrics[lyrics.str.count("\n") >= 8].sample(frac=1, random_state=0).tolist()[:4200]
versemill.score(songs[:200])
alone, together = songs[200::2], songs[201::2]
start = time.perf_counter()
for song in alone:
    versemill.score(song)
middle = time.perf_counter()
versemill.score(together)
one, batched = (middle - start) / len(alone), (time.perf_counter() - middle) / len(together)
print(f"alone {1000 * one:.2f} ms, in a batch {1000 * batched:.2f} ms: {one / batched:.1f} times")
