"""The data in the page. Each list has a budget in bytes, so that the page stays under 20 MB."""

import json
from collections.abc import Iterable, Iterator
from itertools import chain
from typing import Any, TypeVar

import numpy as np
import pandas as pd

from ...common.batch.job.job import Json
from .rankings import MEASURES, with_intervals

TOP = 20
SONG_COLUMNS = ["artist", "title", "id", "year", "language", "words", *MEASURES, "mtld"]
_MOST_SONGS, _SONG_BYTES = 40_000, 5_000_000
_MOST_ARTISTS, _ARTIST_BYTES = 3000, 1_000_000
_BINS, _FEWEST_IN_YEAR = 40, 3
Item = TypeVar("Item")


def to_json(value: Any) -> bytes:
    """No `<` is left, so no text can close the script element that holds it."""
    text = json.dumps(value, ensure_ascii=False, separators=(",", ":"), allow_nan=False)
    return text.replace("<", "\\u003c").encode(errors="replace")


def within(items: Iterable[Item], budget: int) -> Iterator[Item]:
    """The first items whose JSON fits in `budget` bytes."""
    for item in items:
        if (budget := budget - len(to_json(item))) < 0:
            return
        yield item


def _rows(frame: pd.DataFrame) -> list[list[Any]]:
    rows: list[list[Any]] = json.loads(frame.to_json(orient="values", double_precision=3))
    return rows


def _listing(frame: pd.DataFrame, ranked: pd.DataFrame, most: int, budget: int) -> Json:
    """The winners' rows, and then the others in a fixed random order, so any cut is a sample."""
    winners = {name: ranked[name].dropna().nlargest(TOP).index.tolist() for name in MEASURES}
    others = np.random.default_rng(0).permutation(frame.index)[:most].tolist()
    rows = list(dict.fromkeys(chain(*winners.values(), others)))[:most]
    table = frame.loc[rows].assign(row=rows)
    kept = list(within(_rows(table), budget))
    return {"columns": list(table.columns), "rows": kept, "winners": winners}


def song_content(songs: pd.DataFrame) -> Json:
    shown = songs[[*SONG_COLUMNS, "ranked"]]
    return _listing(shown, shown[shown.ranked], _MOST_SONGS, _SONG_BYTES)


def artist_content(artists: pd.DataFrame) -> Json:
    ranked = artists[artists.ranked].drop(columns="ranked")
    return _listing(ranked, ranked, _MOST_ARTISTS, _ARTIST_BYTES) | {"ranked": len(ranked)}


def distributions(ranked: pd.DataFrame) -> Json:
    found = {}
    for name in MEASURES:
        if len(values := ranked[name].dropna()):
            counts, edges = np.histogram(values, min(_BINS, 2 * int(len(values) ** 0.5)))
            centres = ((edges[1:] + edges[:-1]) / 2).round(4)
            found[name] = {"x": centres.tolist(), "y": counts.tolist()}
    return found


def trends(ranked: pd.DataFrame) -> Json | None:
    years = with_intervals(ranked.groupby("year")).reset_index()
    if len(enough := years[years.songs >= _FEWEST_IN_YEAR]) > len(years) / 2:
        years = enough
    return {"columns": list(years.columns), "rows": _rows(years)} if len(years) > 1 else None
