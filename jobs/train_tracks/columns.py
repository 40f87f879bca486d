"""Learns what each column is, and how to scale it."""

from collections import Counter, defaultdict
from itertools import pairwise

import numpy as np
import pyarrow as pa

from ...common.batch.tables.layout import plain
from ...common.batch.tables.numbers import read_numbers
from ...common.errors import InputError
from ...common.learning.models.labels import class_key, spellings
from ...common.learning.models.tracks_columns import Column
from .spec import TracksSpec

_MOSTLY = 0.95  # of a column's cells must read as numbers
_FEW_VALUES, _SMALL = 12, 100  # Such whole numbers are codes: keys and modes, but not years.
_QUANTILES = 201
_BANDS = 20
_MOST_CATEGORIES, _MOST_CLASSES = 5000, 1000


def learn_column(spec: TracksSpec, name: str, rows: pa.Table, is_target: bool) -> Column:
    source, *ranked_by = spec.sources(name)
    texts = rows[plain(source)]
    if spec.is_bpm_group(name):
        ranges = [f"{low:g}-{high:g}" for low, high in pairwise(spec.edges())]
        return Column(name=name, source=source, edges=spec.edges(), categories=ranges)
    if ranked_by:
        bands = _bands(texts, rows[plain(ranked_by[0])], ranked_by[0])
        numbers = [str(band + 1) for band in range(_BANDS)]
        return Column(name=name, source=source, bands=bands, categories=numbers)
    if plain(name) not in map(plain, spec.categories):
        values, unreadable = read_numbers(texts)
        known, is_forced = values[~np.isnan(values)], plain(name) in map(plain, spec.numbers)
        if is_forced and not len(known):
            raise InputError(f"the column {name} holds no numbers")
        distinct = np.unique(known)
        are_codes = len(distinct) <= _FEW_VALUES and np.isin(distinct, range(-1, _SMALL)).all()
        if is_forced or (len(known) >= _MOSTLY * (len(known) + unreadable.sum()) and not are_codes):
            quantiles = np.quantile(known, np.linspace(0, 1, _QUANTILES)).tolist()
            return Column(name=name, source=source, quantiles=quantiles)
    cells = texts.to_pylist()
    names, uses = spellings(cells), Counter(filter(None, map(class_key, cells)))
    if not names:
        raise InputError(f"the column {name} is empty")
    if is_target and len(names) > min(_MOST_CLASSES, len(cells) // 2):
        raise InputError(
            f"too few rows for the {len(names):,} classes of {name}, "
            f"or more classes than the limit of {_MOST_CLASSES:,}"
        )
    # A category of one row teaches nothing of its own, but shows what an unseen one is like.
    kept = {key for key, count in uses.most_common(_MOST_CATEGORIES) if is_target or count > 1}
    return Column(name=name, source=source, categories=[names[key] for key in names if key in kept])


def _bands(texts: pa.ChunkedArray, points: pa.ChunkedArray, name: str) -> dict[str, int]:
    """Band 0 holds the twentieth of the values with the most points. Equals share a band."""
    values, totals = read_numbers(points).values, defaultdict[str, float](float)
    if np.isnan(values).all():
        raise InputError(f"the column {name} holds no numbers to rank by")
    for key, value in zip(map(class_key, texts.to_pylist()), np.nan_to_num(values), strict=True):
        totals[key] += value
    totals.pop("", None)
    lower = -np.array(list(totals.values()))
    ahead = np.searchsorted(np.sort(lower), lower)
    return dict(zip(totals, (ahead * _BANDS // len(totals)).tolist(), strict=True))
