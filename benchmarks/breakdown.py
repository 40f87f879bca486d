"""Where the time of `score` goes, on one core and the songs of peers.py, beside each best case.

Usage: breakdown.py CATALOG

The best case of a step is a bare pass over the same bytes, words or pairs. A step's time includes
what it loads at its first use.
"""

import json
import os
import subprocess
import sys
import tempfile
import time
from collections import Counter
from itertools import product
from pathlib import Path

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq
from timing import timed

from versemill import Client
from versemill.common.lyrics.features import scoring
from versemill.common.lyrics.languages.detection.songs import detect_languages
from versemill.common.lyrics.languages.english import ENGLISH, g2p
from versemill.common.lyrics.languages.lexicon.lexicon import Lexicon
from versemill.common.lyrics.languages.running_syllables import encode
from versemill.common.lyrics.metre.scansion import scan
from versemill.common.lyrics.rhyme.internal.candidates import candidates
from versemill.common.lyrics.rhyme.internal.chance import above_chance
from versemill.common.lyrics.rhyme.internal.context import WORTH_A_SECOND_LOOK
from versemill.common.lyrics.rhyme.internal.links import LinkFinder
from versemill.common.lyrics.rhyme.internal.network import logits_of, new_inputs, predict
from versemill.common.lyrics.rhyme.internal.pair_features import pair_features
from versemill.common.lyrics.rhyme.masking import mask
from versemill.common.lyrics.text.cleaning import clean
from versemill.common.lyrics.text.tokens.corpus import intern
from versemill.common.lyrics.text.tokens.splitting import split
from versemill.common.lyrics.text_type.model import text_types
from versemill.jobs.score import work
from versemill.jobs.score.spec import ScoreSpec
from versemill.workers.memory import tune_memory

PAIRS_IN_CACHE = 2048
STEPS = {
    "cleaning": [clean],
    "splitting": [intern],
    "looking up": [Lexicon.listed],
    "languages": [detect_languages],
    "guessing": [Lexicon.completed],
    "rhymes": [LinkFinder.find_links],
    "above chance": [above_chance],
    "metre": [scan],
    "text type": [text_types],
}
seconds, best, inside = Counter(), Counter(), []


def clocked(tally: Counter, step: str, function):
    def call(*arguments, **options):
        inside.append(tally)
        start, result = time.perf_counter(), function(*arguments, **options)
        inside.pop()
        if not any(outer is tally for outer in inside):  # A step within another counts there.
            tally[step] += time.perf_counter() - start
        return result

    return call


def network_seconds(network, pairs: int) -> float:
    inputs, rounds = new_inputs(PAIRS_IN_CACHE, network.hidden.shape[1] - 1), 50
    start = time.perf_counter()
    for _ in range(rounds):
        logits_of(network, inputs, PAIRS_IN_CACHE)
    return (time.perf_counter() - start) * pairs / (rounds * PAIRS_IN_CACHE)


def bare_passes(texts: list[str]) -> None:
    songs, weights = clean(texts), ENGLISH.weights()
    corpus, verse = encode(songs, ENGLISH)
    clocked(best, "cleaning", lambda: pc.split_pattern(pa.array(texts), "\n"))()
    clocked(best, "splitting", split)(songs.lines)
    clocked(best, "looking up", set)(map(str.encode, corpus.words))
    for step in ("languages", "above chance", "metre", "text type", "other features"):
        clocked(best, step, corpus.sum_by_song)(verse.words[:, 0].copy())
    verse = mask(verse, ENGLISH).verse
    pairs = np.concatenate(list(candidates(verse, weights.odds, weights.gate)))
    inputs = pair_features(verse, weights.odds, pairs)
    likely = (predict(weights.lined.first, inputs, len(pairs)) >= WORTH_A_SECOND_LOOK).sum()
    best["rhymes"] += sum(map(network_seconds, weights.lined, (len(pairs), likely)))


def time_steps(catalog: Path, out: Path) -> None:
    """Run the job in this process, so that every time is of one run."""
    scoring.prepare()
    tune_memory()
    modules = [module for name, module in sys.modules.items() if name.startswith("versemill.")]
    for step, functions in STEPS.items():
        for function, owner in product(functions, [*modules, Lexicon, LinkFinder]):
            if vars(owner).get(function.__name__) is function:
                setattr(owner, function.__name__, clocked(seconds, step, function))
    whole, client = Counter(), Client(out.with_name("store"), broker="")
    g2p._read_all = clocked(best, "guessing", g2p._read_all)
    work.score_lyrics = clocked(whole, "engine", work.score_lyrics)
    start = time.perf_counter()
    client.submit("score", catalog=catalog, out=out).wait()
    files = time.perf_counter() - start - whole["engine"]
    seconds.update({"other features": whole["engine"] - seconds.total(), "files": files})


if __name__ == "__main__":
    os.sched_setaffinity(0, list(os.sched_getaffinity(0))[:1])
    songs = pd.read_csv(sys.argv[1], dtype=str, usecols=["lyrics"]).dropna()
    songs = songs[songs.lyrics.str.count("\n") > 7]
    with tempfile.TemporaryDirectory() as name:
        catalog, one, out = (Path(name, f"{stem}.parquet") for stem in ("songs", "one", "scores"))
        songs.to_parquet(catalog)
        songs[:1].to_parquet(one)
        time_steps(catalog, out)
        seconds["start-up"] = timed("score", one, store=Path(name, "one")).seconds
        clocked(best, "files", pq.ParquetFile(catalog).read)()
        clocked(best, "files", pq.write_table)(pq.read_table(out), out)
    libraries = "import numpy, pyarrow.parquet, numba"
    clocked(best, "start-up", subprocess.check_call)([sys.executable, "-c", libraries])
    taken, guessing = seconds.most_common(), best["guessing"]
    for first in range(0, len(songs), ScoreSpec.chunk_rows):
        bare_passes(songs.lyrics[first : first + ScoreSpec.chunk_rows].tolist())
    best["guessing"] = guessing
    print(
        json.dumps({step: f"{own:.2f}, at best {best[step]:.3f}" for step, own in taken}, indent=1)
    )
