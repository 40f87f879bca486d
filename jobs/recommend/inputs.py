"""A run's tables, with a count of the rows that were used and those that were not."""

from collections.abc import Iterator

import pyarrow as pa

from ...common.batch.job.job import Context, Counts, Json
from ...common.batch.tables.batches import REJECTS, save_table
from ...common.batch.tables.cells import conform
from ...common.batch.tables.part_files import REJECTED
from ...common.batch.tables.readers.read import read_sources
from ...common.batch.tables.readers.sources import Source
from ...common.batch.tables.stages.output import check_rejects
from ...common.errors import InputError
from .specs import ListeningSpec


class InputTables:
    def __init__(self, spec: ListeningSpec, part: Json, context: Context) -> None:
        self._spec, self._part, self._context = spec, part, context
        self._rejects: list[pa.Table] = []
        self.plays_used = 0

    def tables(self, name: str) -> Iterator[pa.Table]:
        sources = [Source(*fields) for fields in self._part[name]]
        for table in read_sources(sources, self._spec.layouts()[name], self._spec.encoding):
            self._context.check_cancelled()
            yield table
        for source in sources:
            source.check_unchanged()

    def reject(self, rejects: pa.Table) -> None:
        if len(rejects):
            self._rejects.append(conform(rejects, REJECTS))

    def close(self) -> Counts:
        """Save the rejected plays and items, unless there are too many."""
        used, rejected = self.plays_used, sum(map(len, self._rejects))
        check_rejects(self._spec, self._context, used + rejected, rejected, iter(self._rejects))
        if not used:
            raise InputError("the plays have no usable rows")
        if rejected:
            save_table(pa.concat_tables(self._rejects), self._context.file(REJECTED))
        return Counts(used, rejected)
