from typing import Annotated, ClassVar, Literal

from pydantic import Field

from ...common.batch.job.spec import Argument, Inputs, OwnLexicon
from ...common.batch.tables.layout import LABELLED_PAIRS, Layout
from ...common.learning.training.stages import NetworkSpec


class TrainRhymeSpec(NetworkSpec):
    chunk_rows: ClassVar[int] = 100_000

    pairs: Annotated[Inputs, Argument("PAIRS...")] = Field(
        min_length=1, description="Tables of a, b and rhyme (0 or 1), and perhaps split."
    )
    arch: Literal["phoneme", "char"] = Field(
        default="phoneme", description="Whether the network reads sounds or characters."
    )
    lexicon: OwnLexicon = None

    def layout(self) -> Layout:
        return LABELLED_PAIRS.choosing(self.column)
