from typing import Annotated, Literal

from pydantic import Field

from ...common.batch.job.spec import Argument, Inputs, Option, Refresh
from ...common.batch.tables.layout import SONGS, Layout
from ...common.batch.tables.stages.definitions import TableSpec


class LookupSpec(TableSpec):
    catalog: Annotated[Inputs, Argument("CATALOG...")] = Field(
        min_length=1, description="Files, folders or patterns of songs."
    )
    source: Literal["dictionary", "datamuse"] = Field(
        default="dictionary", description="The offline dictionary, or the Datamuse service."
    )
    max: Annotated[int, Option("N")] = Field(
        default=1000,
        ge=1,
        description="Rhymes of each kind per word. Datamuse gives at most 1,000.",
    )
    refresh: Refresh = False

    def layout(self) -> Layout:
        return SONGS.choosing(self.column)
