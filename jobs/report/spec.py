from typing import Annotated

from pydantic import Field, field_validator

from ...common.batch.job.spec import Argument, Inputs, Option, Out, SecondOut
from ...common.batch.tables.layout import Layout
from ...common.batch.tables.stages.definitions import TableSpec
from ...common.batch.tables.writers.destination import WRITTEN_ENDINGS

_ROLES = "id artist title language notes words".split()
_NUMBERS = """words rhyme_density mattr mtld sophistication type_token_ratio rhymes_per_syllable
one_syllable_rhymes unknown_words lexical_density syllables_per_word""".split()
SCORES = Layout(
    {role: [role] for role in _ROLES},
    ["words", "notes"],
    100_000,
    batch_rows=2000,
    numbers=_NUMBERS,
    counts=["words"],
)


class ReportSpec(TableSpec):
    stdout_ending = ".html"

    out: Out = Field(default=None, description="An .html file. Default: one in the store.")
    scores: Annotated[Inputs, Argument("SCORES...")] = Field(
        min_length=1, description="What score wrote. With --detail, songs open to their lyrics."
    )
    artists: Annotated[SecondOut, Option("FILE")] = Field(
        default=None, description="Also write every artist's figures as a table."
    )
    min_songs: Annotated[int | None, Option("N")] = Field(
        default=None, ge=2, description="Songs that a ranked artist needs. Usually 5."
    )
    min_words: Annotated[int | None, Option("N")] = Field(
        default=None, ge=1, description="Words that a ranked song needs. Usually 100."
    )

    @field_validator("out")
    @classmethod
    def _page(cls, out: str | None) -> str | None:
        if out and not out.lower().endswith((".html", ".htm")):
            raise ValueError("a report is one page: end OUT in .html")
        return out

    @field_validator("artists")
    @classmethod
    def _table(cls, artists: str | None) -> str | None:
        if artists and not artists.lower().endswith(WRITTEN_ENDINGS):
            raise ValueError(f"end it in {', '.join(WRITTEN_ENDINGS)}")
        return artists

    def layout(self) -> Layout:
        return SCORES.choosing(self.column)
