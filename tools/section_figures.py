"""How well sections are found in labelled songs whose labels are hidden.

Usage: section_figures.py SONGS.jsonl

Each song has its `lines`, a kind for each in `labels`, and the `starts` of its sections.
"""

import sys
from random import Random

import numpy as np
import pandas as pd
from section_examples import TYPINGS, Example, retyped

from versemill.common.lyrics.form.sections.finding import find_sections
from versemill.common.lyrics.text.labels.kinds import KINDS
from versemill.common.lyrics.text.songs import Lyrics, packed
from versemill.common.lyrics.text.tokens.corpus import intern
from versemill.common.runtime.kernel import Flags


def f1(gold: Flags, said: Flags) -> float:
    return round(float(2 * (gold & said).sum() / max(gold.sum() + said.sum(), 1)), 3)


def figures(examples: list[Example]) -> dict[str, float]:
    """By line. A song's first line counts as no boundary."""
    songs = packed([example.song for example in examples])
    said, said_starts = find_sections(songs, intern(songs))
    gold = np.concatenate([example.kinds for example in examples])
    starts = np.concatenate([np.isin(np.arange(len(one.kinds)), one.starts) for one in examples])
    starts[songs.song_start[:-1]] = said_starts[songs.song_start[:-1]] = False
    by_kind = {kind: f1(gold == n, said == n) for n, kind in enumerate(KINDS)}
    accuracy = round(float((gold == said).mean()), 3)
    return {"accuracy": accuracy, "boundaries": f1(starts, said_starts), **by_kind}


def main() -> None:
    examples = []
    for song in pd.read_json(sys.argv[1], lines=True).to_dict("records"):
        kinds = [KINDS.index(label.replace("refrain", "chorus")) for label in song["labels"]]
        examples.append(Example(Lyrics(song["lines"], song["starts"]), kinds, song["starts"]))
    for typing in TYPINGS:
        print(typing, figures([retyped(one, typing, Random(0)) for one in examples]))


if __name__ == "__main__":
    main()
