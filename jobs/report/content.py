"""The data in the page. Each list has a budget in bytes, so that the page stays under 20 MB."""

import json
from collections.abc import Iterable, Iterator
from typing import Any, TypeVar

import numpy as np
import pandas as pd

from ...common.contract.job import Json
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
    for item in items:
        if (budget := budget - len(to_json(item))) < 0:
            return
        yield item


def _rows(frame: pd.DataFrame) -> list[list[Any]]:
    rows: list[list[Any]] = json.loads(frame.to_json(orient="values", double_precision=3))
    return rows


def _winners(frame: pd.DataFrame) -> dict[str, list[int]]:
    return {name: frame[name].dropna().nlargest(TOP).index.tolist() for name in MEASURES}


def _chosen(frame: pd.DataFrame, winners: dict[str, list[int]], most: int) -> list[int]:
    """The winners, and then the others in a fixed random order, so that any start is a sample."""
    others = np.random.default_rng(0).permutation(frame.index)[:most].tolist()
    return list(dict.fromkeys([*(row for rows in winners.values() for row in rows), *others]))[
        :most
    ]


def song_content(songs: pd.DataFrame) -> Json:
    winners = _winners(songs[songs.ranked])
    rows = _chosen(songs, winners, _MOST_SONGS)
    table = songs.loc[rows, [*SONG_COLUMNS, "ranked"]].assign(row=rows)
    kept = list(within(_rows(table), _SONG_BYTES))
    return {"columns": list(table.columns), "rows": kept, "winners": winners}


def artist_content(artists: pd.DataFrame) -> Json:
    ranked = artists[artists.ranked].drop(columns="ranked")
    winners = _winners(ranked)
    rows = _chosen(ranked, winners, _MOST_ARTISTS)
    table = ranked.loc[rows].assign(row=rows)
    kept = list(within(_rows(table), _ARTIST_BYTES))
    return {"columns": list(table.columns), "rows": kept, "winners": winners, "ranked": len(ranked)}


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
