"""The rows that `score` rejected, from the file that it leaves beside its output."""

from collections import Counter
from collections.abc import Iterator
from itertools import chain

import pyarrow as pa

from ...common.batch.job.job import Json
from ...common.batch.storage.paths import exists
from ...common.batch.tables.layout import Layout
from ...common.batch.tables.readers.read import read_sources
from ...common.batch.tables.readers.sources import Source, find_sources
from ...common.batch.tables.writers.destination import (
    FOLDER_REJECTS,
    FOLDER_ROWS,
    WRITTEN_ENDINGS,
    destination,
)

_COLUMNS = ["file", "line", "id", "reason"]
_LAYOUT = Layout({name: [name] for name in _COLUMNS}, ["reason"], 100_000)
_MOST_SHOWN, _LONGEST = 50, 200


def _beside(sources: list[Source]) -> Iterator[str]:
    for place in (source.place for source in sources):
        if place.endswith("/" + FOLDER_ROWS):
            yield place.removesuffix(FOLDER_ROWS) + FOLDER_REJECTS
        elif place.lower().endswith(WRITTEN_ENDINGS):
            yield destination(place).rejects


def rejected_content(sources: list[Source], unreadable: list[pa.Table]) -> Json:
    """`unreadable` are rows of the scores themselves."""
    files = find_sources(list(filter(exists, _beside(sources))))
    reasons, first = Counter[str](), list[list[str]]()
    for table in chain(read_sources(files, _LAYOUT, "utf-8"), unreadable):
        rows = [
            [str(cell or "")[:_LONGEST] for cell in row.values()]
            for row in table.select(_COLUMNS).to_pylist()
        ]
        reasons.update(row[-1] for row in rows)
        first += rows[: _MOST_SHOWN - len(first)]
    return {"rows": reasons.total(), "reasons": reasons.most_common(_MOST_SHOWN), "first": first}
