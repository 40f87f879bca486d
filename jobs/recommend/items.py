"""The items, in the order of their ids, and their features."""

from collections import Counter
from typing import Any, NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from scipy import sparse
from sklearn.kernel_approximation import RBFSampler

from ...common.batch.job.job import Context
from ...common.batch.tables.batches import (
    concatenate,
    good_rows,
    other_columns,
    rejecting,
    rejects_of,
)
from ...common.batch.tables.cells import text_column
from ...common.batch.tables.layout import plain
from ...common.batch.tables.numbers import read_numbers
from ...common.errors import InputError
from ...common.learning.models.labels import class_key
from ...common.learning.models.terms import fit_tfidf
from ...common.lyrics.features.columns import DETAIL, FEATURES
from ...common.runtime.arrays import Array
from .inputs import InputTables
from .lyrics import describe_lyrics

LYRIC_BLOCKS = ("text", "shapes", "lyric features")
_NO_FEATURES = {"notes", "title", *map(plain, DETAIL)}
_MOSTLY = 0.95  # of a column's cells must read as numbers
_MOST_SPREADS = 4  # standard deviations from the mean, at which outliers are clipped
_NAMED_TAGS, _MOST_NAMED = 64, 900
_RBF_FEATURES, _RBF_SHARE = 256, 0.8


class Items(NamedTuple):
    ids: pa.Array
    names: list[str]
    named: Array  # the features of profiles: a scaled column per name, 0 where it is missing
    blocks: dict[str, Any]  # for the content model: matrices whose rows have a length of about 1

    def require_features(self) -> None:
        if not self.names:
            raise InputError("the items have no features: add lyrics, numbers, categories or tags")


def read_items(inputs: InputTables, context: Context) -> Items:
    if not (tables := list(inputs.tables("items"))):
        raise InputError("the items have no rows")
    table = concatenate(tables)
    ids = pc.utf8_trim_whitespace(table["id"].fill_null(""))
    table = rejecting(table.drop_columns("id").append_column("id", ids), pc.equal(ids, ""), "no id")
    inputs.reject(rejects_of(table))
    if not len(table := good_rows(table).sort_by("id")):
        raise InputError("the items have no usable rows")
    ids = table["id"].combine_chunks()
    if len(repeated := ids[1:].filter(pc.equal(ids[1:], ids[:-1]))):
        raise InputError(f"the item id {repeated[0]} is repeated: give each item one row")

    numbers, tags = _numbers_and_tags(table)
    ours = {name: numbers.pop(name) for name in FEATURES if name in numbers}
    is_scored = len(ours) > len(FEATURES) // 2
    numbers |= {} if is_scored else {f"input_{name}": values for name, values in ours.items()}
    lyrics = describe_lyrics(table["lyrics"], not is_scored, context)
    groups = {"lyric features": _scaled(ours if is_scored else lyrics.features)}
    groups["numbers"] = _scaled(numbers)
    blocks = lyrics.blocks | {name: _with_rbf(group) for name, group in groups.items() if group}
    named = groups["lyric features"] | _scaled(lyrics.topics) | groups["numbers"]
    if tags:
        uses, names = _tag_matrix(tags, len(ids))
        blocks["tags"] = fit_tfidf(uses)[0]
        # Not scaled up, or a rare tag would outweigh all else.
        common = uses[:, :_NAMED_TAGS].toarray()
        named |= dict(zip(names, 2 * (common - common.mean(0)).T, strict=False))
    columns = list(named.values())[:_MOST_NAMED]
    matrix = np.array(columns, np.float32).reshape(len(columns), len(ids)).T.copy()
    return Items(ids, list(named)[:_MOST_NAMED], matrix, blocks)


def _numbers_and_tags(table: pa.Table) -> tuple[dict[str, Array], dict[str, list[int]]]:
    """Each number's column, and each tag's rows. A category is a cell with one tag."""
    numbers, tags = dict[str, Array](), dict[str, list[int]]()
    for name, column in other_columns(table, ()).items():
        if plain(name) in _NO_FEATURES:
            continue
        texts = pa.chunked_array([text_column(column)])
        is_id = class_key(name)[-3:] in ("_id", " id")
        cells = pc.split_pattern_regex(pc.utf8_trim(texts, "[] "), r'\||","')
        if not is_id and (vectors := _vectors(texts, name)):
            numbers |= vectors
            continue
        for row, own in enumerate(cells.to_pylist()):
            for key in filter(None, dict.fromkeys(class_key(tag.strip('"')) for tag in own or ())):
                tags.setdefault(f"{name}={key}", []).append(row)
    return numbers, {tag: rows for tag, rows in tags.items() if 1 < len(rows) < len(table)}


def _vectors(texts: pa.ChunkedArray, name: str) -> dict[str, Array]:
    """A column of numbers, or one of lists of as many numbers each. Else nothing."""
    values, unreadable = read_numbers(texts)
    if np.sum(~np.isnan(values)) >= _MOSTLY * np.sum(~np.isnan(values) | unreadable):
        return {name: values}
    lists = pc.split_pattern_regex(pc.utf8_trim(texts.drop_null(), "[] "), r"\s*[,|;]\s*|\s+")
    sizes, cells = pc.list_value_length(lists).unique().to_pylist(), pc.list_flatten(lists)
    if len(sizes) > 1 or not pc.any(pc.match_substring(cells, ".")).as_py():
        return {}
    values, unreadable = read_numbers(cells)
    matrix = np.full((len(texts), sizes[0]), np.nan)
    matrix[texts.is_valid().to_numpy()] = values.reshape(len(lists), -1)
    return {} if unreadable.any() else {f"{name}_{n}": one for n, one in enumerate(matrix.T, 1)}


def _scaled(columns: dict[str, Array]) -> dict[str, Array]:
    """To a mean of 0 and a spread of 1. A column that never varies is dropped."""
    scaled = {}
    for name, values in columns.items():
        known = values[~np.isnan(values)].astype(float).clip(-1e100, 1e100)
        if len(known) and known.min() < known.max():
            spreads = np.nan_to_num((values - known.mean()) / known.std())
            scaled[name] = spreads.clip(-_MOST_SPREADS, _MOST_SPREADS).astype(np.float32)
    return scaled


def _with_rbf(columns: dict[str, Array]) -> Array:
    """Add random Fourier features, with which a linear model can prefer a range of values."""
    rows = np.column_stack(list(columns.values())) / np.float32(len(columns) ** 0.5)
    rbf = RBFSampler(gamma=0.5, n_components=_RBF_FEATURES, random_state=0).fit_transform(rows)
    return np.hstack([rows * (1 - _RBF_SHARE) ** 0.5, rbf * _RBF_SHARE**0.5])


def _tag_matrix(tags: dict[str, list[int]], items: int) -> tuple[sparse.csr_array, list[str]]:
    """The commonest tags come first."""
    counts = Counter({tag: len(rows) for tag, rows in sorted(tags.items())})
    names = [tag for tag, _ in counts.most_common()]
    rows = np.concatenate([tags[name] for name in names])
    columns = np.repeat(np.arange(len(names)), [counts[name] for name in names])
    uses = np.ones(len(rows), np.float32)
    return sparse.csr_array((uses, (rows, columns)), (items, len(names))), names
