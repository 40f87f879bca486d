"""The items' numbers and tags, from the columns that describe the music."""

from typing import NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from scipy import sparse

from ....common.batch.tables.batches import other_columns
from ....common.batch.tables.cells import text_column
from ....common.batch.tables.layout import plain
from ....common.batch.tables.numbers import read_numbers
from ....common.errors import InputError
from ....common.learning.models.labels import class_key
from ....common.lyrics.features.registry import DETAIL, FEATURES, LABELS
from ....common.runtime.arrays import Array
from ..reading.catalog import Catalog
from ..specs import ItemsSpec
from .column_choice import header_words, verdict_on

_NEVER = {"notes", "title", *map(plain, DETAIL)}
_TYPING = "line_breaks"
_MOSTLY = 0.95  # of a column's cells must read as numbers
_MOST_SPREADS = 4  # standard deviations from the mean, at which outliers are clipped
_SEPARATOR = r'\||","'
_HALF_WEIGHT_PLACE = 3  # Sites list the tags that fit best first.
_MOST_LISTED = 12


class Tags(NamedTuple):
    uses: sparse.csr_array  # of items by tags, 0 or 1
    names: list[str]
    weights: sparse.csr_array  # the same uses, less for a tag that comes late in its cell


class Columns(NamedTuple):
    numbers: dict[str, Array]  # scaled
    tags: dict[str, Tags]  # by column; a category is a cell with one tag
    scores: dict[str, Array]  # our lyric features, if the table is an output of `score`
    left_out: list[str]
    report: list[str]

    def is_from_lyrics(self, column: str) -> bool:
        return bool(self.scores) and column in LABELS


def read_columns(catalog: Catalog, spec: ItemsSpec) -> Columns:
    cells = other_columns(catalog.table, ())
    used, ignored = (_named(cells, spec, option) for option in ("use", "ignore"))
    is_scored = len(cells.keys() & FEATURES) > len(FEATURES) // 2
    found = Columns({}, {}, {}, [], [])
    chosen, unknown = list[str](), list[str]()
    for name, column in cells.items():
        role = catalog.name_columns.get(name)
        is_name = role == "title" or plain(name) in _NEVER or (is_scored and name == _TYPING)
        if name in ignored or (is_name and name not in used) or column.null_count == len(column):
            found.left_out.extend([name] * (name in ignored or name == _TYPING))
        elif is_scored and name in FEATURES:
            found.scores[name] = read_numbers(_texts(column)).values
        elif name in used or role or (is_scored and name in LABELS):
            chosen.append(name)
        elif (verdict := verdict_on(name)) == "other":
            found.left_out.append(name)
        else:
            (chosen if verdict == "music" or _looks_descriptive(column) else unknown).append(name)
    has_lyrics = found.scores or catalog.table["lyrics"].null_count < len(catalog.table)
    if not (has_lyrics or set(chosen) - set(catalog.name_columns)):
        chosen, unknown = chosen + unknown, []  # They are all that there is to go by.
    found.left_out.extend(unknown)
    as_numbers = [name for name in chosen if _add(found, name, _texts(cells[name]))]
    as_tags = [name for name in found.tags if name not in catalog.name_columns]
    as_tags = [name for name in as_tags if not found.is_from_lyrics(name)]
    unasked = [name for name in found.left_out if name not in ignored and name != _TYPING]
    lines = {
        "Columns used as tags: {}.": as_tags,
        "Columns used as numbers: {}.": as_numbers,
        "Columns not used, as they may not describe the music: {}. Add one with --use.": unasked,
    }
    found.report.extend(line.format(_listed(names)) for line, names in lines.items() if names)
    return found


def _named(cells: dict[str, pa.ChunkedArray], spec: ItemsSpec, option: str) -> set[str]:
    """The columns that an option names, one at a time or with commas between them."""
    known, names = {plain(name): name for name in cells}, set()
    for given in getattr(spec, option):
        for name in [given] if plain(given) in known else given.split(","):
            if plain(name) not in known:
                found = _listed(list(cells)) or "none"
                raise InputError(f"--{option}: there is no column {name} (others found: {found})")
            names.add(known[plain(name)])
    return names


def _listed(names: list[str]) -> str:
    more = f" and {len(names) - _MOST_LISTED:,} more" * (len(names) > _MOST_LISTED)
    return ", ".join(names[:_MOST_LISTED]) + more


def _texts(column: pa.ChunkedArray) -> pa.ChunkedArray:
    return pa.chunked_array(text_column(column))


def _looks_descriptive(column: pa.ChunkedArray) -> bool:
    """Measurements have fractions, and lists of tags have separators."""
    texts = _texts(column.drop_null()[:1000])
    if numbers := _numbers(texts, ""):
        return bool(any((one % 1 > 0).any() for one in numbers.values()))
    return bool(pc.any(pc.match_substring_regex(texts, _SEPARATOR)).as_py())


def _add(found: Columns, name: str, texts: pa.ChunkedArray) -> bool:
    """Whether the column gave numbers."""
    is_id = header_words(name)[-1:] == ["id"]
    if not is_id and (numbers := _numbers(texts, f"input_{name}" if name in FEATURES else name)):
        found.numbers.update(varying := scaled(numbers))
        return bool(varying)
    if (tags := read_tags(texts)).names:
        found.tags[name] = tags
    return False


def _numbers(texts: pa.ChunkedArray, name: str) -> dict[str, Array]:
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


def read_tags(texts: pa.ChunkedArray) -> Tags:
    lists = pc.split_pattern_regex(pc.utf8_trim(texts.fill_null(""), "[] "), _SEPARATOR)
    spellings = pc.list_flatten(lists).combine_chunks().dictionary_encode()
    keys = [class_key(one.strip('"')) or None for one in spellings.dictionary.to_pylist()]
    tags = pa.array(keys, pa.string()).take(spellings.indices)
    rows = np.asarray(pc.list_parent_indices(lists))
    places = np.arange(len(rows)) - np.searchsorted(rows, rows)
    follows = np.asarray(pc.greater(tags[1:], tags[:-1]).fill_null(True), bool)[places[1:] > 0]
    is_alphabetical = follows.sum() >= _MOSTLY * len(follows)
    weights = None if is_alphabetical else 1 / (1 + places / _HALF_WEIGHT_PLACE)
    return tags_of(rows, tags, len(texts), weights)


def tags_of(rows: Array, tags: pa.Array, items: int, weights: Array | None = None) -> Tags:
    """From each use's row and tag. A tag is kept if several items have it, but not all."""
    is_tag, codes = np.asarray(tags.is_valid(), bool), tags.drop_null().dictionary_encode()
    values = (np.ones(len(rows)) if weights is None else weights)[is_tag].astype(np.float32)
    cells, size = (rows[is_tag], np.asarray(codes.indices)), (items, len(codes.dictionary))
    weighted = sparse.csr_array((values, cells), size).minimum(1)
    counts = np.bincount(weighted.indices, minlength=size[1])
    weighted = weighted[:, (kept := np.flatnonzero((counts > 1) & (counts < items)))]
    return Tags(weighted.sign(), codes.dictionary.take(kept).to_pylist(), weighted)


def scaled(columns: dict[str, Array]) -> dict[str, Array]:
    """To a mean of 0 and a spread of 1. A column that never varies is dropped."""
    found = {}
    for name, values in columns.items():
        known = values[~np.isnan(values)].astype(float).clip(-1e100, 1e100)
        if len(known) and known.min() < known.max():
            spreads = np.nan_to_num((values - known.mean()) / known.std())
            found[name] = spreads.clip(-_MOST_SPREADS, _MOST_SPREADS).astype(np.float32)
    return found
