"""The words and rhymes that set each artist and group apart from the rest of its language."""

from itertools import product
from typing import NamedTuple

import numpy as np
import pandas as pd
import pyarrow as pa

from ....common.runtime.arrays import Array
from ....common.terms.counts import added, count_terms
from ....common.terms.log_odds import distinctive, first_of_each
from ..analysis import Analysis
from ..summaries import Members
from ..threads import Threads
from .detail import Detail
from .linked_rhymes import linked_rhymes

MOST_SONGS = 40_000  # that are counted for one grouping, which bounds the time and the memory
_FEWEST_SAMPLED, _MOST_TERMS = 30, 12
_CATALOG, _UNITS = "all", ("words", "rhymes")


class Terms(NamedTuple):
    """Of one grouping."""

    ranked: dict[str, pa.Table]  # `words` and `rhymes`: each cell's first terms, as its `group`
    songs: Array  # per cell, how many were counted


class DistinctiveTerms:
    def __init__(self, analysis: Analysis, threads: Threads) -> None:
        self._analysis, self._threads = analysis, threads
        self._members = {
            name: _sampled(summary.members)
            for name, summary in analysis.summaries.items()
            if name != _CATALOG and (name != "year" or analysis.by == name)
        }
        rows = np.unique(np.concatenate([one.rows for one in self._members.values()]))
        if len(ranked := analysis.summaries[_CATALOG].members.rows) <= MOST_SONGS:
            rows = np.union1d(rows, ranked)
        else:
            rows = np.union1d(rows, np.random.default_rng(0).choice(ranked, MOST_SONGS, False))
        self._members[_CATALOG] = Members(rows, analysis.verdicts.language[rows])
        self._counts = {key: list[pa.Table]() for key in product(self._members, _UNITS)}

    def add(self, detail: Detail, first: int) -> None:
        self._threads.start(self._count, detail, first)

    def _count(self, detail: Detail, first: int) -> None:
        size = len(detail.tokens)
        rows, _ = self._members[_CATALOG].within(first, size)
        if not len(rows):
            return
        words = detail.tokens.take(rows)
        units = {
            "words": pa.ListArray.from_arrays(words.offsets, words.values.dictionary_encode()),
            "rhymes": linked_rhymes(detail.lines.take(rows), detail.links.take(rows)),
        }
        for name, members in self._members.items():
            own, cells = members.within(first, size)
            for unit, terms in units.items():
                counts = count_terms(terms, np.searchsorted(rows, own), cells)
                examples = first + rows[np.asarray(counts["example"])]
                counts = counts.drop_columns("example").append_column("example", [examples])
                self._counts[name, unit].append(counts)

    def ranked(self) -> dict[str, Terms]:
        """By the groupings' names."""
        catalogs = {unit: added(self._counts.pop((_CATALOG, unit))) for unit in _UNITS}
        in_language, found = np.bincount(self._members[_CATALOG].cells), dict[str, Terms]()
        for name, members in self._members.items():
            if name == _CATALOG or not len(members.rows):
                continue
            language = self._analysis.summaries[name].cells.language.to_numpy()
            songs = np.bincount(members.cells, minlength=len(language))
            shares = songs / np.maximum(in_language.take(language, mode="clip"), 1)
            ranked = {
                unit: _first_terms(added(self._counts.pop((name, unit))), catalog, language, shares)
                for unit, catalog in catalogs.items()
                if len(catalog)
            }
            found[name] = Terms(ranked, songs)
        return found


def _first_terms(counts: pa.Table, catalog: pa.Table, language: Array, shares: Array) -> pa.Table:
    """Each cell is compared within its `language`, of whose songs it has its share."""
    language, parts = language[np.asarray(counts["group"])], []
    for number in pd.unique(language).tolist() or [0]:
        all_songs = catalog.filter(np.asarray(catalog["group"]) == number)
        ranked = distinctive(counts.filter(language == number), all_songs, shares, above=0)
        parts.append(first_of_each(ranked, _MOST_TERMS))
    return pa.concat_tables(parts)


def _sampled(members: Members) -> Members:
    """The songs of the groups that have several. Of too many, a sample of the largest groups'."""
    sizes = np.bincount(members.cells, minlength=1)
    wanted = np.where(sizes > 1, sizes, 0)
    while wanted.sum() > MOST_SONGS and wanted.max() > _FEWEST_SAMPLED:
        wanted = np.minimum(wanted, max(int(0.9 * wanted.max()), _FEWEST_SAMPLED))
    largest = np.argsort(-sizes, kind="stable")
    wanted[largest[wanted[largest].cumsum() > MOST_SONGS]] = 0
    order = np.random.default_rng(0).permutation(len(members.rows))
    cells = members.cells[order]
    kept = np.sort(order[pd.Series(cells).groupby(cells).cumcount().to_numpy() < wanted[cells]])
    return Members(members.rows[kept], members.cells[kept])
