"""A table's columns, by their names in any spelling."""

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from ..batch.tables.cells import text_column
from ..batch.tables.layout import OTHER, plain
from ..batch.tables.numbers import Numbers, read_numbers

GENRES = ["genre", "genres", "tags", "tag", "style", "styles", "playlistgenre", "trackgenre"]
DATES = "year release_year release_date released date album_release_date".split()
_NUMBER_KINDS = pa.types.is_floating, pa.types.is_integer, pa.types.is_boolean
_YEAR = r"(?:^|\D)(?P<year>1[5-9]\d\d|20\d\d)(?:\D|\d{4}$|$)"


class Cells:
    def __init__(self, rows: pa.Table) -> None:
        self.rows = rows
        self.names = {plain(name): name for name in rows.column_names if name[0] != "_"}

    def find(self, *names: str) -> pa.ChunkedArray | None:
        found = next(filter(None, (self.names.get(plain(name)) for name in names)), None)
        return self.rows[found] if found else None

    def text(self, *names: str) -> pa.ChunkedArray:
        found = self.find(*names)
        cells = pa.nulls(len(self.rows)) if found is None else found
        return pa.chunked_array(text_column(cells)).fill_null("")

    def years(self) -> pa.ChunkedArray:
        return pc.struct_field(pc.extract_regex(self.text(*DATES), _YEAR), "year").cast("float32")

    def numbers(self, name: str) -> Numbers:
        """True and false are 1 and 0."""
        found, none = self.find(name), np.zeros(len(self.rows), np.bool_)
        if found is None:
            return Numbers(np.full(len(self.rows), np.nan), none)
        if any(is_kind(found.type) for is_kind in _NUMBER_KINDS):
            values = np.asarray(found.cast(pa.float64(), safe=False))
            return Numbers(np.where(np.isfinite(values), values, np.nan), none)
        numbers = read_numbers(texts := pa.chunked_array(text_column(found)))
        if not numbers.unreadable.any():
            return numbers
        truths = np.asarray(pc.index_in(pc.utf8_lower(texts), pa.array(["false", "true"])), float)
        values = np.where(numbers.unreadable, truths, numbers.values)
        return Numbers(values, numbers.unreadable & np.isnan(values))

    def joined(self, name: str) -> pa.ChunkedArray:
        """A column of lists of text as text. A CSV file has them as JSON, which serves as well."""
        found = self.find(name)
        if found is not None and pa.types.is_list(found.type):
            return pc.binary_join(found.cast(pa.list_(pa.string())), " ").fill_null("")
        return self.text(name)

    def others(self) -> list[str]:
        """The headers of the columns that play no role, in their order."""
        return [name[len(OTHER) :] for name in self.rows.column_names if name.startswith(OTHER)]

    def unit(self) -> str:
        """`score --by` puts its columns before the features, and the input's own come after."""
        first = [plain(name) for name in self.others()[:1]]
        return first[0] if first in (["section"], ["performer"]) else "song"
