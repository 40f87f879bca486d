from typing import Annotated, Self

from pydantic import AfterValidator, Field, model_validator

from ...common.batch.job.spec import Argument, Inputs, Option, OwnLexicon, Refresh
from ...common.batch.tables.layout import SONGS, Layout
from ...common.batch.tables.stages.definitions import TableSpec
from ...common.lyrics.languages.codes import sounded_code


class PronounceSpec(TableSpec):
    catalog: Annotated[Inputs, Argument("[CATALOG...]")] = Field(
        default=[], description="Files, folders or patterns of songs."
    )
    text: Annotated[str | None, Option("PHRASE")] = Field(
        default=None, max_length=2000, description="A phrase to pronounce, in place of CATALOG."
    )
    language: Annotated[str | None, AfterValidator(sounded_code), Option("CODE")] = Field(
        default=None, description="The language of the phrase or of every song. Default: detect it."
    )
    lexicon: OwnLexicon = None
    llm: bool = Field(
        default=False,
        description="Send unknown words, or the phrase, to the model at VERSEMILL_LLM_URL.",
    )
    refresh: Refresh = False

    @model_validator(mode="after")
    def _one_kind_of_input(self) -> Self:
        if bool(self.catalog) == (self.text is not None):
            raise ValueError("give either a catalog or --text PHRASE")
        if self.text is not None and not any(map(str.isalnum, self.text)):
            raise ValueError("the phrase needs a word")
        return self

    def layout(self) -> Layout:
        return SONGS.choosing(self.column)
