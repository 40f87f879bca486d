"""Finds a song's other versions, such as remixes, live takes and covers, in linear time.

Songs are put in buckets in several ways, and each is compared only with the first of its bucket.
"""

from collections.abc import Iterator
from itertools import chain

import numpy as np
import pandas as pd

from ...common.lyrics.text.names import name_key, title_key
from ...common.runtime.arrays import Array
from .songs import Songs

# The share of their three-word phrases that any two versions have in common.
_ALIKE, _LEAST_ALIKE = 0.45, 0.12
# Or the share of the shorter one's, if their artist or their title is the same, and if both are.
_CONTAINED = np.array([np.inf, 0.65, 0.3])
_BANDS = 40  # Two songs meet in each with a chance of their share squared.
_SAME_WORDS = ["words", "mtld", "mattr", "type_token_ratio"]
_PAIRS_AT_ONCE = 50_000


def find_originals(songs: Songs, rows: Array, artists: Array, whole_songs: Array) -> Array:
    """For each of `rows`, the one among them that stands for it, which may be itself.

    `artists` and `whole_songs` number each row's artist and the song that it is a part of.
    """
    titles, is_edition = _titles(songs.frame.title.iloc[rows])
    order = _originals_first(songs.frame[["title", "year"]].iloc[rows], is_edition)
    ranking, titled = rows[order], titles[order]
    artist, own = artists[ranking], np.arange(len(rows))
    namesake = np.where((artist < 0) | (titled < 0), own, _first_with(artist << 32 | titled))
    original = _by_figures(songs, ranking)
    if songs.unit != "section":  # A title says nothing of which section this is.
        original = np.minimum(original, namesake)
    if (signatures := songs.signatures()) is not None:
        # Names and figures only stand in for lyrics that the scores lack.
        original = np.where(signatures[ranking, -1] > 0, own, original)
        for later, earlier in _matches(signatures, ranking, namesake, [artist, titled]):
            original[later] = np.minimum(original[later], earlier)
    matched = original
    while (original[original] != original).any():
        original = original[original]
    if signatures is not None:
        # A medley is a version of one song, and must not make its other songs versions of that.
        far = np.flatnonzero((original != matched) & (signatures[ranking, -1] > 0))
        far = far[_alike(signatures, ranking[far], ranking[original[far]]) < _LEAST_ALIKE]
        original[far] = far
    # A chorus that comes back is no duplicate.
    original = np.where(whole_songs[ranking[original]] == whole_songs[ranking], own, original)
    found = np.empty_like(rows)
    found[order] = ranking[original]
    return found


def _titles(titles: pd.Series) -> tuple[Array, Array]:
    """A number for each title less any `(Live)`, or -1 for none; and whether it had such a note."""
    codes, distinct = pd.factorize(titles)
    keys = pd.Series(list(map(title_key, distinct.tolist())), dtype=str)
    is_edition = np.array(distinct.str.contains(r"[(\[]|\s[-–—]\s"))
    is_edition[is_edition] = keys[is_edition] != list(map(name_key, distinct[is_edition].tolist()))
    return pd.factorize(keys.where(keys != ""))[0][codes], is_edition[codes]


def _originals_first(frame: pd.DataFrame, is_edition: Array) -> Array:
    """A plain title before `(Live)`, then the earliest year, then the shortest title."""
    return np.lexsort((frame.title.str.len(), frame.year.fillna(np.inf), is_edition))


def _first_with(keys: Array) -> Array:
    """For each key, where it first stands."""
    codes = pd.factorize(keys)[0]
    firsts = np.flatnonzero(np.diff(np.maximum.accumulate(codes), prepend=-1))
    return np.asarray(firsts[codes])


def _by_figures(songs: Songs, ranking: Array) -> Array:
    """For each song, the first whose vocabulary figures are exactly the same."""
    figures = pd.DataFrame({name: songs.values(name)[ranking] for name in _SAME_WORDS})
    first = _first_with(pd.util.hash_pandas_object(figures, index=False).to_numpy())
    return np.where(figures.mattr.isna(), np.arange(len(first)), first)


def _alike(signatures: Array, a: Array, b: Array) -> Array:
    """For pairs of songs, the estimated share of their phrases that they have in common."""
    parts = np.array_split(np.arange(len(a)), len(a) // _PAIRS_AT_ONCE + 1)
    return np.concatenate(
        [(signatures[a[part], :-1] == signatures[b[part], :-1]).mean(axis=1) for part in parts]
    )


def _matches(
    signatures: Array, ranking: Array, namesake: Array, names: list[Array]
) -> Iterator[tuple[Array, Array]]:
    """Positions in `ranking` of songs, and of earlier songs that have much the same lyrics."""
    phrases = signatures[ranking, -1].astype(np.float32)
    bands = signatures[:, : 2 * _BANDS].view(np.uint32).T
    for first in chain([namesake], (_first_with(band[ranking]) for band in bands)):
        a = np.flatnonzero((first != np.arange(len(first))) & (phrases * phrases[first] > 0))
        b = first[a]
        alike = _alike(signatures, ranking[a], ranking[b])
        shared = alike / (1 + alike) * (phrases[a] + phrases[b])
        equal_names = np.sum([(name[a] == name[b]) & (name[a] >= 0) for name in names], axis=0)
        is_contained = shared >= _CONTAINED[equal_names] * np.minimum(phrases[a], phrases[b])
        same = (alike >= _ALIKE) | (is_contained & (alike >= _LEAST_ALIKE))
        yield a[same], b[same]
