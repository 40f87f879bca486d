"""Fit the bars that a metre must clear, and measure the scansion.

Usage: fit_metre.py FOLDER PROSE

FOLDER holds verse/stress_en.jsonl, verse/stress_en-litlab.jsonl, rhyme/poetry_schemes.jsonl and
genre/{train,test}.csv.gz. PROSE is a text file. The bars are those under which most poems and
country songs have a metre, and most prose and rap has none. Every second poem and stanza, the
second half of the prose and the test songs are held out. Copy the result to `BARS` in
metre/costs.py.
"""

import argparse
import json
from collections import Counter
from itertools import groupby, product
from pathlib import Path

import numpy as np
import pandas as pd

from versemill.common.lyrics.languages.english import ENGLISH
from versemill.common.lyrics.languages.verse import Verse, encode
from versemill.common.lyrics.metre.costs import BARS
from versemill.common.lyrics.metre.feet import METRES
from versemill.common.lyrics.metre.scansion import Scansion, scan
from versemill.common.lyrics.text.cleaning import clean
from versemill.common.runtime.kernel import Floats

STANZAS, SONGS = 600, 200
STEPS = [0.05, 0.05, 0.05, 5]
# Which kinds of text should have a metre, and how much each counts.
METRICAL = {"litlab": 2, "4b4v": 1, "old stanzas": 1, "country": 1}
FREE = {"short prose": 0.5, "long prose": 1, "hip-hop": 1}


def read_rows(path: Path) -> list[dict]:
    return list(map(json.loads, path.read_text(encoding="utf-8").splitlines()))


def labelled_stanzas(path: Path, kind: str) -> list[dict]:
    """Each poem in pieces of four to eight lines."""
    texts = []
    for number, (_, lines) in enumerate(groupby(read_rows(path), lambda line: line["poem"])):
        lines = list(lines)
        for piece in (lines[at : at + 8] for at in range(0, len(lines) - 3, 8)):
            texts.append(
                {
                    "kind": kind,
                    "held_out": number % 2 == 1,
                    "text": "\n".join(line["line"] for line in piece),
                    "foot": Counter(line["foot"] for line in piece).most_common(1)[0][0],
                    "stress": [line["stress"] for line in piece],
                }
            )
    return texts


def cut_prose(text: str) -> list[dict]:
    """Lines of seven words, in texts of 4 to 40 lines."""
    words = text.split()
    lines = [" ".join(words[at : at + 7]) for at in range(0, len(words), 7)]
    return [
        {
            "kind": "short prose" if size < 10 else "long prose",
            "held_out": at > len(lines) / 2,
            "text": "\n".join(lines[at + start : at + start + size]),
        }
        for at in range(0, len(lines) - 80, 80)
        for start, size in [(0, 4), (4, 4), (8, 8), (16, 8), (24, 16), (40, 40)]
    ]


def read_texts(folder: Path, prose: str) -> pd.DataFrame:
    texts = labelled_stanzas(folder / "verse/stress_en-litlab.jsonl", "litlab")
    texts += labelled_stanzas(folder / "verse/stress_en.jsonl", "4b4v") + cut_prose(prose)
    old = [row["lines"] for row in read_rows(folder / "rhyme/poetry_schemes.jsonl")]
    old = [lines[:8] for lines in old if len(lines) >= 4]
    texts += [
        {"kind": "old stanzas", "held_out": number % 2 == 1, "text": "\n".join(lines)}
        for number, lines in enumerate(old[:: len(old) // STANZAS])
    ]
    for part, kind in product(["train", "test"], ["country", "hip-hop"]):
        songs = pd.read_csv(folder / f"genre/{part}.csv.gz").query("genre == @kind").lyrics
        chosen = songs.sample(min(len(songs), SONGS), random_state=0)
        texts += [{"kind": kind, "held_out": part == "test", "text": text} for text in chosen]
    return pd.DataFrame(texts)


def scan_texts(verse: Verse, bars: Floats) -> Scansion:
    return scan(verse, np.ones(len(verse.song_start) - 1, np.bool_), ENGLISH.prosody, bars)


def fit(texts: pd.DataFrame, verse: Verse) -> Floats:
    """Move one bar at a time, for as long as that helps."""
    kinds = texts.kind[~texts.held_out]
    worth = kinds.map(METRICAL | {kind: -weight for kind, weight in FREE.items()})
    worth = (worth / kinds.map(kinds.value_counts())).reindex(texts.index, fill_value=0)

    def merit(bars: Floats) -> float:
        return worth[pd.Series(scan_texts(verse, bars).metres).isin(METRES)].sum()

    bars = np.array([0.7, 0.2, 0.5, 20])
    moves = [size * move for size in (0, 1, -1, 3, -3) for move in np.diag(STEPS)]
    while (move := max(moves, key=lambda move: merit(bars + move))).any():
        bars += move
    return bars.round(2)


def edits(a: str, b: str) -> int:
    row = list(range(len(b) + 1))
    for i, x in enumerate(a, 1):
        above, row = row, [i]
        for j, y in enumerate(b):
            row.append(min(above[j] + (x != y), above[j + 1] + 1, row[j] + 1))
    return row[-1]


def figures(texts: pd.DataFrame) -> dict[str, float]:
    litlab, scanned = texts[texts.kind == "litlab"], texts[texts.kind == "4b4v"]
    lines = list(zip(scanned.read.explode(), scanned.stress.explode(), strict=True))
    errors = np.array([min(edits(read, one) for one in accepted) for read, accepted in lines])
    return {
        "foot": (litlab.metre == litlab.foot).mean(),
        "largest share": (litlab.largest == litlab.foot).mean(),
        "syllables": 1 - errors.sum() / sum(len(accepted[0]) for _, accepted in lines),
        "lines": (errors == 0).mean(),
    } | {f"free: {kind}": (some.metre == "free").mean() for kind, some in texts.groupby("kind")}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("prose", type=Path)
    given = parser.parse_args()
    texts = read_texts(given.folder, given.prose.read_text(encoding="utf-8"))
    _, verse = encode(list(map(clean, texts.text)), ENGLISH)
    bars = fit(texts, verse)
    print("fitted", bars.tolist(), "shipped", BARS.tolist())
    scansion = scan_texts(verse, bars)
    lines = np.array(scansion.between(verse.line_start), object)
    texts["metre"], texts["read"] = scansion.metres, np.split(lines, verse.song_start[1:-1])
    texts["largest"] = np.take(METRES, np.nan_to_num(scansion.shares[:, :4]).argmax(axis=1))
    parts = {"fitted on": texts[~texts.held_out], "held out": texts[texts.held_out], "all": texts}
    print(pd.DataFrame({name: figures(part) for name, part in parts.items()}).round(3))


if __name__ == "__main__":
    main()
