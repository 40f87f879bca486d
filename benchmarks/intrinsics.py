"""What our numba intrinsics save: the search for rhymes, with plain loops in place of each.

Usage: intrinsics.py CATALOG

Each variant runs in a process of its own, on 2,000 songs of nine lines or more, and must find the
same links. It prints each one's best processor time over that of the engine as it is.
"""

import json
import sys
import time
from concurrent.futures import ProcessPoolExecutor

import numpy as np
import pandas as pd

from versemill.common.lyrics.languages.english import ENGLISH
from versemill.common.lyrics.languages.running_syllables import encode
from versemill.common.lyrics.rhyme.internal import (
    candidates,
    context,
    links,
    token_features,
    word_pairs,
)
from versemill.common.lyrics.text.cleaning import clean
from versemill.common.runtime.kernel import inlined, step, unsigned
from versemill.common.runtime.lanes import COLUMNS, LANES

SONGS, RUNS = 2000, 12


@inlined
def no_prefetch(row):
    pass


@inlined
def trailing_zeros(bits):
    count = 0
    while bits and not bits >> count & 1:
        count += 1
    return count


@step
def transpose(table, rows, out):
    assert table.shape[1] == COLUMNS and out.shape[1] == LANES
    for lane in range(LANES):
        for column in range(COLUMNS):
            out[column, lane] = table[unsigned(rows[lane]), column]


@inlined
def four(w, x, lane):
    return (w[0] * x[0, lane] + w[1] * x[1, lane]) + (w[2] * x[2, lane] + w[3] * x[3, lane])


@step
def run_block(network, x, out):
    """`out` has a second block's worth of space, for the sums."""
    assert x.shape[1] == LANES
    sums, out[:LANES] = out[LANES:], network.output[-1]
    for unit in range(len(network.hidden)):
        w, sums[:] = network.hidden[unit], network.hidden[unit, -1]
        for f in range(0, len(w) - 1, 8):
            low, high = (
                (w[f], w[f + 1], w[f + 2], w[f + 3]),
                (w[f + 4], w[f + 5], w[f + 6], w[f + 7]),
            )
            x_low, x_high = x[f:], x[f + 4 :]
            for lane in range(LANES):
                sums[lane] += four(low, x_low, lane) + four(high, x_high, lane)
        weight = network.output[unit]
        for lane in range(LANES):
            out[lane] += weight * max(sums[lane], np.float32(0))


VARIANTS = {
    "prefetch": [(one, "prefetch", no_prefetch) for one in (candidates, word_pairs)],
    "trailing_zeros": [
        (one, "trailing_zeros", trailing_zeros) for one in (candidates, context, links)
    ],
    "transpose": [(token_features, "transpose", transpose)],
    "vectors": [(links, "run_block", run_block)],
}


def search(texts: list[str], variants: list[str]) -> tuple[float, bytes]:
    for variant in variants:
        for change in VARIANTS[variant]:
            setattr(*change)
    finder = links.LinkFinder(encode(clean(texts), ENGLISH)[1], ENGLISH.weights())
    if "vectors" in variants:
        links._room().logits = np.empty(2 * LANES, np.float32)
    times = []
    for _ in range(RUNS):
        start = time.process_time()
        _, scores = finder.find_links(np.ones(len(texts), np.bool_))
        times.append(time.process_time() - start)
    return min(times), scores.tobytes()


if __name__ == "__main__":
    lyrics = pd.read_csv(sys.argv[1], dtype=str, usecols=["lyrics"]).lyrics.dropna()
    texts = lyrics[lyrics.str.count("\n") > 7][:SONGS].tolist()
    runs = {"none": [], **{name: [name] for name in VARIANTS}, "all": list(VARIANTS)}
    with ProcessPoolExecutor(1, max_tasks_per_child=1) as pool:
        found = dict(zip(runs, pool.map(search, [texts] * len(runs), runs.values()), strict=True))
    seconds, scores = found.pop("none")
    assert all(own == scores for _, own in found.values())
    print(
        json.dumps({f"without {name}": round(own / seconds, 2) for name, (own, _) in found.items()})
    )
