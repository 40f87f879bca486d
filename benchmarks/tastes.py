"""Whether a listener who plays eight songs of each of two genres gets both in their top 20.

Usage: tastes.py CATALOG GENRE GENRE, where the catalog has song_id, artist, genre and lyrics.
`tastes` ranks each listener alone, so 200 random listeners share a run.
"""

import json
import sys

import numpy as np
import pandas as pd

from versemill import Client

LISTENERS, SONGS_EACH, K, FAIR = 200, 8, 20, 6


def main() -> None:
    catalog, genres = pd.read_csv(sys.argv[1], dtype=str), sys.argv[2:]
    genre, rng = catalog.set_index("song_id").genre, np.random.default_rng(100)
    rows = [
        (str(user), song)
        for user in range(LISTENERS)
        for name in genres
        for song in rng.choice(genre.index[genre == name], SONGS_EACH, replace=False)
    ]
    settings = {"plays": pd.DataFrame(rows, columns=["user_id", "item_id"]), "k": K}
    for columns in (["lyrics"], ["lyrics", "artist"], ["lyrics", "artist", "genre"]):
        items = catalog[["song_id", *columns]]
        run = Client().submit("recommend", items=items, method="tastes", explain=True, **settings)
        found = run.result()
        found["genre"] = found.item_id.map(genre)
        counts = pd.crosstab(found.user_id, found.genre)[genres]
        figures = counts.mean().round(1).to_dict() | {
            f"listeners with {FAIR} of each": (counts.min(axis=1) >= FAIR).mean(),
            "because of the same genre": (found.because.map(genre) == found.genre).mean(),
        }
        print(", ".join(columns), json.dumps(figures))


if __name__ == "__main__":
    main()
