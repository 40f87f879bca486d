"""Compile the engine's kernels and unpack its lexicons, so that no later command waits for that.

Usage: warm_cache.py

It fills the folder that VERSEMILL_CACHE names, with machine code for this processor.
"""

import csv
from pathlib import Path

import versemill
from versemill.common.lyrics.languages.registry import LANGUAGES

SAMPLE = Path(__file__).resolve().parents[1] / "data" / "sample.csv"


def main() -> None:
    with SAMPLE.open(encoding="utf-8", newline="") as file:
        songs = [row["lyrics"] for row in csv.DictReader(file)]
    versemill.score(songs, detail=True)
    str(versemill.explain(songs[0]))
    versemill.rhymes("night")
    for code in LANGUAGES:
        # No lexicon has these words, and so they also reach the kernels that guess sounds.
        # The number has the language's numbers spelled.
        words = ["глокая", "куздра"] if code == "ru" else ["glokaja", "kuzdra"]
        versemill.score("\n".join([*words, "7"]), detail=True, language=code)
        versemill.rhyme(*words, language=code)


if __name__ == "__main__":
    main()
