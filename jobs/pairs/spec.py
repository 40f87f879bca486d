from typing import Annotated, Literal, Self

from pydantic import Field, model_validator

from ...common.batch.job.spec import Argument, Inputs, Option
from ...common.batch.tables.layout import GROUPS, Layout
from ...common.batch.tables.stages.definitions import TableSpec
from ...common.batch.tables.writers.excel_limits import check_row_count


class PairsSpec(TableSpec):
    groups: Annotated[Inputs, Argument("GROUPS...")] = Field(
        min_length=1, description="Tables of word, rhyme and kind, as lookup writes them."
    )
    rows: Annotated[int, Option("N")] = Field(
        default=1_000_000, ge=2, le=10**11, description="Rows to write, half of them rhymes."
    )
    seed: Annotated[int, Option("N")] = Field(
        default=0, ge=0, description="The same seed gives the same rows."
    )
    hard: Annotated[float, Option("SHARE")] = Field(
        default=0.3, ge=0, le=1, description="Share of the non-rhymes that look or end like rhymes."
    )
    split: Literal["words", "rows"] = Field(
        default="words", description="Keep each word in one split, or split the rows at random."
    )

    @model_validator(mode="after")
    def _fits_the_format(self) -> Self:
        check_row_count(self.out, self.rows)
        return self

    def layout(self) -> Layout:
        return GROUPS.choosing(self.column)
