from typing import Annotated, ClassVar, Self

from pydantic import Field, model_validator

from ...common.catalog.layout import SONGS, Layout
from ...common.catalog.stages import TableSpec
from ...common.contract.spec import Argument, Attached, Inputs, Option, Out
from ...common.models.folder import ModelFolder
from ...common.models.layouts import model_layout, style_layout
from ...common.models.stages import LabelFromFilename


class _ModelSpec(TableSpec):
    chunk_rows: ClassVar[int] = 10_000

    model: Annotated[Attached, Argument("MODEL")] = Field(description="A folder from train.")


class PredictSpec(_ModelSpec):
    table: Annotated[Inputs, Argument("[TABLE...]")] = Field(
        default=[], description="Rows with the columns that the model was trained on."
    )
    text: Annotated[str | None, Option("LYRICS")] = Field(
        default=None, max_length=SONGS.longest, description="Lyrics, in place of TABLE."
    )

    @model_validator(mode="after")
    def _one_kind_of_input(self) -> Self:
        if bool(self.table) == (self.text is not None):
            raise ValueError("give either a table or --text LYRICS")
        return self

    def layout(self) -> Layout:
        return model_layout(ModelFolder(self.model).record, False).choosing(self.column)


class EvaluateSpec(_ModelSpec):
    out: Out = Field(
        default=None, description="A file or folder for the figures. The picture goes beside them."
    )
    table: Annotated[Inputs, Argument("TABLE...")] = Field(
        min_length=1, description="Rows with the model's inputs and its targets."
    )
    label_from_filename: LabelFromFilename = False

    def layout(self) -> Layout:
        record = ModelFolder(self.model, "style" if self.label_from_filename else None).record
        layout = style_layout(True) if self.label_from_filename else model_layout(record, True)
        return layout.choosing(self.column)
