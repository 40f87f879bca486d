from typing import Annotated, ClassVar, Literal

from pydantic import AfterValidator, Field

from ...common.batch.job.facts import Facts
from ...common.batch.job.job import Json
from ...common.batch.job.spec import Argument, Inputs, MaybeAttached, Option, OwnLexicon
from ...common.batch.tables.layout import SONGS, Layout
from ...common.batch.tables.stages.definitions import TableSpec
from ...common.lyrics.features.version import engine_version
from ...common.lyrics.languages.codes import has_cjk_extra, language_code

INDEX_ENTRIES = 1 << 19  # songs in a file of the index of remembered scores


class ScoredFacts(Facts):
    to_remember: int  # songs


class ScoreSpec(TableSpec):
    chunk_rows: ClassVar[int] = 4000  # Each distinct word is described once a part.
    keeps_rows: ClassVar[bool] = True

    catalog: Annotated[Inputs, Argument("CATALOG...")] = Field(
        min_length=1, description="Files, folders or patterns of songs."
    )
    by: Literal["section", "performer"] | None = Field(
        default=None, description="A row per section, or per performer, and not per song."
    )
    detail: bool = Field(
        default=False, description="Add each song's lines, words, rhymes and scheme."
    )
    language: Annotated[str | None, AfterValidator(language_code), Option("CODE")] = Field(
        default=None, description="Every song's language, such as en or ru. Default: detect it."
    )
    rhyme_model: Annotated[MaybeAttached, Option("MODEL")] = Field(
        default=None, description="A folder from train rhyme. Default: the shipped model."
    )
    style_model: Annotated[MaybeAttached, Option("MODEL")] = Field(
        default=None, description="A folder from train style, whose prediction is added."
    )
    lexicon: OwnLexicon = None
    # A setting of the run, so that workers with and without the extra cannot mix their results.
    cjk: bool = Field(
        default_factory=has_cjk_extra,
        description="Cut Chinese, Japanese and Korean into words. Default: with the cjk extra.",
    )

    def settings(self) -> Json:
        return super().settings() | {"engine": engine_version(self.cjk)}

    @property
    def chunk_bytes(self) -> int:
        """The detail of a song is up to a hundred times its text."""
        return (1 if self.detail else 8) << 20

    def layout(self) -> Layout:
        return SONGS.choosing(self.column)
