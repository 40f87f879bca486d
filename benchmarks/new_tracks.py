"""`recommend --new-only` beside plain ridge regression from TF-IDF, with single tracks as items.

Usage: new_tracks.py CATALOG PLAYS [SEED], where the catalog has song_id, artist and lyrics, and the
plays' items are artists. Each listener keeps a quarter of their artists, and plays a few random
songs by each. All plays of a fifth of the songs are hidden.
"""

import json
import sys

import numpy as np
import pandas as pd
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.kernel_ridge import KernelRidge
from sklearn.metrics import ndcg_score

from versemill import Client
from versemill.common.lyrics.text.names import artist_key

ARTISTS, FEWEST_SONGS, MOST_SONGS = 100, 8, 20


def generate(
    catalog: pd.DataFrame, by_artist: pd.DataFrame, rng: np.random.Generator
) -> tuple[pd.Series, pd.DataFrame]:
    catalog = catalog.assign(key=catalog.artist.map(artist_key)).drop_duplicates("lyrics")
    by_artist = by_artist.assign(key=by_artist.item_id.map(artist_key))
    sizes = catalog.key.value_counts()
    played = by_artist.key[by_artist.key.isin(sizes.index[sizes >= FEWEST_SONGS])].value_counts()
    chosen = rng.choice(played.index[: 2 * ARTISTS], ARTISTS, replace=False)
    songs = catalog[catalog.key.isin(chosen)].sample(frac=1, random_state=rng)
    songs = songs.groupby("key").head(MOST_SONGS)
    kept = by_artist[by_artist.key.isin(chosen) & (rng.random(len(by_artist)) < 0.25)]
    ids = songs.groupby("key").song_id.agg(list)
    rows = [
        (user, song, rng.geometric(0.4))
        for user, key in zip(kept.user_id, kept.key, strict=True)
        for song in rng.permutation(ids[key])[: rng.geometric(0.25)]
    ]
    plays = pd.DataFrame(rows, columns=["user_id", "item_id", "plays"])
    return songs[songs.song_id.isin(plays.item_id)].set_index("song_id").lyrics, plays


def main() -> None:
    catalog, by_artist = (pd.read_csv(path, dtype=str) for path in sys.argv[1:3])
    rng = np.random.default_rng(int(sys.argv[3]) if sys.argv[3:] else 0)
    lyrics, plays = generate(catalog.dropna(subset=["artist", "lyrics"]), by_artist, rng)
    is_new = plays.item_id.isin(lyrics.index[rng.random(len(lyrics)) < 0.2])
    known, hidden = (
        pd.crosstab(one.user_id, one.item_id) for one in (plays[~is_new], plays[is_new])
    )
    hidden = hidden[hidden.index.isin(known.index)]

    tfidf = TfidfVectorizer(sublinear_tf=True, min_df=2).fit(lyrics)
    old, new = (tfidf.transform(lyrics[one.columns]) for one in (known, hidden))
    figures = {"tracks": len(lyrics), "listeners": len(known), "plays": len(plays)}
    for ridge in (0.3, 1, 3):
        scores = KernelRidge(ridge).fit(old, known.loc[hidden.index].T).predict(new).T
        figures[f"ridge {ridge}"] = ndcg_score(hidden, scores, k=10)

    inputs = {"items": lyrics.reset_index(), "plays": plays[~is_new]}
    run = Client().submit("recommend", **inputs, new_only=True, k=10)
    ranks = run.result().pivot_table("rank", "user_id", "item_id").reindex_like(hidden)
    figures["versemill"] = ndcg_score(hidden, (1 / ranks).fillna(0), k=10)
    print(*run.status().steps[0].facts["report"], json.dumps(figures), sep="\n")


if __name__ == "__main__":
    main()
