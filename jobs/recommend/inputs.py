"""A run's tables, with a count of the rows that were used and those that were not."""

from collections.abc import Iterator

import pyarrow as pa

from ...common.catalog.assembling import check_rejects
from ...common.catalog.batches import REJECTED, REJECTS, save_table
from ...common.catalog.cells import conform
from ...common.catalog.reading import read_sources
from ...common.catalog.sources import Source
from ...common.contract.job import Context, Counts, Json
from ...common.errors import InputError
from .specs import ListeningSpec


class InputTables:
    def __init__(self, spec: ListeningSpec, part: Json, context: Context) -> None:
        self._spec, self._part, self._context = spec, part, context
        self._rejects: list[pa.Table] = []
        self.plays_used = self._plays_rejected = 0

    def tables(self, name: str) -> Iterator[pa.Table]:
        sources = [Source(*fields) for fields in self._part[name]]
        for table in read_sources(sources, self._spec.layouts()[name], self._spec.encoding):
            self._context.checkpoint()
            yield table
        for source in sources:
            source.check_unchanged()

    def reject(self, rejects: pa.Table, counted: bool = True) -> None:
        """`counted` says that these are plays, of which only so many may be rejected."""
        if len(rejects):
            self._rejects.append(conform(rejects, REJECTS))
            self._plays_rejected += len(rejects) * counted

    def close(self) -> Counts:
        rows, rejects = self.plays_used + self._plays_rejected, self._rejects
        check_rejects(self._spec, self._context, rows, self._plays_rejected, iter(rejects))
        if not self.plays_used:
            raise InputError("the plays have no usable rows")
        if rejects:
            save_table(pa.concat_tables(rejects), self._context.file(REJECTED))
        return Counts(self.plays_used, sum(map(len, rejects)))
