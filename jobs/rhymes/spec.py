from typing import Annotated

from pydantic import AfterValidator, Field

from ...common.batch.job.spec import Argument, Inputs, Option, Phrase
from ...common.batch.tables.layout import SONGS, Layout
from ...common.batch.tables.stages.definitions import TableSpec
from ...common.lyrics.languages.codes import language_code

MOST_RHYMES = 10_000


class RhymesSpec(TableSpec):
    phrase: Annotated[Phrase, Argument("PHRASE")] = Field(description="A word or phrase.")
    limit: Annotated[int, Option("N")] = Field(
        default=50, ge=1, le=MOST_RHYMES, description="List at most N rhymes."
    )
    catalog: Annotated[Inputs, Option("CATALOG", "--from")] = Field(
        default=[], description="Draw the rhymes from the line ends of these songs."
    )
    language: Annotated[str | None, AfterValidator(language_code), Option("CODE")] = Field(
        default=None, description="The phrase's language, such as en or ru. Default: tell it."
    )

    @property
    def row_limit(self) -> None:
        return None

    def layout(self) -> Layout:
        return SONGS.choosing(self.column)
