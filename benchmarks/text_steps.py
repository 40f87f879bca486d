"""The steps from text to pronounced words, each beside a bare pass over the same bytes or words.

Usage: text_steps.py CATALOG

The songs are those of peers.py, in parts of 2,000. Times are processor seconds, with what a step
loads at its first use.
"""

import gc
import json
import sys
import time
from collections import Counter

import numpy as np
import pandas as pd
import pyarrow.compute as pc

from versemill.common.lyrics.features import scoring
from versemill.common.lyrics.languages.detection import detect_languages
from versemill.common.lyrics.languages.english import g2p
from versemill.common.lyrics.languages.registry import DEFAULT
from versemill.common.lyrics.text.bulk import clean_all
from versemill.common.lyrics.text.corpus import intern
from versemill.common.lyrics.text.pieces import split
from versemill.common.lyrics.text_type.model import text_types
from versemill.common.runtime.arrow import from_texts, to_numpy

BARE = {
    "cleaning": "encoding the texts and cutting them into lines",
    "splitting and interning": "numbering the pieces between spaces",
    "looking up words": "hashing each part's distinct words",
    "detecting languages": "one sum over the tokens",
    "guessing English pronunciations": "the network, on the words that reach it",
    "text type": "one sum over the pieces",
}


def run(texts: list[str]) -> Counter:
    seconds, lexicon, predict = Counter(), DEFAULT.lexicon(), g2p._read_all

    def timed(name, function, *arguments):
        start, result = time.process_time(), function(*arguments)
        seconds[name] += time.process_time() - start
        return result

    clean, cut, look_up, detect, guess, text_type = BARE
    g2p._read_all = lambda *arguments: timed((guess, "bare"), predict, *arguments)
    for first in range(0, len(texts), 2000):
        part = texts[first : first + 2000]
        songs = timed(clean, clean_all, part)
        corpus = timed(cut, intern, songs)
        listed = timed(look_up, lexicon.listed, corpus.words)
        codes = timed(detect, detect_languages, songs, corpus, DEFAULT, listed)
        wanted = corpus.words_in(np.array(codes) == DEFAULT.code)
        timed(guess, lexicon.completed, corpus.words, listed, wanted)
        timed(text_type, text_types, songs, corpus)
        timed((clean, "bare"), lambda some: pc.split_pattern(from_texts(some), "\n"), part)
        timed((cut, "bare"), split, songs.lines)
        timed((look_up, "bare"), lambda some: set(map(str.encode, some)), corpus.words)
        timed((detect, "bare"), corpus.sum_by_song, listed["traits"])
        counts, pieces = corpus.piece_words, to_numpy(corpus.pieces.indices)
        timed((text_type, "bare"), lambda a, b: a.take(b).sum(), counts, pieces)
    return seconds


if __name__ == "__main__":
    songs = pd.read_csv(sys.argv[1], dtype=str, usecols=["lyrics"]).dropna().lyrics
    texts = songs[songs.str.count("\n") > 7].tolist()
    scoring.prepare(False)
    gc.disable()
    seconds = run(texts)
    table = {
        step: {"as it is": round(seconds[step], 3), bare: round(seconds[step, "bare"], 3)}
        for step, bare in BARE.items()
    }
    print(json.dumps(table, indent=1))
